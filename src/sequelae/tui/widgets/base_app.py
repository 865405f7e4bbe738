"""The part of the app that widgets depend on: the settings, the user's role, the theme and the key queue."""

import asyncio
import time
from collections.abc import Coroutine
from pathlib import Path
from typing import Literal, cast, get_args

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.theme import Theme

from sequelae.rules.calendar import COUNTED
from sequelae.rules.game import Game
from sequelae.text import harmless
from sequelae.tui.server_process import ServerProcess
from sequelae.tui.settings import Settings
from sequelae.tui.widgets.key_queue import KeyQueue
from sequelae.tui.widgets.theme import DARK, LIGHT
from sequelae.tui.workarounds import running_app

PHONE = 64
"""The width below which a screen is laid out for a phone."""
_WRITING_SECONDS = 0.0002
Role = Literal["player", "gm", "owner"]
"""The roles, from lowest to highest.

The owner is the local user. Only the owner may use the machine's files and open other campaigns.
"""


class BaseApp(App[None], inherit_bindings=False):
    """An app that passes every key through a `KeyQueue`."""

    ENABLE_COMMAND_PALETTE = False
    """Textual's own palette is disabled, because it is in English only and can write files on the host."""

    def __init__(self, settings: Settings, role: Role) -> None:
        self.settings = settings
        self.role = role
        super().__init__()
        self.own_keys: Path | None = None
        """The file to which a player who came over SSH may add public keys."""
        self.server = ServerProcess()
        """The server of the table, if the GM has opened it from this app."""
        self.calendar = COUNTED
        self.game: Game | None = None
        """The game of the campaign that was opened last."""
        self.key_queue = KeyQueue(self, super().on_event)
        self.animation_level = "none"
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.set_reactive(App.theme, self.current_theme.name)  # Assigning it would parse the styles twice.

    def may(self, least: Role) -> bool:
        """Return whether the user has this role or a higher one."""
        return get_args(Role).index(self.role) >= get_args(Role).index(least)

    @property
    def current_theme(self) -> Theme:
        """The theme that the settings choose."""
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

    def post_display_hook(self) -> None:
        """Pause for the thread that writes the frame to the terminal, which would otherwise wait for the next work."""
        if not self.is_headless:
            time.sleep(_WRITING_SECONDS)

    def start_task(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        """Run `work` in the background. An error crashes the app with a log, instead of being silently lost."""
        task = asyncio.create_task(work)
        self.run_worker(task)
        return task

    def panic(self, *renderables: RenderableType) -> None:
        """Exit with a failure code. Textual calls this when its input thread fails, but sets no code itself."""
        self.exit(return_code=1)
        super().panic(*renderables)

    def open_url(self, url: str, **options: object) -> None:
        """Do nothing, because over SSH this would open a browser on the host."""


def current_app() -> BaseApp:
    """Return the running app."""
    return cast(BaseApp, running_app())
