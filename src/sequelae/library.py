"""Where campaigns are kept, and how a name finds one. Light to import."""

import os
import re
import shlex
import sys
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import clean, fold_key, shortened
from sequelae.value import Value

SUFFIX = ".sequelae"
PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700
_WINDOWS = sys.platform == "win32"
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]+')
_DEVICE = re.compile(r"^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)
"""Names that Windows keeps for itself, whatever the extension."""


class Demo(Value):
    """A campaign that ships as a script, described in the reader's language."""

    title: str
    game: str
    summary: str
    create: Callable[[], Path]
    """Plays the script into a new file in the user's folder."""


def unsent_folder(settings: Path) -> Path:
    """Where the user who has those settings keeps the notes that they are typing."""
    return settings.with_suffix(".unsent")


def home() -> Path:
    """The folder of this user's campaigns, settings and logs."""
    return Path(os.environ.get("SEQUELAE_HOME") or user_data_path("sequelae", appauthor=False))


def make_private_folder(folder: Path) -> None:
    """Make a folder, and those above it that are missing, for this user alone. One that exists is left as it is."""
    if folder.parent != folder and not folder.parent.exists():
        make_private_folder(folder.parent)
    folder.mkdir(PRIVATE_FOLDER, exist_ok=True)


def write_private(path: Path, text: str) -> None:
    """Write a file that only this user may read, and make its folder if need be."""
    make_private_folder(path.parent)
    path.touch(PRIVATE_FILE)
    path.chmod(PRIVATE_FILE)
    path.write_text(text, encoding="utf-8", errors="replace")


def campaign_folder() -> Path:
    return home() / "campaigns"


def _names_in(folder: Path) -> list[str]:
    try:
        return [path.name for path in folder.iterdir()]
    except OSError:
        return []


def true_spelling(path: Path) -> Path:
    """A resolved path as its folders list it: on macOS, `neon` opens `Neon`, and `resolve` does not say so."""
    if path.parent == path:
        return path
    folder = true_spelling(path.parent)
    names = _names_in(folder)
    alike = (name for name in sorted(names) if _caseless(name) == _caseless(path.name))
    return folder / (path.name if path.name in names else next(alike, path.name))


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


def campaign_paths() -> list[Path]:
    """The campaigns in the user's folder and in ./campaigns, the last played first."""
    played = {}
    for folder in (campaign_folder(), Path("campaigns")):
        for name in _names_in(folder):
            with suppress(OSError):  # It may be out of reach, or gone since it was listed.
                if name.endswith(SUFFIX) and (path := folder / name).is_file():
                    played[path.resolve()] = path.stat().st_mtime
    return sorted(played, key=lambda path: (-played[path], path))


def _portable(name: str) -> str:
    """The nearest name that every system allows a file."""
    return _DEVICE.sub(r"\1-", _FORBIDDEN.sub("-", name))


def _check_file_name(path: Path) -> Path:
    """Windows would take `Act 2: Rain.csv` for a hidden part of a file called `Act 2`, and say nothing."""
    if _WINDOWS and _portable(path.name) != path.name and path.name.lower() != os.devnull:
        message = _("Windows allows no file called “{name}”. Try “{other}”.")
        raise Refused(message.format(name=shortened(path.name), other=shortened(_portable(path.name))), field="file")
    return path


def path_of(name: str) -> Path:
    """Refuses a name that the system cannot take for a path, such as `~nobody-here/file`."""
    try:
        path = Path(name).expanduser()
        path.resolve()
    except (RuntimeError, OSError, ValueError) as error:
        message = _("“{name}” cannot be the name of a file.")
        raise Refused(message.format(name=shortened(name)), field="file") from error
    return _check_file_name(path)


def undropped(name: str) -> str:
    """A terminal spells a file that is dropped on it for a shell: in quotes, or with backslashes."""
    if not _WINDOWS and name.startswith(("/", "~", "'")) and not os.path.lexists(name):
        with suppress(ValueError):
            (name,) = shlex.split(name) if "\\" in name else [name]
    return name[1:-1] if len(name) > 1 and name[0] == name[-1] and name[0] in "'\"" else name


def is_path(name: str) -> bool:
    """As opposed to the name of a campaign in the user's folder."""
    return name.endswith(SUFFIX) or name == "." or "/" in name or os.sep in name


def path_for_new(name: str) -> Path:
    """Where `new NAME` puts a campaign: a path as it is, a bare name in the user's folder."""
    if not name.strip() or "\0" in name:
        raise Refused(_("A campaign needs a name."), field="name")
    if not is_path(name):
        return campaign_folder() / f"{_portable(name) if _WINDOWS else name}{SUFFIX}"
    try:
        return _check_file_name(Path(name).expanduser())
    except (RuntimeError, ValueError):  # It starts with ~, but names nobody's folder.
        return Path(name)


def path_for_title(title: str, *, numbered: bool = False) -> Path:
    """A file in the user's folder for any title; with `numbered`, one that does not exist yet."""
    stem = _portable(clean(title).strip(". ")[:50].strip()) or "campaign"
    path, number = campaign_folder() / f"{stem}{SUFFIX}", 1
    while numbered and path.exists():
        number += 1
        path = path.with_name(f"{stem} {number}{SUFFIX}")
    return path


def find(name: str) -> Path:
    """The campaign that a path or a name means."""
    exact = path_for_new(name)
    if not os.path.isfile(exact) and os.path.isfile(titled := path_for_title(name)) and not name.endswith(SUFFIX):  # noqa: PTH113
        return titled  # Its title holds what a file name cannot.
    if is_path(name) or os.path.isfile(exact):  # noqa: PTH113 - unlike Path's, it survives an over-long name
        return exact
    known = campaign_paths()
    matches = [path for path in known if fold_key(path.stem) == fold_key(name)]
    if len(matches) == 1:
        return matches[0]
    if os.path.isfile(name):  # noqa: PTH113
        return Path(name)
    if matches:
        message = _("“{name}” could be {candidates}.")
        raise Refused(message.format(name=shortened(name), candidates=", ".join(map(str, matches))))
    message = _("There is no campaign named “{name}”.").format(name=shortened(name))
    hint = _("There are: {candidates}.").format(candidates=", ".join(path.stem for path in known)) if known else ""
    raise Refused(f"{message} {hint}".strip())


def name_of(path: Path) -> str:
    """The shortest way to name that campaign to `find`."""
    with suppress(Refused):
        if find(path.stem).resolve() == path.resolve():
            return path.stem
    return str(path)
