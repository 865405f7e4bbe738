"""A user's text files: their names as typed, and their encoding."""

from pathlib import Path

from sequelae.errors import Refused
from sequelae.exchange import files
from sequelae.i18n import _
from sequelae.text import clean, shortened


def typed_path(name: str) -> Path:
    if not (name := clean(name)):
        raise Refused(_("Type the name of a file."), field="file")
    try:
        return Path(name).expanduser().absolute()
    except (RuntimeError, OSError) as error:
        message = _("“{name}” cannot be the name of a file.")
        raise Refused(message.format(name=shortened(name)), field="file") from error


def read_text(path: Path, megabytes: int, campaign: Path) -> str:
    data = files.read(path, megabytes, campaign)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        message = _("“{name}” is not UTF-8 text, at line {line}. Save it as UTF-8.")
        line = data.count(b"\n", 0, error.start) + 1
        raise Refused(message.format(name=files.shown(path), line=line), field="file") from None
