"""A campaign's file: making it, recognising it, and its transactions."""

import json
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Engine, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import QueuePool

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.store import schema
from sequelae.text import is_plain, shortened

BUSY_SECONDS = 15
_CHECKPOINT_SECONDS = 0.3
_NAME_BYTES = 240  # File systems allow 255, and SQLite adds a suffix for its log.
_SQLITE_MAGIC = b"SQLite format 3\0"
_DAMAGED = N_("{path} is damaged ({detail}). Go back to a backup.")
_FAULTS = {
    "SQLITE_BUSY": N_("{path} is locked by another program. Nothing was changed; try again."),
    "SQLITE_FULL": N_("The disk that holds {path} is full. Nothing was changed."),
    "SQLITE_READONLY": N_("{path} is read-only. Nothing was changed."),
    "SQLITE_CANTOPEN": N_("{path} cannot be opened: check that its folder exists and can be written to."),
    "SQLITE_IOERR": N_("{path} cannot be read or written ({detail}). Nothing was changed."),
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": _DAMAGED,
}


def refusal(message: str, path: Path, **details: object) -> Refused:
    """`message` has a `{path}` in it, which may hold anything."""
    return Refused(message.format(path=shortened(str(path), 300), **details))


def damaged(path: Path, detail: object) -> Refused:
    return refusal(_(_DAMAGED), path, detail=detail)


@contextmanager
def explained_faults(path: Path) -> Iterator[None]:
    """Turn what the disk or SQLite refuses into a message. Faults of our own go on as they are."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
        if str(cause).startswith(("no such table", "no such column", "Could not decode")):
            code = "SQLITE_CORRUPT"
        if code not in _FAULTS:
            raise
        raise refusal(_(_FAULTS[code]), path, detail=cause) from error
    except json.JSONDecodeError as error:
        raise damaged(path, error) from error
    except OSError as error:
        raise refusal(_(_FAULTS["SQLITE_IOERR"]), path, detail=error.strerror) from error


def _connect(path: Path) -> sqlite3.Connection:
    # With isolation_level=None the driver begins nothing by itself, so that a write can begin with the lock.
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode=rw", BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
    except sqlite3.Error:
        connection.close()  # Or its log would stay beside a damaged file.
        raise
    return connection


def _engine(path: Path) -> Engine:
    dumps = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    return create_engine("sqlite://", creator=partial(_connect, path), poolclass=QueuePool, json_serializer=dumps)


def _check_version(path: Path, version: int) -> None:
    if version > schema.FORMAT_VERSION:
        message = _("{path} comes from a newer Sequelae (format {found}; this one reads up to {known}). Upgrade first.")
        raise refusal(message, path, found=version, known=schema.FORMAT_VERSION)


def check_header(path: Path) -> None:
    """Refuse a foreign or too-new file before SQLite can touch it."""
    if not path.is_file():
        raise refusal(_("There is no campaign at {path}."), path)
    if path.resolve() in _open_here:
        return
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(_SQLITE_MAGIC) or int.from_bytes(header[68:72], "big") != schema.APPLICATION_ID:
        raise refusal(_("{path} is not a Sequelae campaign."), path)
    _check_version(path, int.from_bytes(header[60:64], "big"))
    # SQLite notices missing pages, but would read the missing end of the last one as zeros.
    page_size = max(512, int.from_bytes(header[16:18], "big"))
    if path.stat().st_size % page_size and not _log_of(path).exists():
        raise damaged(path, _("its end is missing"))


def _log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def _check_new_name(path: Path) -> None:
    try:
        fits = b"\0" not in os.fsencode(path) and len(os.fsencode(path.name)) <= _NAME_BYTES
    except UnicodeEncodeError:
        fits = False
    if not fits or not is_plain(path.name):
        message = _("A file name takes at most {limit} letters (fewer with accents) and no control code, not “{text}”.")
        raise Refused(message.format(limit=_NAME_BYTES, text=shortened(path.name)), field="name")


# Closing any descriptor of a file drops every POSIX lock that the process holds on it, SQLite's included,
# so a file that is open here must never be read directly.
_open_here: list[Path] = []


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Build a file under another name, so that it appears whole or not at all, and never over another."""
    _check_new_name(path)
    exists = _("{path} already exists, and is left as it is.")
    with explained_faults(path):
        # SQLite would play the log that a former file of this name has left into the new one.
        for taken in (path, _log_of(path)):
            if taken.exists():
                raise refusal(exists, taken)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{secrets.token_hex(6)}.sequelae.part")
        draft.touch()
        try:
            yield draft
            try:
                os.link(draft, path)
            except FileExistsError:
                raise refusal(exists, path) from None
            except OSError:  # This file system has no hard links.
                path.touch(exist_ok=False)
                draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


class CampaignFile:
    """An open campaign file. Its methods may be called from any thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = _engine(path)
        self._watcher: sqlite3.Connection | None = None
        self._watcher_lock = threading.Lock()
        self._registered: Path | None = path.resolve()
        _open_here.append(self._registered)

    @classmethod
    def create(cls, path: Path, fill: Callable[[Connection], None]) -> None:
        with new_file(path) as draft, closing(cls(draft)) as file:
            with closing(_connect(draft)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
            with file.writing() as transaction:
                schema.METADATA.create_all(transaction)
                _stamp(transaction)
                fill(transaction)

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        with explained_faults(path):
            check_header(path)
        file = cls(path)
        try:
            with file.reading() as connection:
                version = format_version(connection)
            _check_version(path, version)
            if version < schema.FORMAT_VERSION:
                from sequelae.store.migrations import upgrade  # Alembic takes half a second to import.

                upgrade(file, version)
        except BaseException:
            file.close()
            raise
        return file

    def close(self) -> None:
        with self._watcher_lock:
            if self._watcher:
                self._watcher.close()
                self._watcher = None
        self._engine.dispose()
        if self._registered:
            _open_here.remove(self._registered)
            self._registered = None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view of the file, which takes no write lock."""
        with explained_faults(self.path), self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self, *, foreign_keys: bool = True) -> Iterator[Connection]:
        """One transaction, which holds the write lock from its first read."""
        with explained_faults(self.path), self._engine.connect() as connection:
            connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            _check_version(self.path, format_version(connection))
            yield connection
            connection.commit()
            _checkpoint(connection)

    def data_version(self) -> int:
        """A number that changes whenever the file does. Cheap enough to poll."""
        with explained_faults(self.path), self._watcher_lock:
            self._watcher = self._watcher or _connect(self.path)
            return int(self._watcher.execute("PRAGMA data_version").fetchone()[0])

    def backup(self, destination: Path) -> None:
        """A whole copy, safe while others write."""
        with new_file(destination) as draft, closing(_connect(self.path)) as source, closing(_connect(draft)) as copy:
            source.backup(copy)


def _checkpoint(connection: Connection) -> None:
    """Move the action into the main file, so that a plain copy of that file holds it too."""
    patience = time.monotonic() + _CHECKPOINT_SECONDS
    while True:
        try:
            busy, logged, moved = connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").one()
        except DBAPIError:
            return  # The action is already safe in the log; failing now would report it as lost.
        if (not busy and moved == logged) or time.monotonic() > patience:
            return
        time.sleep(0.01)  # Someone is still reading the file as it was.


def format_version(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


def revision(version: int) -> str:
    """The Alembic revision that leads to a format version."""
    return f"{version:04}"


def _stamp(connection: Connection) -> None:
    """Mark a new file as Alembic would, without the cost of importing it."""
    connection.exec_driver_sql(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
    connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (revision(schema.FORMAT_VERSION),))
