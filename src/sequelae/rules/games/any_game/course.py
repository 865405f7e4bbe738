"""How a wound develops in a game defined by a game file: the risk of death, first aid and healing."""

from typing import Unpack

from sequelae.errors import Refused
from sequelae.rules import aid, skills, turns, vitals, wounds
from sequelae.rules.clock import LONGEST
from sequelae.rules.dice import Roll
from sequelae.rules.durations import counts_rounds
from sequelae.rules.events.care import AidStarted
from sequelae.rules.games.any_game.events import DoctorTested, Endangered, SurvivalRolled
from sequelae.rules.games.any_game.fields import WoundOptions
from sequelae.rules.games.any_game.tables import Check, FileContext, FileRules, FileWound, GradeRow
from sequelae.rules.odds import passing
from sequelae.rules.state import Character, Medic, Treatment, WoundDetails
from sequelae.rules.terms import Terms, total


def harm_of(game: FileRules, wound: FileWound) -> GradeRow:
    """Return what a wound does, according to its grade and its injury."""
    return game.tables.harm(wound.own_grade, wound.injury)


def rule_of(wound: FileWound) -> str:
    """Return the rule key of a wound's injury, or of its grade if it has no injury."""
    return f"injuries.{wound.injury.replace('.', '.rows.')}" if wound.injury else f"grades.{wound.own_grade}"


def figure(game: FileRules, character: Character, written: int | str) -> int:
    """Evaluate a sum that has no dice, using the character's attributes before any effects.

    Ignoring effects keeps one wound from making the next one worse.
    """
    return total(game.tables.amount(written).terms(lambda key: game.sheet.base_value(character, key)))


def check_time(game: FileRules, text: str | None) -> None:
    """Refuse a healing time that cannot be parsed."""
    try:
        game.tables.time(text or "1s")
    except ValueError as error:
        raise Refused(f"{error}.", field="heals_in") from None


def seconds_for(game: FileRules, character: Character, text: str, rolled: int = 0) -> int:
    """Return the length of a duration for a character, given what its dice have rolled. It is at least one unit."""
    amount, unit = game.tables.time(text)
    count = rolled + total(amount.terms(lambda key: game.sheet.base_value(character, key)))
    return min(LONGEST, max(1, count) * unit)


def roll_time(context: FileContext, character: Character, purpose: str, text: str) -> tuple[int, list[Roll]]:
    """Roll a duration, and return its seconds and the rolls."""
    check_time(context.game, text)
    amount, _unit = context.game.tables.time(text)
    rolls = [context.roll(character, purpose, die) for die in amount.dice]
    return seconds_for(context.game, character, text, sum(roll.value for roll in rolls)), rolls


def lasting_effects(game: FileRules, grade: str, injury: str | None) -> dict[str, int]:
    """Return the effects that a wound has until it heals. A permanent injury's effects belong to its sequela."""
    row = game.tables.injury(injury)
    for_good = row and (row.permanent or row.severs) and row.effects
    return {} if for_good else dict(game.tables.harm(grade, injury).effects or {})


def add(
    context: FileContext,
    character: Character,
    grade: str,
    injury: str | None,
    typed: WoundOptions,
    **details: Unpack[WoundDetails],
) -> tuple[FileWound, list[Roll]]:
    """Give a character a new wound with no timer yet. Return it, with the rolls that gave its healing time."""
    game = context.game
    harm = context.game.tables.harm(grade, injury)
    time = typed.heals_in or harm.heals
    seconds, rolls = roll_time(context, character, "healing", time)
    wound = FileWound(
        own_grade=grade,
        injury=injury,
        heals_in=seconds,
        penalty=typed.signed_penalty,
        effects=lasting_effects(game, grade, injury),
        **wounds.next_wound(context, character, harm.like),
        **details,
    )
    character.wounds.append(wound)
    if counts_rounds(time) and not harm.deadly:
        wound.ends_after = turns.over(game, context.world)
    if (row := game.tables.injury(injury)) and row.description and not wound.description:
        wound.description = str(row.description)
    return wound, rolls


def endanger(context: FileContext, character: Character, wound: FileWound) -> None:
    """Start the timer of a deadly wound."""
    harm = harm_of(context.game, wound)
    time = harm.check.every if harm.check else harm.deadline or ""
    seconds, rolls = roll_time(context, character, "deadline", time)
    wound.due_at = context.now + seconds
    context.record(Endangered(seconds, sure=not harm.check), character, wound, rolls=rolls, rule=rule_of(wound))


def begin(context: FileContext, character: Character, wound: FileWound) -> None:
    """Start a new wound's timer, which counts down to danger if the wound is deadly, and to healing otherwise."""
    if harm_of(context.game, wound).deadly:
        endanger(context, character, wound)
    else:
        stabilise(context, character, wound)


