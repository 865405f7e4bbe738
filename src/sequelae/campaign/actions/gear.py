"""Armour and weapons, on a character or (with no owner) in the campaign's catalogue."""

from bisect import bisect_left
from copy import deepcopy
from typing import Any, ClassVar, Literal

import msgspec
from msgspec.structs import asdict

from sequelae.campaign import names
from sequelae.campaign.actions.base import Action, NothingChanged, Raw, check_unchanged, refuse_others
from sequelae.campaign.actions.characters import fitted_covers
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.gear_names import exact_gear_matches, partial_gear_matches
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.events.characters import GearChange, GearChanged
from sequelae.rules.fields import NAME, Field, FlagField, NumberField, TextField
from sequelae.rules.game import Game
from sequelae.rules.game_fields import damage_type_field, parse_covers, protection_field
from sequelae.rules.state import Character, Piece, Weapon, World
from sequelae.rules.vocabulary import find_key
from sequelae.text import shortened
from sequelae.value import replace

Gear = Literal["armour", "weapons"]
WORN = FlagField("worn", N_("Worn"), default=True)
_COVERS = TextField("covers", N_("Covers"))
_AGAINST = TextField("against", N_("Also against"))
_MISSING = {"armour": N_("There is no armour called “{name}”."), "weapons": N_("There is no weapon called “{name}”.")}


def starter_set(game: Game, gear: Gear) -> dict[str, Any]:
    """The catalogue that comes with the tables, by key, named in the reader's language. Its ids are negative."""
    entries = getattr(game.tables.catalogue, gear)
    kind: Any = Piece if gear == "armour" else Weapon
    return {
        key: kind(id=-number, name=str(entry.name), **entry.model_dump(exclude={"name", "origin"}))
        for number, (key, entry) in enumerate(entries.items(), start=1)
    }


def find_gear(
    context: CampaignContext, gear: Gear, ref: Ref, *owners: Character | World, starters: bool = False
) -> Any:
    """The first of the owners to have it wins, then the starter set. Starter gear answers in either language."""
    shelves: list[list[Any]] = [getattr(owner, gear) for owner in owners]
    # Shelves are in the order of their ids, and an import may edit thousands of items.
    for shelf in shelves if isinstance(ref, int) else ():
        if (at := bisect_left(shelf, ref, key=lambda item: item.id)) < len(shelf) and shelf[at].id == ref:
            return shelf[at]
    game = context.game
    matches = next(filter(None, (exact_gear_matches(game, ref, shelf) for shelf in shelves)), [])
    if starters:
        if matches and not names.exact_matches(ref, matches):
            matches = matches[:1]  # Of several copies of a starter entry, its other names mean the first.
        starter = starter_set(game, gear)
        shelves.append(list(starter.values()))
        if not matches and ref in starter:
            matches = [starter[str(ref)]]
        matches = matches or exact_gear_matches(game, ref, shelves[-1])[:1]
    matches = matches or next(filter(None, (partial_gear_matches(game, ref, shelf) for shelf in shelves)), [])
    return names.only_match(ref, matches, [item for shelf in shelves for item in shelf], _(_MISSING[gear]), "item")


def _owner(context: CampaignContext, ref: Ref | None) -> Character | World:
    return context.world if ref is None else context.character(ref)


def _record(context: CampaignContext, owner: Character | World, item: Piece | Weapon, change: GearChange) -> None:
    character = owner if isinstance(owner, Character) else None
    context.record(GearChanged.of(change, item), character, secret=character is None)


def _parse_against(game: Game, raw: Raw | str) -> dict[str, int]:
    """From `{"fire": 2}` or `fire=2,cold=3`."""
    pairs = (
        raw if not isinstance(raw, str) else dict(part.partition("=")[::2] for part in raw.split(",") if part.strip())
    )
    against = {}
    for word, value in pairs.items():
        key = find_key(word, damage_type_field(game, game.armour_extras).choices)
        if not game.armour_extras:
            message = _("In {game} armour has its usual numbers only: use --protection, not --against.")
            raise Refused(message.format(game=game.title), field="against")
        if key is None:
            message = _("{field} takes {accepted}, not “{text}”.")
            details = {"field": _(_AGAINST.label), "accepted": ", ".join(game.armour_extras), "text": shortened(word)}
            raise Refused(message.format(**details), field="against")
        typed = isinstance(raw, str)
        if number := NumberField("against" if typed else key, game.damage_types[key].label, required=typed).parse(
            value
        ):
            against[key] = number
    return against


