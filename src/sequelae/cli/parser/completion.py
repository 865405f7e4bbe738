"""Shell completion: the script that the shell loads, and the answers to the shell's requests.

This module has its own scripts for bash, zsh and fish, because Click's scripts break names that contain a space, an
apostrophe or a comma.
"""

import os
import re
import shlex

import click
from click.shell_completion import (
    CompletionItem,
    PowerShellComplete,
    ShellComplete,
    add_completion_class,
    shell_complete,
    split_arg_string,
)

VARIABLE = "_SEQUELAE_COMPLETE"
"""The environment variable by which a shell asks for completions."""

_SPECIAL_UNQUOTED = r"""[\s!"#$&'()*;<>?\[\\\]`{|}~]"""
_SPECIAL_IN_DOUBLE_QUOTES = r'["$\\`]'


@add_completion_class
class _Bash(ShellComplete):
    name = "bash"
    source_template = """\
%(complete_func)s() {
    local IFS=$'\\n'
    COMPREPLY=( $(env COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD=$COMP_CWORD %(complete_var)s=bash_complete $1) )
    return 0
}

complete -o default -F %(complete_func)s %(prog_name)s"""

    def get_completion_args(self) -> tuple[list[str], str]:
        words = split_arg_string(os.environ["COMP_WORDS"])
        position = int(os.environ["COMP_CWORD"])
        return words[1:position], words[position] if position < len(words) else ""

    def format_completion(self, item: CompletionItem[str]) -> str:
        """Escape a word to suit the quote that was typed before it, because bash inserts it as it is."""
        position = int(os.environ["COMP_CWORD"])
        typed = "".join(os.environ["COMP_WORDS"].split("\n")[position : position + 1])
        if typed.startswith("'"):
            return item.value.replace("'", r"'\''")
        special = _SPECIAL_IN_DOUBLE_QUOTES if typed.startswith('"') else _SPECIAL_UNQUOTED
        return re.sub(special, r"\\\g<0>", item.value)


class _LineCompletion(ShellComplete):
    """A shell that sends the command line, up to the cursor, in COMP_LINE."""

    def get_completion_args(self) -> tuple[list[str], str]:
        # The added letter keeps an empty last word, and the space of `Neon\\ `, in place.
        words = split_arg_string(os.environ["COMP_LINE"] + "x")
        return words[1:-1], words[-1][:-1]


@add_completion_class
class _Zsh(_LineCompletion):
    name = "zsh"
    source_template = """\
#compdef %(prog_name)s

%(complete_func)s() {
  eval "$(env COMP_LINE="${words[1,$CURRENT]}" %(complete_var)s=zsh_complete %(prog_name)s)"
}

compdef %(complete_func)s %(prog_name)s"""

    def complete(self) -> str:
        words = [item.value for item in self.get_completions(*self.get_completion_args())]
        return shlex.join(["compadd", "--", *words]) if words else "_files"


@add_completion_class
class _Fish(_LineCompletion):
    name = "fish"
    source_template = """\
function %(complete_func)s
    env COMP_LINE=(commandline -cp | string collect) %(complete_var)s=fish_complete %(prog_name)s | string match -v ''
    or __fish_complete_path (commandline -ct)
end

complete --command %(prog_name)s --no-files --arguments '(%(complete_func)s)'"""

    def format_completion(self, item: CompletionItem[str]) -> str:
        return f"{item.value}\t{item.help}" if item.help else item.value


SHELLS: dict[str, type[ShellComplete]] = {"bash": _Bash, "zsh": _Zsh, "fish": _Fish, "pwsh": PowerShellComplete}


def script(parser: click.Command, program: str, shell: str) -> str:
    """Return the script that makes a shell ask the program for completions."""
    return SHELLS[shell](parser, {}, program, VARIABLE).source()


def answer(parser: click.Command, program: str, instruction: str) -> int:
    """Print the completions that a shell has asked for, and return the exit code."""
    return shell_complete(parser, {}, program, VARIABLE, instruction)
