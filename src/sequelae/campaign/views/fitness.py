"""The likely day on which a patient is fit, given their wounds, points and conditions, incubating ones included."""

import math
from bisect import bisect_left
from typing import NamedTuple

from sequelae.campaign.views.resisting import Course, courses
from sequelae.i18n import _
from sequelae.rules import danger, threats, tracks
from sequelae.rules.clock import DAY, format_day, format_duration, next_midnight
from sequelae.rules.context import RulesContext
from sequelae.rules.odds import EVEN_CHANCE, Recovery
from sequelae.rules.state import Care, Character, Condition, Incubation
from sequelae.rules.wording.descriptions import condition_name
from sequelae.rules.wording.phrases import with_asides
from sequelae.value import replace


class Fitness(NamedTuple):
    """When a patient is likely to be fit."""

    at: int | None
    text: str
    discharged_at: int | None = None
    """When the care plan is likely to end. A condition that costs no points does not prolong it."""
    fatal: bool = False
    """Whether the patient is sure to die of their conditions."""


def _all_healed_in(recoveries: list[Recovery], chance: float) -> int | None:
    """Return the seconds until all the wounds have that chance to be healed, or None if they never have."""
    times = sorted({0, *(seconds for recovery in recoveries for seconds, _healed in recovery.curve)})
    index = bisect_left(
        times, chance, key=lambda seconds: math.prod(recovery.healed_by(seconds) for recovery in recoveries)
    )
    return times[index] if index < len(times) else None


def holds_back(condition: Condition) -> bool:
    """Return whether a condition keeps a patient from being fit. One that is kept from the viewer never does."""
    return not condition.is_masked and bool(condition.loses or condition.no_recovery or condition.penalty < 0)


def _broken_out(incubation: Incubation) -> Condition:
    """Return an incubating condition as it will be when it starts."""
    condition = incubation.condition
    start = incubation.starts_at
    return replace(
        condition,
        since=start,
        due_at=start + condition.every if condition.loses else None,
        ends_at=None if incubation.lasts is None else start + incubation.lasts,
    )


def _lost_by(conditions: list[Condition], moment: int) -> int:
    """Return the points that these conditions take from now until that moment, if none of them is resisted."""
    return sum(
        condition.loses * len(range(condition.due_at, min(moment, condition.ends_at or moment) + 1, condition.every))
        for condition in conditions
        if condition.due_at
    )


def _points_back_at(
    context: RulesContext, patient: Character, conditions: list[Condition], care_ends_at: int | None = None
) -> int | None:
    """Return when the patient has all their points for good, or None if they never do.

    Each condition has a set end. From `care_ends_at`, the patient recovers as someone who has no care plan.
    """
    game = context.game
    maximum = game.sheet.max_points(patient)
    last_end = max((condition.ends_at or 0 for condition in conditions), default=0)
    gain = game.care.recovery(patient)
    gain_without_care = game.care.recovery(replace(patient, care=game.care.default()))
    points = patient.points
    back_at = context.now
    midnight = next_midnight(context.now)
    lost = 0
    while True:
        if care_ends_at is not None and midnight > care_ends_at:
            gain = gain_without_care
        newly_lost = _lost_by(conditions, midnight) - lost
        lost += newly_lost
        points = max(0, points - newly_lost)
        if midnight >= last_end:
            break
        present = [condition for condition in conditions if condition.since <= midnight < (condition.ends_at or 0)]
        if points < maximum and not any(condition.no_recovery for condition in present):
            points = min(maximum, points + gain)
            back_at = midnight
        midnight += DAY
    if points >= maximum:
        return back_at
    return midnight + (maximum - points - 1) // gain * DAY if gain else None


def _rested_at(context: RulesContext, patient: Character) -> int:
    """Return when the track that each midnight restores, such as fatigue, is back at its start."""
    nightly = context.game.sheet.gain_at_midnight(patient)
    if nightly is None:
        return context.now
    key, amount = nightly
    track = tracks.find(context.game, patient, key)
    nights = math.ceil((track.start - track.value_for(patient)) / amount)
    return next_midnight(context.now) + (nights - 1) * DAY


def _well_at(
    context: RulesContext, patient: Character, healed_at: int, ailing: list[Condition], coming: list[Condition]
) -> int | None:
    """Return when the patient first has no wound, all their points and no condition that costs any, or None.

    A `coming` condition counts only if it starts before then.
    """
    back_at = _points_back_at(context, patient, ailing)
    if back_at is None:
        return None
    well_at = max(healed_at, back_at, *(condition.ends_at or 0 for condition in ailing if condition.loses))
    if not coming or coming[0].since > well_at:
        return well_at
    if coming[0].ends_at is None:
        return None
    return _well_at(context, patient, healed_at, [*ailing, coming[0]], coming[1:])


