"""Read a game file, and export or import a campaign's house rules as TOML."""

from pathlib import Path
from textwrap import wrap

import tomli_w

from sequelae.campaign import Campaign, Views, rule_book
from sequelae.campaign.actions import AFFLICTION_TABLES, ChangeRules
from sequelae.errors import Refused
from sequelae.exchange.toml import read_toml
from sequelae.i18n import _
from sequelae.rules.game import Game
from sequelae.rules.tables import Data, faulty, leaves, nested
from sequelae.text import fold, shortened


def to_toml(views: Views, *, everything: bool = False) -> str:
    """Return the campaign's house rules as TOML. With `everything`, include the values that were not changed."""
    game = views.game()
    values = {rule.key: rule.value for rule in rule_book(views) if everything or rule.origin == "table"}
    notes = [
        _("Rule values for {game}, as this table plays it. Not all of them are the game's own.").format(
            game=game.title
        ),
        _("Importing this file replaces all the house rules of a campaign: a value left out is the original again."),
    ]
    if everything:
        notes.append(_("While “complete” is true, a complication or a sequela left out is no longer drawn."))
    header = "".join(f"# {line}\n" for note in notes for line in wrap(note, 110))
    marks = {"game": game.id} | ({"complete": True} if everything else {})
    return f"{header}\n{tomli_w.dumps(marks | nested(values))}"


def _disable_missing_entries(game: Game, values: Data) -> Data:
    """Return the overrides that switch off the complications, sequelae and effects that a complete file omits."""
    present = {".".join(key.split(".")[:2]) for key in values}
    entries = (f"{table}.{key}" for table in AFFLICTION_TABLES for key in game.base[table])
    effects = leaves(game.base.get("effects", {}), "effects.")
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
        raise faulty("game", cause.format(other=shortened(written_for), game=game.id))
    if not isinstance(complete := data.pop("complete", False), bool):
        raise faulty("complete", _("it must be true or false"))
    values = dict(leaves(data))
    return ChangeRules(values | (_disable_missing_entries(game, values) if complete else {}), whole=True)
