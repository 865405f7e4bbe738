"""Armour and weapons, on a character or (with no owner) in the campaign's catalogue."""

from copy import deepcopy
from dataclasses import field, replace
from typing import Any, Literal

from sequelae.campaign import names
from sequelae.campaign.actions.base import Action, Raw, check_unchanged, edit, nothing_changed, refuse_others
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.fields import NAME, PROTECTION, Field, parse_covers
from sequelae.rules.game import AnyGame
from sequelae.rules.state import Character, Piece, Weapon, World
from sequelae.rules.vocabulary import DAMAGE_TYPES, find_key
from sequelae.text import fold_key, shortened

Gear = Literal["armour", "weapons"]
WORN = Field("worn", "flag", N_("Worn"), default=True)
_COVERS = Field("covers", "text", N_("Covers"))
_AGAINST = Field("against", "text", N_("Also against"))
_MISSING = {"armour": N_("There is no armour called “{name}”."), "weapons": N_("There is no weapon called “{name}”.")}


def starter_set(game: AnyGame, gear: Gear) -> dict[str, Any]:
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
    """The first of the owners to have it wins, then the starter set, which answers in either language."""
    shelves: list[list[Any]] = [getattr(owner, gear) for owner in owners]
    matches = next(filter(None, (names.exact_matches(ref, shelf) for shelf in shelves)), [])
    if starters:
        starter = starter_set(context.game, gear)
        shelves.append(list(starter.values()))
        for key, entry in getattr(context.game.tables.catalogue, gear).items():
            known_as = (starter[key].id, *map(fold_key, (key, entry.name.en, entry.name.fr)))
            if not matches and (ref if isinstance(ref, int) else fold_key(ref)) in known_as:
                matches = [starter[key]]
    matches = matches or next(filter(None, (names.partial_matches(ref, shelf) for shelf in shelves)), [])
    return names.only_match(ref, matches, [item for shelf in shelves for item in shelf], _(_MISSING[gear]), "item")


def _owner(context: CampaignContext, ref: Ref | None) -> Character | World:
    return context.world if ref is None else context.character(ref)


def _record(context: CampaignContext, owner: Character | World, item: Piece | Weapon, change: str) -> None:
    character = owner if isinstance(owner, Character) else None
    details = {key: deepcopy(value) for key, value in vars(item).items() if key != "id"}
    kind = "armour" if isinstance(item, Piece) else "weapon"
    context.record(kind, character, secret=character is None, change=change, item=details)


def _parse_against(game: AnyGame, raw: Raw | str) -> dict[str, int]:
    """From `{"fire": 2}` or `fire=2,cold=3`."""
    pairs = (
        raw if not isinstance(raw, str) else dict(part.partition("=")[::2] for part in raw.split(",") if part.strip())
    )
    against = {}
    for word, value in pairs.items():
        key = find_key(word, {extra: DAMAGE_TYPES[extra] for extra in game.armour_extras})
        if not game.armour_extras:
            message = _("In {game} armour has its three numbers only: use --protection, not --against.")
            raise Refused(message.format(game=game.title), field="against")
        if key is None:
            message = _("{field} takes {accepted}, not “{text}”.")
            details = {"field": _(_AGAINST.label), "accepted": ", ".join(game.armour_extras), "text": shortened(word)}
            raise Refused(message.format(**details), field="against")
        typed = isinstance(raw, str)
        if number := Field("against" if typed else key, "number", DAMAGE_TYPES[key], required=typed).parse(value):
            against[key] = number
    return against


def weapon_options(context: CampaignContext, raw: Raw) -> dict[str, Any]:
    options = context.options(lambda game: game.weapon_fields, raw)
    options = {key: value for key, value in options.items() if value is not False}
    context.game.explain_weapon(options)  # It refuses what the game cannot use.
    return options


class AddArmour(Action):
    kind = "add-armour"
    owner: Ref | None
    name: str
    covers: str | list[str]
    protection: str | list[Any]
    against: Raw | str = ""
    worn: bool = True

    def piece(self, context: CampaignContext) -> Piece:
        return Piece(
            id=context.new_id("armour"),
            name=NAME.parse(self.name),
            covers=parse_covers(self.covers),
            protection=PROTECTION.parse(self.protection),
            against=_parse_against(context.game, self.against),
            worn=WORN.parse(self.worn),
        )

    def apply(self, context: CampaignContext) -> None:
        owner = _owner(context, self.owner)
        owner.armour.append(piece := self.piece(context))
        _record(context, owner, piece, "added")


class EditArmour(Action):
    kind = "edit-armour"
    owner: Ref | None
    item: Ref
    values: Raw
    """Any of `name`, `covers`, `protection`, `against` and `worn`."""
    expected: Raw = field(default_factory=dict)

    def apply(self, context: CampaignContext) -> None:
        owner = _owner(context, self.owner)
        piece: Piece = find_gear(context, "armour", self.item, owner)
        before = deepcopy(piece)
        refuse_others(self.values, (NAME, _COVERS, PROTECTION, _AGAINST, WORN))
        edit(piece, (NAME, PROTECTION, WORN), self.values, self.expected)
        if "covers" in self.values:
            check_unchanged(_COVERS, self.expected, piece.covers)
            piece.covers = parse_covers(self.values["covers"])
        if "against" in self.values:
            check_unchanged(_AGAINST, self.expected, piece.against)
            piece.against = _parse_against(context.game, self.values["against"])
        if piece == before:
            raise nothing_changed()
        only_worn = replace(before, worn=piece.worn) == piece
        _record(context, owner, piece, ("worn" if piece.worn else "taken-off") if only_worn else "edited")


class AddWeapon(Action):
    kind = "add-weapon"
    owner: Ref | None
    name: str
    options: Raw

    def apply(self, context: CampaignContext) -> None:
        owner = _owner(context, self.owner)
        name, options = NAME.parse(self.name), weapon_options(context, self.options)
        owner.weapons.append(weapon := Weapon(id=context.new_id("weapons"), name=name, options=options))
        _record(context, owner, weapon, "added")


class EditWeapon(Action):
    kind = "edit-weapon"
    owner: Ref | None
    item: Ref
    values: Raw
    """Any of `name` and the game's weapon fields."""
    expected: Raw = field(default_factory=dict)

    def apply(self, context: CampaignContext) -> None:
        owner = _owner(context, self.owner)
        weapon: Weapon = find_gear(context, "weapons", self.item, owner)
        before = deepcopy(weapon)
        edit(weapon, (NAME,), self.values, self.expected)
        for item in context.game.weapon_fields:
            check_unchanged(item, self.expected, weapon.options.get(item.key, False if item.kind == "flag" else None))
        weapon.options = weapon_options(context, weapon.options | {k: v for k, v in self.values.items() if k != "name"})
        if weapon == before:
            raise nothing_changed()
        _record(context, owner, weapon, "edited")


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
            item.worn, item.covers = True, parse_covers(item.covers)
        getattr(owner, self.gear).append(item)
        _record(context, owner, item, "added")
