"""Tracks other than the points, as the command line, a roster and a handout show and change them."""

import csv

import pytest


@pytest.fixture
def crew(cli):
    """A campaign without points, called `crew`, in which Vey has 4 stress and an NPC has 7."""
    script = """
        new --rules blades --seed 1
        add Vey insight=2 prowess=1 resolve=2
        add Bluecoat --npc
        correct Vey stress=+4
        correct Bluecoat stress=+7
    """
    assert cli("run crew -", script).code == 0


def track(cli, name, key, campaign="crew"):
    return cli(["show", campaign, name, "--json"]).value["tracks"][key]["value"]


def test_a_game_without_points_shows_none(cli, crew):
    sheet = cli("show crew Vey --json").value
    assert (sheet["points"], sheet["max_points"]) == (None, None)
    words = cli("show crew Vey").out
    assert "■■■■□□□□□ 4/9" in words
    assert "unhurt" in words
    assert "0/0" not in words + cli("show crew").out


@pytest.mark.parametrize(
    ("words", "stress"),
    [("stress=+2", 6), ("stress=-9", 0), ("stress=1 --reason miscounted", 1), ("STRESS==3 --reason miscounted", 3)],
)
def test_a_correction_sets_a_track_or_adds_to_it(cli, crew, words, stress):
    assert cli(f"correct crew Vey {words}").code == 0
    assert track(cli, "Vey", "stress") == stress


def test_a_track_can_be_named_by_its_label(cli, crew):
    assert cli("correct crew Vey 'healing clock=+2'").code == 0
    assert track(cli, "Vey", "clock") == 2


def test_the_rules_follow_from_a_corrected_track(cli, crew):
    assert cli("correct crew Vey stress=+5").code == 0
    assert (track(cli, "Vey", "stress"), track(cli, "Vey", "trauma")) == (0, 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("correct crew Vey points=+1", "There are: stress"),
        ("correct crew Vey stress=10 --reason miscounted", "from 0 to 9"),
        ("correct crew Vey stress=2", "Reason"),
        ("correct crew Vey clock=+1 'healing clock=+1'", "given twice"),
        ("condition crew add Vey poison --loses 1 --every 1h", "no pool of points"),
    ],
)
def test_a_bad_change_is_refused_with_its_cause(cli, crew, line, cause):
    result = cli(line)
    assert result.code != 0
    assert cause in result.err
    assert track(cli, "Vey", "stress") == 4


def test_a_roster_carries_tracks_out_and_back(cli, crew, tmp_path):
    roster = tmp_path / "roster.csv"
    assert cli(["export", "crew", str(roster)]).code == 0
    rows = list(csv.DictReader(roster.read_text(encoding="utf-8-sig").splitlines()))
    assert rows[0]["stress"] == "4"
    assert cli("new other --rules blades").code == 0
    assert cli("correct crew Vey stress=+1").code == 0
    for campaign in ("crew", "other"):
        assert cli(["import", campaign, str(roster)]).code == 0
        assert track(cli, "Vey", "stress", campaign) == 4


def test_a_copy_starts_fresh_and_a_traveller_does_not(cli, crew):
    assert cli("copy crew Vey Twin").code == 0
    assert track(cli, "Twin", "stress") == 0
    assert cli("new other --rules blades").code == 0
    assert cli("send crew Vey --to other").code == 0
    assert track(cli, "Vey", "stress", "other") == 4


def test_players_read_the_tracks_of_the_party_only(cli, crew):
    assert "4/9" in cli("sheet crew Vey --format md").out
    assert "Stress" not in cli("sheet crew Bluecoat --format md").out
    assert "7/9" in cli("sheet crew Bluecoat --format md --gm").out


def test_lost_points_of_a_location_hurt_but_spent_luck_does_not(cli):
    script = """
        new --rules d100 --seed 1
        add Bran str=12 con=12 siz=13 dex=11 int=12 pow=13 cha=9
        correct Bran luck=-1
    """
    assert cli("run keep -", script).code == 0
    assert "unhurt" in cli("show keep").out
    assert cli("correct keep Bran chest==-2 --reason miscounted").code == 0
    table = cli("show keep").out
    assert "chest -2/7" in table
    assert "unhurt" not in table
