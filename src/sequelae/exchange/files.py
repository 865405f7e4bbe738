"""Read a file that the user names, within a size limit, and write a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sequelae import library
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import clean, shortened

MEGABYTE = 1_000_000
SQLITE_MAGIC = b"SQLite format 3\0"


class Exists(Refused):
    """A refusal to overwrite a file, which the user can overrule."""


def shown(path: Path) -> str:
    """Return a path that is short enough for a message."""
    return shortened(str(path), 200)


def typed_path(name: str) -> Path:
    """Return the absolute path that the user typed or dropped into a field of the app."""
    if not (name := library.undropped(clean(name))):
        raise Refused(_("Type the name of a file."), field="file")
    return library.path_of(name).absolute()


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the errors that come from using a path into a refusal that names the path and the reason."""
    try:
        yield
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        message = _("“{name}” cannot be used: {reason}.")
        raise Refused(message.format(name=shown(path), reason=reason), field="file") from error


def _refuse_campaign(path: Path, campaign: Path | None) -> None:
    # Compared without being opened: closing any descriptor of the campaign would drop SQLite's locks on it.
    for suffix in ("", "-journal") if campaign else ():
        with suppress(OSError):
            if path.samefile(f"{campaign}{suffix}"):
                raise Refused(_("{path} is the campaign itself.").format(path=shown(path)), field="file")


def read(path: Path, megabytes: int, campaign: Path | None = None) -> bytes:
    """Return the content of a file. Refuse a file that is missing, too large, or the open campaign itself."""
    with explained(path):
        _refuse_campaign(path, campaign)
        if not path.is_file():
            raise Refused(_("There is no file at {path}.").format(path=shown(path)), field="file")
        if path.stat().st_size > megabytes * MEGABYTE:
            message = _("{path} is too large: the limit is {limit} MB.")
            raise Refused(message.format(path=shown(path), limit=megabytes), field="file")
        return path.read_bytes()


def write(path: Path, content: bytes, campaign: Path, *, force: bool, shared: bool = False) -> None:
    """Write a file atomically. Only its owner may read it, unless `shared` says that it holds no secret.

    With `force`, an existing file is replaced, unless that file is a campaign.
    """
    exists = Exists(_("{path} already exists. Add --force to replace it.").format(path=shown(path)), field="file")
    with explained(path):
        _refuse_campaign(path, campaign)
        target = path.resolve()
        if target.exists():
            _check_replaceable(target)
            if not force:
                raise exists
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            draft.touch(0o666 if shared else library.PRIVATE_FILE, exist_ok=False)
            with draft.open("wb") as file:
                if shared:
                    with suppress(OSError):  # What replaces a private file is private too.
                        shutil.copymode(target, draft)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if not force:
                try:
                    target.touch(exist_ok=False)
                except FileExistsError:
                    raise exists from None
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _check_replaceable(path: Path) -> None:
    if path.is_file():
        with path.open("rb") as file:
            if file.read(len(SQLITE_MAGIC)) != SQLITE_MAGIC:
                return
    message = _("{path} is a campaign or a folder, which an export never replaces.")
    raise Refused(message.format(path=shown(path)), field="file")
