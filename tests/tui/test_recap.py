import sys
from pathlib import Path

import pytest

from sequelae import i18n
from sequelae.campaign import actions
from sequelae.campaign.access.viewer import PLAYERS
from sequelae.campaign.campaign import Campaign
from sequelae.tui.app import SequelaeApp
from sequelae.tui.settings import Settings
from tests.tui.driver import playing


async def test_a_recap_is_read_before_it_is_copied_and_secrets_are_asked_for(street):
    street.perform(actions.WriteNote("Zanzibar", secret=True))
    async with playing(street) as gm:
        await gm.press("P", "enter")
        shown = await gm.text()
        assert ("leaves out one GM-only note" in shown, "Game session 1 · Rain" in shown, gm.app.clipboard) == (
            True,
            True,
            "",
        )
        await gm.press("enter")
        assert "was asked to copy" in gm.message
        assert gm.app.clipboard.startswith("# The party today\n")
        assert "Zanzibar" not in gm.app.clipboard
        await gm.press("P", *"game", "tab", "space", "enter", "enter")
        assert gm.app.clipboard.startswith("# Game session 1 · Rain\n")
        assert "Zanzibar" in gm.app.clipboard


async def test_the_owner_saves_a_page_and_is_asked_before_replacing_one(keep):
    file = Path("marches-konrad.html")
    file.write_text("precious")
    i18n.set_language("fr")
    async with playing(keep) as gm:
        await gm.press("P", "right", "enter", "s")
        await gm.assert_dialog_fits()
        await gm.press("enter", "escape")
        assert file.read_text() == "precious"
        await gm.press("enter", "o")
        assert "<h1>Konrad</h1>" in file.read_text()
        assert str(file) in gm.message


@pytest.mark.skipif(sys.platform == "win32", reason="A file has the rights of its folder there.")
async def test_a_saved_recap_that_holds_secrets_is_private(street):
    async with playing(street) as gm:
        await gm.press("P", "tab", "space", "enter", "s", "enter")
    (saved,) = Path().glob("*-secret.html")
    assert saved.stat().st_mode & 0o077 == 0


async def test_a_player_is_offered_no_file_and_no_secret(street):
    street.perform(actions.WriteNote("Zanzibar", secret=True))
    app = SequelaeApp(Settings(), Campaign.open(street.path, viewer=PLAYERS), role="player")
    async with playing(street, app=app) as player:
        await player.press("P")
        assert "secrets" not in player.dialog.values()
        await player.press("enter")
        assert ("s" in player.dialog.buttons(), "leaves out" in await player.text()) == (False, False)
        await player.press("enter")
        assert ("Bastien" in app.clipboard, "Zanzibar" in app.clipboard) == (True, False)


async def test_the_owner_writes_a_site_and_is_told_what_it_leaves_out(street):
    street.perform(actions.WriteNote("Zanzibar", secret=True))
    session = Path(f"{street.path.stem}-site", "session-1.html")
    async with playing(street) as gm:
        await gm.run("site")
        await gm.press("enter")
        assert "leaves out one GM-only note" in await gm.text()
        assert "Zanzibar" not in session.read_text(encoding="utf-8")
        await gm.press("enter")
        await gm.run("site")
        await gm.press("tab", "space", "enter")
        assert "There is already a site" in await gm.text()
        assert "If this folder is published, choose another." in await gm.text()
        await gm.press("y")
        assert "it holds secrets" in await gm.text()
        assert "Zanzibar" in session.read_text(encoding="utf-8")


async def test_the_players_recap_of_a_hidden_npc_is_refused_with_the_way_out(street):
    street.perform(actions.EditCharacter("Ganger", {"hidden": True}))
    async with playing(street) as gm:
        gm.controller.select(street.views.character("Ganger").id)
        await gm.press("P", "right", "enter")
        assert "Ganger is hidden from the players" in await gm.text()
        await gm.press("space", "enter")
        assert "it holds secrets" in await gm.text()
