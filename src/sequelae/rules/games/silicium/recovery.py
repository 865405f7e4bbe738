"""The odds of a stable critical. Its healing is a random walk over the gravities, which ends at 0 or at death."""

import heapq
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from sequelae.rules import wounds
from sequelae.rules.dice import D100
from sequelae.rules.games.silicium import treatment
from sequelae.rules.games.silicium.criticals import SPECIAL_EVERY
from sequelae.rules.games.silicium.fields import DEADLY
from sequelae.rules.games.silicium.tables import Critical, SiliciumContext
from sequelae.rules.odds import NINE_IN_TEN, Recovery, probability, supposing
from sequelae.rules.state import Character
from sequelae.rules.terms import total
from sequelae.value import replace

_CURVE_COVERS = 0.999
"""The share of all recoveries that the curve follows before it ends."""
_MOST_ROLLS = 200_000
"""The number of rolls after which the curve gives up. Only house rules can make a wound last that long."""


class Results(NamedTuple):
    """The chance of each result of a test. `success` and `failure` leave out the special ones."""

    special_success: Fraction
    success: Fraction
    failure: Fraction
    special_failure: Fraction


def results(chance: int) -> Results:
    """Return the chance of each result of a percentile test."""
    good = min(max(chance, 0), D100.sides)
    lucky = good // SPECIAL_EVERY
    botched = D100.sides // SPECIAL_EVERY - lucky
    faces = (lucky, good - lucky, D100.sides - good - botched, botched)
    return Results(*(Fraction(count, D100.sides) for count in faces))


class _Step(NamedTuple):
    """The healing roll at one gravity: the seconds between rolls, and the chances of going down or up a gravity."""

    period: int
    down: Fraction
    halving: Fraction
    """The part of the chance `down` in which the wound's risk is also halved."""
    up: Fraction


def _solve(steps: Sequence[_Step], gains: Sequence[Fraction], *, halving_leaves: bool = False) -> list[Fraction]:
    """Return, for each starting step, the expected sum of `gains` over the rolls made until the walk leaves the steps.

    This is a tridiagonal system, solved by elimination. The walk must be able to leave from every step.
    """
    eliminated = [(Fraction(0), Fraction(0))]
    for step, gain in zip(steps, gains, strict=True):
        slope, offset = eliminated[-1]
        down = step.down - step.halving if halving_leaves else step.down
        pivot = step.down + step.up - down * slope
        eliminated.append((step.up / pivot, (gain + down * offset) / pivot))
    values = [Fraction(0)]
    for slope, offset in reversed(eliminated[1:]):
        values.append(slope * values[-1] + offset)
    return values[:0:-1]


def _heals_with_sequela(steps: Sequence[_Step], risk: int) -> list[Fraction]:
    """Return, for each starting step, the chance that the wound heals and leaves a sequela."""
    if not risk:
        return [Fraction(0)] * len(steps)
    halved = [Fraction(risk // 2, 100), *_heals_with_sequela(steps, risk // 2)]
    gains = [step.halving * below for step, below in zip(steps, halved, strict=False)]
    gains[0] += (steps[0].down - steps[0].halving) * Fraction(risk, 100)
    return _solve(steps, gains, halving_leaves=True)


def _kills(steps: Sequence[_Step], start: int) -> Fraction:
    """Return the chance that the walk goes up past the last step, from the step at index `start`."""
    deadly = list(takewhile(lambda step: step.up, reversed(steps)))[::-1]
    if (index := start - len(steps) + len(deadly)) < 0:
        return Fraction(0)
    return _solve(deadly, [*[Fraction(0)] * (len(deadly) - 1), deadly[-1].up])[index]


def _curve(steps: Sequence[_Step], start: int, heals: float) -> tuple[tuple[int, float], ...]:
    """Return the chance of having healed by each time, counted from the first roll."""
    enough = max(heals * _CURVE_COVERS, NINE_IN_TEN if heals > NINE_IN_TEN else 0)
    moves = [(float(step.down), float(1 - step.down - step.up), float(step.up)) for step in steps]
    waiting = {(0, start): 1.0}
    queue = [(0, start)]
    curve: list[tuple[int, float]] = []
    healed = 0.0
    for _roll in range(_MOST_ROLLS):
        if not queue or healed >= enough:
            break
        at, index = roll = heapq.heappop(queue)
        reached = waiting.pop(roll)
        for to, chance in enumerate(moves[index], index - 1):
            if to < 0:
                healed += reached * chance
                curve.append((at, healed))
            elif chance and to < len(steps):
                if (following := (at + steps[to].period, to)) not in waiting:
                    heapq.heappush(queue, following)
                waiting[following] = waiting.get(following, 0) + reached * chance
    return tuple(curve)


@lru_cache(maxsize=256)
def _from_first_roll(steps: tuple[_Step, ...], gravity: int, risk: int) -> Recovery:
    start = gravity - 1
    kills = probability(_kills(steps, gravity - 1))
    # There is no way back from a gravity at which the roll cannot succeed.
    curable = list(takewhile(lambda step: step.down, steps))
    if start >= len(curable):
        return Recovery(heals=0.0, kills=kills)
    heals = _solve(curable, [curable[0].down, *[Fraction(0)] * (len(curable) - 1)])
    time = _solve(curable, [step.period * chance for step, chance in zip(curable, heals, strict=True)])
    return Recovery(
        heals=probability(heals[start]),
        kills=kills,
        mean=float(time[start] / heals[start] - steps[start].period),
        sequela=probability(_heals_with_sequela(curable, risk)[start] / heals[start]),
        curve=_curve(curable, start, float(heals[start])),
    )


def healing_step(context: SiliciumContext, patient: Character, wound: Critical) -> _Step:
    """Return the healing roll that the wound has at its present gravity."""
    roll = results(context.game.tables.chance(total(treatment.healing_terms(context, patient, wound))))
    up = roll.special_failure if treatment.can_worsen(context, patient) else Fraction(0)
    period = wounds.period(context.game, patient, wound)
    return _Step(period, roll.success + roll.special_success, roll.special_success, up)


def _steps(context: SiliciumContext, patient: Character, wound: Critical) -> tuple[_Step, ...]:
    """Return the healing roll that the wound would have at each gravity."""
    # The patient's copy of the wound changes too, because someone who is their own doctor takes its penalty twice.
    wound = replace(wound)
    context, patient = supposing(context, patient, wound=wound)
    steps = []
    for gravity in range(1, DEADLY):
        wound.gravity = gravity
        steps.append(healing_step(context, patient, wound))
    return tuple(steps)


def recovery(context: SiliciumContext, patient: Character, wound: Critical) -> Recovery:
    """Return the future of a stable critical under the patient's present care."""
    risk = (wound.risk or 0) if wound.complication else 0
    found = _from_first_roll(_steps(context, patient, wound), wound.gravity, risk)
    wait = (wound.due_at or 0) - context.now
    mean = None if found.mean is None else found.mean + wait
    return replace(found, mean=mean, curve=tuple((at + wait, healed) for at, healed in found.curve))
