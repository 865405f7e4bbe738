"""The connections to a file, and noticing what was done to that file behind SQLite's back."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Engine, create_engine
from sqlalchemy.pool import QueuePool

from sequelae.store import leftovers, lineage, sqlite

HOT_JOURNAL = "SQLITE_READONLY_ROLLBACK"
"""What a connection that may not write says of a journal that a kill has left."""
_UNREADABLE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def _edition(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        stat = path.stat()
        return stat.st_mtime_ns, stat.st_size
    return None


def _engine(connect: Callable[[], sqlite3.Connection]) -> Engine:
    dumps = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    return create_engine("sqlite://", creator=connect, poolclass=QueuePool, json_serializer=dumps)


class Link:
    """Only `connection` may be used by two threads at once."""

    def __init__(self, path: Path, access: sqlite.Access) -> None:
        self.path = path
        self._access = access
        self._closed = False
        self._watcher = sqlite.connect(path, "immutable=1" if access == "immutable=1" else "mode=ro")
        """It hears of every write, keeps hold of a file that loses its name, and never plays a journal into it."""
        self._edition = _edition(path)
        try:
            self.version = self._data_version()
            """A number that changes with the file, as of the last call of `overwritten`."""
            self.last_write = lineage.last_write(self._watcher)
            """The latest write that the file is known to have had."""
        except BaseException:
            self._watcher.close()
            raise
        self._engine = _engine(lambda: sqlite.prepared(sqlite.connect(path, access)))

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """Lend a connection, which holds no lock once it is given back."""
        with self._engine.connect() as connection:
            driver = sqlite.driver(connection)
            try:
                yield connection
            finally:
                if not connection.invalidated:
                    driver.release()
                if self._closed:
                    connection.invalidate()

    def close(self) -> None:
        self._closed = True
        self._engine.dispose()
        self._watcher.close()

    def _data_version(self) -> int:
        try:
            return int(self._watcher.execute("PRAGMA data_version").fetchall()[0][0])
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != HOT_JOURNAL or self._access != "mode=rw":
                raise
        leftovers.roll_back(self.path)
        return self._data_version()

    def overwritten(self, *, closely: bool) -> bool:
        """Catch up with the file, and tell whether it has lost a write. `closely` does not trust the file's date."""
        if self._access == "immutable=1":
            return False
        edition = _edition(self.path)
        try:
            version = self._data_version()
            if (version, edition) == (self.version, self._edition) and not closely:
                return False
            # SQLite trusts its cache if two files have had as many writes, so this takes a new connection.
            with closing(sqlite.connect(self.path, "mode=ro")) as fresh:
                fresh.execute("BEGIN")
                if self.last_write and not lineage.includes(fresh, self.last_write):
                    return True
                self.last_write = lineage.last_write(fresh)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(_UNREADABLE):
                return True
            raise
        self.version = version
        self._edition = edition
        return False

    def rescue(self, empty: Path) -> None:
        """Copy the file, even if it has no name any more."""
        copy(self._watcher, empty)


def copy(source: sqlite3.Connection, empty: Path) -> None:
    with closing(sqlite.prepared(sqlite.connect(empty))) as destination:
        sqlite.back_up(source, destination)


@contextmanager
def in_memory(source: Link) -> Iterator[Connection]:
    """Lend a connection to a copy of the file. The file is locked only while it is being copied."""
    with closing(sqlite.prepared(sqlite.connect_to_memory())) as memory:
        with source.connection() as connection:
            sqlite.back_up(sqlite.driver(connection), memory)
        engine = _engine(lambda: memory)
        try:
            with engine.connect() as connection:
                yield connection
        finally:
            engine.dispose()
