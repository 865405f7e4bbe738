"""The connections to a campaign file, and the check for another file having been copied over it.

Every write adds a random number to the `writes` table. If the file no longer contains the last number that this program
saw, it is not the file that the program opened.
"""

import json
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, Engine, create_engine
from sqlalchemy.pool import QueuePool

from sequelae.store import leftovers, sqlite
from sequelae.store.models import WriteRow, create_table, session_on

HOT_JOURNAL = "SQLITE_READONLY_ROLLBACK"
"""The error that a read-only connection gives when a killed program has left a rollback journal."""
_UNREADABLE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class Write(NamedTuple):
    """A row of the `writes` table. A later write compares as greater."""

    id: int
    token: int


def record_write(connection: Connection) -> Write:
    """Add a random number to the `writes` table, for the write that is under way."""
    create_table(connection, WriteRow)
    row = WriteRow(token=secrets.randbits(47))
    with session_on(connection) as session:
        session.add(row)
    return Write(row.id, row.token)


def last_write(connection: sqlite3.Connection) -> Write | None:
    """Return the last write that a file has had, or None for a file of an older format."""
    if not sqlite.has_table(connection, "writes"):
        return None
    rows = connection.execute("SELECT id, token FROM writes ORDER BY id DESC LIMIT 1").fetchall()
    return Write(*rows[0]) if rows else None


def _has_write(connection: sqlite3.Connection, write: Write) -> bool:
    if not sqlite.has_table(connection, "writes"):
        return False
    return bool(connection.execute("SELECT 1 FROM writes WHERE id = ? AND token = ?", write).fetchall())


def _date_and_size(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        stat = path.stat()
        return stat.st_mtime_ns, stat.st_size
    return None


def _engine(connect: Callable[[], sqlite3.Connection]) -> Engine:
    dumps = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    return create_engine("sqlite://", creator=connect, poolclass=QueuePool, json_serializer=dumps)


class Connections:
    """The pool of connections to one file. Only its `connection` method may be used by two threads at once."""

    def __init__(self, path: Path, access: sqlite.Access) -> None:
        self.path = path
        self._access = access
        self._closed = False
        self._watcher = sqlite.connect(path, "immutable=1" if access == "immutable=1" else "mode=ro")
        """A read-only connection, which notices every write and can still read the file once that is deleted."""
        self._date_and_size = _date_and_size(path)
        try:
            self.version = self._data_version()
            """A number that changes with the file, as of the last call of `overwritten`."""
            self.last_write = last_write(self._watcher)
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

    def overwritten(self, *, thorough: bool) -> bool:
        """Update `version`, and return whether the file has been overwritten, so that it lacks the last known write.

        A `thorough` check reads the file even if its version, date and size have not changed.
        """
        if self._access == "immutable=1":
            return False
        date_and_size = _date_and_size(self.path)
        try:
            version = self._data_version()
            if (version, date_and_size) == (self.version, self._date_and_size) and not thorough:
                return False
            # SQLite trusts its cache if two files have had as many writes, so this takes a new connection.
            with closing(sqlite.connect(self.path, "mode=ro")) as fresh:
                fresh.execute("BEGIN")
                if self.last_write and not _has_write(fresh, self.last_write):
                    return True
                self.last_write = last_write(fresh)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(_UNREADABLE):
                return True
            raise
        self.version = version
        self._date_and_size = date_and_size
        return False

    def rescue(self, empty: Path) -> None:
        """Copy the database into an empty file, even if its own file has been moved or deleted."""
        copy(self._watcher, empty)


def copy(source: sqlite3.Connection, empty: Path) -> None:
    """Copy a whole database into an empty file."""
    with closing(sqlite.prepared(sqlite.connect(empty))) as destination:
        sqlite.back_up(source, destination)


@contextmanager
def in_memory(source: Connections) -> Iterator[Connection]:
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
