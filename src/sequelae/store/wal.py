"""SQLite's write-ahead log: keeping it empty, and keeping it out of a file that it was not written for.

SQLite pairs a log with whichever file has the right name. So each write leaves a random mark beside the one that it
replaces: a log belongs to a file only if it holds that file's mark.
"""

import os
import re
import secrets
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from sequelae.store import sqlite

_UNMARKED = "mark:" + "0" * 32
_MARKS = re.compile(rb"mark:[0-9a-f]{32}")


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def index_of(path: Path) -> Path:
    """The log's index, which those who have the file open share."""
    return Path(f"{path}-shm")


def has_log(path: Path) -> bool:
    try:
        return log_of(path).stat().st_size > 0
    except FileNotFoundError:
        return False


def mark_of(connection: sqlite3.Connection) -> str:
    if not sqlite.has_table(connection, "last_write"):
        return _UNMARKED
    return str(connection.execute("SELECT max(mark) FROM last_write").fetchone()[0])


def leave_mark(connection: sqlite3.Connection) -> None:
    marks = (f"mark:{secrets.token_hex(16)}", mark_of(connection))
    connection.execute("CREATE TABLE IF NOT EXISTS last_write (id INTEGER PRIMARY KEY, mark TEXT, previous TEXT)")
    connection.execute("REPLACE INTO last_write VALUES (1, ?, ?)", marks)


def mark_on_disk(path: Path) -> str | None:
    """Of the file without its log. None if it cannot be read so, as in the middle of a checkpoint."""
    with suppress(sqlite3.Error), closing(sqlite.connect(path, "immutable=1")) as connection:
        return mark_of(connection)
    return None


def _marks_in_log(path: Path) -> set[str]:
    try:
        return {mark.decode() for mark in _MARKS.findall(log_of(path).read_bytes())}
    except FileNotFoundError:
        return set()


def has_foreign_log(path: Path) -> bool:
    if not (marks := _marks_in_log(path)) or (mark := mark_on_disk(path)) in {*marks, None}:
        return False
    return (mark, marks) == (mark_on_disk(path), _marks_in_log(path))  # Or someone was writing as we read.


def set_aside_foreign_log(path: Path) -> None:
    """It is emptied, not renamed, so that a program that still has it open cannot play it into the file either."""
    if has_foreign_log(path):
        shutil.copy(log_of(path), f"{log_of(path)}.old")
        os.truncate(log_of(path), 0)


def tidy(path: Path) -> None:
    """Clear away what a killed program left beside the file, or one that is still on a former file of this name."""
    if not path.exists():
        if not has_log(path):
            log_of(path).unlink(missing_ok=True)
            index_of(path).unlink(missing_ok=True)
    elif log_of(path).exists():
        set_aside_foreign_log(path)
        # This fails if anyone has the file open. If not, closing moves the log into the file, and deletes it.
        with suppress(sqlite3.Error, OSError), closing(sqlite.connect(path, patience=0)) as alone:
            alone.execute("PRAGMA locking_mode = EXCLUSIVE")
            sqlite.prepared(alone).execute("PRAGMA user_version")
            index_of(path).unlink()


def checkpoint(connection: sqlite3.Connection, patience: float) -> None:
    """Move the log into the file and empty it, so that the file alone is the campaign. A long read can prevent it."""
    deadline = time.monotonic() + patience
    connection.execute(f"PRAGMA busy_timeout = {int(patience * 1000)}")
    with suppress(sqlite3.Error):  # The action is already safe in the log; failing now would report it as lost.
        while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] and time.monotonic() < deadline:
            time.sleep(0.01)  # SQLite waits for readers and writers, but not for another checkpoint.
    connection.execute(f"PRAGMA busy_timeout = {int(sqlite.BUSY_SECONDS * 1000)}")
