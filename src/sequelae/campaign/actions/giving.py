"""Moving items, weapons, armour and money from one character to another."""

from collections.abc import Sequence
from typing import Annotated

from sequelae.campaign import names
from sequelae.campaign.actions.base import Action, Number
from sequelae.campaign.actions.inputs import Argument, CharacterOption, Option, Subject
from sequelae.campaign.actions.items import carried_items
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.actions.sheet_values import fitted_covers
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref, exact_gear_matches, partial_gear_matches
from sequelae.errors import Refused
from sequelae.i18n import N_, _, in_every_language
from sequelae.rules import limits, possessions, vitals
from sequelae.rules.events.possessions import Received, Thing
from sequelae.rules.fields import MONEY, NAME, NumberField
from sequelae.rules.game import Game
from sequelae.rules.options import WeaponOptions
from sequelae.rules.state import Character, Item, Piece, Weapon
from sequelae.text import fold, fold_key
from sequelae.value import replace

THING = replace(NAME, key="thing", label=N_("Thing"), help=N_("An item, a weapon, a piece of armour, or money."))
AMOUNT = NumberField("count", N_("Count"), minimum=1, maximum=limits.MONEY, help=N_("How many, or how much money."))
_RECEIVER = CharacterOption(N_("To"), N_("Who gets it."), required=True)
Possession = Item | Weapon | Piece


def _move_money(context: CampaignContext, giver: Character, receiver: Character, amount: int) -> Thing:
    possessions.add_money(context.game, giver, -amount, "count")
    possessions.add_money(context.game, receiver, amount, "count")
    return Thing("money", "", amount)


def _move_item(context: CampaignContext, giver: Character, receiver: Character, item: Item, count: int) -> Thing:
    """Move some of an item. A grenade is both an item and a weapon, so the receiver also learns how to use it."""
    possessions.take_item(giver, item.name, count)
    known = receiver.item(item.name)
    possessions.add_item(context, receiver, item.name, count, "" if known and known.note else item.note)
    for weapon in giver.weapons:
        if _is_its_own_ammunition(weapon, item) and not any(
            _is_its_own_ammunition(own, item) for own in receiver.weapons
        ):
            receiver.weapons.append(replace(weapon, id=context.new_id("weapons"), options=dict(weapon.options)))
    return Thing("item", item.name, count)


def _is_its_own_ammunition(weapon: Weapon, item: Item) -> bool:
    return fold(weapon.name) == fold(item.name) == fold(WeaponOptions.of(weapon.options).ammo)


def _move_weapon(context: CampaignContext, giver: Character, receiver: Character, weapon: Weapon) -> Thing:
    giver.weapons.remove(weapon)
    receiver.weapons.append(replace(weapon, id=context.new_id("weapons")))
    return Thing("weapon", weapon.name)


def _move_piece(context: CampaignContext, giver: Character, receiver: Character, piece: Piece) -> Thing:
    """Move a piece of armour, with its wear. The receiver carries it, and does not put it on."""
    game = context.game
    covers = fitted_covers(piece, game.anatomy.body(receiver), [game.anatomy.body(giver)], "thing")
    giver.armour.remove(piece)
    receiver.armour.append(replace(piece, id=context.new_id("armour"), covers=covers, worn=False))
    return Thing("armour", piece.name)


def _parties(context: CampaignContext, giver_ref: Ref, receiver_ref: Ref | None) -> tuple[Character, Character]:
    if receiver_ref is None:
        raise Refused(_("Say who gets it."), field="to")
    giver = context.character(giver_ref)
    receiver = context.character(receiver_ref, "to")
    if giver is receiver:
        raise Refused(_("{name} already has it.").format(name=giver.name), field="to")
    if "template" in (giver.presence, receiver.presence):
        vitals.require_active(giver if giver.presence == "template" else receiver)
    return giver, receiver


def _record(context: CampaignContext, giver: Character, receiver: Character, things: list[Thing]) -> None:
    """Record what has changed hands. What NPCs pass among themselves is the GM's secret."""
    event = Received(things, taken=not giver.able)
    context.record(event, receiver, by=giver, rule="rule.possessions", secret=giver.npc and receiver.npc)


