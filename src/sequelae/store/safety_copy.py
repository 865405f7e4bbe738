"""A private copy of an open campaign, from which the campaign is rescued if another file is copied over it."""

import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path

from sequelae.errors import Refused
from sequelae.store import sqlite

_AT_ONCE_BYTES = 2_000_000
"""The largest file that is copied straight after an action. A larger one is left to the background thread."""
_SHORTEST_REST_SECONDS = 0.5
_REST_PER_WORK = 20
_PAGES_A_STEP = 1000
"""The pages that are copied in one step. A writer can get in between two steps, and the copy then starts again."""
_CACHE = "PRAGMA cache_size = 16"  # In pages: the copy belongs on the disk.


class SafetyCopy:
    """A copy of a file, which a background thread keeps up to date.

    `version(thorough)` returns a number that changes with the file, or None once the file is lost. Hold `lock` to
    read `copy`.
    """

    def __init__(self, path: Path, version: Callable[[bool], int | None], lock: AbstractContextManager[object]) -> None:
        self._path = path
        self._version = version
        self._lock = lock
        self._copied: int | None = None
        self.copy: sqlite3.Connection | None = None
        """A temporary database, which has no name and so cannot outlive the program."""
        self._stopped = threading.Event()
        self._copying = threading.Lock()
        self._thread = threading.Thread(target=self._follow, name="safety copy", daemon=True)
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
        """Copy the file again if it has changed. If that fails, as on a full disk, the older copy stays."""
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
                    if self._version(True) is not None:  # Otherwise another file may have been read.
                        discarded = self.copy
                        self.copy = fresh
                        self._copied = version
            finally:
                if discarded:
                    discarded.close()

    def _give_up_if_needed(self, status: int, _remaining: int, _total: int) -> None:
        if status == sqlite3.SQLITE_BUSY or self._stopped.is_set():
            raise sqlite3.OperationalError("interrupted")

    def stop(self) -> None:
        """Stop updating the copy, which can still be read."""
        self._stopped.set()
        self._thread.join()

    def close(self) -> None:
        self.stop()
        if self.copy:
            self.copy.close()
