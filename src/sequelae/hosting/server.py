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


class _WebWay:
    """The way in by links, which can be opened after the server has started."""

    def __init__(self, table: SharedTable, host: str, stack: AsyncExitStack) -> None:
        self._table = table
        self._host = host
        self._stack = stack
        self.port: int | None = None
        """The port on which it listens, once it is open."""
        self.waiting_port: int | None = None
        """The port on which it is to open as soon as a player holds a link."""

    async def open(self, port: int) -> None:
        self.port = await self._stack.enter_async_context(site.listening(self._table, self._host, port))

    async def open_if_needed(self) -> None:
        """Open the waiting port if a player holds a link. A port that is refused is not tried again."""
        port = self.waiting_port
        if port is not None and self._table.invitations.has_links():
            self.waiting_port = None
            await self.open(port)


async def _watch(
    table: SharedTable, web_way: _WebWay, serving: Serving, announce: Callable[[Serving], None], stop: asyncio.Event
) -> None:
    """Until the server stops, follow the changes to invitations, and publish the ports and who is connected."""
    while not stop.is_set():
        for connection in list(table.connections):
            connection.check_invitation()
        try:
            await web_way.open_if_needed()
        except Refused as refusal:  # The guests who came by SSH play on.
            table.report(str(refusal))
        present = replace(serving, connected=table.logins(), web_port=web_way.port)
        if present != serving:
            serving = present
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
    *,
    web_on_demand: bool = False,
) -> None:
    """Share a campaign until `stop` is set or, if there is no `stop`, until a signal stops the server.

    Guests come by SSH on `port`, and by their links on `web_port`. A way in whose port is None is closed.
    With `web_on_demand`, `web_port` is opened only once a player holds a link.
    `report` is called with a message when a guest arrives or leaves, and if the campaign's file is lost.
    """
    invitations = Invitations(campaign)
    campaign.keep_spare()
    table = SharedTable(campaign.path.resolve(), invitations, language(), report)
    async with AsyncExitStack() as stack:
        if stop is None:
            stop = asyncio.Event()
            stack.enter_context(_stopping_on_signals(stop))
        announce = stack.enter_context(invitations.servers.announcing())
        fingerprint = ""
        if port is not None:
            port = await stack.enter_async_context(_listening_for_ssh(table, host, port))
            fingerprint = host_key().get_fingerprint()
        web_way = _WebWay(table, host, await stack.enter_async_context(AsyncExitStack()))
        if web_on_demand:
            web_way.waiting_port = web_port
            await web_way.open_if_needed()
        elif web_port is not None:
            await web_way.open(web_port)
        stack.push_async_callback(_dismiss_everyone, table)
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        serving = Serving(name, port, fingerprint, [], web_port=web_way.port)
        announce(serving)
        ready(serving)
        watching = _watch(table, web_way, serving, announce, stop)
        await asyncio.gather(watching, _run_requests(campaign, report, stop))
