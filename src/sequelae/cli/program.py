"""One run of the program: a completion, a command or the full-screen app, and then an exit code."""

import os
from collections.abc import Sequence
from contextvars import Context
from pathlib import Path

from sequelae import collector
from sequelae.cli.call import Invocation
from sequelae.cli.commands import COMMANDS
from sequelae.cli.demos import demos
from sequelae.cli.dispatch import execute, explained, language_asked, refuse_if_damaged
from sequelae.cli.output import terminal
from sequelae.cli.parser import completion, tree
from sequelae.errors import Refused
from sequelae.i18n import _, language, locale_language, set_language, speaking

OUTPUT_LOST = 1
REFUSED = 2
PIPE_CLOSED = 141
"""The exit code that a shell reports for SIGPIPE."""


def run(words: Sequence[str] | None) -> int:
    """Run a command line, by default the process's own, and return its exit code."""
    terminal.prepare()
    if instruction := os.environ.get(completion.VARIABLE):
        with speaking(locale_language()):
            return completion.answer(tree.root(COMMANDS, scripted=False), tree.PROGRAM, instruction)
    words = terminal.arguments() if words is None else words
    try:
        with (
            speaking(language_asked(words) or locale_language()),
            Invocation(COMMANDS, show_progress=terminal.complain) as invocation,
        ):
            reply = execute(invocation, words, locale_language())
            if reply.opens_app:
                _open_app(invocation)
            terminal.deliver(reply)
    except Refused as refusal:
        terminal.complain(str(refusal))
        return REFUSED
    except terminal.OutputLost as loss:
        if isinstance(loss.__cause__, BrokenPipeError):
            return PIPE_CLOSED
        terminal.complain(str(loss))
        return OUTPUT_LOST
    return 0


def _open_app(invocation: Invocation) -> None:
    """Open the full-screen app, on the campaign that the command line named, if it named one."""
    if not terminal.is_interactive():
        raise Refused(_("The app needs a terminal (over SSH, use ssh -t). For the other commands: sequelae --help"))
    collector.pause()
    from sequelae import tui  # Only the app needs Textual.

    collector.resume()
    # The app has threads and may change language, so it follows the process's language and not this command's.
    set_language(language())
    with explained(invocation):
        try:
            Context().run(tui.run, invocation.found, demos())
        except SystemExit:  # The app has crashed.
            from sequelae.tui.settings import Settings

            refuse_if_damaged(Path(Settings.load().campaign or invocation.found or ""))
            raise
