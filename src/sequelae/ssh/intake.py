"""Bounds on what a guest sends, since their app queues every key that it is given."""

import time

from sequelae.ssh import limits

_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"


class Flooded(Exception):
    """More has come than anyone types."""


class Intake:
    """Cuts a long paste short. It holds nothing back, since a lone ESC is a key."""

    def __init__(self) -> None:
        self._recent = b""
        """The last few bytes, as a mark may come in two packets."""
        self._pasted: int | None = None
        self._allowance, self._counted_at = float(limits.BURST_BYTES), time.monotonic()

    def admit(self, data: bytes) -> bytes:
        admitted = bytearray()
        while data:
            mark = _PASTE_START if self._pasted is None else _PASTE_END
            found = (self._recent + data).find(mark)
            length = len(data) if found < 0 else found + len(mark) - len(self._recent)
            piece, data = data[:length], data[length:]
            self._recent = (self._recent + piece)[1 - len(mark) :]
            admitted += self._kept(piece, marked=found >= 0)
        self._spend(len(admitted))
        return bytes(admitted)

    def _kept(self, piece: bytes, *, marked: bool) -> bytes:
        if self._pasted is None:
            self._pasted = 0 if marked else None
            return piece
        room = max(0, limits.PASTE_BYTES - self._pasted)
        self._pasted = None if marked else self._pasted + len(piece)
        return piece[:room] + (_PASTE_END if marked and len(piece) > room else b"")

    def _spend(self, count: int) -> None:
        now = time.monotonic()
        earned = (now - self._counted_at) * limits.BYTES_PER_SECOND
        self._allowance, self._counted_at = min(limits.BURST_BYTES, self._allowance + earned) - count, now
        if self._allowance < 0:
            raise Flooded
