"""Conditions that incubate, and conditions that are kept from the players."""

from contextlib import closing

import pytest

import sequelae
from sequelae.campaign import Campaign, actions
from tests.support import as_player

DAY = 86_400


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "fever.sequelae"
    sequelae.run(path, "new", "--rules", "fer-et-verbe", "--seed", 1)
    sequelae.run(path, "add", "Ada", "points=20")
    return path


@pytest.fixture
def player(path):
    with closing(Campaign.open(path)) as campaign, closing(as_player(campaign)) as player:
        yield player


def give(path, *words):
    sequelae.run(path, "condition", "add", "Ada", *words)


def conditions(path):
    return sequelae.run(path, "show", "Ada")["conditions"]


def test_the_gm_sees_what_incubates_and_what_is_secret(path):
    give(path, "Rot", "--secret", "--onset", "2d", "--for", "3d", "--penalty", 2)
    (rot,) = conditions(path)
    assert (rot["name"], rot["label"]) == ("Rot", "Rot (incubating, secret)")
    assert (rot["starts_in"], rot["ends_in"]) == (2 * DAY, 5 * DAY)
    sequelae.run(path, "advance", "2d")
    (rot,) = conditions(path)
    assert (rot["label"], rot["starts_in"]) == ("Rot (secret)", None)


def test_a_player_sees_only_the_penalty_and_the_loss_until_it_is_revealed(path, player):
    give(path, "starving", "--secret", "--penalty", 2)
    sequelae.run(path, "advance", "2d")
    sheet = player.views.character("Ada")
    assert (sheet.points, sheet.penalty, sheet.conditions) == (14, -2, [])
    journal = repr(player.views.entries())
    assert "Ada loses 3" in journal
    assert "starving" not in journal
    assert "printed" not in journal
    sequelae.run(path, "condition", "reveal", "Ada", "starving")
    assert [condition.label for condition in player.views.character("Ada").conditions] == ["starving"]
    with pytest.raises(sequelae.Refused, match="not secret"):
        sequelae.run(path, "condition", "reveal", "Ada", "starving")


def test_a_players_own_action_leaves_secret_conditions_whole(path, player):
    give(path, "Rot", "--secret", "--penalty", 1, "--for", "3r")
    give(path, "Pox", "--secret", "--onset", "2d")
    before = conditions(path)
    player.perform(actions.EditCharacter(1, {"notes": "Tall"}))
    assert conditions(path) == before
    assert sequelae.run(path, "check")["ok"]


def test_a_secret_dose_of_a_known_condition_is_not_reported(path, player):
    give(path, "Rot")
    known = player.views.entries()
    give(path, "Rot", "--secret")
    assert player.views.entries() == known


def test_a_dose_that_has_incubated_first_takes_points_a_whole_interval_after_its_onset(path):
    give(path, "Rot", "--penalty", 1)
    give(path, "Rot", "--onset", "5d", "--loses", 1, "--every", "1d")
    sequelae.run(path, "advance", "5d")
    assert [condition["next_loss_in"] for condition in conditions(path)] == [DAY]


def test_ending_a_condition_also_ends_its_incubating_dose(path):
    give(path, "Rot")
    give(path, "Rot", "--onset", "5d")
    sequelae.run(path, "condition", "end", "Ada", "rot")
    assert conditions(path) == []


def test_a_deadly_incubating_condition_counts_in_the_gms_estimate(path):
    give(path, "Rot", "--secret", "--onset", "2d", "--loses", 10, "--every", "1h")
    assert sequelae.run(path, "prognosis", "Ada")["death_untreated"] == 1


def test_a_preset_disease_incubates(path):
    give(path, "marsh-fever", "--roll", "duration=4")
    assert [condition["starts_in"] for condition in conditions(path)] == [4 * DAY]
