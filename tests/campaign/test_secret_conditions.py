"""Conditions that incubate, and conditions that are kept from the players."""

from contextlib import closing

import pytest

import sequelae
from sequelae.campaign import Campaign, actions, agenda
from sequelae.rules.events.conditions import ConditionBegan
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


def seen_by(player):
    return player.views.character("Ada"), player.views.entries(), agenda(player.views)


def test_a_secret_dose_changes_nothing_that_players_read_until_it_is_revealed(path, player):
    give(path, "Rot", "--penalty", 2, "--for", "2d")
    known = seen_by(player)
    give(path, "Rot", "--secret", "--penalty", 1, "--for", "9d")
    assert seen_by(player) == known
    sequelae.run(path, "condition", "reveal", "Ada", "Rot")
    assert [(rot["label"], rot["ends_in"]) for rot in conditions(path)] == [("Rot", 9 * DAY)]


@pytest.mark.parametrize("secret_first", [True, False])
def test_a_stronger_secret_dose_is_felt_but_neither_shown_nor_added_to_the_known_one(path, player, secret_first):
    known = ["--penalty", 1, "--loses", 1, "--every", "1d", "--for", "50h", "--no-recovery"]
    secret = ["--secret", "--penalty", 3, "--loses", 3, "--every", "1d", "--for", "9d"]
    for dose in (secret, known) if secret_first else (known, secret):
        give(path, "Rot", *dose)
    (began,) = [entry.event for entry in player.views.entries() if entry.event.kind == ConditionBegan.kind]
    assert (began.penalty, began.loses, began.again) == (-1, 1, False)
    sequelae.run(path, "advance", "2d")
    sheet = player.views.character("Ada")
    assert (sheet.points, sheet.penalty, [rot.ends_in for rot in sheet.conditions]) == (14, -3, [7200])
    sequelae.run(path, "advance", "1d")
    sheet = player.views.character("Ada")
    assert (sheet.penalty, sheet.conditions) == (-3, [])


def test_a_player_reads_a_condition_that_ends_in_the_middle_of_a_round(path, player):
    sequelae.run(path, "add", "Bo", "points=20")
    sequelae.run(path, "fight", "start")
    sequelae.run(path, "turn")
    give(path, "Rot", "--for", "2r", "--penalty", 1)
    give(path, "Rot", "--for", "3r", "--penalty", 2, "--secret")
    assert player.views.character("Ada").penalty == -2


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
