"""What the guests' processes have in common, whichever way the guests came in."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Generic, Protocol, TypeVar

from sequelae import library
from sequelae.campaign import private_folder, ssh_folder
from sequelae.value import Value

REFUSED = 2
"""The exit code of a process that has told its guest why they cannot play."""
# What Python needs to find its packages, and the time zone for the dates of game sessions.
_INHERITED = ("HOME", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "LD_LIBRARY_PATH", "TZ")
_INHERITED_ON_WINDOWS = ("SYSTEMROOT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "PATH")


class GuestConfig(Value):
    """All that a guest's process is told about its guest and its campaign."""

    campaign: str
    user: str
    gm: bool
    characters: list[int]
    settings: str
    own_keys: str
    language: str
    environment: dict[str, str]


def log_path() -> Path:
    """Return the path of the log that receives the errors of the guests' processes."""
    return ssh_folder() / "guests.log"


def open_log() -> BinaryIO:
    """Open the log of the guests' processes for appending. Only its owner may read it."""
    private_folder(ssh_folder())
    log_path().touch()
    log_path().chmod(library.PRIVATE_FILE)
    return log_path().open("ab")


def guest_environment() -> dict[str, str]:
    """Return the few environment variables that a guest's process gets."""
    names = _INHERITED + _INHERITED_ON_WINDOWS if os.name == "nt" else _INHERITED
    inherited = {name: os.environ[name] for name in names if name in os.environ}
    return inherited | {"SEQUELAE_HOME": str(library.home().absolute()), "PYTHONUTF8": "1"}


class Process(Protocol):
    """A process that has loaded the app, and waits to be told who its guest is."""

    @property
    def alive(self) -> bool: ...

    def end(self) -> object:
        """Stop the process, without waiting for it."""


ProcessT = TypeVar("ProcessT", bound=Process)


class ProcessPool(Generic[ProcessT]):
    """A pool that keeps one process started in advance, which spares the next guest a second of imports."""

    def __init__(self, start: Callable[[], ProcessT]) -> None:
        self._start = start
        self._spare: ProcessT | None = None

    def prepare(self) -> None:
        """Start a process for the next guest, unless one is waiting."""
        with suppress(OSError):  # The next guest will try again.
            self._spare = self._spare or self._start()

    def take(self) -> ProcessT:
        """Return a live process, and start another for the next guest."""
        process = self._spare
        self._spare = None
        if process and not process.alive:
            process.end()
            process = None
        process = process or self._start()
        self.prepare()
        return process

    def close(self) -> None:
        if self._spare:
            self._spare.end()
            self._spare = None
