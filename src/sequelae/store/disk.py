"""A file on the disk: its name, and making it whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.store import wal
from sequelae.store.faults import explained_faults, refusal
from sequelae.text import is_plain, shortened

_NAME_BYTES = 240  # File systems allow 255, and SQLite adds a suffix for its log.


def check_new_name(path: Path) -> None:
    try:
        fits = b"\0" not in os.fsencode(path) and len(os.fsencode(path.name)) <= _NAME_BYTES
    except UnicodeEncodeError:
        fits = False
    if not fits or not is_plain(path.name):
        message = _("A file name takes at most {limit} letters (fewer with accents) and no control code, not “{text}”.")
        raise Refused(message.format(limit=_NAME_BYTES, text=shortened(path.name)), field="name")


@contextmanager
def new_file(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Build a file under another name, so that it appears whole or not at all, and over another only if told to."""
    check_new_name(path)
    exists = _("{path} already exists, and is left as it is.")
    with explained_faults(path):
        if path.exists() and not (overwrite and path.is_file()):
            raise refusal(exists, path)
        wal.tidy(path)
        if wal.log_of(path).exists():  # The file is open, or a former one of this name has left actions there.
            raise refusal(exists, wal.log_of(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{secrets.token_hex(6)}.sequelae.part")
        draft.touch()
        try:
            yield draft
            if overwrite:
                draft.replace(path)
                return
            try:
                os.link(draft, path)
            except FileExistsError:
                raise refusal(exists, path) from None
            except OSError:  # This file system has no hard links.
                path.touch(exist_ok=False)
                draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
