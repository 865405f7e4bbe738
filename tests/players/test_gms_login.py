"""The journal signs what the local GM does with their system login, which is for no player and no shared file."""

import zipfile
from pathlib import Path

import pytest

import sequelae
from sequelae.campaign import Requests, Talk
from sequelae.campaign.campaign import Campaign
from tests.support import as_player
from tests.tui.driver import players_app, playing

LOGIN = "xyzzy"
COMMANDS = [
    "new --rules silicium --seed 1",
    "add Kira endurance=3 points=10 dex=40",
    "add Ganger endurance=3 points=10 --npc",
    "session start",
    "hit Kira --by Ganger --damage 6 --with firearm",
    "reroll",
    "hit Ganger --by Kira --damage 6 --with firearm",
    "note Rain",
    "undo",
    "redo",
    "correct Kira points=9 --reason slip",
    "say Hello",
    "switches own-dice=yes",
    "ask Kira dex",
    "requests roll 1 42",
    "ask Kira dex",
]


@pytest.fixture
def signed(monkeypatch, tmp_path):
    monkeypatch.setattr("getpass.getuser", lambda: LOGIN)
    path = tmp_path / "signed.sequelae"
    for command in COMMANDS:
        sequelae.run(path, *command.split())
    with Campaign.open(path) as campaign:
        assert {entry.author for entry in campaign.views.journal()} == {LOGIN}
        yield campaign


def test_a_player_is_given_the_gm_and_never_their_login(signed):
    with as_player(signed) as player:
        journal = player.views.journal()
        assert {entry.author for entry in journal} == {"GM"}
        others = [Requests(player).all(), Talk(player).messages(10)]
        assert all(others)
        assert LOGIN not in repr([journal, player.views.table(), others])


async def shown_at_rest(player):
    await player.rest()
    return await player.text()


async def test_no_page_of_a_player_shows_the_login(signed):
    async with playing(None, (120, 36), players_app(signed)) as player:
        # The prompt for the awaited die opens at the first poll. It is opened now, so that it takes no later key.
        player.app.main.notifier.check()
        await player.settle()
        assert player.dialog
        shown = await shown_at_rest(player)
        await player.press("escape")
        for command in ("go.table", "requests", "talk", "go.journal", "journal.context"):
            await player.run(command)
            shown += await shown_at_rest(player)
            if player.dialog:
                await player.press("escape")
        await player.press("enter")
        shown += await shown_at_rest(player)
    assert "By GM, on" in shown
    assert LOGIN not in shown


def test_no_file_that_is_made_to_be_shared_holds_the_login(signed):
    shared = Path("shared")
    shared.mkdir()
    sequelae.run(signed.path, "site", "shared/site")
    sequelae.run(signed.path, "export", "shared/party.csv")
    sequelae.run(signed.path, "rules", "export", "--all", "shared/rules.toml")
    sequelae.run(signed.path, "export", "party.xlsx")
    with zipfile.ZipFile("party.xlsx") as workbook:
        workbook.extractall(shared / "workbook")
    contents = [path.read_text(encoding="utf-8") for path in shared.rglob("*") if path.is_file()]
    for kind in ("md", "html"):
        contents.append(repr(sequelae.run(signed.path, "report", "--format", kind)))
    assert "Kira" in contents[-1]
    assert [content for content in contents if LOGIN in content] == []
