"""How faces of dice and signs of penalties are read from a command line and from files."""

from pathlib import Path

import pytest

GAME = """
title = "Mine"

[condition_presets]
fever = { penalty = 2 }
blessed = { penalty = +2, description = "Written as penalty = +2" }
"""


@pytest.fixture
def mine(cli, tmp_path):
    path = Path(tmp_path, "mine.toml")
    path.write_text(GAME, encoding="utf-8")
    assert cli(["new", "mine", "--rules", str(path)]).code == 0
    assert cli("run mine -", "add Ada points=100\nadd Bo points=100").code == 0


@pytest.mark.parametrize(
    ("targets", "damage", "values", "losses"),
    [
        ("ada", "3d6", "6,6,5", [17, 0]),
        ("ada", "3d6", "1,1,2", [4, 0]),
        ("ada", "3d6", "17", [17, 0]),
        ("ada", "2d6+d4", "5,3", [8, 0]),
        ("ada", "2d6+d4", "5,3,2", [10, 0]),
        ("ada bo", "2d6", "5,6", [5, 6]),
        ("ada bo", "2d6", "5,6,1,2", [11, 3]),
    ],
)
def test_a_roll_is_a_total_or_every_face(cli, mine, targets, damage, values, losses):
    result = cli(f"hit mine {targets} --damage {damage} --location trunk --roll damage={values}")
    assert (result.code, result.err) == (0, "")
    assert [100 - cli(f"show mine {name} --json").value["points"] for name in ("ada", "bo")] == losses


@pytest.mark.parametrize("values", ["6,6", "1,1", "6,6,5,4"])
def test_a_wrong_number_of_faces_is_refused(cli, mine, values):
    result = cli(f"hit mine ada --damage 3d6 --roll damage={values}")
    assert "each of its 3 faces" in result.err
    assert cli("show mine ada --json").value["points"] == 100


@pytest.mark.parametrize(("preset", "penalty"), [("fever", -2), ("blessed", 2)])
def test_a_game_files_preset_is_a_bonus_only_with_a_plus(cli, mine, preset, penalty):
    assert cli(f"condition mine add ada {preset}").code == 0
    assert cli("show mine ada --json").value["penalty"] == penalty


@pytest.mark.parametrize(("typed", "penalty"), [("3", -3), ("+3", 3)])
def test_a_house_rule_keeps_its_sign_through_a_file(cli, neon, tmp_path, typed, penalty):
    script = f"""
        rules set condition_presets.dazed.penalty={typed}
        rules export '{tmp_path}/rules.toml'
        undo
        rules import '{tmp_path}/rules.toml'
        condition add eloise dazed
        show eloise
    """
    assert cli("run neon - --json", script).values[-1]["penalty"] == penalty


def test_a_healing_time_may_be_dice_with_no_space(cli, mine):
    assert cli("wound mine ada --location head --grade light --heals-in 2d6days --roll healing=7").code == 0
    assert cli("run mine - --json", "advance 7d --through\nshow ada").values[-1]["wounds"][0]["state"] == "healed"
