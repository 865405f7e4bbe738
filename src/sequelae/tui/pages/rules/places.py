"""The form that adds a place of care to the house rules."""

import re

from textual.app import ComposeResult

from sequelae.campaign.actions import COST, ChangeRules, care_level_field
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import NAME, parse_values
from sequelae.text import fold
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.widgets.controls import control
from sequelae.tui.widgets.styled_text import TextPart


class PlaceForm(ActionForm):
    """Asks for the name, the level of care, the price and the options of a new place."""

    WIDTH = 70

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("New place of care"))
        self._level = care_level_field(controller.game)

    def controls(self) -> ComposeResult:
        yield control(NAME)
        yield control(self._level)
        yield control(COST)
        yield from map(control, self.controller.game.care.fields)

    def preview(self) -> TextPart:
        if not self.controller.game.care.skill:
            return ""
        return _("The skill is that of the place's own doctor. Leave it empty if there is none."), "dim"

    def action(self) -> ChangeRules:
        game = self.controller.game
        name = NAME.require(self[NAME.key])
        key = "-".join(re.findall(r"\w+", fold(name)))
        if not key:
            raise Refused(_("The name of a place needs a letter or a digit."), field=NAME.key)
        if key in game.tables.places or any(fold(str(row.name)) == fold(name) for row in game.tables.places.values()):
            raise Refused(_("There is already a place called “{name}”.").format(name=name), field=NAME.key)
        values: dict[str, object] = {"name": name, "level": self["level"], "cost": COST.parse(self[COST.key]) or 0}
        for option, value in parse_values(game.care.fields, self.values(game.care.fields)).items():
            values[f"options.{option}"] = value
        return ChangeRules({f"places.{key}.{part}": value for part, value in values.items()})
