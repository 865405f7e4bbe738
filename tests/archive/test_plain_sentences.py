"""The chronicle says each thing once and in words, and tells what a wound does slowly."""

import re

import pytest

from sequelae import run
from sequelae.cli import main
from sequelae.i18n import _, speaking
from sequelae.rules.wording.roles import with_article

LONG_NOTES = "A courier.\nShe owes everyone."


class Table:
    """A campaign with one game session under way, played by commands."""

    def __init__(self, folder, rules, *sheet):
        self.folder = folder
        self.play("new", "--rules", rules, "--seed", "1")
        self.play("add", "Kira", *sheet, "--notes", LONG_NOTES)
        self.play("add", "Noor", *sheet)
        self.play("session", "start")

    def play(self, *words):
        return run(self.folder / "plain.sequelae", *words)

    def script(self, *lines):
        for line in lines:
            self.play(*line.split())

    def page(self, name):
        self.play("site", self.folder / "site", "--force")
        return (self.folder / "site" / name).read_text(encoding="utf-8").replace("&#39;", "'")

    def story(self):
        return " ".join(self.play("report", "--session", "1")["text"].split())


@pytest.fixture
def silicium(tmp_path):
    return Table(tmp_path, "silicium", "endurance=3", "points=7")


@pytest.fixture
def fer(tmp_path):
    return Table(tmp_path, "fer-et-verbe")


def test_a_wound_that_does_not_bleed_is_said_to_weaken(fer):
    fer.script("hit Kira --damage 12 --type blunt --location left-leg", "care Kira active", "advance 1min --through")
    assert "Kira grows weaker from the wound in the left leg." in fer.story()


def test_the_losses_of_a_light_wound_are_told_once(fer):
    fer.script(
        "hit Kira --damage 7 --type slashing --location left-leg",
        "effort Kira",
        "advance 25min --through --roll stabilise=10,10",
    )
    assert fer.story().count("Kira loses blood from the wound.") == 1
    assert "Kira makes an effort. Kira's wound in the left leg reopens." in fer.story()
    page = fer.page("character-kira.html")
    assert "Kira's wound in the left leg reopens<" in page
    assert page.count("Kira loses 1 ") == 1
    assert "to the wound in the left leg, twice" in page


def test_a_burn_that_deepens_is_not_described_from_the_start_again(fer):
    fer.script("expose Kira --type fire --location left-arm --damage 5 --fed", "advance 2s --through")
    story = fer.story()
    assert "Kira's wound in the left arm gets worse: " in story
    assert "flames" not in story.partition("gets worse: ")[2].partition(".")[0]


def test_a_fire_that_ends_in_a_wound_does_not_say_twice_where_it_burns(fer):
    fer.script("expose Kira --type fire --location left-arm --damage 2 --fed", "advance 2s --through")
    assert "Kira catches fire. Kira takes a light wound in the left arm." in fer.story()
    fer.script("advance 1s --through")
    steps = fer.page("character-kira.html").partition("<details")[2].partition("</details")[0]
    assert steps.count("The fire burns Kira") == 1


def test_a_botched_operation_is_told_once_with_its_surgeon(silicium):
    silicium.script("amputate Kira --location left-leg --by Noor --skill 50 --gravity 3 --roll surgery=100")
    story = silicium.story().partition("As things stand")[0]
    assert "Kira is to have the left leg amputated, but Noor botches the operation." in story
    assert "takes a wound" not in story
    assert "gone wrong" not in story


def test_a_gravity_is_said_in_words(silicium):
    # The height is enough for gravity 10, whatever the dice.
    silicium.script("fall Kira 40 --location head")
    assert "Kira falls 40 m. Kira takes a terrible wound in the head." in silicium.story()


def test_a_wound_that_fails_every_healing_roll_is_told(silicium):
    silicium.script("wound Kira --location left-arm --type blunt --gravity 2 --stable")
    silicium.script("advance 40d --through --roll healing=51,51")
    assert (
        silicium.story().count("Kira has no doctor in charge, and the wound in the left arm shows no sign of healing.")
        == 1
    )
    steps = silicium.page("character-kira.html")
    assert re.search(r"is no better, (and again|time after time, the last) on day [0-9]+<", steps)


