"""Fer et Verbe: what can parry, what fighting costs the wounded, and how blows and falls are told."""

import pytest

from sequelae.campaign import actions as a
from sequelae.errors import Refused
from sequelae.rules.context import RulesContext
from sequelae.rules.rolling import Dice
from sequelae.rules.wording.looks import wound_looks
from tests.rules.bench import MINUTE, Fer, Silicium

SWORD = {"damage": 1, "type": "slashing"}


@pytest.fixture
def duel():
    return Fer(melee=3, archery=10, re=10, sa=10).add("Bo", melee=8, archery=8)


def arm(duel, *weapons):
    for name, options in weapons:
        duel.do(a.AddWeapon(owner="Ada", name=name, options=SWORD | options))
    return duel


def test_the_usual_parry_is_made_against_a_sword_and_not_against_an_arrow(duel):
    arm(duel, ("Club", {})).do(a.EditCharacter("Ada", {"defence": "parry"}))
    assert duel.do(a.Attack(["Ada"], SWORD, "Bo"), "attack=4 defence=2").target("defence") == 3
    duel.do(a.Attack(["Ada"], SWORD | {"ranged": True}, "Bo"), "attack=4")
    assert "defence" not in [event.kind for event in duel.events]


def test_a_bow_does_not_parry(duel):
    arm(duel, ("Crossbow", {"ranged": True}), ("Club", {}))
    assert duel.do(a.Attack(["Ada"], SWORD, "Bo", defend="parry"), "attack=4 defence=9").target("defence") == 3


def test_an_arrow_cannot_be_parried(duel):
    with pytest.raises(Refused, match="cannot be parried"):
        arm(duel, ("Knife", {})).do(a.Attack(["Ada"], SWORD | {"ranged": True}, "Bo", defend="parry"))


@pytest.mark.parametrize(
    ("action", "rolls"),
    [
        (a.Attack(["Bo"], SWORD, "Ada"), "attack=10"),
        (a.Hit(["Bo"], SWORD, "Ada"), ""),
        (a.Attack(["Ada"], SWORD, "Bo", defend="dodge"), "attack=4 defence=2"),
        (a.Attack(["Ada"], SWORD, "Bo", defend="parry"), "attack=4 defence=2"),
    ],
)
def test_a_sprain_costs_its_next_loss_after_fighting_and_then_rests(duel, action, rolls):
    duel.enter("serious", "blunt", "right-arm").do(action, rolls).wait(MINUTE)
    assert (duel.ada.points, duel.wound.state, duel.purposes) == (46, "unstable", [])
    duel.wait(MINUTE)
    assert (duel.ada.points, duel.wound.state) == (46, "stable")


def test_being_hit_is_not_fighting(duel):
    duel.enter("serious", "blunt").do(a.Attack(["Ada"], SWORD | {"damage": 0}, "Bo"), "attack=4").wait(MINUTE)
    assert (duel.ada.points, duel.wound.state) == (50, "stable")


def death(duel):
    context = RulesContext(duel.world, duel.game, Dice(0))
    odds = duel.game.odds
    return odds.death(context, duel.ada, duel.wound, None).chance, odds.death_within_hour(context, duel.ada, duel.wound)


def test_the_odds_count_the_loss_of_a_sprain(duel):
    assert death(duel.enter("serious", "blunt").set("Ada", points=4)) == (0, 0)
    assert death(duel.do(a.Hit(["Bo"], SWORD, "Ada"))) == (1, 1)


def test_the_odds_count_the_lost_roll_to_stabilise(duel):
    """With 8 points, two losses of 4 kill unless the roll between them eases the wound."""
    assert max(death(duel.enter("serious").set("Ada", points=8))) < 1
    assert death(duel.do(a.Hit(["Bo"], SWORD, "Ada"))) == (1, 1)


@pytest.mark.parametrize("location", ["left-arm", "trunk", "head"])
@pytest.mark.parametrize("damage", [7, 25])
def test_a_frozen_part_is_always_described_as_broken(location, damage):
    table = Fer().enter("critical", "cold", location).hit(damage, "blunt", location, source="tail")
    looks = wound_looks(table.game, location, "blunt", "severe", table.ada.wounds[1].look_cause)
    assert all("broken" in look for look in looks)
    assert table.event("wounded").describe(table.game).detail in looks


@pytest.mark.parametrize(
    ("bench", "metres", "text", "origin"),
    [
        (Fer, "1.9", "Ada falls 1.9 m, too little to hurt", "ruling"),
        (Fer, "2,5", "Ada falls 2.5 m", "ruling"),
        (Fer, "2", "Ada falls 2 m", "printed"),
        (Silicium, "2.5", "Ada falls 2.5 m", "house"),
    ],
)
def test_a_fall_keeps_its_height_and_its_rounding_is_not_printed(bench, metres, text, origin):
    table = bench().do(a.Fall("Ada", metres))
    assert table.event("fell").describe(table.game).text == text
    assert table.event("fell").rule_origin == origin


@pytest.mark.parametrize(
    ("options", "skill"), [({"medikit": 2}, 70), ({"medikit": 9}, 90), ({"medikit": 2, "skill": 10}, 20)]
)
def test_the_better_of_a_skill_and_a_medikit_counts(options, skill):
    table = Silicium().add("Bo", first_aid=70).critical(6).do(a.GiveAid("Ada", "Bo", options, wait=True), "aid=1")
    assert table.target("aid") == skill - 30
