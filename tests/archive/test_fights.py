"""The telling of fights: who took part, why they left, the order of things, and the GM's own words."""

from pathlib import Path

import pytest

import sequelae
from sequelae.campaign import actions as do
from sequelae.campaign.actions.retelling import RetellFight
from sequelae.campaign.chronicle import Chronicle, party_recap
from sequelae.campaign.chronicle.sources import Sources
from sequelae.errors import Refused
from sequelae.i18n import speaking
from sequelae.rules.wording.looks import recorded_look
from sequelae.text import capitalised
from tests.archive.test_chronicle import brawl, fire, texts  # noqa: F401
from tests.store.support import add, dice
from tests.tui.driver import playing

# ruff: noqa: F811


def told(campaign):
    """Return the passages of the first game session, as the players read them."""
    return texts(Chronicle(campaign.views.for_players()).chapter(1))


@pytest.mark.parametrize(
    ("reason", "words"),
    [("flees", "flees"), ("surrenders", "surrenders"), ("down", "is down"), (None, "is out of the fight")],
)
def test_someone_who_is_marked_out_leaves_for_the_recorded_reason_and_is_not_brought_down(brawl, reason, words):
    fire(brawl, "Kira", "Rat 1", damage=4)
    brawl.perform(do.SetPresence("Rat 1", "out", reason))
    assert told(brawl) == [f"Kira faces Rat 1. Kira hits Rat 1 in the trunk. Rat 1 {words}."]


def test_an_unknown_reason_is_refused(brawl):
    with pytest.raises(Refused, match="flees"):
        brawl.perform(do.SetPresence("Rat 1", "out", "bored"))


def test_an_ally_who_is_hit_is_no_foe(brawl):
    sequelae.run(brawl.path, "edit", "Rat 2", "side=ally")
    fire(brawl, "Kira", "Rat 2", damage=4)
    fire(brawl, "Kira", "Rat 1", damage=4)
    assert told(brawl) == [
        "Kira and Rat 2 face Rat 1. Friendly fire: Kira hits Rat 2 in the trunk. Kira hits Rat 1 in the trunk."
    ]


def test_a_fight_of_misses_names_its_fighters(brawl):
    shot = ["--skill", 10, "--damage", 4, "--with", "firearm", "--roll", "attack=85"]
    sequelae.run(brawl.path, "attack", "Rat 1", "--by", "Kira", *shot)
    assert told(brawl) == ["Kira faces Rat 1. Kira attacks Rat 1 and misses."]
    assert Chronicle(brawl.views).chapter(1).cast_line == "Cast: Kira and Rat 1"


def test_players_learn_nothing_of_a_hidden_attacker(brawl):
    add(brawl, "Vesper", npc=True, hidden=True)
    fire(brawl, "Vesper", "Kira", damage=4)
    players = brawl.views.for_players()
    assert "Vesper" not in repr(Chronicle(players).chapter(1))
    assert {entry.event.by_side for entry in players.journal()} == {None}
    assert texts(Chronicle(brawl.views).chapter(1))[0].startswith("Kira faces Vesper.")


def test_a_weapon_is_part_of_the_sentence(brawl):
    sequelae.run(brawl.path, "weapon", "Kira", "Old pistol", "--damage", 4, "--with", "firearm")
    sequelae.run(brawl.path, "hit", "Rat 1", "--by", "Kira", "--weapon", "Old pistol", "--roll", "damage=1")
    assert told(brawl) == ["Kira faces Rat 1. Kira hits Rat 1 in the trunk with a shot from an old pistol."]


def test_a_note_in_mid_fight_stands_at_its_place(brawl):
    fire(brawl, "Kira", "Rat 1", damage=4)
    brawl.perform(do.WriteNote("The rat begs."))
    fire(brawl, "Kira", "Rat 1", "head", 40)
    assert told(brawl) == ["Kira faces Rat 1. Kira hits Rat 1 in the trunk.", "The rat begs.", "Kira kills Rat 1."]
    with speaking("fr"):
        assert Chronicle(brawl.views).chapter(1).passages[2].title.endswith("suite")


def test_the_cast_has_a_fighter_who_was_never_hit_and_nobody_who_only_lay_dead(brawl):
    fire(brawl, "Kira", "Rat 1", "head", 40)
    brawl.perform(do.Batch([do.EndSession(), do.StartSession(), do.EndFight(), do.StartFight()]))
    assert Chronicle(brawl.views).chapter(2).cast_line == "Cast: Kira"


def test_the_gm_retells_a_fight_and_restores_the_automatic_telling(brawl):
    wrong = brawl.perform(do.Hit(["Rat 2"], {"damage": 4, "with": "firearm"}, "Kira"), dice(damage=[1])).action_id
    fire(brawl, "Kira", "Rat 1", damage=4)
    brawl.perform(RetellFight("A first draft."))
    brawl.perform(RetellFight("Kira clears the sewer."))
    brawl.perform(do.StrikeOut(wrong, "wrong target"))
    players = brawl.views.for_players()
    assert texts(party_recap(players).chapters[0]) == ["Kira clears the sewer."]
    assert "draft" not in repr(list(players.journal()))
    sequelae.run(brawl.path, "fight", "retell", "")
    assert told(brawl) == ["Kira faces Rat 1. Kira hits Rat 1 in the trunk."]
    with pytest.raises(Refused, match="Action 1 did not start a fight"):
        brawl.perform(RetellFight("Words", 1))


async def test_e_on_a_fight_retells_it_starting_from_what_the_players_read(brawl):
    add(brawl, "Vesper", npc=True, hidden=True)
    fire(brawl, "Vesper", "Kira", damage=4)
    (automatic,) = told(brawl)
    async with playing(brawl) as gm:
        await gm.press("j", "enter", "e", "!", "ctrl+s")
        (retold,) = told(brawl)
    assert ("!" in retold, retold.replace("!", "")) == (True, automatic)


