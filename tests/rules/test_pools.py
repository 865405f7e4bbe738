"""Pools, natural results and opposed tests, against icepool."""

from fractions import Fraction

import icepool
import pytest

from sequelae.rules import dice
from sequelae.rules.dice import D100, Die, Pool, Roll
from sequelae.rules.odds import at_or_under, passing
from sequelae.rules.registry import game_type
from sequelae.rules.wording.phrases import roll_text


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (2, 6), (4, 6), (2, 20)])
@pytest.mark.parametrize("keeps_best", [True, False])
def test_the_odds_of_a_pool(count, sides, keeps_best):
    die = icepool.d(sides)
    expected = die.highest(count, 1) if keeps_best else die.lowest(count, 1)
    pool = Pool(count, sides, keeps_best)
    assert Die.parse(str(pool)) == pool
    for value in range(sides + 2):
        assert at_or_under(pool, value) == expected.probability("<=", value)


@pytest.mark.parametrize("target", [-3, 1, 2, 11, 20, 21, 30])
def test_a_20_always_succeeds_and_a_1_always_fails_with_advantage(target):
    rule = dice.TestRule(Pool(2, 20), target, over=True).with_natural_results(succeeding=1, failing=1)
    expected = icepool.d20.highest(2, 1).map(lambda kept: kept == 20 or (kept != 1 and kept >= target))
    assert passing(rule) == expected.probability(True)


def percentile_level(roll, skill):
    """Return 3 for a critical, 2 for a success, 1 for a failure and 0 for a fumble."""
    if roll >= 99:
        return 0
    if roll >= 96 or roll > max(skill, 5):
        return 1
    return 3 if roll <= skill // 10 else 2


def every_percentile_test(skill):
    specials = (*range(1, skill // 10 + 1), 99, 100)
    rule = dice.TestRule(D100, skill, specials=specials).with_natural_results(succeeding=5, failing=5)
    return [rule.judge(Roll("test", "d100", value, rule.target)) for value in range(1, 101)]


@pytest.mark.parametrize(("own", "other"), [(60, 40), (0, 120), (120, 50)])
def test_the_chance_to_win_an_opposed_test(own, other):
    def wins(own_roll, other_roll):
        own_level = percentile_level(own_roll, own)
        other_level = percentile_level(other_roll, other)
        return own_level >= 2 and (own_level > other_level or (own_level == other_level and own_roll > other_roll))

    opposing = every_percentile_test(other)
    won = sum(test.beats(against) for test in every_percentile_test(own) for against in opposing)
    assert Fraction(won, 10_000) == icepool.map(wins, icepool.d100, icepool.d100).probability(True)


def test_the_journal_shows_the_faces():
    game = game_type("silicium")()
    assert roll_text(Roll("damage", "2d6kl", 2, faces=(5, 2)), game) == "damage: 2 on 2d6, keep the worst (5, 2)"
    assert roll_text(Roll("damage", "2d20kh", 17, 15, over=True, faces=(4, 17)), game) == "damage 17 (4, 17) ≥ 15"
