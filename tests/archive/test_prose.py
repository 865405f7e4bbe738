"""The wording of the chronicle: pronouns, changes of care and the turning points of a convalescence."""

import pytest

from sequelae import run
from sequelae.errors import Refused


@pytest.fixture
def play(tmp_path):
    def command(*words):
        return run(tmp_path / "prose.sequelae", *words)

    command("new", "--rules", "silicium", "--seed", "1")
    command("add", "Kira", "endurance=3", "points=7", "pronouns=elle")
    return command


def test_pronouns_are_read_in_either_language_copied_and_removed(play):
    play("copy", "Kira", "Twin")
    assert play("show", "Twin")["pronouns"] == "she"
    play("edit", "Twin", "pronouns=they/them")
    assert play("show", "Twin")["pronouns"] == "they"
    play("edit", "Twin", "pronouns=")
    assert play("show", "Twin")["pronouns"] == ""
    with pytest.raises(Refused, match="Pronouns"):
        play("edit", "Twin", "pronouns=blue")


def test_pronouns_come_back_from_a_spreadsheet(play, tmp_path):
    play("export", tmp_path / "party.csv")
    play("edit", "Kira", "pronouns=he")
    play("import", tmp_path / "party.csv")
    assert play("show", "Kira")["pronouns"] == "she"


def test_a_pronoun_follows_only_a_sentence_about_the_same_character(play):
    play("add", "Bo", "endurance=3", "points=7")
    play("session", "start")
    for name, place in (("Kira", "squat"), ("Kira", "hospital"), ("Bo", "squat"), ("Bo", "hospital")):
        play("care", name, "--place", place)
    play("care", "Kira", "--place", "private-clinic")
    assert (
        "Kira convalesces in a squat. She convalesces in a hospital. Bo convalesces in a squat. "
        "Bo convalesces in a hospital.\n\nKira convalesces in a private clinic."
    ) in play("report")["text"]


def test_a_level_of_care_is_named_only_when_it_changes(play):
    play("care", "Kira", "normal", "--skill", "50")
    play("care", "Kira", "normal", "--skill", "60")
    journal = str(play("log"))
    assert journal.count("Kira now receives normal care") == 1
    assert "New arrangements are made for Kira's care" in journal


def test_a_convalescence_tells_its_place_and_its_debt_but_not_its_bills(play):
    play("session", "start")
    play("wound", "Kira", "--location", "trunk", "--type", "blunt", "--gravity", "2", "--stable")
    play("care", "Kira", "--place", "hospital")
    play("advance", "3d")
    recap = str(play("report"))
    assert "convalesces in a hospital. She runs into debt to pay for the care." in recap
    assert "days of care" not in recap
