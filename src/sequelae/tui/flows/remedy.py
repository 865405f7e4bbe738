"""The form that tries the remedy for a complication."""

from textual.app import ComposeResult

from sequelae.campaign import (
    CharacterView,
    Draft,
    Helpers,
    carried_supplies,
    complicated_wounds,
    remedy_odds,
    remedy_views,
    treaters,
)
from sequelae.campaign.actions import TreatComplication
from sequelae.i18n import _
from sequelae.rules.clock import DAY, format_duration
from sequelae.rules.supplies import RemedyKind, is_expected
from sequelae.rules.wording.descriptions import remedy_name
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised, fold
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.flows import proposing
from sequelae.tui.flows.aid import chance_line, wound_label
from sequelae.tui.widgets.controls import ChoiceControl, Control, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart, lines


class RemedyForm(ActionForm):
    """Tries a remedy, or proposes it for a player, and previews its chance."""

    HAS_ARITHMETIC = True

    def __init__(
        self, controller: Controller, patient: CharacterView, wound: int | None = None, draft: Draft | None = None
    ) -> None:
        super().__init__(controller, joined(_("Remedy"), patient.name), proposing.verb(controller, _("Treat")), draft)
        self._patient = patient
        self._wound = wound
        self._proposes = proposing.proposes(controller)
        self._own = proposing.own_names(controller) if self._proposes else {}
        self._fields = proposing.settable(controller, TreatComplication, controller.game.care.fields)
        self._remedies = remedy_views(self.basis.views, patient.id) if patient.known == "all" else {}

    def _helpers(self) -> Helpers:
        if self._proposes:
            return Helpers(self._own, next(iter(self._own)))
        helpers = treaters(self.controller.game, self.basis.table, self._patient)
        remedy = self._remedies.get(self._wound or 0)
        return Helpers(helpers.choices, remedy.medic.helper) if remedy and remedy.medic else helpers

    def _remedy_kind(self, number: int | None) -> RemedyKind:
        """Return the kind of remedy that a wound takes. With no number, the wound is the first with a complication."""
        wounds = [wound for wound in complicated_wounds(self._patient) if number in (None, wound.number)]
        complication = wounds[0].complication if wounds else None
        entry = self.controller.game.tables.complications.get(complication.key) if complication else None
        return entry.remedy if entry else "medicine"

    def _supplies(self, helper_id: int | None, number: int | None) -> dict[str, str]:
        """Return the items of the patient and the helper by name, with those that suit that wound's remedy first."""
        helper = None if helper_id is None else self.basis.table.character(helper_id)
        holders = filter(None, [self._patient, helper])
        found = carried_supplies(holders, self._patient.care.supply, self._remedy_kind(number))
        return {supply.name: f"{supply.name} × {supply.count} ({supply.holder})" for supply in found}

    def _hired_skill(self, helper_id: int | None) -> object:
        """Return the skill of the care plan's doctor who has no sheet, unless a character helps instead."""
        return self._patient.care.options.get("skill") if helper_id is None else None

    def controls(self) -> ComposeResult:
        patient = self._patient
        helpers = self._helpers()
        wounds = {wound.number: wound_label(wound) for wound in complicated_wounds(patient)}
        supplies = self._supplies(helpers.best, self._wound)
        supply = next((name for name in supplies if fold(name) == fold(patient.care.supply)), None)
        other = None if self._proposes else _("someone else")
        left: list[Control] = [
            ChoiceControl("wound", _("Wound"), wounds, self._wound),
            ChoiceControl("by", _("Helper"), helpers.choices, helpers.best, none=other),
            ChoiceControl("using", _("Supply"), supplies, supply, none="-"),
        ]
        values = {item.key: patient.care.options.get(item.key) for item in self._fields if item.kind == "choice"}
        known = {} if self._proposes else {**values, "skill": self._hired_skill(helpers.best)}
        yield columns(*filter(None, [left, [control(item, known.get(item.key)) for item in self._fields]]))

    def first_key(self) -> str:
        return "using" if self["by"] or self.values().get("skill") else "skill"

    def changed(self, key: str) -> None:
        if key in ("by", "wound"):
            self.offer("using", self._supplies(self.get_id("by"), self.get_id("wound")), self["using"])
        if key == "by" and "skill" in self.initial:
            self.control("skill").set(self._hired_skill(self.get_id("by")))

    def action(self) -> TreatComplication:
        options = self.values(self._fields)
        return TreatComplication(
            self._patient.id, self.get_id("by"), options, self.get_id("wound"), self["using"] or ""
        )

    def _aim(self) -> TextPart:
        """Return the chosen wound's complication and its remedy, in words."""
        wound = next((wound for wound in self._patient.wounds if wound.number == self.get_id("wound")), None)
        if wound is None or wound.complication is None:
            return ""
        remedy = remedy_name(self.controller.game, wound.complication.key, wound.complication.own_words)
        gain = self._remedies[wound.number].gain_text if wound.number in self._remedies else ""
        return joined(capitalised(wound.complication.marked_name), remedy, gain)

    def preview(self) -> TextPart:
        rules = self.controller.game.tables.afflictions
        drawn = [self._aim()]
        if self._proposes:
            own = self.controller.requests.preview(self.action())
            drawn.append(
                proposing.gms_chance() if own.chance is None else self.with_sum(chance_line(own.chance), own.working)
            )
        else:
            odds = remedy_odds(self.basis.views, self.action())
            drawn.append(self.with_sum(chance_line(odds.chance), odds.working))
        if self._remedy_kind(self.get_id("wound")) == "operation":
            drawn.append((_("This is an operation: a botch makes the complication grave."), "bad"))
        if self["using"] and not is_expected(self["using"], self._patient.care.supply):
            doubt = _("“{item}” may not be a medical supply. It is used up all the same.")
            drawn.append((doubt.format(item=self["using"]), "bad"))
        about = _("House rule: a supply is used up, and gives {bonus}. After a failure, the next try is in {time}.")
        wait = format_duration(rules.retry_days * DAY, units=1)
        return lines(*drawn, (about.format(bonus=f"{rules.supply_bonus:+}", time=wait), "dim"))
