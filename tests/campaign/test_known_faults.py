"""Faults that other trackers have had."""

from itertools import permutations

import pytest

from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign, Outdated
from tests.store.support import add, dice, refused, shoot, shot
from tests.support import facts

PIECES = [do.AddArmour("Kira", name, "trunk", f"9/{value}/9") for name, value in [("vest", 5), ("coat", 1), ("pad", 2)]]


@pytest.fixture(autouse=True)
def kira(silicium):
    add(silicium)
    return lambda: silicium.views.character("Kira")


def test_a_sum_names_its_pieces_whatever_the_order_of_dressing(silicium):
    for pieces in permutations(PIECES):
        outcome = silicium.preview(do.Batch([*pieces, shot(damage=10)]), dice(damage=[4]))
        assert outcome.entries[-1].detail == (
            "10 - (Endurance 3 + ballistic 8 [vest 5 + pad 2 + coat 1 (house rule)]) + d6 4 = 3 · points 6 → 3"
        )


def test_a_preview_confirmed_twice_makes_one_wound(silicium, kira):
    hit, answers = shot(damage=10), dice(damage=[1])
    preview = silicium.preview(hit, answers)
    silicium.perform(hit, answers, expect=preview)
    with pytest.raises(Outdated) as caught:
        silicium.perform(hit, answers, expect=preview)
    assert facts(caught.value.preview.events[0])["before"] == 0
    assert len(kira().wounds) == 1


def test_a_preview_is_outdated_only_by_what_changes_its_result(silicium):
    preview = silicium.preview(shot())
    silicium.perform(do.WriteNote("Rain"))
    silicium.perform(PIECES[0])
    with pytest.raises(Outdated):
        silicium.perform(shot(), expect=preview)
    silicium.undo()
    assert silicium.perform(shot(), expect=preview).events == preview.events


def test_two_criticals_keep_two_clocks_and_the_worse_penalty(silicium, kira):
    shoot(silicium, 10)
    shoot(silicium, 2)
    assert ([wound.next_in for wound in kira().wounds], kira().penalty) == ([3600, 5 * 3600], -20)
    silicium.perform(do.CorrectWound("Kira", 1, {"state": "healed"}, "nanites"))
    assert kira().penalty == -10


def test_a_scar_outlives_a_later_wound_in_its_place(silicium, kira):
    silicium.perform(do.AddSequela("Kira", location="trunk", label="Old burn"))
    shoot(silicium, 7)
    silicium.perform(do.GiveAid("Kira", options={"skill": 90}, wait=True), dice(aid=[1], complication=[99]))
    silicium.perform(do.Advance("10d"), dice(healing=[1]))
    assert (kira().wounds[0].state, [sequela.label for sequela in kira().sequelae]) == ("healed", ["Old burn"])


def test_three_rounds_are_three_rounds_for_ten_fighters_and_outlast_the_fight(silicium, kira):
    silicium.perform(do.CopyCharacter("Kira", copies=9))
    silicium.perform(do.StartFight())
    shoot(silicium, 15, delay=[3])
    for action in (do.NextRound(), do.NextRound(), do.EndFight(), do.StartFight()):
        assert silicium.perform(action).danger is None
    assert (kira().points, kira().wounds[0].next_in) == (0, 3)
    assert silicium.perform(do.NextRound()).danger.at == 9


def test_a_long_wait_stops_before_a_roll_that_could_kill(silicium, kira):
    shoot(silicium, 10)
    outcome = silicium.perform(do.Batch([do.Advance("3w"), do.Advance("3w")]), dice(death=[1]))
    assert (outcome.clock, outcome.danger.name, kira().status) == (3599, "Kira", "conscious")
    silicium.perform(do.Advance("3w", risks=1), dice(death=[1]))
    assert kira().status == "dead"


def test_two_terminals_add_up_their_damage(silicium, kira):
    silicium.perform(do.EditCharacter("Kira", {"points": 10}))
    with Campaign.open(silicium.path) as other:
        other.views.table()
        shoot(silicium, 3)
        shoot(other, 4)
        assert kira().points == other.views.character("Kira").points == 3


def test_a_form_left_open_never_overwrites_a_newer_change(silicium):
    for action in (
        PIECES[0],
        do.AddWeapon("Kira", "pistol", {"damage": 5, "with": "firearm"}),
        do.AddSequela("Kira", location="head", label="Tic"),
        do.StartSession(),
    ):
        silicium.perform(action)
    for action, subject, key, shown, theirs, mine in [
        (do.EditCharacter, ["Kira"], "notes", "", "theirs", "mine"),
        (do.EditCharacter, ["Kira"], "endurance", "3", 4, 5),
        (do.EditCharacter, ["Kira"], "dex", None, 40, 50),
        (do.EditArmour, ["Kira", 1], "protection", [9, 5, 9], "1/1/1", "2/2/2"),
        (do.EditArmour, ["Kira", 1], "covers", ["trunk"], "head", "legs"),
        (do.EditWeapon, ["Kira", 1], "damage", 5, 6, 7),
        (do.EditSequela, ["Kira", 1], "effects", {}, "Dex -5", "Dex -9"),
        (do.EditSession, [1], "title", "", "Docks", "Roofs"),
    ]:
        silicium.perform(action(*subject, {key: theirs}, expected={key: shown}))
        error = refused(silicium, action(*subject, {key: mine}, expected={key: shown}))
        assert (error.field, "while you were editing" in str(error)) == (key, True)
