"""Logging guests in and dismissing them. AsyncSSH refuses whatever is not allowed here, such as forwarding and SFTP."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from ipaddress import IPv6Address, ip_address, ip_network
from pathlib import Path
from weakref import WeakValueDictionary

import asyncssh

from sequelae.campaign import Invitation, Invitations, is_passphrase
from sequelae.i18n import N_, _, speaking
from sequelae.ssh import limits
from sequelae.ssh.process import GuestConfig, GuestProcess, GuestProcessPool
from sequelae.ssh.session import Session
from sequelae.value import replace

_CLOSING_DELAY_SECONDS = 4
"""How long the server waits for a client to disconnect. A client cut off sooner would not restore its terminal."""
_REVOKED = N_("The GM has withdrawn your invitation.")
_CHANGED = N_("The GM has changed your invitation. Connect again.")


def origin_of(peer: str) -> str:
    """Return the origin for which wrong passphrases are counted: an IPv4 address, or one subscriber's IPv6 network."""
    address = ip_address(peer.partition("%")[0])
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)


class PassphraseChecker:
    """Checks passphrases, and makes an origin (a network address) wait after each wrong one.

    Failures are never counted per user name. Attempts from one origin are checked one at a time, so a player who shares
    an address with a stranger is delayed but never locked out.
    """

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._hasher = ThreadPoolExecutor(1)  # Strangers get one core at most, and none of the loop's own threads.

    async def check(self, origin: str, typed: str, saved: str) -> bool:
        """Say whether a typed passphrase matches a saved hash."""
        loop = asyncio.get_running_loop()
        right = False
        turn = self._turns.setdefault(origin, asyncio.Lock())
        await turn.acquire()
        try:
            right = await loop.run_in_executor(self._hasher, is_passphrase, typed, saved)
        finally:  # Hanging up does not shorten the pause.
            loop.call_later(0 if right else limits.WRONG_GUESS_SECONDS, turn.release)
        return right


@dataclass
class ServerState:
    """The state that all the connections share."""

    campaign: Path
    invitations: Invitations
    processes: GuestProcessPool
    language: str
    report: Callable[[str], None]
    connections: list["GuestConnection"] = field(default_factory=list)
    """The open connections, oldest first."""
    passphrases: PassphraseChecker = field(default_factory=PassphraseChecker)

    def seated(self) -> list["GuestConnection"]:
        return [connection for connection in self.connections if connection.seated]

    def logins(self) -> list[str]:
        return [connection.guest.login for connection in self.seated() if connection.guest]


