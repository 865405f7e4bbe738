"""Read a file into blocks of cells, following whatever the GM has said about its encoding and its columns."""

import re
from collections.abc import Mapping
from pathlib import Path

import msgspec

from sequelae.campaign import Campaign
from sequelae.decoding import decode, encoding_of
from sequelae.errors import Refused
from sequelae.exchange import document, files
from sequelae.exchange.spreadsheets.block import EVERY_OTHER, UNRELATED, Block, Heading
from sequelae.exchange.spreadsheets.columns import LEFT_OUT, Columns
from sequelae.exchange.spreadsheets.grid import MEGABYTES, ROWS, read_text, too_many_cells
from sequelae.exchange.spreadsheets.records import Record, quoted, records_of
from sequelae.exchange.spreadsheets.workbook import is_workbook, read_workbook
from sequelae.i18n import _
from sequelae.rules.fields import NAME, SKILL
from sequelae.text import clean, fold, shortened
from sequelae.value import Value

_JSON_START = re.compile(rb'\s*(?:\[\s*)?{\s*"')


class Choices(Value):
    """What the GM has said about a file. Anything that is left unsaid is guessed."""

    encoding: str | None = None
    meanings: Mapping[str, str] = msgspec.field(default_factory=dict)
    """The meaning of each column that the GM named, by one of the column's addresses."""
    templates: bool = False
    """Whether the characters go to the bestiary, unless their own row says otherwise."""


class Spreadsheet(Value):
    """A file whose columns have been recognised. The GM can list and correct them even if the rows are refused."""

    name: str
    content: bytes
    choices: Choices
    encoding: str | None
    """The encoding of a text file, or None for a workbook."""
    known: Columns
    blocks: list[Block]

    @property
    def headings(self) -> list[Heading]:
        return [heading for block in self.blocks for heading in block.headings]

    def records(self, warnings: list[str]) -> list[Record]:
        """Return the rows of every readable worksheet, and add a warning for anything that is left out."""
        readable = [block for block in self.blocks if not block.unreadable_reason]
        if not self.blocks:
            raise Refused(_("The file is empty."), field="file")
        if not readable and len(self.blocks) == 1:
            raise Refused(self.blocks[0].unreadable_reason, field="column")
        records: list[Record] = []
        for block in self.blocks:
            if block.unreadable_reason or (len(readable) > 1 and not block.is_about_the_game):
                cause = block.unreadable_reason or _(UNRELATED)
                _check_left_out(block, cause)
                warnings.append(_("Worksheet “{sheet}” is left out. {cause}").format(sheet=block.sheet, cause=cause))
            else:
                records += records_of(block, warnings, templates=self.choices.templates)
        if not records:
            raise Refused(" ".join([_("There is no row under the header."), *warnings]), field="file")
        return records


def _check_left_out(block: Block, cause: str) -> None:
    """Refuse to skip a worksheet that may list characters or gear, unless the GM has said to leave it out."""
    names = next((heading for heading in block.headings if heading.meaning == NAME.key), None)
    skills = [heading for heading in block.headings if heading.guessed]
    is_dismissed = names is None and any(heading.chosen and not heading.column for heading in block.headings)
    if is_dismissed or not block.rows or (cause == _(UNRELATED) and not (names and skills)):
        return
    sentences = [_("Worksheet “{sheet}” cannot be read. {cause}").format(sheet=block.sheet, cause=cause)]
    if names and skills and not block.unreadable_reason:
        advice = _("Not recognised: {columns}. To import it, say what they mean, as in {option}.")
        sentences.append(advice.format(columns=quoted(skills), option=f'--column "{EVERY_OTHER}={SKILL.key}"'))
    dismissal = (names or block.headings[0]).option(LEFT_OUT)
    sentences.append(_("To leave it out, add {option}.").format(option=dismissal))
    raise Refused(" ".join([*sentences, _("Nothing was imported.")]), field="file")


def _json_refusal(path: Path, content: bytes) -> Refused:
    if f'"{document.MARK}"'.encode() in content:
        return Refused(_("A .json export is a whole campaign: use “sequelae restore”."), field="file")
    message = _("{path} is neither a spreadsheet nor a Sequelae export. Only CSV, TSV and .xlsx files are imported.")
    return Refused(message.format(path=files.shown(path)), field="file")


def read(campaign: Campaign, path: Path, choices: Choices | None = None) -> Spreadsheet:
    """Read a CSV, TSV or .xlsx file, and recognise its columns. The campaign is not changed."""
    campaign.viewer.require_gm()
    content = files.read(path, MEGABYTES, campaign.path)
    known = Columns(campaign.game)
    choices = choices or Choices()
    if path.suffix.lower() == ".json" or _JSON_START.match(content):
        raise _json_refusal(path, content)
    encoding = None if is_workbook(content) else choices.encoding or encoding_of(content)
    grids = [read_text(decode(content, encoding), known.header_score)] if encoding else read_workbook(content)
    if sum(len(grid.rows) for grid in grids) > ROWS:
        raise too_many_cells()
    meanings = {fold(address): meaning for address, meaning in choices.meanings.items()}
    blocks = [Block(grid, known, meanings) for grid in grids if grid.rows]
    spreadsheet = Spreadsheet(clean(path.name), content, choices, encoding, known, blocks)
    addresses = {fold(address) for heading in spreadsheet.headings for address in heading.addresses}
    for address in choices.meanings:
        if fold(address) not in addresses and address != EVERY_OTHER:
            headers = shortened(", ".join(heading.title for heading in spreadsheet.headings), 400)
            message = _("There is no column “{name}”. There are: {candidates}.")
            raise Refused(message.format(name=shortened(address), candidates=headers), field="file")
    return spreadsheet
