"""Timing what a program draws. Output is stamped as it is read and emulated later, so pyte's cost is not counted."""

import os
import select
from dataclasses import dataclass
from time import perf_counter

from tests.terminal import UNKNOWN_TO_PYTE, Terminal

UP, DOWN, LEFT, HOME, END = "\x1b[A", "\x1b[B", "\x1b[D", "\x1b[H", "\x1b[F"
ENTER, ESCAPE, BACKSPACE = "\r", "\x1b", "\x7f"
SAME_FRAME = 0.003
"""A terminal hands a frame over in pieces. Those that come closer than this, in seconds, are one."""
QUIET = 0.12
"""The silence after which a program is taken to have finished drawing."""
PATIENCE = 25
SLICE = 256
"""Bytes emulated between two looks at the terminal."""


class NotShown(Exception):
    """The program did not do what the benchmark expects of it."""


@dataclass
class Frame:
    at: float
    data: bytes


@dataclass
class Paint:
    seconds: float
    """Until the end of the frame that shows the result."""
    size: int
    """All the bytes written until the program fell silent."""


class Showing:
    """A sign made of several texts, and of some that must have gone."""

    def __init__(self, *words, without=()):
        self.words, self.without = words, without

    def __call__(self, terminal):
        text = terminal.text()
        return all(part in text for part in self.words) and not any(part in text for part in self.without)

    def __repr__(self):
        return f"{self.words}" + (f" without {self.without}" if self.without else "")


class Stopwatch(Terminal):
    """What is awaited is a `sign`: words that the screen holds, or a function of this terminal."""

    def __init__(self, command, **options):
        self.frames = []
        """Read, and not yet emulated."""
        self.started = perf_counter()
        super().__init__(command, **options)

    def take(self, seconds):
        """Stamp what comes within that time. False if nothing does."""
        if not select.select([self.descriptor], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self.descriptor, 1 << 16)
        except OSError:
            data = b""
        now = perf_counter()
        if not data:
            self._stream.feed(b"".join(frame.data for frame in self.frames))
            raise NotShown(f"the program ended\n{self.text()}")
        if self.frames and now - self.frames[-1].at < SAME_FRAME:
            data = self.frames.pop().data + data
        self.frames.append(Frame(now, data))
        return True

    def replay(self):
        """Emulate the frames one by one, still stamping any that come meanwhile."""
        while self.frames:
            frame = self.frames.pop(0)
            data = UNKNOWN_TO_PYTE.sub(b"", frame.data)
            for start in range(0, len(data), SLICE):
                self._stream.feed(data[start : start + SLICE])
                self.take(0)
            yield frame

    def shows(self, sign):
        return sign(self) if callable(sign) else sign in self.text()

    def painted(self, sign, since=None, patience=PATIENCE):
        """How long the sign took to appear, by default since the program was started."""
        since, shown_at, size = since or self.started, None, 0
        while shown_at is None:
            if perf_counter() > since + patience:
                raise NotShown(f"never saw {sign!r}\n{self.text()}")
            while self.take(QUIET) and perf_counter() < since + patience:
                pass
            for frame in self.replay():
                size += len(frame.data)
                if shown_at is None and self.shows(sign):
                    shown_at = frame.at
        return Paint(shown_at - since, size)

    def press(self, keys, sign, patience=PATIENCE):
        self.listen(0)
        if self.shows(sign):
            raise NotShown(f"{sign!r} was there before {keys!r} was pressed\n{self.text()}")
        sent = perf_counter()
        self.send(keys)
        return self.painted(sign, sent, patience)

    def listen(self, seconds):
        """How many bytes come within that time."""
        end = perf_counter() + seconds
        while self.take(max(0, end - perf_counter())) and perf_counter() < end:
            pass
        return sum(len(frame.data) for frame in self.replay())
