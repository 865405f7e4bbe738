"""Where campaigns are kept, and how a name finds one. Light to import."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import clean, fold_key, shortened

SUFFIX = ".sequelae"


@dataclass(frozen=True)
class Demo:
    """A campaign that ships as a script, described in the reader's language."""

    title: str
    game: str
    summary: str
    create: Callable[[], Path]
    """Plays the script into a new file in the user's folder."""


def home() -> Path:
    """The folder of this user's campaigns, settings and logs."""
    return Path(os.environ.get("SEQUELAE_HOME") or user_data_path("sequelae", appauthor=False))


def campaign_folder() -> Path:
    return home() / "campaigns"


def campaign_paths() -> list[Path]:
    """The campaigns in the user's folder and in ./campaigns, the last played first."""
    played = {}
    for folder in (campaign_folder(), Path("campaigns")):
        for path in folder.glob(f"*{SUFFIX}"):
            with suppress(OSError):  # It may be out of reach, or gone since it was listed.
                if path.is_file():
                    played[path.resolve()] = path.stat().st_mtime
    return sorted(played, key=lambda path: (-played[path], path))


def _is_path(name: str) -> bool:
    return name.endswith(SUFFIX) or Path(name).name != name


def path_for_new(name: str) -> Path:
    """Where `new NAME` puts a campaign: a path as it is, a bare name in the user's folder."""
    if not name.strip() or "\0" in name:
        raise Refused(_("A campaign needs a name."), field="name")
    if not _is_path(name):
        return campaign_folder() / f"{name}{SUFFIX}"
    try:
        return Path(name).expanduser()
    except (RuntimeError, ValueError):  # It starts with ~, but names nobody's folder.
        return Path(name)


def path_for_title(title: str, *, numbered: bool = False) -> Path:
    """A file in the user's folder for any title; with `numbered`, one that does not exist yet."""
    stem = re.sub(r'[<>:"/\\|?*]+', "-", clean(title)).strip(". ")[:50].strip() or "campaign"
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
    if _is_path(name) or os.path.isfile(exact):  # noqa: PTH113 - unlike Path's, it survives an over-long name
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
