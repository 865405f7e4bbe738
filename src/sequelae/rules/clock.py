"""The units of game time, and how times are worded. The clock counts seconds from midnight of the first day."""

from sequelae.i18n import _, ngettext
from sequelae.rules import limits
from sequelae.rules.calendar import COUNTED, Calendar

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
LONGEST = limits.DURATION_YEARS * 36525 * DAY // 100
"""The longest duration that is accepted, in seconds."""


def next_midnight(clock: int) -> int:
    """Return the time of the first midnight after that time."""
    return (clock // DAY + 1) * DAY


def day_number(clock: int) -> int:
    """Return the number of the day that a time falls in, counting from 1."""
    return clock // DAY + 1


def format_duration(seconds: int, *, units: int = 4) -> str:
    """Return a duration such as `2 d 5 h`, keeping at most `units` units and rounding to the smallest one kept."""
    forms = {DAY: _("{n} d"), HOUR: _("{n} h"), MINUTE: _("{n} min"), 1: _("{n} s")}
    kept = [size for size in forms if size <= seconds][:units]
    step = min(kept, default=1)
    rest = (seconds + step // 2) // step * step
    words: list[str] = []
    for size, form in forms.items():
        if rest >= size:
            words.append(form.format(n=rest // size))
            rest %= size
    return " ".join(words) or forms[1].format(n=rest)


def spell_duration(seconds: int) -> str:
    """Return a duration in full words for a sentence, such as `2 days 5 hours`."""
    days, rest = divmod(seconds, DAY)
    hours, rest = divmod(rest, HOUR)
    minutes, rest = divmod(rest, MINUTE)
    forms = (
        (days, ngettext("{count} day", "{count} days", days)),
        (hours, ngettext("{count} hour", "{count} hours", hours)),
        (minutes, ngettext("{count} minute", "{count} minutes", minutes)),
        (rest, ngettext("{count} second", "{count} seconds", rest)),
    )
    return " ".join(form.format(count=count) for count, form in forms if count) or forms[-1][1].format(count=0)


def format_every(seconds: int) -> str:
    """Return a frequency such as `every minute` or `every 10 min`."""
    if seconds % DAY == 0:
        return ngettext("every day", "every {count} days", seconds // DAY).format(count=seconds // DAY)
    single = {1: _("every second"), MINUTE: _("every minute"), HOUR: _("every hour")}
    form = _("every {time}") if seconds < DAY else _("once in {time}")
    return single.get(seconds) or form.format(time=format_duration(seconds))


def format_time(clock: int) -> str:
    """Return the time of day, such as `14:05:00`."""
    return f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}:{clock % MINUTE:02}"


def format_day(clock: int, calendar: Calendar = COUNTED) -> str:
    """Return the name of the day, such as `day 12` or `14 Mar 2087`."""
    return calendar.name(clock // DAY)


def format_clock(clock: int, calendar: Calendar = COUNTED) -> str:
    """Return the day and the time, such as `day 12, 14:05:00`."""
    return f"{format_day(clock, calendar)}, {format_time(clock)}"


def format_briefly(seconds: int) -> str:
    """Format a duration for a narrow column, using two units. A long duration is rounded to a number of days."""
    return format_duration(seconds, units=2 if seconds < DAY else 1)


def format_due(what: str, seconds: int) -> str:
    """Return a phrase such as `check in 2 h 5 min`."""
    if not seconds:
        return _("{what} is due").format(what=what)
    return _("{what} in {time}").format(what=what, time=format_duration(seconds, units=2))


def dated_span(start: int, end: int) -> int:
    """Return the seconds between two times. From one day up, they are the whole days between the two dates."""
    return end - start if end - start < DAY else (end // DAY - start // DAY) * DAY
