"""What readers are told of a character: their introduction, and the wounds that went with a limb."""

import re

import pytest

from sequelae import run
from sequelae.campaign import actions as do
from sequelae.rules.questions import Answers
from tests.store.support import add


@pytest.fixture
def play(tmp_path):
    def command(*words):
        return run(tmp_path / "people.sequelae", *words)

    command("new", "--rules", "any", "--seed", "1")
    command("add", "Kira", "points=20")
    return command


def test_players_read_an_introduction_but_not_the_notes_or_the_hidden(play, tmp_path):
    play("add", "Finch", "points=5", "introduction=The buyer", "--npc", "--notes", "A traitor")
    play("add", "Vesper", "points=5", "introduction=A sniper", "--npc", "--hidden")
    play("session", "start")
    play("add", "Juno", "points=5", "introduction=A driver", "--npc", "--hidden")
    play("edit", "Juno", "hidden=no")
    play("site", str(tmp_path / "site"))
    pages = "".join(page.read_text() for page in (tmp_path / "site").rglob("*.html"))
    assert "The buyer" in pages
    assert "Juno: a driver." in re.sub("<[^>]+>", "", pages)
    assert "A traitor" not in pages
    assert "A sniper" not in pages


def test_an_introduction_is_copied_and_removed(play):
    play("edit", "Kira", "introduction=A courier")
    play("copy", "Kira", "Twin")
    assert play("show", "Twin")["introduction"] == "A courier"
    play("edit", "Twin", "introduction=")
    assert play("show", "Twin")["introduction"] == ""


def test_the_sheet_says_that_a_wound_was_lost_with_its_limb(silicium):
    add(silicium)
    silicium.perform(do.EnterWound("Kira", "left-leg", "slashing", {"gravity": 4}, state="stable"))
    silicium.perform(do.Amputate("Kira", "left-leg", None, {"gravity": 3, "skill": 80}), Answers({"surgery": [33]}))
    sheet = run(silicium.path, "show", "Kira")
    assert [wound["lost_with_limb"] for wound in sheet["wounds"]] == [True, False]  # The second is the surgery.
