"""A downtime is told in order, and its operations, complications and sequelae stand in whole sentences."""

import pytest

from sequelae import run
from sequelae.campaign import actions as do
from sequelae.i18n import speaking
from sequelae.rules.wording.injuries import complication_words, sequela_words
from tests.archive.test_attribution import told
from tests.archive.test_chronicle import brawl  # noqa: F401
from tests.store.support import add, dice

# ruff: noqa: F811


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


@pytest.mark.parametrize(
    ("roll", "english", "french"),
    [
        (11, "Noor operates on Kira, and amputates the left leg.", "Noor opère Kira et lui ampute la jambe gauche."),
        (10, "Noor operates on Kira, and amputates the left leg.", "Noor opère Kira et lui ampute la jambe gauche."),
        (100, "amputated, but Noor botches the operation.", "la jambe gauche, mais Noor rate gravement l'opération."),
    ],
)
def test_an_operation_is_told_without_its_dice(brawl, roll, english, french):
    add(brawl, "Noor")
    brawl.perform(do.Amputate("Kira", "left-leg", "Noor", {"gravity": 1, "skill": 90}), dice(surgery=[roll]))
    assert english in told(brawl)
    assert "special" not in told(brawl)
    with speaking("fr"):
        assert french in told(brawl)


@pytest.mark.parametrize("code", ["en", "fr"])
def test_every_shipped_complication_and_sequela_has_an_article(brawl, code):
    with brawl.views.now() as context, speaking(code):
        tables = context.game.tables
        names = [str(entry.name) for entry in (*tables.complications.values(), *tables.sequelae.values())]
        assert names
        assert [name for name in names if "(" in sequela_words(name, "")] == []


def test_a_sequela_stands_in_its_sentence(play):
    play("session", "start")
    play("sequela", "add", "Kira", "limp", "--location", "left-leg")
    assert "An injury in the left leg leaves Kira with a limp." in play("report")["text"]
    with speaking("fr"):
        assert sequela_words("doigts gourds", "") == "des doigts gourds"
        assert complication_words("abcès", "") == "un abcès"


def story_in(play, language):
    with speaking(language):
        return play("report", "--session", "1", "--lang", language)["text"]


def test_the_end_of_a_fire_is_told(play):
    play("session", "start")
    play("expose", "Kira", "--type", "fire", "--damage", "1", "--location", "left-arm")
    play("release", "Kira")
    assert "Kira catches fire. The flames on Kira go out." in story_in(play, "en")
    assert "Les flammes qui brûlaient Kira s'éteignent." in story_in(play, "fr")


def test_the_end_of_one_fire_among_several_says_where_it_burned(play):
    play("session", "start")
    for location in ("left-arm", "trunk"):
        play("expose", "Kira", "--type", "fire", "--damage", "1", "--location", location)
    play("release", "Kira")
    assert "The fire that was burning Kira in the left arm goes out." in story_in(play, "en")


def test_a_grip_that_nobody_holds_is_told_in_plain_words(play):
    play("session", "start")
    play("expose", "Kira", "--type", "blunt", "--damage", "1", "--location", "trunk")
    assert "Kira is caught in a crushing grip." in story_in(play, "en")
    assert "Une étreinte se resserre sur Kira." in story_in(play, "fr")


def test_a_prosthesis_is_named_inside_the_sentence(play):
    play("session", "start")
    play("amputate", "Kira", "--location", "left-leg", "--gravity", "2", "--skill", "95", "--roll", "surgery=30")
    play("prosthesis", "fit", "Kira", "Steel leg", "--sequela", "1")
    play("prosthesis", "break", "Kira", "1")
    story = story_in(play, "en")
    assert "Kira is fitted with a steel leg. Kira's prosthesis, a steel leg, breaks." in story


def test_a_renaming_is_told_between_what_came_before_and_after_it(play):
    play("session", "start")
    play("fall", "Bo", "3", "--location", "left-leg", "--roll", "damage=1")
    play("edit", "Bo", "name=Yuri")
    play("expose", "Yuri", "--type", "fire", "--damage", "1", "--location", "trunk")
    story = story_in(play, "en")
    assert story.index("Bo falls") < story.index("Bo is now known as Yuri.") < story.index("Yuri catches fire")


def test_every_worsening_and_a_waking_are_told_although_the_wound_heals(play):
    play("session", "start")
    play("session", "end")
    play("wound", "Kira", "--location", "trunk", "--type", "piercing", "--gravity", "1", "--roll", "delay=1")
    play("correct", "Kira", "status=unconscious", "--reason", "Pain")
    for _check in range(3):
        play("next", "--roll", "death=100", "--roll", "worsen=1", "--roll", "delay=1")
    play("wake", "Kira")
    play("correct", "Kira", "--wound", "1", "state=stable", "--reason", "Dressed")
    play("care", "Kira", "--place", "hospital")
    play("downtime", "--through")
    story = play("report", "--downtime", "1")["text"]
    told = ["in the trunk gets worse.", "wound gets worse 2 more times.", "Kira wakes.", "heals after"]
    assert sorted(told, key=story.index) == told
