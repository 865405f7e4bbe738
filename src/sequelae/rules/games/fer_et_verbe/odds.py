"""Fer et Verbe's odds: the grade of a blow, bleeding against the points left, and healing."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sequelae.i18n import _
from sequelae.rules.clock import format_duration
from sequelae.rules.events import Event
from sequelae.rules.games.fer_et_verbe import bleeding, hits
from sequelae.rules.games.fer_et_verbe.tables import FerEtVerbeContext, Injury, Tables
from sequelae.rules.odds import HORIZON, Death, HitOdds, Recovery, locations, passing, probability
from sequelae.rules.parts.harm import Blow
from sequelae.rules.parts.odds import Odds
from sequelae.rules.state import Character, Medic
from sequelae.rules.terms import total
from sequelae.rules.vocabulary import at_least, grade_label, grade_rank
from sequelae.value import replace


class _Level(NamedTuple):
    """One level of a wound's regular loss."""

    loss: int
    seconds: int
    eases: float
    """The chance that the wound eases to the level below, after a loss."""
    treated: float
    """The chance that an attempt at aid succeeds at this level."""


@lru_cache(maxsize=512)
def _bleeds_out(levels: tuple[_Level, ...], points: int, due_in: int, *, first_eases: bool) -> float:
    """Return the chance of bleeding to death within `HORIZON`.

    The wound starts at the last of `levels`, and becomes stable when it eases below the first.
    """
    if points > max(level.loss for level in levels) * (1 + HORIZON // min(level.seconds for level in levels)):
        return 0.0
    first = (due_in, len(levels) - 1, points)
    dead = 0.0
    safe = 0.0
    waiting = {first: 1.0}
    queue = [first]
    while queue and queue[0][0] <= HORIZON:
        at, index, left = loss = heapq.heappop(queue)
        reached = waiting.pop(loss)
        level = levels[index]
        if left <= level.loss:
            dead += reached
            continue
        eases = level.eases if first_eases or loss != first else 0
        for to, chance in ((index, 1 - eases), (index - 1, eases)):
            if to < 0:
                safe += reached * chance
            elif goes_on := reached * chance:
                if (following := (at + levels[to].seconds, to, left - level.loss)) not in waiting:
                    heapq.heappush(queue, following)
                waiting[following] = waiting.get(following, 0) + goes_on
    return probability(dead, safe + sum(waiting.values()))


@lru_cache(maxsize=512)
def _bleeds_to_death(levels: tuple[_Level, ...], points: int) -> float:
    """Return the chance of bleeding to death, with no time limit.

    The wound starts at the last of `levels`, just before a loss of points. Aid is attempted after each loss.
    """
    dies = [[1.0] * len(levels)]  # By the points left, then by level.
    for left in range(1, points + 1):
        dies.append([])
        for index, level in enumerate(levels):
            ways = [(to, chance) for to, chance in ((index, 1 - level.eases), (index - 1, level.eases)) if to >= 0]
            after = dies[max(0, left - level.loss)]
            goes_on = sum(chance * (1 - levels[to].treated) * after[to] for to, chance in ways)
            dies[left].append(1.0 if left <= level.loss else goes_on)
    return dies[points][-1]


def _level(context: FerEtVerbeContext, patient: Character, wound: Injury, medic: Medic | None) -> _Level:
    tables = context.game.tables
    row = tables.grades[wound.level]
    easing = bleeding.stabilising_terms(context, patient, wound)
    eases = passing(context.game.sheet.test_rule(total(easing))) if easing else 0
    treated = passing(context.game.sheet.test_rule(total(bleeding.aid_terms(context, wound, medic)))) if medic else 0
    return _Level(row.loss, row.loss_seconds, float(eases), float(treated))


def _levels(
    context: FerEtVerbeContext, patient: Character, wound: Injury, medic: Medic | None
) -> tuple[tuple[_Level, ...], int]:
    """Return a wound's levels from the lightest up to the present one, and the seconds to its next loss."""
    lower = [grade for grade in context.game.tables.ladder()[1:] if grade_rank(grade) < grade_rank(wound.level)]
    stages = [replace(wound, level=level, strained=False) for level in (*lower, wound.level)]
    levels = tuple(_level(context, patient, stage, medic) for stage in stages)
    # A wound that is still being made is taken as it would be if its cause ended now.
    return levels, levels[-1].seconds if wound.exposed or wound.due_at is None else wound.due_at - context.now


def _pain_kills(context: FerEtVerbeContext, patient: Character, wound: Injury, medic: Medic | None) -> Death:
    """Return the chance that a bruise kills a resting patient.

    A bruise costs points one more time if the patient has fought since its previous loss.
    """
    if bleeding.coming_loss(context.game.tables, patient, wound) < max(1, patient.points):
        return Death(0.0, None)
    levels, due_in = _levels(context, patient, wound, medic)
    chance = 1.0 if wound.aid_failed else 1 - levels[-1].treated
    return Death(chance, due_in if chance else None, on_time=chance == 1)


class FerEtVerbeOdds(Odds[Injury, Tables]):
    aid_can_wait = True

    def hit(self, target: Character, blow: Blow) -> HitOdds:
        game = self.game
        tables = game.tables
        grades: dict[str, Fraction] = defaultdict(Fraction)
        mean_loss = death = knock_out = heart_stops = Fraction(0)
        landings = list(locations(game, target, blow.location))
        impacts = hits.blow_impacts(game, target, blow, (location for location, _chance in landings))
        for location, chance in landings:
            impact = impacts[location]
            if impact.grade is None:
                continue
            flesh = not game.anatomy.is_artificial(target, location)
            grades[impact.grade] += chance * flesh
            mean_loss += chance * impact.cost
            if impact.cost and impact.cost >= target.points:
                death += chance
                continue
            stops = Fraction(0)
            if impact.type == "electric" and target.crisis_due_at is None:
                stops = 1 - passing(game.sheet.test_rule(total(hits.heart_terms(game, target, impact.grade))))
            heart_stops += chance * stops
            felled = flesh and impact.grade != "minor" and at_least(impact.grade, tables.thresholds.knocks_out_from)
            knock_out += chance if felled else chance * stops
        return HitOdds(
            critical=probability(grades["critical"]),
            death=probability(death),
            mean_loss=float(mean_loss),
            knock_out=probability(knock_out) if target.status == "conscious" else 0.0,
            crisis=probability(heart_stops),
            grades={grade: probability(grades[grade]) for grade in tables.ladder()},
        )

    def death_next_check(self, context: FerEtVerbeContext, patient: Character, wound: Injury) -> float:
        return float(bleeding.coming_loss(context.game.tables, patient, wound) >= max(1, patient.points))

    def death_within_hour(self, context: FerEtVerbeContext, patient: Character, wound: Injury) -> float:
        if bleeding.is_only_pain(wound) and bleeding.is_resting(patient):
            death = _pain_kills(context, patient, wound, None)
            return death.chance if (death.soonest or 0) <= HORIZON else 0.0
        levels, due_in = _levels(context, patient, wound, None)
        eases = bleeding.stabilising_terms(context, patient, wound) is not None
        return _bleeds_out(levels, patient.points, due_in, first_eases=eases)

    def death(self, context: FerEtVerbeContext, patient: Character, wound: Injury, medic: Medic | None) -> Death | None:
        if bleeding.is_only_pain(wound) and bleeding.is_resting(patient):
            return _pain_kills(context, patient, wound, medic)
        levels, due_in = _levels(context, patient, wound, medic)
        if not all(level.loss for level in levels):
            return None
        present = levels[-1]
        if bleeding.stabilising_terms(context, patient, wound) is None and patient.points > present.loss:
            unaided = (1 - present.treated) * _bleeds_to_death(levels, patient.points - present.loss)
        else:
            unaided = _bleeds_to_death(levels, patient.points)
        chance = (1 if wound.aid_failed else 1 - present.treated) * unaided
        borne = (max(1, patient.points) - 1) // present.loss
        return Death(chance, due_in + borne * present.seconds if chance else None, on_time=chance == 1 and not borne)

    def recovery(self, context: FerEtVerbeContext, patient: Character, wound: Injury) -> Recovery:
        left = (wound.due_at or 0) - context.now
        risk = (wound.risk or 0) if wound.complication else 0
        return Recovery(heals=1.0, mean=left, sequela=risk / 100, curve=((left, 1.0),))

    def explain_period(self, context: FerEtVerbeContext, patient: Character, wound: Injury) -> str:
        return f"{format_duration(context.game.wounds.healing_period(patient, wound))} ({grade_label(wound.grade)})"

    def explain_risk(self, wound: Injury, history: Sequence[Event]) -> str:
        base = self.game.wounds.base_risk(wound) or 0
        risk = base // 2 if wound.risk is None else wound.risk
        words = _("{risk} % for its grade").format(risk=base)
        return f"{words}, {_('halved by a surgeon')} = {risk} %" if risk == base // 2 else words
