"""A private copy of an open file. Copying another file over it destroys its contents, which only this then has."""

import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from sequelae.errors import Refused
from sequelae.store import sqlite

_AT_ONCE_BYTES = 2_000_000
"""A larger file takes long enough to delay an action, and is left to the thread."""
_SHORTEST_REST_SECONDS = 0.5
_REST_PER_WORK = 20
_PAGES_A_STEP = 1000
"""Writers get their turn between two steps, and the copy then starts again."""
_CACHE = "PRAGMA cache_size = 16"  # In pages: the copy belongs on the disk.


class Spare:
    def __init__(self, path: Path, version: Callable[[bool], int | None], lock: AbstractContextManager[object]) -> None:
        """`version(closely)` changes with the file, and is None once that is lost.

        Whoever holds `lock` may read `copy`.
        """
        self._path, self._version, self._lock = path, version, lock
        self._copied: int | None = None
        self.copy: sqlite3.Connection | None = None
        """A temporary database, which has no name and so cannot outlive the program."""
        self._stopped, self._copying = threading.Event(), threading.Lock()
        self._thread = threading.Thread(target=self._follow, name="spare", daemon=True)
        self._thread.start()

    def _follow(self) -> None:
        rest = 0.0
        while not self._stopped.wait(max(rest, _SHORTEST_REST_SECONDS)):
            started = time.monotonic()
            self._renew()
            rest = (time.monotonic() - started) * _REST_PER_WORK

    def renew_if_small(self) -> None:
        with suppress(OSError):
            if self._path.stat().st_size <= _AT_ONCE_BYTES:
                self._renew()

    def _renew(self) -> None:
        """If it fails, as on a full disk, the older copy stays."""
        with self._copying, suppress(Refused, sqlite3.Error):
            if (version := self._version(False)) in (None, self._copied):
                return
            fresh = sqlite3.connect("", check_same_thread=False)
            discarded: sqlite3.Connection | None = fresh
            try:
                with closing(sqlite.connect(self._path, "mode=ro")) as source:
                    source.execute(_CACHE)
                    fresh.execute(_CACHE)
                    source.backup(fresh, pages=_PAGES_A_STEP, progress=self._give_up_if_needed)
                with self._lock:
                    if self._version(True) is not None:  # Or what was read may be the newcomer's.
                        self.copy, self._copied, discarded = fresh, version, self.copy
            finally:
                if discarded:
                    discarded.close()

    def _give_up_if_needed(self, status: int, _remaining: int, _total: int) -> None:
        if status == sqlite3.SQLITE_BUSY or self._stopped.is_set():
            raise sqlite3.OperationalError("interrupted")

    def stop(self) -> None:
        """The copy stays as it is."""
        self._stopped.set()
        self._thread.join()

    def close(self) -> None:
        self.stop()
        if self.copy:
            self.copy.close()
