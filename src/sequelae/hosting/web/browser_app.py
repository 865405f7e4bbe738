"""A player's app as a browser shows it, and the driver through which it speaks to the server."""

from collections import deque
from contextlib import suppress

from textual import events
from textual.driver import Driver
from textual.drivers.web_driver import WebDriver
from textual.message import Message
from textual.widgets import Input, TextArea

from sequelae.campaign import Talk
from sequelae.errors import Refused
from sequelae.hosting.guest_app import GuestApp
from sequelae.tui.widgets.base_app import current_app

_WATCH_SECONDS = 0.1


class Said(Message):
    """The player has sent a line from the page's own text field."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class ServerGone(Message):
    """The server has closed the app's input, or has died."""


class BrowserDriver(WebDriver):
    """Textual's web driver, which also takes table talk, says when a keyboard is wanted, and ends with its input."""

    def start_application_mode(self) -> None:
        self._player_app = current_app()
        self._typing = False
        super().start_application_mode()
        # The web driver starts the app as if its window were in the background, where no field has the focus.
        self._player_app.call_later(self._player_app.post_message, events.AppFocus())
        self._player_app.set_interval(_WATCH_SECONDS, self._report_typing)

    def _report_typing(self) -> None:
        """Tell the page whether a text field has the focus, if that has changed."""
        app = self._player_app
        typing = bool(app.screen_stack) and isinstance(app.focused, Input | TextArea)
        if typing != self._typing:
            self._typing = typing
            self.write_meta({"type": "typing", "typing": typing})

    def run_input_thread(self) -> None:
        super().run_input_thread()
        if not self.exit_event.is_set():
            self._player_app.post_message(ServerGone())

    def on_meta(self, packet_type: str, payload: dict[str, object]) -> None:
        if packet_type == "talk":
            self._player_app.post_message(Said(str(payload["text"])))
        else:
            super().on_meta(packet_type, payload)

    def write(self, data: str) -> None:
        with suppress(OSError):  # The server has died, and the app is about to exit.
            super().write(data)

    def write_meta(self, data: dict[str, object]) -> None:
        with suppress(OSError):
            super().write_meta(data)


class BrowserApp(GuestApp):
    """A player's app, which also takes talk from the page's text field."""

    def get_driver_class(self) -> type[Driver]:
        return BrowserDriver

    def on_load(self) -> None:
        self._unsaid: deque[str] = deque()
        """The lines that wait for the campaign to be open."""

    def on_mount(self) -> None:
        self.set_interval(_WATCH_SECONDS, self._speak)

    def on_server_gone(self) -> None:
        self.exit()

    def on_said(self, said: Said) -> None:
        self._unsaid.append(said.text)
        self._speak()

    def _speak(self) -> None:
        """Say the waiting lines to the whole table."""
        while self._unsaid and self.main and self.main.is_mounted:
            controller = self.main.controller
            try:
                Talk(controller.campaign).say(self._unsaid.popleft())
                controller.reload()
            except Refused as refusal:
                self.main.say(str(refusal), "grave")
