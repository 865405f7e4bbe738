"""Handling the rollback journals and write-ahead logs that a killed program leaves beside a campaign file.

A program killed during a commit leaves a rollback journal, or in formats 1 and 2 a write-ahead log. SQLite applies
either one to any file with the matching name, which corrupts a different file that has been put there since. To prevent
that, each write stores a random mark in the file, which shows whether a journal or a log belongs to it.
"""

import re
import secrets
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection, delete

from sequelae.i18n import _
from sequelae.store import sqlite
from sequelae.store.faults import refusal
from sequelae.store.models import WriteMarkRow, create_table, session_on, table

JOURNAL = "-journal"
LOG = "-wal"
LOG_INDEX = "-shm"

_UNMARKED = "mark:" + "0" * 32
_MARKS = re.compile(rb"mark:[0-9a-f]{32}")
_NONCE = slice(12, 16)
"""Where SQLite's file format puts the random number that it draws for each journal."""


def beside(path: Path, suffix: str) -> Path:
    return Path(f"{path}{suffix}")


def any_beside(path: Path) -> bool:
    """Tell whether a rollback journal or a write-ahead log lies beside the file."""
    return beside(path, JOURNAL).exists() or beside(path, LOG).exists()


def _content(path: Path, size: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except FileNotFoundError:
        return b""


def _start_of_mark(journal: bytes) -> str:
    return f"mark:{journal[_NONCE].hex():0<8}"


def leave_mark(connection: Connection, path: Path) -> None:
    """Store a new random mark in the file for the write that is under way.

    The rollback journal contains only the previous mark. The new mark starts with the journal's random number (its
    nonce), so that a file with either mark can be matched to the journal.
    """
    create_table(connection, WriteMarkRow)
    connection.execute(delete(table(WriteMarkRow)))  # The journal exists from the first change on.
    mark = _start_of_mark(_content(beside(path, JOURNAL), _NONCE.stop)) + secrets.token_hex(12)
    with session_on(connection) as session:
        session.add(WriteMarkRow(mark=mark))


def _mark_if_whole(path: Path) -> str | None:
    """Return the file's write mark, ignoring any journal or log. Return None if the file is half written."""
    with suppress(sqlite3.Error), closing(sqlite.prepared(sqlite.connect(path, "immutable=1"))) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            return None
        if not sqlite.has_table(connection, "last_write"):
            return _UNMARKED
        return str(connection.execute("SELECT max(mark) FROM last_write").fetchone()[0])
    return None


def _is_foreign(path: Path, suffix: str) -> bool:
    """Tell whether the journal or the log beside a file was written for another file."""
    content = _content(beside(path, suffix))
    marks = {mark.decode() for mark in _MARKS.findall(content)}
    if suffix == LOG and content and not marks:  # Format 1 left no marks.
        marks = {_UNMARKED}
    if not marks:
        return False
    mark = _mark_if_whole(path)
    if mark is None or mark in marks:
        return False
    if suffix == JOURNAL and mark.startswith(_start_of_mark(content)):
        return False
    return content == _content(beside(path, suffix))  # If it has changed, a living program is writing it.


def set_aside(path: Path, suffix: str) -> None:
    """Rename a journal or a log, so that SQLite does not find it and nothing is lost. An empty one is deleted."""
    leftover = beside(path, suffix)
    with suppress(FileNotFoundError):
        if leftover.stat().st_size:
            leftover.replace(beside(leftover, ".old"))
        else:
            leftover.unlink()
    if suffix == LOG:
        beside(path, LOG_INDEX).unlink(missing_ok=True)


def set_aside_if_foreign(path: Path, suffix: str) -> None:
    if _is_foreign(path, suffix):
        set_aside(path, suffix)


def roll_back(path: Path) -> None:
    """Undo the commit that a kill interrupted, unless another file has been put in its place."""
    set_aside_if_foreign(path, JOURNAL)
    with closing(sqlite.connect(path)) as connection:
        sqlite.prepared(connection).execute("PRAGMA user_version")  # SQLite rolls back before its first read.


def leave_wal(path: Path) -> None:
    """Move the write-ahead log of an older format into its file, which then uses the rollback journal."""
    set_aside_if_foreign(path, LOG)
    with closing(sqlite.connect(path, timeout=1)) as connection:
        sqlite.prepared(connection).execute("PRAGMA journal_mode = DELETE")


def copy_whole(path: Path, empty: Path) -> None:
    """Copy a read-only file to `empty`, together with any journal or log, and apply those to the copy."""
    modified = path.stat().st_mtime_ns
    shutil.copyfile(path, empty)
    for suffix in (JOURNAL, LOG):
        with suppress(FileNotFoundError):
            shutil.copyfile(beside(path, suffix), beside(empty, suffix))
    if path.stat().st_mtime_ns != modified:  # No lock is held, and another account may be playing.
        raise refusal(_("{path} changed while it was being read. Try again."), path)
    set_aside_if_foreign(empty, JOURNAL)
    leave_wal(empty)
