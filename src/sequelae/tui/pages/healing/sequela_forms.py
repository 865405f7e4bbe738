"""Forms about a sequela: adding one, rewording it, and surgery."""

from typing import Any

from textual.app import ComposeResult

from sequelae.campaign import CharacterView, Outcome, SequelaView, WoundView, suggested_care, surgeons
from sequelae.campaign.actions import AddSequela, Amputate, EditSequela, Operate
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.wording.descriptions import effects_text, sequela_entry
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import ActionForm, Controller, QuickForm
from sequelae.tui.flows.aid import CareForm, wound_label
from sequelae.tui.pages.healing.surgery_preview import surgery_preview
from sequelae.tui.pages.healing.tables import described, location_choices, sequela_choices
from sequelae.tui.widgets.controls import ChoiceControl, Control, TextControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart, lines


def _own_words(label: str = "", description: str = "", effects: str = "", *, hint: str = "") -> list[Control]:
    return [
        TextControl("label", _("Name"), label, hint),
        TextControl("description", _("Description"), description, hint),
        TextControl("effects", _("Effects"), effects, _("a name and a number, like Stealth -5")),
    ]


class SequelaForm(ActionForm):
    """What a wound leaves or, with no wound, an old scar."""

    def __init__(self, controller: Controller, character: CharacterView, wound: WoundView | None = None) -> None:
        title = joined(_("Sequela"), character.name, wound_label(wound)) if wound else _("Old scar")
        super().__init__(controller, title)
        self._character, self._wound = character, wound
        self._suggested = ""

    def _effects(self, key: str | None) -> str:
        return effects_text(self.controller.game, self.controller.game.tables.effects.get(key or "", {}))

    def controls(self) -> ComposeResult:
        character, wound = self._character, self._wound
        location = wound.location if wound else "trunk"
        if not wound:
            everyone = self.controller.names(lambda other: True) | {character.id: character.name}
            yield ChoiceControl("name", _("Patient"), everyone, character.id)
            yield ChoiceControl("location", _("Location"), location_choices(character), location)
        none = _("rolled, unless you name it") if wound else _("not from the table")
        yield ChoiceControl("key", _("Sequela"), sequela_choices(self.controller.game, location, wound), none=none)
        yield from _own_words(hint=_("in the GM's words"))

    def first_key(self) -> str:
        return "key" if self._wound else "location"

    def changed(self, key: str) -> None:
        if key == "name" and (patient := self.controller.table.character(self["name"])):
            self.control("location").offer(location_choices(patient), self["location"])
        if key in ("name", "location"):
            self.control("key").offer(sequela_choices(self.controller.game, self["location"], None), self["key"])
        if key in ("key", "location") and self["effects"] == self._suggested:  # What the GM typed stays.
            self._suggested = self._effects(self["key"])
            self.control("effects").set(self._suggested)

    def action(self) -> AddSequela:
        return AddSequela(
            self._character.id if self._wound else self["name"],
            self["key"],
            None if self._wound else self["location"],
            self._wound.number if self._wound else None,
            self["label"],
            self["description"],
            None if self["effects"] == self._effects(self["key"]) else self["effects"],
        )

    def preview(self) -> TextPart:
        location = self._wound.location if self._wound else self["location"]
        return described(self.controller.game, "sequelae", self["key"], location)


async def reword_sequela(controller: Controller, character: CharacterView, sequela: SequelaView) -> Outcome | None:
    words = {"label": sequela.own_label, "description": sequela.own_description}
    shown = words | {"location": sequela.location, "effects": sequela.effects}
    entry = sequela_entry(controller.game, sequela.key, sequela.location)
    return await QuickForm(
        controller,
        joined(character.name, sequela.label),
        [
            *_own_words(**words, effects=sequela.effects_text, hint=_("as in the table") if entry else ""),
            ChoiceControl("location", _("Location"), location_choices(character), sequela.location),
        ],
        lambda form: EditSequela(character.id, sequela.number, form.edits(), shown),
        hint=str(entry.description) if entry else "",
    ).ask()


class OperationForm(ActionForm):
    """Something done to a body. If it is `rolled`, the form asks for the surgeon, and shows the odds."""

    WIDTH = 74

    def __init__(self, controller: Controller, patient: CharacterView, title: str, verb: str, *, rolled: bool) -> None:
        super().__init__(controller, title, verb)
        self.patient, self.rolled = patient, rolled

    def controls(self) -> ComposeResult:
        if self.rolled:
            game = self.controller.game
            helpers, fields = surgeons(game, self.controller.table, self.patient), map(control, game.surgery_fields)
            asked = [ChoiceControl("by", _("Doctor"), helpers.choices, helpers.best, none=_("someone else")), *fields]
            yield columns(asked[: (len(asked) + 1) // 2], asked[(len(asked) + 1) // 2 :])

    def surgeon(self) -> tuple[int | None, dict[str, Any]]:
        return (self["by"], self.values(self.controller.game.surgery_fields)) if self.rolled else (None, {})

    async def ask(self) -> Outcome | None:
        """The odds that it showed count on care, so a patient who lacks it is offered some at once."""
        outcome, key = await super().ask(), self.patient.id
        if outcome and any(event.kind == "stable" for event in outcome.events):
            patient = self.controller.table.character(key)
            if patient and suggested_care(self.controller.views, [key]):
                await CareForm(self.controller, patient).ask()
        return outcome

    def about(self) -> TextPart:
        """What it is for."""
        raise NotImplementedError

    def preview(self) -> TextPart:
        about, action = self.about(), self.action()
        if not (self.rolled and isinstance(action, Operate | Amputate)):
            return about
        try:
            return lines(about, surgery_preview(self.controller.views, action))
        except Refused as refusal:
            return lines(about, (str(refusal), "accent"))


class SurgeryForm(OperationForm):
    def __init__(self, controller: Controller, patient: CharacterView, sequela: SequelaView) -> None:
        title = joined(_("Surgery"), patient.name, sequela.label)
        super().__init__(controller, patient, title, _("Operate"), rolled=True)
        self._sequela = sequela

    def first_key(self) -> str:
        return self.controller.game.surgery_fields[0].key

    def action(self) -> Operate:
        return Operate(self.patient.id, self._sequela.number, *self.surgeon())

    def about(self) -> TextPart:
        return lines((self._sequela.description, "aside"), (_(self.controller.game.surgery_about), "dim"))
