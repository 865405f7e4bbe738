import re

import pytest

from sequelae.campaign.campaign import Campaign
from sequelae.tui.tabs import TABS
from tests.campaign.test_players import MARKER, NPC_NUMBERS, fill
from tests.tui.driver import SIZES, Driver, players_app, playing

RECORDING_TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d")
"""The real time, in an entry's details."""


async def tour(campaign):
    """Every screen that a player can reach, on each of its first rows."""
    screens = []
    async with playing(None, SIZES[1], app=players_app(campaign)) as player:
        screens.append(await player.text())
        await player.press("enter")  # The player has read their week.
        for tab in TABS:
            for keys in ([tab.key], ["right", "end"]):
                await player.press(*keys)
                screens.append(await player.text())
            for key in (":", "g", "o", "enter"):
                await player.press(tab.key, key)
                screens.append(await player.text())
                await player.press("escape")
    return [RECORDING_TIME.sub("", screen) for screen in screens]


async def test_a_players_screens_are_the_same_with_and_without_hidden_npcs_and_hold_no_secret(silicium, tmp_path):
    with Campaign.create(tmp_path / "other.sequelae", "silicium", seed=1, title="Neon", author="gm") as other:
        without = await tour(fill(other, hidden=False))
    screens = await tour(fill(silicium))
    assert "Ganger 2" in screens[1]
    assert [secret for secret in (MARKER, *NPC_NUMBERS) if secret in "".join(screens)] == []
    assert screens == without


async def test_a_player_writes_notes_takes_armour_off_and_rolls_a_test(silicium):
    async with playing(None, app=players_app(fill(silicium))) as player:
        await player.press("enter", "s", "e", "end", *" too", "ctrl+s")
        await player.run("sheet.test")
        await player.press("enter", "A", "space")
        sheet = silicium.views.character("Éloïse")
        assert (sheet.notes, sheet.armour[0].worn) == ("mine too", False)
        assert [entry.author for entry in silicium.views.journal() if entry.event.kind == "test"] == ["alice"]


async def test_the_gms_keys_do_nothing_for_a_player(silicium):
    before = fill(silicium).views.journal()
    async with playing(None, app=players_app(silicium)) as player:
        await player.press("enter", *"hnwuobiLDk")
        assert (player.dialog, player.message) == (None, "“Correct” is for the GM.")
    assert silicium.views.journal() == before


@pytest.mark.parametrize("size", SIZES)
def test_players_table_snapshot(silicium, snap_compare, size):
    async def run_before(pilot):
        player = Driver(pilot)
        await player.settle()
        await player.press("enter")
        await player.rest()
        assert "Ganger 2" in await player.text()

    assert snap_compare(players_app(fill(silicium)), terminal_size=size, run_before=run_before)
