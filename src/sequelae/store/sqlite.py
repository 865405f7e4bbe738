"""A connection to SQLite, set up as every campaign needs it."""

import sqlite3
from pathlib import Path, PurePath
from typing import Literal

from sqlalchemy import Connection

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import fold

OLDEST = (3, 26)
BUSY_SECONDS = 15

Access = Literal["mode=rw", "mode=ro", "immutable=1"]
"""`immutable` reads the file alone: it ignores the log, takes no lock, and makes nothing beside it."""


def uri(path: PurePath, access: Access) -> str:
    address = path.as_uri()
    if not address.startswith("file:///"):  # SQLite takes no host, but Windows finds one in a path: //nas/share.
        address = address.replace("file://", "file:////", 1)
    return f"{address}?{access}" + ("&mode=ro" if access == "immutable=1" else "")


def connect(path: Path, access: Access = "mode=rw", *, patience: float | None = None) -> sqlite3.Connection:
    """It has read nothing yet, and begins no transaction by itself, so that a write can begin with the lock."""
    if sqlite3.sqlite_version_info < OLDEST:
        message = _("Sequelae needs SQLite {oldest} or later, and this Python has {found}. Install a newer Python.")
        raise Refused(message.format(oldest=".".join(map(str, OLDEST)), found=sqlite3.sqlite_version))
    address, timeout = uri(path.absolute(), access), BUSY_SECONDS if patience is None else patience
    return sqlite3.connect(address, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True)


def has_table(connection: sqlite3.Connection, name: str) -> bool:
    """Not by `PRAGMA table_info`, with which an old SQLite misses a table that another connection has made."""
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchall())


def driver(connection: Connection) -> sqlite3.Connection:
    raw = connection.connection.driver_connection
    assert isinstance(raw, sqlite3.Connection)
    return raw


def prepared(connection: sqlite3.Connection) -> sqlite3.Connection:
    try:
        connection.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync leaves the data in the drive's cache.
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA wal_autocheckpoint = 0")  # `wal.checkpoint` does it, under the write lock.
        connection.create_function("fold", 1, lambda name: fold(str(name)), deterministic=True)
    except sqlite3.Error:
        connection.close()  # Or its log would stay beside a damaged file.
        raise
    return connection
