"""The events of items, money, experience and the wear of armour."""

from typing import Literal

from sequelae.i18n import _
from sequelae.rules.events import Event, Public, Wording
from sequelae.rules.game import Game
from sequelae.rules.wording.descriptions import (
    item_text,
    money_text,
    xp_text,
)
from sequelae.rules.wording.phrases import (
    listed,
)
from sequelae.value import Value


class ItemChanged(Event):
    """A character has gained, used or dropped some of an item."""

    kind = "item"
    group = "gear"
    shown = "of the party"
    told = "never"

    change: Public[Literal["added", "used", "dropped", "noted"]]
    item: Public[str]
    count: Public[int]
    left: Public[int]

    def describe(self, game: Game) -> Wording:
        forms = {
            "added": _("{name} gets {things}"),
            "used": _("{name} uses {things}"),
            "dropped": _("{name} parts with {things}"),
            "noted": _("{name} makes a note of {things}"),
        }
        text = forms[self.change].format(name=self.name, things=item_text(self.item, self.count or 1))
        return Wording(text, "" if self.change == "dropped" else _("in stock: {count}").format(count=self.left))


class Paid(Event):
    """A character has paid for what they have just bought."""

    kind = "paid"
    group = "gear"
    shown = "of the party"
    told = "never"

    money: Public[int]
    xp: Public[int] = 0

    def describe(self, game: Game) -> Wording:
        return Wording(_("{name} spends {amounts}").format(name=self.name, amounts=_amounts(game, self.money, self.xp)))


class Awarded(Event):
    """The GM has awarded money or experience to a character."""

    kind = "awarded"
    group = "gear"
    shown = "of the party"
    told = "never"

    money: Public[int]
    xp: Public[int]

    def describe(self, game: Game) -> Wording:
        text = _("{name} earns {amounts}").format(name=self.name, amounts=_amounts(game, self.money, self.xp))
        return Wording(text, tone="good")


def _amounts(game: Game, money: int, xp: int) -> str:
    return listed(filter(None, [money_text(game, money) if money else "", xp_text(xp) if xp else ""]))


class Thing(Value):
    """One thing that changes hands."""

    sort: Literal["item", "weapon", "armour", "money"]
    name: str
    """The name of the thing, which is empty for money."""
    count: int = 1

    def words(self, game: Game) -> str:
        return money_text(game, self.count) if self.sort == "money" else item_text(self.name, self.count)


class Received(Event):
    """A character has been given things, or has taken them from someone who has fallen. `by` is who had them."""

    kind = "received"
    group = "gear"
    shown = "of anyone"
    told = "never"

    things: Public[list[Thing]]
    taken: Public[bool]
    """Whether the things were taken, because their owner was in no state to give them."""

    def describe(self, game: Game) -> Wording:
        if self.by is None:
            form = _("{name} gets {things}")
        elif self.taken:
            form = _("{name} takes {things} from {by}")
        else:
            form = _("{by} gives {things} to {name}")
        things = listed(thing.words(game) for thing in self.things)
        return Wording(form.format(name=self.name, by=self.doer_name, things=things))


class ArmourWearChanged(Event):
    """A piece of armour has been worn by a hit, damaged by the GM, or repaired."""

    kind = "armour-wear"
    group = "gear"
    shown = "of the party"
    told = "never"

    cause: Public[Literal["hit", "damaged", "repaired"]]
    piece: Public[str]
    wear: Public[int]
    """The wear of the piece after the change."""

    def describe(self, game: Game) -> Wording:
        if self.cause == "repaired":
            return Wording(
                _("{name}'s armour is repaired: {piece}").format(name=self.name, piece=self.piece), tone="good"
            )
        text = _("{name}'s armour is damaged: {piece}").format(name=self.name, piece=self.piece)
        return Wording(text, _("wear {wear}").format(wear=self.wear))