def weapon_options(context: CampaignContext, raw: Raw) -> dict[str, Any]:
    options = context.options(lambda game: game.weapon_fields, raw)
    options = {key: value for key, value in options.items() if value is not False}
    context.game.check_weapon(options)
    return options


def _fields(game: Game, gear: Gear) -> tuple[Field, ...]:
    return (NAME, *((_COVERS, protection_field(game), _AGAINST, WORN) if gear == "armour" else game.weapon_fields))


def _values(item: Piece | Weapon) -> dict[str, Any]:
    """What `_made` would make it from."""
    own = item.options if isinstance(item, Weapon) else {key: val for key, val in vars(item).items() if key != "id"}
    return {"name": item.name, **own}


def _made(context: CampaignContext, gear: Gear, owner: Character | World, item_id: int, raw: Raw) -> Piece | Weapon:
    game, name = context.game, NAME.require(raw["name"])
    if gear == "weapons":
        return Weapon(id=item_id, name=name, options=weapon_options(context, {**raw, "name": None}))
    return Piece(
        id=item_id,
        name=name,
        covers=parse_covers(game, game.body(owner) if isinstance(owner, Character) else None, raw["covers"]),
        protection=protection_field(game).require(raw["protection"]),
        against=_parse_against(game, raw["against"]),
        worn=WORN.require(raw["worn"]),
    )


class AddGear(Action):
    gear: ClassVar[Gear]
    owner: Ref | None
    name: str

    def values(self) -> Raw:
        return asdict(self)

    def made(self, context: CampaignContext) -> Piece | Weapon:
        return _made(context, self.gear, _owner(context, self.owner), context.new_id(self.gear), self.values())

    def apply(self, context: CampaignContext) -> None:
        owner = _owner(context, self.owner)
        getattr(owner, self.gear).append(item := self.made(context))
        _record(context, owner, item, "added")


class AddArmour(AddGear):
    kind, gear = "add-armour", "armour"
    covers: str | list[str]
    protection: str | list[Any]
    against: Raw | str = ""
    worn: bool = True


class AddWeapon(AddGear):
    kind, gear = "add-weapon", "weapons"
    options: Raw

    def values(self) -> Raw:
        return {**self.options, "name": self.name}


class EditGear(Action):
    gear: ClassVar[Gear]
    owner: Ref | None
    item: Ref
    values: Raw
    """Any of `name` and what it was made from."""
    expected: Raw = msgspec.field(default_factory=dict)

    def apply(self, context: CampaignContext) -> None:
        owner, fields = _owner(context, self.owner), _fields(context.game, self.gear)
        old = find_gear(context, self.gear, self.item, owner)
        shown = _values(old)
        new = _made(context, self.gear, owner, old.id, shown | dict(self.values))
        refuse_others(self.values, fields)
        for item in fields:
            if item.key in self.values:
                check_unchanged(item, self.expected, shown.get(item.key, False if item.kind == "flag" else None))
        if not (changed := {key for key, value in vars(new).items() if value != getattr(old, key)}):
            raise NothingChanged()
        vars(old).update(vars(new))
        _record(context, owner, old, "edited" if changed != {"worn"} else "worn" if old.worn else "taken-off")


class EditArmour(EditGear):
    kind, gear = "edit-armour", "armour"


class EditWeapon(EditGear):
    kind, gear = "edit-weapon", "weapons"


class RemoveGear(Action):
    kind = "remove-gear"
    gear: Gear
    owner: Ref | None
    item: Ref

    def apply(self, context: CampaignContext) -> None:
        owner = _owner(context, self.owner)
        item = find_gear(context, self.gear, self.item, owner)
        getattr(owner, self.gear).remove(item)
        _record(context, owner, item, "removed")


class CopyGear(Action):
    """Copy from a character, or from the catalogue and its starter set, to a character or to the catalogue."""

    kind = "copy-gear"
    gear: Gear
    source: Ref | None
    item: Ref
    owner: Ref | None

    def apply(self, context: CampaignContext) -> None:
        original = find_gear(context, self.gear, self.item, _owner(context, self.source), starters=self.source is None)
        owner, item = _owner(context, self.owner), replace(deepcopy(original), id=context.new_id(self.gear))
        if isinstance(item, Piece):
            item.worn = True
            if isinstance(owner, Character):
                item.covers = fitted_covers(item, context.game.body(owner), context.game.bodies.values(), "item")
        getattr(owner, self.gear).append(item)
        _record(context, owner, item, "added")
