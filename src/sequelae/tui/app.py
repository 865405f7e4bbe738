"""The app, which opens and closes campaigns, and resumes where the user left off."""

from collections.abc import Sequence
from pathlib import Path

from textual.screen import Screen

from sequelae.campaign import Campaign
from sequelae.errors import Refused
from sequelae.lazy import load_the_rest
from sequelae.library import Demo
from sequelae.tui.campaigns import CampaignsScreen
from sequelae.tui.idle import BETWEEN_STEPS_SECONDS, until_idle
from sequelae.tui.main import MainScreen
from sequelae.tui.settings import Settings
from sequelae.tui.shell import Shell
from sequelae.tui.widgets.base_app import BaseApp, Role

_LOADING_DELAY = 0.5
"""The seconds after which the first screen has been drawn, and the other screens can be imported."""


async def _load_the_other_screens() -> None:
    """Import the pages and forms that the start did not need, with a pause after each for any key to be answered."""
    for _module in load_the_rest("sequelae.tui"):
        await until_idle(BETWEEN_STEPS_SECONDS)


class SequelaeApp(BaseApp):
    """Shows either one campaign or the list of campaigns."""

    TITLE = "Sequelae"
    CSS_PATH = "app.tcss"

    def __init__(
        self, settings: Settings, campaign: Campaign | None = None, demos: Sequence[Demo] = (), role: Role = "owner"
    ) -> None:
        super().__init__(settings, role)
        self._given_campaign = campaign
        self._demos = demos
        self.main: MainScreen | None = None
        self._opening_page = "table"
        """The page on which the last campaign was opened."""

    def on_mount(self) -> None:
        self.key_queue.start(self._resume)
        self.set_timer(_LOADING_DELAY, lambda: self.run_worker(_load_the_other_screens()))

    def on_unmount(self) -> None:
        page = self.main.tab.id if self.main else self._opening_page
        if self.return_code and page == "table":
            # A campaign opens on the Table, so the next start offers the list of campaigns instead.
            self.settings.page = ""
            self.settings.save()
        self._close_campaign()

    async def _resume(self) -> None:
        """Open the given campaign, or the last one. Show the list if there is none, or if it cannot be opened."""
        try:
            if self._given_campaign or (self.settings.campaign and self.settings.page):
                await self.open_campaign(self._given_campaign or Campaign.open(Path(self.settings.campaign)))
                return
        except Refused as refusal:
            (await self.list_campaigns()).say(str(refusal), "grave")
        else:
            await self.list_campaigns()

    async def _show(self, screen: Screen[None]) -> None:
        await (self.switch_screen(screen) if len(self.screen_stack) > 1 else self.push_screen(screen))

    async def open_campaign(self, campaign: Campaign) -> None:
        settings = self.settings
        path = str(campaign.path.resolve())
        if settings.campaign != path:
            settings.campaign = path
            settings.page = "table"
            settings.character = 0
        page = settings.page or "table"
        character = settings.character or None
        # Only a clean close saves the place again, so a page that crashes, hangs or cannot be read is not resumed.
        settings.page = "table"
        settings.character = 0
        settings.save()
        self._opening_page = page
        try:
            self.main = main = MainScreen(campaign, self.list_campaigns, page, character)
        except Refused:
            campaign.close()
            raise
        campaign.keep_spare()
        await self._show(main)

    async def list_campaigns(self) -> Shell:
        screen = CampaignsScreen(self._demos, self.open_campaign)
        await self._show(screen)
        self._close_campaign()
        screen.redraw()
        return screen

    def _close_campaign(self) -> None:
        self.server.close()
        if main := self.main:
            if not self.return_code:
                self.settings.page = main.tab.id
                self.settings.character = main.controller.browsed_id or 0
                self.settings.save()
            main.controller.campaign.close()
            self.main = None
