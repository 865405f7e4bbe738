"""Silicium's odds: those of a hit, and those of an unstable wound."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from sequelae.i18n import _
from sequelae.rules.clock import DAY, format_duration
from sequelae.rules.dice import D6, D100
from sequelae.rules.events import Attempt, Event
from sequelae.rules.events.care import AidGiven, ComplicationSet
from sequelae.rules.games.silicium import hits, treatment
from sequelae.rules.games.silicium.events import HealingRolled, Impact
from sequelae.rules.games.silicium.fields import DEADLY
from sequelae.rules.games.silicium.recovery import healing_step, recovery, results
from sequelae.rules.games.silicium.tables import Critical, SiliciumContext, SiliciumRules, Tables
from sequelae.rules.odds import (
    HORIZON,
    Death,
    HealingChances,
    HitOdds,
    Recovery,
    at_or_under,
    locations,
    probability,
    supposing,
)
from sequelae.rules.parts.harm import Blow
from sequelae.rules.parts.odds import Odds
from sequelae.rules.state import Character, Medic
from sequelae.rules.terms import Terms, total
from sequelae.value import Value, replace

_FACE = Fraction(1, D6.sides)
_MEAN_OPEN_DIE = Fraction(sum(range(1, D6.sides + 1)), D6.sides - 1)
"""The average of a die that is rolled again and added on each 6."""
# A longer run of sixes is taken to be deadly, which is out by less than 1e-31.
_LONGEST_RUN = 40

_Check = tuple[int, int, int]
"""A future check: the seconds until it, the gravity, and the delay that the wound keeps (0 if it is rolled again)."""


def _losses(
    game: SiliciumRules, target: Character, impact: Impact, confirmed: Fraction
) -> Iterator[tuple[Fraction, Fraction | int, int]]:
    """Yield the chance, the mean loss and the gravity for each way that the damage dice can fall."""

    def outcome(chance: Fraction, dice: list[int]) -> tuple[Fraction, int, int]:
        loss = impact.loss(dice)
        return chance, loss, hits.gravity_of(game, loss, target.points, impact.location)

    yield from (outcome(_FACE, [face]) for face in range(1, D6.sides))
    run = [D6.sides]
    chance = _FACE * confirmed
    yield outcome(_FACE - chance, run)
    while chance and outcome(chance, run)[2] < DEADLY and len(run) < _LONGEST_RUN:
        chance *= _FACE
        yield from (outcome(chance, [*run, face]) for face in range(1, D6.sides))
        run.append(D6.sides)
    yield chance, impact.loss(run) + _MEAN_OPEN_DIE, DEADLY


def _hit(game: SiliciumRules, target: Character, blow: Blow) -> HitOdds:
    tables = game.tables
    confirmed = at_or_under(D100, tables.chance(hits.attack_chance(game, blow)))
    gravities: dict[int, Fraction] = defaultdict(Fraction)
    mean_loss = critical = death = knock_out = heart_stops = Fraction(0)
    for location, there in locations(game, target, blow.location):
        impact = hits.attack_impact(game, target, blow, location)
        for chance, loss, gravity in _losses(game, target, impact, confirmed):
            mean_loss += there * chance * loss
            if not game.anatomy.is_artificial(target, location):
                gravities[gravity] += there * chance
            elif gravity and impact.stunning:
                stun = results(gravity * tables.hit.stun_percent)
                knock_out += there * chance * (stun.success + stun.special_success)
    for gravity, chance in gravities.items():
        if not gravity:
            continue
        stun = results(gravity * tables.hit.stun_percent)
        real = chance * stun.special_success if impact.stunning else chance
        critical += real
        if gravity == DEADLY:
            death += real
            knock_out += chance * stun.success if impact.stunning else 0
            continue
        stops = Fraction(0)
        if impact.type == "electric" and target.crisis_due_at is None:
            heart = total(hits.heart_terms(tables, target, tables.grade(gravity)))
            stops = 1 - at_or_under(D100, tables.chance(heart))
        heart_stops += real * stops
        if impact.stunning:
            knock_out += chance * (stun.success + stun.special_success)
        else:
            knock_out += chance * (1 - (1 - stops) * (1 - at_or_under(D100, tables.row(gravity).unconscious)))
    return HitOdds(
        critical=probability(critical),
        death=probability(death),
        mean_loss=float(mean_loss),
        knock_out=probability(knock_out) if target.status == "conscious" else 0.0,
        crisis=probability(heart_stops),
    )


class _Ladder(Value):
    """The figures that checks read from the tables, indexed by gravity from 0 to `DEADLY`. It is a cache key."""

    worsen: tuple[float, ...]
    death: tuple[float, ...]
    delay: tuple[int, ...]
    always_roll_delay: bool

    def after_check(self, gravity: int) -> list[tuple[int, float]]:
        """Return each gravity that a wound can have after a check, with its chance."""
        worsen = self.worsen[gravity]
        return [(gravity, 1 - worsen), (min(DEADLY, gravity + 1), worsen)]


@lru_cache(maxsize=8)
def _ladder(game: SiliciumRules) -> _Ladder:
    tables = game.tables
    rows = [tables.row(gravity) for gravity in range(1, DEADLY)]
    return _Ladder(
        worsen=(0, *(row.worsen / 100 for row in rows), 0),
        death=(0, *(row.death / 100 for row in rows), 1),
        delay=(0, *map(tables.delay_step, range(1, len(rows) + 1)), 0),
        always_roll_delay=tables.checks.always_roll_delay,
    )


@lru_cache(maxsize=512)
def _death_by(ladder: _Ladder, first: _Check, horizon: int) -> float:
    """Return the chance of death by the horizon, following every check from the first in order of time."""
    waiting: dict[_Check, float] = {}
    queue: list[_Check] = []
    dead = 0.0
    safe = 0.0

    def plan(check: _Check, chance: float) -> None:
        nonlocal safe
        if check[0] > horizon:
            safe += chance
        elif check in waiting:
            waiting[check] += chance
        elif chance:
            waiting[check] = chance
            heapq.heappush(queue, check)

    plan(first, 1.0)
    while queue:
        at, before, delay = check = heapq.heappop(queue)
        reached = waiting.pop(check)
        for gravity, chance in ladder.after_check(before):
            dead += reached * chance * ladder.death[gravity]
            if not (survives := reached * chance * (1 - ladder.death[gravity])):
                continue
            if gravity == before and delay and not ladder.always_roll_delay:
                plan((at + delay, gravity, delay), survives)
                continue
            for face in range(1, D6.sides + 1):
                rolled = face * ladder.delay[gravity]
                plan((at + rolled, gravity, 0 if ladder.always_roll_delay else rolled), survives / D6.sides)
    return probability(dead, safe)


def _survives_untreated(ladder: _Ladder) -> list[float]:
    """Return the chance of surviving with no aid, indexed by gravity.

    Only house rules can make it more than 0, since checks go on until one can neither worsen nor kill.
    """
    survives = [0.0] * (DEADLY + 1)
    for gravity in range(DEADLY - 1, 0, -1):
        worsen = ladder.worsen[gravity]
        leaves = 1 - (1 - worsen) * (1 - ladder.death[gravity])
        survives[gravity] = worsen * (1 - ladder.death[gravity + 1]) * survives[gravity + 1] / leaves if leaves else 1.0
    return survives


def _survives_treated(context: SiliciumContext, patient: Character, wound: Critical, medic: Medic) -> float:
    """Return the chance of surviving while a medic keeps trying, worked back from the highest gravity.

    Someone who treats their own wound may faint, and then gets no more aid.
    """
    tables = context.game.tables
    ladder = _ladder(context.game)
    untreated = _survives_untreated(ladder)
    supposed = replace(wound)
    context, patient = supposing(context, patient, wound=supposed)
    rerolled = [0.0] * (DEADLY + 2)
    """The chance of surviving, once a check has left that gravity and rolled a new delay."""

    def checked(gravity: int) -> float:
        return sum(chance * rerolled[after] for after, chance in ladder.after_check(gravity))

    def attempt(gravity: int, first: int, delay: int, seconds: int) -> tuple[float, float]:
        """Return two chances for one attempt at first aid.

        The first is that the patient survives without another attempt at this gravity. The second is that the attempt
        fails and the gravity stays the same.
        """
        goes_on = (1 - faints) ** len(range(first, seconds, delay))
        worsen = ladder.worsen[gravity]
        leaving = fails * worsen * rerolled[gravity + 1] + botches * checked(gravity + 1)
        saved = goes_on * (succeeds + leaving) + (1 - goes_on) * untreated[gravity]
        return saved, goes_on * fails * (1 - worsen)

    def after_check(gravity: int, delays: list[int]) -> float:
        """Return the chance of surviving after a check. A delay is drawn again whenever the gravity stays the same."""
        attempts = [attempt(gravity, delay, delay, treatment.aid_seconds(tables, supposed)) for delay in delays]
        saved, again = (sum(figures) / len(delays) for figures in zip(*attempts, strict=True))
        lives = 1 - ladder.death[gravity]
        loops = lives * (1 - faints) * again
        return lives * (faints * untreated[gravity] + (1 - faints) * saved) / (1 - loops) if loops < 1 else 1.0

    for gravity in range(DEADLY - 1, wound.gravity - 1, -1):
        supposed.gravity = gravity
        aid = results(tables.chance(total(treatment.aid_terms(context, supposed, medic))))
        succeeds, fails, botches = map(float, (aid.success + aid.special_success, aid.failure, aid.special_failure))
        faints = tables.row(gravity).unconscious / 100 if medic.helper == patient.id else 0
        delays = [face * ladder.delay[gravity] for face in range(1, D6.sides + 1 if faints else 2)]  # Or none matters.
        kept = [delays] if ladder.always_roll_delay else [[delay] for delay in delays]
        rerolled[gravity] = sum(after_check(gravity, some) for some in kept) / len(kept)
    seconds = patient.treatment.ends_at - context.now if patient.treatment else treatment.aid_seconds(tables, wound)
    saved, again = attempt(gravity, (wound.due_at or 0) - context.now, wound.delay, seconds)
    return saved + again * (rerolled[gravity] if ladder.always_roll_delay else after_check(gravity, [wound.delay]))


class SiliciumOdds(Odds[Critical, Tables]):
    stand_in_skill = 60
    aid_can_wait = True

    def hit(self, target: Character, blow: Blow) -> HitOdds:
        return _hit(self.game, target, blow)

    def death_next_check(self, context: SiliciumContext, patient: Character, wound: Critical) -> float:
        return _death_by(_ladder(context.game), (0, wound.gravity, wound.delay), 0)

    def death_within_hour(self, context: SiliciumContext, patient: Character, wound: Critical) -> float:
        due_in = (wound.due_at or 0) - context.now if wound.paused_with is None else wound.paused_with
        return _death_by(_ladder(context.game), (due_in, wound.gravity, wound.delay), HORIZON)

    def death(self, context: SiliciumContext, patient: Character, wound: Critical, medic: Medic | None) -> Death:
        if medic:
            return Death(max(0.0, 1 - _survives_treated(context, patient, wound, medic)), None)
        survives = _survives_untreated(_ladder(context.game))[wound.gravity]
        return Death(1 - survives, (wound.due_at or 0) - context.now if survives < 1 else None)

    def recovery(self, context: SiliciumContext, patient: Character, wound: Critical) -> Recovery:
        return recovery(context, patient, wound)

    def stages(self, context: SiliciumContext, patient: Character, wound: Critical) -> tuple[Sequence[Critical], int]:
        return [replace(wound, gravity=gravity) for gravity in range(1, DEADLY)], wound.gravity - 1

    def healing_chances(self, context: SiliciumContext, patient: Character, wound: Critical) -> HealingChances:
        step = healing_step(context, patient, wound)
        return HealingChances(float(step.down), float(step.halving), float(step.up))

    def aid_seconds(self, wound: Critical) -> int:
        return treatment.aid_seconds(self.tables, wound)

    def healing_terms(self, context: SiliciumContext, patient: Character, wound: Critical) -> Terms:
        return treatment.healing_terms(context, patient, wound)

    def explain_period(self, context: SiliciumContext, patient: Character, wound: Critical) -> str:
        rules = context.game.tables.healing
        level = patient.care.level
        endurance = patient.attributes["endurance"]
        words = [f"{format_duration(rules.days[level] * DAY)} ({_(context.game.care.levels[level])})"]
        if faster := treatment.hastening(context.game.tables, endurance):
            words.append(_("less {percent} % for Endurance {endurance}").format(percent=faster, endurance=endurance))
        if rules.period_times_gravity:
            words.append("× " + _("gravity {gravity}").format(gravity=wound.gravity))
        return ", ".join(words)

    def explain_risk(self, wound: Critical, history: Sequence[Event]) -> str:
        lucky = [event.kind for event in history if isinstance(event, Attempt) and event.special and event.success]
        eased = self.tables.aid.special_risk if AidGiven.kind in lucky else 0
        # The gravity may have risen since the risk was set.
        first = next(
            (event.rolls[0].target for event in history if isinstance(event, ComplicationSet) and event.rolls), None
        )
        first = wound.risk if first is None and HealingRolled.kind not in lucky else first
        base = self.game.wounds.base_risk(wound) if first is None else first - eased
        words = [_("{risk} % for its gravity").format(risk=base)]
        if eased:
            words.append(_("{change} for a special success at first aid").format(change=f"{eased:+}"))
        words += [_("halved by a special success in healing")] * lucky.count(HealingRolled.kind)
        return ", ".join(words) + (f" = {wound.risk} %" if len(words) > 1 else "")
