"""Turn the rows of a block into records of characters, pieces of armour, weapons and items."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from sequelae.campaign.actions import HIDDEN, SIDE
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets import cells
from sequelae.exchange.spreadsheets.block import Block, Heading
from sequelae.exchange.spreadsheets.columns import (
    BESTIARY,
    COVERS,
    GEAR_PREFIX,
    KIND,
    LEFT_OUT,
    OPPOSITES,
    OWNER,
    SKILL_PREFIX,
    Column,
)
from sequelae.i18n import _
from sequelae.rules.fields import NAME
from sequelae.text import shortened


@dataclass
class Record:
    """One row: a character, a piece of armour, a weapon or an item."""

    block: Block
    row: int
    headers: dict[str, str]
    """The block's headers as they are written, by the key of their meaning."""
    kind: str = "character"
    name: str = ""
    owner: str = ""
    template: bool = False
    """Whether the row is a template of the bestiary, or a template's gear."""
    values: dict[str, object] = field(default_factory=dict)
    """The values of the row's filled cells, by field key or skill name."""
    tracks: dict[str, object] = field(default_factory=dict)
    """The present value of each track whose cell is filled, by the track's key."""
    locations: dict[str, list[int]] = field(default_factory=dict)
    """The protection that each of a character's cells such as “trunk” gives."""
    covers: list[str] = field(default_factory=list)
    """The locations in the “covers” cell of a piece of armour."""

    @property
    def seems_an_npc(self) -> bool:
        """Return whether the row has a value that only an NPC can have, or stands under a title such as “NPCs”."""
        has_npc_side = self.values.get(SIDE.key) in set(SIDE.choices) - {"party"}
        return self.values.get(HIDDEN.key) is True or has_npc_side or self.row in self.block.npc_rows

    def has_gear_column(self, key: str) -> bool:
        """Return whether the block has a column for a field of gear, even if this row leaves its cell empty."""
        return self.block.known.gear_key(key) in self.headers

    def refusal(self, key: str | None, cause: object) -> Refused:
        """Return a refusal that names this row and the column of that key, with advice if a column may be misread."""
        header = self.headers.get(key or "") or self.headers.get(f"{SKILL_PREFIX}{key}", key)
        for heading in self.block.headings:
            if heading.inferred and heading.meaning == key:
                advice = _("If this column means something else, say so, as in {option}.")
                return _refusal_at(
                    self.block, self.row, header, f"{cause} {advice.format(option=heading.option(LEFT_OUT))}"
                )
        if not self.block.left_over:
            return _refusal_at(self.block, self.row, header, cause)
        return _refusal_at(self.block, self.row, header, f"{cause} {_how_it_was_read(self.block)}", "column")


def quoted(headings: Iterable[Heading]) -> str:
    """Return the columns' titles in quotes, separated by commas."""
    return ", ".join(_("“{excerpt}”").format(excerpt=heading.title) for heading in headings)


def with_sheet_name(block: Block, words: str) -> str:
    """Return a message followed by the name of the worksheet, if the workbook has several."""
    return f"{words} ({block.sheet})" if block.sheet else words


def _refusal_at(block: Block, row: int, column: str | None, cause: object, field: str = "file") -> Refused:
    """Return a refusal that names a row and a column. Pass `field="column"` if a different meaning could cure it."""
    place = _("Row {row}, column “{column}”") if column else _("Row {row}")
    place = with_sheet_name(block, place.format(row=row, column=shortened(column or "")))
    return Refused(_("{place}: {cause} Nothing was imported.").format(place=place, cause=cause), field=field)


def _how_it_was_read(block: Block) -> str:
    unknown = _("Not recognised: {columns}.").format(columns=quoted(block.left_over))
    if block.kind != "weapon":
        return unknown
    message = _("These rows were read as weapons, because of {columns}. Armour needs “covers” and “protection”.")
    telling = (heading for heading in block.headings if heading.column and heading.column.shows_row_kind)
    return f"{message.format(columns=quoted(telling))} {unknown}"


