import threading

import pytest
from textual import events

from sequelae import i18n, library
from sequelae.campaign import actions
from sequelae.campaign.access.viewer import PLAYERS
from sequelae.campaign.campaign import Campaign
from sequelae.campaign.journal import search
from sequelae.tui.app import SequelaeApp
from sequelae.tui.pages.archive import cast, journal_entries, sessions
from sequelae.tui.settings import Settings
from tests.archive.conftest import tell_the_saga
from tests.support import play
from tests.tui.driver import SIZES, playing, snapshot


@pytest.fixture
def saga(street, monkeypatch):
    """Ninety notes after game session 1, read thirty entries at a time."""
    monkeypatch.setattr(journal_entries, "PAGE_SIZE", 30)
    play(street, actions.EndSession("It rained."))
    play(street, actions.Batch([actions.WriteNote(f"rumour {number}") for number in range(90)]))
    return street


def under_cursor(gm):
    return gm.page.journal.list.current.entries[0]


async def test_it_reads_back_a_page_at_a_time_to_the_first_entry(saga):
    async with playing(saga) as gm:
        await gm.press("j", "J")
        assert "rumour 89" in await gm.text()
        assert gm.page.journal.list.feed.has_older
        await gm.press(*["up"] * 45)
        assert under_cursor(gm).text == "Note: rumour 44"
        assert "rumour 44" in await gm.text()
        await gm.press(*["pageup"] * 6)
        assert gm.page.journal.list.feed.entries == saga.views.journal()
        assert under_cursor(gm).event.kind == "created"
        assert "Before the first game session" in await gm.text()
        await gm.press("end")
        assert "rumour 89" in await gm.text()
        await gm.pilot.click(gm.page.journal.list, offset=(20, gm.page.journal.list.size.height - 3))
        assert under_cursor(gm).text == "Note: rumour 87"


async def test_the_session_and_the_date_stay_in_sight_when_their_headings_have_scrolled_away(saga):
    play(saga, actions.ChangeRules({"calendar.start": "2087-03-14"}))
    async with playing(saga) as gm:
        await gm.press("j", "J")
        assert "14 Mar 2087 · Downtime after game session 1" in await gm.text()


async def test_it_follows_others_only_from_the_end(saga):
    async with playing(saga) as gm:
        await gm.press("j", "J")
        play(saga, actions.WriteNote("a[/]b"))
        await gm.notice()
        assert "Note: a[/]b" in await gm.text()
        for _notch in range(20):
            gm.page.journal.list.post_message(
                events.MouseScrollUp(gm.page.journal.list, 5, 5, 0, -1, 0, False, False, False)
            )
        await gm.settle()
        before = await gm.text()
        assert "a[/]b" not in before
        assert "▸" in before
        play(saga, actions.WriteNote("unseen"))
        await gm.notice()
        assert [line[:-1] for line in (await gm.text()).splitlines()] == [line[:-1] for line in before.splitlines()]


async def test_an_undone_action_is_marked_and_keeps_its_dice(street):
    async with playing(street) as gm:
        await gm.press("j", "J")
        assert "location: 40 on d100" in await gm.text()
        await gm.press("u")
        assert "↶ undone: Ganger hits Bastien" in await gm.text()
        await gm.press("enter")
        assert "location: 40 on d100" in await gm.text()
        await gm.press("escape", "U")
        assert "↶" not in await gm.text()


async def test_search_and_the_filter_by_character_combine(saga):
    async with playing(saga) as gm:
        await gm.press("j", "/", *"puts on", "enter")
        assert [entry.event.name for entry in gm.page.journal.list.feed.entries] == ["Éloïse", "Bastien"]
        await gm.run("journal.character")
        await gm.press(*"eloise", "enter")
        assert [entry.event.name for entry in gm.page.journal.list.feed.entries] == ["Éloïse"]
        await gm.press("J")
        assert under_cursor(gm).text == "Éloïse puts on “Kevlar vest”"
        assert "Bastien puts on" in await gm.text()
        await gm.press("/", *"o'brien", "enter", "up", "pageup", "enter")
        assert "Nothing matches" in await gm.text()
        await gm.press("escape")
        assert "rumour 89" in await gm.text()


