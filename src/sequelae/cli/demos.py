"""The demo campaigns: scripts that ship with the package. Each game lists its own in `demos.toml`."""

import tempfile
from functools import partial
from pathlib import Path

import msgspec

from sequelae import library
from sequelae.cli.call import Invocation
from sequelae.cli.commands import COMMANDS
from sequelae.cli.script import run_script
from sequelae.errors import Refused
from sequelae.i18n import _, language, speaking
from sequelae.library import Demo
from sequelae.rules.raw_tables import shipped
from sequelae.rules.registry import demo_lists
from sequelae.value import Value, replace

_PACKAGED = Path(__file__).parents[1] / "campaigns"
# An editable install runs from the repository, where they are not inside the package.
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "campaigns"


class Script(Value):
    """The script of a demo, in one language."""

    file: str
    title: str
    language: str
    folder: Path = FOLDER

    @property
    def path(self) -> Path:
        return self.folder / self.file


class _Listing(Value, forbid_unknown_fields=True):
    """One demo, as a game's `demos.toml` lists it. Its texts are given by language."""

    game: dict[str, str]
    """The title of the game. It is repeated here so that listing the demos imports no game."""
    summary: dict[str, str]
    scripts: list[Script]
    rank: int = 100
    """The place of the demo in the list of campaigns, where a lower rank comes first."""


def _listings() -> list[_Listing]:
    """Return the demos of every game, in order. No script is read."""
    found = []
    for path in demo_lists():
        for listing in msgspec.convert(shipped(path)["demos"], list[_Listing]):
            located = [_located(script, path.parent) for script in listing.scripts]
            found.append(replace(listing, scripts=located))
    return sorted(found, key=lambda listing: listing.rank)


def _located(script: Script, game_folder: Path) -> Script:
    """Return a script with its folder, which is that of its game if the file is there."""
    return replace(script, folder=game_folder) if (game_folder / script.file).is_file() else script


def scripts() -> list[Script]:
    """Return the scripts of every demo, in every language."""
    return [script for listing in _listings() for script in listing.scripts]


def demos() -> list[Demo]:
    """Return each demo once, in the reader's language if it has been written in that language."""
    found = []
    for listing in _listings():
        script = next((script for script in listing.scripts if script.language == language()), listing.scripts[0])
        found.append(Demo(script.title, listing.game[language()], listing.summary[language()], partial(create, script)))
    return found


def create(demo: Script) -> Path:
    """Play a demo in a temporary folder, copy the finished campaign to the user's folder, and return its path."""
    try:
        with (
            tempfile.TemporaryDirectory() as folder,
            Invocation(COMMANDS, str(Path(folder, f"demo{library.SUFFIX}")), scripted=True) as invocation,
            demo.path.open(encoding="utf-8") as source,
        ):
            # Gear from the starter set is named in the language of the moment.
            with speaking(demo.language):
                list(run_script(invocation, source))
            path = library.path_for_title(demo.title, numbered=True)
            invocation.open().backup(path)
    except OSError as error:
        message = _("“{name}” cannot be used: {reason}.")
        raise Refused(message.format(name=error.filename or demo.title, reason=error.strerror)) from error
    return path
