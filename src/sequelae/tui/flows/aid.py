"""First aid, care plans and waking."""

from collections.abc import Sequence

from textual.app import ComposeResult

from sequelae.campaign import (
    CharacterView,
    Draft,
    WoundView,
    doctors,
    first_aiders,
    needs_aid,
    next_patient,
    perils,
    wounds_by_urgency,
)
from sequelae.campaign.actions import Action, Batch, GiveAid, SetCare, StopAid, Wake, care_level_field
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.clock import format_due
from sequelae.rules.vocabulary import wound_number
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.widgets.controls import ChoiceControl, MultiControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.ink import Part, lines, text


def wound_label(wound: WoundView) -> str:
    return f"{wound_number(wound.number)} {wound.location_label}, {wound.severity}"


class AidForm(ActionForm):
    def __init__(
        self, controller: Controller, patient: CharacterView, wound: int | None = None, draft: Draft | None = None
    ) -> None:
        super().__init__(controller, _("First aid"), _("Treat"), draft)
        self._patient, self._wound, self._perils = patient, wound, perils(self.basis.views)

    def _wounds(self, patient: CharacterView) -> dict[int | None, str]:
        if patient.heart_fails_in is not None:
            return {None: _("the stopped heart")}
        return {wound.number: wound_label(wound) for wound in wounds_by_urgency(self._perils, patient)}

    def controls(self) -> ComposeResult:
        controller, patient, table = self.controller, self._patient, self.basis.table
        patients = {character.id: character.name for character in table.acting_order if needs_aid(character)}
        helpers = first_aiders(controller.game, table, self._perils, patient, self._wound)
        earlier = next((aid.options for aid in controller.views.recent_aid()), {})
        # The place is usually the same as last time; a typed skill or a modifier is not.
        kept = {item.key: earlier.get(item.key) for item in controller.game.aid_fields if item.kind == "choice"}
        yield columns(
            [
                ChoiceControl("name", _("Patient"), patients, patient.id),
                ChoiceControl("wound", _("Wound"), self._wounds(patient), self._wound),
                ChoiceControl("by", _("Helper"), helpers.choices, helpers.best, none=_("someone else")),
            ],
            [control(item, kept.get(item.key)) for item in controller.game.aid_fields],
        )

    def first_key(self) -> str:
        return "by" if self["by"] else "skill"

    def changed(self, key: str) -> None:
        if key == "name" and (patient := self.basis.table.character(self["name"])):
            self._patient = patient
            self.control("wound").offer(self._wounds(patient))

    def action(self) -> GiveAid:
        return GiveAid(self["name"], self["by"], self.values(self.controller.game.aid_fields), self["wound"])

    def preview(self) -> Part:
        chance = text((_("Chance"), "dim"), "  ", self.basis.views.explain_chance(self.action()))
        wound = next((wound for wound in self._patient.wounds if wound.number == self["wound"]), None)
        if wound is None or wound.next_in is None:
            return chance
        step = format_due(wound.next_step, wound.next_in)
        return lines((f"{wound.description or wound.look} · {step}", "dim"), chance)


async def give_aid(controller: Controller) -> None:
    controller.require_someone()
    await AidForm(controller, next_patient(controller.views, controller.selected)).ask()


async def stop_aid(controller: Controller) -> None:
    selected = controller.subject()
    await controller.perform(StopAid(selected.treating or selected.id))


class CareForm(ActionForm):
    def __init__(
        self, controller: Controller, patient: CharacterView, together: Sequence[int] = (), draft: Draft | None = None
    ) -> None:
        super().__init__(controller, _("Care plan"), _("Add to the plan") if draft else None, draft)
        self._patient, self._together = patient, together or [patient.id]

    def controls(self) -> ComposeResult:
        controller, game, care = self.controller, self.controller.game, self._patient.care
        left = [
            MultiControl("name", _("Patients"), controller.names(), self._together),
            control(care_level_field(game), care.level),
        ]
        if game.care_skill:
            helpers = doctors(game, self.basis.table, self._patient)
            left.append(ChoiceControl("by", _("Doctor"), helpers.choices, helpers.best, none=_("someone else")))
        right = [control(item, care.options.get(item.key)) for item in game.care_fields]
        yield columns(*filter(None, [left, right]))

    def first_key(self) -> str:
        return "level"

    def _plan(self, patient: int) -> SetCare:
        options = self.values(self.controller.game.care_fields)
        if self["level"] in self.controller.game.doctored_levels:
            return SetCare(patient, self["level"], self["by"], options)
        return SetCare(patient, self["level"], None, options | {"skill": None})

    def action(self) -> Action:
        if not self["name"]:
            raise Refused(_("Choose at least one patient."), field="name")
        plans = [self._plan(patient) for patient in self["name"]]
        return plans[0] if len(plans) == 1 else Batch(plans)

    def preview(self) -> Part:
        drawn: list[Part] = []
        for patient in self.controller.campaign.preview(self.action()).table.characters:
            for wound in patient.wounds if patient.id in self["name"] else ():
                if wound.next_in is not None:
                    step = format_due(wound.next_step, wound.next_in)
                    drawn.append(text((patient.name, "strong"), f" {wound_label(wound)} · {step}"))
                    drawn += [(f"  ! {wound.warning}", "bad")] if wound.warning else []
        return lines(*drawn)


async def set_care(controller: Controller) -> None:
    await CareForm(controller, controller.subject()).ask()


async def wake(controller: Controller) -> None:
    await controller.perform(Wake(controller.subject().id))
