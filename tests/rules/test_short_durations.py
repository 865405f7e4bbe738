"""A duration that is shortened is rounded to the nearest, never cut."""

import pytest

from sequelae.rules.clock import DAY, HOUR, MINUTE, format_briefly, format_due, format_duration


@pytest.mark.parametrize(
    ("seconds", "units", "text"),
    [
        (3 * HOUR + 59 * MINUTE, 1, "4 h"),
        (3 * HOUR + 30 * MINUTE, 1, "4 h"),
        (3 * HOUR + 29 * MINUTE, 1, "3 h"),
        (3 * HOUR + 59 * MINUTE, 2, "3 h 59 min"),
        (3 * HOUR + 59 * MINUTE + 57, 2, "4 h"),
        (59 * MINUTE + 40, 1, "1 h"),
        (23 * HOUR + 45 * MINUTE, 1, "1 d"),
        (2 * DAY + 50 * MINUTE, 2, "2 d 1 h"),
        (DAY + 1, 4, "1 d 1 s"),
        (59, 1, "59 s"),
        (0, 1, "0 s"),
    ],
)
def test_a_shortened_duration_is_the_nearest(seconds, units, text):
    assert format_duration(seconds, units=units) == text


def test_the_brief_forms_are_rounded_once():
    assert format_briefly(2 * DAY + 11 * HOUR + 59 * MINUTE) == "2 d"
    assert format_briefly(2 * DAY + 12 * HOUR) == "3 d"
    assert format_due("check", 5 * DAY - 3) == "check in 5 d"
