"""The demo campaigns: scripts that ship with the package."""

import tempfile
from functools import partial
from pathlib import Path

from sequelae import library
from sequelae.cli.call import Invocation
from sequelae.cli.commands import COMMANDS
from sequelae.cli.script import run_script
from sequelae.errors import Refused
from sequelae.i18n import N_, _, language, speaking
from sequelae.library import Demo
from sequelae.value import Value

_PACKAGED = Path(__file__).parents[1] / "campaigns"
# An editable install runs from the repository, where they are not inside the package.
FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "campaigns"


class Script(Value):
    """The script of a demo, in one language."""

    file: str
    title: str
    language: str


_NEON_RAIN = (Script("neon-rain.txt", "Neon Rain", "en"), Script("pluie-de-neon.txt", "Pluie de néon", "fr"))
_MARCHES = (Script("les-marches-de-cendre.txt", "Les Marches de Cendre", "fr"),)
_BARROW = (
    Script("the-salt-barrow.txt", "The Salt Barrow", "en"),
    Script("le-tertre-de-sel.txt", "Le Tertre de sel", "fr"),
)
_FORD = (
    Script("the-toll-at-harrow-ford.txt", "The Toll at Harrow Ford", "en"),
    Script("le-peage-du-gue.txt", "Le Péage du gué", "fr"),
)
_BELL = (
    Script("the-drowned-bell.txt", "The Drowned Bell", "en"),
    Script("la-cloche-noyee.txt", "La Cloche noyée", "fr"),
)
_DEMOS = (
    (_NEON_RAIN, "L'Age du Silicium", N_("Cyberpunk. The fourth game session, in mid-fight on a rooftop.")),
    (_MARCHES, "Par le Fer et par le Verbe", N_("Fantasy, written in French. A night attack on a burning mill.")),
    (_BARROW, N_("Fifth edition"), N_("Adventurers in mid-fight in a tomb, with one of them dying.")),
    (_FORD, N_("d100 hit locations"), N_("A second fight at a ford, six weeks after the first one broke a leg.")),
    (_BELL, N_("Harm and stress"), N_("A crew of thieves, with the harm and the stress that a score has left them.")),
)
"""Each demo's scripts, the title of its game and a line about it. The titles are here so that no game is imported."""
SCRIPTS = tuple(script for versions, _game, _summary in _DEMOS for script in versions)


def demos() -> list[Demo]:
    """Return each demo once, in the reader's language if it has been written in that language."""
    found = []
    for versions, game, summary in _DEMOS:
        script = next((version for version in versions if version.language == language()), versions[0])
        found.append(Demo(script.title, _(game), _(summary), partial(create, script)))
    return found


def create(demo: Script) -> Path:
    """Play a demo in a temporary folder, copy the finished campaign to the user's folder, and return its path."""
    try:
        with (
            tempfile.TemporaryDirectory() as folder,
            Invocation(COMMANDS, str(Path(folder, f"demo{library.SUFFIX}")), scripted=True) as invocation,
            (FOLDER / demo.file).open(encoding="utf-8") as source,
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
