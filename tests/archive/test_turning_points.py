"""A downtime is told in order, and its operations, complications and sequelae stand in whole sentences."""

import pytest

from sequelae import run
from sequelae.rules.wording.injuries import complication_words, sequela_words


@pytest.fixture
def play(tmp_path):
    def command(*words):
        return run(tmp_path / "turns.sequelae", *words)

    command("new", "--rules", "silicium", "--seed", "1")
    command("add", "Kira", "endurance=3", "points=7")
    command("add", "Bo", "endurance=3", "points=7")
    return command


def test_a_downtime_is_told_in_the_order_in_which_it_happened(play):
    play("session", "start")
    play("session", "end")
    play("care", "Kira", "--place", "squat")
    play("advance", "1d")
    play("correct", "Bo", "status=dead", "cause=Executed")
    play("advance", "6d")
    play("care", "Kira", "--place", "hospital")
    story = play("report", "--downtime", "1")["text"]
    assert story.index("convalesces in a squat") < story.index("Executed") < story.index("convalesces in a hospital")


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("limp", "a limp"),
        ("amputated hand", "an amputated hand"),
        ("numb fingers", "numb fingers"),
        ("stitch in the side", "a stitch in the side"),
        ("shortness of breath", "shortness of breath"),
        ("lycanthropy", "a sequela (“lycanthropy”)"),
    ],
)
def test_a_sequela_takes_the_article_of_its_noun(name, phrase):
    assert sequela_words(name, "") == phrase


def test_the_gms_own_words_are_quoted():
    assert complication_words("cursed wound", "cursed wound") == "a complication (“cursed wound”)"
