"""How days are named: counted from 1, dated as on Earth, or dated in a world's own months."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache

from sequelae.i18n import _, ngettext
from sequelae.text import clean, shortened
from sequelae.value import Value

MOST_MONTHS = 100
LONGEST_MONTH = 1000
LONGEST_NAME = 30
_MONTH = re.compile(rf"(.{{1,{LONGEST_NAME}}}?)[\s:=(]+([0-9]{{1,4}})\)?")
_DATE = re.compile(r"([0-9]{1,6})-([0-9]{1,3})-([0-9]{1,4})")


class Calendar(Value):
    """A way to name days. With no start and no months, days are simply counted."""

    start: tuple[int, int, int] | None = None
    """The year, the month and the day of the campaign's first day."""
    months: tuple[tuple[str, int], ...] = ()
    """The name and the length of each month. If there are none, the months are Earth's."""

    def name(self, days: int) -> str:
        """Return the name of the day that is `days` after the first, such as `day 12` or `12 Frostmonth`."""
        if self.months:
            return self._own_date(days)
        if self.start and 0 < (ordinal := date(*self.start).toordinal() + days) <= date.max.toordinal():
            day = date.fromordinal(ordinal)
            months = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
            return f"{day.day} {months[day.month - 1]} {day.year}"
        if days < 0:  # Someone who was sent from another campaign has a past.
            return ngettext("{count} day before day 1", "{count} days before day 1", -days).format(count=-days)
        return _("day {number}").format(number=days + 1)

    def days_in_years(self, years: int, since: int) -> int:
        """Return the number of days in `years` years, counted from `since` days after the campaign's first day."""
        if self.months:
            return years * sum(length for _name, length in self.months)
        if self.start:
            with suppress(ValueError, OverflowError):  # Past the year 9999, days are only counted.
                first = date(*self.start) + timedelta(days=since)
                month = date(first.year + years, first.month, 1)
                return (month - first).days + first.day - 1
        return years * 365

    def days_to(self, year: int, month: int, day: int) -> int | None:
        """Return the number of days from the campaign's first day to a date, or None if there is no such date."""
        first_year, first_month, first_day = self.start or (1, 1, 1)
        if not self.months:
            with suppress(ValueError):
                return (date(year, month, day) - date(first_year, first_month, first_day)).days
            return None
        lengths = [length for _name, length in self.months]
        if not (1 <= month <= len(lengths) and 1 <= day <= lengths[month - 1]):
            return None
        to_the_month = sum(lengths[: month - 1]) - sum(lengths[: first_month - 1])
        return (year - first_year) * sum(lengths) + to_the_month + day - first_day

    def year_of(self, days: int) -> int:
        """Return the year of the day that is `days` after the first."""
        year, month, day = self.start or (1, 1, 1)
        if not self.months:
            return date.fromordinal(min(date(year, month, day).toordinal() + days, date.max.toordinal())).year
        lengths = [length for _name, length in self.months]
        return year + (sum(lengths[: month - 1]) + day - 1 + days) // sum(lengths)

    def _own_date(self, days: int) -> str:
        """Return the name of a day in the world's own months."""
        year, month, day = self.start or (1, 1, 1)
        lengths = [length for _name, length in self.months]
        years, day = divmod(sum(lengths[: month - 1]) + day - 1 + days, sum(lengths))
        month = 0
        while day >= lengths[month]:
            day -= lengths[month]
            month += 1
        named = f"{day + 1} {self.months[month][0]}"
        if self.start:
            return f"{named} {year + years}"
        return _("{date}, year {year}").format(date=named, year=year + years) if years else named


COUNTED = Calendar()
"""The calendar that only counts days."""


def read_months(text: str) -> tuple[tuple[str, int], ...]:
    """Parse a list such as `Frostmonth 30, Thaw 28`, or raise `ValueError` with the cause."""
    months = []
    for part in filter(None, map(clean, re.split("[,;\n]", text))):
        if not (found := _MONTH.fullmatch(part)) or not 1 <= int(found[2]) <= LONGEST_MONTH:
            cause = _("“{text}” is not a month: write its name, then its length, from 1 to {limit} days")
            raise ValueError(cause.format(text=shortened(part), limit=LONGEST_MONTH))
        if re.search(r"[0-9]\s", found[1]):
            raise ValueError(_("“{text}” needs a comma between its months").format(text=shortened(part)))
        months.append((found[1], int(found[2])))
    if len(months) > MOST_MONTHS:
        raise ValueError(_("a year has at most {limit} months").format(limit=MOST_MONTHS))
    return tuple(months)


@lru_cache(maxsize=32)
def read_calendar(start: str = "", months: str = "") -> Calendar:
    """Build a calendar from its two rule values. Raise `ValueError` if `start` is not a day of those months."""
    own = read_months(months)
    if not start:
        return Calendar(None, own)
    if not own:
        with suppress(ValueError):
            return Calendar(date.fromisoformat(start).timetuple()[:3])
        raise ValueError(_("it must be a date written YYYY-MM-DD, or empty"))
    year, month, day = map(int, found.groups()) if (found := _DATE.fullmatch(start)) else (0, 0, 0)
    if not (1 <= month <= len(own) and 1 <= day <= own[month - 1][1]):
        raise ValueError(_("it must be a day of your own months, written YEAR-MONTH-DAY in numbers, or empty"))
    return Calendar((year, month, day), own)
