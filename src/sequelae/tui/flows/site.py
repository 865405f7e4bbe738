"""Writing the chronicle as a static site."""

import asyncio
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from sequelae.exchange import files
from sequelae.exchange.site import Site, write_site
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.flows.exchange import FileForm
from sequelae.tui.widgets.controls import FlagControl, TextControl
from sequelae.tui.widgets.dialogs import Choice, confirm
from sequelae.tui.widgets.styled_text import TextPart, lines

_PROGRESS_SECONDS = 0.3


class SiteForm(FileForm):
    def __init__(self, controller: Controller) -> None:
        hint = _("A new or empty folder. The site opens from its index.html.")
        super().__init__(controller, _("The chronicle as a site"), _("Save"), hint)
        self._progress = ""
        self.warning = ""

    def controls(self) -> ComposeResult:
        yield TextControl("file", _("Folder"), f"{self.controller.campaign.path.stem}-site")
        yield FlagControl("secrets", _("With secrets"))

    def preview(self) -> TextPart:
        return self._progress or super().preview()

    def _note_progress(self, words: str) -> None:
        self._progress = words

    async def _write(self, folder: Path, *, force: bool) -> Site:
        """Write the site in a thread, and show its progress in the form."""
        write = partial(write_site, self.controller.views, folder, players=not self.get_flag("secrets"), force=force)
        work = asyncio.ensure_future(asyncio.to_thread(write, progress=self._note_progress))
        while not (await asyncio.wait([work], timeout=_PROGRESS_SECONDS))[0]:
            self.refresh_preview()
        self._progress = ""
        self.refresh_preview()
        return work.result()

    async def submit(self) -> str | None:
        folder = self.path()
        try:
            site = await self._write(folder, force=False)
        except files.Exists:
            question = _("There is already a site at {path}. Files that you added to it are kept.")
            parts: list[TextPart] = [question.format(path=files.shown(folder))]
            if self.get_flag("secrets"):
                parts.append((_("The new one holds secrets. If this folder is published, choose another."), "grave"))
            if not await confirm(self.heading, lines(*parts), _("Replace that site"), _("Keep that site")):
                return None
            site = await self._write(folder, force=True)
        self.warning = site.warning
        return _("The site opens from {path}").format(path=files.shown(site.front_page))


async def save_site(controller: Controller) -> None:
    form = SiteForm(controller)
    if message := await form.ask():
        await Choice(form.heading, lines(message, (form.warning, "bad")), {"enter": _("Close")}).ask()
