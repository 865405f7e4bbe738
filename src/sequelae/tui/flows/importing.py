"""Importing a spreadsheet. The GM sees a preview first, and can correct how the file is read."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress
from textwrap import wrap

from textual.app import ComposeResult

from sequelae.decoding import ENCODINGS, decode
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets.plan import Plan, Stale, plan
from sequelae.exchange.spreadsheets.reading import Choices, Spreadsheet, read
from sequelae.i18n import _
from sequelae.text import shortened
from sequelae.tui.controller import Controller
from sequelae.tui.flows.exchange import FileForm
from sequelae.tui.widgets.controls import ChoiceControl
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.pickers import Picker
from sequelae.tui.widgets.styled_text import TextPart, lines, text
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import replace

_DETAIL_WIDTH = Choice.WIDTH - 6  # The frame, and a scroll bar.
_LABEL_WIDTH = 40
_STYLE_NAMES: dict[str, StyleName] = {"new": "good", "changed": "bad", "unchanged": "dim"}


def _wrapped(words: str, first: str, style_name: StyleName = "plain", hang: int = 0) -> list[TextPart]:
    indent = " " * (len(first) + hang)
    return [(line, style_name) for line in wrap(words, _DETAIL_WIDTH, initial_indent=first, subsequent_indent=indent)]


def _differences(planned: Plan, notice: str) -> Iterator[TextPart]:
    for warning in [notice, *planned.warnings]:
        yield from _wrapped(warning, "! ", "bad")
    yield planned.summary, "strong"
    yield ""
    for change in sorted(planned.changes, key=lambda change: change.status == "unchanged"):
        yield text((change.heading, _STYLE_NAMES[change.status]))
        for detail in change.details:
            yield from _wrapped(detail, " " * 4, hang=2)


class MeaningsForm(Form[Choices]):
    """Asks what each column of the spreadsheet means."""

    def __init__(self, spreadsheet: Spreadsheet) -> None:
        super().__init__(_("What each column means"), _("See the differences"))
        self._spreadsheet = spreadsheet

    def controls(self) -> ComposeResult:
        meanings = self._spreadsheet.known.meanings()
        for block in self._spreadsheet.blocks:
            if block.sheet:
                yield TextLabel((block.sheet, "strong"))
            for heading in block.headings:
                examples = ", ".join(list(heading.filled.values())[:3])
                label = shortened(f"{heading.title} · {examples}" if examples else heading.title, _LABEL_WIDTH)
                yield ChoiceControl(heading.addresses[0], label, meanings, heading.meaning)

    def first_key(self) -> str | None:
        return next((column.addresses[0] for block in self._spreadsheet.blocks for column in block.left_over), None)

    def preview(self) -> TextPart:
        return _("Type a meaning's first letters, or press Space for the list."), "dim"

    async def submit(self) -> Choices:
        """Return each column's meaning. Unrecognised columns count as confirmed, since the GM has now seen them."""
        choices = self._spreadsheet.choices
        left_over = [heading for block in self._spreadsheet.blocks for heading in block.left_over]
        confirmed = {heading.addresses[0]: heading.meaning for heading in left_over}
        changed = {address: str(meaning) for address, meaning in self.edits().items()}
        return replace(choices, meanings={**choices.meanings, **confirmed, **changed})


async def _ask_encoding(spreadsheet: Spreadsheet) -> Choices | None:
    """Ask for the file's encoding. Each choice shows some of the file's accented words, decoded in that encoding."""
    rows: dict[str, list[TextPart]] = {}
    for encoding, name in ENCODINGS.items():
        with suppress(Refused):
            words = re.split(r'[\s,;|"]+', decode(spreadsheet.content, encoding))
            rows[encoding] = [name, shortened(" ".join([word for word in words if not word.isascii()][:9]), 50)]
    chosen = await Picker(_("Encoding"), rows, spreadsheet.encoding).ask()
    return replace(spreadsheet.choices, encoding=chosen) if chosen else None


class ImportForm(FileForm):
    async def submit(self) -> str | None:
        campaign = self.controller.campaign
        choices = Choices()
        notice = ""
        while True:
            spreadsheet = await asyncio.to_thread(read, campaign, self.path(), choices)
            try:
                planned = await asyncio.to_thread(plan, campaign, spreadsheet)
                shown = lines(*_differences(planned, notice))
            except Refused as refusal:
                planned = None
                advice = _("Here, c does what --column does.") if "--column" in str(refusal) else ""
                shown = lines(*_wrapped(str(refusal), "✗ ", "grave"), *_wrapped(advice, "  "))
            keys = {_("y"): _("Import all this")} if planned and planned.preview else {}
            keys |= {"c": _("Columns")} if spreadsheet.headings else {}
            keys |= {"e": _("Encoding")} if spreadsheet.encoding else {}
            keys |= {"b": _("Table") if choices.templates else _("Bestiary")}
            title = _("Import of {file}").format(file=shortened(spreadsheet.name))
            notice = ""
            key = await Choice(title, shown, keys | {"escape": _("Cancel")}).ask()
            if key == "c":
                choices = await MeaningsForm(spreadsheet).ask() or choices
            elif key == "e":
                choices = await _ask_encoding(spreadsheet) or choices
            elif key == "b":
                choices = replace(choices, templates=not choices.templates)
            elif key is None or planned is None:
                return None
            else:
                try:
                    await asyncio.to_thread(planned.apply, campaign)
                except Stale as stale:
                    notice = str(stale)
                else:
                    self.controller.reload()
                    return _("Imported: {summary}. One undo takes it all back.").format(summary=planned.summary)


async def import_sheet(controller: Controller) -> None:
    hint = _("A CSV, TSV or .xlsx file. You will see the differences before anything changes.")
    await ImportForm(controller, _("Import a spreadsheet"), _("See the differences"), hint).run()
