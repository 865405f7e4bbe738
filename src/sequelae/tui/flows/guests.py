"""The guests of the shared table: inviting them, seeing who is there, and revoking."""

import shlex
from collections.abc import Mapping

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import DataTable

from sequelae import library
from sequelae.campaign import LONGEST_KEYS, Invitation, Invitations, fingerprints
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import ChoiceControl, Control, FlagControl, MultiControl, TextControl
from sequelae.tui.widgets.dialogs import Dialog, confirm
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.ink import Part, Words, fitted, lines, text
from sequelae.tui.widgets.rows import Column, Rows

_POLL_SECONDS = 0.5
_LANGUAGE_NAMES = {"en": "English", "fr": "Français"}


class _KeyBox(Widget, can_focus=True):
    def __init__(self, control: "KeyControl") -> None:
        super().__init__(classes="box")
        self._owner = control

    def render(self) -> Text:
        return fitted(self._owner.summary(), self.size.width)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._owner.enter(event.text)

    def on_key(self, event: events.Key) -> None:
        if event.key in ("backspace", "delete"):
            self._owner.enter("")
        elif event.is_printable and event.character:  # Some terminals paste a key at a time.
            self._owner.enter(self._owner.value + event.character)
        else:
            return
        event.stop()


class KeyControl(Control):
    """Shows a fingerprint and never the text, which may be a private key pasted by mistake."""

    def __init__(self, hint: str) -> None:
        super().__init__("key", _("Public key"), _KeyBox(self))
        self._hint, self._text = hint, ""

    @property
    def value(self) -> str:
        return self._text

    def set(self, value: str) -> None:
        self._text = value[: LONGEST_KEYS + 1]
        self.box.refresh()

    def enter(self, value: str) -> None:
        self.set(value)
        self.announce()

    def summary(self) -> Part:
        if not self._text:
            return (self._hint, "dim")
        try:
            return (f"✓ {' '.join(fingerprints(self._text))}", "good")
        except Refused:
            return (f"✗ {_('not a public key; Del clears it')}", "grave")


class InvitationForm(Form[Invitation]):
    def __init__(self, controller: Controller, invitations: Invitations, guest: Invitation | None) -> None:
        super().__init__(f"{_('Edit')} · {guest.user}" if guest else _("Invite"), _("Save"))
        self._controller, self._invitations, self._guest = controller, invitations, guest

    def controls(self) -> ComposeResult:
        guest = self._guest
        theirs = guest.characters if guest else ()
        names = self._controller.names(lambda character: not character.npc)
        names |= {listed.id: listed.name for listed in self._controller.views.retired() if listed.id in theirs}
        yield KeyControl(_("unchanged, unless you paste another") if guest else _("paste the line of their .pub file"))
        if not guest:
            yield TextControl("user", _("User name"), hint=_("what they type before the @"))
        yield MultiControl("characters", _("Plays"), names, theirs)
        yield FlagControl("gm", _("GM"), guest and guest.gm)
        yield ChoiceControl("language", _("Language"), _LANGUAGE_NAMES, guest and guest.language, none=_("the table's"))

    def first_key(self) -> str | None:
        return "characters" if self._guest else None

    def changed(self, key: str) -> None:
        if key == "gm" and self["gm"]:
            self.control("characters").set([])
        elif key == "characters" and self["characters"]:
            self.control("gm").set(False)

    def preview(self) -> Part:
        if self["key"]:
            fingerprints(self["key"])
        if self["gm"]:
            return (_("A GM sees every secret, changes everything, and invites and revokes guests."), "bad")
        return (_("A player sees their own sheets, and only what is public of the rest."), "dim")

    async def submit(self) -> Invitation:
        if self._guest:
            if self._invitations.find(self._guest.user) != self._guest:
                raise Refused(_("Someone else has changed this invitation meanwhile."))
        elif taken := self._invitations.find(self["user"]):
            raise Refused(_("{user} is already invited.").format(user=taken.user), field="user")
        user = self._guest.user if self._guest else self["user"]
        return self._invitations.invite(
            user, self["key"] or None, gm=self["gm"], characters=self["characters"], language=self["language"] or ""
        )


