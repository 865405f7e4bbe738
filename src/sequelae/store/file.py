"""A campaign's database: opening it, and its transactions."""

import os
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.store import backups, file_format, header, leftovers, lineage
from sequelae.store.disk import check_new_name, identity, new_file, withdraw_default_access
from sequelae.store.faults import DiskFull, damaged, explained_faults, refusal
from sequelae.store.file_format import format_version
from sequelae.store.link import HOT_JOURNAL, Link, copy, in_memory
from sequelae.store.models import METADATA
from sequelae.store.spare import Spare
from sequelae.store.sqlite import driver, has_table
from sequelae.text import shortened

Loss = Literal["gone", "replaced", "overwritten"]

_CLOSED = N_("This campaign is closed. To change it, reopen it from the list of campaigns, or with “reopen”.")
_LOSSES: dict[Loss, str] = {
    "gone": N_("{path} was moved, renamed or deleted while it was open. Nothing was changed."),
    "replaced": N_("{path} was replaced by another file while it was open. Nothing was changed."),
    "overwritten": N_("{path} was written over while it was open. Nothing was changed."),
}


def _writable(path: Path) -> bool:
    """SQLite writes its journal beside the file, so the folder counts too."""
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def is_closed(connection: Connection) -> bool:
    return has_table(driver(connection), "closed")


class _Reading(threading.local):
    """The read that a thread is in. A read within it shares it, or it could wait for a writer that waits for it."""

    connection: Connection | None = None
    version = 0


