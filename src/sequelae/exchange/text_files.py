"""Reading and writing a user's text files, without ever losing one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import clean, shortened

_DATABASE = b"SQLite format 3\0"
_CAMPAIGN_ENDINGS = (".sequelae", ".sequelae-wal", ".sequelae-shm")


class FileExists(Refused):
    """The caller may ask the user, and try again with `force`."""


def _refusal(message: str, path: Path | str, **details: object) -> Refused:
    return Refused(message.format(name=shortened(str(path), 200), **details), field="file")


@contextmanager
def _explained(path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _refusal(_("“{name}” cannot be used: {reason}."), path, reason=error.strerror) from error
    except (RuntimeError, ValueError) as error:
        raise _refusal(_("“{name}” cannot be the name of a file."), path) from error


def typed_path(name: str) -> Path:
    if not (name := clean(name)):
        raise Refused(_("Type the name of a file."), field="file")
    with _explained(name):
        return Path(name).expanduser().absolute()


def read_text(path: Path, most_bytes: int) -> str:
    with _explained(path):
        if path.exists() and not path.is_file():
            raise _refusal(_("“{name}” is not an ordinary file."), path)
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise _refusal(_("“{name}” is too large: at most {size} kB are read."), path, size=most_bytes // 1000)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise _refusal(_("“{name}” is not UTF-8 text, at line {line}. Save it as UTF-8."), path, line=line) from None


def _check_replaceable(path: Path) -> None:
    if not path.is_file():
        raise _refusal(_("“{name}” is not an ordinary file."), path)
    with path.open("rb") as file:
        if path.name.endswith(_CAMPAIGN_ENDINGS) or file.read(len(_DATABASE)) == _DATABASE:
            raise _refusal(_("“{name}” is a campaign or another database, which is never replaced."), path)


def _create(path: Path, data: bytes) -> None:
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except OSError:
        path.unlink()
        raise


def write_text(path: Path, text: str, *, force: bool = False) -> None:
    """A file that exists is replaced only with `force`, and only once the new one is whole."""
    with _explained(path):
        if not path.exists():
            _create(path, text.encode())
            return
        _check_replaceable(path)
        if not force:
            raise FileExists(_("“{name}” is already there.").format(name=shortened(str(path), 200)), field="file")
        target = path.resolve()
        draft = target.with_name(f".sequelae-{os.getpid()}.part")
        _create(draft, text.encode())
        draft.chmod(target.stat().st_mode)
        draft.replace(target)
