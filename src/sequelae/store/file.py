"""A campaign's database: opening it, and its transactions."""

import json
import os
import shutil
import sqlite3
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Engine, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import QueuePool

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.store import backups, file_format
from sequelae.store.disk import check_new_name, has_log, log_of, new_file
from sequelae.store.faults import NO_ROOM_TO_OPEN, damaged, explained_faults, refusal
from sequelae.store.file_format import format_version
from sequelae.store.models import METADATA
from sequelae.text import fold, shortened

BUSY_SECONDS = 15
_CHECKPOINT_SECONDS = 0.3
_CLOSING_SECONDS = 1
_SQLITE_MAGIC = b"SQLite format 3\0"
_CLOSED = N_("This campaign is closed. To change it, reopen it from the list of campaigns, or with “reopen”.")


def _connect(path: Path, access: str = "mode=rw") -> sqlite3.Connection:
    # With isolation_level=None the driver begins nothing by itself, so that a write can begin with the lock.
    uri = f"{path.absolute().as_uri()}?{access}"
    connection = sqlite3.connect(uri, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.create_function("fold", 1, lambda name: fold(str(name)), deterministic=True)
    except sqlite3.Error:
        connection.close()  # Or its log would stay beside a damaged file.
        raise
    return connection


def _engine(connect: Callable[[], sqlite3.Connection]) -> Engine:
    dumps = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    return create_engine("sqlite://", creator=connect, poolclass=QueuePool, json_serializer=dumps)


def _writable(path: Path) -> bool:
    """SQLite writes its log beside the file, so the folder counts too."""
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def is_closed(connection: Connection) -> bool:
    return bool(connection.exec_driver_sql("PRAGMA table_info(closed)").all())


def _check_version(path: Path, version: int) -> None:
    if version > file_format.FORMAT_VERSION:
        message = _("{path} comes from a newer Sequelae (format {found}; this one reads up to {known}). Upgrade first.")
        raise refusal(message, path, found=version, known=file_format.FORMAT_VERSION)


def check_header(path: Path) -> None:
    """Refuse a foreign or too-new file before SQLite can touch it."""
    if not path.is_file():
        raise refusal(_("There is no campaign at {path}."), path)
    if path.resolve() in _open_here:
        return
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(_SQLITE_MAGIC) or int.from_bytes(header[68:72], "big") != file_format.APPLICATION_ID:
        raise refusal(_("{path} is not a Sequelae campaign."), path)
    _check_version(path, int.from_bytes(header[60:64], "big"))
    # SQLite notices missing pages, but would read the missing end of the last one as zeros.
    page_size = max(512, int.from_bytes(header[16:18], "big"))
    if path.stat().st_size % page_size and not log_of(path).exists():
        raise damaged(path, _("its end is missing"))


# Closing any descriptor of a file drops every POSIX lock that the process holds on it, SQLite's included,
# so a file that is open here must never be read directly.
_open_here: list[Path] = []


class CampaignFile:
    """An open campaign file. Its methods may be called from any thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.unwritable = not _writable(path)
        """On read-only media, or not this user's to write, or opened on a full disk."""
        self._disk_full = False
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._engine = _engine(self._connection)
        self._reconnections = 0
        self._watcher: sqlite3.Connection | None = None
        self._watcher_lock = threading.Lock()
        self._registered: Path | None = path.resolve()
        _open_here.append(self._registered)

    def _connection(self) -> sqlite3.Connection:
        if self._scratch:
            return _connect(Path(self._scratch.name, "copy"))
        # Without `immutable`, SQLite would have to make a log beside the file just to read it.
        return _connect(self.path, "mode=ro&immutable=1") if self.unwritable else _connect(self.path)

    def _move_to_copy(self) -> None:
        """From now on read a temporary copy, which goes when the file is closed."""
        scratch = tempfile.TemporaryDirectory(prefix="sequelae-")
        copy = Path(scratch.name, "copy")
        with explained_faults(self.path):
            if self.unwritable and has_log(self.path):
                shutil.copyfile(self.path, copy)
                shutil.copyfile(log_of(self.path), log_of(copy))
            else:
                copy.touch()
                self._copy_to(copy)
        self._disconnect()
        self._scratch = scratch

    @classmethod
    def create(cls, path: Path, fill: Callable[[Connection], None]) -> None:
        with new_file(path) as draft, closing(cls(draft)) as file:
            with closing(_connect(draft)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
            with file.writing() as transaction:
                METADATA.create_all(transaction)
                file_format.stamp(transaction)
                fill(transaction)

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        with explained_faults(path):
            check_header(path)
        file = cls(path)
        try:
            file._make_current()
        except BaseException:
            file.close()
            raise
        return file

    def _make_current(self) -> None:
        try:
            self._engine.connect().close()
        except DBAPIError as error:  # Any other fault is met again, and explained, below.
            if getattr(error.orig, "sqlite_errorname", "") == NO_ROOM_TO_OPEN:
                self.unwritable = self._disk_full = True
        if self.unwritable and has_log(self.path):  # The log can hold the last actions.
            self._move_to_copy()
        with self.reading() as connection:
            version = format_version(connection)
        _check_version(self.path, version)
        if version < file_format.FORMAT_VERSION:
            self._upgrade(version)

    def _upgrade(self, version: int) -> None:
        """Back the file up, then migrate it in one transaction. Of a read-only one, migrate a temporary copy."""
        from sequelae.store.migrations import run_migrations  # Alembic takes half a second to import.

        if version < 1:
            raise damaged(self.path, f"user_version = {version}")
        if not self.read_only:
            self.back_up("format", version)
        elif not self._scratch:
            self._move_to_copy()
        present = file_format.FORMAT_VERSION
        try:
            # SQLite alters a table by building it again, which foreign keys would forbid.
            with self.writing(foreign_keys=False, migrating=True) as connection:
                if format_version(connection) < present:
                    run_migrations(connection, present)
                if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                    raise ValueError(f"FOREIGN KEY: {orphan[0]}")
        except Refused:
            raise
        except Exception as error:
            message = _("{path} could not be brought to format {format} ({detail}). It is left as it was.")
            raise refusal(message, self.path, format=present, detail=shortened(str(error), 200)) from error

    def _disconnect(self) -> None:
        with self._watcher_lock:
            if self._watcher:
                self._watcher.close()
                self._watcher = None
            self._reconnections += 1
        self._engine.dispose()

    def _drop_copy(self) -> None:
        self._disconnect()
        if self._scratch:
            self._scratch.cleanup()
            self._scratch = None

    def close(self) -> None:
        self._drop_copy()
        if self._registered:
            _open_here.remove(self._registered)
            self._registered = None

    @property
    def closed(self) -> bool:
        """Closed as a finished campaign, which is not the same as `close`."""
        with self.reading() as connection:
            return is_closed(connection)

    @property
    def read_only(self) -> bool:
        return self.unwritable or self.closed

    def _require_writable(self) -> None:
        if self._disk_full:
            message = _("The disk that holds {path} is full. Nothing was changed. Make room, then open it again.")
            raise refusal(message, self.path)
        if self.unwritable:
            message = _("{path} is read-only, or its folder is. To play it, make a copy elsewhere with “backup”.")
            raise refusal(message, self.path)

    def require_open(self) -> None:
        """Refuse now what `writing` would."""
        self._require_writable()
        if self.closed:
            raise Refused(_(_CLOSED))

    def _change_mode(self, *statements: str) -> None:
        """SQLite changes its journal mode only for a connection that has the file to itself."""
        self._disconnect()
        with explained_faults(self.path), closing(_connect(self.path)) as connection:
            connection.execute(f"PRAGMA busy_timeout = {int(_CLOSING_SECONDS * 1000)}")
            try:
                for statement in statements:
                    connection.execute(statement)
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise
                message = _("{path} is open in another terminal or program. Quit that first.")
                raise refusal(message, self.path) from error

    def seal(self) -> None:
        """Make it read-only, and one file that needs no log to be read."""
        if self.closed:
            raise Refused(_("This campaign is already closed."))
        self._require_writable()
        now = datetime.now(UTC).isoformat(timespec="seconds")
        self._change_mode("PRAGMA journal_mode = DELETE", f"CREATE TABLE IF NOT EXISTS closed AS SELECT '{now}' AS at")

    def unseal(self) -> None:
        self._require_writable()
        if not self.closed:
            raise Refused(_("This campaign is not closed."))
        self._change_mode("PRAGMA journal_mode = WAL", "DROP TABLE IF EXISTS closed")
        self._drop_copy()
        self._make_current()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view of the file, which takes no write lock."""
        with explained_faults(self.path), self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self, *, foreign_keys: bool = True, migrating: bool = False) -> Iterator[Connection]:
        """One transaction, which holds the write lock from its first read."""
        if not migrating:
            self._require_writable()
        with explained_faults(self.path), self._engine.connect() as connection:
            connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            _check_version(self.path, format_version(connection))
            if not migrating and is_closed(connection):
                raise Refused(_(_CLOSED))
            yield connection
            connection.commit()
            _checkpoint(connection)

    def data_version(self) -> int:
        """A number that changes whenever the file does. Cheap enough to poll."""
        with explained_faults(self.path), self._watcher_lock:
            self._watcher = self._watcher or self._connection()
            # Each new connection counts from the start again.
            return (self._reconnections << 32) + int(self._watcher.execute("PRAGMA data_version").fetchone()[0])

    def _copy_to(self, empty: Path) -> None:
        with closing(self._connection()) as source, closing(_connect(empty)) as copy:
            source.backup(copy)

    def backup(self, destination: Path, *, overwrite: bool = False) -> None:
        """A whole copy, safe while others write."""
        check_new_name(destination)
        with explained_faults(destination):
            own = [Path(f"{self.path.resolve()}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]
            if destination.resolve() in own or (destination.exists() and destination.samefile(self.path)):
                raise refusal(_("{path} is the campaign itself. Give the copy another name."), destination)
        with new_file(destination, overwrite=overwrite) as draft:
            self._copy_to(draft)

    def back_up(self, occasion: backups.Occasion, number: int) -> Path:
        """One of the automatic backups."""
        return backups.back_up(self.path, self.backup, occasion, number)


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
