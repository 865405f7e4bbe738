"""The formulas of a game file, and the dice of its tests."""

from fractions import Fraction

import icepool
import pytest

from sequelae.campaign import actions
from sequelae.errors import Refused
from sequelae.rules.dice_sums import totals
from sequelae.rules.games.any_game.amounts import parse_amount
from sequelae.rules.odds import passing
from sequelae.rules.terms import total
from tests.game_files.conftest import game_in
from tests.support import play

SHEET = {"con": 13, "siz": 8, "for": 5, "Volonté": 7, "x": 3, "max": 4, "ловкость": 6}
VALUES = {
    "(con + siz) / 2": 10,
    "ceil((con + siz) / 2)": 11,
    "round(con / 2) + round(for / 2)": 10,
    "floor(con / 2) + floor(for / 2)": 8,
    "floor((siz - con) / 2)": -3,
    "max(1, min(con, siz) - 10)": 1,
    "con / max(1, siz - 8)": 13,
    "20 - (con - siz)": 15,
    "con * 1.5 + 1 / 2": 20,
    "con / 10 * 10": 13,
    "max(max, 2)": 4,
    "+007 − FOR": 2,
    "2 x volonte": 14,
    "2x for x3 / 4": 7,
    "x x 2 + 2×ловкость": 18,
}
FAULTS = {
    "con / 0": "it divides by zero",
    "con / (1 / (2 - 2))": "it divides by zero",
    "10 / con": "it would divide by zero if con were 0: divide by max(1, con)",
    "10 / max(0, con)": "it would divide by zero",
    "con ** 2": "is not a sum",
    "con.real": "is not a sum",
    "'a' * 3": "is not a sum",
    "con if con else 1": "is not a sum",
    "(con, 1)": "is not a sum",
    "max(*con)": "is not a sum",
    "(con)(2)": "is not a sum",
    "(con + 1": "is not a sum",
    "": "is not a sum",
    "sqrt(con)": "there is no function “sqrt”",
    "min(con)": "min and max take two numbers or more",
    "2 * d6": "dice can only be added",
    "10 - (con + d6)": "dice can only be added",
    "con * 100000": "it must be at most 99999",
}


@pytest.mark.parametrize("formula", VALUES)
def test_a_formula_has_its_exact_value(formula):
    assert total(parse_amount(formula, tuple(SHEET)).terms(SHEET.get)) == VALUES[formula]


@pytest.mark.parametrize("formula", FAULTS)
def test_a_faulty_formula_is_refused_with_its_key_and_the_cause(formula):
    with pytest.raises(Refused, match=r"fall\.damage") as refusal:
        game_in(f'attributes.con = 10\nfall.damage = "{formula}"')
    assert FAULTS[formula] in str(refusal.value)


def test_the_journal_shows_each_term_of_a_formula(start):
    mine = start("attributes = { con = 3, siz = 6 }")
    play(mine, actions.Hit(["Ana"], {"damage": "max(con, siz / 3) + (con + siz) / 4 - 1"}, "Bo"))
    details = " ".join(entry.detail for entry in mine.views.entries())
    assert "max(con, siz / 3) 3 + ((con + siz) / 4) 2 - fixed 1 = 4" in details


def test_a_time_can_be_a_formula():
    tables = game_in("attributes.con = 10\ngrades.cut = { threshold = 1, heals = 'max(2, 12 - con) days' }").tables
    amount, unit = tables.time(tables.grades["cut"].heals)
    assert (total(amount.terms(SHEET.get)), unit) == (2, 86_400)


def test_the_odds_of_a_sum_with_pools_are_exact():
    expected = icepool.d6.highest(3) + icepool.d8.lowest(2) + 2 @ icepool.d4
    chances = totals(parse_amount("3d6kh + 2d8kl + 2d4", ()).dice)
    assert chances == {result: expected.probability(result) for result in expected.outcomes()}


@pytest.mark.parametrize(
    ("tests", "chance", "expected"),
    [
        ("dice = '2d20kh', roll = 'over', target = 15", 4, Fraction(3, 4)),
        ("dice = 'd6', roll = 'pool', target = 6", 3, 1 - Fraction(5, 6) ** 3),
        ("dice = 'd6', roll = 'pool', target = 6", 1, Fraction(1, 6)),
        ("dice = 'd6', roll = 'pool', target = 6", 0, Fraction(1, 36)),
        ("roll = 'over', target = 30, natural_success = 19, natural_failure = 1", 0, Fraction(2, 20)),
        ("roll = 'over', target = 30, natural_success = 19, natural_failure = 1", 50, Fraction(19, 20)),
        ("dice = 'd100', natural_success = 5, natural_failure = 96", -10, Fraction(5, 100)),
        ("dice = 'd100', natural_success = 5, natural_failure = 96", 60, Fraction(60, 100)),
        ("dice = 'd100', natural_success = 5, natural_failure = 96", 120, Fraction(95, 100)),
    ],
)
def test_a_test_has_the_chance_that_its_dice_give(tests, chance, expected):
    assert passing(game_in(f"tests = {{ {tests} }}").sheet.test_rule(chance)) == expected


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("tests.natural_success = 21", "tests.natural_success: it must be a result of the dice, from 1 to 20"),
        ("tests = { natural_success = 20, natural_failure = 1 }", "the same roll would always succeed and always fail"),
        ("tests = { dice = '2d6', roll = 'pool', target = 6 }", "tests.dice: a pool is made of one kind of die"),
        ("tests.dice = '21d6kh'", "tests.dice: a roll has at most 20 dice"),
        ("locations = { dice = '2d6kh', trunk = [1, 6] }", "locations.dice: these dice are added up"),
        ("tracks.head = 3", "tracks.head: a sheet already uses that key"),
        ("care.tended.test = 'medicine'", "care.tended.test: the first level of care is everyone's"),
    ],
)
def test_faulty_dice_tracks_and_doctors_are_refused(text, fault):
    with pytest.raises(Refused, match=fault):
        game_in(text)
