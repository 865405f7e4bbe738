"""Items, ammunition and the wear of armour. These are house rules, and they hold in every game."""

import re
from collections.abc import Iterable

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.rules.context import RulesContext
from sequelae.rules.events.possessions import ArmourWearChanged
from sequelae.rules.game import Game
from sequelae.rules.options import WeaponOptions
from sequelae.rules.state import Character, Item, Piece, Weapon
from sequelae.rules.wording.descriptions import money_text
from sequelae.text import fold
from sequelae.value import replace


def add_item(context: RulesContext, character: Character, name: str, count: int, note: str = "") -> Item:
    """Add to a character's stock of an item, and return the item. A note replaces the one that it had."""
    item = character.item(name)
    if item is None:
        if len(character.items) >= limits.ITEMS:
            raise Refused(_("A sheet holds at most {limit} items.").format(limit=limits.ITEMS), field="item")
        item = Item(id=context.new_id("items"), name=name, count=0)
        character.items.append(item)
    if item.count + count > limits.ITEM_COUNT:
        message = _("{name} can have at most {limit} of “{item}”.")
        raise Refused(message.format(name=character.name, limit=limits.ITEM_COUNT, item=item.name), field="count")
    item.count += count
    item.note = note or item.note
    return item


def require_stock(character: Character, name: str, count: int, field: str = "count") -> Item:
    """Return a character's item, or refuse if they have fewer than `count` of it."""
    item = character.item(name)
    if item is None or item.count < count:
        message = _("{name} has {stock} of “{item}”, and this takes {count}.")
        stock = item.count if item else 0
        words = message.format(name=character.name, stock=stock, item=item.name if item else name, count=count)
        raise Refused(words, field=field)
    return item


def take_item(character: Character, name: str, count: int, field: str = "count") -> Item:
    """Take from a character's stock of an item, and return the item. It stays on the sheet when none is left."""
    item = require_stock(character, name, count, field)
    item.count -= count
    return item


def first_in_stock(holders: Iterable[Character | None], names: re.Pattern[str]) -> Item | None:
    """Return the first item whose folded name has the pattern, if any of these characters has one left."""
    carried = (item for holder in holders if holder for item in holder.items)
    return next((item for item in carried if item.count and names.search(fold(item.name))), None)


def use_one(holders: Iterable[Character | None], names: re.Pattern[str]) -> Item | None:
    """Use up one of the item that `first_in_stock` finds, and return that item."""
    item = first_in_stock(holders, names)
    if item:
        item.count -= 1
    return item


def add_money(game: Game, character: Character, amount: int, field: str = "money") -> None:
    """Add to a character's money, or take from it. They cannot spend more than they have."""
    if amount < 0 and character.money + amount < 0:
        message = _("{name} has {money}, and this takes {amount}.")
        words = message.format(
            name=character.name, money=money_text(game, character.money), amount=money_text(game, -amount)
        )
        raise Refused(words, field=field)
    if character.money + amount > limits.MONEY:
        message = _("{name} can have at most {money}.")
        raise Refused(message.format(name=character.name, money=money_text(game, limits.MONEY)), field=field)
    character.money += amount


def supply_weapon(context: RulesContext, character: Character, weapon: Weapon) -> None:
    """Make a new grenade or thrown weapon its own ammunition, and give its owner one of it.

    If the owner already has the same weapon, only the count goes up, and the sheet does not list the weapon twice.
    """
    ammunition = WeaponOptions.of(weapon.options).ammo
    if not ammunition and context.game.harm.is_used_up(weapon.options):
        weapon.options["ammo"] = weapon.name
        add_item(context, character, weapon.name, 1)
        others = [other for other in character.weapons if other.id != weapon.id]
        if any(other.name == weapon.name and other.options == weapon.options for other in others):
            character.weapons[:] = others


def _piece_to_wear(game: Game, character: Character, location: str, column: str) -> Piece | None:
    """Return the piece that a hit which takes points would wear, or None if it would wear none."""
    if not game.tables.armour.wears:
        return None
    columns = list(game.armour.columns)
    covering = [piece for piece in character.armour if piece.worn and location in piece.covers]
    best = max(covering, key=lambda piece: (piece.present(column, columns), -piece.id), default=None)
    if best is None or not best.present(column, columns):
        return None
    # When only the best protection counts, a prosthesis may have counted in place of the piece.
    is_outdone = game.armour.protection(character, location, column).total > best.present(column, columns)
    return None if game.tables.armour.only_best_counts and is_outdone else best


def with_wear(game: Game, character: Character, location: str, column: str) -> Character:
    """Return a copy of a character whose armour is as `wear_armour` would leave it. The character is not changed."""
    struck = _piece_to_wear(game, character, location, column)
    armour = [replace(piece, wear=piece.wear + 1) if piece is struck else piece for piece in character.armour]
    return replace(character, armour=armour)


def wear_armour(context: RulesContext, character: Character, location: str, column: str) -> None:
    """After a hit that took points, wear the piece that protected most against it, if this campaign's armour wears."""
    if best := _piece_to_wear(context.game, character, location, column):
        best.wear += 1
        context.record(ArmourWearChanged("hit", best.name, best.wear), character, rule="armour.wears")
