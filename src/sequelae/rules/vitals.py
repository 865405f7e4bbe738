"""Consciousness, crises, death, and leaving or coming back to play."""

from collections.abc import Sequence

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import tracks
from sequelae.rules.clock import MINUTE, format_duration
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Die, Roll
from sequelae.rules.events.care import AidStopped, CareLapsed
from sequelae.rules.events.characters import OutReason, PresenceChanged
from sequelae.rules.events.conditions import ConditionName
from sequelae.rules.events.harm import DeathCause, Died, HitTaken, KnockedOut, Resurrected, WillWake, Woke
from sequelae.rules.events.tracks import TrackChanged
from sequelae.rules.state import Character, Condition, Presence, Wound
from sequelae.rules.timers import timers
from sequelae.value import replace


def require_active(character: Character, field: str = "name") -> None:
    """Refuse a character who is dead, a template or out of play."""
    if character.dead:
        raise Refused(_("{name} is dead.").format(name=character.name), field=field)
    if character.presence == "template":
        raise Refused(_("{name} is a template: make a copy of it first.").format(name=character.name), field=field)
    if character.presence != "in-play":
        raise Refused(_("{name} is not in play: bring them back first.").format(name=character.name), field=field)


def knock_out(context: RulesContext, character: Character) -> None:
    if character.status == "conscious":
        character.status = "unconscious"
        context.record(KnockedOut(), character)
        stop_helping(context, character)


def wake(context: RulesContext, character: Character, *, by_gm: bool = False) -> None:
    character.status = "conscious"
    character.wakes_at = None
    end_crisis(character)
    context.record(Woke(by_gm), character)
    context.game.sheet.on_waking(context, character)


def _killer(context: RulesContext, victim: Character, cause: DeathCause, wound: Wound | None) -> Character | None:
    """Return who dealt a death: whoever is striking now, or else whoever began the crisis or made the wound."""
    earlier = victim.crisis_dealer if cause == "crisis" else wound.dealer if wound else None
    dealer = context.dealer or earlier
    killer = context.character_with_id(dealer.id) if dealer else None
    return replace(killer, hidden=True) if killer and dealer and dealer.was_hidden else killer


def kill(
    context: RulesContext,
    character: Character,
    cause: DeathCause,
    wound: Wound | None = None,
    *,
    condition: Condition | None = None,
    hit: HitTaken | None = None,
    reason: str | None = None,
    stated_cause: str = "",
) -> None:
    """Kill a character, and record how they died and who dealt the death.

    `hit` is the hit that kills them at once, which may have left no wound. `reason` and `stated_cause` are the GM's
    words, as `Died` explains.
    """
    character.status = "dead"
    harm = wound or hit
    damage_type = harm.type if harm else ""
    dealt_by = (wound.dealt_by if wound else None) or (hit.cause if hit else None)
    still_exposed = any(exposure.type == damage_type for exposure in character.exposures)
    death = Died(
        context.game.crisis.death_cause if cause == "crisis" else cause,
        dealt_by=dealt_by,
        condition=ConditionName.of(condition) if condition else None,
        secret=condition is not None and condition.secret,
        exposed=dealt_by == "exposure" and still_exposed,
        drained=cause == "points" and wound is not None and hit is None,
        reason=reason,
        stated_cause=stated_cause,
        type=damage_type,
        location=harm.location if harm else "",
    )
    context.record(death, character, wound, by=_killer(context, character, cause, wound))
    character.wakes_at = None
    end_crisis(character)
    character.exposures.clear()
    _freeze(context, character)


def resurrect(context: RulesContext, character: Character) -> None:
    character.status = "unconscious"
    context.record(Resurrected(), character)
    _thaw(context, character)
    context.game.wounds.resurrect(context, character)


def set_presence(
    context: RulesContext, character: Character, presence: Presence, reason: OutReason | None = None
) -> None:
    previous = character.presence
    character.presence = presence
    side = character.side if reason else None
    context.record(PresenceChanged(presence, previous, character.dead, reason, side=side), character)
    if character.active:
        _thaw(context, character)
    else:
        _freeze(context, character)


