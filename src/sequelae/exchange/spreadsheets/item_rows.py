"""Plan what the row of a counted item changes."""

from sequelae.campaign import actions
from sequelae.campaign.actions import (
    ITEM_NOTE,
    NEW_COUNT,
    NOTES,
)
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets.records import Record
from sequelae.exchange.spreadsheets.steps import Steps, difference
from sequelae.i18n import _
from sequelae.rules.state import Character
from sequelae.text import fold, shortened
from sequelae.value import replace


class ItemRows:
    """Plans the actions for the rows that are items."""

    def __init__(self, steps: Steps) -> None:
        self._steps = steps
        self._rows: dict[tuple[int, str], int] = {}
        """The number of the row that gave each item, by its owner's id and its folded name."""

    def add_or_update(self, record: Record) -> None:
        """Give the owner the item in a row, or set the count and the note of the one that they have."""
        if not record.owner:
            raise Refused(_("An item needs an owner."), field="owner")
        owner = self._steps.owner(record)
        assert isinstance(owner, Character)
        key = (owner.id, fold(record.name))
        if key in self._rows:
            message = _("{name} is also in row {row}.")
            raise Refused(message.format(name=record.name, row=self._rows[key]), field="name")
        self._rows[key] = record.row
        note = replace(ITEM_NOTE, key=NOTES.key).require(record.values.get(NOTES.key, ""))
        item = owner.item(record.name)
        count = NEW_COUNT.require(record.values.get(NEW_COUNT.key, item.count if item else None))
        if item is None:
            detail = f"+ {record.name} × {count}  {shortened(note)}".rstrip()
            self._steps.do(owner, actions.AddItem(owner.id, record.name, count, note), detail)
            return
        detail = f"{item.name}  × {item.count} → × {count}"
        if count > item.count:
            self._steps.do(owner, actions.AddItem(owner.id, item.name, count - item.count), detail)
        elif count < item.count:
            self._steps.do(owner, actions.UseItem(owner.id, item.name, item.count - count), detail)
        if note and note != item.note:
            detail = f"{item.name}  {difference(shortened(item.note), shortened(note))}"
            self._steps.do(owner, actions.AddItem(owner.id, item.name, 0, note), detail)
