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
    assert re.search(r"is no better, (and again on|time after time, until) day [0-9]+<", steps)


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
    assert "Noor operates on Kira, and amputates the left leg." in story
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


def test_paying_for_care_is_not_giving_it(fer):
    fer.script("hit Kira --damage 12 --type blunt --location trunk", "care Kira --place inn --paid-by Noor")
    fer.script("advance 3d --through")
    assert "Has tended" not in fer.page("character-noor.html")
    assert "tended by Noor" not in fer.page("character-kira.html")


def test_a_blow_from_a_hidden_attacker_is_told_in_a_fight(silicium):
    silicium.script("add Zed endurance=2 points=9 --npc", "add Wren endurance=2 points=5 --npc --hidden", "fight start")
    silicium.script("hit Zed --by Wren --weapon knife --location left-leg --roll damage=3", "fight end")
    assert "Zed is hit in the left leg." in silicium.story()


def test_failed_aid_that_worsens_a_wound_is_told_although_later_aid_works(silicium):
    silicium.script(
        "correct Kira points=0 --reason tired", "hit Kira --weapon knife --damage 3 --location trunk --roll damage=3"
    )
    silicium.script("aid Kira --by Noor --skill 35 --wait --roll aid=95")
    silicium.script("aid Kira --by Noor --skill 90 --equipment kit --wait --roll aid=21")
    assert re.search(r"Noor gives Kira first aid, in vain\. Kira's wound in the trunk gets worse", silicium.story())
    assert "The wound later gets worse." in silicium.page("character-kira.html")


def test_a_weapon_is_named_once_and_again_when_it_changes(silicium):
    silicium.script(*(f"add {name} endurance=2 points=99 --npc" for name in ("Zed", "Yul", "Xia")), "fight start")
    for name, weapon, place in (("Zed", "knife", "head"), ("Yul", "knife", "trunk"), ("Xia", "katana", "trunk")):
        silicium.script(f"hit {name} --by Kira --weapon {weapon} --location {place} --roll damage=4")
        silicium.script(f"out {name} --reason flees")
    story = silicium.story()
    assert "Kira hits Zed in the head with a knife." in story
    assert "Kira hits Yul in the trunk." in story
    assert "Kira hits Xia in the trunk with a katana." in story


def test_a_note_reaches_a_life_by_a_short_name_or_once_it_is_made_public(silicium):
    silicium.play("add", "Ines Varga", "endurance=3", "points=7")
    silicium.play("note", "They wait for Ines.")
    silicium.play("note", "Marco Varga confesses, and Ines Roth weeps.")
    silicium.play("note", "Varga owes the foreman.", "--secret", "--title", "Debt")
    assert "owes the foreman" not in silicium.page("character-ines-varga.html")
    silicium.script("notes edit Debt --public")
    page = silicium.page("character-ines-varga.html")
    assert "They wait for Ines." in page
    assert "owes the foreman" in page
    assert "confesses" not in page
    assert "They wait for" not in silicium.page("character-noor.html")


def test_a_newcomer_is_introduced_before_a_retold_fight_that_does_not_name_them(silicium):
    silicium.play("add", "Juno", "endurance=3", "points=6", "introduction=The pilot", "--npc")
    silicium.script("fight start", "hit Kira --by Juno --weapon knife --roll damage=1", "fight end")
    silicium.play("fight", "retell", "It was over quickly.")
    assert re.search(r"Juno: the pilot\..*It was over quickly", silicium.story())


def test_the_site_marks_a_death_on_the_lifeline_and_puts_the_records_in_the_book(silicium):
    silicium.script("fall Kira 9 --location trunk --roll damage=1", "aid Kira --by Noor --skill 99 --wait --roll aid=2")
    assert "†</text>" not in silicium.page("character-kira.html")
    silicium.script("correct Kira status=dead cause=Executed")
    assert "†</text>" in silicium.page("character-kira.html")
    assert "Noor comes to the aid of Kira" in silicium.page("book.html")


def test_the_site_keeps_the_effect_of_harm_in_blades(tmp_path):
    crew = Table(tmp_path, "blades")
    crew.script("hit Kira --level 3 --description Burns")
    assert "needs help to act" in crew.page("character-kira.html")


def test_players_are_not_told_how_hard_one_npc_hits_another(tmp_path):
    ford = Table(tmp_path, "d100")
    ford.script("add Gob side=ally --npc", "add Urk --npc", "fight start")
    ford.script("hit Gob --by Urk --damage 30 --location left-arm --type blunt --roll endurance=1")
    assert "Urk hits Gob in the left arm." in ford.story()


def test_a_note_reaches_the_life_of_someone_who_only_acts_in_that_chapter(silicium):
    silicium.script("hit Kira --by Noor --weapon knife --roll damage=3")
    silicium.play("note", "Noor blames the wind.")
    assert "Noor blames the wind." in silicium.page("character-noor.html")


def test_a_blow_where_a_leg_was_lost_is_on_the_prosthesis(fer):
    fer.script(
        "amputate Kira --location right-leg", "advance 200d --through", "prosthesis fit Kira wooden-leg --sequela 1"
    )
    fer.script("hit Kira --by Noor --weapon short-sword --damage 7 --location right-leg")
    assert "Noor hits Kira on the prosthesis" in fer.story()


def test_a_blast_that_nobody_deals_is_told_once_for_all_whom_it_hits(tmp_path):
    keep = Table(tmp_path, "fifth", "points=9")
    keep.script("add Zed points=9 --npc", "add Yul points=9 --npc", "fight start", "hit Zed Yul --damage 1")
    assert "Zed and Yul are hit." in keep.story()
