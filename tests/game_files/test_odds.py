"""The odds of a hit, against the hit itself played with every fall of its dice."""

from collections import Counter
from copy import deepcopy
from fractions import Fraction
from itertools import product

import pytest

from sequelae.rules.context import RulesContext
from sequelae.rules.parts.harm import Blow
from sequelae.rules.questions import Answers, RollNeeded
from sequelae.rules.rolling import Dice
from sequelae.rules.state import Care, Character
from sequelae.rules.world import World
from tests.game_files.conftest import SALT, SHIFT, game_in

MIXED = """
locations = { dice = "2d3", head = 2, trunk = [3, 4], right-leg = 5, left-leg = 6 }
points.at_zero = "dead"
grades = { cut = { threshold = 2 }, deep = { threshold = 5, knocks_out = true } }
[injuries.legs]
dice = "2d2"
parts = ["leg", "head"]
rows = { hip = { roll = [2, 3], part = "leg", grade = "deep" }, artery = { roll = 4, kills = true } }
"""


def every_end(game, target, blow, rolls):
    """Each way in which the target can be left, with its chance."""
    hit = deepcopy(target)
    try:
        dice = Dice(1, Answers(rolls, ask_rolls=True))
        game.harm.hit(RulesContext(World(title="", characters={hit.id: hit}), game, dice), hit, blow)
    except RollNeeded as asked:
        falls = list(product(range(1, asked.die.sides + 1), repeat=asked.die.count))
        ways = Counter(map(asked.die.read, falls)) if asked.purpose in game.harm.roll_purposes else {None: len(falls)}
        for value, count in ways.items():
            more = rolls | {asked.purpose: [*rolls.get(asked.purpose, ()), value]}
            yield from ((end, p * Fraction(count, len(falls))) for end, p in every_end(game, target, blow, more))
    else:
        yield hit, Fraction(1)


@pytest.mark.parametrize(
    ("file", "damage", "points"), [(SALT, "2d4 + 7", 12), (SHIFT, "d3", 2), (MIXED, "d4 + d2 - 1", 5)], ids=range(3)
)
def test_the_odds_are_those_of_playing_every_roll(file, damage, points):
    game, blow = game_in(file), Blow({"damage": damage})
    target = Character(id=1, name="Ana", care=Care(level=next(iter(game.care.levels))), body="humanoid", points=points)
    fates, grades = Counter(), Counter()
    for end, chance in every_end(game, target, blow, {}):
        fates[end.status] += chance
        grades[str(game.tables.grades[end.wounds[0].own_grade].name) if end.wounds else "no wound"] += chance
    odds = game.odds.hit(target, blow)
    assert len(grades) > 2
    assert (odds.death, odds.knock_out) == pytest.approx((fates["dead"], fates["unconscious"]))
    assert {str(name): chance for name, chance in odds.grades.items() if chance} == pytest.approx(grades)
