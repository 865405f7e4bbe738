"""A character's chance of dying from every unstable wound, exposure, condition and a crisis together.

A single wound is left to the game's exact odds. Anything else is simulated many times through the real rules, on a copy
of the character and with dice that are not the campaign's.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sequelae.errors import Refused
from sequelae.rules import aid, hazards, scheduler, tracks, vitals
from sequelae.rules.branching import BranchingContext
from sequelae.rules.context import RulesContext
from sequelae.rules.game import Game
from sequelae.rules.odds import HORIZON
from sequelae.rules.rolling import Dice
from sequelae.rules.state import Character, Medic, Wound
from sequelae.rules.timers import next_due
from sequelae.rules.world import World
from sequelae.value import Value, replace

PLAYS = 800
"""The maximum number of simulations for one estimate. This many are needed only when the chance is near 50 %."""
_FEWEST_PLAYS = 300
_STEP_BUDGET = 8000
"""After this many steps of the scheduler in all, an estimate settles for fewer simulations than `PLAYS`."""
_STEADY_STEPS = 2000
"""A patient who lives through this many steps without reaching a new low of points is taken to survive."""
_TRIES_AT_ONCE = 50
"""The most attempts at aid in one second, in a game where aid is instant and can be tried again at once."""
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


def in_danger(game: Game, character: Character) -> bool:
    """Return whether the character has something that could kill them if nobody acts."""
    return character.active and (can_be_helped(character) or _has_deadly_condition(game, character))


def can_be_helped(character: Character) -> bool:
    """Return whether the character has an unstable wound, an exposure or a crisis."""
    return character.has_unstable_wound or bool(character.exposures) or character.crisis_due_at is not None


def _has_deadly_condition(game: Game, character: Character) -> bool:
    """Return whether a condition takes or will take the character's points, in a game where losing them all kills."""
    return game.sheet.dies_without_points and any(
        condition.loses for condition in character.present_and_coming_conditions
    )


