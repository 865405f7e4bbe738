"""Adding, using and dropping items, and awarding money and experience."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Self

from sequelae.campaign import names
from sequelae.campaign.actions.base import Action, NothingChanged, Number
from sequelae.campaign.actions.inputs import Argument, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.actions.purchases import PRICE, Purchase, before_and_after
from sequelae.campaign.actions.sheet_values import add_wealth
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits, possessions
from sequelae.rules.events.possessions import Awarded, ItemChanged
from sequelae.rules.fields import MONEY, NAME, XP, NumberField, line_field
from sequelae.rules.state import Character, Item
from sequelae.rules.wording.descriptions import item_text
from sequelae.value import replace

ITEM = replace(NAME, key="item", label=N_("Item"), help=N_("The name of the item."))
COUNT = NumberField(
    "count", N_("Count"), default=1, minimum=1, maximum=limits.ITEM_COUNT, help=N_("How many; by default 1.")
)
NEW_COUNT = replace(COUNT, minimum=0)
ITEM_NOTE = replace(line_field("note", N_("Note")), help=N_("A few words on the item."))
_AWARDED_MONEY = replace(MONEY, default=None, minimum=0, help=N_("The money that each of them gets."))
_AWARDED_XP = replace(XP, default=None, help=N_("The experience that each of them gets."))


def carried_items(context: CampaignContext) -> Iterable[str]:
    """Return the names of the items that anyone on the table has, for a shell to offer."""
    return {item.name: None for character in context.world.on_table for item in character.items}


def find_item(character: Character, ref: Ref, field: str = "item") -> Item:
    """Return the character's item that a name, some whole words of a name, or an id means."""
    return names.find(ref, character.items, _("There is no item called “{name}”."), field)


class AddItem(Purchase):
    """Add an item to a sheet. If the character already has it, its count goes up."""

    kind = "add-item"
    command = CommandLine(
        "item add",
        Topic.GEAR,
        N_("Give a character an item, or more of one that they have."),
        group_help=N_("Add, use or drop a character's items."),
    )

    character: Annotated[Ref, Subject()]
    item: Annotated[str, Argument(ITEM, suggest=carried_items)]
    count: Annotated[Number | None, Option(NEW_COUNT)] = None
    note: Annotated[str, Option(ITEM_NOTE)] = ""

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        name = ITEM.require(self.item)
        count = NEW_COUNT.require(self.count)
        note = ITEM_NOTE.require(self.note)
        present = character.item(name)
        if present and not count and note in ("", present.note):
            raise NothingChanged()
        item = possessions.add_item(context, character, name, count, note)
        context.record(ItemChanged("added" if count else "noted", item.name, count, item.count), character)
        self.pay(context, character)

    def buyer(self) -> Ref:
        return self.character

    def for_buyer(self, buyer: Ref) -> Self:
        return replace(self, character=buyer)

    def checked(self, context: CampaignContext, buyer: Character) -> Purchase:
        name = ITEM.require(self.item)
        count = NEW_COUNT.require(self.count)
        return AddItem(buyer.id, name, count, ITEM_NOTE.require(self.note), price=PRICE.parse(self.price))

    def goods(self) -> str:
        return item_text(ITEM.require(self.item), NEW_COUNT.require(self.count))

    def figures(self, context: CampaignContext) -> str:
        return ITEM_NOTE.require(self.note)

    def effect(self, context: CampaignContext, buyer: Character) -> str:
        name = ITEM.require(self.item)
        present = buyer.item(name)
        stock = present.count if present else 0
        return before_and_after(name, stock, stock + NEW_COUNT.require(self.count))


class UseItem(Action):
    """Use up some of an item. It stays on the sheet when none is left."""

    kind = "use-item"
    command = CommandLine("item use", Topic.GEAR, N_("Use up some of an item. At 0 it stays on the sheet."))
    players = "directly"

    character: Annotated[Ref, Subject()]
    item: Annotated[Ref, Argument(ITEM, suggest=carried_items)]
    count: Annotated[Number | None, Option(COUNT)] = None

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        count = COUNT.require(self.count)
        item = possessions.take_item(character, find_item(character, self.item).name, count)
        context.record(ItemChanged("used", item.name, count, item.count), character)


class DropItem(Action):
    """Take an item off a sheet, however many of it are left."""

    kind = "drop-item"
    command = CommandLine("item drop", Topic.GEAR, N_("Take an item off a sheet, however many of it are left."))
    players = "directly"

    character: Annotated[Ref, Subject()]
    item: Annotated[Ref, Argument(ITEM, suggest=carried_items)]

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        item = find_item(character, self.item)
        character.items.remove(item)
        context.record(ItemChanged("dropped", item.name, item.count, left=0), character)


class Award(Action):
    """Give the same money and experience to each of several characters, and by default to the whole party."""

    kind = "award"
    command = CommandLine("award", Topic.GEAR, N_("Award money or experience; with no name, to the whole party."))

    characters: Annotated[Sequence[Ref], Subject()] = ()
    """An empty list stands for every player character who is alive and in play."""
    money: Annotated[Number | None, Option(_AWARDED_MONEY)] = None
    xp: Annotated[Number | None, Option(_AWARDED_XP)] = None

    def apply(self, context: CampaignContext) -> None:
        money = _AWARDED_MONEY.parse(self.money) or 0
        xp = _AWARDED_XP.parse(self.xp) or 0
        if not (money or xp):
            raise Refused(_("Say how much money or experience each of them gets."), field="money")
        named = {character.id: character for character in map(context.character, self.characters)}
        party = [character for character in context.world.on_table if character.active and not character.npc]
        if not (named or party):
            raise Refused(_("The party has nobody in it."))
        for character in named.values() or party:
            add_wealth(context.game, character, money, xp)
            context.record(Awarded(money, xp), character)
