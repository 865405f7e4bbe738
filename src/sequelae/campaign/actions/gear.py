"""The actions that add, change, copy and remove gear, on a character or (with no owner) in the catalogue."""

from abc import abstractmethod
from collections.abc import Sequence
from copy import deepcopy
from typing import ClassVar, Self

from sequelae.campaign.actions.base import Action, NothingChanged, Number, Proposal
from sequelae.campaign.actions.edits import Edit, check_unchanged
from sequelae.campaign.actions.gear_lookup import Gear, as_wielded, find_gear
from sequelae.campaign.actions.gear_values import (
    AGAINST,
    COVERS,
    WORN,
    armour_values,
    build_gear,
    gear_fields,
    raw_values,
)
from sequelae.campaign.actions.inputs import refuse_unknown_keys
from sequelae.campaign.actions.purchases import PRICE, Purchase
from sequelae.campaign.actions.sheet_values import fitted_covers
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import _, labelled
from sequelae.rules import possessions
from sequelae.rules.events import Event
from sequelae.rules.events.characters import GearChange, GearChanged, WeaponChanged
from sequelae.rules.fields import AMMO, NAME, PIECE_WEAR, RawValues
from sequelae.rules.game import Game
from sequelae.rules.state import Character, Piece, Weapon
from sequelae.rules.wording.descriptions import piece_text
from sequelae.rules.wording.phrases import covers_text
from sequelae.rules.world import World
from sequelae.value import replace


def _give(owner: Character | World, item: Piece | Weapon) -> None:
    if isinstance(item, Piece):
        owner.armour.append(item)
    else:
        owner.weapons.append(item)


def _knew_ammunition(events: Sequence[Event]) -> bool:
    """Return whether these events gave a weapon that has ammunition. No event from before format 3 did."""
    return any(isinstance(event, WeaponChanged) and AMMO.key in event.item.options for event in events)


def _owner(context: CampaignContext, ref: Ref | None) -> Character | World:
    return context.world if ref is None else context.character(ref)


def _record(context: CampaignContext, owner: Character | World, item: Piece | Weapon, change: GearChange) -> None:
    character = owner if isinstance(owner, Character) else None
    context.record(GearChanged.of(change, item), character, secret=character is None)


def _figures_text(game: Game, item: Piece | Weapon) -> str:
    return piece_text(game, item) if isinstance(item, Piece) else game.harm.explain_weapon(item.options)


def _protection_change(game: Game, wearer: Character, piece: Piece) -> str:
    """Say how a new piece would change the wearer's protection, as in `Protection: trunk 2/5/1 → 3/6/2`."""
    if not game.armour.protects_locations:
        return ""
    dressed = replace(wearer, armour=[*wearer.armour, piece])
    body = game.anatomy.body(wearer)

    def totals(character: Character, place: str) -> str:
        return "/".join(str(game.armour.protection(character, place, column).total) for column in game.armour.columns)

    places_by_change: dict[str, list[str]] = {}
    for place in body.locations:
        if place in piece.covers:
            places_by_change.setdefault(f"{totals(wearer, place)} → {totals(dressed, place)}", []).append(place)
    changes = (f"{covers_text(game, places, body)} {change}" for change, places in places_by_change.items())
    return labelled(_("Protection"), ", ".join(changes))


def _purchase_of(item: Piece | Weapon, buyer: Character, price: Number | None) -> Purchase:
    """Return the action that adds an item with these very figures to a character."""
    checked_price = PRICE.parse(price)
    if isinstance(item, Weapon):
        return AddWeapon(buyer.id, item.name, item.options, price=checked_price)
    return AddArmour(buyer.id, item.name, item.covers, item.protection, item.against, item.worn, price=checked_price)


