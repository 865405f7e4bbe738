"""Seeded random keys and clicks, with another terminal undoing, striking out and asking for tests meanwhile.

MONKEY_SEEDS=0-3 and MONKEY_KEYS=300 choose how much. With MONKEY_SEEDS, every built-in game is played.
A failure prints the last keys.
"""

import asyncio
import os
import random
from contextlib import suppress
from pathlib import Path

import pytest
from textual import events

from sequelae.campaign import Requests, Talk, actions, strikable
from sequelae.campaign.campaign import Campaign
from sequelae.cli import demos
from sequelae.errors import Refused
from sequelae.exchange import files, site
from sequelae.exchange.rule_files import read_game
from sequelae.store import disk
from tests.reuse import demo
from tests.tui.driver import SIZES, players_app, playing

FIRST, LAST = map(int, os.environ.get("MONKEY_SEEDS", "0-0").split("-"))
KEYS = int(os.environ.get("MONKEY_KEYS", "40"))
DEMOS = ["neon-rain", "les-marches-de-cendre"]
if "MONKEY_SEEDS" in os.environ:
    DEMOS += ["the-salt-barrow", "the-toll-at-harrow-ford", "the-drowned-bell"]
STUCK_SECONDS = 20
MOVES = ["up", "down", "down", "left", "right", "pagedown", "home", "end", "tab"]
IN_FORMS = [*["enter"] * 5, *["tab"] * 5, "escape", "escape", "up", "right", "right", "left", "space", "backspace"]
TYPED = ["1", "3", "12", "0", "-1", "9999", "3d", "2/5/1", "a[/]b", "[b]Cœur", "trunk", "2d6"]
LEAVING = {"quit", "keys", "campaigns"}


@pytest.fixture(autouse=True)
def fence(tmp_path, monkeypatch):
    """Random keys can spell any path in a form: nothing is written outside the test's folder."""

    def fenced(function):
        def inside_only(path, *arguments, **options):
            if not Path(path).resolve().is_relative_to(tmp_path.resolve()):
                raise Refused("That is outside the monkey's folder.")
            return function(path, *arguments, **options)

        return inside_only

    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))
    monkeypatch.setattr(files, "write", fenced(files.write))
    write_site = fenced(lambda folder, views, **options: site.write_site(views, folder, **options))
    monkeypatch.setattr("sequelae.tui.flows.site.write_site", lambda views, to, **more: write_site(to, views, **more))
    monkeypatch.setattr(disk, "check_new_name", fenced(disk.check_new_name))


def open_campaign(which, folder):
    if which.endswith(".toml"):
        return Campaign.create(folder / "empty.sequelae", read_game(demos.FOLDER / which), seed=1, author="other")
    return demo(f"{which}.txt", author="other")


def choose(driver, dice):
    if dialog := driver.dialog:
        if type(dialog).__name__ == "KeyCatcher":
            return ["escape"]
        pool = dice.choices([IN_FORMS, list(dialog.buttons()), TYPED], [6, 2, 3])[0]
        return list(dice.choice(pool)) if pool is TYPED else [dice.choice(pool)]
    commands = [o.command for o in driver.app.screen.bound_commands() if o.command.key and o.command.id not in LEAVING]
    weights = [3 if command in driver.page.commands else 1 for command in commands]
    return [dice.choice(MOVES) if dice.random() < 0.2 else dice.choices(commands, weights)[0].key]


def meddle(other, dice):
    """What another terminal might do."""
    with suppress(Refused):
        people = other.views.table().characters
        deed = dice.choice(["undo", "undo", "redo", "add", "retire", "strike", "ask", "accept", "say"])
        if deed == "strike" and (recent := strikable(other.views)[:5]):
            other.perform(actions.StrikeOut(dice.choice(recent)[0].action))
        elif deed == "ask":
            Requests(other).ask(None, dice.choice(other.game.sheet.test_keys))
        elif deed == "accept":
            for request in Requests(other).all(1):
                Requests(other).accept(request.id)
        elif deed == "say":
            Talk(other).say("a[/]b")
        elif deed == "add":
            other.perform(
                actions.CopyCharacter(dice.choice(people).id)
                if people
                else actions.AddCharacter("a[/]b", {item.key: 5 for item in other.game.sheet.fields if item.required})
            )
        elif deed == "retire" and people:
            other.perform(actions.SetPresence(dice.choice(people).id, "retired"))
        elif deed in ("undo", "redo"):
            getattr(other, deed)()
        return deed


async def press_while_clicking(driver, keys, dice):
    """The clicks land while the keys take effect, on whatever is appearing. They spare the footer, which has Quit."""
    width, height = driver.app.size
    clicks = [(dice.randrange(width), dice.randrange(height - 1), dice.randrange(30)) for _click in range(3)]
    pressing = asyncio.create_task(driver.press(*keys))
    for x, y, turns_before in clicks:
        for _turn in range(turns_before):
            await asyncio.sleep(0)
        for kind in (events.MouseMove, events.MouseDown, events.MouseUp):
            driver.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
    await pressing
    await driver.settle()


async def monkey(other, seed, app=None, steps=KEYS):
    dice, trail = random.Random(seed), []
    try:
        async with playing(other, SIZES[seed % 2], app) as driver:
            for _step in range(steps):
                if dice.random() < 0.1:
                    trail.append(f"<{meddle(other, dice)}>")
                    if dice.random() < 0.7:
                        await driver.notice()
                keys = choose(driver, dice)
                if dice.random() < 0.25:  # Typing ahead.
                    keys += dice.choices([*IN_FORMS, *"hfpnuUc1aCy+"], k=dice.randint(1, 4))
                trail.append("+".join(keys))
                if dice.random() < 0.3:
                    trail.append("<clicks>")
                    await asyncio.wait_for(press_while_clicking(driver, keys, dice), STUCK_SECONDS)
                else:
                    await asyncio.wait_for(driver.press(*keys), STUCK_SECONDS)
                if driver.app.main is None or not driver.app.is_running or driver.app._exit:
                    break  # The palette has left the campaign, or the app has crashed.
    finally:
        print("last keys:", " ".join(trail[-40:]))
    assert other.check() == []


@pytest.mark.parametrize("which", [*DEMOS, "salt-and-iron.toml"])
@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_random_keys_break_nothing(which, seed, tmp_path):
    with open_campaign(which, tmp_path) as other:
        asyncio.run(monkey(other, seed))


@pytest.mark.parametrize("which", DEMOS)
@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_a_players_random_keys_break_nothing(which, seed, tmp_path):
    with open_campaign(which, tmp_path) as other:
        asyncio.run(monkey(other, seed, players_app(other), KEYS // 4))
