"""A whole character's chance of dying: every unstable wound, exposure, condition and a stopped heart together.

One wound alone is left to the game's exact odds. Anything else is played through the real rules, on a copy of the
character and on dice that are not the campaign's.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sequelae.errors import Refused
from sequelae.rules import aid, hazards, scheduler, vitals
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Dice, Die, Roll, Test
from sequelae.rules.game import Game
from sequelae.rules.odds import HORIZON, faces, outcomes
from sequelae.rules.state import Character, Medic, World, Wound
from sequelae.rules.timers import next_due
from sequelae.value import Value, replace

PLAYS = 800
_FEWEST_PLAYS = 300
_MOMENTS = 8000
"""After so many moments in all, long plays make do with fewer than `PLAYS`."""
_STEADY_MOMENTS = 2000
"""Whoever lives through so many moments without falling to fewer points than ever is holding steady, and survives."""
_TRIES_AT_ONCE = 50
"""In a game where aid is instant and can be tried again at once."""
_MOST_BRANCHES = 300

_Ways = list[tuple[int, Fraction]]
"""The ways in which a roll can go: a value for each, and its chance."""


class Mortality(Value, kw_only=True):
    death: float | None
    """None until it has been worked out."""
    exact: bool = True
    soonest: int | None = None
    """Seconds to the first moment that can kill, if one is known."""
    on_time: bool = False
    """Death comes at that moment and no other."""
    within_hour: float = 0.0
    """Until `death` is known, the least that it can be."""


def in_danger(game: Game, character: Character) -> bool:
    return character.active and (can_be_helped(character) or _wasting(game, character))


def can_be_helped(character: Character) -> bool:
    return character.has_unstable_wound or bool(character.exposures) or character.heart_fails_at is not None


def _wasting(game: Game, character: Character) -> bool:
    return game.dies_without_points and any(condition.loses for condition in character.conditions)


def _double(character: Character) -> Character:
    """A copy that play can change. It leaves out what has no bearing, so that the GM and a player get one figure."""
    return replace(
        character,
        dice_key="supposed",
        dice_counts={},
        notes="",
        secret="",
        treatment=copy(character.treatment),
        exposures=[replace(one, costs=[]) for one in character.exposures],
        conditions=list(map(copy, character.conditions)),
        wounds=list(map(copy, character.wounds)),
        sequelae=list(map(copy, character.sequelae)),
    )


def _standing_still(game: Game, character: Character) -> Character:
    """A helper, who stays as they are now."""
    still = replace(_double(character), treatment=None, exposures=[], heart_fails_at=None, wakes_at=None)
    still.points, still.care = game.max_points(still), game.default_care()
    for condition in still.conditions:
        condition.due_at = condition.ends_at = None
    for wound in still.wounds:
        wound.due_at = None
    return still


def free_at(context: RulesContext, patient: Character, medic: Medic | None) -> int:
    """The moment when that helper can start, once they have finished with anyone else."""
    if medic is None or medic.helper is None or patient.treatment:
        return context.now
    return aid.busy_until(context).get(medic.helper, context.now)


def comes_late(context: RulesContext, patient: Character, medic: Medic | None) -> bool:
    """Whether something falls due for the patient before that helper is free."""
    if (moment := free_at(context, patient, medic)) == context.now:
        return False
    return (due := next_due(context.game, patient, context.now)) is not None and due <= moment


def _clock_matters(game: Game, patient: Character, medic: Medic | None) -> bool:
    """If not, time that passes with nothing due for them leaves each play as it was."""
    if medic is None:
        return patient.treatment is not None
    pressed = patient.exposures or patient.heart_fails_at is not None or medic.helper == patient.id
    return bool(pressed) or not (game.odds and game.odds.aid_can_wait)


class _Start(Value, eq=False):
    """Where each play begins. Two that are equal give the same plays."""

    game: Game
    fingerprint: str
    clock: int
    patient: Character
    others: list[Character]
    medic: Medic | None
    wound: int | None
    late_until: int
    """When a helper who comes late can start; otherwise 0."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Start) and (self.game, self.fingerprint) == (other.game, other.fingerprint)

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @classmethod
    def of(cls, context: RulesContext, patient: Character, medic: Medic | None, wound: int | None = None) -> "_Start":
        helpers = (aid.helper_of(context, one) for one in (medic, patient.treatment, patient.care) if one)
        others = [_standing_still(context.game, one) for one in helpers if one and one.id != patient.id]
        moment = free_at(context, patient, medic)
        clock, late_until = (context.now, moment) if comes_late(context, patient, medic) else (moment, 0)
        parts = _double(patient), others, medic, wound, late_until
        when = clock if _clock_matters(context.game, patient, medic) else next_due(context.game, patient, clock)
        return cls(context.game, repr((when, parts)), clock, *parts)

    def world(self) -> tuple[World, Character]:
        patient = _double(self.patient)
        return World(title="", clock=self.clock, characters={c.id: c for c in (*self.others, patient)}), patient

    def scene(self, seed: int = 0) -> tuple[RulesContext, Character]:
        """With a medic who is free, what is ongoing has been ended. With none, any treatment has stopped."""
        world, patient = self.world()
        context = RulesContext(world, self.game, Dice(seed))
        if self.medic is None:
            vitals.stop_treatment(context, patient)
        elif not self.late_until:
            _release(context, patient)
        return context, patient


