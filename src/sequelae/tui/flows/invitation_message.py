"""The message that a GM sends to a guest, and the address in it."""

from collections.abc import Mapping
from pathlib import Path

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Static

from sequelae import qr
from sequelae.campaign import Invitation, Invitations
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.flows.opening import reopen
from sequelae.tui.widgets.base_app import PHONE, current_app
from sequelae.tui.widgets.controls import TextControl
from sequelae.tui.widgets.dialogs import Dialog, Scroller
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines, text
from sequelae.tui.widgets.theme import style

_LINES_OF_ADVICE = 7
_LINES_AROUND_A_CODE = 5
"""The frame and the buttons, and two lines for the link."""


class AddressForm(Form[bool]):
    """Sets the address of this machine, and the URL for links."""

    def __init__(self, invitations: Invitations) -> None:
        super().__init__(_("Address"), _("Save"))
        self._invitations = invitations
        self._found = invitations.destination("").address

    def controls(self) -> ComposeResult:
        addresses = self._invitations.addresses
        yield TextControl("address", _("Address"), addresses.given(), hint=self._found)
        yield TextControl("url", _("URL for links"), addresses.url(), hint="https://…")

    def preview(self) -> TextPart:
        address = _("The address is where guests reach this machine, as host or host:port. Empty, it is found for you.")
        url = _("The URL is that of a tunnel or a proxy. Empty, links lead straight to the address.")
        return (f"{address}\n{url}", "dim")

    async def submit(self) -> bool:
        self._invitations.addresses.set(self.get_text("address"), self.get_text("url"))
        return True


class _SendingDialog(Dialog[None]):
    """Shows what a guest needs to join. It has no side borders, so that selecting in the terminal copies only text."""

    def __init__(self, title: str, invitations: Invitations, guest: Invitation) -> None:
        super().__init__(title)
        invitations.destination()  # A damaged host key is refused before the dialog opens.
        self._invitations = invitations
        self._guest = guest
        self._message = ""

    def _draw(self, *news: TextPart) -> None:
        """Set `_message` from the present address, and show it with these lines of news."""
        raise NotImplementedError

    def _warnings(self) -> list[TextPart]:
        warnings: list[TextPart] = []
        if caveat := self._invitations.caveat(self._guest):
            warnings.append((f"{caveat} {_('Press a to change it.')}", "bad"))
        if not self._invitations.servers.running():
            warnings.append((_("The table is closed: nobody can join yet."), "bad"))
        return warnings

    def buttons(self) -> Mapping[str, str]:
        return {"enter": _("Copy"), "a": _("Address"), "escape": _("Close")}

    def fit(self, reserved: int = 0) -> None:
        super().fit(reserved)
        frame = self.query_one("#frame").styles
        frame.width = "100%"
        frame.padding = 0
        frame.border_left = frame.border_right = ("none", "transparent")

    def opened(self) -> None:
        super().opened()
        self._draw()

    def press(self, key: str) -> bool:
        if key in ("enter", "c") and self._message:
            current_app().copy_to_clipboard(self._message)
            self._draw((f"✓ {_('Sent to the clipboard, if your terminal allows it.')}", "good"))
        elif key == "a":
            current_app().key_queue.start(self._change_address)
        else:
            return super().press(key)
        return True

    async def _change_address(self) -> None:
        if await AddressForm(self._invitations).ask():
            self._draw()


class MessageDialog(_SendingDialog):
    """Shows the message that tells a guest how to join over SSH."""

    def __init__(self, invitations: Invitations, guest: Invitation, passphrase: str | None) -> None:
        super().__init__(_("Message for {user}").format(user=guest.user), invitations, guest)
        self._passphrase = passphrase
        self._words = TextLabel()
        self._advice = TextLabel(id="preview")

    def body(self) -> ComposeResult:
        yield Scroller(self._words)
        yield self._advice

    def fit(self, reserved: int = 0) -> None:
        super().fit(_LINES_OF_ADVICE)

    def _draw(self, *news: TextPart) -> None:
        self._message = self._invitations.message(self._guest, self._passphrase)
        command = self._invitations.destination().command(self._guest.login)
        shown = text(self._message)
        shown.highlight_words(filter(None, [command, self._passphrase]), style("accent"))
        self._words.show(shown)
        advice = self._warnings()
        if self._passphrase:
            advice.insert(0, (_("Send them this in private. The passphrase will not be shown again."), "bad"))
        self._advice.show(lines(*advice, *news, (_("To select it yourself, hold Shift and drag the mouse."), "dim")))


class LinkDialog(_SendingDialog):
    """Shows a player's new link, and its QR code."""

    DEFAULT_CSS = """
    LinkDialog #code-and-advice { height: auto; }
    LinkDialog #code { width: auto; margin-right: 2; text-wrap: nowrap; }
    LinkDialog #advice { width: 1fr; }
    """

    def __init__(self, campaign: Path, invitations: Invitations, guest: Invitation, secret: str) -> None:
        super().__init__(_("Link for {user}").format(user=guest.user), invitations, guest)
        self._campaign = campaign
        self._secret = secret
        self._code = Static(id="code")
        self._advice = TextLabel(id="advice")
        self._link = TextLabel()
        self._both = Container(self._code, self._advice, id="code-and-advice")

    def body(self) -> ComposeResult:
        with Scroller(self._both):
            yield self._link

    def buttons(self) -> Mapping[str, str]:
        opening = {"o": _("Open the table")} if current_app().may("owner") else {}
        return {"enter": _("Copy"), **opening, **super().buttons()}

    def press(self, key: str) -> bool:
        if key != "o":
            return super().press(key)
        current_app().key_queue.start(self._reopen)
        return True

    async def _reopen(self) -> None:
        """Let the GM choose again who may connect. The link keeps its secret, and follows the new address."""
        try:
            await reopen(self._campaign, self._invitations)
        except Refused as refusal:
            self._draw((f"✗ {refusal}", "grave"))
        else:
            self._draw()

    def _warnings(self) -> list[TextPart]:
        servers = self._invitations.servers.running()
        if self._invitations.public_url():
            return [] if servers else [(_("The table is closed: nobody can join yet."), "bad")]
        if servers and servers[0].local:
            warning = _(
                "Only this machine can use this link. Press o to open the table to your network, or a to give a "
                "tunnel's URL."
            )
            return [(warning, "bad")]
        return super()._warnings()

    def fit(self, reserved: int = 0) -> None:
        self.button_bar.styles.margin = 0  # The largest code needs the line above the buttons.
        super().fit(-1)
        self._both.styles.layout = "vertical" if self.app.size.width < PHONE else "horizontal"

    def _draw(self, *news: TextPart) -> None:
        try:
            link = self._invitations.link(self._secret)
        except Refused as refusal:
            self._message = ""
            self._code.display = self._link.display = False
            self._advice.show((f"✗ {refusal} {_('Press a to change it.')}", "grave"))
            return
        self._message = self._invitations.message(self._guest, link=link)
        code = qr.drawing(link)
        self._code.update(Text.assemble((code, Style.parse(qr.COLOURS))))
        self._code.display = True
        self._link.show((link, "accent"))
        self._link.display = len(code.splitlines()) + _LINES_AROUND_A_CODE <= self.app.size.height
        advice: list[TextPart] = [
            _("Let {user} scan this code, or send the link in private.").format(user=self._guest.user),
            _("Whoever has it can play as them. It will not be shown again."),
        ]
        if not self._link.display:
            advice.append((link, "accent"))
        paragraphs = [*advice, *self._warnings(), *news]
        self._advice.show(Text("\n\n").join(text(paragraph) for paragraph in paragraphs))
