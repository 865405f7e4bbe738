"""The players' chronicle of Fifth edition, of the d100 game, of Harm and stress, and of the freeform game."""

import re
import shlex

import pytest

from sequelae import run


@pytest.fixture
def told(tmp_path):
    def play(game, script, *options):
        campaign = tmp_path / "game.sequelae"
        run(campaign, "new", "--rules", game, "--seed", "1")
        run(campaign, "session", "start")
        for line in script.strip().splitlines():
            run(campaign, *shlex.split(line))
        return run(campaign, "report", *options)["text"].replace("\\", "")

    return play


def test_a_rescue_is_one_sentence_and_only_healing_from_zero_is_told(told):
    text = told(
        "fifth",
        """
        add Ada points=20
        add Bo points=20
        hit Ada --damage 21
        aid Ada --by Bo --roll aid=15 --roll complication=99
        do potion Ada
        do potion Ada
        do long-rest Ada
        """,
    )
    assert "Ada is dying. Bo stabilises Ada. Ada is given a healing potion. Ada wakes.\n" in text


def test_three_death_saves_are_told_by_their_result(told):
    script = "add Ada points=20\nhit Ada --damage 21\nadvance 1min --through --roll death=12,12,12"
    assert "Ada is dying. Ada pulls through." in told("fifth", script)


def test_every_wound_of_a_fight_is_told_in_its_order(told):
    text = told(
        "d100",
        """
        add Ada
        add Orc --npc
        fight start
        hit Ada --by Orc --damage 1 --location left-arm
        hit Ada --by Orc --damage 6 --location chest --roll endurance=10
        """,
    )
    assert "The orc wounds Ada in the left arm. The orc wounds Ada in the chest." in text


def test_a_fall_is_no_blow_and_its_wound_is_described_once(told):
    text = told(
        "fifth",
        """
        add Ada points=10
        fall Ada 3 --roll damage=2
        fall Ada 6 --location head --roll damage=4,4
        """,
    )
    story = next(line for line in text.splitlines() if "falls 3 m" in line)
    assert (
        "Ada falls 3 m. Ada is hurt, with no lasting wound. Ada falls 6 m. Ada takes a light wound in the head. "
        in story
    )
    assert story.count("from the fall") == 1


def test_a_renaming_comes_before_what_befalls_others_afterwards(told):
    text = told("any", "add Ada points=10\nadd Bo points=10\nedit Bo name=Peg\nfall Ada 3")
    assert text.index("Bo is now known as Peg") < text.index("Ada falls 3 m")


def test_bleeding_luck_and_a_useless_limb_are_told(told):
    text = told(
        "d100",
        """
        add Ada
        add Bo
        hit Ada --damage 4 --type slashing --location left-leg --bleed --roll endurance=90
        hit Bo --damage 14 --location chest --luck --roll endurance=10
        """,
    )
    assert "Ada can no longer use the left leg." in text
    assert "Ada's wound in the left leg bleeds heavily." in text
    assert "Luck spares Bo a major wound." in text


@pytest.mark.parametrize("between", ["roll d6", "note Meanwhile"])
def test_a_second_blow_that_deepens_a_wound_is_told(told, between):
    text = told(
        "d100",
        f"""
        add Ada
        hit Ada --damage 1 --location left-leg
        {between}
        hit Ada --damage 1 --location left-leg
        hit Ada --damage 7 --location left-leg --roll endurance=10
        """,
    )
    assert "Ada is hurt again in the left leg." in text
    assert "Ada's wound in the left leg gets worse: " in text
    assert "Ada is incapacitated." in text
    assert "leaves no wound" not in text


