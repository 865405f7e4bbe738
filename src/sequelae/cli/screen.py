"""The way into the full-screen app."""

from contextvars import Context
from pathlib import Path

from sequelae.cli.diagnosis import refuse_if_damaged
from sequelae.cli.output import terminal
from sequelae.cli.output.reply import Reply
from sequelae.errors import Refused
from sequelae.i18n import _, language, set_language


def open_app(path: Path | None) -> Reply:
    if not terminal.is_interactive():
        raise Refused(_("The app needs a terminal (over SSH, use ssh -t). For the other commands: sequelae --help"))
    from sequelae.cli.demos import demos
    from sequelae.tui import run

    # The app has threads, and may change language: it follows the process's, not one borrowed for this command.
    set_language(language())
    try:
        Context().run(run, path, demos())
    except SystemExit:  # It has crashed.
        from sequelae.tui.settings import Settings

        refuse_if_damaged(Path(Settings.load().campaign or path or ""))
        raise
    return Reply()
