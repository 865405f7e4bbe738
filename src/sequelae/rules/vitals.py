"""Consciousness, the heart, death, and leaving or coming back to play."""

from typing import Any

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.clock import MINUTE, format_duration
from sequelae.rules.dice import Die
from sequelae.rules.game import Terms, total
from sequelae.rules.scene import Scene
from sequelae.rules.state import Character, Presence, Wound


def require_active(character: Character, field: str = "name") -> None:
    if character.dead:
        raise Refused(_("{name} is dead.").format(name=character.name), field=field)
    if character.presence != "in-play":
        raise Refused(_("{name} is not in play: bring them back first.").format(name=character.name), field=field)


def knock_out(scene: Scene, character: Character) -> None:
    if character.status == "conscious":
        character.status = "unconscious"
        scene.record("knocked-out", character)
        stop_helping(scene, character)


def wake(scene: Scene, character: Character, *, by_gm: bool = False) -> None:
    character.status = "conscious"
    character.wakes_at = character.heart_fails_at = character.revival_from = None
    scene.record("woke", character, by_gm=by_gm)


def kill(scene: Scene, character: Character, cause: str, wound: Wound | None = None) -> None:
    character.status = "dead"
    scene.record("died", character, wound, cause=cause)
    character.wakes_at = character.heart_fails_at = character.revival_from = None
    character.exposures.clear()
    _freeze(scene, character)


def resurrect(scene: Scene, character: Character) -> None:
    character.status = "unconscious"
    _thaw(scene, character)
    scene.game.resurrect(scene, character)


def set_presence(scene: Scene, character: Character, presence: Presence) -> None:
    previous, character.presence = character.presence, presence
    scene.record("presence", character, presence=presence, previous=previous)
    if character.active:
        _thaw(scene, character)
    else:
        _freeze(scene, character)


def _freeze(scene: Scene, character: Character) -> None:
    stop_treatment(scene, character)
    stop_helping(scene, character)
    if character.frozen_at is None:
        character.frozen_at = scene.now
    for patient in scene.world.characters.values():
        if patient.care.helper == character.id:
            _lapse_care(scene, patient)


def _lapse_care(scene: Scene, patient: Character) -> None:
    """End a plan whose doctor is dead or retired."""
    if patient.care.helper is None or not patient.active:
        return
    doctor = scene.world.characters.get(patient.care.helper)
    if doctor is None or doctor.dead or doctor.presence == "retired":
        patient.care = scene.game.default_care()
        scene.record("care-lapsed", patient, rule="rule.absent_doctor")


def _thaw(scene: Scene, character: Character) -> None:
    """Start their timers again with the time that each had left."""
    if character.frozen_at is None or not character.active:
        return
    gap, character.frozen_at = scene.now - character.frozen_at, None
    for name in ("wakes_at", "heart_fails_at", "revival_from"):
        if (moment := getattr(character, name)) is not None:
            setattr(character, name, moment + gap)
    for exposure in character.exposures:
        exposure.due_at += gap
    for wound in character.wounds:
        if wound.due_at is not None:
            # What was due at the very second of death comes a second later.
            wound.due_at = max(wound.due_at + gap, scene.now + 1)
    _lapse_care(scene, character)


def helper_data(helper: Character | None) -> dict[str, Any]:
    """How an event names the other character in it."""
    return {"by": helper.name, "by_id": helper.id, "by_npc": helper.npc, "by_hidden": helper.hidden} if helper else {}


def stop_treatment(scene: Scene, patient: Character) -> None:
    if treatment := patient.treatment:
        patient.treatment = None
        if not patient.dead:
            scene.record("aid-stopped", patient, scene.game.wound(patient, treatment.wound))
        scene.game.resume(scene, patient)


def patient_of(scene: Scene, helper: Character) -> Character | None:
    patients = scene.world.characters.values()
    return next((other for other in patients if other.treatment and other.treatment.helper == helper.id), None)


def stop_helping(scene: Scene, helper: Character) -> None:
    if patient := patient_of(scene, helper):
        stop_treatment(scene, patient)


def shock(scene: Scene, character: Character, terms: Terms, rule: str = "rule.shock") -> None:
    """Test the heart of a survivor of an electric wound. A second shock does not restart the count."""
    if character.dead or character.heart_fails_at is not None:
        return
    test = scene.game.test(scene, character, "heart", total(terms))
    seconds = scene.game.tables.heart.seconds_to_death
    scene.record(
        "heart", character, rolls=[test.roll], rule=rule, terms=terms, stopped=not test.success, seconds=seconds
    )
    if not test.success:
        character.heart_fails_at = scene.now + seconds
        knock_out(scene, character)


def require_revivable(scene: Scene, patient: Character) -> None:
    if patient.revival_from is not None and scene.now < patient.revival_from:
        message = _("An attempt to revive {name} has just failed: the next can be made in {time}.")
        raise Refused(message.format(name=patient.name, time=format_duration(patient.revival_from - scene.now)))


def revive(scene: Scene, patient: Character, helper: Character | None, terms: Terms) -> None:
    require_revivable(scene, patient)
    test = scene.game.test(scene, patient, "aid", total(terms))
    details: dict[str, Any] = {"terms": terms, "success": test.success} | helper_data(helper)
    scene.record("revival", patient, rolls=[test.roll], rule="rule.revival", **details)
    if test.success:
        patient.heart_fails_at = patient.revival_from = None
    else:
        patient.revival_from = scene.now + scene.game.tables.heart.retry_seconds


def update_waking(scene: Scene, character: Character) -> None:
    if character.status != "unconscious" or character.has_unstable_wound or character.heart_fails_at is not None:
        character.wakes_at = None
    elif character.wakes_at is None:
        rules = scene.game.tables.waking
        roll = scene.roll(character, "wake", Die.parse(rules.dice))
        seconds = roll.value * rules.minutes * MINUTE
        character.wakes_at = scene.now + seconds
        scene.record("will-wake", character, rolls=[roll], rule="waking", seconds=seconds)
