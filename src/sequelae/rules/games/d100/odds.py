"""The exact odds of the d100 game: the grade of a blow, a deadline against First Aid, and the date of healing."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from sequelae.i18n import _
from sequelae.rules import aid, attacks, skills, tracks, wounds
from sequelae.rules.clock import format_every
from sequelae.rules.dice import Test, TestRule
from sequelae.rules.dice_sums import DiceSum
from sequelae.rules.events import Event
from sequelae.rules.odds import (
    HORIZON,
    Death,
    HealingChances,
    HitOdds,
    Recovery,
    locations,
    outcomes,
    passing,
    probability,
)
from sequelae.rules.parts.harm import Blow
from sequelae.rules.parts.odds import Odds
from sequelae.rules.state import Character, Medic
from sequelae.rules.terms import Terms, total
from sequelae.rules.wording.phrases import counted_points
from sequelae.value import replace

from . import course, hits
from .tables import GRADES, MAJOR, Context, Hurt, Rules, Tables

_NEGLIGIBLE = 1e-6
"""The chance of a wound still waiting for its Healing test, below which a forecast looks no further."""


@lru_cache(maxsize=1024)
def _loses(endurance: TestRule, attack: Test | None) -> Fraction:
    """Return the chance that an Endurance test loses."""
    return Fraction(sum(not hits.withstands(test, attack) for _chance, test in outcomes(endurance)), 100)


@lru_cache(maxsize=1024)
def _at_location(
    damage: DiceSum, armour: int, points: int, maximum: int, *, halved: bool, lucky: bool
) -> tuple[dict[str, Fraction], Fraction]:
    """Return the chance of each grade at one location, and the average loss there."""
    grades = dict.fromkeys(GRADES, Fraction(0))
    mean_loss = Fraction(0)
    for rolled, chance in damage.distribution().items():
        if (loss := (math.ceil(rolled / 2) if halved else rolled) - armour) > 0:
            if lucky and points > -maximum:
                loss = min(loss, points + maximum - 1)
            grades[course.grade_of(points - loss, maximum)] += chance
            mean_loss += chance * loss
    return grades, mean_loss


def _seconds_to_death(context: Context, patient: Character, wound: Hurt) -> int:
    """Return how soon an unstable wound kills if it is not treated."""
    due_in = (wound.due_at or context.now) - context.now
    times = [] if wound.grace is None else [due_in + wound.grace]
    if wound.bleeding:
        levels_left = course.DEADLY_FATIGUE - tracks.value(context.game, patient, course.FATIGUE)
        times.append(due_in + (levels_left - 1) * context.game.tables.round_seconds)
    return min(times)


def _stages(game: Rules, patient: Character, wound: Hurt) -> list[Hurt]:
    """Return a copy of a wound at each step that its healing has left, from the last to the present one."""
    maximum = tracks.find(game, patient, wound.location).maximum
    losses = range(wound.lost, 0, -course.healing_rate(game, patient))
    mending = replace(wound, waiting_since=None)
    stages = [replace(mending, lost=lost, grade=course.grade_of(maximum - lost, maximum)) for lost in reversed(losses)]
    return stages if wound.waiting_since is None else [*stages, wound]


class PercentileOdds(Odds[Hurt, Tables]):
    stand_in_skill = 50

    def hit(self, target: Character, blow: Blow) -> HitOdds:
        game = self.game
        options = hits.BlowOptions.of(blow.options)
        damage = replace(options.dice, dice=options.dice.dice + hits.modifier_of(game, blow).dice)
        endurance = game.sheet.test_rule(total(skills.own_terms(game, target, "endurance")))
        loses = _loses(endurance, options.attack_test(game))
        by_key = {track.key: track for track in game.sheet.tracks(target)}
        lucky = options.luck and by_key[course.LUCK].value_for(target) > 0
        grades = dict.fromkeys(GRADES, Fraction(0))
        mean_loss = death = knock_out = Fraction(0)
        for location, chance in locations(game, target, blow.location):
            if game.anatomy.is_artificial(target, location):
                continue
            track = by_key[location]
            armour = game.armour.protection(target, location, hits.ARMOUR).total
            points = track.value_for(target)
            there, loss = _at_location(damage, armour, points, track.maximum, halved=options.halved, lucky=lucky)
            grades = {grade: so_far + chance * there[grade] for grade, so_far in grades.items()}
            mean_loss += chance * loss
            if course.is_limb(game, location):
                knock_out += chance * there[MAJOR] * loses
            else:
                death += chance * there[MAJOR] * loses
                knock_out += chance * (there[MAJOR] * (1 - loses) + there["serious"] * loses)
        return HitOdds(
            critical=probability(grades[MAJOR]),
            death=probability(death),
            mean_loss=float(mean_loss),
            knock_out=probability(knock_out) if target.status == "conscious" else 0.0,
            grades={GRADES[grade]: probability(chance) for grade, chance in grades.items()},
        )

    def death_next_check(self, context: Context, patient: Character, wound: Hurt) -> float:
        return float(context.now + _seconds_to_death(context, patient, wound) == wound.due_at)

    def death_within_hour(self, context: Context, patient: Character, wound: Hurt) -> float:
        return float(_seconds_to_death(context, patient, wound) <= HORIZON)

    def death(self, context: Context, patient: Character, wound: Hurt, medic: Medic | None) -> Death | None:
        game = context.game
        seconds = _seconds_to_death(context, patient, wound)
        if medic is None:
            return Death(1.0, seconds, on_time=True)
        if wound.bleeding and medic.helper == patient.id:
            return None  # Their skill falls as they bleed.
        round_seconds = game.tables.round_seconds
        first_retry = min(round_seconds, (wound.due_at or context.now) - context.now)
        attempts = (not wound.aid_failed) + len(range(first_retry, seconds, round_seconds))
        fails = 1 - passing(game.sheet.test_rule(total(game.aid.terms(context, wound, medic))))
        return Death(probability(fails**attempts), seconds, on_time=True)

    def recovery(self, context: Context, patient: Character, wound: Hurt) -> Recovery:
        game = context.game
        periods = [wounds.period(game, patient, stage) for stage in _stages(game, patient, wound)]
        passes = self.healing_chances(context, patient, wound).down
        if not (all(periods) and passes):
            return Recovery(heals=0.0)
        retry = periods.pop()
        first_wait = retry if wound.due_at is None else wound.due_at - context.now
        if course.is_tried_at_once(context, patient, wound):
            first_wait = 0
        soonest = first_wait + sum(periods)
        failures = 0 if passes == 1 else math.ceil(math.log(_NEGLIGIBLE, 1 - passes))
        curve = tuple((soonest + count * retry, 1 - (1 - passes) ** (count + 1)) for count in range(failures + 1))
        mean = soonest + retry * (1 / passes - 1)
        return Recovery(heals=1.0, mean=mean, sequela=self.sequela_chance(wound), curve=curve)

    def healing_terms(self, context: Context, patient: Character, wound: Hurt) -> Terms | None:
        if wound.waiting_since is None or not patient.care.has_doctor:
            return None
        return aid.skill_terms(context, patient.care, course.HEALING)

    def healing_chances(self, context: Context, patient: Character, wound: Hurt) -> HealingChances:
        terms = self.healing_terms(context, patient, wound)
        return HealingChances(attacks.success(self.game, terms) if terms else 1.0)

    def stages(self, context: Context, patient: Character, wound: Hurt) -> tuple[Sequence[Hurt], int]:
        stages = _stages(context.game, patient, wound)
        return stages, len(stages) - 1

    def explain_period(self, context: Context, patient: Character, wound: Hurt) -> str:
        if wound.waiting_since is not None:
            return _("it needs a Healing test")
        if not (seconds := context.game.wounds.healing_period(patient, wound)):
            return ""
        points = counted_points(course.healing_rate(context.game, patient), context.game)
        return f"{points} {format_every(seconds)} ({_(GRADES[wound.grade])})"

    def explain_risk(self, wound: Hurt, history: Sequence[Event]) -> str:
        if wound.worst_grade != MAJOR:
            return ""
        return _("{risk} % for its grade").format(risk=self.tables.healing.risk)
