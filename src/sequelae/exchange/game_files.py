"""The game of a new campaign: one of ours by its name, or the GM's own from a file."""

from pathlib import Path

from sequelae import library
from sequelae.errors import Refused
from sequelae.exchange.toml import read_toml
from sequelae.i18n import _, labelled
from sequelae.rules.game import Game
from sequelae.rules.registry import game_of, game_type
from sequelae.text import shortened


def read_game(path: Path) -> Game:
    """Return the game that a game file describes. The game's title defaults to the name of the file."""
    if not (file := read_toml(path)):
        raise Refused(_("“{name}” holds no rule.").format(name=shortened(path.name)), field="file")
    try:
        return game_of({"title": path.stem} | file)
    except Refused as refusal:
        message = labelled(shortened(path.name), refusal)
        raise Refused(message, field="file") from None


def game_named(name: str) -> Game:
    """Return the built-in game of that name or, if the name is a path, the game in that file."""
    is_file = Path(name).suffix or library.is_path(name)
    return read_game(library.path_of(name)) if is_file else game_type(name)()
