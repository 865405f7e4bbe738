"""The part of the screen that holds the pages of an open campaign, and builds them before they are asked for."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

from textual.geometry import Region

from sequelae.errors import Refused
from sequelae.tui.controller import Controller
from sequelae.tui.idle import until_idle
from sequelae.tui.page import Page
from sequelae.tui.tabs import Tab
from sequelae.tui.widgets.boxes import Box

_REST_SECONDS = 0.01
"""The pause between two steps of the preparation, in which a key is noticed."""


class PageHolder(Box):
    """Holds the page of each tab once it has been built, and shows one of them."""

    def __init__(self, controller: Controller, first: Tab) -> None:
        self._controller = controller
        self._pages = {first: first.page(controller)}
        self._building = asyncio.Lock()
        super().__init__(self._pages[first], id="pages")

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """Never repaint, since the page in sight covers the holder. Mounting a hidden page would redraw the screen."""
        return super().refresh(repaint=False, layout=layout, recompose=recompose)

    async def build(self, tab: Tab) -> Page:
        """Return a tab's page. If it does not exist yet, it is built and mounted out of sight."""
        async with self._building:
            if tab not in self._pages:
                page = tab.page(self._controller)
                page.display = False
                self._pages[tab] = page
                await self.mount(page)
        return self._pages[tab]

    def turn_to(self, tab: Tab) -> Page:
        """Show a tab's page, which must have been built, in place of the others. Return that page."""
        for other, page in self._pages.items():
            page.display = other == tab
        return self._pages[tab]

    async def prepare(self, tabs: Iterable[Tab]) -> None:
        """Build the pages that have not been visited, and let them read ahead, in short steps between keys."""
        await until_idle()
        for tab in tabs:
            if tab in self._pages:
                continue
            page = await self.build(tab)
            await until_idle(_REST_SECONDS)
            with suppress(Refused):  # The page gives the reason when it is shown.
                for _step in page.read_ahead():
                    await until_idle(_REST_SECONDS)
