"""The header that identifies a campaign file and its format version. It is checked before SQLite opens the file."""

from pathlib import Path

from sqlalchemy import Connection

from sequelae.i18n import _
from sequelae.store import leftovers
from sequelae.store.disk import Identity, identity
from sequelae.store.faults import damaged, refusal
from sequelae.store.models import RevisionRow, create_table, session_on

FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"Sequ", "big")

_SQLITE_MAGIC = b"SQLite format 3\0"
_WAL_VERSION = b"\2"

open_files: list[Identity | None] = []
"""The files that this process has open, under whichever name.

Closing any descriptor of a file drops every POSIX lock that the process holds on it, SQLite's included, so these must
never be read directly.
"""


def format_version(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


def revision(version: int) -> str:
    """Return the Alembic revision that leads to a format version."""
    return f"{version:04}"


def stamp(connection: Connection) -> None:
    """Mark a new file as Alembic would, without the cost of importing Alembic."""
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")
    create_table(connection, RevisionRow)
    with session_on(connection) as session:
        session.add(RevisionRow(version_num=revision(FORMAT_VERSION)))


def _read_header(path: Path) -> bytes | None:
    """Return the header of a file, or None if this process has the file open and so must not read it."""
    if identity(path) in open_files:
        return None
    with path.open("rb") as file:
        return file.read(100)


def check_version(path: Path, version: int) -> None:
    """Refuse a file of a format that is newer than this program."""
    if version > FORMAT_VERSION:
        message = _("{path} comes from a newer Sequelae (format {found}; this one reads up to {known}). Upgrade first.")
        raise refusal(message, path, found=version, known=FORMAT_VERSION)


def check_header(path: Path) -> None:
    """Refuse a file that is foreign, too new or cut short."""
    if not path.is_file():
        raise refusal(_("There is no campaign at {path}."), path)
    header = _read_header(path)
    if header is None:
        return
    if not header.startswith(_SQLITE_MAGIC) or int.from_bytes(header[68:72], "big") != APPLICATION_ID:
        raise refusal(_("{path} is not a Sequelae campaign."), path)
    check_version(path, int.from_bytes(header[60:64], "big"))
    # SQLite notices missing pages, but would read the missing end of the last one as zeros.
    page_size = max(512, int.from_bytes(header[16:18], "big"))
    if path.stat().st_size % page_size and not leftovers.any_beside(path.resolve()):
        raise damaged(path, _("its end is missing"))


def uses_wal(path: Path) -> bool:
    """Return whether the file still uses a write-ahead log, as formats 1 and 2 did."""
    header = _read_header(path)
    return header is not None and header[18:19] == _WAL_VERSION
