"""The amounts of a game file: its dice, what its formulas add up to, and the times that are made of them."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import product

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.rules.dice import D66, Die, Pool
from sequelae.rules.dice_sums import totals
from sequelae.rules.durations import TimeScale, parse_duration
from sequelae.rules.games.any_game import formulas
from sequelae.rules.terms import Terms, total
from sequelae.text import fold, shortened
from sequelae.value import Value

MOST_DICE = 20
MOST_SIDES = 100
FRACTIONS = "sum-of-fractions"
"""The key of the extra term that holds the combined fractional parts of a sum. No attribute can have this key."""

_DICE = r"[0-9]*d[0-9]+"


def die_or_pool(text: str) -> Die:
    """Parse dice as a GM writes them, such as `2D6`, `d%` or `2d20kh`, or raise `ValueError`."""
    text = fold(text).replace("d%", "d100")
    if found := re.fullmatch(r"([0-9]{0,9})d([0-9]{1,9})(k[hl])?", text):
        _check_size(int(found[1] or 1), int(found[2]))
    if text.endswith("d66"):
        raise ValueError(_("d66 is only for a table of injuries"))
    return Die.parse(text)


def die_of(text: str) -> Die:
    """Parse dice that are added up, or raise `ValueError`."""
    die = die_or_pool(text)
    if isinstance(die, Pool):
        raise ValueError(_("these dice are added up, so they take no kh or kl"))
    return die


def _check_size(count: int, sides: int = 0) -> None:
    if count > MOST_DICE or sides > MOST_SIDES:
        message = _("a roll has at most {count} dice, of at most {sides} sides")
        raise ValueError(message.format(count=MOST_DICE, sides=MOST_SIDES))


class Amount(Value):
    """A formula such as `2d6 + might / 2 - 1`, sorted into its dice, its constant and its other terms."""

    dice: tuple[Die, ...] = ()
    constant: Fraction = Fraction(0)
    varying: tuple[formulas.Term, ...] = ()
    """The terms that name an attribute."""

    @property
    def number(self) -> int:
        """The constant, rounded down."""
        return math.floor(self.constant)

    @property
    def attributes(self) -> list[str]:
        """The keys of the attributes that the formula names."""
        return [key for term in self.varying for key in term.attributes]

    def is_never_above(self, other: "Amount") -> bool:
        """Return whether the two formulas differ only in their constants, and this one's is not the greater."""
        own_terms = [(term.sign, term.label) for term in self.varying]
        return own_terms == [(term.sign, term.label) for term in other.varying] and self.constant <= other.constant

    def terms(self, value_of: Callable[[str], int | None]) -> Terms:
        """Return the terms of the sum other than the dice, as whole numbers.

        The sum is rounded down once as a whole, so the fractional parts may add up to an extra `FRACTIONS` term.
        """
        exact = [(term.label, term.value(value_of)) for term in self.varying]
        own = [(label, int(value)) for label, value in exact]
        whole = math.floor(self.constant + sum(value for _label, value in exact))
        if fractions := whole - total(own) - self.number:
            own.append((FRACTIONS, fractions))
        if self.number or not (own or self.dice):
            own.append(("fixed", self.number))
        return own


@lru_cache(maxsize=1024)
def parse_amount(written: int | str, attributes: tuple[str, ...]) -> Amount:
    """Parse a formula that may name these attributes, or raise `ValueError`."""
    text = fold(str(written)).replace("−", "-").replace("–", "-")
    if (ends := re.fullmatch(r"([0-9]{1,5}) ?- ?([0-9]{1,5})", text)) and int(ends[1]) < int(ends[2]):
        raise ValueError(_("“{text}” is a range: give one number, or dice such as d4 + 1").format(text=text))
    terms = formulas.parse(str(written), attributes)
    dice = tuple(die_or_pool(term.dice) for term in terms if term.dice)
    _check_size(sum(die.count for die in dice))
    constants = (term.value(lambda _key: 0) for term in terms if not (term.dice or term.attributes))
    constant = sum(constants, Fraction(0))
    if abs(constant) > limits.NUMBER:
        raise ValueError(_("it must be at most {limit}").format(limit=limits.NUMBER))
    return Amount(dice, constant, tuple(term for term in terms if term.attributes))


def reads_as_dice(text: str) -> bool:
    return bool(re.search(rf"\b{_DICE}", fold(text)))


def parse_time(text: str, attributes: tuple[str, ...], scale: TimeScale) -> tuple[Amount, int]:
    """Parse a time such as `2d6 days` or `1h30min` into a number of units and the seconds in one unit."""
    count, _space, unit = fold(text).rpartition(" ")
    try:
        if reads_as_dice(count) or re.search(r"[+*/×÷()-]|\bx\b", count) or count in map(fold, attributes):
            one_unit = parse_duration(f"1{unit}" if unit.isalpha() else "", scale)
            return parse_amount(count, attributes), one_unit.shortest
        duration = parse_duration(text, scale)
        if not duration.dice:
            return Amount(constant=Fraction(1)), duration.shortest
        if len(duration.terms) > 1:
            raise Refused(text)
        term = duration.terms[0]
        return Amount(tuple(map(die_of, map(str, duration.dice))), Fraction(term.number)), scale.seconds(1, term.unit)
    except Refused:
        message = _("“{text}” is not a time such as 3 days, 2d6 hours or d6 rounds, of at most {years} years")
        raise ValueError(message.format(text=shortened(text), years=limits.DURATION_YEARS)) from None


def table_die(text: str) -> Die:
    """Parse the dice of a table of injuries, which may be `d66`."""
    return D66 if fold(text) in ("d66", "1d66") else die_or_pool(text)


def table_rolls(dice: str) -> dict[int, Fraction]:
    """Return the chance of each result on a table of injuries."""
    if (die := table_die(dice)) is not D66:
        return totals((die,))
    return {D66.read(faces): Fraction(1, 36) for faces in product(range(1, 7), repeat=2)}
