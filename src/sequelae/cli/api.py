"""The command line as a Python function."""

import json
import os
from typing import Any

from sequelae.cli.call import Invocation
from sequelae.cli.commands import COMMANDS
from sequelae.cli.dispatch import execute
from sequelae.i18n import locale_language


def run(campaign: str | os.PathLike[str], *words: str | int | float | os.PathLike[str]) -> Any:
    """Run one command on a campaign, and return the value that `--json` would print.

    The words are those of a line of a script: `run("neon", "advance", "3w")`. Bad input raises `Refused`, and changes
    nothing.
    """
    with Invocation(COMMANDS, os.fspath(campaign), scripted=True) as invocation:
        reply = execute(invocation, [str(word) for word in words], locale_language())
    return json.loads(json.dumps(reply.value))