class AddGear(Purchase):
    """Add a new item to a character or, if the owner is None, to the catalogue."""

    gear: ClassVar[Gear]
    owner: Ref | None
    name: str

    @abstractmethod
    def values(self) -> RawValues:
        """Return the raw values of the new item, by the keys of its fields."""

    def complete(self, context: CampaignContext, owner: Character, item: Piece | Weapon) -> None:
        """Add what a new item has on a character's sheet, and never in the catalogue."""

    def apply(self, context: CampaignContext) -> None:
        owner = _owner(context, self.owner)
        item = build_gear(context, self.gear, owner, context.new_id(self.gear), self.values())
        _give(owner, item)
        if isinstance(owner, Character):
            self.complete(context, owner, item)
        _record(context, owner, item, "added")
        self.pay(context, owner)

    def buyer(self) -> Ref | None:
        return self.owner

    def for_buyer(self, buyer: Ref) -> Self:
        return replace(self, owner=buyer)

    def checked(self, context: CampaignContext, buyer: Character) -> Purchase:
        return _purchase_of(build_gear(context, self.gear, buyer, 0, self.values()), buyer, self.price)

    def goods(self) -> str:
        return NAME.require(self.name)

    def _sample(self, context: CampaignContext) -> Piece | Weapon | None:
        """Return the item without giving it to anyone, or None if the rules no longer accept its figures."""
        try:
            return build_gear(context, self.gear, context.seen_character(self.owner) or context.world, 0, self.values())
        except Refused:
            return None

    def figures(self, context: CampaignContext) -> str:
        item = self._sample(context)
        return _figures_text(context.game, item) if item else ""

    def effect(self, context: CampaignContext, buyer: Character) -> str:
        item = self._sample(context)
        return _protection_change(context.game, buyer, item) if isinstance(item, Piece) else ""


class AddArmour(AddGear):
    """Add a new piece of armour."""

    kind = "add-armour"
    needs = "armour"
    gear = "armour"

    covers: str | list[str]
    protection: str | Sequence[Number]
    against: RawValues | str = ""
    worn: bool = True
    wear: Number = 0

    def values(self) -> RawValues:
        return armour_values(self.name, self.covers, self.protection, self.against, self.worn)

    def complete(self, context: CampaignContext, owner: Character, item: Piece | Weapon) -> None:
        assert isinstance(item, Piece)
        item.wear = PIECE_WEAR.require(self.wear)

    def amended(self, changes: RawValues) -> Action:
        """Return a copy with the GM's changes to the name, the figures or the price."""
        refuse_unknown_keys(changes, (NAME, COVERS, AGAINST, PRICE), "protection")
        return self.from_stored({**self.as_stored(), **changes})


class AddWeapon(AddGear):
    """Add a new weapon."""

    kind = "add-weapon"
    gear = "weapons"
    options: RawValues
    runs_out: bool = True
    """Whether a grenade or a thrown weapon becomes its own ammunition. One that was added before format 3 did not."""

    def values(self) -> RawValues:
        return {**self.options, "name": self.name}

    def complete(self, context: CampaignContext, owner: Character, item: Piece | Weapon) -> None:
        if self.runs_out and isinstance(item, Weapon):
            possessions.supply_weapon(context, owner, item)

    def replayed(self, events: Sequence[Event]) -> Action:
        return replace(self, runs_out=_knew_ammunition(events))

    def amended(self, changes: RawValues) -> Action:
        """Return a copy with the GM's changes. Any key but `name` and `price` is one of the weapon's options."""
        own = {key: value for key, value in changes.items() if key in (NAME.key, PRICE.key)}
        options = {key: value for key, value in changes.items() if key not in own}
        return self.from_stored({**self.as_stored(), **own, "options": {**self.options, **options}})


class EditGear(Edit):
    """Change an item of a character or, if the owner is None, of the catalogue."""

    gear: ClassVar[Gear]
    owner: Ref | None
    item: Ref
    values: RawValues
    """The new values of `name`, and of any of the fields that the item was made from."""

    def apply(self, context: CampaignContext) -> None:
        owner = _owner(context, self.owner)
        fields = gear_fields(context.game, self.gear)
        old = find_gear(context, self.gear, self.item, owner)
        shown = raw_values(old)
        new = build_gear(context, self.gear, owner, old.id, {**shown, **self.values})
        refuse_unknown_keys(self.values, fields)
        for field in fields:
            if field.key in self.values:
                check_unchanged(field, self.expected, shown.get(field.key, False if field.kind == "flag" else None))
        if isinstance(old, Piece) and isinstance(new, Piece):
            new.wear = old.wear
        if new == old:
            raise NothingChanged()
        change: GearChange = "edited"
        if isinstance(old, Piece) and isinstance(new, Piece):
            if replace(new, worn=old.worn) == old:
                change = "worn" if new.worn else "taken-off"
            old.covers = new.covers
            old.protection = new.protection
            old.against = new.against
            old.worn = new.worn
        elif isinstance(old, Weapon) and isinstance(new, Weapon):
            old.options = new.options
        old.name = new.name
        _record(context, owner, old, change)