def test_the_lists_of_blows_and_of_steps_are_made_of_sentences(silicium):
    silicium.script("add Rat --npc endurance=3 points=7", "fight start")
    blow = ["--weapon", "Light pistol", "--damage", "10", "--location", "left-leg", "--roll", "damage=2"]
    silicium.play("hit", "Kira", "--by", "Rat", *blow)
    silicium.script("fight end", "aid Kira --by Noor --skill 90 --wait --roll aid=11")
    silicium.script("complication set Kira 1 infection", "sequela add Kira limp --wound 1")
    assert "The rat hits Kira in the left leg with a shot from a light pistol<" in silicium.page("session-1.html")
    page = silicium.page("character-kira.html")
    assert "Kira's wound in the left leg is complicated by an infection</li>" in page
    assert "Kira is left with a limp</li>" in page


def test_notes_of_several_lines_do_not_repeat_their_first(silicium):
    body = silicium.page("character-kira.html").partition("<main")[2]
    assert body.count("A courier.") == 1


@pytest.mark.parametrize(
    ("what", "words"),
    [("un abcès", "d'un abcès"), ("des crampes", "de crampes"), ("des engelures", "d'engelures")],
)
def test_french_joins_de_to_an_indefinite_article(what, words):
    with speaking("fr"):
        assert _("{by} cures {name} of {what}").format(by="Noor", name="Kira", what=what).endswith(f"Kira {words}")


def test_a_note_with_no_title_is_shown_without_its_first_words_as_a_heading(silicium, capsys):
    silicium.play("note", LONG_NOTES)
    main(["notes", str(silicium.folder / "plain.sequelae"), "show", "1"])
    assert capsys.readouterr().out.count("A courier.") == 1
    assert silicium.page("session-1.html").partition("<main")[2].count("She owes everyone.") == 1


@pytest.mark.parametrize(
    ("language", "name", "phrase"),
    [
        ("en", "Night guard", "the night guard"),
        ("en", "Guard 2", "Guard 2"),
        ("en", "Captain Orrel", "Captain Orrel"),
        ("en", "Jack the thief", "Jack the thief"),
        ("en", "Razor", "Razor"),
        ("fr", "Loup gris", "le loup gris"),
        ("fr", "Tourelle", "la tourelle"),
        ("fr", "Ogre", "l'ogre"),
        ("fr", "Sergent Orrel", "Sergent Orrel"),
    ],
)
def test_an_npc_who_is_called_by_what_they_are_takes_an_article(language, name, phrase):
    with speaking(language):
        assert with_article(name) == phrase


def test_only_an_npc_takes_an_article_and_a_numbering_is_not_told(tmp_path):
    table = Table(tmp_path, "silicium", "endurance=3", "points=7")
    table.script("add Doctor endurance=3 points=7", "add Guard endurance=3 points=7 --npc", "fight start")
    table.script("hit Doctor --by Guard --with unarmed --damage 1 --location trunk --roll damage=1", "fight end")
    table.play("edit", "Guard", "name=Guard 1")
    story = table.play("report", "--session", "1")["text"]
    assert "Kira, Noor and Doctor face the guard." in story
    assert "now known as" not in table.page("session-1.html")


def test_nobody_is_said_to_dress_the_wound_that_an_operation_leaves(tmp_path):
    table = Table(tmp_path, "silicium", "endurance=3", "points=7", "medicine=90")
    table.script("amputate Kira --location left-leg --by Noor --gravity 3 --roll surgery=11 --roll complication=100")
    story = table.play("report", "--session", "1")["text"]
    assert "Kira has the left leg amputated by Noor." in story
    assert "dresses" not in story


def test_nobody_survives_a_wound_if_they_die_within_the_day(tmp_path):
    table = Table(tmp_path, "silicium", "endurance=3", "points=7")
    table.script("wound Kira --location trunk --type piercing --gravity 4", "aid Kira --skill 99 --roll aid=11")
    table.script("advance 1h --through")
    assert "Kira survives" in table.page("index.html")
    table.script("correct Kira status=dead --reason Executed")
    assert "Kira survives" not in table.page("index.html")
    table.script("undo", "advance 25h --through", "correct Kira status=dead --reason Executed")
    assert "Kira survives" in table.page("index.html")


def test_intensive_care_is_told(tmp_path):
    table = Table(tmp_path, "silicium", "endurance=3", "points=7", "medicine=60")
    table.script("wound Kira --location trunk --type piercing --gravity 4 --stable", "care Kira intensive --by Noor")
    assert "Kira goes into intensive care, in the hands of Noor." in table.play("report")["text"]


