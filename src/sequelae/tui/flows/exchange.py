"""Asking for a file, and exporting to it."""

import asyncio
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from sequelae.exchange import files
from sequelae.exchange.export import export, is_roster
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.controls import FlagControl, TextControl
from sequelae.tui.widgets.dialogs import confirm
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.styled_text import TextPart, lines


class FileForm(Form[str]):
    """Asks for a file name. A subclass implements `submit`, whose answer is the message to show."""

    def __init__(self, controller: Controller, title: str, verb: str, hint: str, name: str = "") -> None:
        super().__init__(title, verb)
        self.controller = controller
        self._hint = hint
        self._file_name = name

    def controls(self) -> ComposeResult:
        yield TextControl("file", _("File name"), self._file_name)

    def preview(self) -> TextPart:
        try:
            folder = _("A name without a folder is in {folder}").format(folder=files.shown(Path.cwd()))
        except OSError:  # The working folder has been deleted.
            folder = ""
        return lines((self._hint, "dim"), (folder, "dim"))

    def path(self) -> Path:
        return files.typed_path(self.get_text("file"))

    async def run(self) -> None:
        """Show the form, then its message above the footer."""
        if message := await self.ask():
            self.controller.screen.say(message, "good")


class ExportForm(FileForm):
    template = False

    def controls(self) -> ComposeResult:
        yield from super().controls()
        if not self.template:
            yield FlagControl("secrets", _("With secrets"))

    def preview(self) -> TextPart:
        if self.template:
            return super().preview()
        if not is_roster(Path(self.get_text("file").strip(" '\""))):
            return lines(super().preview(), (_("A .json file always holds your secrets."), "bad"))
        if self.get_flag("secrets"):
            return lines(super().preview(), (_("The GM's copy: it holds secrets."), "bad"))
        return lines(super().preview(), _("The players' copy: the party alone, with no secret."))

    async def submit(self) -> str | None:
        path = self.path()
        secrets = not self.template and self.get_flag("secrets")
        write = partial(export, self.controller.campaign, path, template=self.template, secrets=secrets)
        try:
            warnings = await asyncio.to_thread(write)
        except files.Exists:
            question = _("There is already a file at {path}.").format(path=files.shown(path))
            if not await confirm(self.heading, question, _("Replace that file"), _("Keep that file")):
                return None
            warnings = await asyncio.to_thread(write, force=True)
        return " ".join([*warnings, _("Written to {path}").format(path=files.shown(path))])


class TemplateForm(ExportForm):
    template = True


class CopyForm(FileForm):
    async def submit(self) -> str | None:
        path = self.path()
        await asyncio.to_thread(self.controller.campaign.backup, path)
        return _("The copy is in {path}").format(path=files.shown(path))


async def save_copy(controller: Controller) -> None:
    name = _("{name} (copy)").format(name=controller.campaign.path.stem) + ".sequelae"
    await CopyForm(controller, _("Save a copy"), _("Save"), _("The whole campaign, with your secrets."), name).run()


async def export_campaign(controller: Controller) -> None:
    hint = _(".json for the whole campaign; .csv, .tsv or .xlsx for the roster.")
    name = f"{controller.campaign.path.stem}.json"
    await ExportForm(controller, _("Export the campaign or its roster"), _("Save"), hint, name).run()


async def write_template(controller: Controller) -> None:
    hint = _("A template's name ends in .csv, .tsv or .xlsx.")
    await TemplateForm(
        controller, _("Template for importing"), _("Save"), hint, f"{controller.game.id.partition(':')[0]}.xlsx"
    ).run()
