"""An error is never silent, a crash is not repeated at the next start, and an early click is no crash."""

import asyncio
from unittest.mock import patch

import pytest
from textual.strip import Strip
from textual.widget import Widget
from textual.worker import WorkerFailed

from sequelae.campaign.chronicle import Chronicle
from sequelae.errors import Refused
from sequelae.tui.app import SequelaeApp
from sequelae.tui.campaigns import CampaignsScreen
from sequelae.tui.settings import Settings
from sequelae.tui.tabs import TABS
from tests.terminal import PATIENCE
from tests.tui.driver import players_app, playing

PAGES = {tab.id: tab for tab in TABS}


def explode(*arguments, **options):
    raise ZeroDivisionError


def next_start():
    return SequelaeApp(Settings.load())


async def play_keys(app, *keys):
    async with playing(None, app=app) as driver:
        await driver.press(*keys)


async def crash(app, *keys):
    with pytest.raises((ZeroDivisionError, WorkerFailed)):
        await play_keys(app, *keys)


@pytest.mark.parametrize("broken", ["__init__", "show"])
async def test_a_resumed_page_that_crashes_is_not_resumed_again(broken, street, monkeypatch):
    Settings(campaign=str(street.path.resolve()), page="journal").save()
    monkeypatch.setattr(PAGES["journal"].page, broken, explode)
    await crash(next_start())
    async with playing(None, app=next_start()) as gm:
        assert gm.app.main.tab.id == "table"


async def test_a_player_resumes_the_page_that_they_left_but_not_one_that_crashed(street, monkeypatch):
    await play_keys(players_app(street, "ana"), "j")
    async with playing(None, app=players_app(street, "ana")) as ana:
        assert ana.app.main.tab.id == "journal"
        await ana.press("t")
    monkeypatch.setattr(PAGES["journal"].page, "show", explode)
    await crash(players_app(street, "ana"), "j")
    async with playing(None, app=players_app(street, "ana")) as ana:
        assert ana.app.main.tab.id == "table"


async def test_after_the_table_crashes_the_next_start_lists_the_campaigns(street, monkeypatch):
    Settings(campaign=str(street.path.resolve())).save()
    monkeypatch.setattr(PAGES["table"].page, "show", explode)
    await crash(next_start())
    async with playing(None, app=next_start()) as gm:
        assert isinstance(gm.app.screen, CampaignsScreen)


async def test_records_that_cannot_be_read_say_why(street, monkeypatch):
    def refuse(chronicle):
        raise Refused("The file is locked.")

    monkeypatch.setattr(Chronicle, "records", refuse)
    async with playing(street) as gm:
        await gm.press("j")
        gm.page.reader.go_to(("records", 0))
        await gm.page.reader.wait_for_pane()
        shown = await gm.text()
        assert "The file is locked." in shown
        assert "Working…" not in shown


async def read_records(campaign):
    async with playing(campaign) as gm:
        await gm.press("j")
        gm.page.reader.go_to(("records", 0))
        await asyncio.wait_for(gm.app._exception_event.wait(), PATIENCE)


async def search_the_journal(campaign):
    async with playing(campaign) as gm:
        await gm.press("j", "/")
        with patch("sequelae.tui.pages.archive.journal.Feed", explode):
            gm.page.journal._bar.box.value = "rain"
            await asyncio.wait_for(gm.app._exception_event.wait(), PATIENCE)


@pytest.mark.parametrize("reading", [read_records, search_the_journal])
async def test_an_error_in_work_beside_the_screen_is_a_crash(reading, street, monkeypatch):
    monkeypatch.setattr(Chronicle, "records", explode)
    with pytest.raises(WorkerFailed, match="ZeroDivisionError"):
        await reading(street)


def painters(kind):
    """Our own widgets that do something at each paint, among that class and its descendants."""
    if kind.__module__.startswith("sequelae") and "render_lines" in vars(kind):
        yield kind
    for child in kind.__subclasses__():
        yield from painters(child)


@pytest.mark.parametrize("keys", [*(tab.key for tab in TABS), ".", "B", "?", ":", "h", "D", "L"])
async def test_every_widget_can_give_a_line_before_its_first_paint(keys, street, monkeypatch):
    """Textual asks for the line under a click, whether or not the widget has been painted."""
    asked = []

    def without_painting(widget, crop):
        return [Strip.blank(crop.width)] * crop.height

    for kind in painters(Widget):
        monkeypatch.setattr(kind, "render_lines", without_painting)
    async with playing(street) as gm:
        await gm.press(keys)
        for widget in gm.app.screen.walk_children():
            if widget.region:
                asked.append(widget.render_line(0))
    assert asked