def stabilise(context: FileContext, patient: Character, wound: FileWound) -> None:
    if patient.treatment and patient.treatment.wound == wound.number:
        patient.treatment = None
    wounds.stabilise(context, patient, wound, context.game.wounds.base_risk(wound))


def check_terms(game: FileRules, character: Character, check: Check) -> Terms:
    own = skills.own_terms(game, character, check.test) if check.test else []
    return [*own, ("modifier", check.modifier)] if check.modifier or not own else own


def _heal(context: FileContext, character: Character, wound: FileWound) -> None:
    leaves = harm_of(context.game, wound).leaves
    wound.ends_after = []
    wound.overdue = False
    wounds.heal(context, character, wound)
    if leaves and not wounds.is_gone(context.game, character, leaves, wound.location):
        wounds.add_sequela(context, character, leaves, wound.location, wound, rule=f"{rule_of(wound)}.leaves")


def heal_with_the_turn(context: FileContext, character: Character) -> None:
    game = context.game
    world = context.world
    for wound in game.wounds.of(character, "stable"):
        if world.fight_started_at is None:
            wound.ends_after = []
        due_this_round = wound.ends_after and (wound.due_at or 0) < turns.next_round_at(game, world)
        if (wound.overdue or due_this_round) and not turns.any_to_come(game, world, wound.ends_after):
            _heal(context, character, wound)


def run_out(context: FileContext, character: Character, wound: FileWound) -> None:
    """Do what happens when a wound's timer runs out: it heals, calls for a check, or kills."""
    harm = harm_of(context.game, wound)
    if wound.state == "stable":
        if wound.overdue or not turns.any_to_come(context.game, context.world, wound.ends_after):
            _heal(context, character, wound)
        else:
            wound.overdue = True
            wound.due_at = turns.next_round_at(context.game, context.world)
    elif harm.check:
        _check(context, character, wound, harm.check)
    else:
        vitals.kill(context, character, "check", wound)


def _check(context: FileContext, character: Character, wound: FileWound, check: Check) -> None:
    terms = check_terms(context.game, character, check)
    test = context.test(character, "survival", total(terms))
    event = SurvivalRolled(terms, success=test.success, special=test.special)
    context.record(event, character, wound, rolls=[test.roll], rule=rule_of(wound))
    if not test.success:
        vitals.kill(context, character, "check", wound)
    elif check.stabilises or passing(context.game.sheet.test_rule(total(terms))) == 1:  # Or it would go on for ever.
        stabilise(context, character, wound)
    else:
        wound.due_at = context.now + context.game.tables.seconds(check.every)


def aid_terms(context: FileContext, wound: FileWound, medic: Medic) -> Terms:
    modifier = harm_of(context.game, wound).aid
    return aid.skill_terms(context, medic, context.game.aid.skill) + ([("wound", modifier)] if modifier else [])


def start_aid(context: FileContext, patient: Character, wound: FileWound, medic: Medic) -> None:
    seconds = context.game.tables.seconds(context.game.tables.aid.takes)
    patient.treatment = Treatment(
        helper=medic.helper, options=medic.options, wound=wound.number, ends_at=context.now + seconds
    )
    context.record(AidStarted(seconds), patient, wound, by=aid.helper_of(context, medic), rule="aid.takes")


def end_aid(context: FileContext, patient: Character, treatment: Treatment) -> None:
    wound = context.game.wounds.numbered(patient, treatment.wound)
    test = aid.attempt(context, patient, wound, treatment, aid_terms(context, wound, treatment), rule="aid")
    patient.treatment = None
    if test.success:
        stabilise(context, patient, wound)


def awaits_the_doctor(context: FileContext, patient: Character, wound: FileWound) -> bool:
    """Return whether a wound has yet to have its doctor's test, under a doctor who is able to make it."""
    care = patient.care
    if wound.doctor_succeeded is not None or not care.has_doctor or not context.game.tables.care[care.level].test:
        return False
    doctor = aid.helper_of(context, care)
    return doctor.able if doctor else care.helper is None


def doctor_terms(context: FileContext, patient: Character) -> Terms:
    """Return the terms of the chance that the patient's doctor has."""
    return aid.skill_terms(context, patient.care, context.game.care.skill or "")


def consult_the_doctor(context: FileContext, patient: Character) -> None:
    """Make the doctor's test for each stable wound that has not had one."""
    if not context.game.care.doctored_levels:
        return
    care = patient.care
    rule = f"care.{care.level}"
    for wound in context.game.wounds.of(patient, "stable"):
        if awaits_the_doctor(context, patient, wound):
            terms = doctor_terms(context, patient)
            test = aid.attempt(
                context, patient, wound, care, terms, rule=rule, purpose="doctor", event_type=DoctorTested
            )
            wound.doctor_succeeded = test.success
