"""The games that can be played: every folder here whose `__init__` names a `GAME`."""

import importlib
from functools import cache
from pathlib import Path

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.game import AnyGame
from sequelae.text import fold_key, shortened


@cache
def games() -> dict[str, type[AnyGame]]:
    folders = sorted(path.parent.name for path in Path(__file__).parent.glob("*/__init__.py"))
    modules = (importlib.import_module(f"{__package__}.{folder}") for folder in reversed(folders))
    return {module.GAME.id: module.GAME for module in modules if hasattr(module, "GAME")}


def game_type(name: str) -> type[AnyGame]:
    for game in games().values():
        if fold_key(name) in (fold_key(game.id), fold_key(game.title)):
            return game
    message = _("There is no game “{text}”. The games are {games}.")
    raise Refused(message.format(text=shortened(name), games=", ".join(games())), field="rules")
