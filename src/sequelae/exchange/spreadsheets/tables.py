"""From rows of text to records: finding the header, and what each column and each row is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

from sequelae.campaign import Campaign
from sequelae.errors import Refused
from sequelae.exchange import files
from sequelae.exchange.spreadsheets import cells
from sequelae.exchange.spreadsheets.columns import (
    ITEM,
    KIND,
    KINDS,
    OWNER,
    ROW_NUMBERS,
    SKILL_PREFIX,
    Column,
    Columns,
    own_skill,
    squashed,
)
from sequelae.exchange.spreadsheets.grid import HEADER_WITHIN, MEGABYTES, ROWS, Grid, read_text, too_many_cells
from sequelae.exchange.spreadsheets.guard import TOTALS, unguarded
from sequelae.exchange.spreadsheets.workbook import is_workbook, read_workbook
from sequelae.i18n import _
from sequelae.rules.fields import NAME
from sequelae.rules.vocabulary import find_key
from sequelae.text import clean, fold, shortened


@dataclass
class Record:
    """One row: a character, a piece of armour or a weapon."""

    sheet: str
    row: int
    headers: dict[str, str]
    """The table's headers as written, by key."""
    kind: str = "character"
    name: str = ""
    owner: str = ""
    values: dict[str, Any] = field(default_factory=dict)
    """Of its filled cells."""
    locations: dict[str, list[int]] = field(default_factory=dict)

    def refusal(self, key: str | None, cause: object) -> Refused:
        header = self.headers.get(key or "") or self.headers.get(f"{SKILL_PREFIX}{key}", key)
        return fault(self.sheet, self.row, header, cause)


@dataclass
class Contents:
    name: str
    records: list[Record] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """What was left out."""


def fault(sheet: str, row: int, column: str | None, cause: object) -> Refused:
    place = _("Row {row}, column “{column}”") if column else _("Row {row}")
    place = place.format(row=row, column=shortened(column or ""))
    message = _("{place}: {cause} Nothing was imported.")
    return Refused(message.format(place=f"{place} ({sheet})" if sheet else place, cause=cause), field="file")


def read(campaign: Campaign, path: Path) -> Contents:
    campaign.viewer.require_gm()
    content, columns = files.read(path, MEGABYTES, campaign.path), Columns(campaign.game)
    if path.suffix.lower() == ".json":
        raise Refused(_("A .json export is a whole campaign: use “sequelae restore”."), field="file")
    grids = read_workbook(content) if is_workbook(content) else [read_text(content, columns.header_score)]
    if sum(len(grid.rows) for grid in grids) > ROWS:
        raise too_many_cells()
    contents, headed = Contents(clean(path.name)), False
    for grid in grids:
        scores = {number: columns.header_score(row) for number, row in islice(grid.rows.items(), HEADER_WITHIN)}
        if any(scores.values()):
            headed = True
            contents.records += _Table(grid, max(scores, key=scores.__getitem__), columns, contents.warnings).records()
        elif grid.rows:
            contents.warnings.append(_("Worksheet “{sheet}” has no header, and is left out.").format(sheet=grid.title))
    if not headed:
        message = _("No header was found: one row must name the columns, “name” among them, as in the template.")
        raise Refused(message, field="file")
    if not contents.records:
        raise Refused(_("There is no row under the header."), field="file")
    return contents