class GuestConnection(asyncssh.SSHServer):
    """One connection, which may have one session."""

    def __init__(self, state: ServerState) -> None:
        self._state = state
        self._session: Session | None = None
        self._candidate: Invitation | None = None
        self._key = ""
        self._guesses = 0
        self._leaving = False
        self.seated = False
        self.guest: Invitation | None = None
        self.language = state.language
        self.report = state.report

    @property
    def user(self) -> str:
        return self.guest.user if self.guest else ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self._address = (conn.get_extra_info("peername") or ["::"])[0]  # None if it has already hung up.
        self._origin = origin_of(self._address)
        late = N_("The time to log in has run out.")
        self._timer = asyncio.get_running_loop().call_later(limits.LOGIN_SECONDS, self.dismiss, late)
        # The busiest origin makes room, so that a stranger cannot push out a player who is still typing.
        waiting = [
            connection for connection in self._state.connections if not connection.seated and not connection._leaving
        ]
        if len(waiting) >= limits.LOGGING_IN:
            counts = Counter(connection._origin for connection in waiting)
            oldest = max(waiting, key=lambda connection: counts[connection._origin])
            oldest.dismiss(N_("Too many people are logging in at once. Try again."))
        self._state.connections.append(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self.leave()
        self._timer.cancel()
        self._state.connections.remove(self)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Say whether a key belongs to this guest. The client has not yet proved that it holds the key."""
        invitations = self._state.invitations
        self._key = key.get_fingerprint()
        invitation = invitations.find(username)
        self._candidate = invitation if invitation and self._key in invitations.keys(invitation) else None
        return self._candidate is not None

    def password_auth_supported(self) -> bool:
        """Return whether any guest has a passphrase. The answer is the same for every user name, so no name is
        revealed.

        If this returns true, AsyncSSH also offers keyboard-interactive logins, which use the same check.
        """
        return any(guest.passphrase for guest in self._state.invitations.all())

    async def validate_password(self, username: str, password: str) -> bool:
        self._guesses += 1
        if self._guesses > limits.GUESSES:
            self.dismiss(N_("Too many wrong passphrases. Connect again, or ask the GM for a new one."))
        if self._leaving:
            return False
        invitation = self._state.invitations.find(username)
        right = await self._state.passphrases.check(self._origin, password, invitation.passphrase if invitation else "")
        if right:
            self._candidate = invitation
            self._key = ""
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
        """Dismiss the guest if their invitation or their key has been changed or withdrawn."""
        if self.guest is None:
            return
        current = self._state.invitations.find(self.guest.login)
        if current is None or not current.grants_the_same_as(self.guest):
            own = self.guest.characters
            if current and replace(current, characters=current.characters[: len(own)]).grants_the_same_as(self.guest):
                self.guest = current  # One more character, which their own process takes up.
                return
            self.dismiss(_CHANGED if current else _REVOKED)
        elif self._key and self._key not in self._state.invitations.keys(self.guest):
            self.dismiss(N_("The key that you came in with has been replaced."))

    def take_seat(self) -> GuestProcess | None:
        """Return a process for the guest. If there is none, tell them why and return None."""
        self.check_invitation()
        if self._leaving:
            return None
        seated = self._state.seated()
        own = [connection for connection in seated if connection.user == self.user]
        # A frozen connection must not keep its own guest from coming back.
        if own and (len(own) >= limits.SEATS_PER_GUEST or len(seated) >= limits.SEATS):
            own[0].dismiss(N_("You have connected from somewhere else."))
        elif len(seated) >= limits.SEATS:
            self.dismiss(N_("The table is full. Try again when someone has left."))
            return None
        try:
            process = self._state.processes.take()
        except OSError as error:
            self._log(N_("{user} could not be seated: {reason}."), reason=error.strerror)
            self.dismiss(N_("The host cannot take another connection now. Try again."))
            return None
        self._timer.cancel()
        self.seated = True
        self._log(N_("{user} has joined from {address}."), address=self._address)
        return process

    def config(self, environment: dict[str, str]) -> GuestConfig:
        """Return what the guest's process needs to know."""
        guest = self.guest
        assert guest is not None
        return GuestConfig(
            campaign=str(self._state.campaign),
            user=guest.user,
            gm=guest.gm,
            characters=list(guest.characters),
            settings=str(self._state.invitations.settings_path(guest)),
            own_keys=str(self._state.invitations.own_keys_path(guest)),
            language=self.language,
            environment=environment,
        )

    def dismiss(self, reason: str) -> None:
        """End the connection, and tell the guest why. `reason` is in English, and is translated here."""
        if self._leaving:
            return
        with speaking(self.language):
            words = _(reason)
        if self._session and self._session.opened:
            self._session.dismiss(words)
        else:
            self._ssh.disconnect(asyncssh.DISC_BY_APPLICATION, words)
        self.leave()

    def leave(self) -> None:
        """Free the guest's place at once, and close the connection after the last message has had time to be sent."""
        if self.seated:
            self._log(N_("{user} has left."))
        if not self._leaving:
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(_CLOSING_DELAY_SECONDS, self._ssh.close)
        self._leaving = True
        self.seated = False

    def _log(self, message: str, **details: object) -> None:
        with speaking(self._state.language):
            self.report(_(message).format(user=self.user, **details))
