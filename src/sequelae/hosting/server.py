"""Running a server: listening on a port, watching the invitations, running requests, and stopping."""

import asyncio
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, ExitStack, contextmanager, suppress

from sequelae.campaign import Campaign, Invitations, Requests, Serving, host_key
from sequelae.errors import Refused
from sequelae.hosting.seats import SharedTable
from sequelae.hosting.web import site
from sequelae.i18n import N_, _, language
from sequelae.value import replace

if sys.platform != "win32":
    from sequelae.hosting.ssh import connection as ssh

_WATCH_SECONDS = 0.25
_REQUEST_SECONDS = 0.05


@contextmanager
def _stopping_on_signals(stop: asyncio.Event) -> Iterator[None]:
    """Inside the block, set `stop` when the system asks the program to end."""
    loop = asyncio.get_running_loop()
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # It is ignored under nohup.
        numbers.append(signal.SIGHUP)

    def handle(_number: int, _frame: object) -> None:
        loop.call_soon_threadsafe(stop.set)

    with ExitStack() as handlers:
        for number in numbers:
            former = signal.signal(number, handle)
            handlers.callback(signal.signal, number, former)
        yield


def _listening_for_ssh(table: SharedTable, host: str, port: int) -> AbstractAsyncContextManager[int]:
    if sys.platform != "win32":
        return ssh.listening(table, host, port)
    raise Refused(_("Hosting over SSH needs Linux, macOS or WSL. On Windows, players join by a link."))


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
    campaign: Campaign,
    host: str,
    port: int | None,
    web_port: int | None,
    ready: Callable[[Serving], None],
    report: Callable[[str], None],
    stop: asyncio.Event | None = None,
) -> None:
    """Share a campaign until `stop` is set or, if there is no `stop`, until a signal stops the server.

    Guests come by SSH on `port`, and by their links on `web_port`. A way in whose port is None is closed.
    `report` is called with a message when a guest arrives or leaves, and if the campaign's file is lost.
    """
    invitations = Invitations(campaign)
    campaign.keep_spare()
    table = SharedTable(campaign.path.resolve(), invitations, language(), report)
    async with AsyncExitStack() as stack:
        if stop is None:
            stop = asyncio.Event()
            stack.enter_context(_stopping_on_signals(stop))
        announce = stack.enter_context(invitations.announcing())
        fingerprint = ""
        if port is not None:
            port = await stack.enter_async_context(_listening_for_ssh(table, host, port))
            fingerprint = host_key().get_fingerprint()
        if web_port is not None:
            web_port = await stack.enter_async_context(site.listening(table, host, web_port))
        stack.push_async_callback(_dismiss_everyone, table)
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        serving = Serving(name, port, fingerprint, [], web_port=web_port)
        announce(serving)
        ready(serving)
        await asyncio.gather(_watch(table, serving, announce, stop), _run_requests(campaign, report, stop))
