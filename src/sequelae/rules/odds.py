"""The interface for a game's exact odds, and the arithmetic that every game needs for them. No die is rolled here."""

# The methods of `Odds` take a game's own type of wound, although it is covariant: see `type_variables.py`.
# mypy: disable-error-code="misc"

import math
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Generic, NamedTuple

import msgspec

from sequelae.rules.clock import HOUR
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Die, Pool, Roll, Test, TestRule
from sequelae.rules.events import Event
from sequelae.rules.state import Care, Character, Medic, Wound
from sequelae.rules.type_variables import T, W
from sequelae.value import Value, replace

if TYPE_CHECKING:
    from sequelae.rules.game import Game
    from sequelae.rules.parts.harm import Blow
    from sequelae.rules.terms import Terms

HORIZON = HOUR
"""How far ahead triage looks when it compares the risks of unstable wounds."""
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


class Odds(ABC, Generic[W, T]):
    """A game's exact odds. The odds of a wound are for that wound alone, assuming that nothing else changes."""

    stand_in_skill: int | None = None
    """The doctor's skill to assume when the party has no doctor, or when the real skill is hidden from the player."""
    aid_can_wait: bool = False
    """Whether aid works as well at any time before the next timer, because it is instant or pauses the danger."""

    @abstractmethod
    def hit(self, game: "Game[W, T]", target: Character, blow: "Blow") -> HitOdds:
        """Return the odds of a blow that has landed."""

    def death_next_check(self, context: RulesContext[W, T], patient: Character, wound: W) -> float:
        """Return the chance that an unstable wound kills when its timer next runs out."""
        return 0.0

    def death_within_hour(self, context: RulesContext[W, T], patient: Character, wound: W) -> float:
        """Return the chance that the wound kills within `HORIZON`, with no aid from now on. Triage ranks by it."""
        return 0.0

    def death(self, context: RulesContext[W, T], patient: Character, wound: W, medic: Medic | None) -> Death | None:
        """Return the chance that an unstable wound kills, or None if only a simulation can tell.

        With a medic, aid is tried again after each failure.
        """
        return None

    def recovery(self, context: RulesContext[W, T], patient: Character, wound: W) -> Recovery:
        """Return the future of a stable wound under the patient's present care, if its complication stays as it is.

        By default, the wound heals when its timer runs out, and never if it has no timer.
        """
        if wound.due_at is None:
            return Recovery(heals=0.0)
        left = wound.due_at - context.now
        sequela = (wound.risk or 0) / 100 if wound.complication and context.game.tables.sequelae else 0.0
        return Recovery(heals=1.0, mean=left, sequela=sequela, curve=((left, 1.0),))

    def cure(self, game: "Game[W, T]", patient: Character) -> Cure | None:
        """Return what a wounded patient needs in place of time, or None if time heals their wounds."""
        return None

    def stages(self, context: RulesContext[W, T], patient: Character, wound: W) -> tuple[Sequence[W], int]:
        """Return a copy of a stable wound at each stage of healing, the mildest first, and the index of its own."""
        return [wound], 0

    def healing_chances(self, context: RulesContext[W, T], patient: Character, wound: W) -> HealingChances:
        """Return what can happen when a stable wound's timer runs out. By default, the wound heals."""
        return HealingChances()

    def aid_seconds(self, game: "Game[W, T]", wound: W) -> int:
        """Return how long one attempt at aid takes."""
        return 0

    def healing_terms(self, context: RulesContext[W, T], patient: Character, wound: W) -> "Terms | None":
        """Return the terms of a stable wound's next healing roll, or None if it heals with no roll."""
        return None

    def explain_period(self, context: RulesContext[W, T], patient: Character, wound: W) -> str:
        """Explain the time from one step of a wound's healing to the next, without a complication."""
        return ""

    def explain_risk(self, game: "Game[W, T]", wound: W, history: Sequence[Event]) -> str:
        """Explain a wound's risk. If it has none yet, explain the risk that successful first aid would give it."""
        return ""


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
