from functools import cache

import pytest

from sequelae.campaign import actions as a
from sequelae.rules.context import RulesContext
from sequelae.rules.rolling import Dice
from tests.odds.support import exactly, outlook, runs, sampled, share, wait
from tests.rules.bench import HOUR, Fer, Silicium

WORSEN = dict(enumerate([0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1], 1))
DELAY = dict(enumerate([18000, 18000, 18000, 3600, 1200, 300, 60, 30, 3], 1))


@cache
def dies(gravity, delay, at, always=False):
    """Within the hour, from a check at that second. A delay of None is rolled afresh."""
    if at > HOUR or gravity == 10:
        return float(at <= HOUR)
    total = 0
    for after, chance in ((gravity, 1 - WORSEN[gravity]), (gravity + 1, WORSEN[gravity])):
        later = 0
        if chance and after < 10:
            kept = after == gravity and delay and not always
            delays = [delay] if kept else [face * DELAY[after] for face in range(1, 7)]
            later = sum(dies(after, each, at + each, always) for each in delays) / len(delays)
        total += chance * (after / 10 + (1 - after / 10) * later)
    return total


def within_hour(bench):
    """Return the risk by which triage ranks Ada's wound."""
    context = RulesContext(bench.world, bench.game, Dice(0))
    return bench.game.odds.death_within_hour(context, bench.ada, bench.ada.wounds[0])


@pytest.mark.parametrize("always", [False, True])
@pytest.mark.parametrize("gravity", range(1, 10))
def test_checks_match_plain_enumeration(gravity, always):
    bench = Silicium({"checks.always_roll_delay": True} if always else None).critical(gravity, delay=1)
    assert outlook(bench).death_next_check == exactly((gravity + WORSEN[gravity]) / 10)
    assert within_hour(bench) == exactly(dies(gravity, DELAY[gravity], DELAY[gravity], always))


def test_treatment_pauses_the_wound():
    bench = Silicium().critical(5, delay=2).wait(600).do(a.GiveAid("Ada", options={"skill": 125})).wait(120)
    assert within_hour(bench) == exactly(dies(5, 2400, 1800))


@pytest.mark.parametrize(
    "make_bench",
    [
        lambda: Silicium().critical(5, delay=2),
        lambda: Silicium().critical(6, delay=1),
        lambda: Fer(re=8, sa=8, points=20).enter("serious"),
        lambda: Fer(re=3, sa=3, points=4).enter("light").active(),
    ],
)
def test_real_hours_kill_as_often_as_the_odds_say(make_bench):
    bench = make_bench()
    count = 500
    assert share(runs(bench, count, wait(HOUR)), lambda ada: ada.dead) == sampled(within_hour(bench), count)


def test_bleeding_against_the_points_left():
    """With 9 points, the second loss of 4 leaves 1, and any third loss kills. 2d5 is at most 4 in 6 cases of 25."""
    bench = Fer(re=8, sa=8, points=9).enter("serious")
    eases = 6 / 25
    stops = 22 / 25
    # Eased at the first loss, she has 5 points: four more losses of 1, each with a roll, before the fifth kills.
    survives = eases * (1 - (1 - stops) ** 4)
    assert (outlook(bench).death_next_check, within_hour(bench)) == (0, exactly(1 - survives))
    assert outlook(bench.set("Ada", points=4)).death_next_check == 1


def test_rest_decides_what_a_wound_costs():
    bench = Fer(points=4).enter("serious", "blunt")
    assert (outlook(bench).death_next_check, within_hour(bench)) == (0, 0)
    assert outlook(bench.active()).death_next_check == 1
    assert within_hour(Fer(re=15, sa=15).enter("serious").active()) == 1
