"""From a file to its blocks of cells, read as the GM says wherever they have said."""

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
    """What the GM says of a file, which is then not guessed."""

    encoding: str | None = None
    meanings: Mapping[str, str] = msgspec.field(default_factory=dict)
    """By any of a column's addresses."""
    templates: bool = False
    """The characters go to the bestiary, unless their row says otherwise."""


class Spreadsheet(Value):
    """Its columns can be listed, and so corrected, even if its rows are refused."""

    name: str
    content: bytes
    choices: Choices
    encoding: str | None
    """None for a workbook."""
    known: Columns
    blocks: list[Block]

    @property
    def headings(self) -> list[Heading]:
        return [heading for block in self.blocks for heading in block.headings]

    def records(self, warnings: list[str]) -> list[Record]:
        """What is guessed or left out is added to `warnings`."""
        readable = [block for block in self.blocks if not block.obstacle]
        if not self.blocks:
            raise Refused(_("The file is empty."), field="file")
        if not readable and len(self.blocks) == 1:
            raise Refused(self.blocks[0].obstacle, field="column")
        records: list[Record] = []
        for block in self.blocks:
            if block.obstacle or (len(readable) > 1 and not block.is_about_the_game):
                cause = block.obstacle or _(UNRELATED)
                _check_left_out(block, cause)
                warnings.append(_("Worksheet “{sheet}” is left out. {cause}").format(sheet=block.sheet, cause=cause))
            else:
                records += records_of(block, warnings, templates=self.choices.templates)
        if not records:
            raise Refused(" ".join([_("There is no row under the header."), *warnings]), field="file")
        return records


def _check_left_out(block: Block, cause: str) -> None:
    """A worksheet that may list characters or gear is left out only if the GM has said so."""
    names = next((heading for heading in block.headings if heading.meaning == NAME.key), None)
    skills = [heading for heading in block.headings if heading.guessed]
    is_dismissed = names is None and any(heading.chosen and not heading.column for heading in block.headings)
    if is_dismissed or not block.rows or (cause == _(UNRELATED) and not (names and skills)):
        return
    sentences = [_("Worksheet “{sheet}” cannot be read. {cause}").format(sheet=block.sheet, cause=cause)]
    if names and skills and not block.obstacle:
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
    campaign.viewer.require_gm()
    content, known, choices = files.read(path, MEGABYTES, campaign.path), Columns(campaign.game), choices or Choices()
    if path.suffix.lower() == ".json" or _JSON_START.match(content):
        raise _json_refusal(path, content)
    encoding = None if is_workbook(content) else choices.encoding or encoding_of(content)
    grids = [read_text(decode(content, encoding), known.likeness)] if encoding else read_workbook(content)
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
