"""The games that can be played: every folder of `games` whose `__init__` names a `GAME`, and game files."""

import importlib
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, cast

from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, _, speaking
from sequelae.rules.game import FILE_PREFIX, Game
from sequelae.rules.tables import Data
from sequelae.rules.vocabulary import CORE_PURPOSES
from sequelae.text import fold_key, shortened


def _folders() -> list[str]:
    return sorted((path.parent.name for path in Path(__file__).parent.glob("games/*/__init__.py")), reverse=True)


def _game_in(folder: str) -> type[Game] | None:
    return getattr(importlib.import_module(f"{__package__}.games.{folder}"), "GAME", None)


@cache
def games() -> dict[str, type[Game]]:
    return {game.id: game for game in map(_game_in, _folders()) if game}


def interpreter() -> Any:
    """The class of every game that comes from a file."""
    return importlib.import_module(f"{__package__}.games.any_game.game").FileGame


def game_of(file: Data) -> Game:
    return cast(Game, interpreter().read(file))


def title_of(game_id: str) -> str:
    return games()[game_id].title if game_id in games() else game_id.removeprefix(FILE_PREFIX)


def purposes_of(game: Game) -> dict[str, str]:
    """What a real die can be given for. One that is another game's is accepted, and is reported as unused."""
    others = {key: label for other in games().values() for key, label in other.purposes.items()}
    return {**CORE_PURPOSES, **others, **game.purposes}


def game_type(name: str) -> type[Game]:
    if name.startswith(FILE_PREFIX):
        return cast(type[Game], interpreter())
    folder = name.replace("-", "_")  # If it is there, the other games need not be loaded.
    if folder in _folders() and (game := _game_in(folder)) and game.id == name:
        return game
    for game in games().values():
        if fold_key(name) == fold_key(game.id):
            return game
    for code, game in product(LANGUAGES, games().values()):
        with speaking(code):
            if fold_key(name) == fold_key(game.title):
                return game
    message = _("There is no game “{text}”. The games are {games}, or a game file such as mine.toml.")
    raise Refused(message.format(text=shortened(name), games=", ".join(games())), field="rules")