def _freeze(context: RulesContext, character: Character) -> None:
    """Stop a character's timers, and any aid or care that they are giving or receiving."""
    stop_treatment(context, character)
    stop_helping(context, character)
    if character.frozen_at is None:
        character.frozen_at = context.now
    for patient in context.world.characters.values():
        if patient.care.helper == character.id:
            _lapse_care(context, patient)


def _lapse_care(context: RulesContext, patient: Character) -> None:
    """End a patient's plan of care if its doctor is dead or retired."""
    if patient.care.helper is None or not patient.active:
        return
    doctor = context.world.characters.get(patient.care.helper)
    if doctor is None or doctor.dead or doctor.presence == "retired":
        patient.care = context.game.care.default()
        context.record(CareLapsed(), patient, rule="rule.absent_doctor")


def _thaw(context: RulesContext, character: Character) -> None:
    """Restart a character's timers, each with the time that it had left."""
    if character.frozen_at is None or not character.active:
        return
    gap = context.now - character.frozen_at
    character.frozen_at = None
    for timer in list(timers(context.game, character, context.now)):
        timer.postpone(gap, earliest=context.now + 1)  # What was due at the very second of death comes a second later.
    if character.crisis_retry_from is not None:
        character.crisis_retry_from += gap
    for wound in character.open_wounds:
        wound.postpone_complication(gap)
    _lapse_care(context, character)


def stop_treatment(context: RulesContext, patient: Character) -> None:
    if treatment := patient.treatment:
        patient.treatment = None
        if not patient.dead:
            context.record(AidStopped(), patient, context.game.wounds.numbered(patient, treatment.wound))
        context.game.aid.resume(context, patient)


def patient_of(context: RulesContext, helper: Character) -> Character | None:
    """Return the character whom a helper is treating now, if any."""
    patients = context.world.characters.values()
    return next((other for other in patients if other.treatment and other.treatment.helper == helper.id), None)


def stop_helping(context: RulesContext, helper: Character) -> None:
    if patient := patient_of(context, helper):
        stop_treatment(context, patient)


def require_retry(context: RulesContext, patient: Character) -> None:
    """Refuse aid for a crisis if the last attempt is too recent."""
    if patient.crisis_retry_from is not None and context.now < patient.crisis_retry_from:
        message = _(context.game.crisis.too_soon)
        raise Refused(message.format(name=patient.name, time=format_duration(patient.crisis_retry_from - context.now)))


def change_track(
    context: RulesContext,
    character: Character,
    key: str,
    amount: int,
    wound: Wound | None = None,
    *,
    rolls: Sequence[Roll] = (),
    rule: str | None = None,
) -> None:
    """Add an amount to a track, and record that if the track has moved or a die was rolled."""
    change = tracks.change(context.game, character, key, amount)
    if rolls or change.before != change.after:
        context.record(TrackChanged(key, change), character, wound, rolls=rolls, rule=rule)


def reset_track(context: RulesContext, character: Character, key: str, *, rule: str) -> None:
    """Bring a track back to its start, and record that if it has moved."""
    track = tracks.find(context.game, character, key)
    change_track(context, character, key, track.start - track.value_for(character), rule=rule)


def begin_crisis(context: RulesContext, character: Character, seconds: int) -> None:
    """Knock a character out, and start the timer of their crisis."""
    character.crisis_due_at = context.now + seconds
    character.crisis_dealer = context.dealer
    knock_out(context, character)


def end_crisis(character: Character) -> None:
    character.crisis_due_at = None
    character.crisis_retry_from = None


def update_waking(context: RulesContext, character: Character) -> None:
    """Roll the time at which an unconscious character will wake, once the character is out of danger.

    Cancel that time if the character is in danger again or is no longer unconscious.
    """
    if (
        character.status != "unconscious"
        or character.has_unstable_wound
        or character.crisis_due_at is not None
        or (context.game.sheet.down_without_points and not character.points)
    ):
        character.wakes_at = None
    elif character.wakes_at is None and (rules := context.game.tables.waking):
        roll = context.roll(character, "wake", Die.parse(rules.dice))
        seconds = roll.value * rules.minutes * MINUTE
        character.wakes_at = context.now + seconds
        context.record(WillWake(seconds), character, rolls=[roll], rule="waking")
