"""The tiny game, which only its own file knows, on the command line, in a recap and in an export."""

from pathlib import Path

import pytest

from tests.rules import tiny_game

SCRIPT = """
new --rules tiny --seed 1
add Pip points=9 talons=2 first_aid=4
add Grol points=9 talons=5 --npc
armour pip scales --covers wing,belly --protection 1
weapon grol sting --force 5 --venom
session start Eyrie
attack pip --by grol --defend dodge --roll attack=10 --roll defence=12 --roll location=3
aid pip --by pip --medikit 2 --roll aid=10
expose grol --type poison --damage 1 --location maw
fall pip 2 --roll dodge=6
session end
"""


@pytest.fixture(autouse=True)
def eyrie(cli, monkeypatch):
    tiny_game.install(monkeypatch)
    assert cli("run eyrie - --json", SCRIPT).values


def test_it_has_its_own_body_armour_damage_tests_and_options(cli):
    pip, grol = cli("show eyrie --json").value["characters"]
    assert (pip["points"], pip["body"], pip["protection"]["wing"]) == (5, "wyvern", {"hide": 1})
    assert [(w["location"], w["type"], w["state"]) for w in pip["wounds"]] == [("wing", "poison", "stable")]
    assert grol["ongoing"][0]["text"].startswith("envenomed (maw)")
    log = cli("log eyrie").out
    assert ("attack 10 ≥ 10" in log, "defence 12 < 13" in log) == (True, True)
    assert "aile" in cli("show eyrie pip --lang fr").out
    assert [entry["kind"] for entry in cli("log eyrie --json --type poison --kind care").value] == ["bandage", "stable"]


def test_its_events_reach_recaps_and_players_as_it_declares(cli):
    told = {flag: cli(f"report eyrie --session 1 {flag}").out for flag in ("--gm", "--players")}
    assert ["Grol wounds Pip" in text for text in told.values()] == [True, True]
    assert ["stars frown" in text for text in told.values()] == [True, False]
    assert "bandage" not in told["--gm"]


def test_its_export_and_its_roster_come_back(cli):
    assert cli("run eyrie - --json", "export all.json\nexport roster.csv").values
    assert cli("restore copy all.json").code == 0
    assert cli("show copy --json").value == cli("show eyrie --json").value
    (*_made, table) = cli("run other - --json", "new --rules tiny\nimport roster.csv\nshow").values
    assert (table["characters"][0]["protection"]["belly"], Path("roster.csv").exists()) == ({"hide": 1}, True)
