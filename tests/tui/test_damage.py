"""One entry of the journal is beyond reading, in a file that is otherwise sound."""

from unittest.mock import Mock

import pytest

from sequelae.campaign import actions
from sequelae.errors import Refused
from sequelae.tui.app import SequelaeApp
from sequelae.tui.pages.archive import journal_entries
from sequelae.tui.pages.archive.page import ArchivePage
from sequelae.tui.settings import Settings
from tests.store.support import sql
from tests.tui.driver import playing

NOTES = 3 * journal_entries.PAGE_SIZE


@pytest.fixture
def spoil(street):
    street.perform(actions.Batch([actions.WriteNote(f"Note {number}") for number in range(NOTES)]))

    def spoil(from_the_end):
        sql(street.path, f"UPDATE events SET rolls = '{{' WHERE id = (SELECT max(id) FROM events) - {from_the_end}")

    return spoil


async def test_a_page_that_cannot_be_resumed_does_not_shut_the_campaign(street, monkeypatch):
    monkeypatch.setattr(ArchivePage, "__init__", Mock(side_effect=Refused("The campaign is damaged.")))
    Settings(campaign=str(street.path.resolve()), page="journal").save()
    async with playing(None, (240, 24), SequelaeApp(Settings.load())) as gm:
        assert gm.app.main is None
        assert "is damaged" in gm.message
    async with playing(None, app=SequelaeApp(Settings.load())) as gm:
        assert gm.app.main.tab.id == "table"


async def test_the_table_says_so_and_still_takes_keys(street, spoil):
    spoil(0)
    async with playing(street) as gm:
        assert "is damaged" in gm.message
        await gm.press("down")
        assert gm.page.rows.cursor_row == 1


@pytest.mark.parametrize("keys", [["home"], ["pageup"] * 12])
async def test_scrolling_onto_it_says_so(street, spoil, keys):
    spoil(NOTES - 10)
    async with playing(street) as gm:
        await gm.press("j", "J", *keys)
        assert "is damaged" in gm.message
        await gm.press("t")
        assert gm.app.main.tab.id == "table"
