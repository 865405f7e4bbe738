"""The app as the kit knows it: it paces keys, and opens dialogs for flows."""

import asyncio
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, Literal, cast, get_args

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.theme import Theme

from sequelae.rules.calendar import COUNTED
from sequelae.text import harmless
from sequelae.tui.settings import Settings
from sequelae.tui.widgets.key_queue import KeyQueue
from sequelae.tui.widgets.theme import DARK, LIGHT
from sequelae.tui.workarounds import running_app

PHONE = 64
"""Below this width, a screen is laid out for a phone."""
Role = Literal["player", "gm", "owner"]
"""The owner sits at the machine. Only they may name its files or open its other campaigns."""


class BaseApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    """Textual's own is in English only, and offers commands that write on the host."""

    def __init__(self, settings: Settings, role: Role) -> None:
        self.settings, self.role = settings, role
        super().__init__()
        self.own_keys: Path | None = None
        """Where a player who came over SSH adds keys."""
        self.calendar = COUNTED
        self.key_queue = KeyQueue(self, super().on_event)
        self.animation_level = "none"
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.set_reactive(App.theme, self.current_theme.name)  # Applying it would parse the styles a second time.

    def may(self, least: Role) -> bool:
        return get_args(Role).index(self.role) >= get_args(Role).index(least)

    @property
    def current_theme(self) -> Theme:
        """Textual's own copies its list of themes each time, and every coloured word asks."""
        return DARK if self.settings.dark else LIGHT

    def apply_theme(self) -> None:
        self.theme = self.current_theme.name

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return DARK.variables

    def on_mount(self) -> None:
        self.run_worker(self.key_queue.run())

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            if isinstance(event, events.Paste):
                event.text = harmless(event.text, multiline=True)
            # Enter typed before the app has taken over the terminal arrives as a line feed.
            line_feed = isinstance(event, events.Key) and event.key == "ctrl+j"
            self.key_queue.offer(events.Key("enter", "\r") if line_feed else event)
        else:
            await super().on_event(event)

    def start_task(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """Run `work` beside the screen. If it fails, the app crashes with a log, where a bare task would be silent."""
        task = asyncio.create_task(work)
        self.run_worker(task)
        return task

    def panic(self, *renderables: RenderableType) -> None:
        """End as a crash. Textual calls this when its input thread fails, and would set no return code."""
        self.exit(return_code=1)
        super().panic(*renderables)

    def open_url(self, url: str, **options: Any) -> None:
        """Never: over SSH it would open a browser on the host."""


def current_app() -> BaseApp:
    return cast(BaseApp, running_app())
