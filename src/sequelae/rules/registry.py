"""Find the games that can be played: each folder of `games` whose `__init__` names a `GAME`, and game files."""

import importlib
from collections.abc import Iterable
from functools import cache
from itertools import product
from pathlib import Path
from types import ModuleType

from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, _, speaking
from sequelae.rules.game import FILE_PREFIX, Game
from sequelae.rules.raw_tables import DEMO_LIST, Data
from sequelae.rules.vocabulary import CORE_PURPOSES
from sequelae.text import fold_key, shortened


def _folders() -> list[str]:
    return sorted((path.parent.name for path in Path(__file__).parent.glob("games/*/__init__.py")), reverse=True)


def demo_lists() -> list[Path]:
    """Return the files in which the games list their demos. No game is imported."""
    return sorted(Path(__file__).parent.glob(f"games/*/{DEMO_LIST}"))


def _game_in(folder: str) -> type[Game] | None:
    return getattr(importlib.import_module(f"{__package__}.games.{folder}"), "GAME", None)


@cache
def games() -> dict[str, type[Game]]:
    """Return the class of every built-in game, by id."""
    return {game.id: game for game in map(_game_in, _folders()) if game}


def _file_games() -> ModuleType:
    """Import the interpreter of game files dynamically, like the other games, so that the core imports no game."""
    return importlib.import_module(f"{__package__}.games.any_game.game")


def interpreter() -> type[Game]:
    """Return the class that implements all games defined by game files."""
    game: type[Game] = _file_games().FileGame
    return game


def game_of(file: Data) -> Game:
    """Return the game that the content of a game file describes, or refuse it."""
    game: Game = _file_games().FileGame.read(file)
    return game


def _with_id(game_id: str) -> type[Game] | None:
    """Return the built-in game of that id. Only the folders whose names start with the id are imported."""
    folders = (folder for folder in _folders() if folder.startswith(game_id.replace("-", "_")))
    return next((game for game in map(_game_in, folders) if game and game.id == game_id), None)


def title_of(game_id: str) -> str:
    game = _with_id(game_id)
    return game.title if game else game_id.removeprefix(FILE_PREFIX)


def purposes_of(game: Game, named: Iterable[str]) -> dict[str, str]:
    """Return the label of each purpose that a real die can be given for.

    If the game lacks one of the `named` purposes, those of the other games are included, so that such a die is reported
    as unused rather than refused.
    """
    own = {**CORE_PURPOSES, **game.words.purposes}
    if all(purpose in own for purpose in named):
        return own
    others = {key: label for other in games().values() for key, label in other.words.purposes.items()}
    return {**CORE_PURPOSES, **others, **game.words.purposes}


def game_type(name: str) -> type[Game]:
    """Return the class of the game that has this id or title, in any language, or refuse."""
    if name.startswith(FILE_PREFIX):
        return interpreter()
    if found := _with_id(name):
        return found
    for game in games().values():
        if fold_key(name) == fold_key(game.id):
            return game
    for code, game in product(LANGUAGES, games().values()):
        with speaking(code):
            if fold_key(name) == fold_key(game.title):
                return game
    message = _("There is no game “{text}”. The games are {games}, or a game file such as mine.toml.")
    raise Refused(message.format(text=shortened(name), games=", ".join(games())), field="rules")