def _own_weapons(character: Character) -> list[Weapon]:
    """Return the weapons that can be handed over as such. A grenade goes with its item."""
    return [
        weapon
        for weapon in character.weapons
        if not any(_is_its_own_ammunition(weapon, item) for item in character.items)
    ]


class Give(Action):
    """Move one thing from a character, who may be dead, to another."""

    kind = "give"
    command = CommandLine("give", Topic.GEAR, N_("Move an item, a weapon, armour or money to another character."))
    players = "directly"

    character: Annotated[Ref, Subject()]
    thing: Annotated[str, Argument(THING, suggest=carried_items)]
    to: Annotated[Ref | None, _RECEIVER] = None
    count: Annotated[Number | None, Option(AMOUNT)] = None

    def apply(self, context: CampaignContext) -> None:
        giver, receiver = _parties(context, self.character, self.to)
        count = AMOUNT.parse(self.count)
        match self._found(context, giver):
            case Item() as item:
                thing = _move_item(context, giver, receiver, item, count or 1)
            case Weapon() | Piece() as single if count not in (None, 1):
                message = _("“{item}” is given one at a time.")
                raise Refused(message.format(item=single.name), field="count")
            case Weapon() as weapon:
                thing = _move_weapon(context, giver, receiver, weapon)
            case Piece() as piece:
                thing = _move_piece(context, giver, receiver, piece)
            case None if count is None:
                raise Refused(_("Say how much money is given."), field="count")
            case None:
                thing = _move_money(context, giver, receiver, AMOUNT.require(count))
        _record(context, giver, receiver, [thing])

    def _found(self, context: CampaignContext, giver: Character) -> Possession | None:
        """Return the giver's possession that is named, or None for money. Of several with one name, it is the first."""
        word = THING.require(self.thing)
        carried: list[Possession] = [*giver.items, *_own_weapons(giver), *giver.armour]
        exact = exact_gear_matches(context.game, word, carried)
        currency = context.game.tables.possessions.currency
        words_for_money = (MONEY.key, *in_every_language(MONEY.label), currency.en, currency.fr)
        if fold_key(word) == MONEY.key or (not exact and fold_key(word) in map(fold_key, words_for_money)):
            return None
        matches = exact[:1] or partial_gear_matches(context.game, word, carried)
        return names.only_match(word, matches, carried, _("There is nothing called “{name}” to give."), "thing")


def lootable(game: Game, body: Character, taker: Character) -> dict[str, Possession | int]:
    """Return what one character can take from another, by the keys that `Loot.only` accepts. A number is money."""
    things: dict[str, Possession | int] = {"money": body.money} if body.money > 0 else {}
    for weapon in _own_weapons(body):
        if not game.harm.is_part_of_the_body(weapon.options):
            things[f"weapon {weapon.id}"] = weapon
    for piece in body.armour:
        if game.anatomy.body(taker).fitted(piece.covers, [game.anatomy.body(body)]):
            things[f"armour {piece.id}"] = piece
    for item in body.items:
        if item.count:
            things[f"item {item.id}"] = item
    return things


class Loot(Action):
    """Take all that a character carries, or some of it. Armour that does not fit the taker stays behind."""

    kind = "loot"
    command = CommandLine("loot", Topic.GEAR, N_("Move all that a character carries to another."))

    character: Annotated[Ref, Subject()]
    to: Annotated[Ref | None, _RECEIVER] = None
    only: Sequence[str] | None = None
    """The things to take, each as `money` or as a sort and an id, such as `weapon 12`. None stands for all of them."""

    def apply(self, context: CampaignContext) -> None:
        body, taker = _parties(context, self.character, self.to)
        things = []
        for key, thing in lootable(context.game, body, taker).items():
            if self.only is not None and key not in self.only:
                continue
            match thing:
                case Item():
                    things.append(_move_item(context, body, taker, thing, thing.count))
                case Weapon():
                    things.append(_move_weapon(context, body, taker, thing))
                case Piece():
                    things.append(_move_piece(context, body, taker, thing))
                case amount:
                    things.append(_move_money(context, body, taker, amount))
        if not things:
            raise Refused(_("{name} has nothing to take.").format(name=body.name), field="name")
        _record(context, body, taker, things)
