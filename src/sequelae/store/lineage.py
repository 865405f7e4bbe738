"""Telling another program's write from another file that was copied over this one.

Every write adds a random number to the `writes` table. A file that lacks the last one that a program saw is not the
file that it opened.
"""

import secrets
import sqlite3
from typing import NamedTuple

from sequelae.store.sqlite import has_table


class Write(NamedTuple):
    id: int
    token: int


def record(connection: sqlite3.Connection) -> Write:
    token = secrets.randbits(47)
    connection.execute("CREATE TABLE IF NOT EXISTS writes (id INTEGER PRIMARY KEY, token INTEGER NOT NULL)")
    cursor = connection.execute("INSERT INTO writes (token) VALUES (?)", (token,))
    return Write(cursor.lastrowid or 0, token)


def last_write(connection: sqlite3.Connection) -> Write | None:
    """Return None for a file of an older format."""
    if not has_table(connection, "writes"):
        return None
    rows = connection.execute("SELECT id, token FROM writes ORDER BY id DESC LIMIT 1").fetchall()
    return Write(*rows[0]) if rows else None


def includes(connection: sqlite3.Connection, write: Write) -> bool:
    if not has_table(connection, "writes"):
        return False
    return bool(connection.execute("SELECT 1 FROM writes WHERE id = ? AND token = ?", write).fetchall())
