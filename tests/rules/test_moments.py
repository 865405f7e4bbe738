"""Reading times and dates."""

import pytest

from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, speaking
from sequelae.rules.calendar import COUNTED, read_calendar
from sequelae.rules.clock import DAY, HOUR, MINUTE, format_clock, format_day
from sequelae.rules.durations import TimeScale
from sequelae.rules.moments import parse_moment, parse_wait

EARTH = read_calendar("2087-03-01")
MONTHS = "Frostmonth 30, Dégel 20, Moon 2 10"
OWN = read_calendar("", MONTHS)
OWN_DATED = read_calendar("412-2-5", MONTHS)
NOW = DAY + 10 * HOUR


def scale(calendar):
    return TimeScale(calendar=calendar, now=NOW)


@pytest.mark.parametrize(
    ("calendar", "text", "moment"),
    [
        (COUNTED, "14:00", DAY + 14 * HOUR),
        (COUNTED, "à 14h30", DAY + 14 * HOUR + 30 * MINUTE),
        (COUNTED, "10:00", 2 * DAY + 10 * HOUR),
        (COUNTED, "12 am", 2 * DAY),
        (COUNTED, "demain midi", 2 * DAY + 12 * HOUR),
        (COUNTED, "Day 15", 14 * DAY),
        (COUNTED, "jour 15 à 9h", 14 * DAY + 9 * HOUR),
        (EARTH, "day 15 2pm", 14 * DAY + 14 * HOUR),
        (EARTH, "2087-03-14", 13 * DAY),
        (EARTH, "2087-03-14T08:00", 13 * DAY + 8 * HOUR),
        (EARTH, "March 14, 2087", 13 * DAY),
        (EARTH, "14 mars", 13 * DAY),
        (EARTH, "le 1er avril", 31 * DAY),
        (EARTH, "29 Feb", 365 * DAY),
        (OWN, "12 frost", 11 * DAY),
        (OWN, "1 Frostmonth", 60 * DAY),
        (OWN_DATED, "1 Frostmonth 413", 26 * DAY),
        (OWN_DATED, "412-3-1", 16 * DAY),
    ],
)
def test_a_moment_is_read_as_people_type_it(calendar, text, moment):
    assert parse_moment(text, scale(calendar)) == moment


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("calendar", [COUNTED, EARTH, OWN, OWN_DATED])
def test_every_date_that_the_app_writes_is_read_back(calendar, language):
    with speaking(language):
        for day in range(2 * DAY, 400 * DAY, 7 * DAY):
            assert parse_moment(format_day(day, calendar), scale(calendar)) == day
            assert parse_moment(format_clock(day + 3723, calendar), scale(calendar)) == day + 3723


@pytest.mark.parametrize(
    ("calendar", "text", "cause"),
    [
        (COUNTED, "day 2", "not in the future: it is now day 2, 10:00:00"),
        (EARTH, "2 March", "not in the future"),
        (EARTH, "14 Mar 2086", "not in the future"),
        (EARTH, "31 April", "no such day"),
        (OWN, "21 Dégel", "no such day"),
        (COUNTED, "25:00", "from 00:00 to 23:59"),
        (COUNTED, "14 March", "only counts its days"),
        (COUNTED, "day 999999999", "years away"),
        (EARTH, "14 jui", "like “9 Mar 2087”"),
        (EARTH, "", "neither a time nor a date"),
    ],
)
def test_the_past_and_nonsense_are_refused_with_the_cause(calendar, text, cause):
    with pytest.raises(Refused, match=cause):
        parse_moment(text, scale(calendar))


def test_a_wait_is_a_duration_before_it_is_a_time():
    assert parse_wait("14h30", scale(COUNTED)).shortest == 14 * HOUR + 30 * MINUTE
    assert parse_wait("14:30", scale(COUNTED)).shortest == 4 * HOUR + 30 * MINUTE
