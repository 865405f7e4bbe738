"""The games that can be played: every folder of `games` whose `__init__` names a `GAME`."""

import importlib
from functools import cache
from pathlib import Path

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.game import AnyGame
from sequelae.rules.vocabulary import CORE_PURPOSES
from sequelae.text import fold_key, shortened


def _folders() -> list[str]:
    return sorted((path.parent.name for path in Path(__file__).parent.glob("games/*/__init__.py")), reverse=True)


def _game_in(folder: str) -> type[AnyGame] | None:
    return getattr(importlib.import_module(f"{__package__}.games.{folder}"), "GAME", None)


@cache
def games() -> dict[str, type[AnyGame]]:
    return {game.id: game for game in map(_game_in, _folders()) if game}


def purposes_of(game: AnyGame) -> dict[str, str]:
    """What a real die can be given for. One that is another game's is accepted, and is reported as unused."""
    others = {key: label for other in games().values() for key, label in other.purposes.items()}
    return {**CORE_PURPOSES, **others, **game.purposes}


def game_type(name: str) -> type[AnyGame]:
    folder = name.replace("-", "_")  # If it is there, the other games need not be loaded.
    if folder in _folders() and (game := _game_in(folder)) and game.id == name:
        return game
    for game in games().values():
        if fold_key(name) in (fold_key(game.id), fold_key(game.title)):
            return game
    message = _("There is no game “{text}”. The games are {games}.")
    raise Refused(message.format(text=shortened(name), games=", ".join(games())), field="rules")
