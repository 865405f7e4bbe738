"""Raising, lowering and setting a number on a sheet: an attribute, a skill, money, experience or an item's count."""

from typing import Literal

from textual.app import ComposeResult

from sequelae.campaign import CharacterView
from sequelae.campaign.actions import Action, AddItem, EditCharacter, UseItem, wealth_fields
from sequelae.errors import Refused
from sequelae.i18n import N_, _, format_number
from sequelae.rules import limits
from sequelae.rules.fields import MONEY, NumberField
from sequelae.rules.game import Game
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.widgets.controls import ChoiceControl, TextControl
from sequelae.tui.widgets.styled_text import TextPart, text
from sequelae.value import Value

Direction = Literal["raise", "lower", "set"]
_TITLES: dict[Direction, str] = {"raise": N_("Raise"), "lower": N_("Lower"), "set": N_("Set a value")}
_STEP = NumberField("count", N_("By how much"), default=1, minimum=1, maximum=limits.MONEY)
_NEW_VALUE = NumberField("count", N_("New value"), required=True, minimum=-limits.MODIFIER, maximum=limits.MONEY)


class SheetNumber(Value):
    """A number on a sheet that can be raised or lowered."""

    sort: Literal["wealth", "stat", "item"]
    key: str
    """The key of the sheet's field, or the name of the item."""
    label: str
    value: int
    written: int | None
    """What the sheet stores, which is None for an attribute that is derived."""

    @property
    def row(self) -> str:
        """The key of the number's row in a list."""
        return f"{self.sort} {self.key}"


def sheet_numbers(character: CharacterView, game: Game) -> dict[str, SheetNumber]:
    """Return the character's money and experience, skills, attributes and items, by the keys of their rows."""
    numbers = []
    for field in wealth_fields(game):
        amount = character.money if field is MONEY else character.xp
        numbers.append(SheetNumber("wealth", field.key, _(field.label), amount, amount))
    for stat in (*character.skills, *character.attributes):
        numbers.append(SheetNumber("stat", stat.key, stat.label, stat.base or 0, stat.written))
    for item in character.items:
        numbers.append(SheetNumber("item", item.name, item.name, item.count, item.count))
    return {number.row: number for number in numbers}


class ValueForm(ActionForm):
    """Changes one number of the selected character. Letters choose another number, and digits give the amount."""

    WIDTH = 48

    def __init__(self, controller: Controller, direction: Direction, row: str | None, digit: str = "") -> None:
        """`row` is the number to start on, and `digit` is the first digit of the amount if it was already typed."""
        character = controller.subject()
        super().__init__(controller, f"{_(_TITLES[direction])} · {character.name}")
        self._character_id = character.id
        self._numbers = sheet_numbers(character, controller.game)
        self._direction = direction
        self._field = _NEW_VALUE if direction == "set" else _STEP
        self._row = row
        self._digit = digit

    def controls(self) -> ComposeResult:
        labels = {row: number.label for row, number in self._numbers.items()}
        yield ChoiceControl("row", _("Value"), labels, self._row)
        yield TextControl(self._field.key, _(self._field.label), hint=self._field.show(self._field.default))

    def opened(self) -> None:
        super().opened()
        if self._digit:
            self.control(self._field.key).resume(self._digit)
            self.focus_control(self._field.key)
            self.refresh_preview()

    def holds_work(self) -> bool:
        return False

    def _change(self) -> tuple[SheetNumber, int]:
        """Return the chosen number, and the value that it would have."""
        number = self._numbers[self["row"]]
        amount = self._field.require(self[self._field.key])
        if self._direction == "set":
            return number, amount
        return number, number.value + (amount if self._direction == "raise" else -amount)

    def preview(self) -> TextPart:
        number, new = self._change()
        return text(f"{number.label} {format_number(number.value)} → ", (format_number(new), "strong"))

    def action(self) -> Action:
        number, new = self._change()
        change = new - number.value
        if number.sort == "item":
            if not change:
                raise Refused(_("That is already its count."), field=self._field.key)
            change_stock = AddItem if change > 0 else UseItem
            return change_stock(self._character_id, number.key, abs(change))
        if number.sort == "wealth" and self._direction != "set":
            return EditCharacter(self._character_id, {number.key: f"{change:+}"})
        return EditCharacter(self._character_id, {number.key: new}, expected={number.key: number.written})
