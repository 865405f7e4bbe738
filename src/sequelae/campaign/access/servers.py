"""The servers that are running on a campaign, as other processes see them."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from sequelae import library
from sequelae.campaign.access.addresses import Addresses
from sequelae.campaign.access.host import Serving, private_folder, write_private
from sequelae.errors import Refused

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Servers:
    """Each server has a file in a folder, and holds a lock for as long as its process lives."""

    def __init__(self, folder: Path, addresses: Addresses) -> None:
        self._folder = folder
        self._addresses = addresses

    @contextmanager
    def announcing(self) -> Iterator[Callable[[Serving], None]]:
        """Yield a function by which a server publishes its address and its guests."""
        path = private_folder(self._folder) / f"{os.getpid()}.json"

        def announce(serving: Serving) -> None:
            with suppress(Refused):  # Play goes on without the list.
                write_private(path, asdict(serving))
                self._addresses.remember(serving)

        try:
            with _lock_of(path):
                yield announce
        finally:
            _forget(path)

    def running(self) -> list[Serving]:
        """Return the servers that are running, and clear away the files of dead ones."""
        running = []
        for path in sorted(self._folder.glob("*.json")):
            with suppress(OSError, ValueError, TypeError):
                if _is_alive(path):
                    running.append(Serving(**json.loads(path.read_bytes())))
                else:
                    _forget(path)
        return running


def _lock_of(announcement: Path) -> "BaseFileLock":
    filelock = import_module("filelock")  # It is slow to import, and only a shared table needs it.
    lock: BaseFileLock = filelock.FileLock(announcement.with_suffix(".lock"), mode=library.PRIVATE_FILE)
    return lock


def _is_alive(announcement: Path) -> bool:
    try:
        with _lock_of(announcement).acquire(blocking=False):
            return False
    except TimeoutError:
        return True


def _forget(announcement: Path) -> None:
    with suppress(OSError):  # Windows cannot delete a file that is being read. The next reader deletes it.
        announcement.unlink(missing_ok=True)
        announcement.with_suffix(".lock").unlink(missing_ok=True)
