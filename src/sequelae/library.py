"""Where campaigns are kept, and how a name finds one."""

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
"""The file names that Windows reserves, whatever the extension."""


class Demo(Value):
    """A campaign that ships as a script, described in the reader's language."""

    title: str
    game: str
    summary: str
    create: Callable[[], Path]
    """The function that plays the script into a new file in the user's folder, and returns its path."""


def unsent_folder(settings: Path) -> Path:
    """Return the folder of unsent notes that goes with a settings file."""
    return settings.with_suffix(".unsent")


def home() -> Path:
    """Return the folder of this user's campaigns, settings and logs."""
    return Path(os.environ.get("SEQUELAE_HOME") or user_data_path("sequelae", appauthor=False))


def make_private_folder(folder: Path) -> None:
    """Create a folder and any missing parents, accessible only to this user. An existing folder is left unchanged."""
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
    """Return a resolved path with the upper and lower case that it has on disk.

    On macOS, the name `neon` opens a file called `Neon`, but resolving the path does not correct its case.
    """
    if path.parent == path:
        return path
    folder = true_spelling(path.parent)
    names = _names_in(folder)
    alike = (name for name in sorted(names) if _caseless(name) == _caseless(path.name))
    return folder / (path.name if path.name in names else next(alike, path.name))


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


def campaign_paths() -> list[Path]:
    """Return the campaigns in the user's folder and in ./campaigns, the most recently played first."""
    played = {}
    for folder in (campaign_folder(), Path("campaigns")):
        for name in _names_in(folder):
            with suppress(OSError):  # It may be out of reach, or gone since it was listed.
                if name.endswith(SUFFIX) and (path := folder / name).is_file():
                    played[path.resolve()] = path.stat().st_mtime
    return sorted(played, key=lambda path: (-played[path], path))


def _portable(name: str) -> str:
    """Return the nearest file name that every system allows."""
    return _DEVICE.sub(r"\1-", _FORBIDDEN.sub("-", name))


def _check_file_name(path: Path) -> Path:
    """Refuse a name that Windows would misread. It silently writes `Act 2: Rain.csv` inside a file called `Act 2`."""
    if _WINDOWS and _portable(path.name) != path.name and path.name.lower() != os.devnull:
        message = _("Windows allows no file called “{name}”. Try “{other}”.")
        raise Refused(message.format(name=shortened(path.name), other=shortened(_portable(path.name))), field="file")
    return path


def path_of(name: str) -> Path:
    """Return the path that a user typed. Refuse one that the system cannot use, such as `~nobody-here/file`."""
    try:
        path = Path(name).expanduser()
        path.resolve()
    except (RuntimeError, OSError, ValueError) as error:
        message = _("“{name}” cannot be the name of a file.")
        raise Refused(message.format(name=shortened(name)), field="file") from error
    return _check_file_name(path)


def undropped(name: str) -> str:
    """Remove the quotes or the backslashes that a terminal adds to the name of a file that is dropped on it."""
    if not _WINDOWS and name.startswith(("/", "~", "'")) and not os.path.lexists(name):
        with suppress(ValueError):
            (name,) = shlex.split(name) if "\\" in name else [name]
    return name[1:-1] if len(name) > 1 and name[0] == name[-1] and name[0] in "'\"" else name


def is_path(name: str) -> bool:
    """Say whether a name is a path, rather than the name of a campaign in the user's folder."""
    return name.endswith(SUFFIX) or name == "." or "/" in name or os.sep in name


def path_for_new(name: str) -> Path:
    """Return where `new NAME` puts a campaign. A path is used as it is, and a bare name goes to the user's folder."""
    if not name.strip() or "\0" in name:
        raise Refused(_("A campaign needs a name."), field="name")
    if not is_path(name):
        return campaign_folder() / f"{_portable(name) if _WINDOWS else name}{SUFFIX}"
    try:
        return _check_file_name(Path(name).expanduser())
    except (RuntimeError, ValueError):  # It starts with ~, but names nobody's folder.
        return Path(name)


def path_for_title(title: str, *, numbered: bool = False) -> Path:
    """Return a path in the user's folder for any title. With `numbered`, return one that does not exist yet."""
    stem = _portable(clean(title).strip(". ")[:50].strip()) or "campaign"
    path = campaign_folder() / f"{stem}{SUFFIX}"
    number = 1
    while numbered and path.exists():
        number += 1
        path = path.with_name(f"{stem} {number}{SUFFIX}")
    return path


def find(name: str) -> Path:
    """Return the campaign file that a path or a name means. Refuse a name that is unknown or ambiguous."""
    exact = path_for_new(name)
    if not os.path.isfile(exact) and os.path.isfile(titled := path_for_title(name)) and not name.endswith(SUFFIX):  # noqa: PTH113
        return titled  # The title holds characters that a file name cannot.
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
    """Return the shortest name by which `find` reaches a campaign."""
    with suppress(Refused):
        if find(path.stem).resolve() == path.resolve():
            return path.stem
    return str(path)
