"""Commands offer only what the game has."""

import pytest


@pytest.mark.parametrize(
    ("game", "key"),
    [("blades", "afflictions.slowdown"), ("fifth", "armour.only_best_counts"), ("d100", "armour.wears")],
)
def test_a_rule_that_the_game_never_reads_is_neither_listed_nor_set(cli, game, key):
    assert cli(f"new table --rules {game}").code == 0
    assert key not in cli("rules table").out
    assert "this game does not use it" in cli(f"rules table set {key}=true").err


def test_a_signed_loss_takes_temporary_points_first_and_armour_needs_no_locations(cli):
    script = "new --rules fifth\nadd Ada points=20\ncorrect ada temporary=+5\narmour ada Hide --protection 12/2"
    assert cli("run table -", script).code == 0
    assert "5 → 2" in cli("correct table ada points=-3").out
    assert "20 → 16" in cli("correct table ada points=-6").out
