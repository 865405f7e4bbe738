"""The sums of a game file, what its sheets show, and the house rules that they forbid."""

import pytest

from sequelae.campaign import actions
from sequelae.errors import Refused
from tests.game_files.conftest import SALT
from tests.support import changed_rules, play


@pytest.mark.parametrize(
    ("maximum", "expected"),
    [("con / 2 + siz / 2", 13), ("con / 2 + siz / 4", 9), ("20 - con / 2", 13), ("con / 2 - siz / 2 + 1", 1)],
)
def test_a_sum_is_rounded_down_once(start, maximum, expected):
    mine = start(f'attributes = {{ con = 13, siz = 13 }}\npoints.maximum = "{maximum}"')
    assert mine.views.character("Ana").max_points == expected


def test_the_journal_shows_what_the_fractions_add(start):
    mine = start("attributes = { con = 3, siz = 3 }")
    play(mine, actions.Hit(["Ana"], {"damage": "con / 2 + siz / 2"}, "Bo"))
    assert "(con / 2) 1 + (siz / 2) 1 + fractions 1 = 3" in " ".join(entry.detail for entry in mine.views.entries())


def test_a_sheet_takes_the_penalty_only_off_what_is_tested(start):
    mine = start("""
        attributes = { siz = 13, brawl = 50, stealth = 40, spear = 30, spot = { default = 25, tested = true } }
        combat.melee = "brawl"
    """)
    play(mine, actions.AddWeapon("Ana", "Pike", {"damage": "d6", "uses": "Spear"}))
    play(mine, actions.EnterWound("Ana", "head", None, {"grade": "light", "penalty": -20}))
    shown = {stat.key: stat.effective for stat in mine.views.character("Ana").attributes}
    assert shown == {"siz": 13, "brawl": 30, "stealth": 20, "spear": 10, "spot": 5, "points": 10}


@pytest.mark.parametrize(
    "change", [{"attributes.blades.max": 1}, {"attributes.blades.min": 5, "attributes.blades.default": 5}]
)
def test_no_house_rule_puts_an_attribute_out_of_its_range(start, change):
    salt = start(SALT, blades=4)
    with pytest.raises(Refused, match=f"{next(iter(change))}: the sheet or a wound of Ana rests on it"):
        play(salt, actions.ChangeRules(change))
    play(salt, actions.ChangeRules({"attributes.blades.max": 4}))
    assert changed_rules(salt) == {"attributes.blades.max": 4}


@pytest.mark.parametrize("owner", ["Ana", None])
def test_no_house_rule_leaves_a_weapon_invalid(start, owner):
    salt = start(SALT)
    luck = {"attributes.luck.name": "Luck", "attributes.luck.default": 1}
    play(salt, actions.ChangeRules(luck))
    play(salt, actions.AddWeapon(owner, "Charm", {"damage": "d4 + luck"}))
    with pytest.raises(Refused, match=r"“Charm” would no longer be valid.*no attribute “luck”"):
        play(salt, actions.ChangeRules(dict.fromkeys(luck)))


def test_no_house_rule_removes_a_location_that_the_catalogue_covers(start):
    salt = start(SALT)
    snail = {"anatomy.shell.name": "shell", "anatomy.shell.part": "trunk"}
    snail |= {"bodies.snail.name": "snail", "bodies.snail.locations.shell": [1, 100]}
    play(salt, actions.ChangeRules(snail))
    play(salt, actions.AddArmour(None, "Lacquer", "shell", "1/1"))
    with pytest.raises(Refused, match=r"“Lacquer” would no longer be valid.*shell"):
        play(salt, actions.ChangeRules(dict.fromkeys(snail)))
