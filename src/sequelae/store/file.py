"""A campaign's database: opening it, and its transactions."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.schema import DropTable

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.store import backups, file_format, leftovers
from sequelae.store.connections import in_memory, record_write
from sequelae.store.disk import new_file, withdraw_default_access
from sequelae.store.faults import DiskFull, damaged, explained_faults, refusal
from sequelae.store.file_format import format_version
from sequelae.store.models import METADATA, ClosedRow, create_table, session_on, table, timestamp
from sequelae.store.source import Source
from sequelae.store.sqlite import driver, has_table
from sequelae.text import shortened

_CLOSED = N_("This campaign is closed. To change it, reopen it from the list of campaigns, or with “reopen”.")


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
        self._source = Source(path, unwritable=not _writable(path))
        self._disk_full = False
        self._loss_reported = False
        self._reading = _Reading()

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
            self._source.unwritable = True
            self._disk_full = True
            self._make_current()

    def _make_current(self) -> None:
        self._source.leave_wal()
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
            withdraw_default_access(self._source.real)
            withdraw_default_access(backups.folder_of(self.path))
        else:
            self._source.read_from_copy()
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

    def keep_safety_copy(self) -> None:
        """Start keeping a private copy, from which the campaign can be rescued if its file is overwritten."""
        self._source.keep_safety_copy()

    def close(self) -> None:
        self._source.close()

    @property
    def closed(self) -> bool:
        """Tell whether the GM has closed the campaign as finished. This has nothing to do with the `close` method."""
        with self.reading() as connection:
            return is_closed(connection)

    @property
    def read_only(self) -> bool:
        return bool(self._source.loss) or self.closed or self._source.unwritable

    def report_loss(self) -> None:
        """Raise a refusal if the file has been lost and has a safety copy. The loss is reported only once."""
        if self._source.is_lost_with_safety_copy and not self._loss_reported and not self.closed:
            self._loss_reported = True
            self._source.refuse_if_lost(thorough=False)

    def _require_writable(self) -> None:
        self._source.refuse_if_lost(thorough=True)
        if self._disk_full:
            message = _("The disk that holds {path} is full. Nothing was changed. Make room, then open it again.")
            raise refusal(message, self.path)
        if self._source.unwritable:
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
        self._source.drop_copy()  # A closed file of an older format was read from an upgraded copy.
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
            connections, version = self._source.connections_and_version()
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
                connections, version = self._source.connections_and_version()
                connection = stack.enter_context(in_memory(connections))
            stack.enter_context(self._shared(connection, version))
            yield

    @contextmanager
    def writing(self, *, foreign_keys: bool = True, even_if_closed: bool = False) -> Iterator[Connection]:
        """Run the block as one transaction, which holds the write lock from its first read."""
        assert not self._reading.connection, "a write would wait for ever for the read that it is in"
        if not even_if_closed:
            self._require_writable()
        connections = self._source.checked_connections()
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
                self._source.refuse_if_lost(thorough=True)
                connection.commit()
        except Refused:
            self._source.refuse_if_lost(thorough=False)  # SQLite calls a file that has been moved read-only.
            raise
        self._source.note_write(connections, write)

    def data_version(self) -> int:
        """Return a number that changes whenever the file changes. It is cheap enough to poll.

        The number stays the same for the duration of a read transaction.
        """
        if self._reading.connection:
            return self._reading.version
        return self._source.connections_and_version()[1]

    def backup(self, destination: Path, *, overwrite: bool = False) -> None:
        """Copy the whole file to `destination`. This is safe while others write."""
        self._source.backup(destination, overwrite=overwrite)

    def automatic_backup(self, occasion: backups.Occasion, number: int) -> Path:
        """Make an automatic backup in the campaign's folder of backups, and return its path."""
        return self._source.automatic_backup(occasion, number)
