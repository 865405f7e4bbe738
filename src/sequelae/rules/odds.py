"""The values that hold exact odds, and the arithmetic that every game needs for them. No die is rolled here."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from sequelae.rules.clock import HOUR
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Die, Pool, Roll, Test, TestRule
from sequelae.rules.state import Care, Character, Wound
from sequelae.rules.type_variables import T, W
from sequelae.value import Value, replace

if TYPE_CHECKING:
    from sequelae.rules.game import Game

HORIZON = HOUR
"""How far ahead triage looks when it compares the risks of unstable wounds."""
EVEN_CHANCE = 0.5
"""The chance from which a forecast calls something likely."""
NINE_IN_TEN = 0.9


class HitOdds(Value, kw_only=True):
    """The chances of what one hit can do to its target."""

    critical: float
    death: float
    """The chance of death on the spot. A crisis is counted separately, since the target can be rescued."""
    mean_loss: float
    """The average loss of points, before it is capped by the points that the target has left."""
    knock_out: float
    crisis: float = 0.0
    """The chance that the hit leaves the target alive, and newly in the game's crisis."""
    grades: dict[str, float] = msgspec.field(default_factory=dict)
    """The chance of each grade, in a game that grades every hit. The remainder is the chance of no harm."""
    tracks: dict[str, float] = msgspec.field(default_factory=dict)
    """The chance that the hit adds to a track, by the track's key, in a game where that is the danger."""


class Cure(Value):
    """What a patient needs in a game where time heals nothing. The words are in the reader's language."""

    action: str
    """The key of the game's own action that heals."""
    needs: str
    """What is left to do, in a few words."""
    heading: str
    """What the `chances` are the chances of."""
    chances: dict[str, float]


class Recovery(Value, kw_only=True):
    """The future of a stable wound under one care plan. Times are seconds from now."""

    heals: float
    kills: float = 0.0
    mean: float | None = None
    """The average time to heal, given that the wound heals. It is None if the wound cannot heal."""
    sequela: float | None = None
    """The chance of a sequela, given that the wound heals. It is None if the wound cannot heal."""
    curve: tuple[tuple[int, float], ...] = ()
    """Pairs of a time and the chance of having healed by then, until almost no chance is left."""
    exact: bool = True
    """Whether the times are calculated. They are estimated when several wounds share supplies that may run out."""

    def healed_by(self, seconds: float) -> float:
        """Return the chance that the wound has healed after so many seconds."""
        steps = bisect_right(self.curve, seconds, key=lambda point: point[0])
        return self.curve[steps - 1][1] if steps else 0.0

    def time_to(self, chance: float) -> int | None:
        """Return the first time by which the wound has that chance of having healed, or None if it never has."""
        return next((seconds for seconds, healed in self.curve if healed >= chance - 1e-12), None)


class HealingChances(NamedTuple):
    """The chances that a stable wound goes down a stage or up a stage when its timer runs out."""

    down: float = 1.0
    halving: float = 0.0
    """The part of the chance `down` in which the wound's risk is also halved."""
    up: float = 0.0


class Death(NamedTuple):
    """The chance that one unstable wound kills, with no time limit."""

    chance: float
    soonest: int | None
    """The seconds until the first moment at which the wound can kill, if it is not treated."""
    on_time: bool = False
    """Whether the wound can kill only at the `soonest` moment."""


def probability(part: Fraction | float, rest: Fraction | float | None = None) -> float:
    """Return a chance as a float that is 0 only if it is impossible, and 1 only if it is certain.

    `rest` is the chance of every other outcome, which is `1 - part` by default.
    """
    rest = 1 - part if rest is None else rest
    if not part or not rest:
        return 1.0 if part else 0.0
    return min(max(float(part / (part + rest)), math.ulp(0)), math.nextafter(1, 0))


def at_or_under(die: Die, target: int) -> Fraction:
    """Return the chance that the dice total at most `target`. It counts by inclusion and exclusion."""
    target = min(target, die.highest)
    if isinstance(die, Pool):
        each = Fraction(max(0, target), die.sides)
        return each**die.count if die.keeps_best else 1 - (1 - each) ** die.count
    overflows = range((target - die.count) // die.sides + 1)
    ways = sum((-1) ** k * math.comb(die.count, k) * math.comb(target - k * die.sides, die.count) for k in overflows)
    return Fraction(ways, die.sides**die.count)


def locations(game: "Game", target: Character, chosen: str | None) -> Iterator[tuple[str, Fraction]]:
    """Yield each location that a blow can land on, with its chance."""
    if chosen:
        yield chosen, Fraction(1)
        return
    body = game.anatomy.body(target)
    missing = game.anatomy.missing_limbs(target)
    for location, rolls in body.rolls.items():
        if (chance := at_or_under(body.die, rolls.stop - 1) - at_or_under(body.die, rolls.start - 1)) > 0:
            yield body.landing(location, missing), chance


@cache
def faces(die: Die) -> list[tuple[int, Fraction]]:
    """Return each total that the dice can give, with its chance."""
    return [(n, at_or_under(die, n) - at_or_under(die, n - 1)) for n in range(die.lowest, die.highest + 1)]


def outcomes(rule: TestRule) -> Iterator[tuple[Fraction, Test]]:
    """Yield the chance and the result of each roll that a test can have."""
    for value, chance in faces(rule.die):
        yield chance, rule.judge(Roll("test", str(rule.die), value, rule.target, over=rule.over))


def passing(rule: TestRule) -> Fraction:
    """Return the chance that a test succeeds."""
    return 1 - at_or_under(rule.die, rule.target - 1) if rule.over else at_or_under(rule.die, rule.target)


def mixed(hits: Sequence[tuple[Fraction, HitOdds]]) -> HitOdds:
    """Return the average of these hits' odds, weighted by the chance of each hit. The remaining chance is a miss."""
    chances = [chance for chance, _hit in hits]
    odds = [hit for _chance, hit in hits]

    def mean(figures: Iterable[float]) -> float:
        return float(sum(chance * Fraction(figure) for chance, figure in zip(chances, figures, strict=True)))

    return HitOdds(
        critical=mean(hit.critical for hit in odds),
        death=mean(hit.death for hit in odds),
        mean_loss=mean(hit.mean_loss for hit in odds),
        knock_out=mean(hit.knock_out for hit in odds),
        crisis=mean(hit.crisis for hit in odds),
        grades={grade: mean(hit.grades[grade] for hit in odds) for grade in (odds[0].grades if odds else ())},
    )


def supposing(
    context: RulesContext[W, T], patient: Character, *, care: Care | None = None, wound: Wound | None = None
) -> tuple[RulesContext[W, T], Character]:
    """Return copies of the context and the patient for a what-if calculation with the given care or wound.

    If a wound is given, the patient's other wounds are not copied, so the calculation must not change them.
    """
    if wound:
        wounds = [wound if wound.number == own.number else own for own in patient.wounds]
    else:
        wounds = [replace(own) for own in patient.wounds]
    supposed = replace(patient, care=care or patient.care, wounds=wounds)
    clock = context.now if patient.frozen_at is None else patient.frozen_at
    world = replace(context.world, clock=clock, characters=context.world.characters | {patient.id: supposed})
    return RulesContext(world, context.game, context.dice), supposed
