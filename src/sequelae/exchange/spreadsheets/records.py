"""A block's rows as characters, pieces of armour and weapons."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from sequelae.campaign.actions import HIDDEN, SIDE
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets import cells
from sequelae.exchange.spreadsheets.block import Block, Heading
from sequelae.exchange.spreadsheets.columns import (
    BESTIARY,
    COVERS,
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
    """One row: a character, a piece of armour or a weapon."""

    block: Block
    row: int
    headers: dict[str, str]
    """The block's headers as written, by key."""
    kind: str = "character"
    name: str = ""
    owner: str = ""
    template: bool = False
    """It is in the bestiary, or its owner is."""
    values: dict[str, Any] = field(default_factory=dict)
    """Of its filled cells."""
    locations: dict[str, list[int]] = field(default_factory=dict)

    @property
    def seems_an_npc(self) -> bool:
        """Whether the row has what only an NPC can have, or stands under a title such as “NPCs”."""
        has_npc_side = self.values.get(SIDE.key) in set(SIDE.choices) - {"party"}
        return self.values.get(HIDDEN.key) is True or has_npc_side or self.row in self.block.npc_rows

    def refusal(self, key: str | None, cause: object) -> Refused:
        header = self.headers.get(key or "") or self.headers.get(f"{SKILL_PREFIX}{key}", key)
        for heading in self.block.headings:
            if heading.inferred and heading.meaning == key:
                advice = _("If this column means something else, say so, as in {option}.")
                return _fault(self.block, self.row, header, f"{cause} {advice.format(option=heading.option(LEFT_OUT))}")
        if not self.block.left_over:
            return _fault(self.block, self.row, header, cause)
        return _fault(self.block, self.row, header, f"{cause} {_how_it_was_read(self.block)}", "column")


def quoted(headings: Iterable[Heading]) -> str:
    return ", ".join(_("“{excerpt}”").format(excerpt=heading.title) for heading in headings)


def placed(block: Block, words: str) -> str:
    return f"{words} ({block.sheet})" if block.sheet else words


def _fault(block: Block, row: int, column: str | None, cause: object, field: str = "file") -> Refused:
    """`field` is `column` if another meaning for a column may cure it."""
    place = _("Row {row}, column “{column}”") if column else _("Row {row}")
    place = placed(block, place.format(row=row, column=shortened(column or "")))
    return Refused(_("{place}: {cause} Nothing was imported.").format(place=place, cause=cause), field=field)


def _how_it_was_read(block: Block) -> str:
    unknown = _("Not recognised: {columns}.").format(columns=quoted(block.left_over))
    if block.kind != "weapon":
        return unknown
    message = _("These rows were read as weapons, because of {columns}. Armour needs “covers” and “protection”.")
    telling = (heading for heading in block.headings if heading.column and heading.column.is_telling)
    return f"{message.format(columns=quoted(telling))} {unknown}"


def records_of(block: Block, warnings: list[str], *, templates: bool) -> list[Record]:
    """What is left out is added to `warnings`."""
    _check_alone(block, warnings)
    headers = _checked_headers(block, warnings)
    for number in block.summaries:
        message = _("Row {row} is a title, a total or an average, and is left out.")
        warnings.append(placed(block, message.format(row=number)))
    records = list(_records(block, headers, templates=templates))
    _check_owners(block, records)
    return records


def _check_owners(block: Block, records: list[Record]) -> None:
    """Merged cells are saved to CSV as one owner, then empty cells, so an empty cell below an owner is ambiguous."""
    owners = next((heading for heading in block.headings if heading.meaning == OWNER.key), None)
    if owners is None or block.kind is None:
        return
    for above, record in pairwise(records):
        row = block.rows[record.row]
        if above.owner and not any(row[owners.index : owners.index + 1]):
            cause = _("it has no owner, unlike the row above. Name the owner, or write “none” for the catalogue.")
            raise _fault(block, record.row, owners.title, cause)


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
        filled: dict[str, tuple[Column, Any]] = {}
        for column, text in texts:
            if column.field is NAME or not cells.is_blank(text):
                try:
                    value = cells.value_of(column.field, text)
                except Refused as refusal:
                    raise record.refusal(column.key, refusal) from refusal
                filled[column.key] = (column, block.known.places(value) if column.field is COVERS else value)
        yield _completed(record, filled, only_ticked)


