import pytest

from sequelae.campaign import actions as a
from sequelae.errors import Refused
from sequelae.rules.calendar import read_calendar
from sequelae.rules.durations import TimeScale, parse_duration
from tests.rules.bench import DAY, HOUR, MINUTE, Fer, Silicium
from tests.support import facts


@pytest.mark.parametrize(
    ("text", "shortest", "longest"),
    [
        ("1d6 rounds", 3, 18),
        ("1d6r", 3, 18),
        ("d6h", HOUR, 6 * HOUR),
        ("2d6 jours", 2 * DAY, 12 * DAY),
        ("1d4 + 1 min", 2 * MINUTE, 5 * MINUTE),
        ("1d4-2 min", MINUTE, 2 * MINUTE),
        ("1w 1d6 days", 8 * DAY, 13 * DAY),
        ("1d4h", 28 * HOUR, 28 * HOUR),
        ("1d 4h", 28 * HOUR, 28 * HOUR),
        ("1d12h30", 36 * HOUR + 30 * MINUTE, 36 * HOUR + 30 * MINUTE),
    ],
)
def test_dice_are_told_from_days(text, shortest, longest):
    duration = parse_duration(text, TimeScale(round_seconds=3))
    assert (duration.shortest, duration.longest) == (shortest, longest)


@pytest.mark.parametrize("text", ["1d6", "2d6 fortnights", "1d6 x 10 min"])
def test_dice_need_a_unit(text):
    with pytest.raises(Refused, match="not a duration"):
        parse_duration(text, TimeScale())


@pytest.mark.parametrize(
    ("start", "months", "now", "days"),
    [
        ("", "", 0, 365),
        ("812-1-1", "Seedtime 100, Highsun 100, Reaping 100, Darkening 100", 0, 400),
        ("2087-03-14", "", 0, 366),
        ("2087-03-14", "", 366 * DAY, 365),
    ],
)
def test_a_year_is_that_of_the_calendar(start, months, now, days):
    assert parse_duration("1 year", TimeScale(1, read_calendar(start, months), now)).shortest == days * DAY


def test_a_wait_follows_the_campaigns_calendar():
    table = Fer({"calendar.months": "Sun 150, Snow 250"})
    assert table.do(a.Advance("2 years")).world.clock == 800 * DAY


@pytest.mark.parametrize("wait", [a.Advance, a.Downtime])
def test_a_wait_rolls_its_dice_and_keeps_them(wait):
    table = Fer().do(wait("2d6 days"), "duration=9")
    assert table.world.clock == 9 * DAY
    assert table.purposes == ["duration"]


def test_waits_do_not_all_get_the_same_roll():
    table = Fer()
    assert len({facts(table.do(a.Advance("d100 s")).event("waited"))["seconds"] for _wait in range(10)}) > 1


def test_a_condition_rolls_its_length_and_its_interval():
    figures = {"lasts": "1d6 rounds", "loses": 1, "every": "1d4 rounds"}
    (condition,) = Silicium().do(a.AddCondition("Ada", "Reeling", figures), "duration=5,2").ada.conditions
    assert (condition.ends_at, condition.every) == (15, 6)


def test_an_exposure_and_a_wound_roll_their_times():
    table = Fer().do(a.Expose("Ada", "blunt", 3, "trunk", every="1d6 min"), "duration=4")
    assert table.ada.exposures[0].every == 4 * MINUTE
    table = Fer().do(
        a.EnterWound("Ada", "trunk", "blunt", {"grade": "light"}, "stable", since="1d4 days"), "duration=2"
    )
    assert table.due_in() == 3 * DAY
    assert table.do(a.CorrectWound("Ada", 1, {"next_in": "1d6 hours"}, "typo"), "duration=6").due_in() == 6 * HOUR


def test_a_delay_that_is_written_with_its_d6_is_rolled_once():
    assert Silicium({"gravity.7.delay": "1d6 min"}).critical(7, delay=4).due_in() == 4 * MINUTE
