"""Exact odds for a game file."""

import math
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice

from sequelae.i18n import N_
from sequelae.rules import wounds
from sequelae.rules.clock import format_duration
from sequelae.rules.dice_sums import totals
from sequelae.rules.games.any_game import amounts, course
from sequelae.rules.games.any_game.hits import MOST_INJURY_ROLLS, Threat
from sequelae.rules.games.any_game.tables import FileContext, FileRules, FileWound, GradeRow, Tables
from sequelae.rules.odds import HORIZON, Death, HitOdds, Recovery, locations, passing, probability
from sequelae.rules.parts.harm import Blow
from sequelae.rules.parts.odds import Odds
from sequelae.rules.state import Character, Medic
from sequelae.rules.terms import Terms, total
from sequelae.value import replace

_POINTS_ONLY = N_("no wound")
_MOST_CHECKS = 5_000
_NEXT_TO_NOTHING = 1e-15


def _injuries(threat: Threat, grade: str, location: str) -> dict[str | None, Fraction]:
    """Return the chance of each injury, counting the rolls that are made again. None is a plain wound."""
    name = threat.table(grade, location)
    if name is None:
        return {None: Fraction(1)}
    table = threat.game.tables.injuries[name]
    possible = {key for key, row in table.rows.items() if threat.can_take(row)}
    first_roll: dict[str | None, Fraction] = defaultdict(Fraction)
    for roll, chance in amounts.table_rolls(table.dice).items():
        if (key := table.row_at(roll)) in possible:
            first_roll[f"{name}.{key}"] += chance
    kept = sum(first_roll.values(), Fraction(0))
    never_kept = (1 - kept) ** MOST_INJURY_ROLLS
    return {injury: chance / kept * (1 - never_kept) for injury, chance in first_roll.items()} | {None: never_kept}


def _wounds(threat: Threat, grade: str, location: str) -> Iterator[tuple[Fraction, str, GradeRow]]:
    """Yield the chance, the grade and the harm of each wound that a hit of that grade can make.

    The remaining chance is that the hit falls on a prosthesis.
    """
    game = threat.game
    target = threat.target
    starts = locations(game, target, None) if threat.locates_before_injury else [(location, Fraction(1))]
    for start, there in starts:
        for injury, chance in _injuries(threat, grade, start).items():
            row = game.tables.injury(injury)
            own = (row and row.grade) or grade
            places = threat.places(row, start)
            spread = [(key, Fraction(1, len(places))) for key in places] if places else locations(game, target, None)
            flesh = sum(share for place, share in spread if not game.anatomy.is_artificial(target, place))
            yield there * chance * flesh, own, game.tables.harm(own, injury)


def threat_odds(threat: Threat) -> HitOdds:
    """Return the exact odds of a blow, a fall or a strike."""
    game = threat.game
    target = threat.target
    thresholds = threat.thresholds()
    results: dict[tuple[str, str | None, bool], Fraction] = defaultdict(Fraction)
    mean = harmed = critical = death = knock_out = Fraction(0)
    for location, there in locations(game, target, threat.blow.location if threat.is_located else threat.trunk):
        added = total(threat.terms) - threat.guard(location).stops
        for rolled, chance in totals(threat.dice).items():
            net = max(0, rolled + added)
            if (grade := threat.grade(net, thresholds)) or net:
                results[location, grade, 0 < net >= target.points] += there * chance
                mean += there * chance * net
    grades = dict.fromkeys([_POINTS_ONLY, *(row.name.message for row in game.tables.grades.values())], Fraction(0))
    for (location, grade, emptied), chance in results.items():
        kinds = list(_wounds(threat, grade, location)) if grade else []
        for share, own, harm in kinds:
            grades[game.tables.grades[own].name.message] += chance * share
            critical += chance * share * (harm.like == "critical")
        at_zero = game.tables.points.at_zero if emptied else "nothing"
        kills = 1 if at_zero == "dead" else sum(share for share, _own, harm in kinds if harm.kills)
        fells = sum(share for share, _own, harm in kinds if harm.knocks_out and not harm.kills)
        harmed += chance
        death += chance * kills
        knock_out += chance * {"dead": 0, "unconscious": 1 - kills, "down": 1 - kills, "nothing": fells}[at_zero]
    grades[_POINTS_ONLY] += harmed - sum(grades.values())
    return HitOdds(
        critical=probability(critical),
        death=probability(death),
        mean_loss=float(mean),
        knock_out=probability(knock_out),
        grades={name: probability(chance) for name, chance in grades.items()},
    )


