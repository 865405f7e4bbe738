import pytest

from sequelae import library
from sequelae.campaign import Campaign, send
from sequelae.campaign import actions as a
from sequelae.campaign.chronicle import Chronicle
from sequelae.errors import Refused
from sequelae.exchange.site import write_site
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import parse_rolls
from tests.reuse import played_once
from tests.tui.driver import playing

SHEET, HOUR, DAY = {"endurance": 3, "points": 6}, 3600, 86400


@pytest.fixture
@played_once
def old(silicium):
    """On day 11, Razor's shot has left Ada a wound of gravity 4 with a check in 5 hours; she is ill and limps."""
    for action, rolls in (
        (a.Advance("10d"), ""),
        (a.AddCharacter("Ada", SHEET | {"secret": "spy"}), ""),
        (a.AddCharacter("Razor", SHEET | {"npc": True, "ct": 77, "medicine": 50}), ""),
        (a.AddArmour("Ada", "Cap", "head", "0/1/0"), ""),
        (a.AddSequela("Ada", "limp", "left-leg"), ""),
        (
            a.Hit(["Ada"], {"damage": 7, "with": "firearm"}, "Razor", location="trunk"),
            "damage=6 confirm=99 unconscious=99 delay=6",
        ),
        (a.AddCondition("Ada", "Flu", {"penalty": -5, "lasts": "3h"}), ""),
        (a.SetCare("Ada", "normal", "Razor"), ""),
        (a.Advance("1h"), ""),
    ):
        silicium.perform(action, Answers(parse_rolls(rolls.split())))
    return silicium


@pytest.fixture
def new():
    with Campaign.create(library.path_for_title("Sequel"), "silicium", seed=2) as campaign:
        yield campaign


def test_all_that_they_carry_arrives_with_the_time_that_was_left(old, new):
    outcome = send(old, ["ada"], new.path)
    ada = new.views.character("Ada")
    assert (ada.points, ada.secret, ada.armour[0].name, ada.sequelae[0].key) == (0, "spy", "Cap", "limp")
    assert (ada.wounds[0].severity, ada.wounds[0].next_in, ada.conditions[0].ends_in) == (
        "gravity 4",
        5 * HOUR,
        2 * HOUR,
    )
    assert (ada.care.level, "lost their doctor" in outcome.warnings[0]) == ("none", True)
    assert (new.check(), old.views.character("Ada").points) == ([], 0)
    new.undo()
    assert new.views.table().characters == []


def test_the_stories_come_too_keep_their_secrets_and_are_no_part_of_the_new_chronicle(old, new, tmp_path):
    send(old, ["Ada", "Razor"], new.path)
    ada = new.views.character("Ada")
    assert ada.care.helper == new.views.character("Razor").id
    told, seen = (views.story(ada.id, wound=1).entries[0] for views in (new.views, new.views.for_players()))
    assert told.text == seen.text == "Razor hits Ada in the trunk (piercing) · Neon"
    assert ("77" in told.detail, "77" in repr(seen)) == (True, False)
    assert "limp" in new.views.story(ada.id, sequela=1).entries[0].text
    story = new.views.for_players().story(ada.id, wound=1)
    assert (story.attacker, story.origin, story.armour, "77" in repr(story)) == ("Razor", "Neon", None, False)
    (passage,) = Chronicle(new.views).chapter(0, downtime=True).passages
    assert passage.text == "Ada and Razor come from another campaign, Neon."
    with Campaign.create(tmp_path / "third.sequelae", "silicium") as third:
        send(new, ["Ada"], third.path)
        assert third.views.story(1, wound=1).entries[0].text == told.text


def test_a_wound_looks_the_same_over_there_and_the_site_tells_who_dealt_it(old, new, tmp_path):
    new.perform(a.AddCharacter("Extra", SHEET, 3))
    send(old, ["Ada"], new.path)
    look = old.views.character("Ada").wounds[0].look
    assert new.views.character("Ada").wounds[0].description.lower() == f"{look}."
    write_site(new.views, tmp_path / "site", players=True, force=False)
    page = (tmp_path / "site" / "character-ada.html").read_text(encoding="utf-8")
    assert ("Razor inflicts the wound." in page, "In another campaign, Neon" in page) == (True, True)


def test_the_dead_stay_dead_and_a_template_stays_a_template(old, new):
    old.perform(a.Batch([a.SaveTemplate("Razor", "Gunman"), a.CorrectCharacter("Ada", {"status": "dead"}, "fate")]))
    send(old, ["Ada", "Gunman"], new.path)
    new.perform(a.Advance("3d"))
    assert [(one.name, one.status) for one in new.views.table().characters] == [("Ada", "dead")]
    assert [one.name for one in new.views.bestiary()] == ["Gunman"]
    assert [one.text for one in Chronicle(new.views).memorial()] == ["Died in another campaign, Neon."]


def test_what_cannot_be_sent_is_refused_whole(old, new, fer):
    new.perform(a.AddCharacter("razor", SHEET))
    for destination, cause in (
        (new, "^Sequel cannot take them. Someone in play is already called razor"),
        (fer, "plays Par le Fer"),
        (old, "That is this campaign"),
    ):
        with pytest.raises(Refused, match=cause):
            send(old, ["Ada", "Razor"], destination.path)
    assert len(new.views.table().characters) == 1


async def test_a_key_sends_the_selected_character(old, new):
    async with playing(old) as gm:
        await gm.run("send")
        await gm.press("enter")
        assert "Sent to Sequel: Ada." in await gm.text()
    assert new.views.character("Ada").wounds[0].taken_at == -HOUR