class _Table:
    def __init__(self, grid: Grid, header_row: int, known: Columns, warnings: list[str]) -> None:
        self._sheet, self._header_row, self._warnings = grid.title, header_row, warnings
        self._headers = [clean(unguarded(cell)) for cell in grid.rows[header_row]]
        self._check_alone(grid, known)
        self._rows = dict(self._data_rows(grid))
        found = {index: column for index, header in enumerate(self._headers) if (column := known.find(header))}
        found = {index: column for index, column in found.items() if column.field is not KIND or self._has_kinds(index)}
        self._kind = _kind_of_table(list(found.values()))
        """None if each row says its own."""
        self._columns = self._settled(found)
        self._keyed_headers: dict[str, str] = {}
        for index, column in self._columns.items():
            if column.key in self._keyed_headers:
                cause = _("it means the same as column “{other}”.").format(other=self._keyed_headers[column.key])
                raise fault(self._sheet, header_row, self._headers[index], cause)
            self._keyed_headers[column.key] = self._headers[index]

    def _check_alone(self, grid: Grid, known: Columns) -> None:
        """What is above the header passes for a title, so another table there would vanish unseen."""
        header = grid.rows[self._header_row]
        # With a “kind” column, a row's own words can be those of a header.
        mixed = any(column.field is KIND for column in filter(None, map(known.find, header)))
        for number, following in pairwise(grid.rows):
            row, above = grid.rows[number], number < self._header_row
            if row == header or (mixed and not above):
                continue
            if any(cells.is_number(cell) or cells.is_armour(cell) for cell in row):
                if above and sum(map(bool, row)) > 1:
                    self._warnings.append(_("Row {row} is above the header, and is left out.").format(row=number))
            elif following != self._header_row and known.header_score(row) > 1:
                cause = _("a second table starts here. Give each table its own worksheet or file.")
                raise fault(self._sheet, max(number, self._header_row), None, cause)

    def _data_rows(self, grid: Grid) -> Iterator[tuple[int, list[str]]]:
        header = grid.rows[self._header_row]
        for number, row in grid.rows.items():
            remark = len(row) == 1 and row[0].startswith(("#", "```"))
            if number <= self._header_row or row == header or remark or all(map(cells.is_blank, row)):
                continue
            if fold(next(filter(None, row))) in TOTALS:
                self._warnings.append(_("Row {row} is a total, and is left out.").format(row=number))
            elif len(row) > len(header):
                cause = _(
                    "“{text}” is under no header. Name its column, or put quotes round text that holds a separator."
                )
                raise fault(self._sheet, number, str(len(row)), cause.format(text=shortened(row[-1])))
            else:
                yield number, row + [""] * (len(header) - len(row))

    def _filled(self, index: int) -> dict[int, str]:
        return {number: row[index] for number, row in self._rows.items() if not cells.is_blank(row[index])}

    def _has_kinds(self, index: int) -> bool:
        """A roster may have a “kind” of its own, such as elf or android."""
        return any(find_key(cell, KINDS) for cell in self._filled(index).values())

    def _settled(self, found: dict[int, Column]) -> dict[int, Column]:
        """The columns that are read, by position."""
        keys = {column.key for column in found.values()}
        # In a list of gear, “name, weapon” and “character, name” both mean an owner and an item.
        if self._kind == "character":
            renamed = {ITEM.key: None, OWNER.key: None if NAME.key in keys else NAME}
        elif ITEM.key in keys and not {NAME.key, OWNER.key} <= keys:
            renamed = {ITEM.key: NAME, NAME.key: OWNER}
        else:
            renamed = {ITEM.key: None}
        settled = {}
        for index in range(len(self._headers)):
            column = found.get(index)
            if column and column.key in renamed:
                column = Column("frame", meant) if (meant := renamed[column.key]) else None
            if column and self._kind and column.role != "frame" and _kind_of(column) != self._kind:
                column = None
            if column := column or self._free_column(index):
                settled[index] = column
        return settled

    def _free_column(self, index: int) -> Column | None:
        """A column that the game does not know: a skill if it holds numbers."""
        header, filled = self._headers[index], self._filled(index)
        if self._kind in (None, "character") and squashed(header) not in ROW_NUMBERS:
            if any(map(cells.is_number, filled.values())):
                return own_skill(re.sub(r"\s*(\(%\)|%)$", "", header))
            for number, cell in filled.items():
                if cells.is_armour(cell):
                    cause = _("“{text}” looks like armour, but the header is not head, trunk, arms or legs.")
                    raise fault(self._sheet, number, header, cause.format(text=shortened(cell)))
        if filled:
            message = _("Column “{column}” is not one that Sequelae reads, and is left out.")
            self._warnings.append(message.format(column=shortened(header) or index + 1))
        return None

    def records(self) -> Iterator[Record]:
        for number, row in self._rows.items():
            record = Record(self._sheet, number, self._keyed_headers)
            filled = {}
            for index, column in self._columns.items():
                if row[index] and (column.field is NAME or not cells.is_blank(row[index])):
                    try:
                        filled[column.key] = (column, cells.value_of(column.field, row[index]))
                    except Refused as refusal:
                        raise record.refusal(column.key, refusal) from refusal
            yield self._completed(record, filled)

    def _completed(self, record: Record, filled: dict[str, tuple[Column, Any]]) -> Record:
        frame = {key: value for key, (column, value) in filled.items() if column.role == "frame"}
        record.kind = self._kind or frame.get(KIND.key, KIND.default)
        record.name, record.owner = frame.get(NAME.key, ""), frame.get(OWNER.key, "")
        if not record.name:
            raise record.refusal(NAME.key, _("the name is missing."))
        for key, (column, value) in filled.items():
            if column.role == "frame" and (key != OWNER.key or record.kind != "character"):
                continue
            if _kind_of(column) != record.kind:
                cause = _("this column is not for a row whose kind is “{kind}”.").format(kind=KIND.show(record.kind))
                raise record.refusal(key, cause)
            if key.removeprefix(SKILL_PREFIX) in record.values:
                raise record.refusal(key, _("{field} is given twice.").format(field=key.removeprefix(SKILL_PREFIX)))
            (record.locations if column.role == "location" else record.values)[key.removeprefix(SKILL_PREFIX)] = value
        return record


def _kind_of(column: Column) -> str:
    return "character" if column.role == "location" else column.role


def _kind_of_table(columns: list[Column]) -> str | None:
    if any(column.field is KIND for column in columns):
        return None
    # Notes say nothing about it: a list of weapons may well have some.
    kinds = {_kind_of(column) for column in columns if not column.field.multiline}
    return next((kind for kind in KINDS if kind in kinds), "character")
