"""Forms about a sequela: adding one, rewording it, and surgery."""

from textual.app import ComposeResult

from sequelae.campaign import (
    CharacterView,
    Outcome,
    SequelaView,
    Views,
    WoundView,
    percent,
    risk_text,
    risk_tone,
    suggested_care,
    surgeons,
    surgery_odds,
)
from sequelae.campaign.actions import AddSequela, Amputate, EditSequela, Operate
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.danger import Mortality
from sequelae.rules.events.care import BecameStable
from sequelae.rules.wording.descriptions import effects_text, sequela_entry
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import ActionForm, Controller, QuickForm
from sequelae.tui.flows.aid import chance_line, wound_label
from sequelae.tui.flows.care import CareForm
from sequelae.tui.pages.healing.tables import entry_preview, location_choices, sequela_choices
from sequelae.tui.widgets.controls import ChoiceControl, Control, TextControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart, lines


def _surgery_preview(views: Views, action: Amputate | Operate) -> TextPart:
    """Return an operation's odds in words. It raises `Refused` whenever the operation itself would."""
    odds = surgery_odds(views, action)
    drawn = [chance_line(odds.chance, odds.working)]
    if after := odds.after:
        assumed = _("If it succeeds, and care follows ({care}):").format(care=odds.care)
        drawn += [(assumed, "dim"), (f"  {after.fit_text}", after.tone)]
    if odds.botch:
        botch = _("{chance} risk of a botch, which leaves a wound that can kill.")
        drawn.append((botch.format(chance=percent(odds.botch)), "dim"))
    death = _("Risk of death in all, recovery included: {risk}.") if odds.death else _("No risk of death.")
    risk = risk_text(Mortality(death=odds.death, exact=False))
    return lines(*drawn, (death.format(risk=risk), risk_tone(odds.death)))


def _own_words(label: str = "", description: str = "", effects: str = "", *, hint: str = "") -> list[Control]:
    return [
        TextControl("label", _("Name"), label, hint),
        TextControl("description", _("Description"), description, hint),
        TextControl("effects", _("Effects"), effects, _("a name and a number, like Stealth -5")),
    ]


class SequelaForm(ActionForm):
    """A form that adds the sequela of a wound or, without a wound, an old scar."""

    def __init__(self, controller: Controller, character: CharacterView, wound: WoundView | None = None) -> None:
        title = joined(_("Sequela"), character.name, wound_label(wound)) if wound else _("Old scar")
        super().__init__(controller, title)
        self._character = character
        self._wound = wound
        self._suggested = ""

    def _effects(self, key: str | None) -> str:
        return effects_text(self.controller.game, self.controller.game.tables.effects.get(key or "", {}))

    def controls(self) -> ComposeResult:
        character = self._character
        wound = self._wound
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
            self.offer("location", location_choices(patient), self["location"])
        if key in ("name", "location"):
            self.offer("key", sequela_choices(self.controller.game, self["location"], None), self["key"])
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
        return entry_preview(self.controller.game, "sequelae", self["key"], location)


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
        lambda form: EditSequela(character.id, sequela.number, form.edits(), expected=shown),
        hint=str(entry.description) if entry else "",
    ).ask()


class OperationForm(ActionForm):
    """The base of forms that operate on a patient. If `rolled`, it asks for the surgeon and shows the odds."""

    WIDTH = 74

    def __init__(self, controller: Controller, patient: CharacterView, title: str, verb: str, *, rolled: bool) -> None:
        super().__init__(controller, title, verb)
        self.patient = patient
        self.rolled = rolled

    def controls(self) -> ComposeResult:
        if self.rolled:
            game = self.controller.game
            helpers = surgeons(game, self.controller.table, self.patient)
            fields = map(control, game.surgery_fields)
            asked = [ChoiceControl("by", _("Doctor"), helpers.choices, helpers.best, none=_("someone else")), *fields]
            yield columns(asked[: (len(asked) + 1) // 2], asked[(len(asked) + 1) // 2 :])

    def surgeon(self) -> tuple[int | None, dict[str, object]]:
        """Return the surgeon's id, and the values of the game's surgery fields."""
        return (self["by"], self.values(self.controller.game.surgery_fields)) if self.rolled else (None, {})

    async def ask(self) -> Outcome | None:
        """Show the form, then offer care to a patient who lacks it, because the odds shown count on care."""
        outcome = await super().ask()
        key = self.patient.id
        if outcome and any(isinstance(event, BecameStable) for event in outcome.events):
            patient = self.controller.table.character(key)
            if patient and suggested_care(self.controller.views, [key]):
                await CareForm(self.controller, patient).ask()
        return outcome

    def about(self) -> TextPart:
        """Return what the operation is for, to show above its odds."""
        raise NotImplementedError

    def preview(self) -> TextPart:
        about = self.about()
        action = self.action()
        if not (self.rolled and isinstance(action, Operate | Amputate)):
            return about
        try:
            return lines(about, _surgery_preview(self.controller.views, action))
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
