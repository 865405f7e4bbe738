"""First aid, care and surgery."""

import math
from fractions import Fraction

from sequelae.rules import aid, vitals, wounds
from sequelae.rules.clock import DAY, MINUTE
from sequelae.rules.game import Terms, total
from sequelae.rules.scene import Scene
from sequelae.rules.silicium import criticals
from sequelae.rules.silicium.criticals import tables_of
from sequelae.rules.silicium.fields import DEADLY
from sequelae.rules.silicium.tables import Critical, Tables
from sequelae.rules.state import Character, Help, Sequela, Treatment


def _conditions(scene: Scene, help: Help, keys: tuple[str, ...] = ("hygiene", "equipment")) -> Terms:
    table = tables_of(scene).conditions
    return [(key, getattr(table, key)[help.options[key]]) for key in keys if key in help.options]


def aid_terms(scene: Scene, wound: Critical, help: Help) -> Terms:
    penalty = tables_of(scene).row(wound.gravity).penalty
    return [*aid.skill_terms(scene, help, "first_aid"), ("wound", penalty), *_conditions(scene, help)]


def aid_seconds(tables: Tables, wound: Critical) -> int:
    return wound.gravity * tables.aid.minutes_per_gravity * MINUTE


def start_aid(scene: Scene, patient: Character, wound: Critical, help: Help) -> None:
    seconds = aid_seconds(tables_of(scene), wound)
    patient.treatment = Treatment(
        helper=help.helper, options=help.options, wound=wound.number, ends_at=scene.now + seconds
    )
    for unstable in scene.game.wounds(patient, "unstable"):
        unstable.paused_with = unstable.due_at - scene.now
    helper = vitals.helper_data(aid.helper_of(scene, help))
    scene.record("aid-started", patient, wound, rule="aid", seconds=seconds, **helper)


def resume(scene: Scene, patient: Character) -> None:
    for wound in scene.game.wounds(patient):
        if wound.paused_with is not None:
            wound.due_at, wound.paused_with = scene.now + wound.paused_with, None


def end_aid(scene: Scene, patient: Character, treatment: Treatment) -> None:
    wound: Critical = scene.game.wound(patient, treatment.wound)
    terms = aid_terms(scene, wound, treatment)
    test = criticals.test(scene, patient, "aid", total(terms))
    patient.treatment = None
    resume(scene, patient)
    data = test.as_data() | vitals.helper_data(aid.helper_of(scene, treatment))
    rule = "rule.aid_conditions" if _conditions(scene, treatment) else "aid"
    scene.record("aid", patient, wound, rolls=[test.roll], rule=rule, terms=terms, **data)
    if test.success:
        tables = tables_of(scene)
        risk = tables.row(wound.worst_gravity).risk + (tables.aid.special_risk if test.special else 0)
        wounds.stabilise(scene, patient, wound, max(0, risk))
        return
    if test.special:
        _worsen(scene, patient, wound)
    for unstable in scene.game.wounds(patient, "unstable"):
        if not patient.dead:
            criticals.check(scene, patient, unstable, gravity_changed=test.special and unstable is wound)


def _worsen(scene: Scene, patient: Character, wound: Critical) -> None:
    criticals.set_gravity(scene, wound, wound.gravity + 1)
    scene.record("worsened", patient, wound, rule="rule.botch", gravity=wound.gravity)
    criticals.kills(scene, patient, wound)


def healing_period(tables: Tables, endurance: int, level: str, gravity: int) -> int:
    rules = tables.healing
    faster = min(rules.most_percent, max(0, endurance - rules.endurance_above) * rules.percent_per_endurance)
    seconds = rules.days[level] * DAY * Fraction(100 - faster, 100) * (gravity if rules.period_times_gravity else 1)
    return max(1, math.ceil(seconds))


def is_tended(scene: Scene, patient: Character) -> bool:
    """A doctor who is unconscious or out tends nobody."""
    doctor = aid.helper_of(scene, patient.care)
    return patient.care.level != "none" and (doctor is None or doctor.able)


def healing_terms(scene: Scene, patient: Character, wound: Critical) -> Terms:
    tables, care = tables_of(scene), patient.care
    penalty = ("wound", tables.row(wound.gravity).penalty)
    if is_tended(scene, patient):
        return [*aid.skill_terms(scene, care, "medicine"), penalty, *_conditions(scene, care)]
    alone = ("untreated", patient.attributes["endurance"] * tables.healing.untreated_per_endurance)
    modifier = [("modifier", care.options["modifier"])] if care.options.get("modifier") else []
    return [alone, *modifier, penalty, *_conditions(scene, care, ("hygiene",))]


def can_worsen(scene: Scene, patient: Character) -> bool:
    return is_tended(scene, patient) or not tables_of(scene).healing.untreated_never_worsens


def healing_roll(scene: Scene, patient: Character, wound: Critical) -> None:
    terms, before = healing_terms(scene, patient, wound), wound.gravity
    test = criticals.test(scene, patient, "healing", total(terms))
    if test.success:
        wound.risk = (wound.risk or 0) // (2 if test.special else 1)
        criticals.set_gravity(scene, wound, before - 1)
    doctor = aid.helper_of(scene, patient.care) if is_tended(scene, patient) else None
    data = test.as_data() | vitals.helper_data(doctor)
    data |= {"before": before, "gravity": wound.gravity}
    rule = "rule.aid_conditions" if any(key in ("hygiene", "equipment") for key, _value in terms) else "healing"
    scene.record("healing", patient, wound, rolls=[test.roll], rule=rule, terms=terms, risk=wound.risk, **data)
    if test.special and not test.success and can_worsen(scene, patient):
        _worsen(scene, patient, wound)
    if wound.gravity == 0:
        wounds.heal(scene, patient, wound)
    elif not patient.dead:
        wounds.start_period(scene, patient, wound)


def surgery_terms(scene: Scene, help: Help) -> Terms:
    rules = tables_of(scene).surgery
    terms = [*aid.skill_terms(scene, help, "medicine"), ("operation", rules.per_gravity * help.options["gravity"])]
    return terms + _conditions(scene, help) + ([("alone", rules.alone)] if help.options.get("alone") else [])


def operate(scene: Scene, patient: Character, sequela: Sequela, help: Help) -> None:
    terms, gravity = surgery_terms(scene, help), help.options["gravity"]
    test = criticals.test(scene, patient, "surgery", total(terms))
    data = test.as_data() | vitals.helper_data(aid.helper_of(scene, help)) | wounds.sequela_data(sequela)
    scene.record("surgery", patient, rolls=[test.roll], rule="surgery", terms=terms, gravity=gravity, **data)
    if test.success:
        sequela.removed_at = scene.now
        scene.record("sequela-removed", patient, **wounds.sequela_data(sequela))
        rule = "rule.longest_convalescence" if gravity - test.special >= DEADLY else "surgery"
        if gravity := min(DEADLY - 1, gravity - test.special):
            wound = criticals.add(scene, patient, gravity, location=sequela.location, type="slashing")
            scene.record("convalescence", patient, wound, rule=rule, gravity=gravity)
            wounds.stabilise(scene, patient, wound, scene.game.base_risk(wound))
    elif test.special:
        wound = criticals.add(scene, patient, gravity, location=sequela.location, type="slashing")
        criticals.suffer(scene, patient, wound)
