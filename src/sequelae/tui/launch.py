"""Starting the app in a real terminal, and leaving it cleanly if it crashes."""

from collections.abc import Sequence
from pathlib import Path

from textual.app import App

from sequelae import library
from sequelae.campaign import Campaign
from sequelae.i18n import _
from sequelae.library import Demo
from sequelae.tui import patches
from sequelae.tui.app import SequelaeApp
from sequelae.tui.settings import Settings


def run(path: Path | None, demos: Sequence[Demo]) -> None:
    """Play that campaign, or else the last one."""
    campaign = Campaign.open(path) if path else None
    run_guarded(SequelaeApp(Settings.load(), campaign, demos))


def run_guarded(app: App[None]) -> None:
    patches.patch_input()
    report = patches.capture_crash_report(app)
    app.run()
    if app.return_code:
        raise SystemExit(_crash_message(report.getvalue()))


def _crash_message(report: str) -> str:
    path = library.home() / "crash.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(report, encoding="utf-8", errors="replace")
    except OSError:
        return _("Sequelae has crashed. Every action that you confirmed is saved.")
    return _("Sequelae has crashed. Every action that you confirmed is saved. Details: {path}").format(path=path)