class CampaignFile:
    """An open campaign file. Its methods may be called from any thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._real = path.resolve()
        self._identity = identity(self._real)
        with explained_faults(path):
            self._uses_wal = header.uses_wal(self._real)
        self._unwritable = not _writable(path)
        """On read-only media, or not this user's to write, or in need of an upgrade on a full disk."""
        self._disk_full = False
        self._loss: Loss | None = None
        self._loss_told = False
        self._rescued: Path | None = None
        self._spare: Spare | None = None
        self._spare_lags = False
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        """The folder of a temporary copy, which is read in place of the file."""
        self._link: Link | None = None
        self._links_made = 0
        self._lock = threading.RLock()
        self._reading = _Reading()
        self._registered = True
        header.open_here.append(self._identity)

    def _linked(self, *, closely: bool = False) -> Link:
        """The connections to use, given what has been done to the file since the last time."""
        with self._lock, explained_faults(self.path):
            if not self._scratch and not self._loss:
                self._notice(closely=closely)
                if self._loss and self._spare:  # A program that stays open may be quit with no other action.
                    self._rescue()
            if self._loss and not self._scratch:
                raise refusal(f"{_(_LOSSES[self._loss])} {_('Open it again.')}", self.path)
            if not self._link:
                self._link = self._new_link()
                self._links_made += 1
            return self._link

    def _notice(self, *, closely: bool) -> None:
        if (found := identity(self._real)) != self._identity:
            if self._link:
                self._move_to_copy(self._link.rescue)
            self._loss = "replaced" if found else "gone"
        elif self._link and self._link.overwritten(closely=closely):
            self._loss = "overwritten"
            last_write = self._link.last_write
            self._disconnect()
            if spare := self._spare and self._spare.copy:
                self._spare_lags = lineage.last_write(spare) != last_write
                self._move_to_copy(partial(copy, spare))

    def _new_link(self) -> Link:
        if self._scratch:
            return Link(Path(self._scratch.name, "copy"), "mode=rw")
        if self._uses_wal:  # It is only being glanced at, since `open` would have converted it.
            return Link(self._real, "immutable=1")
        if not self._unwritable:
            leftovers.set_aside_if_foreign(self._real, leftovers.LOG)
            return Link(self._real, "mode=rw")
        if not leftovers.beside(self._real, leftovers.LOG).exists():
            try:
                return Link(self._real, "mode=ro")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != HOT_JOURNAL:
                    raise
        self._move_to_copy(partial(leftovers.copy_whole, self._real))
        return self._new_link()

    def _move_to_copy(self, fill: Callable[[Path], None]) -> None:
        """From now on read a temporary copy, which goes when the file is closed."""
        scratch = tempfile.TemporaryDirectory(prefix="sequelae-")
        with explained_faults(self.path):
            Path(scratch.name, "copy").touch()
            fill(Path(scratch.name, "copy"))
        self._disconnect()
        self._scratch = scratch

    @classmethod
    def create(cls, path: Path, fill: Callable[[Connection], None]) -> None:
        with new_file(path) as draft, closing(cls(draft)) as file, file.writing() as transaction:
            METADATA.create_all(transaction)
            file_format.stamp(transaction)
            fill(transaction)

    @classmethod
    def open(cls, path: Path) -> "CampaignFile":
        with explained_faults(path):
            header.check_header(path)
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
        header.check_version(self.path, version)
        if version < file_format.FORMAT_VERSION:
            self._upgrade(version)

    def _upgrade(self, version: int) -> None:
        """Back the file up, then migrate it in one transaction. Of a read-only one, migrate a temporary copy."""
        from sequelae.store.migrations import run_migrations  # Alembic takes half a second to import.

        if version < 1:
            raise damaged(self.path, f"user_version = {version}")
        if not self.read_only:
            self.back_up("format", version)
            withdraw_default_access(self._real)
            withdraw_default_access(backups.folder_of(self.path))
        elif not self._scratch:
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
            if self._link:
                self._link.close()
                self._link = None

    def _drop_copy(self) -> None:
        self._disconnect()
        if self._scratch:
            self._scratch.cleanup()
            self._scratch = None

    def keep_spare(self) -> None:
        if not self._spare and not self._unwritable:
            self._spare = Spare(self._real, self._own_version, self._lock)
            self._spare.renew_if_small()

    def _own_version(self, closely: bool) -> int | None:
        with self._lock:
            self._linked(closely=closely)
            version = self.data_version()
            return None if self._scratch else version

    def close(self) -> None:
        if self._spare:
            self._spare.stop()
        if self._link and self._spare:
            with suppress(Refused):  # If the file has just been lost, this saves a rescue copy.
                self._linked(closely=True)
        if spare := self._spare:
            self._spare = None
            spare.close()
        self._drop_copy()
        if self._registered:
            header.open_here.remove(self._identity)
            self._registered = False

    @property
    def closed(self) -> bool:
        """Closed as a finished campaign, which is not the same as `close`."""
        with self.reading() as connection:
            return is_closed(connection)

    @property
    def read_only(self) -> bool:
        return bool(self._loss) or self.closed or self._unwritable

    def _rescue(self) -> None:
        if not self._rescued and self.path.parent.is_dir():
            with suppress(Refused):
                self._rescued = self.back_up("rescue", 1)

    def _refuse_if_lost(self, *, closely: bool) -> None:
        """The copy is made unasked, since a script stops at its first refusal."""
        self._linked(closely=closely)
        if not self._loss:
            return
        self._rescue()
        if not self._rescued:
            advice = _("Save a copy before you quit.")
        elif self._spare_lags:
            advice = _("A copy, which may lack the last actions, is in {copy}")
        else:
            advice = _("A copy with every action is in {copy}")
        name = Path(self.path.name)  # Two whole paths would not fit the app's message line.
        raise refusal(f"{_(_LOSSES[self._loss])} {advice}", name, copy=shortened(str(self._rescued), 300))

    def tell_of_loss(self) -> None:
        """Once a file that keeps a spare is found lost, refuse as an action would, a single time."""
        if self._loss and self._spare and not self._loss_told and not self.closed:
            self._loss_told = True
            self._refuse_if_lost(closely=False)

    def _require_writable(self) -> None:
        self._refuse_if_lost(closely=True)
        if self._disk_full:
            message = _("The disk that holds {path} is full. Nothing was changed. Make room, then open it again.")
            raise refusal(message, self.path)
        if self._unwritable:
            message = _("{path} is read-only, or its folder is. To play it, make a copy elsewhere with “backup”.")
            raise refusal(message, self.path)

    def require_open(self) -> None:
        """Refuse now what `writing` would."""
        self._require_writable()
        if self.closed:
            raise Refused(_(_CLOSED))

    def seal(self) -> None:
        """Make it read-only, as a finished campaign."""
        if self.closed:
            raise Refused(_("This campaign is already closed."))
        now = datetime.now(UTC).isoformat(timespec="seconds")
        with self.writing() as connection:
            connection.exec_driver_sql(f"CREATE TABLE closed AS SELECT '{now}' AS at")

    def unseal(self) -> None:
        self._require_writable()
        if not self.closed:
            raise Refused(_("This campaign is not closed."))
        self._drop_copy()  # One of an older format was read from an upgraded copy.
        with self.writing(even_if_closed=True) as connection:
            connection.exec_driver_sql("DROP TABLE IF EXISTS closed")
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
            link, version = self._link_and_version()
            with link.connection() as connection, self._shared(connection, version):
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
                link, version = self._link_and_version()
                connection = stack.enter_context(in_memory(link))
            stack.enter_context(self._shared(connection, version))
            yield

    @contextmanager
    def writing(self, *, foreign_keys: bool = True, even_if_closed: bool = False) -> Iterator[Connection]:
        """One transaction, which holds the write lock from its first read."""
        assert not self._reading.connection, "a write would wait for ever for the read that it is in"
        if not even_if_closed:
            self._require_writable()
        link = self._linked()
        try:
            with explained_faults(self.path), link.connection() as connection:
                connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                header.check_version(self.path, format_version(connection))
                if not even_if_closed and is_closed(connection):
                    raise Refused(_(_CLOSED))
                yield connection
                write = lineage.record(driver(connection))
                leftovers.leave_mark(driver(connection), link.path)
                self._refuse_if_lost(closely=True)
                connection.commit()
        except Refused:
            self._refuse_if_lost(closely=False)  # SQLite calls a file that has been moved read-only.
            raise
        with self._lock:
            link.last_write = max(write, link.last_write or write)
        if self._spare:
            self._spare.renew_if_small()

    def _link_and_version(self) -> tuple[Link, int]:
        with self._lock:
            link = self._linked()
            return link, (self._links_made << 32) + link.version  # Each link counts from the start again.

    def data_version(self) -> int:
        """A number that changes whenever the file does. Cheap enough to poll. It stays the same within a read."""
        if self._reading.connection:
            return self._reading.version
        return self._link_and_version()[1]

    def _copy_to(self, empty: Path) -> None:
        with self._linked(closely=True).connection() as connection:
            copy(driver(connection), empty)

    def backup(self, destination: Path, *, overwrite: bool = False) -> None:
        """A whole copy, safe while others write."""
        check_new_name(destination)
        self._linked()
        with explained_faults(destination):
            own = [leftovers.beside(self._real, suffix) for suffix in ("", leftovers.JOURNAL, leftovers.LOG)]
            if not self._loss and (destination.resolve() in own or identity(destination) == self._identity):
                raise refusal(_("{path} is the campaign itself. Give the copy another name."), destination)
        with new_file(destination, overwrite=overwrite) as draft:
            self._copy_to(draft)

    def back_up(self, occasion: backups.Occasion, number: int) -> Path:
        """One of the automatic backups."""
        return backups.back_up(self.path, self.backup, occasion, number)
