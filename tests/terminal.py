"""A program on its own pseudo-terminal, and the screen that it draws."""

import os
import re
import select
import signal
import struct
import subprocess
import time
from contextlib import suppress

import pyte

PATIENCE = 60
UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[(?:[<>=?][0-9;]*u|\?[0-9]+\$p|>[0-9;]*m)")


class Terminal:
    def __init__(self, command, size=(80, 24), **environment):
        import fcntl
        import termios

        self.output = b""
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.descriptor, child_end = os.openpty()
        self.resize(size)
        inherited = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            command,
            stdin=child_end,
            stdout=child_end,
            stderr=child_end,
            env=inherited | {"TERM": "xterm-256color"} | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child_end)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.descriptor)

    def resize(self, size):
        import fcntl
        import termios

        self.screen.resize(size[1], size[0])
        fcntl.ioctl(self.descriptor, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))

    def send(self, keys):
        os.write(self.descriptor, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, seconds):
        """Take in what comes within that time; False once the program has closed its terminal."""
        if not select.select([self.descriptor], [], [], seconds)[0]:
            return True
        try:
            data = os.read(self.descriptor, 1 << 16)
        except OSError:
            return False
        self.output += data
        self._stream.feed(UNKNOWN_TO_PYTE.sub(b"", data))
        return bool(data)

    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def wait_for(self, words):
        deadline = time.monotonic() + PATIENCE
        while words not in self.text():
            assert self.read(0.1), f"it ended before showing {words!r}:\n{self.text()}"
            assert time.monotonic() < deadline, f"never saw {words!r}:\n{self.text()}"

    def wait_for_exit(self):
        deadline = time.monotonic() + PATIENCE
        while self.read(0.1):
            assert time.monotonic() < deadline, f"it never ended:\n{self.text()}"
        return self.process.wait(PATIENCE)
