"""A campaign's database: opening it, and its transactions."""

import json
import os
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection
from sqlalchemy.schema import DropTable

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.store import backups, file_format, leftovers
from sequelae.store.connections import HOT_JOURNAL, Connections, copy, in_memory, last_write, record_write
from sequelae.store.disk import check_new_name, identity, new_file, withdraw_default_access
from sequelae.store.faults import DiskFull, damaged, explained_faults, refusal
from sequelae.store.file_format import format_version
from sequelae.store.models import METADATA, ClosedRow, create_table, session_on, table, timestamp
from sequelae.store.safety_copy import SafetyCopy
from sequelae.store.sqlite import driver, has_table
from sequelae.text import shortened
from sequelae.value import Value

Loss = Literal["gone", "replaced", "overwritten"]
"""The ways in which a file can be lost while it is open."""

_CLOSED = N_("This campaign is closed. To change it, reopen it from the list of campaigns, or with “reopen”.")
_LOSSES: dict[Loss, str] = {
    "gone": N_("{path} was moved, renamed or deleted while it was open. Nothing was changed."),
    "replaced": N_("{path} was replaced by another file while it was open. Nothing was changed."),
    "overwritten": N_("{path} was written over while it was open. Nothing was changed."),
}


def _writable(path: Path) -> bool:
    """Tell whether both the file and its folder can be written to, since SQLite puts its journal beside the file."""
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def is_closed(connection: Connection) -> bool:
    return has_table(driver(connection), "closed")


class _Reading(threading.local):
    """A thread's current read transaction.

    A nested read reuses the same connection, because a second one could deadlock with a waiting writer.
    """

    connection: Connection | None = None
    version = 0


