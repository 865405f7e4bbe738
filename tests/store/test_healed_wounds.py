"""Healed wounds stay in the file until something names or lists them."""

import pytest

from sequelae.campaign import actions as do
from sequelae.campaign.chronicle.recap import character_recap, party_recap
from tests.reuse import played_once
from tests.store.support import add, refused, sql


def enter(campaign, state):
    campaign.perform(do.EnterWound("Kira", "trunk", "piercing", {"gravity": 1}, state))


@pytest.fixture
@played_once
def veteran(silicium):
    add(silicium)
    for state in ("healed", "stable", "healed", "healed"):
        enter(silicium, state)
    return silicium


def numbers(wounds):
    return [wound.number for wound in wounds]


def test_an_action_and_the_table_read_no_older_healed_wound(veteran):
    sql(veteran.path, "UPDATE wounds SET detail = 'not JSON' WHERE number IN (1, 3)")
    enter(veteran, "stable")
    assert numbers(veteran.views.table(healed=False).characters[0].wounds) == [2, 5]
    assert sql(veteran.path, "SELECT count(*) FROM wounds") == [(5,)]


def test_what_lists_wounds_has_them_all(veteran):
    views = veteran.views
    supposed = veteran.preview(do.WriteNote("Rain.")).views
    for sheet in (
        views.table().characters[0],
        views.character("Kira"),
        views.for_players().character("Kira"),
        supposed.character("Kira"),
        party_recap(views).patients[0].sheet,
        character_recap(views, "Kira").patients[0].sheet,
    ):
        assert numbers(sheet.wounds) == [1, 2, 3, 4]


def test_an_action_can_name_a_healed_wound(veteran):
    assert "is not unstable" in str(refused(veteran, do.GiveAid("Kira", options={"skill": 50}, wound=1)))
    assert "no wound #5" in str(refused(veteran, do.CorrectWound("Kira", 5, {"state": "stable"}, "slip")))
    veteran.perform(do.CorrectWound("Kira", 1, {"state": "stable"}, "slip"))
    assert numbers(veteran.views.table(healed=False).characters[0].wounds) == [1, 2]
    veteran.undo()
    assert [wound.state for wound in veteran.views.character("Kira").wounds] == ["healed", "stable", "healed", "healed"]
    assert veteran.check() == []