def records_of(block: Block, warnings: list[str], *, templates: bool) -> list[Record]:
    """Return a record for each row of a block, and add a warning for each row or column that is left out."""
    _check_single_list(block, warnings)
    headers = _checked_headers(block, warnings)
    for number in block.summaries:
        message = _("Row {row} is a title, a total or an average, and is left out.")
        warnings.append(with_sheet_name(block, message.format(row=number)))
    records = list(_records(block, headers, templates=templates))
    _check_owners(block, records)
    return records


def _check_owners(block: Block, records: list[Record]) -> None:
    """Refuse an empty "owner" cell below a filled one.

    The empty cell could mean no owner, or the same owner as above, since that is how CSV saves merged cells.
    """
    owners = next((heading for heading in block.headings if heading.meaning == OWNER.key), None)
    if owners is None or block.kind is None:
        return
    for above, record in pairwise(records):
        row = block.rows[record.row]
        if above.owner and not any(row[owners.index : owners.index + 1]):
            cause = _("it has no owner, unlike the row above. Name the owner, or write “none” for the catalogue.")
            raise _refusal_at(block, record.row, owners.title, cause)


def _records(block: Block, headers: dict[str, str], *, templates: bool) -> Iterator[Record]:
    # Where a column such as “PC” is only ever ticked, an empty cell means no.
    only_ticked = [
        heading.column
        for heading in block.headings
        if heading.column
        and heading.meaning in OPPOSITES
        and set(map(cells.flag_of, heading.filled.values())) == {True}
    ]
    for number, row in block.rows.items():
        texts = [
            (heading.column, row[heading.index])
            for heading in block.headings
            if heading.column and heading.index < len(row) and row[heading.index]
        ]
        # Boxes to tick and formulas are often filled down far below the last character.
        if all(column.field is not NAME and cells.says_nothing(text) for column, text in texts):
            continue
        record = Record(block, number, headers, template=templates)
        filled: dict[str, tuple[Column, object]] = {}
        for column, text in texts:
            if column.field is NAME or not cells.is_blank(text):
                try:
                    value = cells.value_of(column.field, text)
                except Refused as refusal:
                    raise record.refusal(column.key, refusal) from refusal
                filled[column.key] = (column, value)
        yield _completed(record, filled, only_ticked)


def _check_single_list(block: Block, warnings: list[str]) -> None:
    """Refuse a worksheet that holds a second list, or data above its header, since either would be lost unseen."""
    rows = block.grid.rows
    header_row = block.header_row
    for number, following in pairwise(rows):
        row = rows[number]
        above = number < header_row
        # With a “kind” column, a row's own words can be those of a header.
        if row == rows.get(header_row) or number in block.grid.banners or (block.kind is None and not above):
            continue
        if any(map(cells.is_figure, row)):
            if above and _fits_the_columns(block, row):
                raise _refusal_at(block, number, None, _("it is above the header. Move it below, or delete it."))
            if above and sum(map(bool, row)) > 1:
                warnings.append(
                    with_sheet_name(block, _("Row {row} is above the header, and is left out.").format(row=number))
                )
        elif following != header_row and block.known.header_score(row) >= (True, 2):
            cause = _("a second header starts here. Give each list its own worksheet or file.")
            raise _refusal_at(block, max(number, header_row), None, cause)


def _fits_the_columns(block: Block, row: list[str]) -> bool:
    """Return whether a row has a name and numbers where the list has them, and so is data rather than a title."""
    texts = dict(enumerate(row))
    has_name = any(texts.get(heading.index) for heading in block.headings if heading.meaning == NAME.key)
    figures = [
        texts.get(heading.index, "") for heading in block.headings if heading.column and heading.column.shows_row_kind
    ]
    return has_name and sum(map(cells.is_figure, figures)) >= min(2, len(figures)) > 0


