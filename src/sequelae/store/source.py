"""Where an open campaign is read from: its file, or a temporary copy if the file is lost or cannot be upgraded."""

import sqlite3
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.store import backups, file_format, leftovers
from sequelae.store.connections import HOT_JOURNAL, Connections, Write, copy, last_write
from sequelae.store.disk import check_new_name, identity, new_file
from sequelae.store.faults import explained_faults, refusal
from sequelae.store.safety_copy import SafetyCopy
from sequelae.store.sqlite import driver
from sequelae.text import shortened

Loss = Literal["gone", "replaced", "overwritten"]
"""The ways in which a file can be lost while it is open."""

_LOSSES: dict[Loss, str] = {
    "gone": N_("{path} was moved, renamed or deleted while it was open. Nothing was changed."),
    "replaced": N_("{path} was replaced by another file while it was open. Nothing was changed."),
    "overwritten": N_("{path} was written over while it was open. Nothing was changed."),
}


class Source:
    """Keeps the connections to a campaign file, notices when the file is lost, and makes copies of it."""

    def __init__(self, path: Path, *, unwritable: bool) -> None:
        self.path = path
        self.real = path.resolve()
        self._identity = identity(self.real)
        with explained_faults(path):
            self._uses_wal = file_format.uses_wal(self.real)
        self.unwritable = unwritable
        """True if the file is read-only for this user, or needs an upgrade for which the disk has no room."""
        self.loss: Loss | None = None
        self._rescued: Path | None = None
        self._safety_copy: SafetyCopy | None = None
        self._safety_copy_lags = False
        self._temporary: tempfile.TemporaryDirectory[str] | None = None
        """The folder of a temporary copy, which is read in place of the file."""
        self._connections: Connections | None = None
        self._times_connected = 0
        self._lock = threading.RLock()
        self._registered = True
        file_format.open_files.append(self._identity)

    def checked_connections(self, *, thorough: bool = False) -> Connections:
        """Return the connections to use, after checking that the file has not been moved, replaced or overwritten."""
        with self._lock, explained_faults(self.path):
            if not self._temporary and not self.loss:
                self._detect_loss(thorough=thorough)
                if self.is_lost_with_safety_copy:  # A program that stays open may be quit with no other action.
                    self._rescue()
            if self.loss and not self._temporary:
                raise refusal(f"{_(_LOSSES[self.loss])} {_('Open it again.')}", self.path)
            if not self._connections:
                self._connections = self._new_connections()
                self._times_connected += 1
            return self._connections

    def connections_and_version(self) -> tuple[Connections, int]:
        """Return the connections to use, and a number that changes whenever the file changes."""
        with self._lock:
            connections = self.checked_connections()
            # New connections count their versions from the start again.
            return connections, (self._times_connected << 32) + connections.version

    def _new_connections(self) -> Connections:
        if self._temporary:
            return Connections(Path(self._temporary.name, "copy"), "mode=rw")
        if self._uses_wal:  # Only its summary is being read, since opening it would have converted it.
            return Connections(self.real, "immutable=1")
        if not self.unwritable:
            leftovers.set_aside_if_foreign(self.real, leftovers.LOG)
            return Connections(self.real, "mode=rw")
        if not leftovers.beside(self.real, leftovers.LOG).exists():
            try:
                return Connections(self.real, "mode=ro")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != HOT_JOURNAL:
                    raise
        self._move_to_copy(partial(leftovers.copy_whole, self.real))
        return self._new_connections()

    def _move_to_copy(self, fill: Callable[[Path], None]) -> None:
        """Switch to reading a temporary copy, which is deleted when the file is closed."""
        temporary = tempfile.TemporaryDirectory(prefix="sequelae-")
        with explained_faults(self.path):
            Path(temporary.name, "copy").touch()
            fill(Path(temporary.name, "copy"))
        self.disconnect()
        self._temporary = temporary

    def read_from_copy(self) -> None:
        """Switch to a temporary copy of the file, unless one is being read already."""
        if not self._temporary:
            self._move_to_copy(self._copy_to)

    def leave_wal(self) -> None:
        """Take the file out of SQLite's write-ahead mode if it is in it. A read-only file is copied instead."""
        if not self._uses_wal:
            return
        if self.unwritable:
            self._move_to_copy(partial(leftovers.copy_whole, self.real))
            return
        with explained_faults(self.path):
            try:
                leftovers.leave_wal(self.real)
            except sqlite3.OperationalError as error:
                if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                    raise
                message = _("{path} is open in another terminal or program. Quit that first.")
                raise refusal(message, self.path) from error
        self._uses_wal = False

    def disconnect(self) -> None:
        with self._lock:
            if self._connections:
                self._connections.close()
                self._connections = None

    def drop_copy(self) -> None:
        self.disconnect()
        if self._temporary:
            self._temporary.cleanup()
            self._temporary = None

    def close(self) -> None:
        if self._safety_copy:
            self._safety_copy.stop()
        if self._connections and self._safety_copy:
            with suppress(Refused):  # If the file has just been lost, this saves a rescue copy.
                self.checked_connections(thorough=True)
        if safety_copy := self._safety_copy:
            self._safety_copy = None
            safety_copy.close()
        self.drop_copy()
        if self._registered:
            file_format.open_files.remove(self._identity)
            self._registered = False

    def keep_safety_copy(self) -> None:
        """Start keeping a private copy, from which the campaign can be rescued if its file is overwritten."""
        if not self._safety_copy and not self.unwritable:
            self._safety_copy = SafetyCopy(self.real, self._version_unless_lost, self._lock)
            self._safety_copy.renew_if_small()

    def note_write(self, connections: Connections, write: Write) -> None:
        """Remember a write that has been committed, so that it is not taken for the file being overwritten."""
        with self._lock:
            connections.last_write = max(write, connections.last_write or write)
        if self._safety_copy:
            self._safety_copy.renew_if_small()

    @property
    def is_lost_with_safety_copy(self) -> bool:
        return bool(self.loss and self._safety_copy)

    def _version_unless_lost(self, thorough: bool) -> int | None:
        with self._lock:
            self.checked_connections(thorough=thorough)
            version = self.connections_and_version()[1]
            return None if self._temporary else version

    def _detect_loss(self, *, thorough: bool) -> None:
        """If the file has been lost, note how, and switch to a temporary copy of what can be saved."""
        if (found := identity(self.real)) != self._identity:
            if self._connections:
                self._move_to_copy(self._connections.rescue)
            self.loss = "replaced" if found else "gone"
        elif self._connections and self._connections.overwritten(thorough=thorough):
            self.loss = "overwritten"
            expected = self._connections.last_write
            self.disconnect()
            if copied := self._safety_copy and self._safety_copy.copy:
                self._safety_copy_lags = last_write(copied) != expected
                self._move_to_copy(partial(copy, copied))

    def _rescue(self) -> None:
        if not self._rescued and self.path.parent.is_dir():
            with suppress(Refused):
                self._rescued = self.automatic_backup("rescue", 1)

    def refuse_if_lost(self, *, thorough: bool) -> None:
        """Refuse to go on if the open campaign file is no longer safe on disk, as when it was deleted or replaced.

        A rescue copy is saved first, because a script stops at its first refusal and would have no later chance.
        """
        self.checked_connections(thorough=thorough)
        if not self.loss:
            return
        self._rescue()
        if not self._rescued:
            advice = _("Save a copy before you quit.")
        elif self._safety_copy_lags:
            advice = _("A copy, which may lack the last actions, is in {copy}")
        else:
            advice = _("A copy with every action is in {copy}")
        name = Path(self.path.name)  # Two whole paths would not fit the app's message line.
        raise refusal(f"{_(_LOSSES[self.loss])} {advice}", name, copy=shortened(str(self._rescued), 300))

    def _copy_to(self, empty: Path) -> None:
        with self.checked_connections(thorough=True).connection() as connection:
            copy(driver(connection), empty)

    def backup(self, destination: Path, *, overwrite: bool = False) -> None:
        """Copy the whole file to `destination`. This is safe while others write."""
        check_new_name(destination)
        self.checked_connections()
        with explained_faults(destination):
            own = [leftovers.beside(self.real, suffix) for suffix in ("", leftovers.JOURNAL, leftovers.LOG)]
            if not self.loss and (destination.resolve() in own or identity(destination) == self._identity):
                raise refusal(_("{path} is the campaign itself. Give the copy another name."), destination)
        with new_file(destination, overwrite=overwrite) as draft:
            self._copy_to(draft)

    def automatic_backup(self, occasion: backups.Occasion, number: int) -> Path:
        """Make an automatic backup in the campaign's folder of backups, and return its path."""
        return backups.back_up(self.path, self.backup, occasion, number)
