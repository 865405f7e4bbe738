import pytest

from sequelae.campaign import actions
from sequelae.campaign.files.summary import summarise
from sequelae.errors import Refused
from sequelae.rules.calendar import read_calendar, read_months
from sequelae.rules.clock import DAY, format_day
from sequelae.rules.durations import TimeScale, parse_duration

MONTHS = "Frostmonth 30, Thaw: 28; Feast of Lanterns (5)"


@pytest.mark.parametrize(
    ("start", "days", "name"),
    [
        ("", 11, "12 Frostmonth"),
        ("", 30, "1 Thaw"),
        ("", 62, "5 Feast of Lanterns"),
        ("", 63, "1 Frostmonth, year 2"),
        ("1203-2-28", 0, "28 Thaw 1203"),
        ("1203-02-28", 6, "1 Frostmonth 1204"),
    ],
)
def test_days_are_named_in_the_months_of_the_world(start, days, name):
    assert read_calendar(start, MONTHS).name(days) == name


def test_the_table_the_journal_and_the_list_of_campaigns_read_it(fer):
    fer.perform(actions.ChangeRules({"calendar.months": MONTHS}))
    entry = fer.perform(actions.Advance("1 month")).entries[0]
    for calendar in (fer.views.table().calendar, entry.calendar, summarise(fer.path).calendar):
        assert format_day(fer.views.table().clock, calendar) == "1 Thaw"
    assert parse_duration("2 mois", TimeScale()).shortest == 60 * DAY


@pytest.mark.parametrize(
    ("months", "start", "cause"),
    [
        ("Frostmonth, Thaw 28", "", "calendar.months: “Frostmonth” is not a month"),
        ("Frostmonth 0", "", "is not a month"),
        ("Frostmonth 30 Thaw 28", "", "needs a comma"),
        (["Thaw 28"], "", "one text"),
        (MONTHS, "1203-2-29", "calendar.start: it must be a day of your own months"),
        ("", "1203-13-01", "YYYY-MM-DD"),
    ],
)
def test_a_faulty_calendar_is_refused_with_its_cause(fer, months, start, cause):
    with pytest.raises(Refused, match=cause):
        fer.perform(actions.ChangeRules({"calendar.months": months, "calendar.start": start}))


def test_a_no_break_space_may_stand_between_a_month_and_its_length():
    assert read_months("Frimaire\u00a030, Thaw\u202f: 28") == (("Frimaire", 30), ("Thaw", 28))
