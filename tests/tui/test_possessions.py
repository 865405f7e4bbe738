"""Wear, ammunition, looting and awards in the app."""

import pytest

from sequelae.campaign import actions
from sequelae.tui.pages.armour.forms import WeaponForm
from tests.support import changed_rules, play
from tests.tui.driver import players_app, playing


def stock(campaign, name):
    return {item.name: item.count for item in campaign.views.character(name).items}


def arm(campaign, name, rounds):
    play(campaign, actions.AddWeapon(name, "Carbine", {"damage": 6, "with": "firearm", "ammo": "Rounds"}))
    play(campaign, actions.AddItem(name, "Rounds", rounds))


@pytest.fixture
def fallen_ganger(street):
    """A fight in which the ganger is out, with a pistol, a jacket, 3 stims and 40 credits."""
    play(street, actions.AddArmour("Ganger", "Jacket", "trunk", "1/1/1"))
    play(street, actions.AddItem("Ganger", "Stim", 3))
    play(street, actions.EditCharacter("Ganger", {"money": 40}))
    play(street, actions.StartFight())
    play(street, actions.SetPresence("Ganger", "out"))
    return street


async def test_a_piece_is_damaged_and_repaired_and_shows_both_its_numbers(street):
    async with playing(street) as gm:
        gm.controller.select(street.views.character("Éloïse").id)
        await gm.press("A", "-", "2", "enter")
        assert street.views.character("Éloïse").armour[0].wear == 2
        assert "0/3/0 (2/5/1)" in await gm.text()
        await gm.press("+")
        assert street.views.character("Éloïse").armour[0].wear == 0
        assert "(2/5/1)" not in await gm.text()


@pytest.mark.parametrize("ticked", [True, False])
async def test_a_new_campaign_has_automatic_wear_only_if_it_is_ticked(ticked):
    async with playing(None) as gm:
        await gm.press("n")
        await gm.fill(title="Rust", **{"armour.wears": ticked})
        await gm.press("enter")
        assert changed_rules(gm.controller.campaign) == ({"armour.wears": True} if ticked else {})


@pytest.mark.parametrize("is_player", [False, True])
async def test_the_attack_form_says_what_is_used_and_warns_of_too_few(street, is_player):
    arm(street, "Éloïse", 2)
    async with playing(street, app=players_app(street) if is_player else None) as user:
        user.controller.select(street.views.character("Éloïse").id)
        await user.press("a")
        shown = await user.text()
        assert "Carbine (2)" in shown
        assert "Uses 1 of 2 (Rounds) · Burst uses 3" in shown
        await user.fill(burst=True)
        assert "Éloïse has 2 of “Rounds”, and this takes 3." in await user.text()
    assert stock(street, "Éloïse") == {"Rounds": 2}


async def test_an_emptied_weapon_is_not_suggested_again(street):
    arm(street, "Éloïse", 1)
    play(street, actions.AddWeapon("Éloïse", "Stunner", {"damage": 2, "with": "firearm"}))
    carbine, stunner = street.views.character("Éloïse").weapons
    play(street, actions.Attack(["Ganger"], {}, "Éloïse", carbine.id), "attack=95")
    async with playing(street) as gm:
        gm.controller.select(street.views.character("Éloïse").id)
        await gm.press("a")
        assert gm.dialog["weapon"] == stunner.id


async def test_the_hit_form_has_no_ammunition_and_takes_an_empty_weapon(street):
    arm(street, "Éloïse", 0)
    async with playing(street) as gm:
        gm.controller.select(street.views.character("Bastien").id)
        await gm.press("h")
        assert "ammo" not in gm.dialog.values()
        await gm.fill(attacker=street.views.character("Éloïse").id)
        await gm.press("enter")
        assert gm.dialog is None


async def test_the_weapon_form_sets_the_ammunition_and_says_how_much_there_is(street):
    play(street, actions.AddItem("Ganger", "Rounds", 12))
    async with playing(street) as gm:
        ganger = street.views.character("Ganger")
        gm.controller.start(WeaponForm(gm.controller, ganger, ganger.weapons[0]).ask)
        await gm.settle()
        await gm.fill(ammo="Rounds")
        assert "Ganger has 12 of “Rounds”." in await gm.text()
        await gm.press("enter")
        gm.controller.select(ganger.id)
        assert "(12)" in await gm.text()
    assert street.views.character("Ganger").weapons[0].stock == 12


@pytest.mark.parametrize("fight_is_over", [False, True])
async def test_all_that_a_body_carries_is_looted_within_six_keys(fallen_ganger, fight_is_over):
    if fight_is_over:
        play(fallen_ganger, actions.EndFight())
    async with playing(fallen_ganger) as gm:
        assert "Menu ▸ Loot" in await gm.text()
        await gm.press(".", "l", "o", "enter")
        await gm.type("no")
        await gm.press("enter")
        assert gm.keys <= 6
        assert "Menu ▸ Loot" not in await gm.text()
    noor = fallen_ganger.views.character("Noor")
    assert noor.money == 40
    assert [thing.name for thing in (*noor.weapons, *noor.armour)] == ["Heavy pistol", "Jacket"]
    assert stock(fallen_ganger, "Noor") == {"Stim": 3}


async def test_what_is_unticked_stays_on_the_body(fallen_ganger):
    async with playing(fallen_ganger) as gm:
        await gm.run("table.loot")
        await gm.press("n", "o", "tab", "space", "b", "c", "enter")
        assert "Left behind: Heavy pistol, Jacket" in await gm.text()
        await gm.press("enter")
    ganger = fallen_ganger.views.character("Ganger")
    assert (ganger.money, len(ganger.weapons), len(ganger.armour)) == (0, 1, 1)


async def test_a_foe_who_fled_cannot_be_looted(street):
    play(street, actions.StartFight())
    play(street, actions.EndFight(["Ganger"]))
    async with playing(street) as gm:
        await gm.run("table.loot")
        assert gm.message == "Nobody who has fallen carries anything to take."


def wealth(campaign):
    return {character.name: (character.xp, character.money) for character in campaign.views.table().characters}


async def test_declining_the_award_at_the_end_of_a_game_session_takes_no_key(street):
    async with playing(street) as gm:
        await gm.press("S")
        assert "150 to 500" in await gm.text()
        await gm.press("enter")
        assert gm.dialog is None
    assert street.views.table().session.ended_at is not None
    assert set(wealth(street).values()) == {(0, 0)}


async def test_the_award_at_the_end_of_a_game_session_goes_to_the_party_and_belongs_to_the_session(street):
    async with playing(street) as gm:
        await gm.press("S")
        await gm.fill(xp="200", money="50")
        await gm.press("enter")
    assert wealth(street) == {"Éloïse": (200, 50), "Bastien": (200, 50), "Noor": (200, 50), "Ganger": (0, 0)}
    assert street.views.character("Noor", session=1).xp == 200


async def test_the_party_is_awarded_at_any_time(street):
    async with playing(street) as gm:
        await gm.run("award")
        await gm.press("tab", "7", "5", "enter")
    assert wealth(street) == {"Éloïse": (0, 75), "Bastien": (0, 75), "Noor": (0, 75), "Ganger": (0, 0)}