def _checked_headers(block: Block, warnings: list[str]) -> dict[str, str]:
    """Return the header of each column that is read, by key. Warn about the others, or refuse if data would be lost."""
    headers: dict[str, str] = {}
    for heading in block.headings:
        if heading.column:
            if cause := _clash(block, heading.column, headers):
                raise _refusal_at(block, block.header_row, heading.title, cause, "column")
            headers[heading.column.key] = heading.title
        elif heading.cause:
            for number, cell in heading.filled.items():
                if cause := _why_not_to_skip(block, heading, cell):
                    raise _refusal_at(block, number, heading.title, cause, "column")
            message = _("Column “{column}” is left out. {cause}").format(column=heading.title, cause=heading.cause)
            warnings.append(with_sheet_name(block, message))
    return headers


def _clash(block: Block, column: Column, headers: dict[str, str]) -> str:
    """Return why a column cannot be read beside those in `headers`, or an empty string if it can."""
    for key, other in headers.items():
        if OPPOSITES.get(key, key) == OPPOSITES.get(column.key, column.key):
            return _("it means the same as column “{other}”.").format(other=other)
    if column.key.startswith(SKILL_PREFIX) and block.known.is_reserved(column.key.removeprefix(SKILL_PREFIX)):
        return _("a skill cannot have that name.")
    return ""


def _why_not_to_skip(block: Block, heading: Heading, cell: str) -> str:
    """Return why a cell must not be left out unless the GM says so, or an empty string if it can be."""
    if heading.index >= len(block.header):
        cause = _("“{text}” is under no header. Name its column, or put quotes round text that holds a separator.")
    elif block.kind in (None, "character") and "/" in cell and cells.reads_as(block.known.protection, cell):
        cause = _("“{text}” looks like armour, but the header is not head, trunk, arms or legs.")
    elif block.kind == "character" and block.known.names_armour(heading.header) and _is_more_than_zero(cell):
        return block.known.armour_advice()
    else:
        return ""
    return cause.format(text=shortened(cell))


def _is_more_than_zero(cell: str) -> bool:
    return cells.is_number(cell) and not cells.says_nothing(cell)


def _completed(record: Record, filled: dict[str, tuple[Column, object]], only_ticked: list[Column]) -> Record:
    """Fill in a record from its parsed cells, refusing a cell that does not belong to that kind of row."""
    identity = {key: value for key, (column, value) in filled.items() if column.role == "identity"}
    record.kind = record.block.kind or KIND.require(identity.get(KIND.key))
    record.name = str(identity.get(NAME.key, ""))
    record.owner = str(identity.get(OWNER.key, ""))
    record.template = bool(identity.get(BESTIARY.key, record.template))
    if not record.name:
        raise record.refusal(NAME.key, _("the name is missing."))
    if record.kind == "character":
        filled = {column.key: (column, False) for column in only_ticked} | filled
    for key, (column, value) in filled.items():
        if column.role == "identity" and (key != OWNER.key or record.kind != "character"):
            continue
        if not column.suits(record.kind):
            cause = _("this column is not for a row whose kind is “{kind}”.").format(kind=KIND.show(record.kind))
            raise record.refusal(key, cause)
        if column.track:
            record.tracks[column.track] = value
            continue
        if key.removeprefix(SKILL_PREFIX) in record.values:
            raise record.refusal(key, _("{field} is given twice.").format(field=key.removeprefix(SKILL_PREFIX)))
        if key in OPPOSITES:
            record.values[OPPOSITES[key]] = not value
        elif column.field is COVERS:
            record.covers = record.block.known.places(str(value))
        elif column.role == "location":
            assert isinstance(value, list)
            record.locations[key] = value
        elif column.is_about_stock:
            record.values[key.removeprefix(GEAR_PREFIX)] = value
        else:
            record.values[key.removeprefix(SKILL_PREFIX)] = value
    return record
