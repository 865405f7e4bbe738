"""The forms of d100 hit locations, where a stable wound can have first aid and a test has a difficulty."""

import pytest

from sequelae.campaign import Campaign, actions
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import parse_rolls
from tests.support import play
from tests.tui.driver import playing


def rolled(campaign, action, *rolls):
    campaign.perform(action, Answers(parse_rolls(rolls)))


@pytest.fixture
def ford(tmp_path):
    with Campaign.create(tmp_path / "ford.sequelae", "d100") as campaign:
        play(campaign, actions.AddCharacter("Anath", {"str": 19, "con": 12, "siz": 13}))
        play(campaign, actions.AddCharacter("Mira", {"first_aid": 70}))
        yield campaign


async def test_first_aid_goes_to_the_deadly_wound_and_then_the_cursor_chooses(ford):
    rolled(ford, actions.Hit(["Anath"], {"damage": "1"}, location="chest"))
    rolled(ford, actions.Hit(["Anath"], {"damage": "11", "type": "blunt"}, location="left-leg"), "endurance=10")
    async with playing(ford) as driver:
        await driver.press("f")
        assert driver.dialog.action().wound == 2
        await driver.press("escape")
        rolled(ford, actions.GiveAid("Anath", "Mira"), "aid=20", "complication=1")
        await driver.notice()
        await driver.press("c", "f")
        assert "Remedy · Anath" in await driver.text()


async def test_a_test_has_a_difficulty(ford):
    async with playing(ford) as driver:
        await driver.press("s")
        await driver.run("sheet.test")
        await driver.fill(skill="endurance", difficulty="formidable")
        assert "12 % to succeed" in await driver.text()


async def test_the_gm_asks_for_a_derived_skill_with_a_difficulty(ford):
    async with playing(ford) as driver:
        await driver.run("ask")
        await driver.fill(skill="endurance", difficulty="formidable")
        await driver.press("enter")
        assert sorted(request.roll.target for request in driver.controller.requests.awaited()) == [10, 12]


def test_a_weapon_is_shown_with_its_owners_damage_modifier(ford):
    play(ford, actions.AddWeapon("Anath", "Axe", {"damage": "d6+1"}))
    assert ford.views.character("Anath").weapons[0].summary == "slashing d6 + d4 + 1 · medium"


async def test_fatigue_alone_gives_a_card_with_the_day_of_being_fit(ford):
    play(ford, actions.CorrectCharacter("Mira", {"fatigue": 3}, "a forced march"))
    async with playing(ford) as driver:
        await driver.press("c")
        assert "Fit on day 4" in await driver.text()


async def test_the_table_says_that_a_limb_is_useless_and_counts_the_reeling_in_turns(ford):
    play(ford, actions.StartFight())
    cut = actions.Hit(["Anath"], {"damage": "4", "bleed": True}, location="left-arm")
    rolled(ford, cut, "endurance=90", "reeling=3")
    assert "Anath is reeling for 3 turns" in [entry.text for entry in ford.views.journal()]
    async with playing(ford, size=(120, 40)) as driver:
        await driver.press(*(["down"] if driver.controller.selected.name != "Anath" else []))
        assert "! Limb useless" in await driver.text()


async def test_the_arithmetic_of_an_attack_has_no_notice_of_what_the_roll_adds(ford):
    play(ford, actions.EditCharacter("Anath", {"melee": 60}))
    play(ford, actions.AddCharacter("Bandit", {"npc": True}))
    play(ford, actions.AddWeapon("Anath", "Axe", {"damage": "d6+1"}))
    async with playing(ford, size=(120, 40)) as driver:
        await driver.press("a", "=")
        shown = await driver.text()
        assert "d6 + d4 + 1 - armour 0" in shown
        assert "Without what the roll adds" not in shown


async def test_a_character_who_is_added_in_the_app_parries(ford):
    async with playing(ford) as driver:
        await driver.press("i", *"Bo", "enter")
    assert ford.views.character("Bo").usual_defence == "parry"


async def test_the_healing_test_opens_on_the_skill(ford):
    rolled(ford, actions.Hit(["Anath"], {"damage": "11", "type": "blunt"}, location="left-leg"), "endurance=10")
    async with playing(ford) as driver:
        await driver.run("do.healing")
        await driver.press("9", "0")
        assert driver.dialog.action().options["skill"] == "90"