def _release(context: RulesContext, patient: Character) -> None:
    for exposure in list(patient.exposures):
        hazards.end(context, patient, exposure, "released")


def _treat(context: RulesContext, patient: Character, medic: Medic, wound: int | None) -> None:
    """All that the helper can do in this second."""
    _release(context, patient)
    with suppress(Refused):
        for _try in range(_TRIES_AT_ONCE):
            treatable = [one.number for one in patient.wounds if _is_treatable(context.game, patient, one)]
            if not treatable and patient.heart_fails_at is None:
                return
            aid.give(context, patient, wound if wound in treatable else None, medic)


def _is_treatable(game: Game, patient: Character, wound: Wound) -> bool:
    return wound.state == "unstable" and game.untreatable(patient, wound) is None


class Sample:
    """Plays from one start. `work` takes them on a little, and can be left at any time."""

    def __init__(self, start: _Start) -> None:
        self.plays, self.deaths = 0, list[int]()
        self.done = self.diceless = False
        self._start, self._moments = start, 0
        self._steps = self._play_all()

    def work(self) -> None:
        next(self._steps, None)

    def finish(self) -> None:
        while not self.done:
            self.work()

    def _play_all(self) -> Iterator[None]:
        while not self.done:
            context, patient = self._start.scene(self.plays)
            yield from self._play(context, patient)
            self.plays += 1
            if patient.dead:
                self.deaths.append(context.now)
            self.diceless = not any(event.rolls for event in context.events)
            tired = self._moments >= _MOMENTS * (1 if self.plays >= _FEWEST_PLAYS else 4)
            self.done = self.diceless or tired or self._is_precise()

    def _is_precise(self) -> bool:
        """Far from even odds, fewer plays give the margin of error that `PLAYS` give at worst."""
        share = len(self.deaths) / self.plays
        return self.plays >= max(_FEWEST_PLAYS, 4 * share * (1 - share) * PLAYS)

    def _play(self, context: RulesContext, patient: Character) -> Iterator[None]:
        game, start = context.game, self._start
        fewest_points = patient.points
        steady_for = 0
        while steady_for < _STEADY_MOMENTS:
            yield
            steady_for = 0 if patient.points < fewest_points else steady_for + 1
            fewest_points = min(fewest_points, patient.points)
            self._moments += 1
            if start.medic and context.now >= start.late_until:
                _treat(context, patient, start.medic, start.wound)
            if not in_danger(game, patient) or (moment := next_due(game, patient, context.now)) is None:
                return
            chances = (patient.revival_from or 0, start.late_until) if start.medic else ()
            scheduler.step(context, patient, min([moment, *(at for at in chances if at > context.now)]))
            if not in_danger(game, patient):
                return


_sample = lru_cache(maxsize=1024)(Sample)


class Estimate(NamedTuple):
    result: Mortality
    pending: Sample | None = None
    """Work on it until it is done, then ask again."""


