"""Durations as people write them: `3r`, `1h30min`, `1 year`, or with dice, `2d6 days`."""

import re
from collections.abc import Iterable

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.rules.calendar import COUNTED, Calendar
from sequelae.rules.clock import DAY, HOUR, LONGEST, MINUTE, WEEK
from sequelae.rules.dice import Die
from sequelae.text import fold, shortened
from sequelae.value import Value

_ROUND_WORDS = ("r", "round", "rounds", "tour", "tours")
_YEAR_WORDS = ("y", "year", "years", "an", "ans")
_UNITS = {
    word: seconds
    for seconds, words in {
        1: "s sec second seconds seconde secondes",
        MINUTE: "min mn minute minutes",
        HOUR: "h hour hours heure heures",
        DAY: "d j day days jour jours",
        WEEK: "w sem week weeks semaine semaines",
        30 * DAY: "mo month months mois",
    }.items()
    for word in words.split()
}
# `1d4h` is a day and four hours. Any other term that starts like dice, such as `1d4 h` or `1d6r`, is dice.
_DAYS_AND_LESS = r"[0-9]+d[0-9]+(?:h|min|mn|s)(?![a-z])"
_DICE = r"(?P<dice>(?:[1-9][0-9]?)?d(?:[2-9]|[1-9][0-9]{1,2}))(?: ?(?P<sign>[+-]) ?(?P<added>[0-9]{1,5}))?"
_TERM = re.compile(rf"(?:(?!{_DAYS_AND_LESS}){_DICE}|(?P<number>[0-9]{{1,12}})) ?(?P<unit>[a-z]+) ?")


class TimeScale(Value):
    """The lengths of the units that depend on the campaign, which are the round and the year."""

    round_seconds: int = 1
    calendar: Calendar = COUNTED
    now: int = 0
    """The moment from which years are counted."""

    def seconds(self, count: int, unit: str) -> int:
        if unit in _YEAR_WORDS:
            return self.calendar.days_in_years(count, self.now // DAY) * DAY
        return count * (self.round_seconds if unit in _ROUND_WORDS else _UNITS[unit])


class Term(Value):
    """A number of one unit, to which a roll may be added."""

    number: int
    unit: str
    die: Die | None = None


class Duration(Value):
    """A parsed duration, which may need dice before its length is known."""

    terms: tuple[Term, ...]
    scale: TimeScale

    @property
    def dice(self) -> list[Die]:
        return [term.die for term in self.terms if term.die]

    @property
    def in_rounds(self) -> bool:
        return all(term.unit in _ROUND_WORDS for term in self.terms)

    def seconds(self, rolls: Iterable[int]) -> int:
        """Return the duration in seconds, given one roll for each of the `dice`.

        A term that includes dice never counts for less than one unit, such as one day for `d6 days`.
        """
        values = iter(rolls)
        seconds = 0
        for term in self.terms:
            count = max(1, next(values) + term.number) if term.die else term.number
            seconds += self.scale.seconds(count, term.unit)
        return min(seconds, LONGEST) if self.dice else seconds

    @property
    def shortest(self) -> int:
        return self.seconds(die.lowest for die in self.dice)

    @property
    def longest(self) -> int:
        return self.seconds(die.highest for die in self.dice)


def counts_rounds(text: str) -> bool:
    """Return whether a time that has one unit, such as `d6 + grit rounds`, is in rounds."""
    return re.split("[^a-z]", fold(text))[-1] in _ROUND_WORDS


def _term(found: re.Match[str]) -> Term:
    if found["number"]:
        return Term(int(found["number"]), found["unit"])
    added = int(found["sign"] + found["added"]) if found["sign"] else 0
    return Term(added, found["unit"], Die.parse(found["dice"]))


def parse_duration(text: str, scale: TimeScale, *, field: str = "duration", allow_zero: bool = False) -> Duration:
    """Parse a duration, or refuse it. `field` is the key of the input that a refusal points to."""
    words = re.sub(r"(?<=[0-9]h)([0-5][0-9])$", r"\1min", fold(text))
    terms = tuple(map(_term, _TERM.finditer(words)))
    units = {*_UNITS, *_ROUND_WORDS, *_YEAR_WORDS}
    if not terms or _TERM.sub("", words) or any(term.unit not in units for term in terms):
        message = _(
            "“{text}” is not a duration. Write it like 3r (rounds), 45s, 20min, 5h, 21d, 3w, 1mo, 1h30min or 2d6 days."
        )
        raise Refused(message.format(text=shortened(text)), field=field)
    duration = Duration(terms, scale)
    if duration.shortest > LONGEST or (duration.shortest == 0 and not allow_zero):
        message = _("A duration goes from 1 second to {years} years, not “{text}”.")
        raise Refused(message.format(years=limits.DURATION_YEARS, text=shortened(text)), field=field)
    return duration
