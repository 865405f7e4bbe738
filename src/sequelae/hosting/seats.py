"""Who sits at the table. Seats, revocation and the slowing of wrong guesses are the same for every way in."""

import asyncio
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from ipaddress import IPv6Address, ip_address, ip_network
from pathlib import Path
from weakref import WeakValueDictionary

from sequelae.campaign import Invitation, Invitations
from sequelae.hosting import limits
from sequelae.hosting.processes import GuestConfig, ProcessPool, ProcessT, log_path
from sequelae.i18n import N_, _, speaking
from sequelae.value import replace

_CLOSING_DELAY_SECONDS = 4
"""How long the server waits for a client to disconnect. A client cut off sooner would not restore its terminal."""
_REVOKED = N_("The GM has withdrawn your invitation.")
_CHANGED = N_("The GM has changed your invitation. Connect again.")


def origin_of(peer: str) -> str:
    """Return the origin for which wrong guesses are counted: an IPv4 address, or one subscriber's IPv6 network."""
    address = ip_address(peer.partition("%")[0])
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)


class GuessChecker:
    """Checks passphrases and links, and makes an origin (a network address) wait after each wrong one.

    Failures are never counted per user name. Attempts from one origin are checked one at a time, so a player who shares
    an address with a stranger is delayed but never locked out.
    """

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._hasher = ThreadPoolExecutor(1)  # Strangers get one core at most, and none of the loop's own threads.

    async def check(self, origin: str, identify: Callable[[], Invitation | None]) -> Invitation | None:
        """Call `identify` when it is the origin's turn, and return the guest whom it finds, if any."""
        loop = asyncio.get_running_loop()
        guest = None
        turn = self._turns.setdefault(origin, asyncio.Lock())
        await turn.acquire()
        try:
            guest = await loop.run_in_executor(self._hasher, identify)
        finally:  # Hanging up does not shorten the pause.
            loop.call_later(0 if guest else limits.WRONG_GUESS_SECONDS, turn.release)
        return guest


@dataclass
class SharedTable:
    """The state that all the connections share, whichever way they came in."""

    campaign: Path
    invitations: Invitations
    language: str
    report: Callable[[str], None]
    connections: list["Connection"] = field(default_factory=list)
    """The open connections, oldest first."""
    guesses: GuessChecker = field(default_factory=GuessChecker)

    def seated(self) -> list["Connection"]:
        return [connection for connection in self.connections if connection.seated]

    def logins(self) -> list[str]:
        return [connection.guest.login for connection in self.seated() if connection.guest]


class Connection(ABC):
    """One client, from its arrival until it has gone. Each way in says how to speak to it and how to hang up."""

    def __init__(self, table: SharedTable) -> None:
        self.table = table
        self.guest: Invitation | None = None
        self.language = table.language
        self.seated = False
        self.leaving = False

    @abstractmethod
    def say_goodbye(self, words: str) -> None:
        """Stop the guest's process if there is one, and tell the client why it is dismissed."""

    @abstractmethod
    def hang_up(self) -> None:
        """Close the connection, without waiting for the client."""

    @property
    def user(self) -> str:
        return self.guest.user if self.guest else ""

    def arrive(self, address: str) -> None:
        """Count the connection among those that are logging in, which it may do for a limited time."""
        self.address = address
        self.origin = origin_of(address)
        late = N_("The time to log in has run out.")
        self._timer = asyncio.get_running_loop().call_later(limits.LOGIN_SECONDS, self.dismiss, late)
        # The busiest origin makes room, so that a stranger cannot push out a player who is still typing.
        waiting = [other for other in self.table.connections if not other.seated and not other.leaving]
        if len(waiting) >= limits.LOGGING_IN:
            counts = Counter(other.origin for other in waiting)
            oldest = max(waiting, key=lambda other: counts[other.origin])
            oldest.dismiss(N_("Too many people are logging in at once. Try again."))
        self.table.connections.append(self)

    def admit(self, guest: Invitation) -> None:
        """Record who the client has proved to be."""
        self.guest = guest
        self.language = guest.language or self.language

    def check_invitation(self) -> None:
        """Dismiss the guest if their invitation has been changed or withdrawn."""
        if self.guest is None:
            return
        current = self.table.invitations.find(self.guest.login)
        if current is None:
            self.dismiss(_REVOKED)
        elif replace(current, characters=current.characters[: len(self.guest.characters)]).grants_the_same_as(
            self.guest
        ):
            self.guest = current  # It may have one more character, which their own process takes up.
        else:
            self.dismiss(_CHANGED)

    def take_seat(self, processes: ProcessPool[ProcessT]) -> ProcessT | None:
        """Return a process for the guest. If there is none, tell them why and return None."""
        self.check_invitation()
        if self.leaving:
            return None
        seated = self.table.seated()
        own = [other for other in seated if other.user == self.user]
        # A frozen connection must not keep its own guest from coming back.
        if own and (len(own) >= limits.SEATS_PER_GUEST or len(seated) >= limits.SEATS):
            own[0].dismiss(N_("You have connected from somewhere else."))
        elif len(seated) >= limits.SEATS:
            self.dismiss(N_("The table is full. Try again when someone has left."))
            return None
        try:
            process = processes.take()
        except OSError as error:
            self.log(N_("{user} could not be seated: {reason}."), reason=error.strerror)
            self.dismiss(N_("The host cannot take another connection now. Try again."))
            return None
        self._timer.cancel()
        self.seated = True
        self.log(N_("{user} has joined from {address}."), address=self.address)
        return process

    def config(self, environment: dict[str, str]) -> GuestConfig:
        """Return what the guest's process needs to know."""
        guest = self.guest
        assert guest is not None
        return GuestConfig(
            campaign=str(self.table.campaign),
            user=guest.user,
            gm=guest.gm,
            characters=list(guest.characters),
            settings=str(self.table.invitations.settings_path(guest)),
            own_keys=str(self.table.invitations.own_keys_path(guest)),
            language=self.language,
            environment=environment,
        )

    def report_crash(self) -> None:
        """Tell the host and the guest that the guest's process has crashed."""
        self.log(N_("The app of {user} has crashed. Details: {path}"), path=log_path())
        self.dismiss(N_("Sequelae has crashed. Every action that you confirmed is saved."))

    def dismiss(self, reason: str) -> None:
        """End the connection, and tell the guest why. `reason` is in English, and is translated here."""
        if self.leaving:
            return
        with speaking(self.language):
            words = _(reason)
        self.say_goodbye(words)
        self.leave()

    def leave(self) -> None:
        """Free the guest's seat at once, and hang up after the last message has had time to be sent."""
        if self.seated:
            self.log(N_("{user} has left."))
        if not self.leaving:
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(_CLOSING_DELAY_SECONDS, self.hang_up)
        self.leaving = True
        self.seated = False

    def depart(self) -> None:
        """Forget a connection that has closed."""
        self.leave()
        self._timer.cancel()
        self.table.connections.remove(self)

    def log(self, message: str, **details: object) -> None:
        """Report something to the host, in the host's language."""
        with speaking(self.table.language):
            self.table.report(_(message).format(user=self.user, **details))
