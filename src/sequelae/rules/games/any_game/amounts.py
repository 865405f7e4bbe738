"""The arithmetic of a game file: sums of dice, numbers and attributes, and durations that are made of such sums."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import product

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.rules.dice import D66, Die
from sequelae.rules.dice_sums import signed_terms, totals
from sequelae.rules.durations import TimeScale, parse_duration
from sequelae.rules.tables import with_suggestion
from sequelae.text import fold, shortened
from sequelae.value import Value

MOST_DICE = 20
MOST_SIDES = 100
FRACTIONS = "sum-of-fractions"
"""The key of the extra term that holds the combined fractional parts of a sum. No attribute can have this key."""

_DICE = r"[0-9]*d[0-9]+"
_FACTOR = r"([1-9][0-9]{0,2})"
_ATTRIBUTE = re.compile(rf"(?:{_FACTOR} ?(?:[*×]|x ) ?)?([^\W\d]\w*)(?: ?(?:[*×]| x) ?{_FACTOR})?(?: ?/ ?{_FACTOR})?")


def die_of(text: str) -> Die:
    """Parse dice as a GM writes them, such as `2D6` or `d%`, or raise `ValueError`."""
    text = fold(text).replace("d%", "d100")
    if found := re.fullmatch(r"([0-9]{0,9})d([0-9]{1,9})", text):
        _check_size(int(found[1] or 1), int(found[2]))
    if text.endswith("d66"):
        raise ValueError(_("d66 is only for a table of injuries"))
    return Die.parse(text)


def _check_size(count: int, sides: int = 0) -> None:
    if count > MOST_DICE or sides > MOST_SIDES:
        message = _("a roll has at most {count} dice, of at most {sides} sides")
        raise ValueError(message.format(count=MOST_DICE, sides=MOST_SIDES))


def _term_label(key: str, factor: Fraction) -> str:
    """Return the label of an attribute in a sum. A multiple or a share of it is spelt out, as in `(might / 2)`."""
    times = abs(factor.numerator)
    divisor = factor.denominator
    if times == divisor:
        return key
    multiplied = f"{times} × {key}" if times > 1 else key
    return f"({multiplied} / {divisor})" if divisor > 1 else f"({multiplied})"


class Amount(Value):
    """A sum such as `2d6 + might / 2 - 1`."""

    dice: tuple[Die, ...] = ()
    number: int = 0
    attributes: tuple[tuple[str, Fraction], ...] = ()
    """The key of each attribute in the sum, with the factor that multiplies it."""

    def terms(self, value_of: Callable[[str], int | None]) -> list[tuple[str, int]]:
        """Return the terms of the sum other than the dice, as whole numbers.

        The sum is rounded down once as a whole, so the fractional parts may add up to an extra `FRACTIONS` term.
        """
        exact = [(_term_label(key, factor), (value_of(key) or 0) * factor) for key, factor in self.attributes]
        own = [(label, int(value)) for label, value in exact]
        if fractions := math.floor(sum(value - int(value) for _label, value in exact)):
            own.append((FRACTIONS, fractions))
        if self.number or not (own or self.dice):
            own.append(("fixed", self.number))
        return own


@lru_cache(maxsize=1024)
def parse_amount(written: int | str, attributes: tuple[str, ...]) -> Amount:
    """Parse a sum that may name these attributes, or raise `ValueError`."""
    text = fold(str(written)).replace("−", "-").replace("–", "-")
    if (ends := re.fullmatch(r"([0-9]{1,5}) ?- ?([0-9]{1,5})", text)) and int(ends[1]) < int(ends[2]):
        raise ValueError(_("“{text}” is a range: give one number, or dice such as d4 + 1").format(text=text))
    dice = []
    number = 0
    named = []
    keys = {fold(key): key for key in attributes}
    for sign, term in signed_terms(text):
        if re.fullmatch(r"[0-9]{1,5}", term):
            number += sign * int(term)
        elif re.fullmatch(_DICE, term) and sign > 0:
            dice.append(die_of(term))
        elif (found := _ATTRIBUTE.fullmatch(term)) and not re.fullmatch(_DICE, found[2]):
            before, word, after, divisor = found.groups("1")
            if word not in keys:
                raise ValueError(with_suggestion(word, attributes, _("there is no attribute “{text}”")))
            named.append((keys[word], Fraction(sign * int(before) * int(after), int(divisor))))
        else:
            message = _("“{text}” is not a sum of dice, numbers and attributes, like 2d6 + 1")
            raise ValueError(message.format(text=shortened(str(written))))
    _check_size(sum(die.count for die in dice))
    if abs(number) > limits.NUMBER:
        raise ValueError(_("it must be at most {limit}").format(limit=limits.NUMBER))
    return Amount(tuple(dice), number, tuple(named))


def reads_as_dice(text: str) -> bool:
    return bool(re.search(rf"\b{_DICE}", fold(text)))


def parse_time(text: str, attributes: tuple[str, ...], scale: TimeScale) -> tuple[Amount, int]:
    """Parse a time such as `2d6 days` or `1h30min` into a number of units and the seconds in one unit."""
    count, _space, unit = fold(text).rpartition(" ")
    try:
        if reads_as_dice(count) or re.search(r"[+*/×-]", count) or count in map(fold, attributes):
            one_unit = parse_duration(f"1{unit}" if unit.isalpha() else "", scale)
            return parse_amount(count, attributes), one_unit.shortest
        duration = parse_duration(text, scale)
        if not duration.dice:
            return Amount(number=1), duration.shortest
        if len(duration.terms) > 1:
            raise Refused(text)
        term = duration.terms[0]
        return Amount(tuple(map(die_of, map(str, duration.dice))), term.number), scale.seconds(1, term.unit)
    except Refused:
        message = _("“{text}” is not a time such as 3 days, 2d6 hours or d6 rounds, of at most {years} years")
        raise ValueError(message.format(text=shortened(text), years=limits.DURATION_YEARS)) from None


def table_die(text: str) -> Die:
    """Parse the dice of a table of injuries, which may be `d66`."""
    return D66 if fold(text) in ("d66", "1d66") else die_of(text)


def table_rolls(dice: str) -> dict[int, Fraction]:
    """Return the chance of each result on a table of injuries."""
    if (die := table_die(dice)) is not D66:
        return totals((die,))
    return {D66.read(faces): Fraction(1, 36) for faces in product(range(1, 7), repeat=2)}
