"""The tables of complications and sequelae, as the forms offer them."""

from collections.abc import Mapping

from sequelae.campaign import CharacterView, WoundView
from sequelae.i18n import _
from sequelae.rules.game import Game
from sequelae.rules.tables import Affliction
from sequelae.rules.vocabulary import ORIGINS
from sequelae.rules.wording.descriptions import sequelae_at
from sequelae.rules.wounds import CUSTOM, suited
from sequelae.text import fold
from sequelae.tui.widgets.entries import HOUSE_MARK
from sequelae.tui.widgets.styled_text import TextPart, text


def table_choices(table: Mapping[str, Affliction], fitting: list[str] | None = None) -> dict[str, str]:
    """Return the entries' names by key, in alphabetical order. Those not in `fitting` come last, and are marked."""
    names = dict(sorted(((key, str(entry.name)) for key, entry in table.items()), key=lambda pair: fold(pair[1])))
    if fitting is None:
        return names
    others = {key: _("{name} (unusual here)").format(name=name) for key, name in names.items() if key not in fitting}
    return {key: name for key, name in names.items() if key in fitting} | others


def complication_choices(game: Game, wound: WoundView) -> dict[str, str]:
    table = game.tables.complications
    return table_choices(table, suited(table, game.anatomy.part_of(wound.location), wound.type, wound.worst_grade))


def sequela_choices(game: Game, location: str, wound: WoundView | None) -> dict[str, str]:
    part = game.anatomy.part_of(location)
    table = sequelae_at(game, location)
    if wound is None:
        return table_choices(table)
    return table_choices(table, [key for key, row in table.items() if row.suits(part, wound.type, wound.worst_grade)])


def origin_text(game: Game, table: str, key: str, *, reworded: bool = False) -> str:
    """Return where a complication or a sequela comes from, in words."""
    if key == CUSTOM or reworded:
        return _("in the GM's words")
    origin = game.origin(f"{table}.{key}")
    return _("from our house tables") if origin == "house" else _(ORIGINS[origin])


def slowdown_text(game: Game, *, grave: bool, with_origin: bool) -> str:
    """Return a sentence on how much a complication slows healing, or nothing if it does not.

    Without its origin, a house rule still has its sign.
    """
    rules = game.tables.afflictions
    rule = "grave_slowdown" if grave and rules.grave_slowdown > rules.slowdown else "slowdown"
    factor = rules.grave_slowdown if rule == "grave_slowdown" else rules.slowdown
    if factor == 1:
        return ""
    words = _("Healing takes twice as long.") if factor == 2 else _("Healing takes {factor} times as long.")
    origin = game.origin(f"afflictions.{rule}")
    return words.format(factor=factor) + origin_note(origin, _(ORIGINS[origin]), in_full=with_origin)


def origin_note(origin: str, words: str, *, in_full: bool) -> str:
    """Return what follows a rule on the screen: these words for its origin, or else only the sign of a house rule."""
    if in_full:
        return f"  {words}"
    return f"\xa0{HOUSE_MARK}" if origin == "house" else ""


def entry_preview(game: Game, table: str, key: str | None, location: str = "", *, with_origin: bool) -> TextPart:
    """Return an entry's description, for a form's preview. Without its origin, a house rule still has its sign."""
    entry = (sequelae_at(game, location) if table == "sequelae" else game.tables.complications).get(key or "")
    if not key or not entry:
        return ""
    note = origin_note(game.origin(f"{table}.{key}"), origin_text(game, table, key), in_full=with_origin)
    return text(str(entry.description), (note, "aside"))


def location_choices(character: CharacterView) -> dict[str, str]:
    return {key: _(location.label) for key, location in character.body.locations.items()}
