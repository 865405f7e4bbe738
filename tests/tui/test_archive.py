"""The Archive as a story."""

from sequelae.campaign import actions
from sequelae.campaign.chronicle.lives import Lifeline, Span, Thread
from sequelae.tui.pages.archive import reader
from sequelae.tui.pages.archive.lifeline import bar
from tests.archive.conftest import tell_the_saga
from tests.support import play
from tests.tui.driver import SIZES, playing, snapshot


async def test_a_chapter_opens_to_its_blows_and_takes_a_summary(street):
    play(street, actions.Hit(["Noor"], {}, "Ganger", "Heavy pistol", "trunk"), "damage=2", "unconscious=99")
    async with playing(street) as gm:
        await gm.press("j")
        shown = await gm.text()
        assert all(words in shown for words in ("Chapters", "Lives", "Memorial", "Game session 1 · Rain"))
        assert ("The ganger wounds Noor" in shown, "The ganger hits Noor" in shown) == (True, False)
        await gm.press("enter", "enter")
        assert "Ganger hits Noor" in await gm.text()
        await gm.press("e", *"a[/]b", "ctrl+s")
        assert street.views.sessions()[0].summary == "a[/]b"
        await gm.press("home")
        assert "┃ a[/]b" in await gm.text()
        await gm.press("J")
        assert gm.page.journal.entry.text.startswith("Ganger hits Bastien")
        await gm.press("escape")
        assert "Chapters" in await gm.text()


async def test_a_lifeline_leads_from_an_old_scar_to_the_hit_that_made_it(silicium):
    async with playing(tell_the_saga(silicium)) as gm:
        await gm.press("j", "right", "enter")
        shown = await gm.text()
        assert ("Lifeline" in shown, "‡" in shown) == (True, True)
        await gm.press("enter")
        assert "Attacker: Ganger" in await gm.text()
        await gm.press("enter")
        assert (gm.page.journal.entry.text.startswith("Ganger hits Kira"), gm.keys <= 12) == (True, True)
        await gm.press("escape", "right", "enter")
        assert "† Ganger" in await gm.text()
        await gm.press("enter")
        assert gm.page.reader.subject == ("life", 3)


async def test_a_life_opens_with_the_introduction_and_the_former_names(street):
    play(street, actions.EditCharacter("Éloïse", {"name": "Wren", "introduction": "A courier in debt"}))
    async with playing(street) as gm:
        await gm.press("j", "right", "enter")
        shown = await gm.text()
        assert shown.index("A courier in debt") < shown.index("Formerly known as Éloïse.")


async def test_older_chapters_are_listed_as_the_cursor_nears_them(silicium, monkeypatch):
    monkeypatch.setattr(reader, "FIRST_ROWS", 4)
    play(silicium, actions.Batch([actions.StartSession(), actions.EndSession()] * 9))
    async with playing(silicium) as gm:
        await gm.press("j")
        assert [number for _kind, number in gm.page.reader.list.keys] == [9, 8, 7, 6]
        await gm.press("down", "down")
        assert "Game session 7" in await gm.text()
        assert len(gm.page.reader.list.keys) == 10


def test_life_snapshot(silicium, snap_compare):
    async def steps(gm):
        await gm.press("j", "right", "enter")
        assert gm.page.reader.pane.current.sequela == 1

    assert snapshot(snap_compare, tell_the_saga(silicium), SIZES[0], steps)


async def test_a_lifeline_shows_the_healing_of_a_stump_before_its_sequela(street):
    spans = [Span("unstable", 1, 1), Span("stable", 1, 1.5), Span("scar", 1, 2)]
    thread = Thread(wound=None, sequelae=[], label="", outcome="", brief="", text="", spans=spans)
    async with playing(street):
        assert bar(Lifeline(1, 2, False, [thread]), thread, 11).plain == "█▒▒▒▒‡·····"


async def test_an_epitaph_is_written_for_the_name_under_the_cursor_in_the_memorial(street):
    play(street, actions.CorrectCharacter("Ganger", {"status": "dead"}, "Executed"))
    async with playing(street) as gm:
        await gm.press("j", "left", "enter", ":", *"Epitaph", "enter", *"Unpaid", "enter")
        assert street.views.character("Ganger").epitaph == "Unpaid"
        assert "Memorial" in await gm.text()
