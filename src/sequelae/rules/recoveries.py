"""The future of a stable wound whose complication may still be cured or turn grave. No die is rolled here.

A complication changes only the pace of healing and the chance of a sequela. Whether the wound heals or kills therefore
comes from the game's own odds, and the rest from following every course that the wound can take, in order of time.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from sequelae.rules import aid, remedies
from sequelae.rules.clock import DAY
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import TestRule
from sequelae.rules.odds import HealingChances, Recovery, outcomes, supposing
from sequelae.rules.parts.odds import Odds
from sequelae.rules.state import Character, Medic, Wound
from sequelae.rules.terms import total
from sequelae.rules.timers import next_remedy_at, turns_grave_at
from sequelae.text import fold
from sequelae.value import replace

_NEGLIGIBLE = 1e-6
"""A course whose chance falls below this is followed no further."""
_MOST_MOMENTS = 40_000
"""The number of moments after which the calculation gives up. Only house rules can make a wound last that long."""
_MOST_SUPPLIES = 100
"""A stock that lasts for this many attempts on one wound is taken never to run out."""
_NEVER = 1 << 62
_CURED = 0
_PLAIN = 1
_GRAVE = 2


class Attempt(NamedTuple):
    """The chances of one attempt at a remedy."""

    cures: float
    botches: float


class Offer(NamedTuple):
    """One attempt at a remedy that somebody is about to make, before any time passes."""

    patient: int
    wound: int
    medic: Medic
    """Who makes the attempt, without the hygiene and equipment of the patient's place of care."""
    supplier: int | None
    """The id of whoever has the supply, or None if no supply is used."""
    supply: str


class _Stage(NamedTuple):
    """One stage of a wound's healing, such as a gravity."""

    period: int
    """The seconds that the stage takes without a complication."""
    roll: HealingChances
    bare: Attempt
    supplied: Attempt


class _Terms(NamedTuple):
    """All that bears on a wound's future. Times are seconds from now, and the whole is a cache key."""

    stages: tuple[_Stage, ...]
    slowdowns: tuple[int, int, int]
    """How many times longer healing takes when the complication is cured, plain and grave."""
    grave_risk: int
    first_attempt: int
    retry: int
    supplied_attempts: int
    neglected_at: int
    cured_at: int


class _State(NamedTuple):
    """Where a wound stands on one of its possible courses."""

    due: int
    stage: int
    complication: int
    risk: int
    attempts: int


def attempt(context: RulesContext, wound: Wound, chance: int) -> Attempt:
    """Return the chances that a remedy, tested at this chance, cures a wound's complication or makes it grave."""
    return _attempt(context.game.sheet.test_rule(chance), is_operation=remedies.is_operation(context.game, wound))


@lru_cache(maxsize=512)
def _attempt(rule: TestRule, *, is_operation: bool) -> Attempt:
    results = list(outcomes(rule))
    cures = sum(odds for odds, test in results if test.success)
    botches = sum(odds for odds, test in results if remedies.is_botched(rule, test))
    return Attempt(float(cures), float(botches) if is_operation else 0.0)


def _attempt_at(terms: _Terms, state: _State) -> int:
    return terms.first_attempt + state.attempts * terms.retry


def _next_moment(terms: _Terms, state: _State) -> int:
    if state.complication == _CURED:
        return state.due
    neglected_at = terms.neglected_at if state.complication == _PLAIN else _NEVER
    return min(state.due, _attempt_at(terms, state), neglected_at, terms.cured_at)


