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

import pytest

from sequelae.campaign import Campaign, actions
from sequelae.campaign.journal.filters import Filter
from tests.exchange.sheets import character
from tests.store.formats.make import kept

NOTE = 8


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
