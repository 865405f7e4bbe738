"""The server's handle on a guest's process, which speaks the packets of Textual's web driver on two pipes.

Each pipe is served by a thread of its own, so that no call blocks the server, on any system.
"""

import asyncio
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import msgspec
from textual_serve.app_service import AppService

from sequelae.hosting import limits
from sequelae.hosting.input_filters import TooMuchInput
from sequelae.hosting.processes import GuestConfig, guest_environment, open_log

COMMAND = [sys.executable, "-P", "-m", "sequelae.hosting.web.guest"]
_GREETING = b"__GANGLION__\n"
"""The line that the web driver writes before its first packet."""
_HEADER_BYTES = 5
_READ_BYTES = 1 << 16
_CLOSING_SECONDS = 2
_ESCAPE_SECONDS = 0.25
_COLOURS = {"TEXTUAL_COLOR_SYSTEM": "truecolor"}

# The process has a group of its own, so that Ctrl+C in the host's terminal reaches only the server.
if sys.platform == "win32":
    _CREATION_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
else:
    _CREATION_FLAGS = 0


class Notice(msgspec.Struct):
    """What a guest's process tells the server, apart from what it draws."""

    type: str
    typing: bool = False
    words: str = ""


class GuestProcess:
    """The process that runs one guest's app. It loads the app at once, and waits for `start`."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        with open_log() as log:
            self._process = subprocess.Popen(
                COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=guest_environment() | _COLOURS,
                start_new_session=True,
                creationflags=_CREATION_FLAGS,
            )
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._input = self._process.stdin
        self._output = self._process.stdout
        self._reader = ThreadPoolExecutor(1)
        self._writer = ThreadPoolExecutor(1)
        self._started = False
        self._input_closed = False
        self._bytes_queued = 0
        self._bytes_written = 0
        self._nudge: asyncio.TimerHandle | None = None
        self._ending: asyncio.Future[int] | None = None

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def start(self, config: GuestConfig) -> None:
        """Send the process its guest's configuration."""
        self._started = True
        self._queue(msgspec.json.encode(config) + b"\n")

    def send_keys(self, keys: bytes) -> None:
        """Pass a guest's keys on. Raise `TooMuchInput` if the process has left too many unread."""
        # A paste may have been cut in the middle of a character, and the web driver stops at invalid UTF-8.
        self._send(AppService.encode_packet(b"D", keys.decode(errors="ignore").encode()))
        # On Windows the driver looks at its clock only when input comes, so a lone Esc needs something to follow it.
        if self._nudge:
            self._nudge.cancel()
        nothing = AppService.encode_packet(b"M", b'{"type": "nudge"}')
        self._nudge = self._loop.call_later(_ESCAPE_SECONDS, self._queue, nothing)

    def tell(self, kind: str, **details: str | int) -> None:
        """Send the process something other than keys. Raise `TooMuchInput` if it has left too much unread."""
        self._send(AppService.encode_packet(b"M", msgspec.json.encode({"type": kind, **details})))

    def _send(self, packet: bytes) -> None:
        if self._bytes_queued - self._bytes_written > limits.BURST_BYTES:
            raise TooMuchInput
        self._queue(packet)

    def _queue(self, data: bytes) -> None:
        if not self._input_closed:
            self._bytes_queued += len(data)
            self._writer.submit(self._write, data)

    def _write(self, data: bytes) -> None:
        with suppress(OSError):  # If the process has died, the end of its output says so.
            self._input.write(data)
            self._input.flush()
        self._bytes_written += len(data)

    def _close_input(self) -> None:
        """Close the process's input after what is queued, which asks the process to exit."""
        if not self._input_closed:
            self._input_closed = True
            self._writer.submit(self._input.close)
            self._writer.shutdown(wait=False)

    async def output(self) -> AsyncIterator[bytes | Notice]:
        """Yield what the process draws and tells, until it exits or `end` is called.

        Nothing is read ahead. If the caller is slow, the process blocks on its full pipe, which affects no other guest.
        """
        while not self._ending:
            packet = await self._loop.run_in_executor(self._reader, self._read_packet)
            if packet is None or self._ending:
                return
            if isinstance(packet, Notice) and packet.type == "exit":
                self._close_input()  # On Windows the driver's input thread ends only with its input.
            else:
                yield packet

    def _read_packet(self) -> bytes | Notice | None:
        """Wait for the next packet, which is a letter, a length and a payload. Return None at the end of the output."""
        header = self._output.read(_HEADER_BYTES)
        if header == _GREETING[:_HEADER_BYTES]:
            self._output.readline()
            header = self._output.read(_HEADER_BYTES)
        if len(header) < _HEADER_BYTES or header[:1] not in (b"D", b"M"):
            return None
        length = int.from_bytes(header[1:], "big")
        payload = self._output.read(length)
        if len(payload) < length:
            return None
        return payload if header.startswith(b"D") else msgspec.json.decode(payload, type=Notice)

    def end(self) -> "asyncio.Future[int]":
        """Ask the process to stop, and return a future of its exit code.

        If the process lingers it is killed, which loses no confirmed action.
        """
        if self._ending is None:
            self._close_input()
            self._reader.submit(self._discard_output)
            self._reader.shutdown(wait=False)
            self._ending = self._loop.run_in_executor(None, self._reap)
        return self._ending

    def _discard_output(self) -> None:
        with self._output:
            while os.read(self._output.fileno(), _READ_BYTES):
                pass

    def _reap(self) -> int:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_CLOSING_SECONDS if self._started else 0)
        self._process.kill()
        return self._process.wait()
