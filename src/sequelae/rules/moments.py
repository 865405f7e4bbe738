"""Times and dates as people write them, in English or in French: `14:00`, `day 15`, `14 mars 2087 à 9h30`."""

import re
from collections.abc import Iterator

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.rules.calendar import Calendar
from sequelae.rules.clock import DAY, HOUR, LONGEST, MINUTE, WEEK, format_clock, format_day
from sequelae.rules.durations import Duration, Term, TimeScale, parse_duration
from sequelae.text import fold, shortened

# Stored actions are read again whatever the reader's language, so these words do not come from the translations.
_EARTH_MONTHS = (
    ("january", "janvier"),
    ("february", "fevrier"),
    ("march", "mars"),
    ("april", "avril"),
    ("may", "mai"),
    ("june", "juin"),
    ("july", "juillet"),
    ("august", "aout"),
    ("september", "septembre"),
    ("october", "octobre"),
    ("november", "novembre"),
    ("december", "decembre"),
)
_NAMED_TIMES = {"noon": 12 * HOUR, "midi": 12 * HOUR, "midnight": 0, "minuit": 0}
_NAMED_DAYS = {"today": 0, "aujourd'hui": 0, "tomorrow": 1, "demain": 1}
_SHORTEST_ABBREVIATION = 3
_YEARS_TO_A_LEAP_DAY = 8

# These patterns are left for `re` to compile on first use, because most runs never read a moment.
_PREPOSITIONS = r"^(?:(?:until|till|to|on|the|jusqu'au|jusqu'a|au|le) )+"
_TIME = (
    r"(?:^|,? |,|(?<=[0-9])t)(?:(?:at|a) )?(?:(?P<named>noon|midi|midnight|minuit)"
    r"|(?P<hour>[0-9]{1,2})(?=:| ?h| ?[ap]m)"
    r"(?:(?::| ?h ?)(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}))?| ?h)?(?: ?(?P<half>[ap]m))?)$"
)
_COUNTED_DAY = r"(?:day|jour|j) ?([0-9]{1,9})"
_NUMERIC_DATE = r"([0-9]{1,6})-([0-9]{1,3})-([0-9]{1,4})"
_DAY = r"(?P<day>[0-9]{1,4})(?:er|st|nd|rd|th)?"
_YEAR = r",? (?:(?:year|an|annee) )?(?P<year>[0-9]{1,9})"
_WORDED_DATES = [
    form + year for form in (rf"{_DAY} (?:of )?(?P<month>.+?)", rf"(?P<month>.+?) {_DAY}") for year in ("", _YEAR)
]


class _ImpossibleMomentError(Exception):
    """The text has the shape of a time or a date, but names none. The message gives the cause."""


def _time_of_day(found: re.Match[str]) -> int:
    """Return the seconds since midnight that a match of `_TIME` names."""
    if found["named"]:
        return _NAMED_TIMES[found["named"]]
    hour = int(found["hour"])
    minute = int(found["minute"] or 0)
    second = int(found["second"] or 0)
    if hour not in (range(1, 13) if found["half"] else range(24)) or minute >= 60 or second >= 60:
        raise _ImpossibleMomentError(_("a day goes from 00:00 to 23:59"))
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "pm" else 0)
    return hour * HOUR + minute * MINUTE + second


def _months_called(word: str, calendar: Calendar) -> list[int]:
    """Return the numbers of the months that have this name, or of the only month whose name starts with it."""
    months = [(fold(name),) for name, _length in calendar.months] or _EARTH_MONTHS
    if exact := [number for number, names in enumerate(months, 1) if word in names]:
        return exact
    start = word.removesuffix(".")
    begun = [number for number, names in enumerate(months, 1) if any(name.startswith(start) for name in names)]
    return begun if len(begun) == 1 and len(start) >= _SHORTEST_ABBREVIATION else []


