"""Filters on what a guest's terminal sends, before it reaches their app."""

import re
import time

from sequelae.hosting import limits

_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"
_INTRODUCER = b"\x1b["
_REPORT = re.compile(rb"(?<=\x1b\[)48;[0-9;:]*t?")
_UNFINISHED_REPORT = re.compile(rb"(?<=\x1b\[)(4|48|48;[0-9;:]{0,64})\Z")
_IGNORED_ENDING = b"?0;0$y"
"""The end of a harmless escape sequence ("mode 0 is not supported"), which the app ignores."""


class SizeReportFilter:
    """A filter that turns a terminal's reports of its size into a sequence that the app ignores.

    The app learns its size from SSH. Textual obeys a report (mode 2048) even if it never asked for one. It then takes
    any size, however large, and divides the mouse's position by a size in pixels that may be zero.

    A report cannot simply be removed. Its first byte is also the Esc key, so that byte has to be passed on at once.
    """

    def __init__(self) -> None:
        self._last_passed = b""
        self._held_back = b""

    def filter(self, data: bytes) -> bytes:
        """Return the bytes to pass on now. Bytes that may belong to an unfinished report are kept for the next call."""
        stream = self._last_passed + self._held_back + data
        unfinished = _UNFINISHED_REPORT.search(stream)
        end = unfinished.start() if unfinished else len(stream)
        self._held_back = stream[end:]
        cleaned = _REPORT.sub(_IGNORED_ENDING, stream[:end])
        fresh = cleaned[len(self._last_passed) :]
        self._last_passed = cleaned[-len(_INTRODUCER) :]
        return fresh


class TooMuchInput(Exception):
    """A guest has sent more input than anyone could type."""


class InputLimiter:
    """A filter that cuts long pastes short and limits the rate of input, because the app queues every key.

    The filter holds nothing back, since a lone ESC is a key.
    """

    def __init__(self) -> None:
        self._recent = b""
        """The last few bytes, kept because the marker of a paste may be split over two packets."""
        self._pasted: int | None = None
        self._allowance = float(limits.BURST_BYTES)
        self._counted_at = time.monotonic()

    def admit(self, data: bytes) -> bytes:
        """Return the bytes to pass on. Raise `TooMuchInput` if they come too fast."""
        admitted = bytearray()
        while data:
            mark = _PASTE_START if self._pasted is None else _PASTE_END
            found = (self._recent + data).find(mark)
            length = len(data) if found < 0 else found + len(mark) - len(self._recent)
            piece = data[:length]
            data = data[length:]
            self._recent = (self._recent + piece)[1 - len(mark) :]
            admitted += self._kept(piece, marked=found >= 0)
        self.spend(len(admitted))
        return bytes(admitted)

    def _kept(self, piece: bytes, *, marked: bool) -> bytes:
        if self._pasted is None:
            self._pasted = 0 if marked else None
            return piece
        room = max(0, limits.PASTE_BYTES - self._pasted)
        self._pasted = None if marked else self._pasted + len(piece)
        return piece[:room] + (_PASTE_END if marked and len(piece) > room else b"")

    def spend(self, count: int) -> None:
        """Count this many bytes of input. Raise `TooMuchInput` if they come too fast."""
        now = time.monotonic()
        earned = (now - self._counted_at) * limits.BYTES_PER_SECOND
        self._allowance = min(limits.BURST_BYTES, self._allowance + earned) - count
        self._counted_at = now
        if self._allowance < 0:
            raise TooMuchInput