def _fails(game: FileRules, terms: Terms) -> float:
    return probability(1 - passing(game.sheet.test_rule(total(terms))))


def failing(game: FileRules, patient: Character, wound: FileWound) -> float:
    """Return the chance that the wound kills when its timer runs out."""
    check = course.harm_of(game, wound).check
    return _fails(game, course.check_terms(game, patient, check)) if check else 1.0


def _deaths(
    context: FileContext, patient: Character, wound: FileWound, medic: Medic | None
) -> Iterator[tuple[int, float, float]]:
    """Yield (seconds, chance of death, chance of being still unstable) for each moment at which a wound can kill."""
    game = context.game
    under_way = patient.treatment if medic else None
    check = course.harm_of(game, wound).check
    takes = game.tables.seconds(game.tables.aid.takes)
    own = under_way if under_way and under_way.wound == wound.number else None
    first_end = own.ends_at if own else (under_way.ends_at if under_way else context.now) + takes

    def aid_fails(carer: Medic | None) -> float:
        return _fails(game, course.aid_terms(context, wound, carer)) if carer else 1.0

    first_fails = aid_fails(own or medic)
    later_fails = aid_fails(medic)
    fatal = failing(game, patient, wound)
    unstable = 1.0
    for moment in count(wound.due_at or context.now, game.tables.seconds(check.every) if check else 1):
        untreated = 1.0 if moment < first_end else first_fails * later_fails ** ((moment - first_end) // takes)
        dies = unstable * untreated * fatal
        unstable = 0.0 if check and check.stabilises else unstable * (1 - fatal)
        yield moment - context.now, dies, unstable * untreated


class FileOdds(Odds[FileWound, Tables]):
    def hit(self, target: Character, blow: Blow) -> HitOdds:
        return threat_odds(Threat.of_blow(self.game, target, blow))

    def aid_seconds(self, wound: FileWound) -> int:
        return int(self.tables.seconds(self.tables.aid.takes))

    def explain_period(self, context: FileContext, patient: Character, wound: FileWound) -> str:
        speed = context.game.tables.care[patient.care.level].speed_for(wound)
        return format_duration(wound.heals_in) + (f" ÷ {speed} %" if speed != 100 else "")

    def death_next_check(self, context: FileContext, patient: Character, wound: FileWound) -> float:
        return failing(context.game, patient, wound)

    def death_within_hour(self, context: FileContext, patient: Character, wound: FileWound) -> float:
        death = 0.0
        for seconds, dies, left in _deaths(context, patient, wound, None):
            death += dies if seconds <= HORIZON else 0
            if seconds >= HORIZON or not left:
                break
        return min(1.0, death)

    def death(self, context: FileContext, patient: Character, wound: FileWound, medic: Medic | None) -> Death | None:
        fatal = failing(context.game, patient, wound)
        check = course.harm_of(context.game, wound).check
        if not fatal:
            return Death(0.0, None)
        death = 0.0
        soonest = (wound.due_at or context.now) - context.now
        if medic is None or (
            not patient.treatment and _fails(context.game, course.aid_terms(context, wound, medic)) == 1
        ):
            return Death(fatal if check and check.stabilises else 1.0, soonest, on_time=not check)
        for _seconds, dies, left in islice(_deaths(context, patient, wound, medic), _MOST_CHECKS):
            death += dies
            if left < _NEXT_TO_NOTHING:
                return Death(min(1.0, death), soonest)
        return None

    def recovery(self, context: FileContext, patient: Character, wound: FileWound) -> Recovery:
        left = (wound.due_at or context.now) - context.now
        sequela = 1.0 if course.harm_of(context.game, wound).leaves else self.sequela_chance(wound)
        if not course.awaits_the_doctor(context, patient, wound):
            return Recovery(heals=1.0, mean=left, sequela=sequela, curve=((left, 1.0),))
        fails = _fails(context.game, course.doctor_terms(context, patient))
        tended_period = wounds.period(context.game, patient, replace(wound, doctor_succeeded=True))
        tended = max(1, math.ceil(tended_period * (1 - wounds.share_served(wound, context.now))))
        (sooner, chance), (later, _rest) = sorted([(tended, 1 - fails), (left, fails)])
        mean = tended * (1 - fails) + left * fails
        return Recovery(heals=1.0, mean=mean, sequela=sequela, curve=((sooner, chance), (later, 1.0)))
