"""First aid, care plans and waking."""

from textual.app import ComposeResult

from sequelae.campaign import CharacterView, Perils, WoundView, perils, triage
from sequelae.campaign.actions import Action, Batch, GiveAid, SetCare, StopAid, Wake, care_level_field
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.clock import format_due
from sequelae.rules.vocabulary import location_label, wound_number
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.widgets.controls import ChoiceControl, MultiControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.ink import Part, lines, text


def wound_label(wound: WoundView) -> str:
    return f"{wound_number(wound.number)} {location_label(wound.location)}, {wound.severity}"


def needs_aid(character: CharacterView) -> bool:
    return character.heart_fails_in is not None or any(wound.treatable for wound in character.wounds)


def _urgency(character: CharacterView, odds: Perils) -> tuple[bool, bool, tuple[float, ...]]:
    gravest = max((triage(odds, character, wound) for wound in character.wounds if wound.treatable), default=())
    return character.heart_fails_in is not None, not character.npc, gravest


def _skill_of(character: CharacterView, skill: str) -> int | None:
    stat = character.stat(skill)
    return stat.effective if stat else None


def helper_choices(controller: Controller, skill: str, helpers: list[CharacterView]) -> dict[int, str]:
    """The most skilled first, each with their skill as it stands."""
    skills = {helper.id: _skill_of(helper, skill) for helper in helpers}
    ranked = sorted(helpers, key=lambda helper: (skills[helper.id] is None, -(skills[helper.id] or 0)))
    return {c.id: c.name if skills[c.id] is None else f"{c.name} ({skills[c.id]})" for c in ranked}


def best_helper(skill: str, patient: CharacterView, helpers: list[CharacterView]) -> int | None:
    """Someone on the patient's side, and another rather than the patient."""
    skilled = [c for c in helpers if _skill_of(c, skill) is not None and (patient.npc or not c.npc)]
    best = max(skilled, key=lambda c: (c.id != patient.id, _skill_of(c, skill) or 0), default=None)
    return best.id if best else None


class AidForm(ActionForm):
    def __init__(self, controller: Controller, patient: CharacterView, wound: int | None = None) -> None:
        super().__init__(controller, _("First aid"), _("Treat"))
        self._patient, self._wound, self._perils = patient, wound, perils(controller.views)

    def _wounds(self, patient: CharacterView) -> dict[int | None, str]:
        if patient.heart_fails_in is not None:
            return {None: _("the stopped heart")}
        treatable = [wound for wound in patient.wounds if wound.treatable]
        treatable.sort(key=lambda wound: triage(self._perils, patient, wound), reverse=True)
        return {wound.number: wound_label(wound) for wound in treatable}

    def controls(self) -> ComposeResult:
        controller, patient, skill = self.controller, self._patient, self.controller.game.aid_skill
        free = [c for c in controller.table.acting_order if c.able and c.treating in (None, patient.name)]
        earlier = next((aid.options for aid in controller.views.recent_aid()), {})
        # The place is usually the same as last time; a typed skill or a modifier is not.
        kept = {item.key: earlier.get(item.key) for item in controller.game.aid_fields if item.kind == "choice"}
        peril = self._perils.get((patient.id, self._wound or next(iter(self._wounds(patient)), 0) or 0))
        helper = (peril and peril.helper_id) or best_helper(skill, patient, free)
        yield columns(
            [
                ChoiceControl("name", _("Patient"), controller.names(needs_aid), patient.id),
                ChoiceControl("wound", _("Wound"), self._wounds(patient), self._wound),
                ChoiceControl(
                    "by", _("Helper"), helper_choices(controller, skill, free), helper, none=_("someone else")
                ),
            ],
            [control(item, kept.get(item.key)) for item in controller.game.aid_fields],
        )

    def first_key(self) -> str:
        return "by" if self["by"] else "skill"

    def changed(self, key: str) -> None:
        if key == "name" and (patient := self.controller.table.character(self["name"])):
            self._patient = patient
            self.control("wound").offer(self._wounds(patient))

    def action(self) -> GiveAid:
        return GiveAid(self["name"], self["by"], self.values(self.controller.game.aid_fields), self["wound"])

    def chance(self) -> str:
        return self.controller.views.explain_chance(self.action())

    def preview(self) -> Part:
        chance = text((_("Chance"), "dim"), "  ", self.chance())
        wound = next((wound for wound in self._patient.wounds if wound.number == self["wound"]), None)
        if wound is None or wound.next_in is None:
            return chance
        step = format_due(wound.next_step, wound.next_in)
        return lines((f"{wound.description or wound.look} · {step}", "dim"), chance)


async def give_aid(controller: Controller, patient_id: int | None = None, wound: int | None = None) -> None:
    """By default for the selected character if they need it, or else for the most urgent."""
    waiting = [character for character in controller.table.acting_order if needs_aid(character)]
    meant = (controller.table.character(patient_id) if patient_id else None) or controller.subject()
    must_wait = meant.active and meant.treatment_ends_in is None and any(w.state == "unstable" for w in meant.wounds)
    if not waiting or (must_wait and meant not in waiting):
        controller.views.explain_chance(GiveAid(meant.id, options={"skill": 0}))  # It says why not.
        raise Refused(_("Nobody needs first aid."))
    odds = perils(controller.views)
    patient = max(waiting, key=lambda character: _urgency(character, odds))
    if patient_id is not None or patient.heart_fails_in is None:
        patient = next(
            (character for character in waiting if character.id == (patient_id or controller.selected_id)), patient
        )
    await AidForm(controller, patient, wound).ask()


async def stop_aid(controller: Controller) -> None:
    selected = controller.subject()
    await controller.perform(StopAid(selected.treating or selected.id))


class CareForm(ActionForm):
    def __init__(self, controller: Controller, patient: CharacterView) -> None:
        super().__init__(controller, _("Care plan"))
        self._patient = patient

    def controls(self) -> ComposeResult:
        controller, game, care = self.controller, self.controller.game, self._patient.care
        left = [
            MultiControl("name", _("Patients"), controller.names(), [self._patient.id]),
            control(care_level_field(game), care.level),
        ]
        if game.care_skill:
            doctors = [character for character in controller.table.acting_order if character.active]
            doctor = (
                care.helper
                if care.level in game.doctored_levels
                else best_helper(game.care_skill, self._patient, doctors)
            )
            choices = helper_choices(controller, game.care_skill, doctors)
            left.append(ChoiceControl("by", _("Doctor"), choices, doctor, none=_("someone else")))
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