class EditArmour(EditGear):
    """Change a piece of armour, put it on, or take it off. A player may only put their own on or take it off."""

    kind = "edit-armour"
    needs = "armour"
    gear = "armour"
    players = "by request"
    request_kind = "armour"

    @classmethod
    def wearing(cls, owner: Ref, item: Ref, *, worn: bool, shown: bool | None = None) -> Self:
        """Return the action that puts a piece on or takes it off. `shown` is whether the user saw it worn."""
        return cls(owner, item, {WORN.key: worn}, expected={} if shown is None else {WORN.key: shown})

    def _wearer(self) -> Ref | None:
        """Return the armour's owner if this edit only puts it on or takes it off, and None otherwise."""
        return self.owner if set(self.values) == {WORN.key} else None

    def direct_actor(self, context: CampaignContext) -> Ref | None:
        """Return the owner if the edit only puts armour on or takes it off. In a fight, return None: the GM decides."""
        return self._wearer() if context.world.fight_started_at is None else None

    def propose(self, context: CampaignContext) -> Proposal:
        ref = self._wearer()
        if ref is None:
            raise Refused(_("Only the GM can do that."))
        wearer = context.own_character(ref, able=True)
        piece = find_gear(context, "armour", self.item, wearer)
        action = self.wearing(wearer.id, piece.id, worn=WORN.require(self.values[WORN.key]))
        action.apply(context)
        return Proposal(wearer, action)

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        wearer = context.seen_character(proposer)
        piece = next((piece.name for piece in (wearer.armour if wearer else ()) if piece.id == self.item), "")
        summary = _("{name} puts on armour") if self.values.get(WORN.key) else _("{name} takes off armour")
        return summary.format(name=context.seen_name(proposer)), piece


class EditWeapon(EditGear):
    """Change the name or the figures of a weapon."""

    kind = "edit-weapon"
    gear = "weapons"


class RemoveGear(Action):
    """Remove an item from a character or, if the owner is None, from the catalogue."""

    kind = "remove-gear"
    gear: Gear
    owner: Ref | None
    item: Ref

    def apply(self, context: CampaignContext) -> None:
        owner = _owner(context, self.owner)
        item = find_gear(context, self.gear, self.item, owner)
        if isinstance(item, Piece):
            owner.armour.remove(item)
        else:
            owner.weapons.remove(item)
        _record(context, owner, item, "removed")


class CopyGear(Purchase):
    """Copy an item from a character, the catalogue or the starter set, to a character or to the catalogue."""

    kind = "copy-gear"
    gear: Gear
    source: Ref | None
    item: Ref
    owner: Ref | None
    runs_out: bool = True
    """Whether a grenade or a thrown weapon becomes its own ammunition. One that was copied before format 3 did not."""
    ammo: str = ""
    """The item that a copied weapon uses up, in place of the original's."""

    def replayed(self, events: Sequence[Event]) -> Action:
        return replace(self, runs_out=_knew_ammunition(events))

    def _copy(self, context: CampaignContext, owner: Character | World) -> Piece | Weapon:
        original = find_gear(context, self.gear, self.item, _owner(context, self.source), starters=self.source is None)
        if isinstance(original, Weapon) and isinstance(owner, Character):
            original = as_wielded(context.game, original, owner)
        item = replace(deepcopy(original), id=context.new_id(self.gear))
        if isinstance(item, Piece):
            item.worn = True
            item.wear = 0
            if isinstance(owner, Character):
                item.covers = fitted_covers(
                    item, context.game.anatomy.body(owner), context.game.anatomy.bodies.values(), "item"
                )
        elif ammo := AMMO.parse(self.ammo):
            item.options[AMMO.key] = ammo
        elif item.options.get(AMMO.key) == item.name and context.game.harm.is_used_up(item.options):
            del item.options[AMMO.key]  # The copy of a grenade is a new grenade, so its owner will get one.
        return item

    def apply(self, context: CampaignContext) -> None:
        owner = _owner(context, self.owner)
        item = self._copy(context, owner)
        _give(owner, item)
        if self.runs_out and isinstance(item, Weapon) and isinstance(owner, Character):
            possessions.supply_weapon(context, owner, item)
        _record(context, owner, item, "added")
        self.pay(context, owner)

    def buyer(self) -> Ref | None:
        return self.owner

    def for_buyer(self, buyer: Ref) -> Self:
        return replace(self, owner=buyer)

    def checked(self, context: CampaignContext, buyer: Character) -> Purchase:
        """Spell out the figures of a starter entry or of the player's own gear. A player's world has no catalogue."""
        if self.source is not None:
            context.own_character(self.source)
        return _purchase_of(self._copy(context, buyer), buyer, self.price)

    def goods(self) -> str:
        return str(self.item)