async def test_a_game_session_is_listed_edited_and_gone_to(saga):
    async with playing(saga) as gm:
        await gm.press("j", "J", "g")
        shown = await gm.text()
        assert all(words in shown for words in ("Rain", "10 January 2026", "It rained."))
        await gm.press("e")
        await gm.fill(title="Storm")
        await gm.press("ctrl+s", "enter")
        assert [(session.title, session.notes) for session in saga.views.sessions()] == [("Storm", "It rained.")]
        assert under_cursor(gm).event.kind == "session-started"
        shown = await gm.text()
        assert "Game session 1 · Storm · 10 January 2026" in shown.splitlines()[3]
        assert "Downtime after game session 1" in shown


async def test_every_dialog_fits_in_french(street):
    play(street, actions.EndSession("Une ligne.\n" * 40))
    i18n.set_language("fr")
    async with playing(street) as gm:
        await gm.press("j", "J")
        for keys in (
            [".", *"filtr", "enter"],
            [".", *"personnage", "enter"],
            ["enter"],
            ["l", "enter"],
            ["g"],
            ["g", "e"],
        ):
            await gm.press(*keys)
            await gm.assert_dialog_fits()
            await gm.press("escape")


async def test_it_searches_as_you_type_and_no_letter_is_a_command(street):
    async with playing(street) as gm:
        await gm.press("j", "/", *"quiet")
        await gm.page.journal._await_results()
        assert "Nothing matches" in await gm.text()
        await gm.press(*["backspace"] * 5, *"kevl")
        await gm.page.journal._await_results()
        assert [entry.text for entry in gm.page.journal.list.feed.entries] == ["Éloïse puts on “Kevlar vest”"]
        await gm.press("escape")
        await gm.run("journal.filter")
        await gm.fill(kind="hits", location="trunk", session="1")
        await gm.press("enter")
        assert [entry.event.kind for entry in gm.page.journal.list.feed.entries] == ["hit"]
        assert "trunk · blows and hazards · game session 1" in await gm.text()


async def test_the_screen_lives_while_a_first_search_builds_the_index(saga, monkeypatch):
    go_on, index_more = threading.Event(), search.index_more
    monkeypatch.setattr(search, "STEP", 20)
    monkeypatch.setattr(search, "index_more", lambda source: go_on.wait(30) and index_more(source))
    async with playing(saga) as gm:
        await gm.press("j", "/", *"rumour 77")
        assert "“rumour 77”  indexing, 0 %" in await gm.text()
        go_on.set()
        await gm.page.journal._reading
        assert [entry.text for entry in gm.page.journal.list.feed.entries] == ["Note: rumour 77"]


async def test_an_old_session_is_reached_without_reading_all_since(saga):
    async with playing(saga) as gm:
        await gm.press("j", "J", "g", "enter")
        assert gm.page.journal.list.feed.has_newer
        await gm.press(*["down"] * 50)
        assert under_cursor(gm).text == "Note: rumour 47"
        await gm.press("end")
        assert under_cursor(gm).text == "Note: rumour 89"
        await gm.press("home")
        assert under_cursor(gm).event.kind == "created"


