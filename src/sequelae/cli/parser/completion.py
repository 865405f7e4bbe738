"""Answering a shell's request for completions."""

import os
import re
import shlex
from collections.abc import Sequence

from typer._click.shell_completion import CompletionItem, add_completion_class, split_arg_string
from typer._completion_classes import BashComplete, ZshComplete, completion_init
from typer.completion import shell_complete

from sequelae.cli.parser import COMPLETION_VARIABLE, tree
from sequelae.cli.registry import Topic

_SPECIAL = {"": r"""[\s!"#$&'()*;<>?\[\\\]`{|}~]""", '"': r'["$\\`]'}
"""What takes a backslash, by the quote that the word opens with."""


class _Bash(BashComplete):
    """Bash inserts a completion as it is, so that “Neon Rain” would become two words."""

    def format_completion(self, item: CompletionItem) -> str:
        typed = os.environ["COMP_WORDS"].split("\n")[int(os.environ["COMP_CWORD"]) :]
        opening, word = "".join(typed[:1])[:1], str(item.value)
        if opening == "'":
            return word.replace("'", r"'\''")
        return re.sub(_SPECIAL.get(opening, _SPECIAL[""]), r"\\\g<0>", word)


class _Zsh(ZshComplete):
    """Typer's answer goes through two rounds of quoting, and loses apostrophes."""

    def complete(self) -> str:
        # The added letter keeps an empty last word, and the space of `Neon\\ `, in place.
        _program, *before, last = split_arg_string(os.environ["_TYPER_COMPLETE_ARGS"] + "x")
        words = [str(item.value) for item in self.get_completions(before, last[:-1])]
        return shlex.join(["compadd", "--", *words]) if words else "_files"


def complete(topics: Sequence[Topic], instruction: str) -> int:
    completion_init()
    add_completion_class(_Bash, "bash")
    add_completion_class(_Zsh, "zsh")
    return shell_complete(tree.root(topics, scripted=False), {}, tree.PROGRAM, COMPLETION_VARIABLE, instruction)
