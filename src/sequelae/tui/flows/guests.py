"""Dialogs to invite, list and revoke the guests of a shared table, and the form for a player's own SSH key."""

from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path

from textual import events
from textual.app import ComposeResult

from sequelae.campaign import (
    LONGEST_KEYS,
    Invitation,
    Invitations,
    Serving,
    add_keys,
    added_keys,
    fingerprints,
    new_link_secret,
    new_passphrase,
)
from sequelae.errors import Refused
from sequelae.i18n import _, ngettext
from sequelae.tui.controller import Controller
from sequelae.tui.flows.invitation_message import AddressForm, LinkDialog, MessageDialog
from sequelae.tui.flows.opening import OpeningForm, open_or_close
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import ChoiceControl, DrawnControl, FlagControl, MultiControl, TextControl
from sequelae.tui.widgets.dialogs import Choice, Dialog, confirm
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, lines, text

_POLL_SECONDS = 0.5
_LANGUAGE_NAMES = {"en": "English", "fr": "Français"}


class KeyControl(DrawnControl):
    """A control for a public key. It shows only the fingerprint, since a private key may be pasted by mistake."""

    def __init__(self, hint: str) -> None:
        super().__init__("key", _("Public key"), "")
        self._hint = hint

    @property
    def value(self) -> str:
        return str(self._value)

    def set(self, value: object) -> None:
        super().set(str(value)[: LONGEST_KEYS + 1])

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.choose(event.text)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # A click would otherwise type a space.

    def press(self, key: str, character: str | None) -> bool:
        if clears := key in ("backspace", "delete"):
            self.choose("")
        elif character:  # Some terminals paste a key at a time.
            self.choose(self.value + character)
        return clears or bool(character)

    def drawn(self, width: int) -> TextPart:
        if not self.value:
            return (self._hint, "dim")
        try:
            return (f"✓ {' '.join(fingerprints(self.value))}", "good")
        except Refused:
            return (f"✗ {_('not a public key; Del clears it')}", "grave")


class InvitationForm(Form[Invitation]):
    """Invites a new guest, or edits an invitation."""

    def __init__(self, controller: Controller, invitations: Invitations, guest: Invitation | None) -> None:
        super().__init__(f"{_('Edit')} · {guest.user}" if guest else _("Invite"), _("Save"))
        self._controller = controller
        self._invitations = invitations
        self._guest = guest
        self.passphrase: str | None = None
        """The passphrase that saving the form has generated, if any."""
        self.link_secret: str | None = None
        """The secret of the link that saving the form has generated, if any."""

    def controls(self) -> ComposeResult:
        guest = self._guest
        theirs = guest.characters if guest else ()
        names = self._controller.names(lambda character: not character.npc)
        names |= {listed.id: listed.name for listed in self._controller.views.retired() if listed.id in theirs}
        if not guest:
            yield TextControl("user", _("User name"))
        yield MultiControl("characters", _("Plays"), names, theirs)
        yield FlagControl("gm", _("GM"), guest and guest.gm)
        yield ChoiceControl("language", _("Language"), _LANGUAGE_NAMES, guest and guest.language, none=_("the table's"))
        if not guest:
            ways = {"link": _("a link, in a browser"), "passphrase": _("a passphrase, over SSH")}
            yield ChoiceControl("way", _("Logs in with"), ways)
        yield KeyControl(_("unchanged, unless you paste another") if guest else _("optional: paste their .pub line"))
        if guest and guest.passphrase:
            yield FlagControl("passphrase", _("Keep the passphrase"), True)
        if guest and guest.link:
            yield FlagControl("link", _("Keep the link"), True)

    def _needs(self, way: str) -> bool:
        """Say whether saving must make a new player this way in, which is "link" or "passphrase"."""
        return not (self._guest or self.get_text("key") or self.get_flag("gm")) and self.get_choice("way") == way

    def changed(self, key: str) -> None:
        if key == "gm" and self.get_flag("gm"):
            self.control("characters").set([])
        elif key == "characters" and self.get_ids("characters"):
            self.control("gm").set(False)

    def preview(self) -> TextPart:
        if self.get_text("key"):
            fingerprints(self.get_text("key"))
        if self.get_flag("gm"):
            return (_("A GM sees every secret, changes everything, and invites and revokes guests."), "bad")
        notes = [_("A player sees their own sheets, and only what is public of the rest.")]
        if not self.get_ids("characters"):
            notes.append(_("With no character, they fill in a sheet, which you accept."))
        if self._needs("link"):
            notes.append(_("With no key, they get a link and its QR code."))
        if self._needs("passphrase"):
            notes.append(_("With no key, they get a passphrase, in a message for you to send."))
        return ("\n".join(notes), "dim")

    async def submit(self) -> Invitation:
        if self._guest:
            if self._invitations.find(self._guest.user) != self._guest:
                raise Refused(_("Someone else has changed this invitation meanwhile."))
        elif taken := self._invitations.find(self.get_text("user")):
            raise Refused(_("{user} is already invited.").format(user=taken.user), field="user")
        self.passphrase = new_passphrase() if self._needs("passphrase") else None
        self.link_secret = new_link_secret() if self._needs("link") else None
        keeps_link = "link" not in self.initial or self.get_flag("link")
        keeps_passphrase = "passphrase" not in self.initial or self.get_flag("passphrase")
        return self._invitations.invite(
            self._guest.user if self._guest else self.get_text("user"),
            self.get_text("key") or None,
            gm=self.get_flag("gm"),
            characters=self.get_ids("characters"),
            language=self.get_choice("language") or "",
            passphrase=self.passphrase if keeps_passphrase else "",
            link_secret=self.link_secret if keeps_link else "",
        )


