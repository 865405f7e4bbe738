"""Forms to enter a wound from a paper sheet, to set its complication, and to edit its description."""

from textual.app import ComposeResult

from sequelae.campaign import CharacterView, Outcome, WoundView
from sequelae.campaign.actions import OWN_WORDS, WOUND_STATE, CorrectWound, EnterWound, SetComplication
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import DESCRIPTION
from sequelae.rules.game_fields import (
    damage_type_field,
    location_field,
    source_field,
)
from sequelae.rules.wording.phrases import joined
from sequelae.rules.wounds import CUSTOM
from sequelae.tui.controller import ActionForm, Controller, QuickForm
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.pages.healing.tables import complication_choices, entry_preview, location_choices, table_choices
from sequelae.tui.widgets.controls import ChoiceControl, FlagControl, TextControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart


class PaperWoundForm(ActionForm):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("Wound from a paper sheet"))

    def _complications(self, location: str, damage_type: str) -> dict[str, str]:
        table = self.controller.game.tables.complications
        part = self.controller.game.anatomy.part_of(location)
        fitting = [key for key, row in table.items() if damage_type in row.types and part in row.parts]
        return table_choices(table, fitting)

    def controls(self) -> ComposeResult:
        game = self.controller.game
        patient = self.controller.selected
        body = patient.body if patient else game.anatomy.body()
        location = control(location_field(game, body, required=True), body.trunk)
        damage_type = control(damage_type_field(game, required=True))
        complications = self._complications(str(location.value), str(damage_type.value))
        complication = ChoiceControl("complication", _("Complication"), complications, none="-")
        complication.display = bool(game.tables.complications)
        state = control(WOUND_STATE, "stable")
        since = TextControl("since", _("Time served"), hint=_("like 3d or 12h"))
        state.display = since.display = game.wounds.has_course
        yield columns(
            [
                ChoiceControl("name", _("Patient"), self.controller.names(), self.controller.selected_id),
                location,
                damage_type,
                *(control(item) for item in self.controller.game.wounds.fields()),
            ],
            [
                state,
                complication,
                since,
                *([control(source_field(game))] if game.harm.sources else []),
            ],
        )
        yield control(DESCRIPTION)

    def first_key(self) -> str:
        return "location"

    def changed(self, key: str) -> None:
        if key == "name" and (patient := self.controller.table.character(self["name"])):
            self.offer("location", location_choices(patient), self["location"])
        if key in ("name", "location", "type"):
            choices = self._complications(self["location"], self["type"])
            self.offer("complication", choices, self["complication"])

    def action(self) -> EnterWound:
        common = {key: self[key] for key in ("location", "type", "state", "complication", "description")}
        common["source"] = self["source"] if self.controller.game.harm.sources else None
        options = self.values(self.controller.game.wounds.fields())
        return EnterWound(self["name"], options=options, since=self["since"].strip() or None, **common)

    def preview(self) -> TextPart:
        if not self.controller.game.wounds.has_course:
            return ""
        hint = _("It takes no points. Time served counts towards the next step of its healing.")
        chosen = self["complication"]
        described = entry_preview(self.controller.game, "complications", chosen, with_origin=False)
        return described or (hint, "dim")


class ComplicationForm(ActionForm):
    HAS_ARITHMETIC = True

    def __init__(self, controller: Controller, character: CharacterView, wound: WoundView) -> None:
        super().__init__(controller, joined(_("Complication"), character.name, wound_label(wound)))
        self._character = character
        self._wound = wound

    def controls(self) -> ComposeResult:
        choices = complication_choices(self.controller.game, self._wound)
        present = self._wound.complication
        key = present.key if present else next(iter(choices), None)
        yield ChoiceControl("complication", _("Complication"), choices, key, none=_("not from the table"))
        yield control(OWN_WORDS, present.own_words if present else "")
        yield FlagControl("grave", _("Has turned grave"), bool(present and present.grave))

    def action(self) -> SetComplication:
        if not self["complication"] and not self["text"].strip():
            raise Refused(_("Choose a complication from the table, or name it yourself."), field="text")
        present = self._wound.complication
        shown = {"complication": present and present.key, "text": present and present.own_words}
        was_grave = bool(present and present.grave)
        return SetComplication(
            self._character.id,
            self._wound.number,
            self["complication"] or CUSTOM,
            self["text"],
            self.get_flag("grave"),
            expected=shown | {"grave": was_grave},
        )

    def preview(self) -> TextPart:
        if self["text"].strip():
            return _("Your words replace the table's name and description."), "dim"
        chosen = self["complication"]
        return entry_preview(self.controller.game, "complications", chosen, with_origin=self.shows_arithmetic)


async def describe_wound(controller: Controller, character: CharacterView, wound: WoundView) -> Outcome | None:
    shown = {"description": wound.description, "location": wound.location, "type": wound.type}
    return await QuickForm(
        controller,
        joined(character.name, wound_label(wound)),
        [TextControl("description", _("In your words"), wound.description)],
        lambda form: CorrectWound(character.id, wound.number, form.edits(), _("in the GM's words"), expected=shown),
        hint=wound.look,
    ).ask()
