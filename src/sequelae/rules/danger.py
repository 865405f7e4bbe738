"""A character's chance of dying from every unstable wound, exposure, condition and a crisis together.

A single wound is left to the game's exact odds. Anything else is simulated many times through the real rules.
"""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sequelae.rules import scheduler
from sequelae.rules.branching import BranchingContext
from sequelae.rules.context import RulesContext
from sequelae.rules.odds import HORIZON
from sequelae.rules.rolling import Dice
from sequelae.rules.simulation import Sample, Scenario
from sequelae.rules.state import Character, Medic
from sequelae.rules.threats import (
    can_be_helped,
    has_deadly_condition,
    in_danger,
    outlasts_conditions,
)
from sequelae.rules.timers import next_due
from sequelae.value import Value, replace

_MOST_BRANCHES = 300
"""The most sequences of dice results that `death_at` tries, and the number of its simulations if there are more."""


class Mortality(Value, kw_only=True):
    """A character's chance of dying, and how soon."""

    death: float | None
    """The chance of death, or None until it has been worked out."""
    exact: bool = True
    """Whether the chance was calculated, rather than estimated by simulation."""
    soonest: int | None = None
    """The seconds until the first moment that can kill, if that is known."""
    on_time: bool = False
    """Whether death can come only at the `soonest` moment."""
    within_hour: float = 0.0
    """The chance of death within an hour. While `death` is unknown, this serves as a lower bound for `death`."""


_sample = lru_cache(maxsize=1024)(Sample)


class Estimate(NamedTuple):
    """What is known so far about a chance of dying."""

    result: Mortality
    pending: Sample | None = None
    """The simulations that are still to run. Call `work` on them until they are done, then estimate again."""


@lru_cache(maxsize=1024)
def _without_simulation(scenario: Scenario, _clock: int) -> tuple[Mortality, bool]:
    """Return what can be calculated exactly, and whether that is the whole answer.

    The times in the result are counted from the scenario's clock, which `_clock` adds to the cache key.
    """
    game = scenario.game
    medic = scenario.medic
    if scenario.late_until:
        return Mortality(death=None), False
    context, patient = scenario.scene()
    if not in_danger(game, patient) or (not can_be_helped(patient) and outlasts_conditions(patient, context.now)):
        return Mortality(death=0.0), True
    unstable = game.wounds.of(patient, "unstable")
    odds = game.odds
    deaths = [odds.death(context, patient, wound, medic) for wound in unstable]
    hours = [odds.death_within_hour(context, patient, wound) for wound in unstable] if not medic else []
    within_hour = 1 - math.prod(1 - chance for chance in hours)
    times = [death.soonest for death in deaths if death]
    other_dangers = patient.exposures or patient.crisis_due_at is not None or has_deadly_condition(game, patient)
    skill_may_change = (
        medic
        and medic.helper == patient.id
        and any(condition.ends_at or condition.resist for condition in patient.conditions)
    )
    if len(deaths) == 1 and deaths[0] and not other_dangers and not skill_may_change:
        return Mortality(
            death=deaths[0].chance, soonest=times[0], on_time=deaths[0].on_time, within_hour=within_hour
        ), True
    crisis = None if patient.crisis_due_at is None else game.crisis.death(context, patient, medic)
    is_only_danger = not (patient.exposures or any(death is None or death.chance for death in deaths))
    if crisis and (crisis.chance == 1 or (is_only_danger and not any(each.loses for each in patient.conditions))):
        soon = 0.0 if medic else crisis.chance
        return Mortality(death=crisis.chance, soonest=crisis.soonest, on_time=crisis.on_time, within_hour=soon), True
    if medic:
        return Mortality(death=None), False
    if (moment := next_due(game, patient, context.now)) and scheduler.threat(context, patient, moment):
        times.append(moment - context.now)
    # Where losing points kills, a strike that knocks out may also make them rest, and so save them.
    doomed = any(death and death.chance == 1 for death in deaths) and not (
        patient.exposures and game.sheet.dies_without_points
    )
    soonest = min(filter(None, times), default=None)
    # Wounds that do not drain the same points are independent, so a simulation would add nothing to their figures.
    independent = (
        not other_dangers
        and not game.sheet.dies_without_points
        and all(death and not death.on_time for death in deaths)
    )
    return Mortality(death=1.0 if doomed else None, soonest=soonest, within_hour=within_hour), doomed and independent


def estimate(context: RulesContext, patient: Character, medic: Medic | None, wound: int | None = None) -> Estimate:
    """Return the patient's chance of dying, either untreated or with a medic.

    The medic ends every exposure, treats the given wound and then the others, and tries again after each failure.
    Simulations are cached for as long as nothing that bears on them changes.
    """
    scenario = Scenario.of(context, patient, medic, wound)
    known, is_all = _without_simulation(scenario, scenario.clock)
    if is_all:
        return Estimate(known)
    if not (sample := _sample(scenario)).done:  # If death is certain, simulation still tells how soon.
        return Estimate(known, sample)
    times = [moment - context.now for moment in sample.deaths if medic is None]
    return Estimate(
        Mortality(
            death=len(sample.deaths) / sample.plays if known.death is None else known.death,
            exact=sample.diceless or known.death is not None,
            soonest=min([*times, *filter(None, [known.soonest])], default=None),
            on_time=sample.diceless and bool(times),
            within_hour=sum(seconds <= HORIZON for seconds in times) / sample.plays,
        )
    )


def death_at(context: RulesContext, patient: Character, moment: int) -> Mortality:
    """Return the chance that the patient is killed by the timers that run out at `moment`.

    Every sequence of dice results is tried. If there are too many, the chance is estimated by simulation. The present
    moment stands for the roll of a crisis that comes with the patient's turn.
    """
    if moment == context.now:
        moment += 1
        patient = replace(patient, crisis_due_at=moment)
    scenario = Scenario.of(context, patient, None)
    death = Fraction(0)
    paths = list[tuple[int, ...]]([()])
    for _branch in range(_MOST_BRANCHES):
        world, copied = scenario.world()
        branching = BranchingContext(world, scenario.game, Dice(0), path=paths.pop())
        scheduler.advance(branching, moment)
        death += branching.chance if copied.dead else 0
        paths += branching.untaken
        if not paths:
            return Mortality(death=float(death))
    deaths = 0
    for seed in range(_MOST_BRANCHES):
        world, copied = scenario.world()
        scheduler.advance(RulesContext(world, scenario.game, Dice(seed)), moment)
        deaths += copied.dead
    return Mortality(death=deaths / _MOST_BRANCHES, exact=False)
