"""The parts of the docs that the app writes. UPDATE_DOCS=1 rewrites them."""

import os
import re
from pathlib import Path

from sequelae.campaign.campaign import Campaign
from sequelae.cli.demos import demos
from sequelae.tui.campaigns import CAMPAIGN_COMMANDS
from sequelae.tui.tabs import TABS
from tests.cli.commands_page import WRITTEN, commands_page
from tests.tui.driver import playing
from tests.tui.test_app import EVERYWHERE

ROOT = Path(__file__).parents[2]


def assert_current(name, content):
    path = ROOT / "docs" / name
    if os.environ.get("UPDATE_DOCS"):
        path.write_text(content, encoding="utf-8")
    assert path.read_text(encoding="utf-8") == content, f"Stale. Run: UPDATE_DOCS=1 pytest {__file__}"


def keys_page():
    """docs/keys.md, from the same lists as the keys themselves."""
    groups = {
        "The list of campaigns": CAMPAIGN_COMMANDS,
        "On every page": EVERYWHERE,
        **{tab.title: tab.commands for tab in TABS},
    }
    page = f"{WRITTEN}# Keys\n\n`?` shows the keys of the screen that you are on, and `K` changes one. "
    page += "Changes are kept by id under `keys` in `settings.json`.\n"
    for title, commands in groups.items():
        page += f"\n## {title}\n\n| key | does | id |\n|---|---|---|\n"
        page += "".join(
            f"| {f'`{c.default_key}`' if c.default_key else 'palette'} | {c.help} | `{c.id}` |\n" for c in commands
        )
    return page


def test_the_keys_page_is_current():
    assert_current("keys.md", keys_page())


def test_the_commands_page_is_current():
    assert_current("commands.md", commands_page())


def test_the_keys_that_moved_are_where_the_upgrade_notes_say():
    moves = re.findall(r"`([\w.-]+)` `.` → (`.`|palette)", (ROOT / "docs/upgrading.md").read_text(encoding="utf-8"))
    now = re.findall(r"^\| (\S+) \|.*`([\w.-]+)` \|$", keys_page(), re.MULTILINE)
    assert moves
    assert set(moves) - {(command, key) for key, command in now} == set()


async def picture(gm):
    await gm.rest()
    drawn = gm.app.export_screenshot(simplify=True)
    # Web fonts cannot load inside a README, and the generated ids change from run to run.
    drawn = re.sub(r"@font-face {.*?}\s*", "", drawn, flags=re.DOTALL)
    drawn = drawn.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r"terminal-[0-9]+", "terminal", drawn)


async def test_the_pictures_are_current():
    with Campaign.open(demos()[0].create()) as campaign:
        async with playing(campaign, (100, 28)) as gm:
            await gm.press("n", "n", "n", "a", "enter")
            assert "Marlowe hits Razor" in await gm.text()
            assert_current("table.svg", await picture(gm))
            await gm.press("b", "enter", "enter")
            await gm.press("W", "W", "f", "enter", "W", "r")  # Once Okoro is free, first aid for Éloïse.
            await gm.press("c", "home", "down")
            assert "Likely fit by" in await gm.text()
            assert_current("healing.svg", await picture(gm))
