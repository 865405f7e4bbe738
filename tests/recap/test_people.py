"""People on the site: their introductions, their former names and the addresses of their pages."""

import os
import re

import pytest

from sequelae.campaign.chronicle import Actor
from sequelae.exchange.site.addresses import addresses_of
from tests.recap.test_site import SITE, WOUNDING, files, pages, play

STORY = f"""
new --rules silicium --seed 1 --title Rain
add Ada endurance=2 points=10 --notes "A courier with debts."
add Stranger endurance=2 points=5 --npc --notes Informer
add Zanzibar endurance=2 points=5 --npc --hidden
session start
edit Zanzibar name=Xanadu
edit Xanadu name=Clerk hidden=no
edit Stranger name=Razor
edit Ada name=Wren
hit Wren --by Razor {WOUNDING}
"""


@pytest.fixture
def renamed(cli):
    play(cli, "rain", STORY)


def test_people_are_introduced_and_keep_their_address(cli, renamed):
    site = pages(cli, "site rain out")
    assert "Ada: a courier with debts." in site["session-0.html"].text
    story = site["session-1.html"]
    assert story.text.index("Stranger is now known as Razor.") < story.text.index("Razor wounds")
    assert "character-ada.html" in story.links
    assert "character-wren.html" not in story.links
    for words in ("A courier with debts.", "Formerly known as Ada.", "Ada is now known as Wren."):
        assert words in site["character-ada.html"].text
    assert "Formerly known as Stranger." in site["character-stranger.html"].text
    assert files()["character-wren.html"] == files()["character-ada.html"]
    assert not re.search(r"(?i)check in \d", site["index.html"].text)
    assert not re.search(r"(?i)check in \d", site["character-ada.html"].text.partition("Lifeline")[0])


def test_an_npcs_notes_and_hidden_names_stay_the_gms(cli, renamed):
    assert "character-clerk.html" in pages(cli, "site rain out")
    assert not re.search("(?i)zanzibar|xanadu|informer", str(files()))
    site = pages(cli, "site rain out --force --gm")
    assert "Formerly known as Zanzibar and Xanadu." in site["character-zanzibar.html"].text
    assert "Informer" in site["character-stranger.html"].text


def test_a_rewrite_replaces_only_the_pages_that_changed(cli, renamed):
    pages(cli, "site rain out")
    first = files()
    assert cli("edit rain Wren name=Lark").code == 0
    assert "Formerly known as Ada and Wren." in pages(cli, "site rain out --force")["character-ada.html"].text
    assert cli("undo rain").code == 0
    pages(cli, "site rain out --force")
    assert files() == first
    os.utime(SITE / "session-1.html", (0, 0))
    pages(cli, "site rain out --force")
    assert (SITE / "session-1.html").stat().st_mtime == 0


def test_cyrillic_is_romanised_and_its_old_addresses_still_work():
    addresses = addresses_of([Actor(1, "Жанна", False), Actor(2, "Юрий", False)], [])
    assert addresses.files == {1: "character-zhanna.html", 2: "character-yuriy.html"}
    assert addresses.copies == {"character.html": 1, "character--2.html": 2}