async def test_the_app_asks_why_someone_leaves(brawl):
    async with playing(brawl) as gm:
        gm.controller.select(brawl.views.character("Rat 1").id)
        await gm.run("table.out-reason")
        await gm.press("down", "enter")
        assert told(brawl)[0].endswith("Rat 1 surrenders.")


def test_a_strangler_is_among_the_foes(brawl):
    sequelae.run(brawl.path, "expose", "Kira", "--type", "blunt", "--damage", 2, "--location", "trunk", "--by", "Rat 2")
    assert told(brawl)[0].startswith("Kira faces Rat 2.")


def test_a_stopped_heart_is_given_its_cause(brawl):
    shock = do.Hit(["Kira"], {"damage": 9, "with": "firearm", "type": "electric"}, "Rat 1", location="trunk")
    brawl.perform(shock, dice(damage=[1], heart=[100], unconscious=[100], delay=[6]))
    assert "The electric shock from Rat 1 stops Kira's heart." in told(brawl)[0]


def test_a_strangling_is_told_with_its_harm_its_place_and_its_end(brawl):
    sequelae.run(brawl.path, "expose", "Kira", "--type", "blunt", "--damage", 3, "--location", "head", "--by", "Rat 2")
    sequelae.run(brawl.path, "round", "--roll", "damage=1")
    sequelae.run(brawl.path, "release", "Kira")
    assert told(brawl)[0].endswith(
        "Rat 2 seizes Kira by the throat. The grip hurts Kira in the head. The grip on Kira loosens."
    )
    with speaking("fr"):
        assert told(brawl)[0].endswith("L'étreinte meurtrit Kira à la tête. L'étreinte qui retenait Kira se relâche.")
        assert not any("étau" in entry.text for entry in brawl.views.journal())


@pytest.mark.parametrize(("blows", "words"), [(2, "again"), (3, "2 more times")])
def test_repeated_blows_that_leave_no_wound_are_counted(brawl, blows, words):
    for _blow in range(blows):
        fire(brawl, "Rat 1", "Kira", damage=3)
    assert told(brawl) == [f"Kira faces Rat 1. Rat 1 hits Kira in the trunk. Rat 1 hits Kira {words}."]


def test_a_blow_that_does_no_harm_is_told(brawl):
    fire(brawl, "Rat 1", "Kira", damage=1)
    assert told(brawl) == ["Kira faces Rat 1. Rat 1 hits Kira but does no harm."]


def test_a_shock_that_stops_the_heart_of_an_npc_is_told_to_the_gm_alone(brawl):
    shock = do.Hit(["Rat 1"], {"damage": 9, "with": "firearm", "type": "electric"}, "Kira", location="trunk")
    brawl.perform(shock, dice(damage=[1], heart=[100], unconscious=[100], delay=[6]))
    assert "The electric shock from Kira stops Rat 1's heart." in texts(Chronicle(brawl.views).chapter(1))[0]
    assert "heart" not in told(brawl)[0]


def test_a_growing_burn_is_described_as_it_was_at_each_time(brawl):
    fuel = ["--type", "fire", "--damage", 9, "--fed", "--location", "trunk", "--by", "Rat 2"]
    sequelae.run(brawl.path, "expose", "Kira", *fuel)
    for _round in range(4):
        sequelae.run(brawl.path, "round", "--roll", "damage=1", "--roll", "unconscious=100", "--roll", "delay=6")
    records = [entry.event for entry in brawl.views.journal() if entry.event.kind == "critical"]
    first = capitalised(recorded_look(records[0], Sources(brawl.views).game, records[0].looks))
    depth = brawl.views.character(1).wounds[0].look.partition(": ")[2]
    assert depth not in first
    story = told(brawl)[0]
    assert f"Rat 2 sets Kira on fire. Kira takes a bad wound in the trunk. {first}." in story
    assert f"Kira's wound in the trunk gets worse: {depth}." in story
    assert brawl.views.wound_history(1, 1)[0].text == "Rat 2 sets Kira on fire (trunk)"
    burn = brawl.views.story(1, wound=1)
    assert burn.exposure == "Rat 2 sets Kira on fire"
    assert burn.blow.event.cause == "exposure"


def test_the_wound_of_a_fall_has_its_severity(brawl):
    sequelae.run(brawl.path, "fall", "Kira", 9, "--location", "trunk", "--roll", "damage=1")
    assert "Kira takes a terrible wound in the trunk." in told(brawl)[0]


def test_french_names_fighters_targets_and_killers_plainly(brawl):
    shot = ["--skill", 10, "--damage", 4, "--with", "firearm", "--roll", "attack=85"]
    sequelae.run(brawl.path, "attack", "Rat 1", "Rat 2", "--by", "Kira", *shot)
    fire(brawl, "Kira", "Rat 1", "head", 40)
    with speaking("fr"):
        assert any("Rat 1 et Rat 2" in entry.text for entry in brawl.views.journal() if entry.event.kind == "attack")
        assert Chronicle(brawl.views).memorial()[0].text.endswith(", victime de Kira.")


@pytest.mark.parametrize("demo", ["neon-rain", "pluie-de-neon", "les-marches-de-cendre"])
def test_the_demos_say_why_each_npc_leaves_a_fight(demo):
    script = Path(__file__).parents[2] / "campaigns" / f"{demo}.txt"
    exits = [line for line in script.read_text(encoding="utf-8").splitlines() if line.startswith("out ")]
    assert exits
    assert all("--reason" in line for line in exits)
