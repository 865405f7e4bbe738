"""Sums of dice: reading, writing and their chances."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from sequelae.errors import Refused
from sequelae.rules.dice_sums import DiceSum, DiceSumField


@pytest.mark.parametrize(
    ("typed", "written", "lowest", "highest"),
    [
        ("d8+3", "d8 + 3", 4, 11),
        (" 2d10 + d2 − 1 ", "2d10 + d2 - 1", 2, 21),
        ("-d4", "-d4", -4, -1),
        ("3D6", "3d6", 3, 18),
        ("7", "7", 7, 7),
        ("2-2", "0", 0, 0),
        ("1 + 1d% - 3", "d100 - 2", -1, 98),
        ("50d1000", "50d1000", 50, 50_000),
    ],
)
def test_a_sum_is_read_and_written(typed, written, lowest, highest):
    dice = DiceSum.parse(typed)
    assert (str(dice), dice.lowest, dice.highest) == (written, lowest, highest)
    assert DiceSum.parse(written) == dice


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((text, "not a sum") for text in ("d", "2d6+", "d6++1", "d6 d6", "1.5", "2*d6", "[b]d6")),
        ("d1", "2 to 1000 sides"),
        ("d1001", "2 to 1000 sides"),
        ("0d6", "1 to 50 dice"),
        ("30d6-21d4", "1 to 50 dice"),
        ("d66", "tens and units"),
        ("d6+100000", "at most 99999"),
        ("1+" * 250 + "1", "500 characters"),
    ],
)
def test_a_refusal_names_its_cause_and_its_field(typed, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        DiceSumField("damage", "Damage").parse(typed)
    assert refusal.value.field == "damage"


def test_doubling_leaves_the_constant_alone():
    assert str(DiceSum.parse("2d6 - d4 + 3").doubled_dice()) == "4d6 - 2d4 + 3"


def test_the_distribution_counts_every_way_that_the_dice_can_fall():
    ways = Counter(first + second - third + 2 for first, second, third in product((1, 2, 3), (1, 2, 3), (1, 2, 3, 4)))
    assert DiceSum.parse("2d3 - d4 + 2").distribution() == {total: Fraction(count, 36) for total, count in ways.items()}
    assert DiceSum.parse("7").distribution() == {7: 1}
