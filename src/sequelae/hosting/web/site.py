"""The web server: the page, its files, and the WebSocket through which players come in."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import cache
from pathlib import Path

import textual_serve
from aiohttp import web
from aiohttp.http import HttpProcessingError
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sequelae.hosting import limits
from sequelae.hosting.ports import refusing_bad_address
from sequelae.hosting.processes import ProcessPool
from sequelae.hosting.seats import SharedTable
from sequelae.hosting.web.connection import WebConnection
from sequelae.hosting.web.origins import client_address, is_from_our_page
from sequelae.hosting.web.process import GuestProcess
from sequelae.i18n import _, asked_language, speaking

_PAGE = Path(__file__).with_name("page")
_TERMINAL = Path(textual_serve.__file__).with_name("static")
_POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self' 'unsafe-inline'",  # The terminal writes its own style sheets.
    "font-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
)
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "; ".join(_POLICY),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "Sequelae",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_HEARTBEAT_SECONDS = limits.KEEPALIVE_SECONDS * limits.MISSED_KEEPALIVES * 2 / 3
"""aiohttp probes a client after this much silence, and drops it after half as much again."""
_CLOSING_SECONDS = 1


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Say whether to log an error. A malformed request is not logged, because the error quotes what the client sent."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


_LOG = logging.getLogger(__name__)
_LOG.addFilter(_is_our_fault)


@cache
def _page_in(language: str) -> str:
    environment = Environment(loader=FileSystemLoader(_PAGE), autoescape=True, undefined=StrictUndefined)
    with speaking(language):
        return environment.get_template("index.html").render(_=_, language=language)


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


class Site:
    """The handlers of one table's web server."""

    def __init__(self, table: SharedTable, processes: ProcessPool[GuestProcess]) -> None:
        self._table = table
        self._processes = processes

    def application(self) -> web.Application:
        application = web.Application()
        application.router.add_get("/", self._page)
        application.router.add_get("/ws", self._socket, allow_head=False)
        application.router.add_static("/page", _PAGE)
        application.router.add_static("/terminal", _TERMINAL)
        application.on_response_prepare.append(_add_headers)
        return application

    def prepare(self) -> None:
        """Start a process in advance, unless nobody holds a link."""
        if any(guest.link for guest in self._table.invitations.all()):
            self._processes.prepare()

    async def _page(self, request: web.Request) -> web.Response:
        """Return the page, which is the same for everyone and tells nothing about the campaign."""
        self.prepare()
        accepted = request.headers.get("Accept-Language", "").replace(" ", "").replace(",", ":")
        language = asked_language({"LANGUAGE": accepted}) or self._table.language
        return web.Response(text=_page_in(language), content_type="text/html", headers={"Vary": "Accept-Language"})

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        public_url = self._table.invitations.public_url()
        transport = request.transport
        if transport is None or not is_from_our_page(request, public_url):
            raise web.HTTPForbidden
        socket = web.WebSocketResponse(
            timeout=_CLOSING_SECONDS, heartbeat=_HEARTBEAT_SECONDS, max_msg_size=limits.MESSAGE_BYTES, compress=False
        )
        await socket.prepare(request)
        connection = WebConnection(self._table, self._processes, socket, transport)
        await connection.run(client_address(request, public_url))
        return socket

    def accept(self, server: web.Server) -> web.RequestHandler:
        """Return the handler of a new connection. If too many are open without a WebSocket, close the oldest."""
        sockets = {other.transport for other in self._table.connections if isinstance(other, WebConnection)}
        transports = [handler.transport for handler in server.connections]
        others = [transport for transport in transports if transport and transport not in sockets]
        for transport in others[: -limits.PAGE_CONNECTIONS]:
            transport.abort()
        return server()


@asynccontextmanager
async def listening(table: SharedTable, host: str, port: int) -> AsyncIterator[int]:
    """Let players in by their links while inside the block, and yield the port on which they come."""
    with closing(ProcessPool(GuestProcess)) as processes:
        site = Site(table, processes)
        runner = web.AppRunner(
            site.application(),
            access_log=None,
            logger=_LOG,
            handler_cancellation=True,
            keepalive_timeout=limits.LOGIN_SECONDS,
            shutdown_timeout=_CLOSING_SECONDS,
        )
        await runner.setup()
        server = runner.server
        assert server is not None
        try:
            with refusing_bad_address(host, port, "--web-port"):
                listener = await asyncio.get_running_loop().create_server(lambda: site.accept(server), host, port)
            with closing(listener):
                site.prepare()
                yield listener.sockets[0].getsockname()[1]
        finally:
            await runner.cleanup()
