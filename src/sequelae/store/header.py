"""What the first bytes of a file say, before SQLite can touch it."""

from pathlib import Path

from sequelae.i18n import _
from sequelae.store import file_format, leftovers
from sequelae.store.disk import Identity, identity
from sequelae.store.faults import damaged, refusal

_SQLITE_MAGIC = b"SQLite format 3\0"
_WAL_VERSION = b"\2"

open_here: list[Identity | None] = []
"""The files that this process has open, under whichever name.

Closing any descriptor of a file drops every POSIX lock that the process holds on it, SQLite's included, so these must
never be read directly.
"""


def _read(path: Path) -> bytes | None:
    if identity(path) in open_here:
        return None
    with path.open("rb") as file:
        return file.read(100)


def check_version(path: Path, version: int) -> None:
    if version > file_format.FORMAT_VERSION:
        message = _("{path} comes from a newer Sequelae (format {found}; this one reads up to {known}). Upgrade first.")
        raise refusal(message, path, found=version, known=file_format.FORMAT_VERSION)


def check_header(path: Path) -> None:
    """Refuse a file that is foreign, too new or cut short."""
    if not path.is_file():
        raise refusal(_("There is no campaign at {path}."), path)
    header = _read(path)
    if header is None:
        return
    if not header.startswith(_SQLITE_MAGIC) or int.from_bytes(header[68:72], "big") != file_format.APPLICATION_ID:
        raise refusal(_("{path} is not a Sequelae campaign."), path)
    check_version(path, int.from_bytes(header[60:64], "big"))
    # SQLite notices missing pages, but would read the missing end of the last one as zeros.
    page_size = max(512, int.from_bytes(header[16:18], "big"))
    if path.stat().st_size % page_size and not leftovers.any_beside(path.resolve()):
        raise damaged(path, _("its end is missing"))


def uses_wal(path: Path) -> bool:
    """Tell whether the file is still as formats 1 and 2 kept it, with a write-ahead log."""
    header = _read(path)
    return header is not None and header[18:19] == _WAL_VERSION
