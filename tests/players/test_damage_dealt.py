"""Players read the damage that the party dealt, in every game, and nothing of the NPC who took it."""

import pytest

from sequelae.campaign import Campaign, actions
from tests.game_files.conftest import SALT, game_in
from tests.support import as_player, play


def seen_hit(campaign):
    with as_player(campaign, "ana", "Ada") as player:
        return next(entry for entry in player.views.journal(limit=8) if entry.event.kind == "hit")


@pytest.fixture
def duel(fer):
    play(fer, actions.AddCharacter("Ada", {"re": 9, "sa": 9, "power": 10, "vigour": 15, "points": 50}))
    play(fer, actions.AddCharacter("Bo", {"re": 9, "sa": 9, "power": 8, "vigour": 15, "points": 50, "npc": True}))
    play(fer, actions.AddArmour("Bo", "Hauberk", "trunk", "6/3/4"))
    return fer


def test_silicium_shows_the_weapon_and_the_dice(silicium):
    play(silicium, actions.AddCharacter("Ada", {"endurance": 3, "points": 9}))
    play(silicium, actions.AddCharacter("Bo", {"endurance": 2, "points": 40, "npc": True}))
    shot = {"damage": 6, "with": "firearm", "double": True}
    play(silicium, actions.Hit(["Bo"], shot, attacker="Ada"), "location=40", "damage=2")
    hit = seen_hit(silicium)
    assert hit.detail == "damage dealt: weapon 6 + die 2 + doubled die 2 = 10"
    assert (hit.event.impact, hit.event.points, hit.event.rolls) == (None, None, ())
    play(silicium, actions.AddCharacter("Cy", {"endurance": 2, "points": 40, "npc": True}))
    with as_player(silicium, "ana", "Ada") as player:
        play(silicium, actions.Hit(["Bo"], shot, attacker="Cy"), "location=40", "damage=2")
        assert player.views.journal(limit=1)[0].detail == ""


def test_fer_et_verbe_shows_the_raw_damage(duel):
    blow = {"type": "slashing", "fixed": 4, "variable": 3, "margin": 2, "blow": "powerful"}
    play(duel, actions.Hit(["Bo"], blow, attacker="Ada", location="trunk"), "complication=99")
    assert seen_hit(duel).detail == "damage dealt: weapon 4 + power 10 + margin 6 = 20"


def test_a_softened_blow_does_not_give_away_the_parrys_power(duel):
    play(duel, actions.EditCharacter("Bo", {"melee": 6}))
    play(duel, actions.AddWeapon("Bo", "Club", {"type": "blunt", "fixed": 1}))
    blow = {"type": "slashing", "fixed": 4, "blow": "powerful", "skill": 9}
    outcome = play(duel, actions.Attack(["Bo"], blow, "Ada", defend="parry"), "attack=5", "defence=6", "location=40")
    assert next(event for event in outcome.events if event.kind == "hit").impact.raw < 14
    assert seen_hit(duel).detail == "damage dealt: blow 14"


def test_a_game_file_shows_the_dice(tmp_path):
    with Campaign.create(tmp_path / "salt.sequelae", game_in(SALT), seed=1) as salt:
        play(salt, actions.AddCharacter("Ada", {}))
        play(salt, actions.AddCharacter("Bo", {"npc": True}))
        play(salt, actions.Hit(["Bo"], {"damage": "d6+1"}, attacker="Ada"), "damage=2")
        assert seen_hit(salt).detail == "damage dealt: dice 2 + fixed 1 = 3"
