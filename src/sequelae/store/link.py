"""The connections to a file, and noticing what was done to that file behind SQLite's back."""

import json
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection, create_engine
from sqlalchemy.pool import QueuePool

from sequelae.store import sqlite, wal

Loss = Literal["gone", "replaced", "overwritten"]
_LEFT_BEHIND_SECONDS = 1


def _stat(path: Path) -> os.stat_result | None:
    with suppress(OSError):
        return path.stat()
    return None


def identity(path: Path) -> tuple[int, int] | None:
    """What a file keeps when it is renamed or written to."""
    return (stat.st_dev, stat.st_ino) if (stat := _stat(path)) else None


def _edition(path: Path) -> tuple[int, int] | None:
    return (stat.st_mtime_ns, stat.st_size) if (stat := _stat(path)) else None


class Link:
    """Only `connection` may be used by two threads at once."""

    def __init__(self, path: Path, access: sqlite.Access) -> None:
        self.path, self.access = path, access
        self._closed = False
        self._edition = _edition(path)
        self._log_edition = _edition(wal.log_of(path))
        self._watcher = self._connect()
        """It never writes, so it hears of every write; and it keeps hold of a file that loses its name."""
        try:
            self._version, self.mark = self._pragma_version(), wal.mark_of(self._watcher)
        except sqlite3.Error:
            self._watcher.close()
            raise
        self._index = identity(wal.index_of(path))
        dumps = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool, json_serializer=dumps)

    def _connect(self) -> sqlite3.Connection:
        return sqlite.prepared(sqlite.connect(self.path, self.access))

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            try:
                yield connection
            finally:
                if self._closed:
                    connection.invalidate()

    def close(self) -> None:
        self._closed = True
        self._engine.dispose()
        self._watcher.close()

    def _pragma_version(self) -> int:
        return int(self._watcher.execute("PRAGMA data_version").fetchone()[0])

    def version(self) -> int:
        """A link that cannot write has only one, and is `outdated` at the first change."""
        return self._pragma_version() if self.access == "mode=rw" else 0

    def changed(self) -> bool:
        return _edition(self.path) != self._edition

    def outdated(self) -> bool:
        """Whether the file is to be opened afresh."""
        if self.access == "mode=rw":
            return identity(wal.index_of(self.path)) != self._index
        return self.changed() or _edition(wal.log_of(self.path)) != self._log_edition

    def overwritten(self, *, closely: bool) -> bool:
        """Whether the file's last write is not the one that SQLite knows of. `closely` does not trust its date."""
        if self.access != "mode=rw":
            return False
        edition, version = _edition(self.path), self._pragma_version()
        if version != self._version:
            self._version, self.mark = version, wal.mark_of(self._watcher)
        elif edition == self._edition and not closely:
            return False
        self._edition = edition
        if wal.has_log(self.path):
            return wal.has_foreign_log(self.path)
        return wal.mark_on_disk(self.path) != self.mark and self._pragma_version() == version

    def catch_up(self) -> None:
        """Move into the file what a long read, or a killed program, has left in the log."""
        log = _stat(wal.log_of(self.path))
        if self.access == "mode=rw" and log and log.st_size and time.time() - log.st_mtime > _LEFT_BEHIND_SECONDS:
            wal.checkpoint(self._watcher, 0)

    def rescue(self, empty: Path) -> None:
        """Copy the file, even if it has no name any more."""
        copy(self._watcher, empty)


def copy(source: sqlite3.Connection, empty: Path) -> None:
    with closing(sqlite.prepared(sqlite.connect(empty))) as destination:
        source.backup(destination)
