"""The attack form, the bestiary and encounters, within their key budgets."""

import pytest

from sequelae.campaign import Campaign, Habits, actions
from tests.reuse import played_once
from tests.rules import tiny_game
from tests.support import facts, play
from tests.tui.driver import playing
from tests.tui.test_table import events


async def words(gm):
    return " ".join((await gm.text()).replace("│", " ").split())


@pytest.fixture
@played_once
def fight(street):
    """It is Éloïse's turn, and she has a pistol. The ganger dodges on Dex 40."""
    play(street, actions.CopyGear("weapons", None, "heavy-pistol", "Éloïse"))
    play(street, actions.EditCharacter("Ganger", {"dex": 40}))
    play(street, actions.StartFight())
    return street


def likely(campaign, name):
    views = campaign.views
    habits = Habits(campaign.game, views.table(), views.recent_hits(), lambda who: views.catalogue(who).weapons)
    key = views.character(name).id
    weapon = habits.weapons(key)[habits.weapon(key, borrow=False)[0]]
    return views.character(habits.target(key)).name, weapon.name, weapon.origin is None


def test_the_likely_target_is_the_last_one_while_they_stand(fight):
    play(fight, actions.AddCharacter("Boss", {"endurance": 2, "points": 5, "i": 90, "npc": True}))
    assert likely(fight, "Éloïse") == ("Boss", "Heavy pistol", True)
    assert likely(fight, "Bastien") == ("Ganger", "Fists", False)  # Who has just shot at him.
    # Named by the starter set's key, the pistol is still her own.
    play(fight, actions.Attack(["Ganger"], {}, "Éloïse", "heavy-pistol"), "attack=99")
    assert likely(fight, "Éloïse") == ("Ganger", "Heavy pistol", True)
    play(fight, actions.SetPresence("Ganger", "out"))
    assert likely(fight, "Éloïse")[0] == "Boss"


async def test_an_attack_with_a_dodge_and_real_dice_is_one_undo_step(fight):
    async with playing(fight, real_dice=True) as gm:
        gm.controller.select(fight.views.character("Éloïse").id)
        await gm.press("a", "down", "d", "=")
        # 55 % to hit, and the dodge fails 60 times in 100.
        assert "55 % to hit CT 55" in await words(gm)
        assert "lands 33 %" in await words(gm)
        await gm.assert_dialog_fits()
        await gm.press("enter")
        assert "Heavy pistol against Ganger Roll for: attack · 55 or less" in await words(gm)
        assert gm.dialog.heading == "Éloïse rolls d100"
        await gm.press(*"34", "enter")
        assert gm.dialog.heading == "Ganger rolls d100"
        await gm.press(*"71", "enter", *"15", "enter")
        assert "Ganger · Éloïse hits · right arm Roll for: damage" in await words(gm)
        await gm.press("1")
        # 6 - Endurance 2 + 1 is all of his 5 points.
        assert (gm.dialog, fight.views.character("Ganger").points, gm.keys) == (None, 0, 15)
        await gm.press("u")
        assert (fight.views.character("Ganger").points, fight.views.table().actor.name) == (5, "Éloïse")


async def test_modifiers_follow_the_weapon_and_a_refusal_opens_what_is_folded(fight):
    async with playing(fight, size=(50, 24)) as gm:
        gm.controller.select(fight.views.character("Ganger").id)
        await gm.press("a")
        await gm.assert_dialog_fits()
        await gm.press(*["down"] * 5, "l", "down", "down", *"+5")
        assert "40 % to hit" in await words(gm)  # 55, -20 at long range, +5.
        await gm.press(*["up"] * 4, *"kat")
        assert "range" not in gm.dialog.action().options
        await gm.press("enter")
        assert "Éloïse has no CC" in await words(gm)
        assert gm.app.focused is gm.dialog.control("skill").box
        await gm.press(*"60")
        assert "65 % to hit" in await words(gm)


async def test_a_hidden_attacker_is_revealed_with_one_key(keep):
    play(keep, actions.AddCharacter("Lurker", {"melee": 7, "npc": True, "hidden": True}))
    play(keep, actions.CopyGear("weapons", None, "dagger", "Lurker"))
    async with playing(keep) as gm:
        gm.controller.select(keep.views.character("Lurker").id)
        for key, hidden in (("enter", True), ("r", False)):
            await gm.press("a", "enter", key)
            assert (gm.dialog, keep.views.character("Lurker").hidden) == (None, hidden)
        assert [event.audience for event in events(keep, "attack")] == ["gm", "npc"]


async def test_a_third_game_attacks_in_the_same_form(monkeypatch, tmp_path):
    tiny_game.install(monkeypatch)
    with Campaign.create(tmp_path / "tiny.sequelae", "tiny", seed=1) as campaign:
        for name, npc in (("Pip", False), ("Owl", True)):
            play(campaign, actions.AddCharacter(name, {"grit": 9, "talons": 4, "npc": npc}))
        play(campaign, actions.AddWeapon("Pip", "Beak", {"force": 2}))
        async with playing(campaign) as gm:
            await gm.press("a", "down", "s")
            # d20 + 4 reaches 15 half of the time, for each of them.
            assert "50 % to hit" in await words(gm)
            assert "lands 25 %" in await words(gm)
            await gm.press("enter")
            assert facts(events(campaign, "attack")[0])["weapon"] == "Beak"


async def test_an_encounter_is_prepared_from_templates_and_started_in_two_keys(keep):
    views = keep.views
    async with playing(keep) as gm:
        await gm.press("E", "i")
        assert "add one to the bestiary first" in await words(gm)
        await gm.press("escape", "B", "k", "enter", "i", *"Wolf")
        await gm.fill(body="quadruped", side="neutral")
        await gm.assert_dialog_fits()
        await gm.press("enter")
        await gm.assert_dialog_fits()
        assert [(one.name, one.body.key, one.side) for one in views.bestiary()] == [
            ("Konrad", "humanoid", "foe"),
            ("Wolf", "quadruped", "neutral"),
        ]
        await gm.press("A")
        assert (gm.app.main.tab.id, gm.controller.selected.name) == ("armour", "Wolf")
        await gm.press("t", "E", "i", *"Pack", "tab", "w", "tab", "3", "enter", "escape", "B", "down", "x", "y")
        assert "Wolf is part of an encounter: Pack" in await words(gm)
        await gm.press("escape", "E", "h")
        assert [(one.name, one.hidden) for one in views.table().characters[2:]] == [
            (f"Wolf H{number}", True) for number in (1, 2, 3)
        ]
        assert (gm.dialog, views.table().round) == (None, 1)
        await gm.press("E", "x", "y", "escape", "B", "enter", "2", "enter")
        assert ([one.name for one in views.table().characters[5:]], views.encounters()) == (
            ["Konrad 1", "Konrad 2"],
            [],
        )


async def test_a_grenade_has_one_roll_for_three_targets(fight):
    play(fight, actions.CopyCharacter("Ganger", copies=2))
    async with playing(fight) as gm:
        await gm.press("a", "space", "e", "f", "enter", "down", "down", "down", "f", "r", "enter")
        (attack,) = events(fight, "attack")
        assert [target["name"] for target in facts(attack)["targets"]] == ["Ganger", "Ganger 1", "Ganger 2"]
        assert (attack.weapon, gm.dialog, gm.keys) == ("Frag grenade", None, 11)
