"""Starting the app in a real terminal, and leaving it cleanly if it crashes."""

import asyncio
import threading
import traceback
from collections.abc import Sequence
from pathlib import Path

from rich.text import Text
from textual.app import App

from sequelae import library, signals
from sequelae.campaign import Campaign
from sequelae.i18n import _
from sequelae.library import Demo
from sequelae.tui import workarounds
from sequelae.tui.app import SequelaeApp
from sequelae.tui.settings import Settings


def run(path: Path | None, demos: Sequence[Demo]) -> None:
    """Run the app on the campaign at this path, or on the last one that was open."""
    campaign = Campaign.open(path) if path else None
    run_guarded(SequelaeApp(Settings.load(), campaign, demos))


def run_guarded(app: App[None]) -> None:
    """Run the app so that a signal ends it cleanly, and a crash leaves a private log and a short message."""
    workarounds.patch_input()
    report = workarounds.capture_crash_report(app)
    stops: list[signals.Stopped] = []

    def quit_app(stopped: signals.Stopped) -> None:
        stops.append(stopped)
        if not app.is_running:
            raise stopped
        asyncio.get_running_loop().call_soon_threadsafe(app.exit)

    def crash_app(failure: threading.ExceptHookArgs) -> None:
        """Crash the app when a thread fails. Otherwise the app would go on without the thread, its error unseen."""
        lines = traceback.format_exception(failure.exc_type, failure.exc_value, failure.exc_traceback)
        app.call_later(app.panic, Text("".join(lines)))

    signals.on_stop(quit_app)
    threading.excepthook = crash_app
    app.run()
    if stops:  # Losing its terminal can pass for a crash.
        raise stops[0]
    if app.return_code:
        raise SystemExit(_crash_message(report.getvalue()))


def _crash_message(report: str) -> str:
    """Write the crash log, and return the message to print."""
    path = library.home() / "crash.log"
    try:
        library.write_private(path, report)
    except OSError:
        return _("Sequelae has crashed. Every action that you confirmed is saved.")
    return _("Sequelae has crashed. Every action that you confirmed is saved. Details: {path}").format(path=path)
