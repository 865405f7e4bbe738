"""Running a server: listening on a port, watching the invitations, running requests, and stopping."""

import asyncio
import errno
import signal
import socket
from collections.abc import Callable
from contextlib import closing, suppress

import asyncssh

from sequelae.campaign import Campaign, Invitations, Requests, Serving, host_key
from sequelae.errors import Refused
from sequelae.i18n import N_, _, language
from sequelae.ssh import limits
from sequelae.ssh.process import GuestProcessPool
from sequelae.ssh.server import GuestConnection, ServerState
from sequelae.text import shortened
from sequelae.value import replace

_WATCH_SECONDS = 0.25
_REQUEST_SECONDS = 0.05
_DEFAULTS_WITHOUT_SHA1 = "-*sha1*"


async def _listen(state: ServerState, host: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            host,
            port,
            server_factory=lambda: GuestConnection(state),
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
            max_auth_tries=limits.LOGIN_TRIES,  # A client offers every key that it has before it asks for a passphrase.
            login_timeout=0,  # Each connection has its own, which says why it closes.
            keepalive_interval=limits.KEEPALIVE_SECONDS,
            keepalive_count_max=limits.MISSED_KEEPALIVES,
        )
    except (OSError, ValueError) as error:
        number = error.errno if isinstance(error, OSError) else None
        if number == errno.EADDRINUSE:
            message = _("Port {port} is already in use on {host}. Stop what uses it, or choose another with --port.")
        elif number == errno.EACCES:
            message = _("You may not listen on port {port}. Choose one above 1023 with --port.")
        else:
            message = _("“{host}” is not an address of this machine. Try 127.0.0.1, or 0.0.0.0 for all of them.")
        raise Refused(message.format(host=shortened(host), port=port)) from error


def _stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    for number in (signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def _watch(
    state: ServerState, serving: Serving, announce: Callable[[Serving], None], stop: asyncio.Event
) -> None:
    """Until the server stops, check the invitation of each connection and publish who is connected."""
    while not stop.is_set():
        for connection in list(state.connections):
            connection.check_invitation()
        if state.logins() != serving.connected:
            serving = replace(serving, connected=state.logins())
            announce(serving)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), _WATCH_SECONDS)


async def _run_requests(campaign: Campaign, report: Callable[[str], None], stop: asyncio.Event) -> None:
    """Run requests with the GM's authority, so that allowed actions and players' dice do not need the GM's app."""
    requests = Requests(campaign)
    seen = None
    while not stop.is_set():
        with suppress(Refused):  # The guests' own screens say what is wrong with the file.
            if (version := campaign.version()) != seen:
                await asyncio.to_thread(requests.carry_on)
                seen = version
        try:
            campaign.tell_of_loss()
        except Refused as refusal:
            report(str(refusal))
        await asyncio.sleep(_REQUEST_SECONDS)


async def _dismiss_everyone(state: ServerState) -> None:
    while state.connections:
        for connection in list(state.connections):
            connection.dismiss(N_("The GM has closed the table."))
        await asyncio.sleep(0.02)


async def serve(
    campaign: Campaign, host: str, port: int, ready: Callable[[Serving], None], report: Callable[[str], None]
) -> None:
    """Share a campaign until a signal stops the server.

    `report` is called with a message when a guest arrives or leaves, and if the campaign's file is lost.
    """
    stop = _stop_signal()
    key = host_key()
    invitations = Invitations(campaign)
    campaign.keep_spare()
    with invitations.announcing() as announce, closing(GuestProcessPool()) as processes:
        state = ServerState(campaign.path.resolve(), invitations, processes, language(), report)
        listener = await _listen(state, host, port, key)
        try:
            name = socket.gethostname() if host in ("0.0.0.0", "::") else host
            serving = Serving(name, listener.sockets[0].getsockname()[1], key.get_fingerprint(), [])
            announce(serving)
            ready(serving)
            await asyncio.gather(_watch(state, serving, announce, stop), _run_requests(campaign, report, stop))
        finally:
            listener.close()
            await _dismiss_everyone(state)
