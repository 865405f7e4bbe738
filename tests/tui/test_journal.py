import pytest
from textual import events

from sequelae import i18n
from sequelae.campaign import actions
from sequelae.tui.pages.journal import feed
from tests.tui.conftest import play
from tests.tui.driver import SIZES, playing, snapshot


@pytest.fixture
def saga(street, monkeypatch):
    """Ninety notes after game session 1, read thirty entries at a time."""
    monkeypatch.setattr(feed, "PAGE", 30)
    play(street, actions.EndSession("It rained."))
    play(street, actions.Batch([actions.WriteNote(f"rumour {number}") for number in range(90)]))
    return street


def under_cursor(gm):
    return gm.page.list.current.entries[0]


async def test_it_reads_back_a_page_at_a_time_to_the_first_entry(saga):
    async with playing(saga) as gm:
        await gm.press("j")
        assert "rumour 89" in await gm.text()
        assert gm.page.list.feed.has_older
        await gm.press(*["up"] * 45)
        assert under_cursor(gm).text == "Note: rumour 44"
        assert "rumour 44" in await gm.text()
        await gm.press(*["pageup"] * 6)
        assert gm.page.list.feed.entries == saga.views.journal()
        assert under_cursor(gm).event.kind == "created"
        assert "Before the first game session" in await gm.text()
        await gm.press("end")
        assert "rumour 89" in await gm.text()
        await gm.pilot.click(gm.page.list, offset=(20, gm.page.list.size.height - 3))
        assert under_cursor(gm).text == "Note: rumour 87"


async def test_it_follows_others_only_from_the_end(saga):
    async with playing(saga) as gm:
        await gm.press("j")
        play(saga, actions.WriteNote("a[/]b"))
        await gm.notice()
        assert "Note: a[/]b" in await gm.text()
        for _notch in range(20):
            gm.page.list.post_message(events.MouseScrollUp(gm.page.list, 5, 5, 0, -1, 0, False, False, False))
        await gm.settle()
        before = await gm.text()
        assert "a[/]b" not in before
        assert "▸" in before
        play(saga, actions.WriteNote("unseen"))
        await gm.notice()
        assert [line[:-1] for line in (await gm.text()).splitlines()] == [line[:-1] for line in before.splitlines()]


async def test_an_undone_action_is_marked_and_keeps_its_dice(street):
    async with playing(street) as gm:
        await gm.press("j")
        assert "(40)" in await gm.text()
        await gm.press("u")
        assert "↶ undone: Ganger hits Bastien" in await gm.text()
        await gm.press("enter")
        assert "location d100 40" in await gm.text()
        await gm.press("escape", "U")
        assert "↶" not in await gm.text()


async def test_search_and_the_filter_by_character_combine(saga):
    async with playing(saga) as gm:
        await gm.press("j", "/", *"puts on", "enter")
        assert [entry.event.name for entry in gm.page.list.feed.entries] == ["Éloïse", "Bastien"]
        await gm.press("o", *"eloise", "enter")
        assert [entry.event.name for entry in gm.page.list.feed.entries] == ["Éloïse"]
        await gm.press("v")
        assert under_cursor(gm).text == "Éloïse puts on: Kevlar vest"
        assert "Bastien puts on" in await gm.text()
        await gm.press("/", *"o'brien", "enter", "up", "pageup", "enter")
        assert "Nothing matches" in await gm.text()
        await gm.press("escape")
        assert "rumour 89" in await gm.text()


async def test_a_game_session_is_listed_edited_and_gone_to(saga):
    async with playing(saga) as gm:
        await gm.press("j", "g")
        shown = await gm.text()
        assert all(words in shown for words in ("Rain", "2026-01-10", "It rained."))
        await gm.press("e")
        await gm.fill(title="Storm")
        await gm.press("enter", "enter")
        assert [(session.title, session.notes) for session in saga.views.sessions()] == [("Storm", "It rained.")]
        assert under_cursor(gm).event.kind == "session-started"
        shown = await gm.text()
        assert "Game session 1 · Storm · 2026-01-10" in shown.splitlines()[2]
        assert "Downtime after game session 1" in shown


async def test_every_dialog_fits_in_french(street):
    play(street, actions.EndSession("Une ligne.\n" * 40))
    i18n.set_language("fr")
    async with playing(street) as gm:
        await gm.press("j")
        for keys in (["/"], ["o"], ["enter"], ["g"], ["g", "e"]):
            await gm.press(*keys)
            await gm.assert_dialog_fits()
            await gm.press("escape")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", ["street", "keep"])
def test_journal_snapshot(request, snap_compare, game, size):
    campaign = request.getfixturevalue(game)
    play(campaign, actions.Advance("1d"))
    campaign.undo()

    async def steps(gm):
        await gm.press("j")
        assert under_cursor(gm).undone

    assert snapshot(snap_compare, campaign, size, steps)
