"""First aid, and the care under which a stable wound has its healing rolls."""

import re

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import aid, wounds
from sequelae.rules.clock import DAY, MINUTE
from sequelae.rules.events.care import AidStarted
from sequelae.rules.fields import Values
from sequelae.rules.games.silicium import criticals, fields
from sequelae.rules.games.silicium.events import (
    CriticalWorsened,
    HealingRolled,
)
from sequelae.rules.games.silicium.fields import MedicOptions
from sequelae.rules.games.silicium.tables import Critical, SiliciumContext, Tables
from sequelae.rules.parts.aid import FirstAid
from sequelae.rules.parts.care import Nursing
from sequelae.rules.state import Care, Character, Medic, Treatment
from sequelae.rules.terms import Terms, total
from sequelae.text import fold

_MEDIKIT = re.compile(r"\bmedi?[- ]?kits?\W*(?:(?:de )?(?:niveau|niv|level|lvl)\W*)?([1-9][0-9]?)\b")
"""The folded name of an item that is a medikit, such as `medikit 3` or `medikit (niveau 3)`, and its level."""


def place_terms(context: SiliciumContext, medic: Medic, *, with_equipment: bool = True) -> Terms:
    """Return the terms for the hygiene and the equipment that the GM has stated."""
    rules = context.game.tables.conditions
    options = MedicOptions.of(medic.options)
    terms = []
    if options.hygiene:
        terms.append(("hygiene", rules.hygiene[options.hygiene]))
    if options.equipment and with_equipment:
        terms.append(("equipment", rules.equipment[options.equipment]))
    return terms


def _condition_origins(context: SiliciumContext, terms: Terms) -> dict[str, str]:
    """Return the rule origin of the terms for hygiene and equipment. The game's book gives these only for surgery."""
    origin = context.game.origin("rule.aid_conditions")
    return {key: origin for key, _value in terms if key in ("hygiene", "equipment")}


def aid_terms(context: SiliciumContext, wound: Critical, medic: Medic) -> Terms:
    penalty = context.game.tables.row(wound.gravity).penalty
    return [*aid.skill_terms(context, medic, "first_aid"), ("wound", penalty), *place_terms(context, medic)]


def aid_seconds(tables: Tables, wound: Critical) -> int:
    return wound.gravity * tables.aid.minutes_per_gravity * MINUTE


def resume(context: SiliciumContext, patient: Character) -> None:
    """Restart the checks that first aid had paused."""
    for wound in context.game.wounds.of(patient):
        if wound.paused_with is not None:
            wound.due_at = context.now + wound.paused_with
            wound.paused_with = None


def end_aid(context: SiliciumContext, patient: Character, treatment: Treatment) -> None:
    wound = context.game.wounds.numbered(patient, treatment.wound)
    terms = aid_terms(context, wound, treatment)
    origins = _condition_origins(context, terms)
    test = aid.attempt(context, patient, wound, treatment, terms, rule="aid", term_origins=origins)
    patient.treatment = None
    resume(context, patient)
    if test.success:
        tables = context.game.tables
        risk = tables.row(wound.worst_gravity).risk + (tables.aid.special_risk if test.special else 0)
        wounds.stabilise(context, patient, wound, max(0, risk))
        return
    if test.special:
        _worsen(context, patient, wound)
    for unstable in context.game.wounds.of(patient, "unstable"):
        if not patient.dead:
            criticals.check(context, patient, unstable, gravity_changed=test.special and unstable is wound)


def _worsen(context: SiliciumContext, patient: Character, wound: Critical) -> None:
    criticals.set_gravity(context, wound, wound.gravity + 1)
    context.record(CriticalWorsened(wound.gravity), patient, wound, rule="rule.botch")
    criticals.kills(context, patient, wound)


def hastening(tables: Tables, endurance: int) -> int:
    """Return the percentage that Endurance takes off a period of healing."""
    rules = tables.healing
    return min(rules.most_percent, max(0, endurance - rules.endurance_above) * rules.percent_per_endurance)


