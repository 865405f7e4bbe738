"""Every page and dialog, in French and with long names, on the smallest screens. The command lists say where to go.

Two games are walked in full. In the others, the walk visits every page but opens only the dialogs that the game's rules
shape, unless SEQUELAE_HUNT is set.
"""

import os
import re

import pytest
from rich.cells import cell_len
from rich.text import Text
from textual.containers import VerticalScroll
from textual.widgets import Static

from sequelae import i18n
from sequelae.campaign import actions
from sequelae.tui.tabs import TABS
from sequelae.tui.widgets.controls import Control
from sequelae.tui.widgets.dialogs import Buttons
from sequelae.tui.widgets.fold import Fold
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.labels import Panel, ReflowingText
from sequelae.tui.widgets.list_dialog import ListDialog
from sequelae.tui.widgets.pickers import Picker
from tests.reuse import demo
from tests.tui.driver import players_app, playing

FIGURE = re.compile("[█▓▒░▄▀]")
NOT_RUN = {"quit", "campaigns", "campaigns.open", "campaigns.close", "theme", "dice", "undo", "redo", "healing.narrow"}
"""They open no dialog, and would leave the screen or change what is on it."""
ROWS_TRIED = 5
EVERY_COMMAND = re.compile(".*")
_A_FEW_COMMANDS = re.compile(r"hit|sheet\.test|do\.(healing|recover)")
SHAPED_BY_THE_GAME = EVERY_COMMAND if "SEQUELAE_HUNT" in os.environ else _A_FEW_COMMANDS


def demo_with_long_names(file):
    campaign = demo(file)
    for one in campaign.views.table().characters:
        campaign.perform(actions.EditCharacter(one.id, {"name": f"{one.name[:12]}-Geneviève de La Châtaigneraie"}))
    return campaign


def wraps_through_a_figure(drawn, width):
    rows = drawn.split("\n")
    return any(FIGURE.search(row) and cell_len(row.rstrip()) > width for row in rows)


def faults_of(screen):
    for widget in screen.query("*"):
        if not all(one.display for one in widget.ancestors_with_self):
            continue
        region = widget.region
        if isinstance(widget, Static | ReflowingText):
            drawn = widget.content if isinstance(widget, Static) else widget.render()
            if wraps_through_a_figure(str(drawn), widget.size.width):
                yield f"text wraps through the figure in {widget}"
        if isinstance(widget, Control) and region.width - widget.label_width < 4:
            yield f"no room to type in {widget.key}"
        if isinstance(widget, Buttons) and max(map(cell_len, str(widget.content).splitlines())) > region.width:
            yield "a button is out of view"
        if isinstance(widget, Control | Buttons | Panel) or widget.focusable or widget.id == "frame":
            for around in widget.ancestors[: widget.ancestors.index(screen) + 1]:
                if isinstance(around, VerticalScroll):  # It can be scrolled to, but not sideways.
                    region = region._replace(y=around.content_region.y, height=1)
                if not around.content_region.contains_region(region):
                    yield f"{getattr(widget, 'key', widget)} is out of view"
                    break


class Walk:
    def __init__(self, driver, wanted):
        self.driver = driver
        self.wanted = wanted
        self.faults = []
        self.done = set(NOT_RUN)
        self.seen = set()

    async def check(self, where):
        await self.driver.pilot.pause(0)
        self.faults += [f"{where}: {fault}" for fault in faults_of(self.driver.app.screen)]

    async def explore(self, where):
        """The dialog in sight, and those that it leads to. Forms are never submitted."""
        driver, dialog = self.driver, self.driver.dialog
        if (name := (type(dialog), dialog.heading.partition(" · ")[0])) not in self.seen:
            self.seen.add(name)
            if isinstance(dialog, Form) and dialog.query(Fold):
                dialog.unfold()
                await driver.settle()
            await self.check(where)
            leads_on = isinstance(dialog, ListDialog | Picker) and where not in ("palette", "keys")
            for key in [key for key in dialog.buttons() if key != "escape"] if leads_on else ():
                await driver.press(key)
                if dialog not in driver.app.screen_stack:
                    break
                if driver.dialog is not dialog:
                    await self.explore(f"{where} {key}")
        if driver.dialog is dialog:
            dialog.finish(None)
            await driver.settle()

    async def run(self, name):
        """Whether it applied here."""
        await self.driver.run(name)
        applied = self.driver.dialog or not self.driver.message
        while self.driver.dialog:
            await self.explore(name)
            name += " enter"
        return applied

    def take_back(self, last_action):
        """So that each command finds the same campaign."""
        controller, campaign = self.driver.controller, self.driver.controller.campaign
        if controller.to_undo != last_action:
            while (campaign.views.next_ids()[0] or 0) > last_action:
                campaign.undo()
            controller.reload()

    def to_run(self):
        names = (bound.command.id for bound in self.driver.app.screen.bound_commands())
        wanted = filter(self.wanted.fullmatch, names)
        return [name for name in wanted if name not in self.done and not name.startswith("go.")]

    async def page(self, tab):
        """A command of its own that is refused on one row is tried again on the next."""
        driver = self.driver
        own = {command.id for command in tab.commands if self.wanted.fullmatch(command.id)}
        await driver.press(tab.key)
        await self.check(tab.id)
        for _row in range(ROWS_TRIED):
            for name in self.to_run():
                last_action = driver.controller.to_undo
                if await self.run(name) or name not in own or driver.controller.to_undo != last_action:
                    self.done.add(name)
                if driver.app.may("gm"):
                    self.take_back(last_action)
                if driver.app.main.tab != tab:
                    await driver.press(tab.key)
            if own <= self.done:
                break
            await driver.press("right" if tab.page.shows_one_character else "down")
        await self.check(tab.id)

    async def everywhere(self):
        for tab in TABS:
            if self.driver.controller.campaign.game.has(tab.needs):
                await self.page(tab)
        if self.driver.app.may("owner"):
            await self.driver.run("campaigns")
            await self.check("campaigns")
            for name in self.to_run():
                await self.run(name)


@pytest.mark.parametrize(
    ("file", "role", "size", "wanted", "fewest_dialogs"),
    [
        ("pluie-de-neon.txt", "owner", (80, 24), EVERY_COMMAND, 31),
        ("les-marches-de-cendre.txt", "player", (50, 24), EVERY_COMMAND, 11),
        ("le-tertre-de-sel.txt", "owner", (80, 24), SHAPED_BY_THE_GAME, 2),
        ("le-peage-du-gue.txt", "owner", (80, 24), SHAPED_BY_THE_GAME, 2),
        ("la-cloche-noyee.txt", "owner", (80, 24), SHAPED_BY_THE_GAME, 2),
    ],
    ids=["silicium", "fer-et-verbe", "fifth", "d100", "blades"],
)
async def test_nothing_is_out_of_view_and_no_text_wraps_through_a_figure(
    file, role, size, wanted, fewest_dialogs, monkeypatch
):
    def wrap(text, console, width, **options):
        assert not wraps_through_a_figure(text.plain, width) or options.get("no_wrap"), text.plain
        return plain_wrap(text, console, width, **options)

    plain_wrap = Text.wrap
    monkeypatch.setattr(Text, "wrap", wrap)  # For panels that wrap their own lines.
    i18n.set_language("fr")
    with demo_with_long_names(file) as campaign:
        async with playing(campaign, size, players_app(campaign) if role == "player" else None) as driver:
            walk = Walk(driver, wanted)
            await walk.everywhere()
    assert walk.faults == []
    assert len(walk.seen) >= fewest_dialogs
