from pathlib import Path

from sequelae import run
from sequelae.campaign.access.viewer import Viewer
from sequelae.campaign.campaign import Campaign
from sequelae.tui.app import SequelaeApp
from sequelae.tui.settings import Settings
from tests.tui.driver import playing


async def test_the_owner_saves_the_players_copy_and_copies_their_own(street):
    run(street.path, "edit", "Bastien", "--secret", "Zanzibar")
    bastien = street.views.character("Bastien").id
    async with playing(street) as gm:
        await gm.run("handout")
        await gm.fill(character=bastien)
        await gm.press("enter")
        assert "leaves out the secrets of Bastien" in await gm.text()
        await gm.press("s", "enter")
        page = Path("bastien.html").read_text(encoding="ascii")
        assert "<h1>Bastien</h1>" in page
        assert "Zanzibar" not in page
        await gm.run("handout")
        await gm.fill(character=bastien, secrets=True)
        await gm.press("enter", "enter")
        assert gm.app.clipboard.startswith("# Bastien\n")
        assert "Zanzibar" in gm.app.clipboard


async def test_a_player_copies_their_own_sheet_and_is_offered_no_file(street):
    run(street.path, "edit", "Bastien", "--secret", "Zanzibar")
    viewer = Viewer(characters=frozenset({street.views.character("Bastien").id}))
    app = SequelaeApp(Settings(), Campaign.open(street.path, viewer=viewer), role="player")
    async with playing(street, app=app) as player:
        await player.run("handout")
        assert "secrets" not in player.dialog.values()
        await player.press("enter")
        assert "s" not in player.dialog.buttons()
        await player.press("h")
        assert "<h1>Bastien</h1>" in app.clipboard
        assert "Zanzibar" not in app.clipboard