def test_a_severed_limb_and_a_late_healer_are_told_without_the_reminder_for_the_gm(told):
    text = told(
        "d100",
        """
        add Ada
        add Bo healing=60 first_aid=60
        add Cy
        hit Cy --damage 9 --type slashing --location left-arm --sever --roll endurance=10
        hit Ada --damage 9 --location left-leg --roll endurance=10
        aid Cy --by Bo --roll aid=20 --roll complication=99
        aid Ada --by Bo --roll aid=20 --roll complication=99
        do healing Ada --roll healing=90
        advance 2d
        do healing Ada --roll healing=90
        advance 2d
        do healing Ada --roll healing=20
        """,
    )
    story = text[text.index("Cast:") : text.index("## ", text.index("Cast:"))]
    assert "Cy loses the left arm." in story
    assert story.count("Ada's wound in the left leg does not respond to treatment.") == 1
    assert "Thanks to Bo, Ada begins to mend." in story
    assert "has waited too long" in story
    assert "maximum" not in story


def test_first_aid_that_heals_a_wound_names_the_helper(told):
    script = "add Ada\nadd Bo first_aid=60\nhit Ada --damage 1 --location head\naid Ada --by Bo --roll aid=20"
    assert "Bo heals Ada's wound in the head." in told("d100", script)


def test_harm_is_told_without_levels_and_a_death_names_its_harm(told):
    text = told(
        "blades",
        """
        add Ada
        add Bo
        add Thug --npc
        hit Ada --by Thug --level 1 --description "Black eye"
        hit Ada --level 3 --description "Broken ankle"
        do recover Ada --dice 2 --roll recover=6,6
        correct Ada stress=8 --reason Nerves
        do push Ada
        hit Bo --by Thug --level 4 --description Drowned
        """,
    )
    assert "The thug hurts Ada: Black eye. Ada is badly hurt: Broken ankle." in text
    assert "Ada recovers from “Black eye”." in text
    assert "Ada is on the mend from “Broken ankle”." in text
    assert "Ada breaks under the stress. Ada is left with a trauma." in text
    assert "The thug badly hurts Bo. Bo dies: Drowned." in text


@pytest.mark.parametrize(
    ("game", "sheet", "blow", "fate"),
    [
        ("blades", "", "--level 4 --description Drowned", "The thug dies at the hands of Ada: Drowned."),
        ("fifth", "points=5", "--damage 9", "The thug dies at the hands of Ada."),
    ],
)
def test_the_memorial_names_the_killer(told, tmp_path, game, sheet, blow, fate):
    script = f"add Ada {sheet}\nadd Thug {sheet} --npc\nhit Thug --by Ada {blow}"
    told(game, script)
    run(tmp_path / "game.sequelae", "site", tmp_path / "site")
    page = (tmp_path / "site" / "memorial.html").read_text()
    assert fate in re.sub("<[^>]+>", "", page)


def test_the_page_of_a_harm_names_it_once_and_says_who_dealt_it(told, tmp_path):
    told("blades", "add Ada\nadd Thug --npc\nhit Ada --by Thug --level 1 --description Bruised")
    run(tmp_path / "game.sequelae", "site", tmp_path / "site")
    page = re.sub("<[^>]+>", "", (tmp_path / "site" / "character-ada.html").read_text())
    assert "The thug inflicts the wound." in page
    assert "Bruised. Thug" not in page


def test_one_day_is_spelled_out_after_de_in_french(told):
    script = "add Ada\nhit Ada --damage 1 --location head\nadvance 25h"
    assert "au bout d'un jour" in told("d100", script, "--lang", "fr")


def test_a_score_its_weapons_and_its_resistances_are_told(told):
    script = """
        add Ada prowess=2
        add Bo
        add Orrel --npc
        weapon Orrel Sabre --level 3
        do score Ada Bo
        hit Ada --by Orrel --weapon Sabre --resist prowess --description Gash
        do push Bo
    """
    text = " ".join(told("blades", script).split())
    assert "Ada and Bo set out on a score. Orrel hurts Ada with a sabre: Gash. Ada resists the worst of it." in text
    assert "Bo pushes to the limit." in text
