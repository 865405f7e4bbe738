"""Running a server: listening on a port, watching the invitations, running requests, and stopping."""

import asyncio
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

from sequelae.campaign import Campaign, Invitations, Requests, Serving, host_key
from sequelae.errors import Refused
from sequelae.hosting.seats import SharedTable
from sequelae.hosting.ssh import connection as ssh
from sequelae.i18n import N_, language
from sequelae.value import replace

_WATCH_SECONDS = 0.25
_REQUEST_SECONDS = 0.05


def _stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    for number in (signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def _watch(
    table: SharedTable, serving: Serving, announce: Callable[[Serving], None], stop: asyncio.Event
) -> None:
    """Until the server stops, check the invitation of each connection and publish who is connected."""
    while not stop.is_set():
        for connection in list(table.connections):
            connection.check_invitation()
        if table.logins() != serving.connected:
            serving = replace(serving, connected=table.logins())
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


async def _dismiss_everyone(table: SharedTable) -> None:
    while table.connections:
        for connection in list(table.connections):
            connection.dismiss(N_("The GM has closed the table."))
        await asyncio.sleep(0.02)


async def serve(
    campaign: Campaign, host: str, port: int, ready: Callable[[Serving], None], report: Callable[[str], None]
) -> None:
    """Share a campaign until a signal stops the server.

    `report` is called with a message when a guest arrives or leaves, and if the campaign's file is lost.
    """
    stop = _stop_signal()
    invitations = Invitations(campaign)
    campaign.keep_spare()
    table = SharedTable(campaign.path.resolve(), invitations, language(), report)
    with invitations.announcing() as announce:
        async with ssh.listening(table, host, port) as ssh_port:
            try:
                name = socket.gethostname() if host in ("0.0.0.0", "::") else host
                serving = Serving(name, ssh_port, host_key().get_fingerprint(), [])
                announce(serving)
                ready(serving)
                await asyncio.gather(_watch(table, serving, announce, stop), _run_requests(campaign, report, stop))
            finally:
                await _dismiss_everyone(table)