@lru_cache(maxsize=1024)
def _known(start: _Start, _clock: int) -> tuple[Mortality, bool]:
    """What is certain with no play, and whether that is all. Its times are from that clock, the start's."""
    game, medic = start.game, start.medic
    if start.late_until:
        return Mortality(death=None), False
    context, patient = start.scene()
    if not in_danger(game, patient):
        return Mortality(death=0.0), True
    unstable, odds = game.wounds(patient, "unstable"), game.odds
    each = [odds.death(context, patient, wound, medic) for wound in unstable] if odds else []
    hours = [odds.death_within_hour(context, patient, wound) for wound in unstable] if odds and not medic else []
    within_hour, times = 1 - math.prod(1 - chance for chance in hours), [one.soonest for one in each if one]
    besides = patient.exposures or patient.heart_fails_at is not None or _wasting(game, patient)
    changing = medic and medic.helper == patient.id and any(one.ends_at or one.resist for one in patient.conditions)
    if len(each) == 1 and each[0] and not besides and not changing:
        return Mortality(death=each[0].chance, soonest=times[0], on_time=each[0].on_time, within_hour=within_hour), True
    if medic:
        return Mortality(death=None), False
    if patient.heart_fails_at is not None:
        left = patient.heart_fails_at - context.now
        return Mortality(death=1.0, soonest=left, on_time=True, within_hour=1.0), True
    if (moment := next_due(game, patient, context.now)) and scheduler.threat(context, patient, moment):
        times.append(moment - context.now)
    # Where losing points kills, a strike that knocks out may also make them rest, and so save them.
    doomed = any(one and one.chance == 1 for one in each) and not (patient.exposures and game.dies_without_points)
    soonest = min(filter(None, times), default=None)
    # Wounds that share no points run their courses apart, so play would add nothing to the figures of each.
    apart = not besides and not game.dies_without_points and all(one and not one.on_time for one in each)
    return Mortality(death=1.0 if doomed else None, soonest=soonest, within_hour=within_hour), doomed and apart


def estimate(context: RulesContext, patient: Character, medic: Medic | None, wound: int | None = None) -> Estimate:
    """Untreated; or with a medic who ends what is ongoing, treats that wound and then the others, and keeps trying.

    The plays so far are kept for as long as nothing that bears on them changes.
    """
    start = _Start.of(context, patient, medic, wound)
    known, is_all = _known(start, start.clock)
    if is_all:
        return Estimate(known)
    if not (sample := _sample(start)).done:  # If death is certain, play still tells how soon.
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


@dataclass
class _Branching(RulesContext):
    """Rolls follow a path through the ways in which they can differ, and note the paths not taken."""

    path: tuple[int, ...] = ()
    depth: int = 0
    chance: Fraction = Fraction(1)
    untaken: list[tuple[int, ...]] = field(default_factory=list)

    def _branch(self, ways: _Ways) -> int:
        if self.depth == len(self.path):
            self.untaken += [(*self.path, other) for other in range(1, len(ways))]
            self.path += (0,)
        value, chance = ways[self.path[self.depth]]
        self.depth += 1
        self.chance *= chance
        return value

    def roll(
        self,
        character: Character,
        purpose: str,
        die: Die,
        target: int | None = None,
        *,
        over: bool = False,
        by: Character | None = None,
        test: bool = False,
    ) -> Roll:
        # A roll with no target, such as a delay, bears on this second only if it is part of a hit.
        counts = target is None and purpose in self.game.attack_purposes
        return Roll(purpose, str(die), self._branch(_ways(die, target, over=over, each=counts)), target, over=over)

    def test(self, character: Character, purpose: str, chance: int, *, by: Character | None = None) -> Test:
        rule = self.game.test_rule(chance)
        ways = _grouped(((test.success, test.special), test.roll.value, odds) for odds, test in outcomes(rule))
        return rule.judge(Roll(purpose, str(rule.die), self._branch(ways), rule.target, over=rule.over))


@lru_cache(maxsize=256)
def _ways(die: Die, target: int | None, *, over: bool, each: bool) -> _Ways:
    rolls = ((Roll("", "", value, target, over=over), chance) for value, chance in faces(die))
    return _grouped((roll.value if each else roll.passes, roll.value, chance) for roll, chance in rolls)


def _grouped(rolls: Iterable[tuple[object, int, Fraction]]) -> _Ways:
    """Of the values that have the same result, one stands for all."""
    ways: dict[object, tuple[int, Fraction]] = {}
    for result, value, chance in rolls:
        ways[result] = value, chance + ways.get(result, (0, Fraction(0)))[1]
    return list(ways.values())


def death_at(context: RulesContext, patient: Character, moment: int) -> Mortality:
    """The chance that they die of what falls due for them next, at that second."""
    start, death, paths = _Start.of(context, patient, None), Fraction(0), list[tuple[int, ...]]([()])
    for _branch in range(_MOST_BRANCHES):
        world, double = start.world()
        branching = _Branching(world, start.game, Dice(0), path=paths.pop())
        scheduler.advance(branching, moment)
        death += branching.chance if double.dead else 0
        if not (paths := paths + branching.untaken):
            return Mortality(death=float(death))
    deaths = 0
    for seed in range(_MOST_BRANCHES):
        world, double = start.world()
        scheduler.advance(RulesContext(world, start.game, Dice(seed)), moment)
        deaths += double.dead
    return Mortality(death=deaths / _MOST_BRANCHES, exact=False)
