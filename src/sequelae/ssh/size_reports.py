"""Keeping a terminal's own reports of its size from the guest's app, which learns its size from SSH.

Textual obeys such a report (mode 2048) even if it never asked for one. It then takes any size, however large, and
divides the mouse's position by a size in pixels that may be zero.
"""

import re

_INTRODUCER = b"\x1b["
_REPORT = re.compile(rb"(?<=\x1b\[)48;[0-9;:]*t?")
_UNFINISHED_REPORT = re.compile(rb"(?<=\x1b\[)(4|48|48;[0-9;:]{0,64})\Z")
_IGNORED_ENDING = b"?0;0$y"
"""After the introducer, this says that the terminal has no mode 0, which means nothing to the app."""


class SizeReportFilter:
    """Turns each report into a sequence that the app ignores.

    A report cannot simply be removed. Its first byte is also the Esc key, so that byte has to be passed on at once.
    """

    def __init__(self) -> None:
        self._last_passed = b""
        self._held_back = b""

    def filter(self, data: bytes) -> bytes:
        """Return the bytes to pass on now. What may be the middle of a report waits for the next call."""
        stream = self._last_passed + self._held_back + data
        unfinished = _UNFINISHED_REPORT.search(stream)
        end = unfinished.start() if unfinished else len(stream)
        self._held_back = stream[end:]
        cleaned = _REPORT.sub(_IGNORED_ENDING, stream[:end])
        fresh = cleaned[len(self._last_passed) :]
        self._last_passed = cleaned[-len(_INTRODUCER) :]
        return fresh
