"""Pools of d6 that are read by their highest die, and in which two sixes are a critical."""

from fractions import Fraction

from sequelae.rules.dice import Die, Roll, Test, TestRule, pool_of
from sequelae.rules.odds import faces

NO_DICE = pool_of(0, 6)
CRITICAL = 7
"""The result that stands for two sixes."""


def pool(dice: int) -> Die:
    """Return what is rolled for a number of dice. With none, two are rolled and the lower counts."""
    return pool_of(dice, 6)


def result(roll: Roll) -> int:
    """Return the die that counts, or `CRITICAL`."""
    is_critical = roll.faces.count(6) >= 2 and roll.dice != str(NO_DICE)
    return CRITICAL if is_critical else roll.value


def chances(dice: int) -> dict[int, Fraction]:
    """Return the exact chance of each result of a number of dice."""
    by_result = dict(faces(pool(dice)))
    if dice >= 2:
        one_six = Fraction(dice * 5 ** (dice - 1), 6**dice)
        by_result[CRITICAL] = by_result[6] - one_six
        by_result[6] = one_six
    return by_result


class PoolTest(TestRule):
    """A test whose special result is two sixes."""

    def judge(self, roll: Roll) -> Test:
        return Test(roll, special=result(roll) == CRITICAL)
