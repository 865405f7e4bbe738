"""What a recap says lies ahead for a stable wound."""

import re

import pytest

from sequelae.campaign import actions
from sequelae.campaign.chronicle import party_recap
from tests.support import as_player, play, wound


@pytest.fixture
def ward(silicium):
    play(silicium, actions.AddCharacter("Ana", {"endurance": 3, "points": 7}))
    wound(silicium, "Ana", 4, state="stable")
    return silicium


def add_doctor(campaign, name, medicine, **more):
    play(campaign, actions.AddCharacter(name, {"endurance": 3, "points": 7, "medicine": medicine} | more))


def outlook(campaign):
    return party_recap(campaign.views).patients[0].outlook[1]


def players_outlook(campaign):
    with as_player(campaign) as player:
        return outlook(player)


def test_an_untended_wound_needs_a_doctor_and_the_best_gives_the_day(ward):
    add_doctor(ward, "Ben", 70)
    add_doctor(ward, "Noor", 150)
    # Every roll succeeds: four periods of 5 days less 5 % are 19 days, from the start of day 1.
    assert players_outlook(ward) == "Stable, needs a doctor · with Noor, likely healed by day 20"


@pytest.mark.parametrize("hidden", [False, True])
def test_an_npc_doctor_changes_nothing_in_the_players_copy(ward, hidden):
    without = players_outlook(ward)
    assert "with an outside doctor (Medicine 60), likely healed by day" in without
    add_doctor(ward, "Kessler", 150, npc=True, side="ally", hidden=hidden)
    assert players_outlook(ward) == without
    assert "with Kessler, likely healed by day 20" in outlook(ward)


def test_a_hopeless_doctor_is_passed_over(ward):
    add_doctor(ward, "Quack", 5)
    assert re.match("Stable, needs a doctor · with an outside doctor", players_outlook(ward))
    play(ward, actions.SetCare("Ana", "normal", "Quack"))
    assert re.match("Stable, needs a better doctor · with an outside doctor", players_outlook(ward))


def test_under_an_npc_the_players_figures_say_what_they_suppose(ward):
    add_doctor(ward, "Kessler", 150, npc=True, side="ally")
    play(ward, actions.SetCare("Ana", "normal", "Kessler"))
    assert players_outlook(ward).endswith("supposing Medicine 60")
    assert outlook(ward).startswith("normal care · heals 100 %, in 19 d on average")


def test_a_wound_that_heals_by_itself_needs_no_doctor(fer):
    play(fer, actions.AddCharacter("Ana", {}))
    play(fer, actions.EnterWound("Ana", "trunk", "slashing", {"grade": "light"}, "stable"))
    assert "heals 100 %, in 5 d" in players_outlook(fer)
