"""Who gets in, and for how long. What AsyncSSH is not told to allow, such as forwarding and SFTP, it refuses."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import asyncssh

from sequelae.campaign import Invitation, Invitations
from sequelae.i18n import N_, _, speaking
from sequelae.ssh import limits
from sequelae.ssh.child import Child, Nursery
from sequelae.ssh.guesses import Guesses, origin_of
from sequelae.ssh.orders import Orders
from sequelae.ssh.session import Session
from sequelae.value import replace

_FAREWELL_SECONDS = 4
"""A client hangs up by itself once it has shown everything. Cut off sooner, it would not restore its terminal."""
_REVOKED = N_("The GM has withdrawn your invitation.")
_CHANGED = N_("The GM has changed your invitation. Connect again.")


@dataclass
class Table:
    """What the connections share."""

    campaign: Path
    invitations: Invitations
    nursery: Nursery
    language: str
    report: Callable[[str], None]
    visits: list["Visit"] = field(default_factory=list)
    """The oldest first."""
    guesses: Guesses = field(default_factory=Guesses)

    def seated(self) -> list["Visit"]:
        return [visit for visit in self.visits if visit.seated]

    def logins(self) -> list[str]:
        return [visit.guest.login for visit in self.seated() if visit.guest]


class Visit(asyncssh.SSHServer):
    """One connection, which may have one session."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._session: Session | None = None
        self._candidate: Invitation | None = None
        self._key, self._guesses = "", 0
        self._leaving = self.seated = False
        self.guest: Invitation | None = None
        self.language, self.report = table.language, table.report

    @property
    def user(self) -> str:
        return self.guest.user if self.guest else ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address = (conn.get_extra_info("peername") or ["::"])[0]  # None if it has already hung up.
        self._origin = origin_of(self._address)
        late = N_("The time to log in has run out.")
        self._timer = asyncio.get_running_loop().call_later(limits.LOGIN_SECONDS, self.dismiss, late)
        # The busiest origin makes room, so that a stranger cannot push out a player who is still typing.
        waiting = [visit for visit in self._table.visits if not visit.seated and not visit._leaving]
        if len(waiting) >= limits.LOGGING_IN:
            crowds = Counter(visit._origin for visit in waiting)
            oldest = max(waiting, key=lambda visit: crowds[visit._origin])
            oldest.dismiss(N_("Too many people are logging in at once. Try again."))
        self._table.visits.append(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.leave()
        self._timer.cancel()
        self._table.visits.remove(self)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """The client has yet to prove that it holds this key."""
        invitations, self._key = self._table.invitations, key.get_fingerprint()
        invitation = invitations.find(username)
        self._candidate = invitation if invitation and self._key in invitations.keys(invitation) else None
        return self._candidate is not None

    def password_auth_supported(self) -> bool:
        """The same for every name. AsyncSSH then offers keyboard-interactive too, with the same check."""
        return any(guest.passphrase for guest in self._table.invitations.all())

    async def validate_password(self, username: str, password: str) -> bool:
        self._guesses += 1
        if self._guesses > limits.GUESSES:
            self.dismiss(N_("Too many wrong passphrases. Connect again, or ask the GM for a new one."))
        if self._leaving:
            return False
        invitation = self._table.invitations.find(username)
        right = await self._table.guesses.check(self._origin, password, invitation.passphrase if invitation else "")
        if right:
            self._candidate, self._key = invitation, ""
        else:  # Not even the name is logged: people type their secret there.
            self._log(N_("A wrong name or passphrase came from {address}."), address=self._address)
        return right

    def auth_completed(self) -> None:
        self.guest = self._candidate
        if self.guest and self.guest.language:
            self.language = self.guest.language

    def session_requested(self) -> Session | bool:
        if self._session or self._leaving or not self.guest:
            return False
        self._session = Session(self)
        return self._session

    def check_invitation(self) -> None:
        if self.guest is None:
            return
        current = self._table.invitations.find(self.guest.login)
        if current is None or not current.grants_the_same_as(self.guest):
            own = self.guest.characters
            if current and replace(current, characters=current.characters[: len(own)]).grants_the_same_as(self.guest):
                self.guest = current  # One more character, which their own process takes up.
                return
            self.dismiss(_CHANGED if current else _REVOKED)
        elif self._key and self._key not in self._table.invitations.keys(self.guest):
            self.dismiss(N_("The key that you came in with has been replaced."))

    def sit_down(self) -> Child | None:
        """The guest's process; or None, once they have been told why not."""
        self.check_invitation()
        if self._leaving:
            return None
        seated = self._table.seated()
        own = [visit for visit in seated if visit.user == self.user]
        # A frozen connection must not keep its own guest from coming back.
        if own and (len(own) >= limits.SEATS_PER_GUEST or len(seated) >= limits.SEATS):
            own[0].dismiss(N_("You have connected from somewhere else."))
        elif len(seated) >= limits.SEATS:
            self.dismiss(N_("The table is full. Try again when someone has left."))
            return None
        try:
            child = self._table.nursery.take()
        except OSError as error:
            self._log(N_("{user} could not be seated: {reason}."), reason=error.strerror)
            self.dismiss(N_("The host cannot take another connection now. Try again."))
            return None
        self._timer.cancel()
        self.seated = True
        self._log(N_("{user} has joined from {address}."), address=self._address)
        return child

    def orders(self, environment: dict[str, str]) -> Orders:
        guest, table = self.guest, self._table
        assert guest is not None
        files = str(table.invitations.settings_path(guest)), str(table.invitations.own_keys_path(guest))
        characters = list(guest.characters)
        return Orders(str(table.campaign), guest.user, guest.gm, characters, *files, self.language, environment)

    def dismiss(self, reason: str) -> None:
        """`reason` is a message to translate."""
        if self._leaving:
            return
        with speaking(self.language):
            words = _(reason)
        if self._session and self._session.opened:
            self._session.dismiss(words)
        else:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, words)
        self.leave()

    def leave(self) -> None:
        """Free the seat now, and cut the line once the last words have had time to go out."""
        if self.seated:
            self._log(N_("{user} has left."))
        if not self._leaving:
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(_FAREWELL_SECONDS, self._connection.close)
        self._leaving, self.seated = True, False

    def _log(self, message: str, **details: object) -> None:
        with speaking(self._table.language):
            self.report(_(message).format(user=self.user, **details))
