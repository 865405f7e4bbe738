"""The fields of armour and weapons, and how their raw values are checked and made into gear."""

from collections.abc import Mapping

from sequelae.campaign.actions.gear_lookup import Gear
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.fields import NAME, Field, FlagField, NumberField, RawValues, TextField, Values
from sequelae.rules.game import Game
from sequelae.rules.game_fields import damage_type_field, parse_covers, protection_field
from sequelae.rules.state import Character, Piece, Weapon
from sequelae.rules.vocabulary import find_key
from sequelae.rules.world import World
from sequelae.text import shortened

WORN = FlagField("worn", N_("Worn"), default=True)
COVERS = TextField("covers", N_("Covers"))
AGAINST = TextField("against", N_("Also against"))


def _typed_pairs(typed: str) -> dict[str, str]:
    parts = (part.partition("=") for part in typed.split(",") if part.strip())
    return {word: value for word, _equals, value in parts}


def _parse_against(game: Game, raw: object) -> dict[str, int]:
    """Return the protection against each other damage type, from `{"fire": 2}` or from text such as `fire=2,cold=3`."""
    is_typed = not isinstance(raw, Mapping)
    pairs = raw if isinstance(raw, Mapping) else _typed_pairs(str(raw or ""))
    against = {}
    for word, value in pairs.items():
        if not game.armour.extras:
            message = _("In {game} armour has its usual numbers only: use --protection, not --against.")
            raise Refused(message.format(game=game.title), field="against")
        key = find_key(word, damage_type_field(game, game.armour.extras).choices)
        if key is None:
            message = _("{field} takes {accepted}, not “{text}”.")
            details = {"field": _(AGAINST.label), "accepted": ", ".join(game.armour.extras), "text": shortened(word)}
            raise Refused(message.format(**details), field="against")
        field = NumberField(AGAINST.key if is_typed else key, game.harm.types[key].label, required=is_typed)
        if number := field.parse(value):
            against[key] = number
    return against


def weapon_options(context: CampaignContext, raw: RawValues) -> Values:
    """Return the checked options of a weapon, without the flags that are off."""
    options = context.options(lambda game: game.harm.weapon_fields, raw)
    options = {key: value for key, value in options.items() if value is not False}
    context.game.harm.check_weapon(options)
    return options


def gear_fields(game: Game, gear: Gear) -> tuple[Field, ...]:
    return (NAME, *((COVERS, protection_field(game), AGAINST, WORN) if gear == "armour" else game.harm.weapon_fields))


def armour_values(name: str, covers: object, protection: object, against: object, worn: object) -> RawValues:
    return {NAME.key: name, COVERS.key: covers, "protection": protection, AGAINST.key: against, WORN.key: worn}


def raw_values(item: Piece | Weapon) -> RawValues:
    """Return the raw values that `build_gear` would need to build this item again."""
    if isinstance(item, Weapon):
        return {NAME.key: item.name, **item.options}
    return armour_values(item.name, item.covers, item.protection, item.against, item.worn)


def build_gear(
    context: CampaignContext, gear: Gear, owner: Character | World, item_id: int, raw: RawValues
) -> Piece | Weapon:
    """Check raw values, and return the item that they describe."""
    game = context.game
    name = NAME.require(raw["name"])
    if gear == "weapons":
        return Weapon(id=item_id, name=name, options=weapon_options(context, {**raw, "name": None}))
    return Piece(
        id=item_id,
        name=name,
        covers=parse_covers(game, game.anatomy.body(owner) if isinstance(owner, Character) else None, raw["covers"]),
        protection=protection_field(game).require(raw["protection"]),
        against=_parse_against(game, raw["against"]),
        worn=WORN.require(raw["worn"]),
    )
