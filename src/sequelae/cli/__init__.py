"""The command line. To add a command, write it in a module of `commands/`."""

import os
import sys
from collections.abc import Sequence

from sequelae.errors import Refused

REFUSED = 2
# What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(words: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit code."""
    try:
        return _run(words)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes both once more as it exits, and would complain.
        for stream in filter(None, (sys.stdout, sys.stderr)):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return PIPE_CLOSED


def _run(words: Sequence[str] | None) -> int:
    # Imported here, so that Ctrl+C is quiet from the first moment.
    from sequelae.cli import dispatch, terminal
    from sequelae.cli.call import Desk
    from sequelae.cli.commands import THEMES
    from sequelae.i18n import locale_language, speaking

    terminal.prepare()
    if instruction := os.environ.get(dispatch.COMPLETION_VARIABLE):
        with speaking(locale_language()):
            return dispatch.complete(THEMES, instruction)
    try:
        with Desk(THEMES) as desk:
            terminal.deliver(
                dispatch.execute(desk, terminal.arguments() if words is None else words, locale_language())
            )
    except Refused as refusal:
        terminal.complain(str(refusal))
        return REFUSED
    return 0
