"""A connection to SQLite, set up as every campaign needs it."""

import sqlite3
from functools import cached_property
from pathlib import Path, PurePath
from typing import Literal
from weakref import WeakSet

from sqlalchemy import Connection

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import fold

OLDEST = (3, 26)
BUSY_SECONDS = 15

Access = Literal["mode=rw", "mode=ro", "immutable=1"]
"""How a file is opened. `immutable` ignores a journal or a log, takes no lock, and creates no file beside it."""


class Driver(sqlite3.Connection):
    """An SQLite connection that remembers its cursors, so that `release` can drop every lock on the file."""

    @cached_property
    def _cursors(self) -> WeakSet[sqlite3.Cursor]:
        return WeakSet()

    def cursor(self) -> sqlite3.Cursor:  # type: ignore[override]  # Nobody asks it for another class of cursor.
        cursor = super().cursor()
        self._cursors.add(cursor)
        return cursor

    def release(self) -> None:
        """End the transaction and every query. A query that is left half read keeps a lock, which stops all writers."""
        for cursor in list(self._cursors):
            cursor.close()
        self.rollback()


def uri(path: PurePath, access: Access) -> str:
    address = path.as_uri()
    if not address.startswith("file:///"):  # SQLite takes no host, but Windows finds one in a path: //nas/share.
        address = address.replace("file://", "file:////", 1)
    return f"{address}?{access}" + ("&mode=ro" if access == "immutable=1" else "")


def connect(path: Path, access: Access = "mode=rw", *, timeout: float | None = None) -> Driver:
    """Connect without reading anything. No transaction begins by itself, so that a write can take the lock first."""
    if sqlite3.sqlite_version_info < OLDEST:
        message = _("Sequelae needs SQLite {oldest} or later, and this Python has {found}. Install a newer Python.")
        raise Refused(message.format(oldest=".".join(map(str, OLDEST)), found=sqlite3.sqlite_version))
    return sqlite3.connect(
        uri(path.absolute(), access),
        timeout=BUSY_SECONDS if timeout is None else timeout,
        isolation_level=None,
        check_same_thread=False,
        factory=Driver,
        uri=True,
    )


def connect_to_memory() -> Driver:
    return sqlite3.connect(":memory:", isolation_level=None, factory=Driver)


def back_up(source: sqlite3.Connection, destination: sqlite3.Connection) -> None:
    """Copy a whole database. The lock is taken first, since Python's `backup` would wait for it for ever."""
    source.execute("BEGIN")
    try:
        source.execute("PRAGMA user_version").fetchall()
        source.backup(destination)
    finally:
        source.rollback()


def has_table(connection: sqlite3.Connection, name: str) -> bool:
    """Tell whether a table exists. In an old SQLite, `PRAGMA table_info` misses one that another connection made."""
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchall())


def driver(connection: Connection) -> Driver:
    """Return the SQLite connection that lies under an SQLAlchemy one."""
    raw = connection.connection.driver_connection
    assert isinstance(raw, Driver)
    return raw


def prepared(connection: sqlite3.Connection) -> sqlite3.Connection:
    """Set a connection up for durable writes and for the `fold` function, and return it. Close it if that fails."""
    try:
        connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync leaves the data in the drive's cache.
        connection.execute("PRAGMA synchronous = EXTRA")  # Deleting the journal is the commit, so it is synced too.
        connection.execute("PRAGMA cache_spill = OFF")  # A long action must not lock readers out before its commit.
        connection.create_function("fold", 1, lambda name: fold(str(name)), deterministic=True)
    except sqlite3.Error:
        connection.close()
        raise
    return connection
