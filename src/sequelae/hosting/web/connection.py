"""One browser's WebSocket: checking its link, then relaying between the page and the player's own process."""

import asyncio
import json
from collections.abc import Coroutine
from contextlib import suppress

from aiohttp import WSMsgType, web

from sequelae.hosting.input_filters import InputLimiter, SizeReportFilter, TooMuchInput
from sequelae.hosting.processes import ProcessPool
from sequelae.hosting.seats import Connection, SharedTable
from sequelae.hosting.web.process import GuestProcess
from sequelae.hosting.web.protocol import Arrival, Blur, Focus, Join, Ping, Resize, Stdin, Talk, read_message
from sequelae.i18n import LANGUAGES, N_

_NOT_UNDERSTOOD = N_("The page sent something that the table does not understand. Load it again.")
_LEAST_COST_BYTES = 8
"""What even an empty message costs of a guest's allowance of input."""


class WebConnection(Connection):
    """One WebSocket, whose first message must hold the secret of a player's link."""

    def __init__(
        self,
        table: SharedTable,
        processes: ProcessPool[GuestProcess],
        socket: web.WebSocketResponse,
        transport: asyncio.Transport,
    ) -> None:
        super().__init__(table)
        self.transport = transport
        self._processes = processes
        self._socket = socket
        self._process: GuestProcess | None = None
        self._limiter = InputLimiter()
        self._size_reports = SizeReportFilter()
        self._tasks: list[asyncio.Task[None]] = []

    async def run(self, address: str) -> None:
        """Serve the browser at this network address until the connection has closed."""
        self.arrive(address)
        try:
            async for frame in self._socket:
                if self.leaving or frame.type == WSMsgType.ERROR:
                    continue
                try:
                    await self._receive(frame.data if frame.type == WSMsgType.TEXT else "")
                except TooMuchInput:
                    self.dismiss(N_("Your terminal sent too much at once. Connect again."))
            if self.leaving:
                await asyncio.gather(*self._tasks)
        finally:
            for task in self._tasks:
                task.cancel()
            self._end_process()
            self.depart()

    async def _receive(self, frame: str) -> None:
        message = read_message(frame)
        process = self._process
        if process is None:
            if isinstance(message, Join):
                await self._join(message.arrival)
            else:
                self.dismiss(_NOT_UNDERSTOOD)
            return
        self._limiter.spend(_LEAST_COST_BYTES if isinstance(message, Stdin) else len(frame))
        match message:
            case Stdin(keys):
                process.send_keys(self._size_reports.filter(self._limiter.admit(keys.encode())))
            case Resize(size):
                columns, lines = size.within_limits()
                process.tell("resize", width=columns, height=lines)
            case Talk(text):
                process.tell("talk", text=text)
            case Focus():
                process.tell("focus")
            case Blur():
                process.tell("blur")
            case Ping(token):
                await self._send("pong", token)
            case _:
                self.dismiss(_NOT_UNDERSTOOD)

    async def _join(self, arrival: Arrival) -> None:
        """Check the link, and seat its player."""
        if arrival.language in LANGUAGES:
            self.language = arrival.language
        guest = await self.table.guesses.check(self.origin, lambda: self.table.invitations.holder_of(arrival.secret))
        if guest is None:
            self.log(N_("A wrong link came from {address}."), address=self.address)
            self.dismiss(N_("This link is wrong, or the GM has withdrawn it. Ask the GM for a new one."))
            return
        self.admit(guest)
        if process := self.take_seat(self._processes):
            self._process = process
            columns, lines = arrival.within_limits()
            process.start(self.config({"COLUMNS": str(columns), "ROWS": str(lines)}))
            self._start(self._relay(process))

    async def _relay(self, process: GuestProcess) -> None:
        """Send the page what the process draws, at the pace at which the browser takes it."""
        async for packet in process.output():
            if isinstance(packet, bytes):
                with suppress(ConnectionError):
                    await self._socket.send_bytes(packet)
            elif packet.type == "typing":
                await self._send("typing", packet.typing)
            elif packet.type == "refusal":
                self.say_goodbye(packet.words)
                self.leave()
        exit_code = await asyncio.shield(process.end())
        if self.leaving:
            return
        if exit_code:
            self.report_crash()
        else:
            self.dismiss(N_("You have left the table."))

    async def _send(self, name: str, value: object) -> None:
        with suppress(ConnectionError):
            await self._socket.send_str(json.dumps([name, value]))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.append(asyncio.create_task(work))

    def _end_process(self) -> None:
        if self._process:
            self._process.end()

    def say_goodbye(self, words: str) -> None:
        self._end_process()
        self._start(self._close(words))

    async def _close(self, words: str) -> None:
        await self._send("goodbye", words)
        await self._socket.close()

    def hang_up(self) -> None:
        self.transport.abort()
