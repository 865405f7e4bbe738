"""Plays out a patient's fate many times, on a copy of the character and with dice that are not the campaign's."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy

from sequelae.errors import Refused
from sequelae.rules import aid, hazards, scheduler, tracks, vitals
from sequelae.rules.context import RulesContext
from sequelae.rules.game import Game
from sequelae.rules.rolling import Dice
from sequelae.rules.state import Character, Medic, Wound
from sequelae.rules.threats import can_be_helped, comes_late, free_at, in_danger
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


def _clock_matters(game: Game, patient: Character, medic: Medic | None) -> bool:
    """Return whether the estimate can change as time passes, even if none of the patient's timers runs out."""
    if medic is None:
        return patient.treatment is not None
    urgent = patient.exposures or patient.crisis_due_at is not None or medic.helper == patient.id
    return bool(urgent) or not game.odds.aid_can_wait


class Scenario(Value, eq=False):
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
        return isinstance(other, Scenario) and (self.game, self.fingerprint) == (other.game, other.fingerprint)

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @classmethod
    def of(cls, context: RulesContext, patient: Character, medic: Medic | None, wound: int | None = None) -> "Scenario":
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

    def __init__(self, scenario: Scenario) -> None:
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
