"""The course of a critical wound: how it is entered, what its timer does, and when that can kill."""

from collections.abc import Mapping

from sequelae.i18n import _
from sequelae.rules import aid, possessions, wounds
from sequelae.rules.dice import D6, D100
from sequelae.rules.fields import Field, Values
from sequelae.rules.games import common
from sequelae.rules.games.silicium import criticals, fields, hits, treatment
from sequelae.rules.games.silicium.events import DelayRolled
from sequelae.rules.games.silicium.fields import DEADLY, WoundOptions
from sequelae.rules.games.silicium.tables import Critical, SiliciumContext, Tables
from sequelae.rules.parts.wounds import Outlook, Wounds
from sequelae.rules.state import Character, Medic, WoundDetails
from sequelae.rules.terms import Terms, total
from sequelae.rules.timers import timers


def _helper_may_be_disturbed(context: SiliciumContext, patient: Character, medic: Medic, at: int) -> bool:
    """Return whether something may happen to the helper earlier in that second, and change the patient's chance."""
    helper = aid.helper_of(context, medic)
    if helper is None or helper.id > patient.id or not helper.active:
        return False
    own_treatment = patient.treatment if helper is patient else None
    return any(timer.at == at and timer.subject is not own_treatment for timer in timers(context.game, helper, at))


