"""Sums of dice and numbers as people write them, such as `d8 + 3` or `2d10 + d2 - 1`."""

import re
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Literal, Self

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Die, Pool, Roll
from sequelae.rules.fields import TextField
from sequelae.rules.state import Character
from sequelae.text import fold, shortened
from sequelae.value import Value, replace

MOST_DICE = 50
MOST_SIDES = 1000
LONGEST_TEXT = limits.LINE_LENGTH

Sign = Literal[1, -1]


def signed_terms(text: str) -> list[tuple[Sign, str]]:
    """Split a sum into its terms, each in lower case and with its sign. A term that is missing is an empty string."""
    text = fold(text).replace("−", "-").replace("–", "-")
    pieces = re.split(r" ?([+-]) ?", text if text[:1] in ("+", "-") else f"+{text}")[1:]
    return [(-1 if sign == "-" else 1, term) for sign, term in zip(pieces[::2], pieces[1::2], strict=True)]


def names_dice(typed: object) -> bool:
    """Return whether a typed value has dice in it, and so is not meant as a plain number."""
    return isinstance(typed, str) and bool(re.search(r"(?<![a-z])d[0-9%]", fold(typed)))


def _with_pool(ways: list[int], pool: Pool) -> list[int]:
    """Return the number of ways to make each total, from the lowest up, once the result of a pool is added."""
    kept = [face**pool.count - (face - 1) ** pool.count for face in range(1, pool.sides + 1)]
    combined = [0] * (len(ways) + pool.sides - 1)
    for offset, pool_ways in enumerate(kept if pool.keeps_best else reversed(kept)):
        for index, count in enumerate(ways, offset):
            combined[index] += count * pool_ways
    return combined


@lru_cache(maxsize=64)
def totals(dice: tuple[Die, ...]) -> dict[int, Fraction]:
    """Return the chance of each total of these dice."""
    ways = [1]
    lowest = sum(die.lowest for die in dice)
    for pool in (die for die in dice if isinstance(die, Pool)):
        ways = _with_pool(ways, pool)
    for sides in (die.sides for die in dice if not isinstance(die, Pool) for _each in range(die.count)):
        sums = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(sums, sums[sides:], strict=False)]
    whole = sum(ways)
    return {lowest + index: Fraction(count, whole) for index, count in enumerate(ways)}


class SignedDice(Value):
    """Dice of one size, which a sum adds or subtracts."""

    sign: Sign
    die: Die


class RolledSum(Value):
    """What a sum of dice gave."""

    total: int
    rolls: tuple[Roll, ...]
    """One roll for each of the sum's `dice`, in order."""
    faces: tuple[tuple[int, ...], ...]
    """The faces of each roll. A roll has none if only its total is known, because it was typed."""


class DiceSum(Value):
    """Dice that are added or subtracted, and a constant."""

    dice: tuple[SignedDice, ...] = ()
    constant: int = 0

    @classmethod
    def parse(cls, text: str, field: str | None = None) -> Self:
        """Parse text such as `d8+3`, `-d4`, `3D6`, `7` or `d%`. `field` is the input that a refusal points to."""
        if len(text) > LONGEST_TEXT:
            raise Refused(_("A sum of dice has at most {limit} characters.").format(limit=LONGEST_TEXT), field=field)
        dice = []
        constant = 0
        for sign, term in signed_terms(text):
            if re.fullmatch(r"[0-9]+", term):
                constant += sign * int(term)
            elif found := re.fullmatch(r"([0-9]*)d([0-9]+|%)", term):
                sides = 100 if found[2] == "%" else int(found[2])
                dice.append(SignedDice(sign, Die(int(found[1] or 1), sides)))
            else:
                message = _("“{text}” is not a sum of dice and whole numbers, like 2d6 + 1.")
                raise Refused(message.format(text=shortened(text)), field=field)
        parsed = cls(tuple(dice), constant)
        if fault := parsed._fault():
            raise Refused(fault, field=field)
        return parsed

    def _fault(self) -> str:
        """Say which limit the sum breaks, or return an empty string."""
        dice = [term.die for term in self.dice]
        if any(not 2 <= die.sides <= MOST_SIDES for die in dice):
            return _("A die has from 2 to {limit} sides.").format(limit=MOST_SIDES)
        if any(die.sides == 66 for die in dice):
            return _("A d66 is not added up. Roll 2d6, and read the faces as tens and units.")
        if any(die.count == 0 for die in dice) or sum(die.count for die in dice) > MOST_DICE:
            return _("A roll has from 1 to {limit} dice.").format(limit=MOST_DICE)
        if abs(self.constant) > limits.NUMBER:
            return _("A sum of dice adds or subtracts at most {limit}.").format(limit=limits.NUMBER)
        return ""

    def __str__(self) -> str:
        return self.written([str(term.die) for term in self.dice])

    def written(self, dice_words: list[str]) -> str:
        """Write the sum with these words in place of its dice, such as the faces that they showed."""
        terms: list[tuple[int, str]] = [(term.sign, words) for term, words in zip(self.dice, dice_words, strict=True)]
        if self.constant or not terms:
            terms.append((self.constant, str(abs(self.constant))))
        first_sign, first_words = terms[0]
        rest = "".join(f" {'-' if sign < 0 else '+'} {words}" for sign, words in terms[1:])
        return f"{'-' if first_sign < 0 else ''}{first_words}{rest}"

    @property
    def lowest(self) -> int:
        return self.constant + sum(term.die.lowest if term.sign > 0 else -term.die.highest for term in self.dice)

    @property
    def highest(self) -> int:
        return self.constant + sum(term.die.highest if term.sign > 0 else -term.die.lowest for term in self.dice)

    def doubled_dice(self) -> Self:
        """Return the sum with twice as many of each die and the same constant, as for a critical hit."""
        doubled = (SignedDice(term.sign, Die(2 * term.die.count, term.die.sides)) for term in self.dice)
        return replace(self, dice=tuple(doubled))

    def distribution(self) -> dict[int, Fraction]:
        """Return the exact chance of each total, from the lowest to the highest."""
        # A die's chances are symmetrical, so subtracting it in place of adding it only shifts the totals.
        chances = totals(tuple(term.die for term in self.dice))
        return dict(enumerate(chances.values(), self.lowest))

    def roll(
        self, context: RulesContext, character: Character, purpose: str, *, by: Character | None = None
    ) -> RolledSum:
        """Roll the sum as `RulesContext.roll` does, with one roll for each term that has dice."""
        rolls = []
        faces = []
        total = self.constant
        for term in self.dice:
            roll = context.roll(character, purpose, term.die, by=by)
            rolls.append(roll)
            faces.append(roll.faces or ((roll.value,) if term.die.count == 1 else ()))
            total += term.sign * roll.value
        return RolledSum(total, tuple(rolls), tuple(faces))


class DiceSumField(TextField):
    """A sum of dice. The checked value is the sum in its usual spelling, which `DiceSum.parse` reads."""

    dice: bool = True

    def accepted(self) -> str:
        return _("a sum of dice and whole numbers, like 2d6 + 1")

    def _read(self, raw: object) -> str:
        return str(DiceSum.parse(str(raw), self.key))
