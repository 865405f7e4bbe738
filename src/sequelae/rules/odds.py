"""Exact odds: what a game may be asked, and the sums that every game needs. Nothing here rolls a die."""

# The methods of `Odds` take a game's own type of wound, although it is covariant: see `type_variables.py`.
# mypy: disable-error-code="misc"

import math
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Generic, NamedTuple

import msgspec

from sequelae.rules.clock import HOUR
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Die, Roll, Test, TestRule
from sequelae.rules.events import Event
from sequelae.rules.state import Care, Character, Medic, Wound
from sequelae.rules.type_variables import T, W
from sequelae.value import Value, replace

if TYPE_CHECKING:
    from sequelae.rules.game import Blow, Game, Terms

HORIZON = HOUR
"""How far ahead triage looks when it compares the risks of unstable wounds."""
NINE_IN_TEN = 0.9


class HitOdds(Value, kw_only=True):
    critical: float
    death: float
    """On the spot. A stopped heart is counted apart, since it can be started again."""
    mean_loss: float
    """Before it is capped by the points left."""
    knock_out: float
    heart_stops: float
    grades: dict[str, float] = msgspec.field(default_factory=dict)
    """In a game that grades every hit, the chance of each grade. The rest is no harm."""


class Recovery(Value, kw_only=True):
    """The future of a stable wound under one care plan. Times are seconds from now."""

    heals: float
    kills: float = 0.0
    mean: float | None = None
    """Like `sequela`, it is given that the wound heals, and None if it cannot."""
    sequela: float | None = None
    curve: tuple[tuple[int, float], ...] = ()
    """The chance that it has healed by each moment, until next to nothing is left to heal."""

    def healed_by(self, seconds: float) -> float:
        steps = bisect_right(self.curve, seconds, key=lambda point: point[0])
        return self.curve[steps - 1][1] if steps else 0.0

    def time_to(self, chance: float) -> int | None:
        return next((seconds for seconds, healed in self.curve if healed >= chance - 1e-12), None)


class Death(NamedTuple):
    """Of one unstable wound, with no time limit."""

    chance: float
    soonest: int | None
    """Seconds to the first moment at which it can kill, if it is not treated."""
    on_time: bool = False
    """It kills at that moment and no other."""


class Odds(ABC, Generic[W, T]):
    """A game's odds. Those of a wound are for that wound alone, with all else staying as it is."""

    stand_in_skill: int | None = None
    """That of the doctor who is assumed when the party has none, or a player may not know their doctor's."""
    aid_can_wait: bool = False
    """Aid is instant, or pauses what could kill: until the next timer, it does not matter when it starts."""

    @abstractmethod
    def hit(self, game: "Game[W, T]", target: Character, blow: "Blow") -> HitOdds: ...

    @abstractmethod
    def death_next_check(self, context: RulesContext[W, T], patient: Character, wound: W) -> float: ...

    @abstractmethod
    def death_within_hour(self, context: RulesContext[W, T], patient: Character, wound: W) -> float:
        """Return the chance that the wound kills within `HORIZON`, with no aid from now on. Triage ranks by it."""

    @abstractmethod
    def death(self, context: RulesContext[W, T], patient: Character, wound: W, medic: Medic | None) -> Death | None:
        """Untreated, or with a medic who tries again after each failure. None if only play can tell."""

    @abstractmethod
    def recovery(self, context: RulesContext[W, T], patient: Character, wound: W) -> Recovery:
        """Under the patient's present care."""

    def aid_seconds(self, game: "Game[W, T]", wound: W) -> int:
        return 0

    def healing_terms(self, context: RulesContext[W, T], patient: Character, wound: W) -> "Terms | None":
        """The chance of a stable wound's next roll, if it has one."""
        return None

    def explain_period(self, context: RulesContext[W, T], patient: Character, wound: W) -> str:
        """Where the time from one step of its healing to the next comes from, without a complication."""
        return ""

    def explain_risk(self, game: "Game[W, T]", wound: W, history: Sequence[Event]) -> str:
        """Where its risk comes from; or, before it has one, what a success at first aid would make it."""
        return ""


def probability(part: Fraction | float, rest: Fraction | float | None = None) -> float:
    """A float that is 0 only for the impossible and 1 only for the certain. `rest` is the chance of all else."""
    rest = 1 - part if rest is None else rest
    if not part or not rest:
        return 1.0 if part else 0.0
    return min(max(float(part / (part + rest)), math.ulp(0)), math.nextafter(1, 0))


def at_or_under(die: Die, target: int) -> Fraction:
    """The chance that the dice total at most that, by inclusion and exclusion of the dice that overflow."""
    target = min(target, die.highest)
    overflows = range((target - die.count) // die.sides + 1)
    ways = sum((-1) ** k * math.comb(die.count, k) * math.comb(target - k * die.sides, die.count) for k in overflows)
    return Fraction(ways, die.sides**die.count)


def locations(game: "Game", target: Character, chosen: str | None) -> Iterator[tuple[str, Fraction]]:
    if chosen:
        yield chosen, Fraction(1)
        return
    body, missing = game.body(target), game.missing_limbs(target)
    for location, rolls in body.rolls.items():
        if (chance := at_or_under(body.die, rolls.stop - 1) - at_or_under(body.die, rolls.start - 1)) > 0:
            yield body.landing(location, missing), chance


@cache
def faces(die: Die) -> list[tuple[int, Fraction]]:
    """Each total, with its chance."""
    return [(n, at_or_under(die, n) - at_or_under(die, n - 1)) for n in range(die.count, die.highest + 1)]


def outcomes(rule: TestRule) -> Iterator[tuple[Fraction, Test]]:
    """Each way that a test can go, with its chance."""
    for value, chance in faces(rule.die):
        yield chance, rule.judge(Roll("test", str(rule.die), value, rule.target, over=rule.over))


def passing(rule: TestRule) -> Fraction:
    return 1 - at_or_under(rule.die, rule.target - 1) if rule.over else at_or_under(rule.die, rule.target)


def mixed(hits: Sequence[tuple[Fraction, HitOdds]]) -> HitOdds:
    """The odds of one of these hits, each with its chance of being the one. The rest is a miss."""

    def mean(figure: Callable[[HitOdds], float]) -> float:
        return float(sum(chance * Fraction(figure(hit)) for chance, hit in hits))

    figures = {name: mean(attrgetter(name)) for name in ("critical", "death", "mean_loss", "knock_out", "heart_stops")}
    grades = {grade: mean(lambda hit: hit.grades[grade]) for grade in (hits[0][1].grades if hits else ())}  # noqa: B023
    return HitOdds(**figures, grades=grades)


def supposing(
    context: RulesContext[W, T], patient: Character, *, care: Care | None = None, wound: Wound | None = None
) -> tuple[RulesContext[W, T], Character]:
    """The scene and a copy of the patient, with that care or with that in place of the wound of its number."""
    wounds = [wound if wound and wound.number == own.number else replace(own) for own in patient.wounds]
    double = replace(patient, care=care or patient.care, wounds=wounds)
    clock = context.now if patient.frozen_at is None else patient.frozen_at
    world = replace(context.world, clock=clock, characters=context.world.characters | {patient.id: double})
    return RulesContext(world, context.game, context.dice), double
