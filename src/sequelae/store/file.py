"""A campaign's database: opening it, and its transactions."""

import os
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.store import backups, file_format, sqlite, wal
from sequelae.store.disk import check_new_name, new_file
from sequelae.store.faults import NO_ROOM_TO_OPEN, damaged, explained_faults, refusal
from sequelae.store.file_format import format_version
from sequelae.store.link import Link, Loss, copy, identity
from sequelae.store.models import METADATA
from sequelae.store.spare import Spare
from sequelae.store.sqlite import driver, has_table
from sequelae.text import shortened

_CHECKPOINT_SECONDS = 0.3
_CLOSING_SECONDS = 1
_SQLITE_MAGIC = b"SQLite format 3\0"
_CLOSED = N_("This campaign is closed. To change it, reopen it from the list of campaigns, or with “reopen”.")
_LOSSES: dict[Loss, str] = {
    "gone": N_("{path} was moved, renamed or deleted while it was open. Nothing was changed."),
    "replaced": N_("{path} was replaced by another file while it was open. Nothing was changed."),
    "overwritten": N_("{path} was written over while it was open. Nothing was changed."),
}


def _writable(path: Path) -> bool:
    """SQLite writes its log beside the file, so the folder counts too."""
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def is_closed(connection: Connection) -> bool:
    return has_table(driver(connection), "closed")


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
    if path.stat().st_size % page_size and not wal.log_of(path).exists():
        raise damaged(path, _("its end is missing"))


# Closing any descriptor of a file drops every POSIX lock that the process holds on it, SQLite's included,
# so a file that is open here must never be read directly.
_open_here: list[Path] = []


class CampaignFile:
    """An open campaign file. Its methods may be called from any thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._real = path.resolve()
        self._identity = identity(self._real)
        self._unwritable = not _writable(path)
        """On read-only media, or not this user's to write, or opened on a full disk."""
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
        self._registered = True
        _open_here.append(self._real)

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
            if not found:
                with suppress(OSError):
                    wal.tidy(self._real)
        elif self._link and self._link.overwritten(closely=closely):
            self._loss = "overwritten"
            wal.set_aside_foreign_log(self._real)
            last_mark = self._link.mark
            self._disconnect()
            if spare := self._spare and self._spare.copy:
                self._spare_lags = wal.mark_of(spare) != last_mark
                self._move_to_copy(partial(copy, spare))
        elif self._link and self._link.outdated():
            self._disconnect()

    def _new_link(self) -> Link:
        if self._scratch:
            return Link(Path(self._scratch.name, "copy"), "mode=rw")
        if not self._unwritable:
            try:
                wal.tidy(self._real)
                return Link(self._real, "mode=rw")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != NO_ROOM_TO_OPEN:
                    raise
                self._unwritable = self._disk_full = True
        if wal.log_of(self._real).exists() and not wal.has_foreign_log(self._real):
            if wal.index_of(self._real).exists() and not self._disk_full:  # Another account may be playing.
                with suppress(sqlite3.OperationalError):  # It has just come, or just left.
                    return Link(self._real, "mode=ro")
            elif wal.has_log(self._real):  # It holds the last actions, and cannot be read without an index.
                self._move_to_copy(self._copy_with_log)
                return self._new_link()
        return Link(self._real, "immutable=1")

    def _copy_with_log(self, empty: Path) -> None:
        shutil.copyfile(self._real, empty)
        shutil.copyfile(wal.log_of(self._real), wal.log_of(empty))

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
        with new_file(path) as draft, closing(cls(draft)) as file:
            with closing(sqlite.connect(draft)) as connection:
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
            self._move_to_copy(self._copy_to)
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
        if self._link:
            with suppress(Refused):  # SQLite would move the log into the file, whichever file that now is.
                self._linked(closely=True)
        if spare := self._spare:
            self._spare = None
            spare.close()
        self._drop_copy()
        if self._registered:
            _open_here.remove(self._real)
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

    def _change_mode(self, mode: str, statement: str) -> None:
        """SQLite changes its journal mode only for a connection that has the file to itself."""
        with (
            self._lock,
            explained_faults(self.path),
            closing(sqlite.connect(self._real, patience=_CLOSING_SECONDS)) as connection,
        ):
            self._disconnect()
            try:
                sqlite.prepared(connection).execute(f"PRAGMA journal_mode = {mode}")
                connection.execute("BEGIN")
                wal.leave_mark(connection)
                connection.execute(statement)
                connection.commit()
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
        self._change_mode("DELETE", f"CREATE TABLE IF NOT EXISTS closed AS SELECT '{now}' AS at")

    def unseal(self) -> None:
        self._require_writable()
        if not self.closed:
            raise Refused(_("This campaign is not closed."))
        self._change_mode("WAL", "DROP TABLE IF EXISTS closed")
        self._drop_copy()
        self._make_current()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One consistent view of the file, which takes no write lock."""
        link = self._linked()
        try:
            with explained_faults(self.path), link.connection() as connection:
                connection.exec_driver_sql("BEGIN")
                yield connection
        finally:
            if link.access == "immutable=1" and link.changed():  # Without a lock, what was read may be of two times.
                raise refusal(_("{path} changed while it was being read. Try again."), self.path)

    @contextmanager
    def writing(self, *, foreign_keys: bool = True, migrating: bool = False) -> Iterator[Connection]:
        """One transaction, which holds the write lock from its first read."""
        if not migrating:
            self._require_writable()
        with explained_faults(self.path), self._linked().connection() as connection:
            connection.exec_driver_sql(f"PRAGMA foreign_keys = {int(foreign_keys)}")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            _check_version(self.path, format_version(connection))
            if not migrating and is_closed(connection):
                raise Refused(_(_CLOSED))
            yield connection
            wal.leave_mark(driver(connection))
            self._refuse_if_lost(closely=False)
            connection.commit()
            wal.checkpoint(driver(connection), _CHECKPOINT_SECONDS)
        with suppress(Refused):  # It is saved, and the next action will say what has happened since.
            self._linked()  # Takes note of the new mark.
        if self._spare:
            self._spare.renew_if_small()

    def data_version(self) -> int:
        """A number that changes whenever the file does. Cheap enough to poll."""
        with self._lock, explained_faults(self.path):
            link = self._linked()
            link.catch_up()
            return (self._links_made << 32) + link.version()  # Each link counts from the start again.

    def _copy_to(self, empty: Path) -> None:
        with self._linked(closely=True).connection() as connection:
            copy(driver(connection), empty)

    def backup(self, destination: Path, *, overwrite: bool = False) -> None:
        """A whole copy, safe while others write."""
        check_new_name(destination)
        self._linked()
        with explained_faults(destination):
            own = [Path(f"{self._real}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]
            if not self._loss and (destination.resolve() in own or identity(destination) == self._identity):
                raise refusal(_("{path} is the campaign itself. Give the copy another name."), destination)
        with new_file(destination, overwrite=overwrite) as draft:
            self._copy_to(draft)

    def back_up(self, occasion: backups.Occasion, number: int) -> Path:
        """One of the automatic backups."""
        return backups.back_up(self.path, self.backup, occasion, number)