def test_the_steps_of_a_stump_start_with_its_amputation(fer):
    fer.script("amputate Kira --location left-leg")
    stump = fer.page("character-kira.html").partition('id="wound-1"')[2]
    steps = ["Kira has the left leg amputated<", "as a serious wound", "is stable"]
    assert sorted(steps, key=stump.index) == steps
    assert "gets worse" not in fer.story()


def test_a_blow_that_takes_the_last_points_is_told_as_a_hard_one(silicium):
    # 10 - 3 + 1 = 8 is one more than her 7 points, which is too little to wound an arm.
    silicium.script("add Rat --npc endurance=3 points=7", "fight start")
    silicium.script("hit Kira --by Rat --with unarmed --damage 10 --location left-arm --roll damage=1")
    assert "The rat hits Kira hard in the left arm." in silicium.story()


def test_the_list_of_blows_gives_outcomes_and_weapons_in_words(silicium):
    silicium.script("add Rat --npc endurance=3 points=7", "weapon Kira light-pistol", "fight start")
    silicium.script("attack Rat --by Kira --skill 50 --roll attack=99")
    silicium.script("hit Rat --by Kira --with firearm --damage 30 --location trunk")
    page = silicium.page("session-1.html")
    assert "Kira attacks the rat with a shot from a light pistol and misses<" in page
    assert "Kira hits the rat hard in the trunk<" in page


def test_a_life_has_the_notes_that_name_its_character(silicium):
    silicium.script("add Guard --npc endurance=3 points=7", "hit Kira --by Guard --with unarmed --damage 1")
    for note in ("The guard begs for his life.", "Guard 2 keeps her guard up.", "Kiran waves."):
        silicium.play("note", note)
    silicium.play("note", "Guard is a spy.", "--secret")
    page = silicium.page("character-guard.html")
    assert "begs for his life" in page
    assert "keeps her guard up" not in page
    assert "is a spy" not in page
    assert "waves" not in silicium.page("character-kira.html")


def test_dressing_a_botched_operation_is_a_rescue(silicium):
    silicium.script("amputate Kira --location left-leg --by Noor --skill 50 --gravity 5 --roll surgery=100")
    silicium.script("aid Kira --by Noor --skill 99 --wait --roll aid=11")
    assert "Noor comes to the aid of Kira." in silicium.page("index.html")


def test_french_says_his_or_her_wound_after_a_sentence_about_its_bearer(fer):
    fer.script("hit Kira --damage 7 --type slashing --location left-leg", "effort Kira")
    story = fer.play("report", "--session", "1", "--lang", "fr")["text"]
    assert "Kira fait un effort. Sa blessure à la jambe gauche se rouvre." in " ".join(story.split())


def test_a_convalescence_that_goes_on_can_be_the_longest_and_a_downtime_is_dated(silicium):
    silicium.script("session end", "advance 2d", "wound Kira --location left-arm --type blunt --gravity 2 --stable")
    silicium.script("advance 3d --through", "edit Kira name=Wren")
    front = silicium.page("index.html")
    assert "Wren has borne a wound in the left arm for 3 days." in front
    assert "formerly Kira" in front
    assert "<small>day 3</small>" in silicium.page("session-1.html")


def test_a_limb_is_its_owners_and_a_fall_is_not_named_twice(fer):
    fer.script("edit Kira pronouns=she", "amputate Kira --location left-leg")
    fer.script("fall Noor 60 --location head", "advance 1h --through")
    assert "Kira has her left leg amputated." in fer.story()
    assert "Noor does not survive the fall." in fer.story()


def test_a_hound_bites(silicium):
    silicium.script("add Hound --npc endurance=3 points=7", "weapon Hound Bite --damage 3 --with melee", "fight start")
    silicium.script("hit Kira --by Hound --weapon Bite --location left-arm --roll damage=1")
    assert "The hound bites Kira in the left arm." in silicium.story()
    assert "The hound bites Kira in the left arm<" in silicium.page("session-1.html")


def test_a_healing_time_is_the_difference_of_its_dates(silicium):
    silicium.script(
        "wound Kira --location left-arm --type blunt --gravity 1 --stable", "care Kira intensive --skill 99"
    )
    # Two days, less 5 % for her Endurance above 2, end late on day 2.
    silicium.script("advance 2d --roll healing=11")
    assert "heals after 1 day." in silicium.story()
