"""Read a game file, and export or import a campaign's house rules as TOML."""

from pathlib import Path
from textwrap import wrap

import tomli_w

from sequelae import library
from sequelae.campaign import Campaign, Views, rule_book
from sequelae.campaign.actions import AFFLICTION_TABLES, ChangeRules
from sequelae.errors import Refused
from sequelae.exchange.toml import read_toml
from sequelae.i18n import _, labelled
from sequelae.rules.game import Game
from sequelae.rules.raw_tables import Data, leaves, nested, table_at
from sequelae.rules.registry import game_of, game_type
from sequelae.rules.tables import rule_refusal
from sequelae.text import fold, shortened


def to_toml(views: Views, *, everything: bool = False) -> str:
    """Return the campaign's house rules as TOML. With `everything`, include the values that were not changed."""
    game = views.game()
    values = {
        rule.key: rule.value for rule in rule_book(views, with_unused=True) if everything or rule.origin == "table"
    }
    notes = [
        _("Rule values for {game}, as this table plays it. Not all of them are the game's own.").format(
            game=game.title
        ),
        _("Importing this file replaces all the house rules of a campaign: a value left out is the original again."),
    ]
    if everything:
        notes.append(_("While “complete” is true, a complication or a sequela left out is no longer drawn."))
    header = "".join(f"# {line}\n" for note in notes for line in wrap(note, 110))
    marks: Data = {"game": game.id}
    if everything:
        marks["complete"] = True
    return f"{header}\n{tomli_w.dumps(marks | nested(values))}"


def _disable_missing_entries(game: Game, values: Data) -> Data:
    """Return the overrides that switch off the complications, sequelae and effects that a complete file omits."""
    present = {".".join(key.split(".")[:2]) for key in values}
    entries = (f"{table}.{key}" for table in AFFLICTION_TABLES for key in table_at(game.base, table))
    effects = leaves(table_at(game.base, "effects"), "effects.")
    unused: Data = {f"{entry}.types": [] for entry in entries if entry not in present}
    return unused | {key: 0 for key, _value in effects if key not in values}


def from_toml(campaign: Campaign, path: Path) -> ChangeRules:
    """Return the action that replaces the campaign's house rules with the file's. The action checks the values."""
    game = campaign.views.game()
    data = read_toml(path, campaign.path)
    if not data:
        raise Refused(_("“{name}” holds no rule.").format(name=shortened(path.name)), field="file")
    if fold(written_for := str(data.pop("game", game.id))) != fold(game.id):
        cause = _("the file is for “{other}”, and this campaign plays {game}")
        raise rule_refusal("game", cause.format(other=shortened(written_for), game=game.id))
    if not isinstance(complete := data.pop("complete", False), bool):
        raise rule_refusal("complete", _("it must be true or false"))
    values = dict(leaves(data))
    if complete:
        values |= _disable_missing_entries(game, values)
    return ChangeRules(values, whole=True)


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
