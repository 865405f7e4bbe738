"""From a first start to a first attack, pressing only what the screen names."""

import pytest

from sequelae.exchange.rule_files import from_toml
from tests.tui.driver import playing


@pytest.mark.parametrize(
    ("game", "sheet", "skill"), [("silicium", {"endurance": "3", "points": "6"}, "CC"), ("fer", {}, "Melee")]
)
async def test_the_first_steps_lead_from_an_empty_campaign_to_an_attack(request, game, sheet, skill):
    campaign = request.getfixturevalue(game)
    async with playing(campaign) as gm:
        assert "→ i  Add a player character" in await gm.text()
        await gm.press(".", "enter", *"Ana")
        assert gm.dialog.heading == "New character"
        assert f"they need one of these: {skill}" in await gm.text()
        await gm.fill(**sheet)
        await gm.press("enter")
        assert "→ l  Give them a weapon" in await gm.text()
        await gm.press("l", "enter", "escape")
        assert "→ .  Add a foe (in the menu)" in await gm.text()
        await gm.run("add-foe")
        await gm.press(*"Thug")
        await gm.fill(**sheet)
        await gm.press("enter")
        assert campaign.views.character("Thug").side == "foe"
        assert "→ b  Start a fight" in await gm.text()
        await gm.press("b")
        assert "→ a  Deal the first blow" in await gm.text()
        await gm.press("a")
        assert "Press Enter, then type its value" in await gm.text()
        await gm.press("enter", "9", "enter")
        assert gm.dialog is None
        assert "attack" in [entry.event.kind for entry in campaign.views.journal()]
        assert "First steps" not in await gm.text()


async def test_the_help_spells_out_the_games_abbreviations(silicium):
    async with playing(silicium) as gm:
        await gm.press("?", "up")
        assert "Close combat" in await gm.text()


async def test_a_worlds_calendar_is_set_on_the_rules_page_or_by_a_file(silicium, tmp_path):
    file = tmp_path / "calendar.toml"
    file.write_text('[calendar]\nmonths = "Dust 40, Rain 20"\nstart = "88-2-7"\n')
    async with playing(silicium) as gm:
        await gm.press("H", "/", *"calendar.months", "enter", "enter", *"Frost 30, Thaw 28", "enter")
        assert "1 Frost" in (await gm.text()).splitlines()[0]
        silicium.perform(from_toml(silicium, file))
        await gm.notice()
        assert "7 Rain 88" in (await gm.text()).splitlines()[0]
