"""A guest's process as the server holds it: on a pseudo-terminal, with nothing that can block."""

import asyncio
import fcntl
import json
import os
import struct
import subprocess
import sys
import termios
import tty
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import asdict

from sequelae import library
from sequelae.campaign import private_folder, ssh_folder
from sequelae.ssh import limits
from sequelae.ssh.intake import Flooded
from sequelae.ssh.orders import Orders

REFUSED = 2
"""The exit code of a child that has told its guest why it cannot play."""
COMMAND = [sys.executable, "-P", "-m", "sequelae.ssh.guest"]
# What Python needs to find its packages, and the time zone for the dates of game sessions.
_INHERITED = ("HOME", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "LD_LIBRARY_PATH", "TZ")
_READ_BYTES = 1 << 16
_CLOSING_SECONDS = 2


def log_path() -> Path:
    return ssh_folder() / "guests.log"


def _environment() -> dict[str, str]:
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    return inherited | {"SEQUELAE_HOME": str(library.home().absolute()), "PYTHONUTF8": "1"}


def _make_raw(terminal: int) -> None:
    """Keys typed before the app is up must be neither echoed nor taken for signals."""
    output_flags = termios.tcgetattr(terminal)[tty.OFLAG]
    tty.setraw(terminal)
    modes = termios.tcgetattr(terminal)
    modes[tty.OFLAG] = output_flags
    termios.tcsetattr(terminal, termios.TCSANOW, modes)


class Child:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._unsent = bytearray()
        private_folder(ssh_folder())
        terminal, far_terminal = os.openpty()
        self._terminal = os.fdopen(terminal, "r+b", buffering=0)
        os.set_blocking(terminal, False)
        with os.fdopen(far_terminal, "r+b", buffering=0), log_path().open("ab") as log:
            os.fchmod(log.fileno(), 0o600)
            _make_raw(far_terminal)
            far_orders, orders = os.pipe()
            self._orders = os.fdopen(orders, "wb")
            with os.fdopen(far_orders, "rb"):
                self._process = subprocess.Popen(
                    [*COMMAND, str(far_orders)],
                    stdin=far_terminal,
                    stdout=far_terminal,
                    stderr=log,
                    pass_fds=[far_orders],
                    env=_environment(),
                    start_new_session=True,
                )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def start(self, orders: Orders, on_output: Callable[[bytes], None], on_end: Callable[[], None]) -> None:
        self._on_output, self._on_end = on_output, on_end
        with suppress(BrokenPipeError), self._orders:  # If it has died, its terminal says so next.
            self._orders.write(json.dumps(asdict(orders)).encode())
        self.resume_output()

    def resize(self, columns: int, lines: int) -> None:
        size = struct.pack("4H", min(lines or 24, limits.LINES), min(columns or 80, limits.COLUMNS), 0, 0)
        fcntl.ioctl(self._terminal, termios.TIOCSWINSZ, size)

    def pause_output(self) -> None:
        """Once its terminal is full, the child waits: a slow link holds up only its own app."""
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
        self._unsent += keys
        if len(self._unsent) > limits.BURST_BYTES:
            raise Flooded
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

    def end(self, patience: float = 0) -> "asyncio.Future[int]":
        """Its exit code, to come. It is asked to close its campaign, then killed, which loses nothing confirmed."""
        self._loop.remove_reader(self._terminal)
        self._loop.remove_writer(self._terminal)
        if not patience:
            self._process.terminate()
        return self._loop.run_in_executor(None, self._reap, patience or _CLOSING_SECONDS)

    def _reap(self, patience: float) -> int:
        self._orders.close()
        with self._terminal:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(patience)
            self._process.kill()
            return self._process.wait()


class Nursery:
    """Keeps one child started ahead, which spares the next guest a second of imports."""

    def __init__(self) -> None:
        self._spare: Child | None = Child()

    def take(self) -> Child:
        child, self._spare = self._spare, None
        if child and not child.alive:
            child.end()
            child = None
        child = child or Child()
        with suppress(OSError):  # The next guest will try again.
            self._spare = Child()
        return child

    def close(self) -> None:
        if self._spare:
            self._spare.end()
            self._spare = None
