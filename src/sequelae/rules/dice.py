"""Dice, the rolls that they make, and tests against a target."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import shortened
from sequelae.value import Value, replace

TypedRoll = int | tuple[int, ...]
"""What a person has typed for real dice. A tuple is one whole roll: every face, or else only the result."""
_LARGEST_POOL = 99


class Die(Value):
    """A roll of `count` dice with `sides` faces each, added up."""

    count: int
    sides: int

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    @property
    def words(self) -> str:
        """The dice as a reader is told to roll them."""
        return str(self)

    def read(self, faces: Iterable[int]) -> int:
        """Return the result that these faces make."""
        return sum(faces)

    @property
    def lowest(self) -> int:
        return self.count

    @property
    def highest(self) -> int:
        return self.count * self.sides

    @classmethod
    @lru_cache(maxsize=256)
    def parse(cls, text: str) -> "Die":
        """Parse text such as `d6` or `2d5`, or raise `ValueError`."""
        if text == str(D66):
            return D66
        if pool := re.fullmatch(r"([1-9][0-9]?)d([2-9]|[1-9][0-9]{1,2})k([hl])", text):
            return Pool(int(pool[1]), int(pool[2]), keeps_best=pool[3] == "h")
        found = re.fullmatch(r"([1-9][0-9]?)?d([1-9][0-9]{0,2}|1000)", text)
        if not found or found[2] == "1":
            raise ValueError(_("“{text}” is not dice such as d6 or 2d5").format(text=shortened(text)))
        return cls(int(found[1] or 1), int(found[2]))

    def gives(self, value: int) -> bool:
        """Return whether the value is a possible result."""
        return self.lowest <= value <= self.highest

    def check(self, value: int, label: str) -> None:
        """Refuse a typed value that is not a possible result. `label` names the purpose of the roll."""
        if not self.gives(value):
            message = _("The {purpose} roll is {dice}, which gives {low} to {high}, not {value}.")
            details = {"dice": self.words, "low": self.lowest, "high": self.highest, "value": value}
            raise Refused(message.format(purpose=_(label), **details), field="roll")

    def checked(self, typed: TypedRoll, label: str) -> TypedRoll:
        """Return what was typed for this one roll, or refuse it unless it is a possible result or every face."""
        if isinstance(typed, int):
            self.check(typed, label)
            # A pool's result is wrapped, so that it is never read as a face together with the next one.
            return (typed,) if isinstance(self, Pool) else typed
        if len(typed) == 1:
            return self.checked(typed[0], label)
        if len(typed) != self.count or not all(1 <= face <= self.sides for face in typed):
            message = _("The {purpose} roll is {dice}: give its result, or each die from 1 to {sides}.")
            raise Refused(message.format(purpose=_(label), dice=self.words, sides=self.sides), field="roll")
        return typed


class Pool(Die):
    """Several dice of which only the best counts, or only the worst. It is written `2d20kh` or `2d20kl`."""

    keeps_best: bool = True

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}k{'h' if self.keeps_best else 'l'}"

    @property
    def words(self) -> str:
        dice = Die(self.count, self.sides)
        if self.count == 1:
            return str(dice)
        form = _("{dice}, keep the best") if self.keeps_best else _("{dice}, keep the worst")
        return form.format(dice=dice)

    def read(self, faces: Iterable[int]) -> int:
        return max(faces) if self.keeps_best else min(faces)

    @property
    def lowest(self) -> int:
        return 1

    @property
    def highest(self) -> int:
        return self.sides


def pool_of(size: int, sides: int) -> Die:
    """Return so many dice, of which the best counts. With none, two are rolled and the worst counts."""
    if size <= 0:
        return Pool(2, sides, keeps_best=False)
    return Pool(min(size, _LARGEST_POOL), sides) if size > 1 else Die(1, sides)


class _TensAndUnits(Die):
    """Two six-sided dice that are read as the tens and the units of a number."""

    lowest = 11
    highest = 66

    def __str__(self) -> str:
        return "D66"  # With a small letter, it is one die of 66 sides.

    def read(self, faces: Iterable[int]) -> int:
        tens, units = faces
        return 10 * tens + units

    def gives(self, value: int) -> bool:
        return all(1 <= face <= self.sides for face in divmod(value, 10))

    def check(self, value: int, label: str) -> None:
        if not self.gives(value):
            message = _("The {purpose} roll is D66, which gives two figures from 1 to 6, like 35, not {value}.")
            raise Refused(message.format(purpose=_(label), value=value), field="roll")


D6 = Die(1, 6)
D66 = _TensAndUnits(2, 6)
D100 = Die(1, 100)


class Roll(Value):
    """A roll that has been made, as the journal keeps it."""

    purpose: str
    dice: str
    value: int
    target: int | None = None
    """The number to roll at or under, if the roll is a test."""
    typed: bool = False
    """Whether a person rolled real dice and typed the value."""
    over: bool = False
    """Whether the roll must be at or over the target, instead of at or under it."""
    faces: tuple[int, ...] = ()
    """What each of several dice showed. It is empty for a single die, and if only the result was typed."""

    @property
    def passes(self) -> bool:
        return self.target is not None and (self.value >= self.target if self.over else self.value <= self.target)


class Test(Value):
    """The result of a roll against a chance. A `special` result is an unusually good or bad one."""

    roll: Roll
    special: bool = False

    @property
    def success(self) -> bool:
        return self.roll.passes

    @property
    def level(self) -> int:
        """The result as a number, from 0 for a special failure to 3 for a special success."""
        return 2 + self.special if self.success else 1 - self.special

    def beats(self, other: "Test") -> bool:
        """Return whether this test wins against another. It must succeed, and between equals the higher die wins."""
        return self.success and (self.level, self.roll.value) > (other.level, other.roll.value)


class TestRule(Value):
    """The die and the target with which a game tests a given chance."""

    die: Die
    target: int
    over: bool = False
    specials: Collection[int] = ()
    """The rolls that make a success or a failure special."""

    def with_natural_results(self, *, succeeding: int = 0, failing: int = 0) -> "TestRule":
        """Return the rule under which so many of the best results always succeed, and of the worst always fail."""
        die = self.die
        if self.over:
            easiest = die.lowest + failing
            hardest = die.highest + 1 - succeeding
            return replace(self, target=min(max(self.target, easiest), hardest))
        hardest = die.lowest - 1 + succeeding
        easiest = die.highest - failing
        return replace(self, target=min(max(self.target, hardest), easiest))

    def judge(self, roll: Roll) -> Test:
        return Test(roll, roll.value in self.specials)
