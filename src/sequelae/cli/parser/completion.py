"""Answering a shell's request for completions."""

import os
import re
from collections.abc import Sequence

from typer._click.shell_completion import CompletionItem, add_completion_class
from typer._completion_classes import BashComplete, completion_init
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


def complete(topics: Sequence[Topic], instruction: str) -> int:
    completion_init()
    add_completion_class(_Bash, "bash")
    return shell_complete(tree.root(topics, scripted=False), {}, tree.PROGRAM, COMPLETION_VARIABLE, instruction)
