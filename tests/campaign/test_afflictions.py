"""Complications and sequelae in the GM's hands."""

import pytest

from sequelae.campaign import actions as do
from tests.store.support import add, dice, refused
from tests.support import facts

DAY = 86_400


@pytest.fixture
def kira(silicium):
    """Reads the sheet of a character with a stable wound, whose period is 10 days."""
    add(silicium, endurance=2, dex=50)
    silicium.perform(do.EnterWound("Kira", "left-arm", "blunt", {"gravity": 5}, state="stable"))
    return lambda: silicium.views.character("Kira")


def test_a_complication_halves_healing_until_it_is_cleared(silicium, kira):
    silicium.perform(do.SetComplication("Kira", 1, text="Fever"))
    assert (kira().wounds[0].complication.label, kira().wounds[0].next_in) == ("Fever", 20 * DAY)
    silicium.perform(do.SetComplication("Kira", 1))
    assert (kira().wounds[0].complication, kira().wounds[0].next_in) == (None, 10 * DAY)
    assert "no wound #2" in str(refused(silicium, do.SetComplication("Kira", 2, text="Fever")))


def test_a_complication_is_drawn_anew_or_named_in_french(silicium, kira):
    first, second = (
        facts(silicium.perform(do.DrawComplication("Kira", 1), dice(complication_table=[1])).events[0])["key"]
        for _n in "12"
    )
    assert first != second
    silicium.perform(do.SetComplication("Kira", 1, silicium.game.tables.complications[first].name.fr))
    assert kira().wounds[0].complication.key == first


def test_a_sequela_counts_until_it_is_cleared_and_then_stays_in_the_history(silicium, kira):
    silicium.perform(do.AddSequela("Kira", location="right-arm", label="Tremor", effects="Dex -5, Stealth -10"))
    assert (kira().stat("dex").effective, kira().stat("stealth").effects) == (50 - 5 - 25, -10)
    silicium.perform(do.EditSequela("Kira", 1, {"label": "Shakes", "effects": {"dex": -8}}))
    assert [(item.label, item.effects_text) for item in kira().sequelae] == [("Shakes", "Dex -8")]
    silicium.perform(do.ClearSequela("Kira", 1))
    assert (kira().stat("dex").effects, kira().sequelae, len(kira().former_sequelae)) == (0, [], 1)
    assert "no sequela #1" in str(refused(silicium, do.ClearSequela("Kira", 1)))


def test_an_effect_is_read_however_it_is_spaced(silicium, kira):
    for effects in ("Dex -5", "dex=-5", "Dex - 5", "Dex-5", "dex = −5 %", " DEX  -5, "):
        outcome = silicium.preview(do.AddSequela("Kira", location="head", label="Tic", effects=effects))
        assert facts(outcome.events[0])["effects"] == {"dex": -5}, effects
    for effects in ("Dex", "-5", "Dex much", "Endurance -1"):
        assert (
            refused(silicium, do.AddSequela("Kira", location="head", label="Tic", effects=effects)).field == "effects"
        )


def test_a_sequela_is_drawn_for_a_wound_and_drawn_again(silicium, kira):
    silicium.perform(do.AddSequela("Kira", wound=1), dice(sequela_table=[1]))
    silicium.perform(do.RedrawSequela("Kira", 1), dice(sequela_table=[1]))
    (new,), (old,) = kira().sequelae, kira().former_sequelae
    assert new.key != old.key
    assert (new.location, new.wound) == ("left-arm", 1)


def test_a_sequela_must_have_a_name_and_suit_its_place(silicium, kira):
    of_the_head = next(key for key, entry in silicium.game.tables.sequelae.items() if entry.parts == ["head"])
    assert refused(silicium, do.AddSequela("Kira", of_the_head, "trunk")).field == "location"
    assert refused(silicium, do.AddSequela("Kira", location="trunk")).field == "label"
    silicium.perform(do.AddSequela("Kira", location="trunk", label="Tattoo"))
    assert "nothing to roll on" in str(refused(silicium, do.RedrawSequela("Kira", 1)))
