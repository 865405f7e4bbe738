"""A sheet is described once, and every medium only lays that description out."""

import pytest

from sequelae.campaign import (
    SECTIONS,
    ItemSection,
    Row,
    Section,
    TableSection,
    TextSection,
    describe_injuries,
    describe_sheet,
)
from sequelae.campaign import actions as a
from sequelae.campaign.chronicle import party_recap
from sequelae.cli import main
from sequelae.exchange.recap import WRITERS
from sequelae.exchange.site.pages import Book
from sequelae.tui.pages.archive.past_sheet import PastSheet
from tests.support import play
from tests.tui.driver import playing

ROPE = Row(title="Silk rope", facts=("40 m",))


@pytest.fixture
def ada(silicium):
    play(silicium, a.AddCharacter("Ada", {"endurance": 2, "points": 5, "notes": "A courier.", "secret": "A spy."}))
    return silicium


def describe(views, name):
    return describe_sheet(views.character(name), views.game())


def files(campaign):
    """Return Ada's sheet in each medium that is a file."""
    recaps = {form: write(party_recap(campaign.views)) for form, write in WRITERS.items()}
    return recaps | {"site": Book(campaign.views).pages()["character-ada.html"]()}


@pytest.mark.parametrize(
    "section",
    [
        Section(key="carried", title="Carried", rows=(ROPE,)),
        ItemSection(key="carried", title="Carried", rows=(ROPE,)),
        TableSection(key="carried", title="Carried", rows=(ROPE,), columns=("m",), cells=((40,),)),
        TextSection(key="carried", title="Carried", rows=(Row(title="Silk rope, 40 m"),)),
        TextSection(key="carried", title="Carried", rows=(Row(title="Silk rope, 40 m"),), secret=True),
    ],
    ids=["list", "items", "table", "text", "secret"],
)
async def test_a_new_section_appears_in_every_medium(ada, section, monkeypatch, capsys):
    monkeypatch.setitem(SECTIONS, "carried", lambda source: section)
    shown = files(ada)
    assert main(["show", str(ada.path), "Ada"]) == 0
    shown["show"] = capsys.readouterr().out
    async with playing(ada, (120, 60)) as gm:
        await gm.press("s")
        shown["Sheet page"] = await gm.text()
        await gm.press("j")
        await gm.run("journal.then")
        await gm.press("enter")
        assert isinstance(gm.dialog, PastSheet)
        shown["past sheet"] = await gm.text()
    for medium, text in shown.items():
        assert [words for words in ("Carried", "Silk rope", "40") if words not in text] == [], medium


def test_a_sheet_has_only_the_sections_that_say_something(ada):
    assert [section.key for section in describe(ada.views, "Ada").sections] == ["care", "attributes", "notes", "secret"]


def test_a_player_is_described_only_what_they_may_know(ada):
    play(ada, a.AddCharacter("Ganger", {"endurance": 2, "points": 5, "npc": True, "notes": "A lookout."}))
    play(ada, a.EnterWound("Ganger", "trunk", "piercing", {"gravity": 1}, "stable"))
    players = ada.views.for_players()
    ganger = describe(players, "Ganger")
    assert (ganger.heading.state, ganger.heading.points, ganger.sections) == ("wounded", None, ())
    assert describe_injuries(ganger.character, players.game()) == []
    assert describe(players, "Ada").rows("secret") == []


def test_a_recap_line_names_a_poison_once(ada):
    play(ada, a.AddCondition("Ada", "Nightshade", {"penalty": "5"}))
    lines = [line for line in files(ada)["md"].partition("### Ada")[2].splitlines() if "Nightshade" in line]
    assert lines == ["**Nightshade** · Wound points: 5/5 · Penalty -5", "- Nightshade · -5 to all tests"]