def _dates_meant(words: str, calendar: Calendar, today: int) -> Iterator[tuple[int, int, int]]:
    """Yield each year, month and day that the words could mean. With no year, they mean this year or a coming one."""
    if numeric := re.fullmatch(_NUMERIC_DATE, words):
        yield int(numeric[1]), int(numeric[2]), int(numeric[3])
        return
    for pattern in _WORDED_DATES:
        if (found := re.fullmatch(pattern, words)) and (months := _months_called(found["month"], calendar)):
            year = found.groupdict().get("year")
            this_year = calendar.year_of(today)
            years = [int(year)] if year else range(this_year, this_year + _YEARS_TO_A_LEAP_DAY + 1)
            yield from ((year, month, int(found["day"])) for year in years for month in months)
            return


def _day(words: str, calendar: Calendar, today: int) -> int | None:
    """Return the day that the words name, counted from 0, or None if they do not look like a date."""
    if words in _NAMED_DAYS:
        return today + _NAMED_DAYS[words]
    if counted := re.fullmatch(_COUNTED_DAY, words):
        return int(counted[1]) - 1
    dates = list(_dates_meant(words, calendar, today))
    if not dates:
        return None
    if not (calendar.start or calendar.months):
        example = calendar.name(today + 1)
        raise _ImpossibleMomentError(_("this campaign only counts its days, as in “{example}”").format(example=example))
    days = [day for date in dates if (day := calendar.days_to(*date)) is not None]
    if not days:
        raise _ImpossibleMomentError(_("the calendar has no such day"))
    return next((day for day in days if day >= today), days[-1])


def _read(text: str, scale: TimeScale) -> int | None:
    """Return the moment that a text names, even a past one, or None if it does not look like a time or a date."""
    words = re.sub(_PREPOSITIONS, "", fold(text))
    today = scale.now // DAY
    time = re.search(_TIME, words)
    if time and time.start() == 0:
        moment = today * DAY + _time_of_day(time)
        return moment if moment > scale.now else moment + DAY
    if time and (day := _day(words[: time.start()], scale.calendar, today)) is not None:
        return day * DAY + _time_of_day(time)
    day = _day(words, scale.calendar, today)
    return None if day is None else day * DAY


def _future_moment(text: str, scale: TimeScale, field: str) -> int | None:
    """Return what `_read` does, but refuse a moment that does not exist, is not in the future, or is too far off."""
    try:
        moment = _read(text, scale) if len(text) <= limits.LINE_LENGTH else None
    except _ImpossibleMomentError as cause:
        message = _("There is no “{text}”: {cause}.")
        raise Refused(message.format(text=shortened(text), cause=cause), field=field) from None
    if moment is not None and moment <= scale.now:
        message = _("“{text}” is not in the future: it is now {clock}.")
        raise Refused(message.format(text=shortened(text), clock=format_clock(scale.now, scale.calendar)), field=field)
    if moment is not None and moment - scale.now > LONGEST:
        message = _("“{text}” is more than {years} years away.")
        raise Refused(message.format(text=shortened(text), years=limits.DURATION_YEARS), field=field)
    return moment


def _how_to_write(scale: TimeScale) -> str:
    message = _("Write a time like 14:00, a date like “{date}”, or a date and then a time.")
    return message.format(date=format_day(scale.now + WEEK, scale.calendar))


def parse_moment(text: str, scale: TimeScale, *, field: str = "to") -> int:
    """Return the future moment that a time or a date names, or refuse it.

    A time alone, or a date with no year, means its next occurrence. A date with no time means its first second.
    """
    moment = _future_moment(text, scale, field)
    if moment is None:
        message = _("“{text}” is neither a time nor a date.").format(text=shortened(text))
        raise Refused(f"{message} {_how_to_write(scale)}", field=field)
    return moment


def duration_until(moment: int, scale: TimeScale) -> Duration:
    """Return the duration from now to a later moment."""
    return Duration((Term(moment - scale.now, "s"),), scale)


def parse_wait(text: str, scale: TimeScale, *, field: str = "duration") -> Duration:
    """Parse a duration, or else a time or a date to wait for. `14h30` could be either, and is read as a duration."""
    try:
        return parse_duration(text, scale, field=field)
    except Refused as refusal:
        moment = _future_moment(text, scale, field)
        if moment is None:
            raise Refused(f"{refusal} {_how_to_write(scale)}", field=field) from None
        return duration_until(moment, scale)