def _outlasts_conditions(patient: Character, now: int) -> bool:
    """Return whether the patient has more points than their conditions can take, even if they regain none."""
    most = 0
    for condition in patient.conditions:
        if condition.loses:
            if condition.ends_at is None:
                return False
            most += condition.loses * len(range(condition.due_at or now, condition.ends_at + 1, condition.every))
    for caught in patient.incubations:
        if caught.condition.loses:
            if caught.lasts is None:
                return False
            most += caught.condition.loses * (caught.lasts // caught.condition.every)
    return most < patient.points


def _copy_for_simulation(character: Character) -> Character:
    """Return a copy that a simulation can change. Secrets are left out, so the GM and a player get the same figure."""
    return replace(
        character,
        dice_key="supposed",
        dice_counts={},
        tracks=dict(character.tracks),
        notes="",
        secret="",
        treatment=copy(character.treatment),
        exposures=[replace(exposure, costs=[], dealer=None) for exposure in character.exposures],
        conditions=list(map(copy, character.conditions)),
        incubations=[replace(caught, condition=copy(caught.condition)) for caught in character.incubations],
        care=replace(character.care, cost=0),
        money=0,
        armour=list(map(copy, character.armour)),
        items=list(map(copy, character.items)),
        wounds=[replace(wound, dealer=None) for wound in character.wounds],
        crisis_dealer=None,
        sequelae=list(map(copy, character.sequelae)),
    )


def _without_timers(game: Game, character: Character) -> Character:
    """Return a copy of a helper with no timers, so that the helper's state does not change during a simulation."""
    helper = replace(_copy_for_simulation(character), treatment=None, exposures=[], crisis_due_at=None, wakes_at=None)
    if game.sheet.has_points:
        tracks.reset(game, helper, tracks.POINTS)
    helper.care = game.care.default()
    helper.incubations = []
    for condition in helper.conditions:
        condition.due_at = condition.ends_at = None
    for wound in helper.wounds:
        wound.due_at = None
        wound.set_complication(None)
    return helper


def free_at(context: RulesContext, patient: Character, medic: Medic | None) -> int:
    """Return the time at which the medic can start, once they have finished with anyone else."""
    if medic is None or medic.helper is None or patient.treatment:
        return context.now
    return aid.busy_until(context).get(medic.helper, context.now)


def comes_late(context: RulesContext, patient: Character, medic: Medic | None) -> bool:
    """Return whether one of the patient's timers runs out before the medic is free."""
    if (moment := free_at(context, patient, medic)) == context.now:
        return False
    return (due := next_due(context.game, patient, context.now)) is not None and due <= moment


def _clock_matters(game: Game, patient: Character, medic: Medic | None) -> bool:
    """Return whether the estimate can change as time passes, even if none of the patient's timers runs out."""
    if medic is None:
        return patient.treatment is not None
    urgent = patient.exposures or patient.crisis_due_at is not None or medic.helper == patient.id
    return bool(urgent) or not game.odds.aid_can_wait


class _Scenario(Value, eq=False):
    """The state from which each simulation begins. Equal scenarios give the same results, so this is a cache key."""

    game: Game
    fingerprint: str
    clock: int
    patient: Character
    others: list[Character]
    medic: Medic | None
    wound: int | None
    late_until: int
    """The time at which a medic who comes late can start, or 0 if the medic is not late."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Scenario) and (self.game, self.fingerprint) == (other.game, other.fingerprint)

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @classmethod
    def of(
        cls, context: RulesContext, patient: Character, medic: Medic | None, wound: int | None = None
    ) -> "_Scenario":
        helpers = (aid.helper_of(context, carer) for carer in (medic, patient.treatment, patient.care) if carer)
        others = [_without_timers(context.game, helper) for helper in helpers if helper and helper.id != patient.id]
        moment = free_at(context, patient, medic)
        is_late = comes_late(context, patient, medic)
        clock = context.now if is_late else moment
        late_until = moment if is_late else 0
        parts = _copy_for_simulation(patient), others, medic, wound, late_until
        when = clock if _clock_matters(context.game, patient, medic) else next_due(context.game, patient, clock)
        return cls(context.game, repr((when, parts)), clock, *parts)

    def world(self) -> tuple[World, Character]:
        """Return a fresh world to simulate in, and its copy of the patient."""
        patient = _copy_for_simulation(self.patient)
        # A doctor who uses supplies must have all of them again in the next simulation.
        others = list(map(_copy_for_simulation, self.others)) if patient.care.supply else self.others
        characters = {character.id: character for character in (*others, patient)}
        return World(title="", clock=self.clock, characters=characters), patient

    def scene(self, seed: int = 0) -> tuple[RulesContext, Character]:
        """Return the context and the patient for one simulation.

        If the medic is free now, the patient's exposures start out ended. If there is no medic, any treatment is
        stopped.
        """
        world, patient = self.world()
        context = RulesContext(world, self.game, Dice(seed))
        if self.medic is None:
            vitals.stop_treatment(context, patient)
        elif not self.late_until:
            _end_exposures(context, patient)
        return context, patient


def _end_exposures(context: RulesContext, patient: Character) -> None:
    for exposure in list(patient.exposures):
        hazards.end(context, patient, exposure, "released")


def _treat(context: RulesContext, patient: Character, medic: Medic, wound: int | None) -> None:
    """Do all that the medic can do in this second, starting with the given wound."""
    _end_exposures(context, patient)
    with suppress(Refused):
        for _try in range(_TRIES_AT_ONCE):
            treatable = [own.number for own in patient.wounds if _is_treatable(context.game, patient, own)]
            if not treatable and patient.crisis_due_at is None:
                return
            aid.give(context, patient, wound if wound in treatable else None, medic)


def _is_treatable(game: Game, patient: Character, wound: Wound) -> bool:
    return wound.state == "unstable" and game.aid.untreatable(patient, wound) is None


class Sample:
    """The simulations of one scenario.

    Each call to `work` advances them by one step, so they can run in the background.
    """

    def __init__(self, scenario: _Scenario) -> None:
        self.plays = 0
        self.deaths = list[int]()
        """The time of death in each simulation that ended in one."""
        self.done = False
        self.diceless = False
        """Whether no die bears on the result, which makes one simulation exact."""
        self._scenario = scenario
        self._steps_taken = 0
        self._steps = self._play_all()

    def work(self) -> None:
        next(self._steps, None)

    def finish(self) -> None:
        while not self.done:
            self.work()

    def _play_the_worst(self) -> Iterator[None]:
        """Play once with no condition ever resisted. If the patient lives, no dice can kill them, and that is all."""
        context, patient = self._scenario.scene()
        for condition in (*patient.conditions, *(caught.condition for caught in patient.incubations)):
            condition.resist = ""
        yield from self._play(context, patient)
        self._steps_taken = 0
        if not patient.dead:
            self.plays = 1
            self.diceless = True
            self.done = True

    def _play_all(self) -> Iterator[None]:
        if not can_be_helped(self._scenario.patient):
            yield from self._play_the_worst()
        while not self.done:
            context, patient = self._scenario.scene(self.plays)
            yield from self._play(context, patient)
            self.plays += 1
            if patient.dead:
                self.deaths.append(context.now)
            self.diceless = not any(event.rolls for event in context.events)
            over_budget = self._steps_taken >= _STEP_BUDGET * (1 if self.plays >= _FEWEST_PLAYS else 4)
            self.done = self.diceless or over_budget or self._is_precise()

    def _is_precise(self) -> bool:
        """Return whether there are enough simulations.

        Far from even odds, fewer than `PLAYS` give the same precision.
        """
        share = len(self.deaths) / self.plays
        return self.plays >= max(_FEWEST_PLAYS, 4 * share * (1 - share) * PLAYS)

    def _play(self, context: RulesContext, patient: Character) -> Iterator[None]:
        """Simulate until the patient is dead or out of danger, yielding before each step."""
        game = context.game
        scenario = self._scenario
        fewest_points = patient.points
        steady_for = 0
        while steady_for < _STEADY_STEPS:
            yield
            steady_for = 0 if patient.points < fewest_points else steady_for + 1
            fewest_points = min(fewest_points, patient.points)
            self._steps_taken += 1
            if scenario.medic and context.now >= scenario.late_until:
                _treat(context, patient, scenario.medic, scenario.wound)
            if not in_danger(game, patient) or (moment := next_due(game, patient, context.now)) is None:
                return
            times_to_help = (patient.crisis_retry_from or 0, scenario.late_until) if scenario.medic else ()
            scheduler.step(context, patient, min([moment, *(at for at in times_to_help if at > context.now)]))
            if not in_danger(game, patient):
                return


_sample = lru_cache(maxsize=1024)(Sample)


class Estimate(NamedTuple):
    """What is known so far about a chance of dying."""

    result: Mortality
    pending: Sample | None = None
    """The simulations that are still to run. Call `work` on them until they are done, then estimate again."""


@lru_cache(maxsize=1024)
def _without_simulation(scenario: _Scenario, _clock: int) -> tuple[Mortality, bool]:
    """Return what can be calculated exactly, and whether that is the whole answer.

    The times in the result are counted from the scenario's clock, which `_clock` adds to the cache key.
    """
    game = scenario.game
    medic = scenario.medic
    if scenario.late_until:
        return Mortality(death=None), False
    context, patient = scenario.scene()
    if not in_danger(game, patient) or (not can_be_helped(patient) and _outlasts_conditions(patient, context.now)):
        return Mortality(death=0.0), True
    unstable = game.wounds.of(patient, "unstable")
    odds = game.odds
    deaths = [odds.death(context, patient, wound, medic) for wound in unstable]
    hours = [odds.death_within_hour(context, patient, wound) for wound in unstable] if not medic else []
    within_hour = 1 - math.prod(1 - chance for chance in hours)
    times = [death.soonest for death in deaths if death]
    other_dangers = patient.exposures or patient.crisis_due_at is not None or _has_deadly_condition(game, patient)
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
    scenario = _Scenario.of(context, patient, medic, wound)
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
    scenario = _Scenario.of(context, patient, None)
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
