"""The way into the full-screen app."""

from collections.abc import Sequence
from contextvars import Context
from pathlib import Path

from sequelae.cli.call import Invocation
from sequelae.cli.diagnosis import refuse_if_damaged
from sequelae.cli.dispatch import explained
from sequelae.cli.output import terminal
from sequelae.errors import Refused
from sequelae.i18n import _, language, set_language


def open_app_at_once(words: Sequence[str]) -> bool:
    """Open the app if the words ask for just that, since the parser takes a while to load. False if they do not."""
    named = len(words) == 2 and words[0] == "play" and not words[1].startswith("-")
    if words and not named:
        return False
    invocation = Invocation((), words[1] if named else "")
    if named:
        with explained(invocation):
            invocation.path()
    open_app(invocation)
    return True


def open_app(invocation: Invocation) -> None:
    """On the campaign that has been found, if one was named."""
    if not terminal.is_interactive():
        raise Refused(_("The app needs a terminal (over SSH, use ssh -t). For the other commands: sequelae --help"))
    from sequelae.cli.demos import demos
    from sequelae.tui import run

    # The app has threads, and may change language: it follows the process's, not one borrowed for this command.
    set_language(language())
    with explained(invocation):
        try:
            Context().run(run, invocation.found, demos())
        except SystemExit:  # It has crashed.
            from sequelae.tui.settings import Settings

            refuse_if_damaged(Path(Settings.load().campaign or invocation.found or ""))
            raise
