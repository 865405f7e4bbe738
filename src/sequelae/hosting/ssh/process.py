"""The server's handle on a guest's process, which runs on a pseudo-terminal. No call in this module blocks."""

import asyncio
import fcntl
import json
import os
import re
import struct
import subprocess
import sys
import termios
import tty
from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec.structs import asdict

from sequelae.hosting import limits
from sequelae.hosting.input_filters import TooMuchInput
from sequelae.hosting.processes import GuestConfig, guest_environment, open_log

COMMAND = [sys.executable, "-P", "-m", "sequelae.hosting.ssh.guest"]
_READ_BYTES = 1 << 16
_CLOSING_SECONDS = 2
_TRUE_COLOUR = re.compile("direct|truecolor|kitty|ghostty|alacritty|foot|wezterm")


def colour_environment(terminal: str, sent: Mapping[str, str]) -> dict[str, str]:
    """Return the environment variables that set a guest's colours.

    The client's settings only select among fixed values. Text from the client is never copied into the environment.
    """
    environment = {"TERM": "xterm-256color" if "256" in terminal else "xterm"}
    if sent.get("COLORTERM") in ("truecolor", "24bit") or _TRUE_COLOUR.search(terminal):
        environment["COLORTERM"] = "truecolor"
    if sent.get("NO_COLOR"):
        environment["NO_COLOR"] = "1"
    return environment


def _make_raw(terminal: int) -> None:
    """Make a terminal raw, so that keys typed before the app starts are neither echoed nor taken for signals."""
    output_flags = termios.tcgetattr(terminal)[tty.OFLAG]
    tty.setraw(terminal)
    modes = termios.tcgetattr(terminal)
    modes[tty.OFLAG] = output_flags
    termios.tcsetattr(terminal, termios.TCSANOW, modes)


class GuestProcess:
    """The process that runs one guest's app. It loads the app at once, and waits for `start`."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._unsent = bytearray()
        terminal, guest_terminal = os.openpty()
        self._terminal = os.fdopen(terminal, "r+b", buffering=0)
        os.set_blocking(terminal, False)
        with os.fdopen(guest_terminal, "r+b", buffering=0), open_log() as log:
            _make_raw(guest_terminal)
            config_reader, config_writer = os.pipe()
            self._config_pipe = os.fdopen(config_writer, "wb")
            with os.fdopen(config_reader, "rb"):
                self._process = subprocess.Popen(
                    [*COMMAND, str(config_reader)],
                    stdin=guest_terminal,
                    stdout=guest_terminal,
                    stderr=log,
                    pass_fds=[config_reader],
                    env=guest_environment(),
                    start_new_session=True,
                )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def start(self, config: GuestConfig, on_output: Callable[[bytes], None], on_end: Callable[[], None]) -> None:
        """Send the process its guest's configuration, and begin to relay its output."""
        self._on_output = on_output
        self._on_end = on_end
        with suppress(BrokenPipeError), self._config_pipe:  # If it has died, its terminal says so next.
            self._config_pipe.write(json.dumps(asdict(config)).encode())
        self.resume_output()

    def resize(self, columns: int, lines: int) -> None:
        columns, lines = limits.screen_size(columns, lines)
        size = struct.pack("4H", lines, columns, 0, 0)
        fcntl.ioctl(self._terminal, termios.TIOCSWINSZ, size)

    def pause_output(self) -> None:
        """Stop reading the process's output.

        The process blocks once its terminal is full, which affects no other guest.
        """
        self._loop.remove_reader(self._terminal)

    def resume_output(self) -> None:
        self._loop.add_reader(self._terminal, self._read)

    def _read(self) -> None:
        try:
            data = os.read(self._terminal.fileno(), _READ_BYTES)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._on_output(data)
        else:
            self.pause_output()
            self._on_end()

    def send(self, keys: bytes) -> None:
        """Pass a guest's keys on. Raise `TooMuchInput` if the process has left too many unread."""
        self._unsent += keys
        if len(self._unsent) > limits.BURST_BYTES:
            raise TooMuchInput
        self._write()

    def _write(self) -> None:
        try:
            del self._unsent[: os.write(self._terminal.fileno(), self._unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent.clear()
        if self._unsent:
            self._loop.add_writer(self._terminal, self._write)
        else:
            self._loop.remove_writer(self._terminal)

    def end(self, grace_seconds: float = 0) -> "asyncio.Future[int]":
        """Stop the process, and return a future of its exit code.

        The process is asked to stop, unless `grace_seconds` gives it time to exit by itself. If it lingers it is
        killed, which loses no confirmed action.
        """
        self._loop.remove_reader(self._terminal)
        self._loop.remove_writer(self._terminal)
        if not grace_seconds:
            self._process.terminate()
        return self._loop.run_in_executor(None, self._reap, grace_seconds or _CLOSING_SECONDS)

    def _reap(self, grace_seconds: float) -> int:
        self._config_pipe.close()
        with self._terminal:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(grace_seconds)
            self._process.kill()
            return self._process.wait()
