"""Pieces of sentences for telling a story: lists of names, durations and days."""

from collections.abc import Iterable

from sequelae.i18n import _, ngettext
from sequelae.rules.calendar import Calendar
from sequelae.rules.clock import DAY, HOUR, MINUTE, format_day, spell_duration
from sequelae.text import capitalised


def listed(names: Iterable[str], most: int = 5) -> str:
    """List names, as in `Ada, Bo and Cy`. If there are more than `most`, the last ones are only counted."""
    words = list(names)
    if len(words) > most:
        rest = len(words) - most + 1
        words[most - 1 :] = [ngettext("{count} other", "{count} others", rest).format(count=rest)]
    if len(words) < 2:
        return "".join(words)
    return _("{first} and {last}").format(first=", ".join(words[:-1]), last=words[-1])


def rounded_duration(seconds: int) -> str:
    """Write a duration as a whole number of its largest unit, as in `8 days`."""
    unit = next((size for size in (DAY, HOUR, MINUTE) if seconds >= size), 1)
    return spell_duration(round(seconds / unit) * unit)


def days(first: int, last: int, calendar: Calendar) -> str:
    """Write the range of days between two times, or one day if both fall on it."""
    start = format_day(first, calendar)
    end = format_day(last, calendar)
    return start if start == end else f"{start} – {end}"


def sentence(words: str) -> str:
    """Capitalise the words, and add a full stop unless they already end a sentence."""
    return capitalised(words) + ("" if words.rstrip('"”» )').endswith((".", "!", "?", "…")) else ".")
