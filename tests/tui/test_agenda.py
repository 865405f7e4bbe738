"""The agenda, and notes in the Archive."""

import pytest

from sequelae.campaign import actions
from sequelae.rules.clock import DAY
from tests.support import play
from tests.tui.driver import playing


async def test_the_gm_waits_for_a_line_of_the_agenda_or_for_a_typed_date(silicium):
    play(silicium, actions.WriteNote("Pay Vasko", title="Debt", due="day 15"))
    async with playing(silicium) as gm:
        await gm.run("agenda")
        assert "Debt" in await gm.text()
        await gm.press("enter")
        assert silicium.views.table().clock == 14 * DAY
        await gm.press("w", *"day 20", "enter")
        assert silicium.views.table().clock == 19 * DAY


@pytest.mark.parametrize("title", ["Docks", ""])
async def test_a_note_is_read_edited_and_removed_in_the_archive(silicium, title):
    play(silicium, actions.WriteNote("Fog all year", title=title))
    async with playing(silicium) as gm:
        await gm.press("j", "right", "right")
        await gm.page.reader.wait_for_pane()
        assert "Fog all year" in await gm.text()
        await gm.press("e")
        await gm.fill(title="Harbour")
        await gm.press("ctrl+s")
        assert [note.title for note in silicium.views.notes()] == ["Harbour"]
        await gm.press("x", "y")
        assert silicium.views.notes() == []
        assert "Harbour ─" not in await gm.text()
