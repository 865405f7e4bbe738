"""The message that a GM sends to a guest, and the address in it."""

from collections.abc import Mapping

from textual.app import ComposeResult

from sequelae.campaign import Invitation, Invitations
from sequelae.i18n import _
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import TextControl
from sequelae.tui.widgets.dialogs import Dialog, Scroller
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines, text
from sequelae.tui.widgets.theme import style

_LINES_OF_ADVICE = 6


class AddressForm(Form[bool]):
    def __init__(self, invitations: Invitations) -> None:
        super().__init__(_("Address"), _("Save"))
        self._invitations = invitations

    def controls(self) -> ComposeResult:
        yield TextControl("address", _("Address"), self._invitations.destination().address)

    def preview(self) -> TextPart:
        return (_("Where guests reach this machine, as host or host:port. Empty, it is the one last served."), "dim")

    async def submit(self) -> bool:
        self._invitations.set_address(self.get_text("address"))
        return True


class MessageDialog(Dialog[None]):
    """Shows the message for a guest. It has no side borders, so that selecting it in the terminal copies only text."""

    def __init__(self, invitations: Invitations, guest: Invitation, passphrase: str | None) -> None:
        super().__init__(_("Message for {user}").format(user=guest.user))
        self._invitations = invitations
        self._guest = guest
        self._passphrase = passphrase
        self._message = invitations.message(guest, passphrase)
        self._words = TextLabel()
        self._advice = TextLabel(id="preview")

    def body(self) -> ComposeResult:
        yield Scroller(self._words)
        yield self._advice

    def buttons(self) -> Mapping[str, str]:
        return {"enter": _("Copy"), "a": _("Address"), "escape": _("Close")}

    def fit(self, reserved: int = 0) -> None:
        super().fit(_LINES_OF_ADVICE)
        frame = self.query_one("#frame").styles
        frame.width = "100%"
        frame.padding = 0
        frame.border_left = frame.border_right = ("none", "transparent")

    def opened(self) -> None:
        super().opened()
        self._draw()

    def _draw(self, *news: TextPart) -> None:
        server = self._invitations.destination()
        shown = text(self._message)
        shown.highlight_words(filter(None, [server.command(self._guest.login), self._passphrase]), style("accent"))
        self._words.show(shown)
        advice: list[TextPart] = []
        if self._passphrase:
            advice.append((_("Send them this in private. The passphrase will not be shown again."), "bad"))
        if server.caveat:
            advice.append((f"{server.caveat} {_('Press a to change it.')}", "bad"))
        self._advice.show(lines(*advice, *news, (_("To select it yourself, hold Shift and drag the mouse."), "dim")))

    def press(self, key: str) -> bool:
        if key in ("enter", "c"):
            current_app().copy_to_clipboard(self._message)
            self._draw((f"✓ {_('Sent to the clipboard, if your terminal allows it.')}", "good"))
        elif key == "a":
            current_app().key_queue.start(self._change_address)
        else:
            return super().press(key)
        return True

    async def _change_address(self) -> None:
        if await AddressForm(self._invitations).ask():
            self._message = self._invitations.message(self._guest, self._passphrase)
            self._draw()