async def test_from_an_old_scar_to_the_hit_that_made_it(silicium):
    async with playing(tell_the_saga(silicium)) as gm:
        await gm.press("j", "l")
        shown = await gm.text()
        assert all(words in shown for words in ("† Ganger dies", "Noor retires"))
        await gm.type("kira")
        await gm.press("enter", "enter")
        shown = await gm.text()
        facts = (
            "Starburst scar",
            "Attacker: Ganger",
            "Weapon: Heavy pistol",
            "worn: Vest",
            "damage: 2 on d6",
            "by: Noor",
        )
        assert [words for words in facts if words not in shown] == []
        await gm.press("enter")
        assert under_cursor(gm).text.startswith("Ganger hits Kira")
        assert gm.keys <= 12
        await gm.run("journal.then")
        assert "READ-ONLY · at the end of game session 1" in await gm.text()
        assert (gm.dialog.chart.subject.points, gm.dialog.chart.subject.armour[0].worn) == (0, True)
        await gm.press("u", "right")
        assert not gm.dialog.chart.subject.armour[0].worn
        await gm.press("escape", "down", "v")
        assert "Attacker: Ganger" in await gm.text()
        assert silicium.views.next_ids()[1] == 0


async def test_sessions_and_the_departed_are_read_as_the_cursor_nears_them(silicium, monkeypatch):
    monkeypatch.setattr(sessions, "REACH", 12)
    monkeypatch.setattr(cast, "PAGE", 20)
    play(silicium, actions.Batch([actions.StartSession(), actions.EndSession()] * 40))
    play(silicium, actions.AddCharacter("Rat", {"endurance": 1, "points": 1}, 30))
    play(silicium, actions.Batch([actions.SetPresence(number, "retired") for number in range(1, 31)]))
    async with playing(silicium) as gm:
        await gm.press("j", "g", "pageup", "pageup", "up")
        assert (gm.dialog._rows.current, len(gm.dialog._rows.keys) <= 25) == (19, True)
        await gm.press("escape", "l")
        assert len(gm.dialog.rows.keys) == 20
        await gm.press(*["pagedown"] * 3, "enter")
        assert gm.dialog.chart.subject.name == "Rat 1"


async def test_a_player_browses_the_public_archive(silicium):
    tell_the_saga(silicium).perform(actions.EditSession(1, {"notes": "Mallory did it", "summary": "A bad night"}))
    app = SequelaeApp(Settings(), Campaign.open(silicium.path, viewer=PLAYERS), role="player")
    async with playing(silicium, (50, 24), app=app) as player:
        await player.pilot.app.main.go("journal")
        await player.press("g", "home", "enter")
        assert "A bad night" in await player.text()
        for keys in (["g"], ["e", "s"], [*"kira", "enter"], ["enter"], ["enter"]):
            await player.press(*keys)
            assert "Mallory" not in await player.text()
        assert under_cursor(player).text.startswith("Ganger hits Kira")


async def test_a_campaign_is_closed_and_reopened_from_the_list():
    path = library.path_for_title("Neon")
    Campaign.create(path, "silicium").close()
    async with playing(None) as gm:
        await gm.press("c")
        assert "· closed" in await gm.text()
        await gm.press("enter", "n")
        assert "reopen it from the list" in gm.message
        await gm.press("L", "r")
        assert gm.message == "Neon can be played again."


@pytest.mark.parametrize(("game", "size"), [("street", SIZES[0]), ("keep", SIZES[1])])
def test_past_sheet_snapshot(request, snap_compare, game, size):
    campaign = request.getfixturevalue(game)
    options = {"damage": 8, "with": "firearm"} if game == "street" else {"damage": 20, "type": "slashing"}
    if game == "keep":
        play(campaign, actions.StartSession("Ford", "2026-01-10"))
    play(campaign, actions.Hit([1], options, location="left-arm"))
    play(campaign, actions.AddSequela(1, location="head", label="Split brow"))
    play(campaign, actions.EndSession())

    async def steps(gm):
        await gm.press("j", "g", "s", "enter")
        assert gm.dialog.session == 1

    assert snapshot(snap_compare, campaign, size, steps)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", ["street", "keep"])
def test_journal_snapshot(request, snap_compare, game, size):
    campaign = request.getfixturevalue(game)
    play(campaign, actions.Advance("1d"))
    campaign.undo()

    async def steps(gm):
        await gm.press("j", "J")
        assert under_cursor(gm).undone

    assert snapshot(snap_compare, campaign, size, steps)
