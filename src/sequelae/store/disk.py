"""Files on the disk: their identity, names and permissions, and creating one atomically."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sequelae import library
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.store import leftovers
from sequelae.store.faults import explained_faults, refusal
from sequelae.text import is_plain, shortened

_NAME_BYTES = 240  # File systems allow 255, and SQLite adds a suffix for its journal.

Identity = tuple[int, int]


def identity(path: Path) -> Identity | None:
    """Return a file's device and inode, which survive a renaming or a write, or None if there is no such file."""
    with suppress(OSError):
        found = path.stat()
        return found.st_dev, found.st_ino
    return None


def withdraw_default_access(path: Path) -> None:
    """Remove the permissions that an older release left open to other users.

    If the file's group has write access, the group keeps its permissions, since someone granted that on purpose.
    """
    with suppress(OSError):  # It may not exist, or belong to another account.
        mode = stat.S_IMODE(path.stat().st_mode)
        withdrawn = stat.S_IRWXO if mode & stat.S_IWGRP else stat.S_IRWXO | stat.S_IRWXG
        path.chmod(mode & ~withdrawn)


def check_new_name(path: Path) -> None:
    """Refuse a file name that is too long, or that holds a control character."""
    try:
        fits = b"\0" not in os.fsencode(path) and len(os.fsencode(path.name)) <= _NAME_BYTES
    except UnicodeEncodeError:
        fits = False
    if not fits or not is_plain(path.name):
        message = _("A file name takes at most {limit} letters (fewer with accents) and no control code, not “{text}”.")
        raise Refused(message.format(limit=_NAME_BYTES, text=shortened(path.name)), field="name")


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield a private temporary file to fill, then move it to `path`. Only `overwrite` lets it replace a file."""
    check_new_name(path)
    exists = _("{path} already exists, and is left as it is.")
    with explained_faults(path):
        if path.exists() and not (overwrite and path.is_file()):
            raise refusal(exists, path)
        library.make_private_folder(path.parent)
        draft = path.with_name(f".{secrets.token_hex(6)}.sequelae.part")
        draft.touch(library.PRIVATE_FILE)
        try:
            yield draft
            if overwrite or not path.exists():  # What a former file of this name left must not be played into this one.
                leftovers.set_aside(path, leftovers.JOURNAL)
                leftovers.set_aside(path, leftovers.LOG)
            if overwrite:
                draft.replace(path)
                return
            try:
                os.link(draft, path)
            except FileExistsError:
                raise refusal(exists, path) from None
            except OSError:  # This file system has no hard links.
                path.touch(library.PRIVATE_FILE, exist_ok=False)
                draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
