"""The forms of attacks, hits and weapons show only the fields that apply, and aiming is one control."""

import pytest

from sequelae.campaign import Campaign, actions
from sequelae.cli import demos
from sequelae.exchange.rule_files import read_game
from sequelae.tui.flows import requests
from sequelae.tui.pages.armour.forms import WeaponForm
from tests.support import play
from tests.tui.driver import players_app, playing


def shown(user):
    """Return the keys of the form's fields that are displayed, including those under More."""
    return {key for key in user.dialog.initial if user.dialog.control(key).display}


async def count_with(gm, weapon):
    catalogue = {item.name: item.id for item in gm.controller.views.catalogue().weapons}
    await gm.fill(weapon=catalogue[weapon])
    return len(shown(gm))


@pytest.fixture
def fight(street):
    play(street, actions.CopyGear("weapons", None, "heavy-pistol", "Éloïse"))
    play(street, actions.StartFight())
    return street


async def test_silicium_shows_what_each_kind_of_attack_needs(fight):
    weapons = ("Heavy pistol", "Crossbow", "Stun baton", "Fists")
    async with playing(fight) as gm:
        await gm.press("a")
        assert [await count_with(gm, weapon) for weapon in weapons] == [20, 19, 18, 16]
        assert not shown(gm) & {"range", "cover", "burst", "stun", "ammo", "aim", "double"}
        await gm.press("escape", "h")
        assert [await count_with(gm, weapon) for weapon in weapons] == [13, 12, 13, 12]


async def test_an_electric_shock_needs_seven_fields_and_sends_nothing_stale(keep):
    weapons = ("Long sword", "Dagger", "Bow", "Fist")
    async with playing(keep) as gm:
        await gm.press("a")
        assert [await count_with(gm, weapon) for weapon in weapons] == [21, 20, 17, 18]
        await gm.press("escape", "h")
        assert [await count_with(gm, weapon) for weapon in reversed(weapons)] == [15, 13, 16, 17]
        await gm.fill(charge="20", sever=True)
        await gm.fill(type="electric", damage="8")
        assert shown(gm) == {"targets", "attacker", "weapon", "location", "type", "damage", "description"}
        options = gm.dialog.action().options
        assert {key: value for key, value in options.items() if value} == {"type": "electric", "damage": "8"}
        assert (options["fixed"], options["variable"]) == ("", "")  # These cancel the sword's own figures.


async def test_an_aimed_shot_at_the_head_takes_seven_keys_and_a_plain_attack_two(fight):
    async with playing(fight) as gm:
        await gm.press("a", *["down"] * 4, "h", "enter")
        assert (gm.dialog, gm.keys, fight.views.recent_hits()[0].location) == (None, 7, "head")
        await gm.press("u", "a", "enter")
        assert (gm.dialog, fight.views.recent_hits()[0].location) == (None, None)


async def test_one_control_spends_all_the_actions_of_aiming(fight):
    async with playing(fight) as gm:
        await gm.press("a")
        await gm.fill(location={"location": "head", "double": True, "aim": 1})
        attack = gm.dialog.action()
        assert (attack.location, attack.options["double"], attack.options["aim"]) == ("head", True, 1)
        assert "65 % to hit" in await gm.text()  # CT 55, and +10 for one action.
        await gm.fill(location=["location=head", "location=trunk"])
        await gm.press("enter")
        assert "Aim for “head” or for “trunk”, not both." in await gm.text()
        await gm.fill(location={"location": "head", "aim": 2}, burst=True)
        await count_with(gm, "Knife")
        assert gm.dialog.action().location == "head"
        assert not gm.dialog.action().options.keys() & {"aim", "burst"}


async def test_a_players_aim_reaches_the_gms_form(fight):
    async with playing(fight, app=players_app(fight, "ana", "Éloïse")) as player:
        await player.press("a")
        assert not shown(player) & {"aim", "double", "cramped", "damage"}
        await player.fill(location={"location": "head", "aim": 2})
        await player.press("enter")
    async with playing(fight) as gm:
        (request,) = gm.controller.requests.all()
        gm.app.key_queue.start(lambda: requests.edit(gm.controller, request))
        await gm.settle()
        attack = gm.dialog.action()
        assert (attack.location, attack.options["aim"]) == ("head", 2)


async def test_the_weapon_form_drops_what_it_hides_and_shows_what_was_stored(fight):
    play(fight, actions.AddWeapon("Noor", "Spitter", {"with": "firearm", "damage": 2, "source": "bite", "ammo": "Gas"}))
    noor = fight.views.character("Noor")
    async with playing(fight) as gm:
        gm.app.key_queue.start(WeaponForm(gm.controller, noor, noor.weapons[0]).ask)
        await gm.settle()
        assert {"source", "ammo"} <= shown(gm)
        await gm.fill(**{"with": "unarmed"})
        assert shown(gm) == {"name", "damage", "with", "type", "source", "uses"}
        await gm.press("enter")
    assert fight.views.character("Noor").weapons[0].options == {"with": "unarmed", "damage": 2, "source": "bite"}


async def test_a_game_file_asks_about_armour_only_for_damage_that_meets_it(tmp_path):
    game = read_game(demos.FOLDER / "salt-and-iron.toml")
    with Campaign.create(tmp_path / "salt.sequelae", game, seed=1) as campaign:
        play(campaign, actions.AddCharacter("Mab", {}))
        async with playing(campaign) as gm:
            await gm.press("h")
            await gm.fill(type="ball", damage="4", pierce="2")
            always = {"targets", "attacker", "weapon", "bonus", "location", "damage", "type", "description"}
            assert shown(gm) == always | {"pierce"}
            await gm.fill(type="fire")
            assert shown(gm) == always
            assert "pierce" not in gm.dialog.action().options


async def test_an_attack_that_names_no_weapon_counts_as_one_with_the_attackers_first(street):
    ganger = street.views.character("Ganger")
    play(street, actions.Hit(["Bastien"], {"damage": 1, "with": "firearm"}, ganger.id), "location=40", "damage=1")
    play(street, actions.Attack(["Bastien"], {}, ganger.id), "attack=99")
    async with playing(street) as gm:
        await gm.press("end", "a")
        assert gm.dialog.get_id("weapon") == ganger.weapons[0].id