class GuestsDialog(Dialog[None]):
    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Guests"))
        self._controller, self._invitations = controller, Invitations(controller.campaign)
        self._guests: dict[str, Invitation] = {}
        self._roles: dict[str, str] = {}
        self._shown: object = None
        self._status, self._error = Words(id="preview"), Words(id="error")
        self._rows: Rows[str] = Rows(
            Column(_("User name"), least=12), Column(_("Plays"), least=14), Column(), Column(_("Public key"), most=18)
        )

    def body(self) -> ComposeResult:
        yield self._rows
        yield self._status
        yield self._error

    def buttons(self) -> Mapping[str, str]:
        return {"i": _("Invite"), "enter": _("Edit"), "x": _("Revoke"), "escape": _("Close")}

    def opened(self) -> None:
        self._look()
        super().opened()
        self.set_interval(_POLL_SECONDS, self._look)

    def _look(self, cursor: str | None = None) -> None:
        guests = {guest.login: guest for guest in self._invitations.all()}
        if guests != self._guests:
            self._roles = {
                login: _("GM") if guest.gm else ", ".join(self._invitations.character_names(guest))
                for login, guest in guests.items()
            }
        self._guests, servers = guests, self._invitations.servers()
        if (guests, servers) == self._shown:
            return
        self._shown, connected = (guests, servers), self._invitations.connected()
        rows: dict[str, list[Part]] = {
            login: [
                guest.user,
                self._roles[login],
                (f"● {_('online')}", "good") if login in connected else (f"○ {_('away')}", "dim"),
                (" ".join(guest.keys), "dim"),
            ]
            for login, guest in guests.items()
        }
        self._rows.display, self._rows.styles.height = bool(rows), 1 + min(len(rows), 10)
        self._rows.show(rows, cursor)
        status: list[Part] = [] if guests else [_("Nobody is invited yet: i invites someone.")]
        for server in servers[:2]:
            status.append(text(_("Guests type:"), " ", (server.command(_("name")), "strong")))
            status.append((_("Host key: {fingerprint}").format(fingerprint=server.fingerprint), "dim"))
        if not servers:
            status.append((_("The table is closed. To open it, in another terminal:"), "dim"))
            status.append(
                (shlex.join(["sequelae", "serve", library.name_of(self._controller.campaign.path)]), "strong")
            )
        self._status.show(lines(*status))

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.press("enter")

    def press(self, key: str) -> bool:
        guest = self._guests.get(self._rows.current or "")
        if key == "i":
            current_app().key_queue.start(lambda: self._edit(None))
        elif key in ("enter", "e") and guest:
            current_app().key_queue.start(lambda: self._edit(guest))
        elif key in ("x", "delete") and guest:
            current_app().key_queue.start(lambda: self._revoke(guest))
        else:
            return super().press(key)
        self._error.display = False
        return True

    async def _edit(self, guest: Invitation | None) -> None:
        try:
            saved = await InvitationForm(self._controller, self._invitations, guest).ask()
            self._look(saved.login if saved else None)
        except Refused as refusal:
            self._complain(refusal)
        self.set_focus(self._rows if self._guests else None)

    async def _revoke(self, guest: Invitation) -> None:
        question = _("{user} will be disconnected, and cannot come back.").format(user=guest.user)
        try:
            if await confirm(_("Revoke"), question, _("Revoke"), _("Cancel")):
                self._invitations.revoke(guest.user)
            self._look()
        except Refused as refusal:
            self._complain(refusal)

    def _complain(self, refusal: Refused) -> None:
        self._error.show((f"✗ {refusal}", "grave"))
        self._error.display = True


async def show_guests(controller: Controller) -> None:
    await GuestsDialog(controller).ask()
