"""Changing numbers and possessions from the Sheet page, within the key budgets."""

import pytest

from sequelae.campaign import Campaign, Turnover, ValueChange, actions, growth
from tests.support import as_player, play
from tests.tui.driver import players_app, playing


@pytest.fixture
def stocked(street):
    """Éloïse with 1,450 credits, 250 XP, a pistol, 11 rounds, 2 antibiotics and a vest with a wear of 1."""
    play(street, actions.Award(["Éloïse"], 1450, 250))
    play(street, actions.AddItem("Éloïse", "Rounds", 11))
    play(street, actions.AddItem("Éloïse", "Antibiotics", 2))
    play(street, actions.AddWeapon("Éloïse", "Pistol", {"damage": 8, "with": "firearm", "ammo": "Rounds"}))
    play(street, actions.DamageArmour("Éloïse", "Kevlar vest"))
    play(street, actions.EditCharacter("Éloïse", {"notes": "A courier."}))
    return street


def stock(campaign, name):
    return {item.name: item.count for item in campaign.views.character(name).items}


async def test_a_skill_is_raised_in_five_keys_and_replaced_by_digits(stocked):
    async with playing(stocked) as gm:
        await gm.press("s", "+")
        await gm.type("stea")
        await gm.press("5", "enter")
        assert gm.keys <= 5
        assert stocked.views.character("Éloïse").skills[0].base == 50
        await gm.press("end", "-", "enter")
        assert stocked.views.character("Éloïse").skills[0].base == 49
        await gm.press(*"62", "enter")
        assert stocked.views.character("Éloïse").skills[0].base == 62


@pytest.mark.parametrize(("sign", "left"), [("+", 1750), ("-", 1150)])
async def test_money_is_given_or_taken_in_four_keys_and_the_digits(stocked, sign, left):
    async with playing(stocked) as gm:
        await gm.press("s", sign, "m", *"300", "enter")
        assert gm.keys <= 4 + 3
        assert stocked.views.character("Éloïse").money == left


async def test_taking_more_money_than_there_is_names_what_is_lacking(stocked):
    async with playing(stocked) as gm:
        await gm.press("s", "shift+tab", "-", *"2000", "enter")
        assert "Éloïse has 1,450 credits" in await gm.text()
        assert stocked.views.character("Éloïse").money == 1450


async def test_items_are_counted_added_and_given(stocked):
    async with playing(stocked) as gm:
        await gm.press("s", "shift+tab", "end", "+", "3", "enter")
        assert stock(stocked, "Éloïse")["Antibiotics"] == 5
        await gm.press("up", "4", "enter")
        await gm.run("sheet.add-item")
        await gm.press(*"Rope", "enter")
        assert stock(stocked, "Éloïse") == {"Rounds": 4, "Antibiotics": 5, "Rope": 1}
        await gm.press("shift+tab")
        await gm.run("sheet.give")
        await gm.press(*"noo", "enter")
        await gm.run("sheet.give")
        await gm.fill(thing="Kevlar vest", to=stocked.views.character("Noor").id)
        await gm.press("enter")
        noor = stocked.views.character("Noor")
        assert [thing.name for thing in (*noor.weapons, *noor.armour)] == ["Pistol", "Kevlar vest"]


async def test_a_player_uses_gives_and_drops_their_items_on_a_phone(stocked):
    async with playing(stocked, (50, 24), players_app(stocked)) as player:
        await player.press("s", "shift+tab", "end", "enter", "enter")
        assert stock(stocked, "Éloïse")["Antibiotics"] == 1
        await player.press("up")
        await player.run("sheet.give")
        await player.press(*"noo", "3")
        await player.assert_dialog_fits()
        await player.press("enter")
        assert stock(stocked, "Noor") == {"Rounds": 3}
        await player.press("x", "enter")
        assert stock(stocked, "Éloïse") == {"Antibiotics": 1}


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_the_whole_sheet_is_in_sight(stocked, size):
    async with playing(stocked, size) as gm:
        await gm.press("s")
        await gm.rest()
        screen = await gm.text()
        for words in (
            "1/4/0↓",
            "Kevlar vest",
            "Stealth",
            "Pistol",
            "× 11",
            "1,450",
            "250",
            "Antibiotics",
            "A courier.",
        ):
            assert words in screen
        assert ("+250 XP" in screen) == (size == (160, 45))
        await gm.press("v")
        assert "+1,450 credits" in await gm.text()


def test_growth_sums_each_game_session_and_leaves_out_what_was_undone(stocked):
    eloise = stocked.views.character("Éloïse").id
    play(stocked, actions.EndSession())
    play(stocked, actions.StartSession("Fog", "2026-01-17"))
    play(stocked, actions.EditCharacter("Éloïse", {"Stealth": 50, "xp": "-100"}))
    play(stocked, actions.EditCharacter("Éloïse", {"Stealth": 55}))
    play(stocked, actions.Give("Éloïse", "money", "Noor", 400))
    play(stocked, actions.Give("Noor", "money", "Éloïse", 30))
    play(stocked, actions.EditCharacter("Éloïse", {"Stealth": 99}))
    stocked.undo()
    for views in (stocked.views, as_player(stocked).views):
        second, first = growth(views, eloise)
        assert second.values == [ValueChange("Stealth", 45, 55)]
        assert second.money == Turnover(gained=30, spent=400)
        assert second.xp == Turnover(gained=0, spent=100)
        assert first.money == Turnover(gained=1450, spent=0)
    play(stocked, actions.EditCharacter("Ganger", {"ct": 45}))
    assert growth(as_player(stocked).views, stocked.views.character("Ganger").id) == []


async def test_a_players_raise_waits_for_the_gm(stocked):
    async with playing(stocked, (50, 24), players_app(stocked)) as player:
        await player.press("s", "end", "+", "5", "enter")
        assert len(player.controller.queue) == 1
        assert stocked.views.character("Éloïse").skills[0].base == 45


async def test_the_freeform_game_has_money_and_items_too(tmp_path):
    with Campaign.create(tmp_path / "free.sequelae", "any") as campaign:
        play(campaign, actions.AddCharacter("Ulf", {"points": 10}))
        async with playing(campaign) as gm:
            await gm.press("s", "+", "m", *"40", "enter")
            await gm.run("sheet.add-item")
            await gm.press(*"Torch", "enter")
            assert campaign.views.character("Ulf").money == 40
            assert "Torch" in await gm.text()
