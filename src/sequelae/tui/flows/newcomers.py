"""The form in which a player proposes a new character with their gear, and in which the GM amends it."""

import re

from sequelae.campaign.actions import (
    NEWCOMER,
    Action,
    AddCharacter,
    AddEquipped,
    AddItem,
    Purchase,
)
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import MONEY
from sequelae.tui.controller import Controller
from sequelae.tui.flows import proposing, roster
from sequelae.tui.widgets.controls import Control, MultiControl, TextControl, control
from sequelae.value import replace

_GEAR = "starting gear"
_ITEMS = "starting items"


def _typed_items(typed: str) -> list[AddItem]:
    """Read text such as `Rope, 3 rations` as items, each with the count that precedes its name."""
    items = []
    for part in filter(str.strip, re.split(r"[,;]", typed)):
        counted = re.fullmatch(r"\s*([0-9]+)\s+(?:[x×]\s+)?(\S.*)", part)
        items.append(AddItem(NEWCOMER, counted[2], counted[1]) if counted else AddItem(NEWCOMER, part))
    return items


class NewcomerForm(roster.CharacterForm):
    """A new character's sheet, with their money, gear and items.

    A player chooses gear from the starter set. The GM chooses among the `proposed` gear, which starts all ticked.
    """

    def __init__(self, controller: Controller, proposed: AddCharacter | AddEquipped | None = None) -> None:
        super().__init__(controller)
        self.is_brief = proposed is None
        self._takes_gear = not isinstance(proposed, AddCharacter)
        """A request keeps its kind, so the GM cannot add gear to a sheet that was proposed alone."""
        self._gear: list[tuple[str, Purchase]] = []
        if isinstance(proposed, AddEquipped):
            self._gear = [(purchase.goods(), purchase) for purchase in proposed.purchases]

    def long_controls(self) -> list[Control]:
        boxes = super().long_controls()
        if MONEY.key not in self._fields:
            boxes.append(control(MONEY))
        if names := {number: name for number, (name, _purchase) in enumerate(self._gear)}:
            boxes.append(MultiControl(_GEAR, _("Their gear"), names, list(names)))
        if self._takes_gear:
            boxes.append(TextControl(_ITEMS, _("Items"), hint=_("like Rope, 3 rations")))
        return boxes

    def action(self) -> Action:
        arrival = self.sheet_action()
        assert isinstance(arrival, AddCharacter)
        if not self._takes_gear:
            return arrival
        values = {key: value for key, value in arrival.values.items() if key not in (_GEAR, _ITEMS)}
        gear = [self._gear[number][1] for number in self.get_ids(_GEAR)] if self._gear else self.starter_gear()
        return AddEquipped([replace(arrival, values=values), *gear, *_typed_items(self.get_text(_ITEMS))])


def form_for_newcomer(
    controller: Controller, proposed: AddCharacter | AddEquipped
) -> tuple[NewcomerForm, dict[str, object]]:
    """Return the form in which the GM amends a proposed character, and the values of its controls."""
    arrival = proposed.actions[0] if isinstance(proposed, AddEquipped) else proposed
    assert isinstance(arrival, AddCharacter)
    game = controller.game
    aid_skill = game.aid.skill if game.aid else None
    own = {"notes", "body", MONEY.key, aid_skill, game.care.skill, *(field.key for field in game.sheet.fields)}
    skills = ", ".join(f"{key} {value}" for key, value in arrival.values.items() if key not in own)
    return NewcomerForm(controller, proposed), {"name": arrival.name, **arrival.values, "skills": skills}


async def add_character(controller: Controller) -> None:
    """Open the GM's form for a new character, or the form in which a player proposes their own."""
    if not proposing.proposes(controller):
        await roster.add_character(controller)
    elif any(character.active for character in controller.own_characters()):
        raise Refused(_("You already have a character."))
    else:
        await NewcomerForm(controller).ask()
