import statistics
from collections import Counter

import pytest

from sequelae.campaign import actions as a
from tests.odds.support import exactly, outlook, runs, sampled, share, wait
from tests.rules.bench import DAY, Fer, Silicium


def enumerated(gravity, skill, days, *, worsens=True, least=0):
    """Every face of every roll of a complicated wound, until nothing is left to speak of."""
    risk = 15 + 5 * gravity if gravity < 7 else 50
    # For each state: its chance, and the days so far times that chance.
    chances, times = Counter({(gravity, risk): 1.0}), Counter()
    heals = kills = time = sequela = 0
    while chances.total() > 1e-12:
        before, elapsed, chances, times = chances, times, Counter(), Counter()
        for (level, risk), chance in before.items():
            target = max(skill - 5 * level, least)
            faces = Counter((roll <= target, roll % 10 == 0) for roll in range(1, 101))
            for (success, special), count in faces.items():
                after = level - 1 if success else level + (special and worsens)
                state = after, risk // 2 if success and special else risk
                mass, spent = chance * count / 100, (elapsed[level, risk] + chance * days(level)) * count / 100
                if after == 0:
                    heals, time, sequela = heals + mass, time + spent, sequela + mass * state[1] / 100
                elif after == 10:
                    kills += mass
                else:
                    chances[state] += mass
                    times[state] += spent
    return heals, kills, time / heals, sequela / heals


@pytest.mark.parametrize(
    ("switches", "level", "gravity", "expected"),
    [
        (None, "normal", 4, lambda: enumerated(4, 65, lambda level: 9.5)),
        ({"healing.period_times_gravity": True}, "intensive", 7, lambda: enumerated(7, 65, lambda level: 3.8 * level)),
        (None, "none", 1, lambda: enumerated(1, 15, lambda level: 19)),
        (
            {"healing.untreated_never_worsens": True, "tests.minimum_chance": 12},
            "none",
            3,
            lambda: enumerated(3, 15, lambda level: 19, worsens=False, least=12),
        ),
    ],
)
def test_healing_matches_plain_enumeration(switches, level, gravity, expected):
    bench = Silicium(switches).add("Bo", medicine=65).stable(gravity, complication="infection")
    found = next(care.recovery for care in outlook(bench).cares if care.level == level)
    assert [found.heals, found.kills, found.mean / DAY, found.sequela] == list(map(exactly, expected()))


def test_nine_in_ten_is_the_first_roll_by_which_that_many_have_healed():
    """At 95 %, one period is enough. At 85 %, 13 % fail plainly and the second roll brings it to 96 %."""
    assert outlook(Silicium().care("normal", skill=100).stable(1)).present.nine_in_ten == 4.75 * DAY
    care = outlook(Silicium().care("normal", skill=90).stable(1)).present
    assert (care.nine_in_ten, care.recovery.healed_by(9.5 * DAY)) == (9.5 * DAY, exactly(0.85 + 0.13 * 0.85))
    assert outlook(Silicium().stable(1)).present.nine_in_ten is None


def test_the_share_of_the_period_served_carries_over_to_other_care():
    bench = Silicium(endurance=2).care("normal", skill=120).stable(2, since="4d")
    assert [care.recovery.mean / DAY for care in outlook(bench).cares[1:]] == [1 + 5, exactly(0.4 + 2)]


@pytest.mark.parametrize(("switches", "kills"), [(None, 1), ({"healing.untreated_never_worsens": True}, 0)])
def test_a_wound_that_can_never_heal_says_so(switches, kills):
    wound = outlook(Silicium(switches).stable(3))
    recovery = wound.present.recovery
    assert (recovery.heals, recovery.kills, recovery.mean, recovery.sequela) == (0, kills, None, None)
    assert "can never heal" in wound.summary


def test_each_level_says_what_it_assumes():
    bench = Silicium().stable(3)
    assert outlook(bench).assumptions == ["Doctor: an outside doctor, Medicine 60"]
    bench.add("Bo", medicine=65).do(a.SetCare("Ada", "normal", "Bo", {"equipment": "kit"}))
    assert outlook(bench).assumptions == [
        "normal care: Bo, Medicine 65 · Equipment: kit",
        "intensive care: Bo, Medicine 65",
    ]


def test_real_recoveries_go_as_the_odds_say():
    """Ada is her own doctor, so that her penalty counts twice and eases as she heals."""
    bench, count = Silicium(medicine=80).stable(5, complication="infection", since="3d"), 400
    care = outlook(bench.do(a.SetCare("Ada", "normal", "Ada"))).present
    patients = list(runs(bench, count, wait(5000 * DAY)))
    healed = [ada for ada in patients if not ada.dead]
    times = [ada.wounds[0].healed_at for ada in healed]
    assert len(healed) / count == sampled(care.recovery.heals, count)
    assert statistics.mean(times) == pytest.approx(care.recovery.mean, abs=4 * statistics.stdev(times) / count**0.5)
    assert share(healed, lambda ada: ada.sequelae) == sampled(care.recovery.sequela, len(healed))
    in_time = sum(time <= care.nine_in_ten for time in times) / count
    assert in_time == sampled(care.recovery.healed_by(care.nine_in_ten), count)


def test_fer_et_verbe_heals_in_the_tables_time():
    wound = outlook(Fer().enter("severe", "fire", state="stable", complication="infection", since="10d"))
    figures = [(care.recovery.heals, care.recovery.mean, care.recovery.sequela) for care in wound.cares]
    assert (figures, wound.scars) == ([(1, 70 * DAY, 0.35)] * 2, True)


def test_time_stands_still_for_those_out_of_play():
    bench = Fer(npc=True).enter("light", state="stable").do(a.SetPresence("Ada", "out")).wait(9 * DAY)
    assert outlook(bench).present.recovery.mean == 5 * DAY