class SiliciumWounds(Wounds[Critical, Tables]):
    """A critical wound has checks while it is unstable, and then healing rolls that lower its gravity."""

    looks = common.LOOKS

    def fields(self) -> tuple[Field, ...]:
        return fields.WOUND

    def values(self, wound: Critical) -> dict[str, int | str | None]:
        gravity = wound.gravity or wound.worst_gravity
        return {"gravity": gravity, "worst_gravity": wound.worst_gravity if wound.worst_gravity > gravity else None}

    def facts(self, wound: Critical) -> dict[str, object]:
        return {"gravity": wound.gravity, "worst_gravity": wound.worst_gravity}

    def penalty(self, wound: Critical) -> int:
        return self.tables.row(wound.gravity).penalty

    def urgency(self, wound: Critical) -> int:
        return wound.gravity

    def worst_severity(self, wound: Critical) -> str:
        return _("gravity {gravity}").format(gravity=wound.worst_gravity)

    def outlook(self, character: Character, wound: Critical) -> Outlook:
        if wound.state == "healed":
            return Outlook(self.worst_severity(wound))
        severity = _("gravity {gravity}").format(gravity=wound.gravity)
        if wound.state == "unstable":
            return Outlook(severity, "" if character.treatment else _("check"))
        doomed = character.care.level == "none" and wound.gravity > 1
        if doomed and not self.tables.healing.untreated_never_worsens:
            return Outlook(severity, _("healing roll"), warning=_("without a doctor this wound usually kills in time"))
        return Outlook(severity, _("healing roll"))

    def enter(self, context: SiliciumContext, character: Character, common: WoundDetails, options: Values) -> Critical:
        given = WoundOptions.of(options)
        wound = criticals.add(context, character, given.gravity, **common)
        self._set_worst(wound, given.worst_gravity)
        if wound.state == "unstable" and wound.gravity < DEADLY:
            self._start_checks(context, character, wound)
        if wound.state != "healed":
            criticals.kills(context, character, wound)
        else:
            wound.gravity = 0
        return wound

    def amend(
        self, context: SiliciumContext, character: Character, wound: Critical, state: str, options: Mapping[str, object]
    ) -> None:
        given = WoundOptions.of(options)
        new_row = wound.state != state or wound.gravity != given.gravity
        wound.gravity = wound.worst_gravity = given.gravity
        self._set_worst(wound, given.worst_gravity)
        if state != "unstable":
            wound.paused_with = None
        if state == "healed":
            wound.gravity = 0
        elif not criticals.kills(context, character, wound) and state == "unstable" and new_row:
            self._start_checks(context, character, wound)

    def _set_worst(self, wound: Critical, worst_gravity: int) -> None:
        wound.worst_gravity = max(wound.gravity, worst_gravity)
        wound.grade = self.tables.grade(wound.gravity)
        wound.worst_grade = self.tables.grade(wound.worst_gravity)

    def _start_checks(self, context: SiliciumContext, character: Character, wound: Critical) -> None:
        roll = criticals.roll_delay(context, character, wound)
        context.record(DelayRolled(wound.delay), character, wound, rolls=[roll], rule="gravity")

    def resurrect(self, context: SiliciumContext, character: Character) -> None:
        for wound in self.of(character):
            if mortal := wound.state != "healed" and wound.gravity >= DEADLY:
                criticals.set_gravity(context, wound, DEADLY - 1)
            if wound.state == "unstable":
                self._start_checks(context, character, wound)
            elif wound.state == "stable" and mortal:
                wound.risk = self.base_risk(wound) if wound.risk is None else wound.risk
                wounds.start_period(context, character, wound)

    def base_risk(self, wound: Critical) -> int:
        return self.tables.row(wound.worst_gravity).risk

    def healing_period(self, character: Character, wound: Critical) -> int:
        endurance = character.attributes["endurance"]
        return treatment.healing_period(self.tables, endurance, character.care.level, wound.gravity)

    def resolve(self, context: SiliciumContext, character: Character, wound: Critical) -> None:
        if wound.state == "stable":
            treatment.healing_roll(context, character, wound)
        elif character.treatment:
            criticals.paused_check(context, character, wound)
        else:
            criticals.check(context, character, wound)

    def danger(self, context: SiliciumContext, character: Character, at: int) -> str | None:
        if self._strikes_can_kill(character, at):
            return _("the next strike could be mortal")
        treating = character.treatment
        if treating and treating.ends_at == at:
            terms = treatment.aid_terms(context, self.numbered(character, treating.wound), treating)
            struck = any(exposure.due_at == at for exposure in character.exposures)
            if struck or self._can_fail(terms) or _helper_may_be_disturbed(context, character, treating, at):
                return _("first aid ends, and a failure calls for a check")
        for wound in self.of(character):
            names = {
                "number": wound.number,
                "location": self.game.anatomy.label(wound.location),
                "gravity": wound.gravity,
            }
            if wound.due_at != at:
                continue
            if wound.state == "unstable" and not treating:
                return _("check of wound #{number} ({location}), gravity {gravity}").format(**names)
            at_the_edge = wound.state == "stable" and wound.gravity == DEADLY - 1
            if at_the_edge and self._healing_can_worsen(context, character, wound, at):
                return _("healing roll of wound #{number} ({location}), gravity {gravity}").format(**names)
        return None

    def _healing_can_worsen(self, context: SiliciumContext, patient: Character, wound: Critical, at: int) -> bool:
        if _helper_may_be_disturbed(context, patient, patient.care, at):
            return True
        return treatment.can_worsen(context, patient) and self._can_fail(
            treatment.healing_terms(context, patient, wound)
        )

    def _can_fail(self, terms: Terms) -> bool:
        return self.tables.chance(total(terms)) < D100.sides

    def _strikes_can_kill(self, character: Character, at: int) -> bool:
        points = character.points
        for exposure in character.exposures:
            if exposure.due_at == at:
                impact = hits.exposure_impact(self.game, character, exposure)
                loss = impact.loss([D6.sides])
                gravity = hits.gravity_of(self.game, loss, points, exposure.location)
                wound = hits.exposure_wound(self.game, character, exposure)
                flesh = not self.game.anatomy.is_artificial(character, exposure.location)
                if flesh and gravity and (wound.gravity + 1 if wound else gravity) >= DEADLY:
                    return True
                points = max(0, points - loss)
                if loss:
                    character = possessions.with_wear(self.game, character, impact.location, impact.protection.column)
        return False
