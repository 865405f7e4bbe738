"""The exact odds of Fifth edition, checked against icepool."""

from fractions import Fraction

import pytest
from icepool import Die, d, d20

from sequelae.rules import attacks
from sequelae.rules.dice import TestRule as Rule
from sequelae.rules.games.fifth import GAME
from sequelae.rules.games.fifth.dying import death_chance
from sequelae.rules.games.fifth.sheet import D20
from sequelae.rules.parts.harm import Blow
from sequelae.rules.state import Care, Character


def someone(points, **attributes):
    attributes["points"] = points
    return Character(id=1, name="Ada", care=Care(level="rest"), body="humanoid", points=points, attributes=attributes)


def test_unaided_dying_kills_3239_times_in_8000():
    assert death_chance(Rule(D20, 10, over=True, specials=(1, 20)), 0, 0, Fraction(1)) == Fraction(3239, 8000)


@pytest.mark.parametrize("target", [10, 14, 20])
def test_death_saves_agree_with_icepool(target):
    def save(successes, failures, roll):
        if successes >= 3 or failures >= 3:
            return successes, failures
        if roll == 20:
            return 3, 0
        return (successes + 1, failures) if roll >= target else (successes, failures + 1 + (roll == 1))

    state = Die([(0, 0)])
    for _round in range(5):
        state = state.map(lambda counts, roll: save(*counts, roll), d20, star=False)
    expected = state.map(lambda counts: counts[1] >= 3, star=False).probability(True)
    assert death_chance(Rule(D20, target, over=True, specials=(1, 20)), 0, 0, Fraction(1)) == expected


@pytest.mark.parametrize("armour_class", [2, 16, 30])
@pytest.mark.parametrize(
    ("options", "die"),
    [({}, d20), ({"advantage": True}, d20.highest(2)), ({"disadvantage": True}, d20.lowest(2))],
    ids=["plain", "advantage", "disadvantage"],
)
def test_an_attack_agrees_with_icepool(armour_class, options, die):
    def damage(roll):
        if roll == 20:
            return 2 @ d(12) + 3
        return d(12) + 3 if roll > 1 and roll + 5 >= armour_class else 0

    dealt = die.map(damage)
    blow = Blow({"damage": "d12+3", "to_hit": 5, **options})
    odds = attacks.odds(GAME(), someone(9), someone(10, ac=armour_class), blow, None)
    assert odds.lands == pytest.approx(float(dealt.probability(">", 0)))
    assert odds.hit.mean_loss == pytest.approx(float(dealt.mean()))
    assert odds.hit.death == pytest.approx(float(dealt.probability(">=", 20)))
    assert odds.hit.knock_out + odds.hit.death == pytest.approx(float(dealt.probability(">=", 10)))


def test_a_resisted_blast_with_a_save_agrees_with_icepool():
    game = GAME()
    target = someone(10, dex=14)
    target.lists["resistances"] = ["fire"]
    dealt = (8 @ d(6)).map(lambda rolled, save: (rolled // 2 if save + 2 >= 15 else rolled) // 2, d20)
    odds = game.odds.hit(target, Blow({"damage": "8d6", "type": "fire", "dc": 15}))
    assert odds.mean_loss == pytest.approx(float(dealt.mean()))
    assert odds.death == pytest.approx(float(dealt.probability(">=", 20)))


@pytest.mark.parametrize(
    ("numbers", "words"),
    [([16, 0], "AC 16"), ([14, 2], "AC 14 + DEX (at most 2)"), ([11, 10], "AC 11 + DEX"), ([2, 0], "AC +2")],
)
def test_a_piece_of_armour_says_what_class_it_gives(numbers, words):
    assert GAME().armour.explain(numbers) == words
