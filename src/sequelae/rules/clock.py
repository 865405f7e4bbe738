"""Game time, in whole seconds since midnight of the first day: reading it and wording it."""

import re

from sequelae.errors import Refused
from sequelae.i18n import _, ngettext
from sequelae.rules import limits
from sequelae.rules.calendar import COUNTED, Calendar
from sequelae.text import fold, shortened

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
LONGEST = limits.DURATION_YEARS * 36525 * DAY // 100

_ROUND_WORDS = ("r", "round", "rounds", "tour", "tours")
_UNITS = {
    word: seconds
    for seconds, words in {
        1: "s sec second seconds seconde secondes",
        MINUTE: "min mn minute minutes",
        HOUR: "h hour hours heure heures",
        DAY: "d j day days jour jours",
        WEEK: "w sem week weeks semaine semaines",
        30 * DAY: "mo month months mois",
        365 * DAY: "y year years an ans",
    }.items()
    for word in words.split()
}
_TERM = re.compile(r"([0-9]{1,12}) ?([a-z]+) ?")


def parse_duration(text: str, round_seconds: int, *, field: str = "duration", allow_zero: bool = False) -> int:
    """Seconds in `3r`, `20min`, `21d`, `1h30min` and the like."""
    units = _UNITS | dict.fromkeys(_ROUND_WORDS, round_seconds)
    words = re.sub(r"(?<=[0-9]h)([0-5][0-9])$", r"\1min", fold(text))
    terms = _TERM.findall(words)
    if not terms or _TERM.sub("", words) or any(unit not in units for _count, unit in terms):
        message = _(
            "“{text}” is not a duration. Write it like 3r (rounds), 45s, 20min, 5h, 21d, 3w, 1mo, 1h30min or 2d6 days."
        )
        raise Refused(message.format(text=shortened(text)), field=field)
    seconds = sum(int(count) * units[unit] for count, unit in terms)
    if seconds > LONGEST or (seconds == 0 and not allow_zero):
        message = _("A duration goes from 1 second to {years} years, not “{text}”.")
        raise Refused(message.format(years=limits.DURATION_YEARS, text=shortened(text)), field=field)
    return seconds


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
