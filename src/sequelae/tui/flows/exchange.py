"""Importing a spreadsheet, with a preview, and exporting."""

import asyncio
from pathlib import Path
from textwrap import wrap

from textual.app import ComposeResult

from sequelae.exchange import files
from sequelae.exchange.export import export
from sequelae.exchange.spreadsheets import tables
from sequelae.exchange.spreadsheets.plan import Plan, Stale, plan
from sequelae.i18n import _
from sequelae.text import shortened
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.controls import TextControl
from sequelae.tui.widgets.dialogs import Choice, confirm
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.ink import Ink, Part, lines, text

_DETAIL_WIDTH = Choice.WIDTH - 6  # The frame, and a scroll bar.
_INKS: dict[str, Ink] = {"new": "good", "changed": "bad", "unchanged": "dim"}


class FileForm(Form[str]):
    """Asks for a file. Its answer is the message to show."""

    def __init__(self, controller: Controller, title: str, verb: str, hint: str, name: str = "") -> None:
        super().__init__(title, verb)
        self.controller, self._hint, self._file_name = controller, hint, name

    def controls(self) -> ComposeResult:
        yield TextControl("file", _("File name"), self._file_name)

    def preview(self) -> Part:
        folder = _("A name without a folder is in {folder}").format(folder=files.shown(Path.cwd()))
        return lines((self._hint, "dim"), (folder, "dim"))

    def path(self) -> Path:
        return files.typed_path(self["file"])


def _differences(planned: Plan, notice: str) -> Part:
    shown: list[Part] = [(f"! {warning}", "bad") for warning in filter(None, [notice, *planned.warnings])]
    shown += [(planned.summary, "strong"), ""]
    for change in sorted(planned.changes, key=lambda change: change.status == "unchanged"):
        shown.append(text((f"{change.sign} {change.name}", _INKS[change.status])))
        for detail in change.details:
            shown += wrap(detail, _DETAIL_WIDTH, initial_indent=" " * 4, subsequent_indent=" " * 6)
    return lines(*shown)


class ImportForm(FileForm):
    async def submit(self) -> str | None:
        campaign, notice = self.controller.campaign, ""
        contents = await asyncio.to_thread(tables.read, campaign, self.path())
        while True:
            planned = await asyncio.to_thread(plan, campaign, contents)
            if not planned.preview:
                return " ".join([_("Nothing to change: {summary}.").format(summary=planned.summary), *planned.warnings])
            title = _("Import of {file}").format(file=shortened(contents.name))
            keys = {_("y"): _("Import all this"), "escape": _("Cancel")}
            if await Choice(title, _differences(planned, notice), keys).ask() is None:
                return None
            try:
                await asyncio.to_thread(planned.apply, campaign)
            except Stale as stale:
                notice = str(stale)
            else:
                self.controller.reload()
                return _("Imported: {summary}. One undo takes it all back.").format(summary=planned.summary)


class ExportForm(FileForm):
    template = False

    async def submit(self) -> str | None:
        path = self.path()
        try:
            await asyncio.to_thread(export, self.controller.campaign, path, template=self.template)
        except files.Exists:
            question = _("There is already a file at {path}.").format(path=files.shown(path))
            if not await confirm(self.heading, question, _("Replace that file"), _("Keep that file")):
                return None
            await asyncio.to_thread(export, self.controller.campaign, path, template=self.template, force=True)
        return _("Written to {path}").format(path=files.shown(path))


class TemplateForm(ExportForm):
    template = True


async def _ask(form: FileForm) -> None:
    if message := await form.ask():
        form.controller.screen.say(message, "good")


async def import_sheet(controller: Controller) -> None:
    hint = _("A CSV, TSV or .xlsx file. You will see the differences before anything changes.")
    await _ask(ImportForm(controller, _("Import a spreadsheet"), _("See the differences"), hint))


async def export_campaign(controller: Controller) -> None:
    hint = _(".json for the whole campaign; .csv, .tsv or .xlsx for the roster.") + " " + _("Both hold your secrets.")
    await _ask(
        ExportForm(
            controller, _("Export the campaign or its roster"), _("Save"), hint, f"{controller.campaign.path.stem}.json"
        )
    )


async def write_template(controller: Controller) -> None:
    hint = _("A template's name ends in .csv, .tsv or .xlsx.")
    await _ask(TemplateForm(controller, _("Template for importing"), _("Save"), hint, f"{controller.game.id}.xlsx"))