def _check_alone(block: Block, warnings: list[str]) -> None:
    """What is above the header passes for a title, so another block there would vanish unseen."""
    rows, header_row = block.grid.rows, block.header_row
    for number, following in pairwise(rows):
        row, above = rows[number], number < header_row
        # With a “kind” column, a row's own words can be those of a header.
        if row == rows.get(header_row) or number in block.grid.banners or (block.kind is None and not above):
            continue
        if any(map(cells.is_figure, row)):
            if above and _fits_the_columns(block, row):
                raise _fault(block, number, None, _("it is above the header. Move it below, or delete it."))
            if above and sum(map(bool, row)) > 1:
                warnings.append(placed(block, _("Row {row} is above the header, and is left out.").format(row=number)))
        elif following != header_row and block.known.likeness(row) >= (True, 2):
            cause = _("a second header starts here. Give each list its own worksheet or file.")
            raise _fault(block, max(number, header_row), None, cause)


def _fits_the_columns(block: Block, row: list[str]) -> bool:
    """Whether a row has a name and a figure where the list has them, and so is more than a title."""
    texts = dict(enumerate(row))
    has_name = any(texts.get(heading.index) for heading in block.headings if heading.meaning == NAME.key)
    figures = [
        texts.get(heading.index, "") for heading in block.headings if heading.column and heading.column.is_telling
    ]
    return has_name and sum(map(cells.is_figure, figures)) >= min(2, len(figures)) > 0


def _checked_headers(block: Block, warnings: list[str]) -> dict[str, str]:
    headers: dict[str, str] = {}
    for heading in block.headings:
        if heading.column:
            if cause := _clash(block, heading.column, headers):
                raise _fault(block, block.header_row, heading.title, cause, "column")
            headers[heading.column.key] = heading.title
        elif heading.cause:
            for number, cell in heading.filled.items():
                if cause := _danger(block, heading, cell):
                    raise _fault(block, number, heading.title, cause, "column")
            message = _("Column “{column}” is left out. {cause}").format(column=heading.title, cause=heading.cause)
            warnings.append(placed(block, message))
    return headers


def _clash(block: Block, column: Column, headers: dict[str, str]) -> str:
    for key, other in headers.items():
        if OPPOSITES.get(key, key) == OPPOSITES.get(column.key, column.key):
            return _("it means the same as column “{other}”.").format(other=other)
    if column.key.startswith(SKILL_PREFIX) and block.known.is_reserved(column.key.removeprefix(SKILL_PREFIX)):
        return _("a skill cannot have that name.")
    return ""


def _danger(block: Block, heading: Heading, cell: str) -> str:
    """Why a cell must not be left out unless the GM says so."""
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


def _completed(record: Record, filled: dict[str, tuple[Column, Any]], only_ticked: list[Column]) -> Record:
    frame = {key: value for key, (column, value) in filled.items() if column.role == "frame"}
    record.kind = record.block.kind or KIND.require(frame.get(KIND.key))
    record.name, record.owner = frame.get(NAME.key, ""), frame.get(OWNER.key, "")
    record.template = frame.get(BESTIARY.key, record.template)
    if not record.name:
        raise record.refusal(NAME.key, _("the name is missing."))
    if record.kind == "character":
        filled = {column.key: (column, False) for column in only_ticked} | filled
    for key, (column, value) in filled.items():
        if column.role == "frame" and (key != OWNER.key or record.kind != "character"):
            continue
        if column.kind != record.kind:
            cause = _("this column is not for a row whose kind is “{kind}”.").format(kind=KIND.show(record.kind))
            raise record.refusal(key, cause)
        if key.removeprefix(SKILL_PREFIX) in record.values:
            raise record.refusal(key, _("{field} is given twice.").format(field=key.removeprefix(SKILL_PREFIX)))
        if key in OPPOSITES:
            record.values[OPPOSITES[key]] = not value
            continue
        (record.locations if column.role == "location" else record.values)[key.removeprefix(SKILL_PREFIX)] = value
    return record
