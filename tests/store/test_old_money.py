"""What format 3 does to skills called money or xp, and to the grenades of older campaigns.

`purses-2.sequelae` was made by the release of format 2, from this script. Each line is an action, numbered from 1.

    new --rules silicium --seed 1 --title Purses
    add Ana endurance=3 points=10 ct=50 money=300 XP=40 Pilot=30
    add Bo endurance=3 points=30 Argent=7 xp=1 Experience=2
    session start One
    edit Ana money=450
    session end
    session start Two
    note first
    edit Ana money=120 Pilot=35
    weapon Ana Frag --damage 5 --with grenade
    attack Bo --by Ana --roll attack=99
    attack Bo --by Ana --roll attack=99
    # Another campaign sends Cy, who has a vest and money=60.
    edit Ana XP=
"""

import sqlite3
from contextlib import closing

import pytest

from sequelae.campaign import Campaign, actions
from sequelae.campaign.journal.filters import Filter
from sequelae.rules.events.characters import Arrived
from tests.exchange.sheets import character
from tests.store.formats.make import kept

NOTE = 8
ARRIVAL = 13


@pytest.fixture
def purses(tmp_path):
    with Campaign.open(kept("purses-{}", 2, tmp_path)) as campaign:
        yield campaign


def wealth(campaign, name):
    found = character(campaign, name)
    return found.money, found.xp, found.skills


def test_the_skills_become_the_new_fields(purses):
    assert wealth(purses, "Ana") == (120, 0, {"Pilot": 35})
    assert wealth(purses, "Bo") == (7, 1, {"Experience": 2})
    assert purses.check() == []


def test_a_second_skill_for_experience_can_still_be_removed(purses):
    purses.perform(actions.EditCharacter("Bo", {"Experience": ""}))
    assert wealth(purses, "Bo") == (7, 1, {})


def test_past_sheets_and_the_journal_keep_the_old_amounts(purses):
    then = purses.views.character("Ana", session=1)
    assert (then.money, then.xp) == (450, 40)
    assert any("300 → 450" in entry.detail for entry in purses.views.entries(Filter()))


def test_undo_goes_back_through_every_amount_and_redo_returns(purses):
    seen = []
    for _action in range(12):
        purses.undo()
        if wealth(purses, "Ana")[:2] not in seen:
            seen.append(wealth(purses, "Ana")[:2])
    assert seen == [(120, 40), (450, 40), (300, 40)]
    for _action in range(12):
        purses.redo()
    assert wealth(purses, "Ana") == (120, 0, {"Pilot": 35})


def test_striking_out_an_old_action_changes_nobodys_possessions(purses):
    purses.perform(actions.StrikeOut(NOTE))
    assert wealth(purses, "Ana") == (120, 0, {"Pilot": 35})
    assert wealth(purses, "Cy") == (60, 0, {})
    ana = character(purses, "Ana")
    assert (ana.items, "ammo" in ana.weapons[0].options) == ([], False)
    assert purses.check() == []


def test_striking_out_plays_an_old_arrival_again(purses):
    before = character(purses, "Cy")
    purses.perform(actions.StrikeOut(NOTE))
    with closing(sqlite3.connect(purses.path)) as connection:
        query = "SELECT kind FROM events WHERE action_id = ? AND replayed_by IS NOT NULL"
        replayed = connection.execute(query, [ARRIVAL]).fetchall()
    assert (Arrived.kind,) in replayed
    after = character(purses, "Cy")
    assert (after.id, after.money, after.armour) == (before.id, 60, before.armour)
    assert len(after.armour) == 1


def test_an_old_note_can_be_edited_and_the_edit_survives_a_striking_out(purses):
    (note,) = purses.views.notes()
    purses.perform(actions.EditNote(note.id, {"text": "reworded"}))
    purses.perform(actions.StrikeOut(NOTE + 1))
    assert [note.text for note in purses.views.notes()] == ["reworded"]
    assert not purses.views.for_players().journal(search="first")
    assert purses.check() == []