def _changed(terms: _Terms, state: _State, now: int, complication: int) -> _State:
    """Return the state once the complication is cured or grave. The share of the period still to serve is kept."""
    if complication == state.complication:
        return state
    left = -((now - state.due) * terms.slowdowns[complication] // terms.slowdowns[state.complication])  # Rounded up.
    if complication == _CURED:
        return _State(now + left, state.stage, _CURED, 0, 0)
    return _State(now + left, state.stage, _GRAVE, min(100, state.risk + terms.grave_risk), state.attempts)


def _following(terms: _Terms, state: _State, now: int) -> Iterator[tuple[_State, float]]:
    """Yield each state that can follow this moment, with its chance. A healed wound is at stage -1.

    Courses on which the wound can no longer heal are left out.
    """
    stage = terms.stages[state.stage]
    if now == state.due:
        roll = stage.roll
        moves = (
            (-1, state.risk, roll.down - roll.halving),
            (-1, state.risk // 2, roll.halving),
            (0, state.risk, 1 - roll.down - roll.up),
            (1, state.risk, roll.up),
        )
        for move, risk, chance in moves:
            index = state.stage + move
            if index < 0:
                yield _State(now, index, state.complication, risk, 0), chance
            elif index < len(terms.stages) and terms.stages[index].roll.down:
                due = now + terms.stages[index].period * terms.slowdowns[state.complication]
                yield _State(due, index, state.complication, risk, state.attempts), chance
    elif now == terms.cured_at:
        yield _changed(terms, state, now, _CURED), 1.0
    elif now == _attempt_at(terms, state):
        odds = stage.supplied if state.attempts < terms.supplied_attempts else stage.bare
        tried = state._replace(attempts=state.attempts + 1)
        yield _changed(terms, tried, now, _CURED), odds.cures
        yield _changed(terms, tried, now, _GRAVE), odds.botches
        yield tried, 1 - odds.cures - odds.botches
    else:
        yield _changed(terms, state, now, _GRAVE), 1.0


def _endings(terms: _Terms, start: _State) -> dict[_State, float]:
    """Follow every course from a state until the wound heals or its complication is cured, and return their chances."""
    waiting = {start: 1.0}
    queue = [(_next_moment(terms, start), start)]
    endings: dict[_State, float] = defaultdict(float)
    for _moment in range(_MOST_MOMENTS):
        if not queue:
            break
        now, state = heapq.heappop(queue)
        reached = waiting.pop(state)
        for after, share in _following(terms, state, now):
            chance = reached * share
            if not chance:
                continue
            newly_cured = after.complication == _CURED and state.complication != _CURED
            if after.stage < 0 or newly_cured:
                endings[after] += chance
            elif after in waiting:
                waiting[after] += chance
            elif chance > _NEGLIGIBLE:
                waiting[after] = chance
                heapq.heappush(queue, (_next_moment(terms, after), after))
    return endings


@lru_cache(maxsize=512)
def _once_cured(stages: tuple[_Stage, ...], stage: int) -> list[tuple[int, float]]:
    """Return each time at which a wound with no complication can heal, from its next step, with that time's chance."""
    terms = _Terms(
        stages=stages,
        slowdowns=(1, 1, 1),
        grave_risk=0,
        first_attempt=_NEVER,
        retry=0,
        supplied_attempts=0,
        neglected_at=_NEVER,
        cured_at=_NEVER,
    )
    return [(state.due, chance) for state, chance in _endings(terms, _State(0, stage, _CURED, 0, 0)).items()]


def _endings_after(terms: _Terms, start: _State, offered: Attempt) -> Iterator[tuple[_State, float]]:
    """Yield the endings and their chances, when an attempt with the `offered` chances comes before all else."""
    if offered.cures:
        yield _changed(terms, start, 0, _CURED), offered.cures
    failures = ((_changed(terms, start, 0, _GRAVE), offered.botches), (start, 1 - offered.cures - offered.botches))
    for failed, share in failures:
        if share > 0:
            for state, reached in _endings(terms, failed).items():
                yield state, share * reached


@lru_cache(maxsize=512)
def _follow(terms: _Terms, start: _State, heals: float, offered: Attempt) -> Recovery:
    """Return the times of healing and the chance of a sequela, for a wound that has this chance to heal at all."""
    chances: dict[int, float] = defaultdict(float)
    sequela = 0.0
    for state, reached in _endings_after(terms, start, offered):
        if state.stage < 0:
            chances[state.due] += reached
            sequela += reached * state.risk / 100
        elif reached > _NEGLIGIBLE:
            for seconds, chance in _once_cured(terms.stages, state.stage):
                chances[state.due + seconds] += reached * chance
    if not (healed := sum(chances.values())):
        return Recovery(heals=heals)
    times = sorted(chances)
    # The few courses that were too unlikely to follow are shared out among the others.
    totals = accumulate(chances[seconds] * heals / healed for seconds in times)
    curve = tuple((seconds, round(so_far, 12)) for seconds, so_far in zip(times, totals, strict=True))
    mean = sum(seconds * chance for seconds, chance in chances.items()) / healed
    if start.risk and not math.isclose(healed, heals):
        sequela = max(sequela, _NEGLIGIBLE)  # A course that was not followed may leave one, so it is not impossible.
    return Recovery(heals=heals, mean=mean, sequela=sequela / healed, curve=curve)


def _first_attempt(context: RulesContext, patient: Character, wound: Wound) -> int | None:
    """Return when the doctor in charge will try the remedy, or None if they will not or are in no state to."""
    doctor = aid.helper_of(context, patient.care)
    if patient.care.helper is not None and not (doctor and doctor.able):
        return None
    return next_remedy_at(patient, wound, context.now)


def _doctors_attempt(context: RulesContext, patient: Character, wound: Wound, *, with_supply: bool) -> Attempt:
    return attempt(context, wound, total(remedies.terms(context, wound, patient.care, with_supply=with_supply)))


def _stock(context: RulesContext, patient: Character) -> int:
    """Return how many of the plan's supply the patient and their doctor have between them."""
    doctor = aid.helper_of(context, patient.care)
    holders = [patient] if doctor is None or doctor.id == patient.id else [patient, doctor]
    return sum(item.count for holder in holders if (item := holder.item(patient.care.supply)))


def _rivals(context: RulesContext, patient: Character, wound: Wound) -> Iterator[tuple[Character, Wound, int]]:
    """Yield each other wound that draws on the same supplies, with its patient and the time of its first attempt."""
    holder = remedies.planned_supplier(context, patient)
    if holder is None:
        return
    for other in context.world.characters.values():
        others_holder = remedies.planned_supplier(context, other) if other.active else None
        if others_holder and others_holder.item(other.care.supply) is holder.item(patient.care.supply):
            for rival in other.open_wounds:
                first = _first_attempt(context, other, rival)
                if first is not None and (other.id, rival.number) != (patient.id, wound.number):
                    yield other, rival, first


def _supplied_attempts(context: RulesContext, patient: Character, wound: Wound, first: int) -> tuple[int, bool]:
    """Return how many attempts on a wound will have a supply, and whether that number is certain.

    When several wounds share the supplies, each of the others is taken to use as many as it does on average.
    """
    stock = _stock(context, patient) if patient.care.supply else 0
    rivals = list(_rivals(context, patient, wound)) if stock else []
    if not rivals:
        return stock, True
    retry = context.game.tables.afflictions.retry_days * DAY
    failures = [1 - _doctors_attempt(context, other, rival, with_supply=True).cures for other, rival, _at in rivals]
    for done in range(min(stock, _MOST_SUPPLIES)):
        used = float(done)
        for (other, rival, start), fails in zip(rivals, failures, strict=True):
            goes_first = (other.id, rival.number) < (patient.id, wound.number)
            earlier = len(range(start, first + done * retry + goes_first, retry))
            used += earlier if fails == 1 else (1 - fails**earlier) / (1 - fails)
        if round(used) >= stock:
            return done, False
    return stock, False


def _stage(context: RulesContext, odds: Odds, patient: Character, wound: Wound, *, treated: bool) -> _Stage:
    # The patient's copy of the wound changes too, because someone who is their own doctor takes its penalty twice.
    context, patient = supposing(context, patient, wound=wound)
    bare = supplied = Attempt(0.0, 0.0)
    if treated:
        bare = _doctors_attempt(context, patient, wound, with_supply=False)
        supplied = _doctors_attempt(context, patient, wound, with_supply=True) if patient.care.supply else bare
    period = context.game.wounds.healing_period(patient, wound)
    return _Stage(period, odds.healing_chances(context, patient, wound), bare, supplied)


def _offered_attempt(context: RulesContext, patient: Character, wound: Wound, offer: Offer | None) -> Attempt:
    """Return the chances of an offered remedy at the patient's place of care. With no offer, both are 0."""
    if offer is None:
        return Attempt(0.0, 0.0)
    medic = remedies.at_the_bedside(patient, offer.medic)
    chance = total(remedies.terms(context, wound, medic, with_supply=offer.supplier is not None))
    return attempt(context, wound, chance)


def _takes_the_plans_supply(patient: Character, offer: Offer) -> bool:
    """Return whether an offered remedy uses up one of the items on which the doctor in charge relies."""
    same_holder = offer.supplier is not None and offer.supplier in (patient.id, patient.care.helper)
    return same_holder and fold(offer.supply) == fold(patient.care.supply)


def recovery(
    context: RulesContext, patient: Character, wound: Wound, *, cured_at: int | None = None, offer: Offer | None = None
) -> Recovery:
    """Return the future of a stable wound under the patient's care, with its remedies and its neglect.

    `cured_at` supposes that a remedy succeeds at that time, if the complication is still there. `offer` is an
    attempt that is made now, after which the doctor in charge must wait for their own.
    """
    game = context.game
    now = context.now
    left = (wound.due_at or now) - now
    unchanged = game.odds.recovery(context, patient, wound)
    first = _first_attempt(context, patient, wound)
    neglected_at = turns_grave_at(game, patient, wound, now)
    nothing_happens = (first, neglected_at, cured_at, offer) == (None, None, None, None)
    if not unchanged.heals or not wound.complication or nothing_happens:
        return unchanged
    rules = game.tables.afflictions
    if offer and first is not None:
        first = max(first, now + rules.retry_days * DAY)
    ladder, index = game.odds.stages(context, patient, wound)
    supplied, exact = (0, True) if first is None else _supplied_attempts(context, patient, wound, first)
    if offer and supplied and _takes_the_plans_supply(patient, offer):
        supplied -= 1
    terms = _Terms(
        stages=tuple(_stage(context, game.odds, patient, stage, treated=first is not None) for stage in ladder),
        slowdowns=(1, rules.slowdown, max(rules.slowdown, rules.grave_slowdown)),
        grave_risk=rules.grave_risk,
        first_attempt=_NEVER if first is None else first - now,
        retry=rules.retry_days * DAY,
        supplied_attempts=supplied,
        neglected_at=_NEVER if neglected_at is None else neglected_at - now,
        cured_at=_NEVER if cured_at is None else cured_at - now,
    )
    start = _State(left, index, _GRAVE if wound.complication_grave else _PLAIN, wound.risk or 0, 0)
    found = _follow(terms, start, unchanged.heals, _offered_attempt(context, patient, wound, offer))
    # Some wounds leave a sequela whatever becomes of their complication.
    anyway = game.odds.recovery(context, patient, replace(wound, complication=None)).sequela or 0.0
    sequela = max(anyway, found.sequela or 0.0) if game.tables.sequelae else anyway
    return replace(found, kills=unchanged.kills, sequela=sequela, exact=exact)
