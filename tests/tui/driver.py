"""Playing the app as a GM would, counting the keys."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual.geometry import Region
from textual.keys import _character_to_key

from sequelae.campaign.campaign import Campaign
from sequelae.tui.app import SequelaeApp
from sequelae.tui.settings import Settings
from sequelae.tui.widgets.controls import Control
from sequelae.tui.widgets.dialogs import Dialog
from sequelae.tui.widgets.key_queue import _flush
from tests.support import as_player

SIZES = [(80, 24), (120, 36)]
_CHARACTERS = {"space": " ", "enter": "\r", "tab": "\t"}


def app_for(campaign, **settings):
    """The app has its own connection, as another terminal would."""
    return SequelaeApp(Settings(**settings), campaign and Campaign.open(campaign.path, author="gm"))


def players_app(campaign, *who):
    """For `as_player`'s user and characters. One who is named keeps their settings between two visits."""
    return SequelaeApp(Settings.load() if who else Settings(), as_player(campaign, *who), role="player")


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.keys = 0

    async def press(self, *keys):
        """All in one burst, as over a slow link."""
        self.keys += len(keys)
        for key in keys:
            name, character = (_character_to_key(key), key) if len(key) == 1 else (key, _CHARACTERS.get(key))
            await self.app.on_event(events.Key("space" if key == " " else name, character))
        await self.settle()

    async def type(self, name):
        """Typed names are left out of the key budgets."""
        await self.press(*name)
        self.keys -= len(name)

    async def run(self, command_id):
        """As from the palette."""
        self.app.screen.invoke(command_id)
        await self.settle()

    async def fill(self, **values):
        """Set a form's controls directly, for tests that are not about keys."""
        for key, value in values.items():
            control = self.dialog.control(key)
            if not control.is_attached:
                self.dialog.focus_control(key)
                await self.settle()
            control.set(value)
            control.announce()
            await self.settle()

    async def settle(self):
        settled = asyncio.create_task(self.app.key_queue.settled())
        crashed = asyncio.create_task(self.app._exception_event.wait())  # A crashed app never settles.
        await asyncio.wait([settled, crashed], return_when=asyncio.FIRST_COMPLETED)
        settled.cancel()
        crashed.cancel()
        if self.app._exception:
            raise self.app._exception
        await self.pilot.pause(0)

    async def rest(self):
        """Until nothing more will be drawn. The pilot waits neither for the page behind a dialog nor for forecasts."""
        last = None
        while last != (last := self._picture()) or self._drawing():
            for screen in self.app.screen_stack:
                for widget in screen.walk_children(with_self=True):
                    await _flush(widget)
            await self.pilot.pause()

    def _picture(self):
        """Return the text and the styles that a screenshot would show, without the cost of writing them as SVG."""
        compositor = self.app.screen._compositor
        return compositor.render_update(full=True, screen_stack=self.app._background_screens, simplify=True).strips

    def _drawing(self):
        forecasts = any(worker.group == "danger" for worker in self.app.workers)
        return forecasts or any(screen._layout_required for screen in self.app.screen_stack[1:])

    async def notice(self):
        """See another terminal's change without waiting for the poll."""
        self.controller.reload_if_changed()
        await self.settle()

    @property
    def controller(self):
        return self.app.main.controller

    @property
    def page(self):
        return self.app.main.page

    @property
    def dialog(self):
        return self.app.screen if isinstance(self.app.screen, Dialog) else None

    @property
    def message(self):
        return self.app.screen_stack[1].message

    async def text(self):
        """What the terminal shows."""
        await self.pilot.pause()
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def assert_dialog_fits(self):
        await self.pilot.pause()
        frame, screen = self.dialog.query_one("#frame"), Region(0, 0, *self.app.size)
        assert screen.contains_region(frame.region)
        bar, controls = self.dialog.button_bar, [one for one in self.dialog.query(Control) if one.display]
        assert max(map(cell_len, str(bar.content).splitlines())) <= bar.size.width
        assert [one for one in controls if one.size.width - one.label_width < 4] == []
        assert [one for one in (bar, *controls) if not frame.content_region.contains_region(one.region)] == []


@asynccontextmanager
async def playing(campaign, size=SIZES[0], app=None, **settings):
    async with (app or app_for(campaign, **settings)).run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver


def snapshot(snap_compare, campaign, size, steps, **settings):
    """`steps(driver)` presses keys and asserts the state; then the screen is compared."""

    async def run_before(pilot):
        driver = Driver(pilot)
        await driver.settle()
        await steps(driver)
        await driver.rest()

    return snap_compare(app_for(campaign, **settings), terminal_size=size, run_before=run_before)
