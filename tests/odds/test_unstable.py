from functools import cache

import pytest

from sequelae.campaign import actions as a
from sequelae.rules import aid
from sequelae.rules.state import Medic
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


def treat_and_wait(helper):
    def step(context, ada):
        aid.give(context, ada, 1, Medic(helper=helper.id))
        wait(HOUR)(context, ada)

    return step


@pytest.mark.parametrize("always", [False, True])
@pytest.mark.parametrize("gravity", range(1, 10))
def test_checks_match_plain_enumeration(gravity, always):
    bench = Silicium({"checks.always_roll_delay": True} if always else None).add("Bo", first_aid=82)
    peril, delay = outlook(bench.critical(gravity, delay=1)).peril, DELAY[gravity]
    assert peril.next_check == exactly((gravity + WORSEN[gravity]) / 10)
    assert peril.unaided == exactly(dies(gravity, delay, delay, always))
    failed = range(82 - 5 * gravity + 1, 101)
    after = [(gravity + 1, None) if roll % 10 == 0 else (gravity, delay) for roll in failed]
    assert peril.aided == exactly(sum(dies(*state, 60 * gravity, always) for state in after) / 100)


def test_treatment_pauses_the_wound_and_its_own_chance_counts():
    bench = Silicium().critical(5, delay=2).wait(600).do(a.GiveAid("Ada", options={"skill": 125})).wait(120)
    peril = outlook(bench).peril
    assert (peril.aided, peril.unaided) == (0, exactly(dies(5, 2400, 1800)))


def test_the_best_helper_is_free_able_and_on_the_patients_side():
    bench = Silicium().critical(5).add("Foe", first_aid=99, npc=True)
    assert (outlook(bench).peril.aided, outlook(bench).peril.helper) == (None, "")
    bench.add("Bo", first_aid=60).add("Cy", first_aid=80)
    assert outlook(bench).peril.helper == "Cy"
    bench.critical(1, name="Bo").do(a.GiveAid("Bo", "Cy"))
    assert outlook(bench).peril.helper == "Bo"


@pytest.mark.parametrize(
    ("bench", "helper"),
    [
        (lambda: Silicium().add("Bo", first_aid=70).critical(5, delay=2), "Bo"),
        (lambda: Silicium(first_aid=140).critical(6, delay=1), "Ada"),
        (lambda: Fer(re=8, sa=8, points=20).add("Bo", surgery=9).enter("serious"), "Bo"),
        (lambda: Fer(re=3, sa=3, points=4).add("Bo", surgery=4).enter("light").active(), "Bo"),
    ],
)
def test_real_hours_kill_as_often_as_the_odds_say(bench, helper):
    bench, count = bench(), 500
    peril = outlook(bench).peril
    assert peril.helper == helper
    assert share(runs(bench, count, wait(HOUR)), lambda ada: ada.dead) == sampled(peril.unaided, count)
    aided = runs(bench, count, treat_and_wait(bench[helper]))
    assert share(aided, lambda ada: ada.dead) == sampled(peril.aided, count)


def test_bleeding_against_the_points_left():
    """With 9 points, the second loss of 4 leaves 1, and any third loss kills. 2d5 is at most 4 in 6 cases of 25."""
    bench = Fer(re=8, sa=8, points=9).add("Bo", surgery=9).enter("serious")
    eases, stops = 6 / 25, 22 / 25
    survives = eases * (1 - (1 - stops) ** 4)
    # Eased at the first loss, she has 5 points: four more losses of 1, each with a roll, before the fifth kills.
    peril = outlook(bench).peril
    assert (peril.next_check, peril.unaided) == (0, exactly(1 - survives))
    assert peril.aided == exactly((1 - 10 / 25) * (1 - survives))
    # After a failure, the next attempt waits for the loss, and is easier if that has eased: 24 in 25.
    bench.aid("aid=10", skill=1)
    assert outlook(bench).peril.aided == exactly(eases * (1 / 25) * (1 - stops) ** 4 + (1 - eases) * (1 - 10 / 25))
    assert outlook(bench.set("Ada", points=4)).peril.next_check == 1


def test_rest_decides_what_a_wound_costs():
    bench = Fer(points=4).enter("serious", "blunt")
    assert (outlook(bench).peril.next_check, outlook(bench).peril.unaided) == (0, 0)
    assert outlook(bench.active()).peril.next_check == 1
    assert outlook(Fer(re=15, sa=15).enter("serious").active()).peril.unaided == 1
