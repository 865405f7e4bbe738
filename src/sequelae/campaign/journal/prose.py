"""Pieces of sentences. They are in the present tense, which in French needs nobody's gender."""

from collections.abc import Iterable

from sequelae.i18n import _, ngettext
from sequelae.rules.calendar import Calendar
from sequelae.rules.clock import DAY, HOUR, MINUTE, format_day, spell_duration
from sequelae.text import capitalised


def listed(names: Iterable[str], most: int = 5) -> str:
    """`Ada, Bo and Cy`; the end of a crowd is counted."""
    words = list(names)
    if len(words) > most:
        rest = len(words) - most + 1
        words[most - 1 :] = [ngettext("{count} other", "{count} others", rest).format(count=rest)]
    if len(words) < 2:
        return "".join(words)
    return _("{first} and {last}").format(first=", ".join(words[:-1]), last=words[-1])


def spell(seconds: int) -> str:
    """`8 days`: the nearest number of the largest unit."""
    unit = next((size for size in (DAY, HOUR, MINUTE) if seconds >= size), 1)
    return spell_duration(round(seconds / unit) * unit)


def days(first: int, last: int, calendar: Calendar) -> str:
    start, end = format_day(first, calendar), format_day(last, calendar)
    return start if start == end else f"{start} – {end}"


def sentence(words: str) -> str:
    return capitalised(words) + ("" if words.rstrip('"”» )').endswith((".", "!", "?", "…")) else ".")