def healing_period(tables: Tables, endurance: int, level: str, gravity: int) -> int:
    rules = tables.healing
    faster = hastening(tables, endurance)
    seconds = rules.days[level] * DAY * (gravity if rules.period_times_gravity else 1)
    return max(1, -(-seconds * (100 - faster) // 100))  # Rounded up.


def is_tended(context: SiliciumContext, patient: Character) -> bool:
    """Return whether a doctor is caring for the patient now. One who is unconscious or out of play is not."""
    return patient.care.level != "none" and aid.can_act(context, patient.care)


def healing_terms(context: SiliciumContext, patient: Character, wound: Critical) -> Terms:
    tables = context.game.tables
    care = patient.care
    penalty = ("wound", tables.row(wound.gravity).penalty)
    if is_tended(context, patient):
        return [*aid.skill_terms(context, care, "medicine"), penalty, *place_terms(context, care)]
    alone = ("untreated", patient.attributes["endurance"] * tables.healing.untreated_per_endurance)
    options = MedicOptions.of(care.options)
    modifier = [("modifier", options.modifier)] if options.modifier else []
    return [alone, *modifier, penalty, *place_terms(context, care, with_equipment=False)]


def can_worsen(context: SiliciumContext, patient: Character) -> bool:
    """Return whether a special failure of a healing roll would make the wound worse."""
    return is_tended(context, patient) or not context.game.tables.healing.untreated_never_worsens


def healing_roll(context: SiliciumContext, patient: Character, wound: Critical) -> None:
    terms = healing_terms(context, patient, wound)
    before = wound.gravity
    doctor = aid.helper_of(context, patient.care) if is_tended(context, patient) else None
    test = context.test(patient, "healing", total(terms), by=doctor)
    if test.success:
        wound.risk = (wound.risk or 0) // (2 if test.special else 1)
        criticals.set_gravity(context, wound, before - 1)
    event = HealingRolled(before, wound.gravity, wound.risk, terms=terms, success=test.success, special=test.special)
    origins = _condition_origins(context, terms)
    context.record(event, patient, wound, by=doctor, rolls=[test.roll], rule="healing", term_origins=origins)
    if test.special and not test.success and can_worsen(context, patient):
        _worsen(context, patient, wound)
    if wound.gravity == 0:
        wounds.heal(context, patient, wound)
    elif not patient.dead:
        wounds.start_period(context, patient, wound)


class SiliciumFirstAid(FirstAid[Critical, Tables]):
    """First aid takes time, during which the patient's checks are paused. Its test comes at the end."""

    skill = "first_aid"
    fields = fields.AID

    def from_item(self, name: str) -> Values:
        found = _MEDIKIT.search(fold(name))
        return {"medikit": int(found[1])} if found else {}

    def lent_skill(self, options: Values) -> Terms:
        level = MedicOptions.of(options).medikit
        return [] if level is None else [("medikit", level * self.tables.aid.medikit_step)]

    def give(self, context: SiliciumContext, patient: Character, wound: Critical, medic: Medic) -> None:
        seconds = aid_seconds(context.game.tables, wound)
        patient.treatment = Treatment(
            helper=medic.helper, options=medic.options, wound=wound.number, ends_at=context.now + seconds
        )
        for unstable in context.game.wounds.of(patient, "unstable"):
            unstable.paused_with = (unstable.due_at or context.now) - context.now
        context.record(AidStarted(seconds), patient, wound, by=aid.helper_of(context, medic), rule="aid")

    def terms(self, context: SiliciumContext, wound: Critical, medic: Medic) -> Terms:
        return aid_terms(context, wound, medic)

    def end_treatment(self, context: SiliciumContext, patient: Character) -> None:
        if patient.treatment:
            end_aid(context, patient, patient.treatment)

    def resume(self, context: SiliciumContext, patient: Character) -> None:
        resume(context, patient)


class SiliciumNursing(Nursing[Critical, Tables]):
    """The level of care sets the points that a patient regains, and whether they need a doctor."""

    levels = fields.CARE_LEVELS
    doctored_levels = ("normal", "intensive")
    skill = "medicine"
    fields = fields.CARE

    def recovery(self, character: Character) -> int:
        return self.tables.recovery[character.care.level]

    def place_terms(self, context: SiliciumContext, medic: Medic) -> Terms:
        return place_terms(context, medic)

    def check(self, context: SiliciumContext, care: Care) -> None:
        if care.level == "intensive" and MedicOptions.of(care.options).equipment in ("none", "kit"):
            message = _("Intensive care needs more than a kit: a light facility, a hospital or a clinic.")
            raise Refused(message, field="equipment")
