"""Errors of the disk and of SQLite, turned into refusals that name the file."""

import errno
import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.store.json_columns import InvalidJson
from sequelae.text import shortened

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
_NO_ROOM_FOR_LOG = "SQLITE_IOERR_SHMSIZE"  # The write-ahead log of an older format needs 32 kB for its index.
_SYSTEM_FAULTS = {errno.ENOSPC: "SQLITE_FULL", errno.EDQUOT: "SQLITE_FULL", errno.EROFS: "SQLITE_READONLY"}


class DiskFull(Refused):
    """There was no room to write."""


def refusal(message: str, path: Path, **details: object) -> Refused:
    """Return a refusal whose `message` has `{path}` filled in with the path, shortened and safe to print."""
    return Refused(message.format(path=shortened(str(path), 300), **details))


def damaged(path: Path, detail: object) -> Refused:
    return refusal(_(_DAMAGED), path, detail=detail)


def _fault(code: str, path: Path, detail: object) -> Refused:
    refused = refusal(_(_FAULTS[code]), path, detail=detail)
    return DiskFull(str(refused)) if code == "SQLITE_FULL" else refused


@contextmanager
def explained_faults(path: Path) -> Iterator[None]:
    """Turn an error of the disk or of SQLite into a refusal. An error that is our own bug is raised unchanged."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        name = getattr(cause, "sqlite_errorname", "")
        code = "SQLITE_FULL" if name == _NO_ROOM_FOR_LOG else "_".join(name.split("_")[:2])
        if str(cause).startswith(("no such table", "no such column", "Could not decode", "malformed JSON")):
            code = "SQLITE_CORRUPT"
        if code not in _FAULTS:
            raise
        raise _fault(code, path, cause) from error
    except (json.JSONDecodeError, InvalidJson) as error:
        raise damaged(path, error) from error
    except OSError as error:
        code = _SYSTEM_FAULTS.get(error.errno or 0, "SQLITE_IOERR")
        raise _fault(code, path, error.strerror) from error