class CampaignFile:
    """An open campaign file. Its methods may be called from any thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._real = path.resolve()
        self._identity = identity(self._real)
        with explained_faults(path):
            self._uses_wal = file_format.uses_wal(self._real)
        self._unwritable = not _writable(path)
        """True if the file is read-only for this user, or needs an upgrade for which the disk has no room."""
        self._disk_full = False
        self._loss: Loss | None = None
        self._loss_reported = False
        self._rescued: Path | None = None
        self._safety_copy: SafetyCopy | None = None
        self._safety_copy_lags = False
        self._temporary: tempfile.TemporaryDirectory[str] | None = None
        """The folder of a temporary copy, which is read in place of the file."""
        self._connections: Connections | None = None
        self._times_connected = 0
        self._lock = threading.RLock()
        self._reading = _Reading()
        self._registered = True
        file_format.open_files.append(self._identity)

    def _checked_connections(self, *, thorough: bool = False) -> Connections:
        """Return the connections to use, after checking that the file has not been moved, replaced or overwritten."""
        with self._lock, explained_faults(self.path):
            if not self._temporary and not self._loss:
                self._detect_loss(thorough=thorough)
                if self._loss and self._safety_copy:  # A program that stays open may be quit with no other action.
                    self._rescue()
            if self._loss and not self._temporary:
                raise refusal(f"{_(_LOSSES[self._loss])} {_('Open it again.')}", self.path)
            if not self._connections:
                self._connections = self._new_connections()
                self._times_connected += 1
            return self._connections

    def _detect_loss(self, *, thorough: bool) -> None:
        """If the file has been lost, note how, and switch to a temporary copy of what can be saved."""
        if (found := identity(self._real)) != self._identity:
            if self._connections:
                self._move_to_copy(self._connections.rescue)
            self._loss = "replaced" if found else "gone"
        elif self._connections and self._connections.overwritten(thorough=thorough):
            self._loss = "overwritten"
            expected = self._connections.last_write
            self._disconnect()
            if copied := self._safety_copy and self._safety_copy.copy:
                self._safety_copy_lags = last_write(copied) != expected
                self._move_to_copy(partial(copy, copied))

    def _new_connections(self) -> Connections:
        if self._temporary:
            return Connections(Path(self._temporary.name, "copy"), "mode=rw")
        if self._uses_wal:  # Only its summary is being read, since `open` would have converted it.
            return Connections(self._real, "immutable=1")
        if not self._unwritable:
            leftovers.set_aside_if_foreign(self._real, leftovers.LOG)
            return Connections(self._real, "mode=rw")
        if not leftovers.beside(self._real, leftovers.LOG).exists():
            try:
                return Connections(self._real, "mode=ro")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != HOT_JOURNAL:
                    raise
        self._move_to_copy(partial(leftovers.copy_whole, self._real))
        return self._new_connections()

    def _move_to_copy(self, fill: Callable[[Path], None]) -> None:
        """Switch to reading a temporary copy, which is deleted when the file is closed."""
        temporary = tempfile.TemporaryDirectory(prefix="sequelae-")
        with explained_faults(self.path):
            Path(temporary.name, "copy").touch()
            fill(Path(temporary.name, "copy"))
        self._disconnect()
        self._temporary = temporary

    @classmethod
    def create(cls, path: Path, fill: Callable[[Connection], None]) -> None:
        """Create a file of the present format, and have `fill` write its first rows. If that fails, no file is left."""
        with new_file(path) as draft, closing(cls(draft)) as file, file.writing() as transaction:
            METADATA.create_all(transaction)
            file_format.stamp(transaction)
            fill(transaction)

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        """Open a file, and migrate it if it is of an older format."""
        with explained_faults(path):
            file_format.check_header(path)
        file = cls(path)
        try:
            file._make_current_or_read_only()
        except BaseException:
            file.close()
            raise
        return file

    def _make_current_or_read_only(self) -> None:
        try:
            self._make_current()
        except DiskFull:
            self._unwritable = True
            self._disk_full = True
            self._make_current()

    def _leave_wal(self) -> None:
        if self._unwritable:
            self._move_to_copy(partial(leftovers.copy_whole, self._real))
            return
        with explained_faults(self.path):
            try:
                leftovers.leave_wal(self._real)
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise
                message = _("{path} is open in another terminal or program. Quit that first.")
                raise refusal(message, self.path) from error
        self._uses_wal = False

    def _make_current(self) -> None:
        if self._uses_wal:
            self._leave_wal()
        with self.reading() as connection:
            version = format_version(connection)
        file_format.check_version(self.path, version)
        if version < file_format.FORMAT_VERSION:
            self._upgrade(version)

    def _upgrade(self, version: int) -> None:
        """Back the file up, then migrate it in one transaction. If it is read-only, migrate a temporary copy."""
        from sequelae.store.migrations import run_migrations  # Alembic takes half a second to import.

        if version < 1:
            raise damaged(self.path, f"user_version = {version}")
        if not self.read_only:
            self.automatic_backup("format", version)
            withdraw_default_access(self._real)
            withdraw_default_access(backups.folder_of(self.path))
        elif not self._temporary:
            self._move_to_copy(self._copy_to)
        present = file_format.FORMAT_VERSION
        try:
            # SQLite alters a table by building it again, which foreign keys would forbid.
            with self.writing(foreign_keys=False, even_if_closed=True) as connection:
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
        with self._lock:
            if self._connections:
                self._connections.close()
                self._connections = None

    def _drop_copy(self) -> None:
        self._disconnect()
        if self._temporary:
            self._temporary.cleanup()
            self._temporary = None

    def keep_safety_copy(self) -> None:
        """Start keeping a private copy, from which the campaign can be rescued if its file is overwritten."""
        if not self._safety_copy and not self._unwritable:
            self._safety_copy = SafetyCopy(self._real, self._version_unless_lost, self._lock)
            self._safety_copy.renew_if_small()

    def _version_unless_lost(self, thorough: bool) -> int | None:
        with self._lock:
            self._checked_connections(thorough=thorough)
            version = self.data_version()
            return None if self._temporary else version

    def close(self) -> None:
        if self._safety_copy:
            self._safety_copy.stop()
        if self._connections and self._safety_copy:
            with suppress(Refused):  # If the file has just been lost, this saves a rescue copy.
                self._checked_connections(thorough=True)
        if safety_copy := self._safety_copy:
            self._safety_copy = None
            safety_copy.close()
        self._drop_copy()
        if self._registered:
            file_format.open_files.remove(self._identity)
            self._registered = False

    @property
    def closed(self) -> bool:
        """Tell whether the GM has closed the campaign as finished. This has nothing to do with the `close` method."""
        with self.reading() as connection:
            return is_closed(connection)

    @property
    def read_only(self) -> bool:
        return bool(self._loss) or self.closed or self._unwritable

    def _rescue(self) -> None:
        if not self._rescued and self.path.parent.is_dir():
            with suppress(Refused):
                self._rescued = self.automatic_backup("rescue", 1)

    def _refuse_if_lost(self, *, thorough: bool) -> None:
        """Refuse to go on if the open campaign file is no longer safe on disk, as when it was deleted or replaced.

        A rescue copy is saved first, because a script stops at its first refusal and would have no later chance.
        """
        self._checked_connections(thorough=thorough)
        if not self._loss:
            return
        self._rescue()
        if not self._rescued:
            advice = _("Save a copy before you quit.")
        elif self._safety_copy_lags:
            advice = _("A copy, which may lack the last actions, is in {copy}")
        else:
            advice = _("A copy with every action is in {copy}")
        name = Path(self.path.name)  # Two whole paths would not fit the app's message line.
        raise refusal(f"{_(_LOSSES[self._loss])} {advice}", name, copy=shortened(str(self._rescued), 300))

    def report_loss(self) -> None:
        """Raise a refusal if the file has been lost and has a safety copy. The loss is reported only once."""
        if self._loss and self._safety_copy and not self._loss_reported and not self.closed:
            self._loss_reported = True
            self._refuse_if_lost(thorough=False)

    def _require_writable(self) -> None:
        self._refuse_if_lost(thorough=True)
        if self._disk_full:
            message = _("The disk that holds {path} is full. Nothing was changed. Make room, then open it again.")
            raise refusal(message, self.path)
        if self._unwritable:
            message = _("{path} is read-only, or its folder is. To play it, make a copy elsewhere with “backup”.")
            raise refusal(message, self.path)

    def require_open(self) -> None:
        """Raise the refusal that `writing` would raise, if any, without starting a transaction."""
        self._require_writable()
        if self.closed:
            raise Refused(_(_CLOSED))

    def seal(self) -> None:
        """Close the campaign as finished, which makes it read-only."""
        if self.closed:
            raise Refused(_("This campaign is already closed."))
        with self.writing() as connection:
            create_table(connection, ClosedRow)
            with session_on(connection) as session:
                session.add(ClosedRow(at=timestamp()))

    def unseal(self) -> None:
        """Reopen a closed campaign, and migrate it if it is of an older format."""
        self._require_writable()
        if not self.closed:
            raise Refused(_("This campaign is not closed."))
        self._drop_copy()  # A closed file of an older format was read from an upgraded copy.
        with self.writing(even_if_closed=True) as connection:
            connection.execute(DropTable(table(ClosedRow), if_exists=True))
        self._make_current()

    @contextmanager
    def _shared(self, connection: Connection, version: int) -> Iterator[Connection]:
        self._reading.connection = connection
        self._reading.version = version
        try:
            yield connection
        finally:
            self._reading.connection = None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Give one consistent view of the file. Commits wait until it ends, so a long read belongs in a `snapshot`."""
        with explained_faults(self.path):
            if self._reading.connection:
                yield self._reading.connection
                return
            connections, version = self._connections_and_version()
            with connections.connection() as connection, self._shared(connection, version):
                connection.exec_driver_sql("BEGIN")
                yield connection

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Until the block ends, have this thread read a copy of the file as it is now, so that it blocks nobody."""
        if self._reading.connection:
            yield
            return
        with ExitStack() as stack:
            with explained_faults(self.path):
                connections, version = self._connections_and_version()
                connection = stack.enter_context(in_memory(connections))
            stack.enter_context(self._shared(connection, version))
            yield

    @contextmanager
    def writing(self, *, foreign_keys: bool = True, even_if_closed: bool = False) -> Iterator[Connection]:
        """Run the block as one transaction, which holds the write lock from its first read."""
        assert not self._reading.connection, "a write would wait for ever for the read that it is in"
        if not even_if_closed:
            self._require_writable()
        connections = self._checked_connections()
        try:
            with explained_faults(self.path), connections.connection() as connection:
                connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                file_format.check_version(self.path, format_version(connection))
                if not even_if_closed and is_closed(connection):
                    raise Refused(_(_CLOSED))
                yield connection
                write = record_write(connection)
                leftovers.leave_mark(connection, connections.path)
                self._refuse_if_lost(thorough=True)
                connection.commit()
        except Refused:
            self._refuse_if_lost(thorough=False)  # SQLite calls a file that has been moved read-only.
            raise
        with self._lock:
            connections.last_write = max(write, connections.last_write or write)
        if self._safety_copy:
            self._safety_copy.renew_if_small()

    def _connections_and_version(self) -> tuple[Connections, int]:
        with self._lock:
            connections = self._checked_connections()
            # New connections count their versions from the start again.
            return connections, (self._times_connected << 32) + connections.version

    def data_version(self) -> int:
        """Return a number that changes whenever the file changes. It is cheap enough to poll.

        The number stays the same for the duration of a read transaction.
        """
        if self._reading.connection:
            return self._reading.version
        return self._connections_and_version()[1]

    def _copy_to(self, empty: Path) -> None:
        with self._checked_connections(thorough=True).connection() as connection:
            copy(driver(connection), empty)

    def backup(self, destination: Path, *, overwrite: bool = False) -> None:
        """Copy the whole file to `destination`. This is safe while others write."""
        check_new_name(destination)
        self._checked_connections()
        with explained_faults(destination):
            own = [leftovers.beside(self._real, suffix) for suffix in ("", leftovers.JOURNAL, leftovers.LOG)]
            if not self._loss and (destination.resolve() in own or identity(destination) == self._identity):
                raise refusal(_("{path} is the campaign itself. Give the copy another name."), destination)
        with new_file(destination, overwrite=overwrite) as draft:
            self._copy_to(draft)

    def automatic_backup(self, occasion: backups.Occasion, number: int) -> Path:
        """Make an automatic backup in the campaign's folder of backups, and return its path."""
        return backups.back_up(self.path, self.backup, occasion, number)


class FileSummary(Value):
    """What a list of campaigns shows about a file."""

    title: str
    game: str
    clock: int
    calendar: dict[str, str]
    """The calendar's rule table, with the house rules applied."""
    closed: bool


def read_summary(path: Path) -> FileSummary:
    """Read a campaign's summary without migrating the file. Every format keeps the columns that this reads."""
    with explained_faults(path):
        file_format.check_header(path)
    with closing(CampaignFile(path)) as file, file.reading() as connection:
        row = connection.exec_driver_sql(
            "SELECT title, game, clock, json_patch(json_extract(tables, '$.calendar'),"
            " coalesce(json_extract(overrides, '$.calendar'), '{}')) AS calendar FROM campaign, rulebook"
        ).first()
        if row is None:
            raise damaged(path, "campaign")
        return FileSummary(row.title, row.game, row.clock, json.loads(row.calendar or "{}"), is_closed(connection))