def _in_words(context: RulesContext, at: int, *, sure: bool) -> str:
    now = context.now
    if at == now:
        return _("Fit")
    if at - now < DAY:
        form = _("Fit in {time}") if sure else _("Likely fit in {time}")
    else:
        form = _("Fit on {day}, in {time}") if sure else _("Likely fit by {day}, in {time}")
    days = at // DAY - now // DAY  # As the reader counts them, from today's date to that one.
    time = format_duration(at - now, units=2) if at - now < DAY else format_duration(days * DAY, units=1)
    return form.format(day=format_day(at, context.game.calendar), time=time)


def likely_fit(context: RulesContext, patient: Character, recoveries: list[Recovery]) -> Fitness:
    """Return when a patient whose stable wounds have these futures is likely to be fit, and to stay so."""
    if threats.can_be_helped(patient):
        return Fitness(None, _("Not out of danger yet"))
    conditions = list(filter(holds_back, [*patient.conditions, *map(_broken_out, patient.incubations)]))
    found = [_fit_after(context, patient, recoveries, course) for course in courses(context.game, patient, conditions)]
    dated = (fitness for fitness in found if fitness.at is not None)
    return min(dated, key=lambda fitness: fitness.at or 0, default=found[-1])


def _fit_after(context: RulesContext, patient: Character, recoveries: list[Recovery], course: Course) -> Fitness:
    """Return when there is an even chance that the wounds are healed and that the conditions have run this course."""
    game = context.game
    now = context.now
    ailing = [condition for condition in course.conditions if condition.since <= now]
    coming = [condition for condition in course.conditions if condition.since > now]
    coming.sort(key=lambda condition: condition.since)
    if lasting := next((condition for condition in ailing if condition.ends_at is None), None):
        name = condition_name(game, lasting.key, lasting.label)
        return Fitness(None, _("Not fit while this lasts: {condition}").format(condition=name))
    if patient.open_wounds and (cure := game.odds.cure(patient)):
        return Fitness(None, cure.needs)
    if (healed_in := _all_healed_in(recoveries, min(1, EVEN_CHANCE / course.chance))) is None:
        stalled = (wound for wound in game.wounds.of(patient, "stable") if wound.due_at is None)
        reason = next((game.wounds.outlook(patient, wound).warning for wound in stalled), "")
        return Fitness(None, with_asides(_("Unlikely to heal under this care"), reason))
    well_at = _well_at(context, patient, now + healed_in, ailing, coming)
    if lasting := next((condition for condition in coming if condition.ends_at is None), None):
        name = condition_name(game, lasting.key, lasting.label)
        day = format_day(lasting.since, game.calendar)
        return Fitness(None, _("Falls ill on {day}: {condition}").format(day=day, condition=name), well_at)
    care = patient.care
    care_ends = well_at != now and bool(care.has_doctor or care.cost or care.place)
    conditions = ailing + coming
    risk = _risk_of_dying(context, patient, conditions)
    if risk == 1:
        return Fitness(None, _("Will not survive these conditions"), fatal=True)
    if risk >= EVEN_CHANCE:
        return Fitness(None, _("Unlikely to survive these conditions"))
    back_at = _points_back_at(context, patient, conditions, well_at if care_ends else None)
    if back_at is None:
        return Fitness(None, _("Regains no points with this care"), well_at)
    ends = [condition.ends_at or now for condition in conditions]
    at = max(now + healed_in, back_at, _rested_at(context, patient), patient.wakes_at or now, *ends)
    sure = all(recovery.exact and recovery.healed_by(at - now) == 1 for recovery in recoveries)
    return Fitness(at, _in_words(context, at, sure=sure and not _lost_by(conditions, at)), well_at)


def _risk_of_dying(context: RulesContext, patient: Character, conditions: list[Condition]) -> float:
    """Return the chance that the patient's conditions kill them, or 0 if this course of them leaves some points."""
    last_end = max((condition.ends_at or 0 for condition in conditions), default=0)
    if not context.game.sheet.dies_without_points or _lost_by(conditions, last_end) < patient.points:
        return 0.0
    return risk_from_conditions(context, patient)


def risk_from_conditions(context: RulesContext, patient: Character) -> float:
    """Return the chance that the patient's conditions kill them at their present level of care, wounds aside."""
    ill = replace(patient, wounds=[], care=Care(level=patient.care.level))
    if not threats.in_danger(context.game, ill) or threats.can_be_helped(ill):
        return 0.0
    if pending := danger.estimate(context, ill, None).pending:
        pending.finish()
    return danger.estimate(context, ill, None).result.death or 0.0
