"""Exporting the house rules to a TOML file, and importing them from one."""

import asyncio
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from sequelae.campaign import Outcome, Outdated, changes_of
from sequelae.exchange.rule_files import from_toml, to_toml
from sequelae.i18n import _, labelled
from sequelae.text import shortened
from sequelae.tui.controller import Controller
from sequelae.tui.pages.rules.listing import values_count
from sequelae.tui.widgets.controls import FlagControl, TextControl
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.saving import owners_path, save_text
from sequelae.tui.widgets.styled_text import TextPart, lines, text


def _file_control(controller: Controller) -> TextControl:
    return TextControl("file", _("File"), f"{controller.campaign.path.stem}-{_('house-rules')}.toml")


class ExportForm(Form[Path]):
    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Export the rules"), _("Save"))
        self.controller = controller

    def controls(self) -> ComposeResult:
        yield _file_control(self.controller)
        yield FlagControl("all", _("Every value"), not self.controller.game.overrides)

    def preview(self) -> TextPart:
        what = _("Every value and table, to edit as text.") if self["all"] else _("Only what this table has changed.")
        return lines(what, (str(owners_path(self["file"])), "dim"))

    async def submit(self) -> Path | None:
        content = await asyncio.to_thread(to_toml, self.controller.views, everything=self["all"])
        return await save_text(self.heading, self["file"], content, self.controller.campaign.path, shared=True)


def _differences(preview: Outcome, warnings: list[str]) -> TextPart:
    """Return the warnings, then each value that an import would change."""
    changes = changes_of(preview)
    drawn: list[TextPart] = [(warning, "bad") for warning in warnings]
    drawn += [(labelled(_("To change"), values_count(len(changes))), "strong"), ""]
    drawn += [text(key, "  ", (shortened(old), "dim"), " → ", (shortened(new), "accent")) for key, old, new in changes]
    return lines(*drawn)


class ImportForm(Form[Outcome]):
    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Import rules"), _("See the changes"))
        self.controller = controller

    def controls(self) -> ComposeResult:
        yield _file_control(self.controller)

    def preview(self) -> TextPart:
        what = _("The file replaces all of this table's rule changes, as one step to undo.")
        return lines(what, (str(owners_path(self["file"])), "dim"))

    def edits(self) -> dict[str, object]:
        """Report no edits, so that Esc closes the form without asking for confirmation."""
        return {}

    async def submit(self) -> Outcome | None:
        campaign = self.controller.campaign
        warnings: list[str] = []
        action = await asyncio.to_thread(from_toml, campaign, owners_path(self["file"]))
        preview = await asyncio.to_thread(campaign.preview, action)
        keys = {"enter": _("Apply them"), "escape": _("Cancel")}
        while await Choice(self.heading, _differences(preview, warnings), keys).ask():
            try:
                return await asyncio.to_thread(partial(campaign.perform, action, expect=preview))
            except Outdated as newer:
                preview = newer.preview
                warnings = [_("The rules were changed meanwhile. Look again.")]
        return None


async def export_rules(controller: Controller) -> None:
    if path := await ExportForm(controller).ask():
        controller.screen.say(_("The rules are in {path}").format(path=path), "good")


async def import_rules(controller: Controller) -> None:
    if outcome := await ImportForm(controller).ask():
        controller.done(outcome)
