"""A worksheet as rows of text, and how one is read from CSV or other delimited text."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import clean

MEGABYTES = 5
ROWS = 10_000
COLUMNS = 1_000
HEADER_WITHIN = 50
"""How many filled rows may come before the header."""

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep= *([^"\r\n ]?)"?[,;\t ]*(?:\r\n|\r|\n|$)', re.IGNORECASE)
_FORCED_TEXT = re.compile(r'="([^"]*)"')


class DateText(str):
    """A cell that the workbook itself holds as a date."""


class FaultyText(str):
    """A cell that holds an error, or a formula without its result."""


@dataclass
class Grid:
    """The filled cells of one worksheet or CSV file, as text."""

    title: str = ""
    """The worksheet's title for messages. It is empty unless the workbook has several worksheets."""
    name: str = ""
    """The worksheet's title, even if it is the only one."""
    rows: dict[int, list[str]] = field(default_factory=dict)
    """The filled rows without their trailing empty cells, by the row number that a spreadsheet shows."""
    banners: set[int] = field(default_factory=set)
    """The numbers of the rows that are a single cell, merged across the columns."""

    def add(self, number: int, cells: list[str]) -> None:
        """Add a row unless it is empty, and refuse a grid that grows past the limits."""
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            self.rows[number] = cells
        if len(self.rows) > ROWS or len(cells) > COLUMNS:
            raise too_many_cells()


def too_many_cells() -> Refused:
    message = _("The file is too large: the limit is {rows} rows and {columns} columns.")
    return Refused(message.format(rows=ROWS, columns=COLUMNS), field="file")


def tidy(cell: str) -> str:
    """Return a cell without control characters, and without the `="..."` that forces a cell to be text."""
    cell = clean(cell, multiline=True) if cell else cell
    return forced[1].strip() if (forced := _FORCED_TEXT.fullmatch(cell)) else cell


def read_text(text: str, header_score: Callable[[list[str]], tuple[int, ...]]) -> Grid:
    """Split delimited text into a grid, using the separator under which some row looks most like a header."""
    text = text.removesuffix("\x1a")  # MS-DOS ends a file so.
    if declared := _SEPARATOR_LINE.match(text):
        text = text[declared.end() :]
        if declared[1]:
            return _split(text, declared[1])

    def score(separator: str) -> tuple[int, ...]:
        with suppress(csv.Error):
            filled = (row for row in _rows(text[:200_000], separator, strict=False) if any(row))
            return max((header_score(row[:COLUMNS]) for row in islice(filled, HEADER_WITHIN)), default=())
        return ()

    return _split(text, max(_SEPARATORS, key=score))


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _split(text: str, separator: str) -> Grid:
    """Split text on a separator. Quoting is strict, since a stray quote would silently swallow the rows after it.

    A second attempt forgives spaces after a closing quote, and a cell that starts with a quoted nickname.
    """
    end = f"{re.escape(separator)}\r\n"
    unpadded = re.sub(f'" +(?=[{end}]|$)', '"', text)
    nickname = f'(?<![^{end}]) *("[^"{end}]+"[^"{end}][^{end}]*)'
    for attempt in (text, re.sub(nickname, lambda cell: '"' + cell[1].replace('"', '""') + '"', unpadded)):
        grid = Grid()
        number = 0
        with suppress(csv.Error):
            for number, row in enumerate(_rows(attempt, separator, strict=True), start=1):
                grid.add(number, [tidy(cell) for cell in row] if any(row) else [])
            return grid
    message = _(
        "Row {row}: a quotation mark is not closed, or a cell is far too long. Save the file from a spreadsheet."
    )
    raise Refused(message.format(row=number + 1), field="file")
