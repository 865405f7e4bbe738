"""Game time, in whole seconds since midnight of the first day: its units, and how it is worded."""

from sequelae.i18n import _, ngettext
from sequelae.rules import limits
from sequelae.rules.calendar import COUNTED, Calendar

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
LONGEST = limits.DURATION_YEARS * 36525 * DAY // 100


def next_midnight(clock: int) -> int:
    return (clock // DAY + 1) * DAY


def day_number(clock: int) -> int:
    return clock // DAY + 1


def format_duration(seconds: int, *, units: int = 4) -> str:
    """`2 d 5 h`. With fewer `units`, the duration is rounded to the nearest of the smallest unit that is kept."""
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
    """`2 days 5 hours`, for a sentence."""
    days, hours, minutes, rest = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // MINUTE, seconds % MINUTE
    forms = (
        (days, ngettext("{count} day", "{count} days", days)),
        (hours, ngettext("{count} hour", "{count} hours", hours)),
        (minutes, ngettext("{count} minute", "{count} minutes", minutes)),
        (rest, ngettext("{count} second", "{count} seconds", rest)),
    )
    return " ".join(form.format(count=count) for count, form in forms if count) or forms[-1][1].format(count=0)


def format_every(seconds: int) -> str:
    """`every minute`, `every 10 min`."""
    if seconds % DAY == 0:
        return ngettext("every day", "every {count} days", seconds // DAY).format(count=seconds // DAY)
    single = {1: _("every second"), MINUTE: _("every minute"), HOUR: _("every hour")}
    form = _("every {time}") if seconds < DAY else _("once in {time}")
    return single.get(seconds) or form.format(time=format_duration(seconds))


def format_time(clock: int) -> str:
    return f"{clock % DAY // HOUR:02}:{clock % HOUR // MINUTE:02}:{clock % MINUTE:02}"


def format_day(clock: int, calendar: Calendar = COUNTED) -> str:
    return calendar.name(clock // DAY)


def format_clock(clock: int, calendar: Calendar = COUNTED) -> str:
    return f"{format_day(clock, calendar)}, {format_time(clock)}"


def format_briefly(seconds: int) -> str:
    """For a narrow column: two units, or from a day on the nearest number of days."""
    return format_duration(seconds, units=2 if seconds < DAY else 1)


def format_due(what: str, seconds: int) -> str:
    """`check in 2 h 5 min`."""
    return _("{what} in {time}").format(what=what, time=format_duration(seconds, units=2))