class GuestsDialog(Dialog[None]):
    """Lists the guests and shows who is online, with keys to invite, edit and revoke, and to open the table."""

    ROW_KEY = "enter"

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Guests"))
        self._controller = controller
        self._invitations = Invitations(controller.campaign)
        self._guests: dict[str, Invitation] = {}
        self._roles: dict[str, str] = {}
        self._shown: object = None
        self._status = TextLabel(id="preview")
        self._error = TextLabel(id="error")
        self._rows: Rows[str] = Rows(
            Column(_("User name"), least=12), Column(_("Plays"), least=14), Column(), Column(_("Logs in with"), most=26)
        )

    def body(self) -> ComposeResult:
        yield self._rows
        yield self._status
        yield self._error

    def buttons(self) -> Mapping[str, str]:
        table = {"o": _("Open or close the table")} if current_app().may("owner") else {}
        sending = {"l": _("New link"), "p": _("New passphrase"), "m": _("Message"), "a": _("Address")}
        return {"i": _("Invite"), **table, "enter": _("Edit"), **sending, "x": _("Revoke"), "escape": _("Close")}

    def opened(self) -> None:
        self._refresh_guests()
        super().opened()
        self.set_interval(_POLL_SECONDS, self._refresh_guests)

    def _refresh_guests(self, cursor: str | None = None) -> None:
        """Read the guests and servers again, and redraw the dialog if they have changed."""
        guests = {guest.login: guest for guest in self._invitations.all()}
        if guests != self._guests:
            self._roles = {
                login: _("GM") if guest.gm else ", ".join(self._invitations.character_names(guest))
                for login, guest in guests.items()
            }
        self._guests = guests
        servers = self._invitations.servers.running()
        login_methods = {login: self._login_methods(guest) for login, guest in guests.items()}
        addresses = self._invitations.addresses
        state = (guests, servers, login_methods, addresses.given(), addresses.url())
        if state == self._shown:
            return
        self._shown = state
        connected = self._invitations.connected()
        rows: dict[str, list[TextPart]] = {
            login: [
                guest.user,
                self._roles[login] or (_("no character yet"), "dim"),
                (f"● {_('online')}", "good") if login in connected else (f"○ {_('away')}", "dim"),
                (login_methods[login], "dim"),
            ]
            for login, guest in guests.items()
        }
        self._rows.display = bool(rows)
        self._rows.styles.height = 1 + min(len(rows), 10)
        self._rows.show(rows, cursor)
        status: list[TextPart] = [] if guests else [_("Nobody is invited yet: i invites someone.")]
        self._status.show(lines(*status, *self._table_state(servers)))

    def _table_state(self, servers: list[Serving]) -> list[TextPart]:
        """Return the lines that say whether the table is open, to whom, and at what addresses."""
        if not servers:
            return [(f"○ {_('The table is closed: o opens it.')}", "bad")]
        server = servers[0]
        opened = (
            _("The table is open to this machine only.") if server.local else _("The table is open to the network.")
        )
        state: list[TextPart] = [(f"● {opened}", "good")]
        if server.web_port:
            try:
                state.append(text(_("Links lead to:"), " ", (self._invitations.link_base(), "strong")))
            except Refused as refusal:
                state.append((str(refusal), "bad"))
        if server.port:
            reached = self._invitations.destination()
            state.append(text(_("Guests type:"), " ", (reached.command(_("name")), "strong")))
            state.append((_("Host key: {fingerprint}").format(fingerprint=reached.fingerprint), "dim"))
        return state

    def _login_methods(self, guest: Invitation) -> str:
        count = len(self._invitations.keys(guest))
        keys = ngettext("{count} key", "{count} keys", count).format(count=count)
        return ", ".join(
            filter(None, [guest.link and _("link"), guest.passphrase and _("passphrase"), keys if count else ""])
        )

    def press(self, key: str) -> bool:
        guest = self._guests.get(self._rows.current or "")
        operations: dict[str, Callable[[Invitation], Awaitable[None]]] = {
            "enter": self._edit,
            "e": self._edit,
            "l": self._renew_link,
            "m": self._message,
            "p": self._renew,
            "x": self._revoke,
            "delete": self._revoke,
        }
        if key == "i" or (key == "enter" and not self._guests):
            self._start(lambda: self._edit(None))
        elif key == "o":
            self._start(lambda: open_or_close(self._controller.campaign.path, self._invitations))
        elif key == "a":
            self._start(lambda: AddressForm(self._invitations).ask())
        elif key in operations and guest:
            self._start(lambda: operations[key](guest))
        else:
            return super().press(key)
        return True

    def _start(self, step: Callable[[], Awaitable[object]]) -> None:
        async def run() -> None:
            try:
                await step()
                self._refresh_guests()
            except Refused as refusal:
                self._show_refusal(refusal)
            self.set_focus(self._rows if self._guests else None)

        self._error.display = False
        current_app().key_queue.start(run)

    async def _edit(self, guest: Invitation | None) -> None:
        form = InvitationForm(self._controller, self._invitations, guest)
        had_players = self._invitations.has_players()
        if not (saved := await form.ask()):
            return
        self._refresh_guests(saved.login)
        if not (saved.gm or had_players):
            await self._ask_about_dice()
        if form.link_secret:
            await self._show_link(saved, form.link_secret)
        elif not guest:
            await self._message(saved, form.passphrase)

    async def _ask_about_dice(self) -> None:
        """Ask whether players roll their own dice. Esc leaves the switch as it is."""
        later = _("To change this later, choose “What players may do”.")
        question = lines(_("Do players roll their own dice?"), (later, "dim"))
        answers = {_("y"): _("Yes, they roll"), "n": _("No, their dice are rolled for them")}
        if answer := await Choice(_("Players' dice"), question, answers).ask():
            self._controller.requests.set_switches({"own-dice": answer != "n"})
            self._controller.reload()

    async def _show_link(self, guest: Invitation, secret: str) -> None:
        """Show a new link. Its address depends on how the table is opened, so a closed table is offered first."""
        if current_app().may("owner") and not self._invitations.servers.running():
            await OpeningForm(self._controller.campaign.path, self._invitations).ask()
        await LinkDialog(self._controller.campaign.path, self._invitations, guest, secret).ask()

    async def _renew_link(self, guest: Invitation) -> None:
        """Give a player a new link, and show it."""
        if guest.link:
            question = _("{user} will be disconnected. Their old link will stop working.")
        else:
            question = _("{user} will be disconnected, and can come back at once.")
        disturbs = not guest.gm and (guest.link or guest.login in self._invitations.connected())
        if disturbs and not await confirm(_("New link"), question.format(user=guest.user), _("Make it"), _("Cancel")):
            return
        guest = self._invitations.named(guest.user)
        secret = new_link_secret()
        renewed = self._invitations.invite(guest.user, None, gm=guest.gm, characters=None, link_secret=secret)
        await self._show_link(renewed, secret)

    async def _message(self, guest: Invitation, passphrase: str | None = None) -> None:
        if not guest.uses_ssh:
            raise Refused(_("A link is shown only once: l makes a new one."))
        await MessageDialog(self._invitations, guest, passphrase).ask()

    async def _renew(self, guest: Invitation) -> None:
        """Give the guest a new passphrase, and show the message to send them."""
        question = _("{user} will be disconnected. Any old passphrase, and any key they added, will stop working.")
        if guest.gm or await confirm(_("New passphrase"), question.format(user=guest.user), _("Make it"), _("Cancel")):
            guest = self._invitations.named(guest.user)
            made = new_passphrase()
            renewed = self._invitations.invite(guest.user, None, gm=guest.gm, characters=None, passphrase=made)
            await self._message(renewed, made)

    async def _revoke(self, guest: Invitation) -> None:
        question = _("{user} will be disconnected, and cannot come back.").format(user=guest.user)
        if await confirm(_("Revoke"), question, _("Revoke"), _("Cancel")):
            self._invitations.revoke(guest.user)

    def _show_refusal(self, refusal: Refused) -> None:
        self._error.show((f"✗ {refusal}", "grave"))
        self._error.display = True


async def show_guests(controller: Controller) -> None:
    await GuestsDialog(controller).ask()


class OwnKeyForm(Form[tuple[str, ...]]):
    """Lets a player add a public key of their own, to log in without the passphrase."""

    def __init__(self, path: Path) -> None:
        super().__init__(_("Add my SSH key"), _("Add"))
        self._path = path

    def controls(self) -> ComposeResult:
        yield KeyControl(_("paste your .pub line"))
        if added_keys(self._path):
            yield FlagControl("replacing", _("Replace my others"))

    def preview(self) -> TextPart:
        if self.get_text("key"):
            fingerprints(self.get_text("key"))
        return (_("A key spares you the passphrase. “ssh-keygen -t ed25519” or your SSH app makes one."), "dim")

    async def submit(self) -> tuple[str, ...]:
        replacing = "replacing" in self.initial and self.get_flag("replacing")
        return add_keys(self._path, self.get_text("key"), replacing=replacing)


async def add_own_key(controller: Controller) -> None:
    if (path := current_app().own_keys) and await OwnKeyForm(path).ask():
        controller.screen.say(_("Your key is added: it lets you in from now on."), "good")
