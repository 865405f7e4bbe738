"""The parts of the docs that the app writes. UPDATE_DOCS=1 rewrites them."""

import os
import re
from pathlib import Path

from sequelae.campaign.campaign import Campaign
from sequelae.cli.demos import demos
from sequelae.i18n import speaking
from sequelae.tui.campaigns import CAMPAIGN_COMMANDS
from sequelae.tui.help import MAIN_KEYS
from sequelae.tui.tabs import TABS
from tests.cli.commands_page import WRITTEN, commands_page
from tests.tui.animation import animation, picture
from tests.tui.driver import playing
from tests.tui.test_app import EVERYWHERE

ROOT = Path(__file__).parents[2]
ABOUT_THE_MENU = """
## The menu

The menu lists what can be done with the selected character, wound or item, with the likeliest first. Open it with `.`,
with a right click on a row, or with a click or a tap on the row that is already selected. A double click opens the row,
as Enter does.

Type a word to narrow the list, and press Enter to run the first line. Each line shows its shortcut. Inside the menu, a
shortcut that is a letter brings its line to the top, and any other shortcut runs at once. A command that has no key is
shown in the footer and in hints as `. Menu ▸ Loot`: choose it in the menu, or click its name. While a request waits for
you, *Accept* is the menu's first line.

## The buttons of a dialog

Each button shows its key, but you need not learn them. Tab, ← and → move along the buttons, and Enter presses the one
in brackets. Where those keys have another use, `.` goes to the buttons. In a form, Tab reaches them after the last
field, if one has a key of its own, and `.` opens the list of the field that you are on.

## Changing a key

Press `:` and choose *Change a key*. Any command can have one, including those whose key is "none" below, which you
otherwise choose in the menu or find with `:`. Your keys are kept by id under `keys` in `settings.json`, and they come
before any default on the same key.
"""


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
    page = f"{WRITTEN}# Keys\n\n## The fifteen keys\n\n"
    page += "These keys are enough to play. The top bar shows the key of each page.\n"
    page += "\n| key | does |\n|---|---|\n"
    page += "".join(f"| `{key}` | {meaning} |\n" for key, _command_ids, meaning in MAIN_KEYS)
    page += ABOUT_THE_MENU
    for title, commands in groups.items():
        page += f"\n## {title}\n\n| key | command | does | id |\n|---|---|---|---|\n"
        for command in commands:
            key = f"`{command.default_key}`" if command.default_key else "none"
            page += f"| {key} | {command.label} | {command.help} | `{command.id}` |\n"
    return page


def test_the_keys_page_is_current():
    assert_current("keys.md", keys_page())


def test_the_commands_page_is_current():
    assert_current("commands.md", commands_page())


def test_the_keys_that_moved_are_where_the_upgrade_notes_say():
    moves = re.findall(r"`([\w.-]+)` `.` → (`.`|none)", (ROOT / "docs/upgrading.md").read_text(encoding="utf-8"))
    now = re.findall(r"^\| (\S+) \|.*`([\w.-]+)` \|$", keys_page(), re.MULTILINE)
    assert moves
    assert set(moves) - {(command, key) for key, command in now} == set()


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


async def test_the_first_fight_goes_as_the_start_page_says_and_its_animation_is_current():
    frames = []

    async def show(expected, caption):
        await gm.rest()
        assert expected in await gm.text()
        frames.append(await picture(gm, caption))

    demo = next(demo for demo in demos() if demo.title == "The Salt Barrow")
    with Campaign.open(demo.create()) as campaign:
        async with playing(campaign) as gm:
            await show("Wren: dying", "A fight in fifth edition. Wren is dying.")
            assert "to hit +4" in await gm.text()
            await gm.press("a")
            await show("55 % to hit", "Press a to attack. You see the odds before you roll.")
            await gm.press("enter")
            assert "Brenna attacks Warden and misses" in await gm.text()
            await gm.press("=", "escape", "n")
            assert "Wren fails a death save" in await gm.text()
            await gm.press("f")
            await show("Healer's kit", "Press f to treat whoever needs it most.")
            await gm.press("enter")
            await show("Wren is no longer dying", "Wren will live, but the wound remains.")
            await gm.press("down", "h", "enter")
            assert "Odo hits Warden" in await gm.text()
            await gm.press("u", ".")
            await show("Flees or surrenders", "The . key lists what you can do with the selection.")
            await gm.press(*"flee", "enter", "enter", "w", *"4h", "enter", "enter")
            assert "Wren wakes" in await gm.text()
            await gm.press("c", "home")
            await show("day 22", "After the fight, each wound has a date.")
            await gm.press(":", *"downtime", "enter", "enter")
            await show("Wren's wound in the trunk has healed", "Two weeks of healing pass in one step.")
    drawn = animation(frames)
    assert len(drawn.encode()) < 400_000
    assert_current("tour.svg", drawn)


async def test_the_first_fight_goes_as_the_french_start_page_says():
    with speaking("fr"):
        demo = next(demo for demo in demos() if demo.title == "Le Tertre de sel")
        with Campaign.open(demo.create()) as campaign:
            async with playing(campaign) as gm:
                await gm.press("a", "enter", "=", "escape", "n")
                assert "Wren rate un jet contre la mort" in await gm.text()
                await gm.press("f", "enter", "down", "h", "enter")
                assert "Odo touche Gardien" in await gm.text()
                await gm.press("u", ".", *"fuite", "enter", "enter", "w", *"4h", "enter", "enter")
                assert "Wren reprend connaissance" in await gm.text()
                await gm.press("c", ":", *"convalescence", "enter", "enter", "enter")
                assert "jour 22" in (await gm.text()).splitlines()[0]
