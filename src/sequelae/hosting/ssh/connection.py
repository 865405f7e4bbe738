"""Logging guests in by SSH. AsyncSSH refuses whatever is not allowed here, such as forwarding and SFTP."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

import asyncssh

from sequelae.campaign import Invitation, host_key, is_passphrase
from sequelae.hosting import limits
from sequelae.hosting.ports import refusing_bad_address
from sequelae.hosting.processes import ProcessPool
from sequelae.hosting.seats import Connection, SharedTable
from sequelae.hosting.ssh.process import GuestProcess
from sequelae.hosting.ssh.session import Session
from sequelae.i18n import N_

_DEFAULTS_WITHOUT_SHA1 = "-*sha1*"


class SshConnection(Connection, asyncssh.SSHServer):
    """One SSH connection, which may have one session."""

    def __init__(self, table: SharedTable, processes: ProcessPool[GuestProcess]) -> None:
        super().__init__(table)
        self._processes = processes
        self._session: Session | None = None
        self._candidate: Invitation | None = None
        self._key = ""
        self._guesses = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self.arrive((conn.get_extra_info("peername") or ["::"])[0])  # There is none if it has already hung up.

    def connection_lost(self, exc: Exception | None) -> None:
        self.depart()

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Say whether a key belongs to this guest. The client has not yet proved that it holds the key."""
        invitations = self.table.invitations
        self._key = key.get_fingerprint()
        invitation = invitations.find(username)
        self._candidate = invitation if invitation and self._key in invitations.keys(invitation) else None
        return self._candidate is not None

    def password_auth_supported(self) -> bool:
        """Return whether any guest has a passphrase. The answer is the same for every name, so it reveals none.

        If this returns true, AsyncSSH also offers keyboard-interactive logins, which use the same check.
        """
        return any(guest.passphrase for guest in self.table.invitations.all())

    async def validate_password(self, username: str, password: str) -> bool:
        self._guesses += 1
        if self._guesses > limits.GUESSES:
            self.dismiss(N_("Too many wrong passphrases. Connect again, or ask the GM for a new one."))
        if self.leaving:
            return False
        named = self.table.invitations.find(username)
        saved = named.passphrase if named else ""
        guest = await self.table.guesses.check(self.origin, lambda: named if is_passphrase(password, saved) else None)
        if guest:
            self._candidate = guest
            self._key = ""
        else:  # Not even the name is logged: people type their secret there.
            self.log(N_("A wrong name or passphrase came from {address}."), address=self.address)
        return guest is not None

    def auth_completed(self) -> None:
        if self._candidate:
            self.admit(self._candidate)

    def session_requested(self) -> Session | bool:
        if self._session or self.leaving or not self.guest:
            return False
        self._session = Session(self, self._processes)
        return self._session

    def check_invitation(self) -> None:
        """Also dismiss a guest whose key has been replaced."""
        super().check_invitation()
        if self.guest and self._key and self._key not in self.table.invitations.keys(self.guest):
            self.dismiss(N_("The key that you came in with has been replaced."))

    def say_goodbye(self, words: str) -> None:
        if self._session and self._session.opened:
            self._session.dismiss(words)
        else:
            self._ssh.disconnect(asyncssh.DISC_BY_APPLICATION, words)

    def hang_up(self) -> None:
        self._ssh.close()


@asynccontextmanager
async def listening(table: SharedTable, host: str, port: int) -> AsyncIterator[int]:
    """Let guests in by SSH while inside the block, and yield the port on which they come."""
    key = host_key()
    with closing(ProcessPool(GuestProcess)) as processes:
        with refusing_bad_address(host, port, "--port"):
            listener = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: SshConnection(table, processes),
                server_host_keys=[key],
                server_version="Sequelae",
                kex_algs=_DEFAULTS_WITHOUT_SHA1,
                mac_algs=_DEFAULTS_WITHOUT_SHA1,
                max_startups=None,  # AsyncSSH would drop newcomers at random, where each connection makes room fairly.
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                host_based_auth=False,
                kbdint_auth=True,  # Each connection says whether to offer these two.
                password_auth=True,
                max_auth_tries=limits.LOGIN_TRIES,  # A client offers all its keys before it asks for a passphrase.
                login_timeout=0,  # Each connection has its own, which says why it closes.
                keepalive_interval=limits.KEEPALIVE_SECONDS,
                keepalive_count_max=limits.MISSED_KEEPALIVES,
            )
        with closing(listener):
            processes.prepare()
            yield listener.sockets[0].getsockname()[1]
