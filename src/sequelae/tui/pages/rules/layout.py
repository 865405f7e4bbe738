"""Lays the blocks of the Rules page out as lines of a given width. Names and values wrap, and are never cut."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from sequelae.tui.pages.rules.listing import summary, value_cell
from sequelae.tui.pages.rules.outline import Block, Grid, Item, Listing
from sequelae.tui.widgets.styled_text import TextPart, fitted, text, wrapped
from sequelae.value import Value

_GAP = 2
_WIDEST_CELL = 24
_USUAL_TITLE = 18
"""The width to which a column grows for the sake of its title alone, unless one word of the title is longer."""


class Cell(Value):
    """An item, and the columns of the screen that it takes."""

    item: Item
    start: int
    stop: int


class Row(Value):
    """The lines that the cursor takes at once, and the cells among which it moves sideways."""

    lines: range
    cells: list[Cell]
    first_heading_line: int
    """The first line of the headings just above the row, which scroll into sight with it."""


def _wrapped(part: TextPart, width: int) -> list[Text]:
    content = text(part)
    return [content] if content.cell_len <= width and "\n" not in content.plain else wrapped(content, width)


def _side_by_side(parts: Sequence[TextPart], widths: Sequence[int]) -> list[Text]:
    """Return the lines of a row whose parts each wrap in a column of their own."""
    columns = [_wrapped(part, width) for part, width in zip(parts, widths, strict=True)]
    drawn = [Text() for _ in range(max(map(len, columns)))]
    for column, width in zip(columns, widths, strict=True):
        for number, line in enumerate(drawn):
            line.append_text(fitted(column[number] if number < len(column) else "", width + _GAP))
    for line in drawn:
        line.right_crop(_GAP)
    return drawn


def _bands(widths: Sequence[int], room: int) -> Iterator[range]:
    """Split a grid's columns into runs that each fit the room."""
    start = 0
    for stop in range(1, len(widths) + 1):
        if stop == len(widths) or sum(width + _GAP for width in widths[start : stop + 1]) > room:
            yield range(start, stop)
            start = stop


class Layout:
    """The lines of some blocks, and the rows on which the cursor can rest."""

    def __init__(self, blocks: Sequence[Block], width: int, *, origins: bool = False) -> None:
        self.lines: list[Text] = []
        self.rows: list[Row] = []
        self._width = width
        self._origins = origins
        labels = [cell_len(item.label) for block in blocks if isinstance(block, Listing) for item in block.items]
        self._label_width = min(max(labels, default=1), width * 3 // 5)
        for block in blocks:
            if block.heading:
                self._add_heading(block.heading)
            if isinstance(block, Listing):
                self._add_listing(block)
            else:
                self._add_grid(block)

    def _add_heading(self, heading: str) -> None:
        *above, last = _wrapped((heading, "accent"), self._width)
        self.lines += [*above, text(last, (" " + "─" * (self._width - last.cell_len - 1), "dim"))]

    def _add_row(self, lines: Sequence[Text], cells: list[Cell]) -> None:
        start = len(self.lines)
        self.lines += lines
        self.rows.append(Row(range(start, len(self.lines)), cells, self.rows[-1].lines.stop if self.rows else 0))

    def _add_listing(self, listing: Listing) -> None:
        room = max(1, self._width - self._label_width - _GAP)
        for item in listing.items:
            if item.rule:
                value = value_cell(item.rule, origin=self._origins)
            else:
                value = summary(item, room, origin=self._origins)
            lines = _side_by_side([item.label, value], [self._label_width, room])
            self._add_row(lines, [Cell(item, 0, self._width)])

    def _add_grid(self, grid: Grid) -> None:
        """Add a grid. Columns that do not fit continue underneath, with the names of the rows again."""
        values = [
            [value_cell(item.rules[0], origin=self._origins) if item else Text() for item in row.cells]
            for row in grid.rows
        ]
        label_width = min(max(cell_len(row.label) for row in grid.rows), self._width // 3)
        room = self._width - label_width
        widths = []
        for column, title in enumerate(grid.columns):
            longest_word = max(map(cell_len, title.split()), default=1)
            longest_value = max(row[column].cell_len for row in values)
            widths.append(max(1, min(max(longest_word, longest_value), _WIDEST_CELL, room - _GAP)))
        for band in _bands(widths, room):
            spare = room - sum(widths[column] + _GAP for column in band)
            for column in band:
                growth = max(0, min(spare, min(cell_len(grid.columns[column]), _USUAL_TITLE) - widths[column]))
                widths[column] += growth
                spare -= growth
            if band.start or (self.lines and not grid.heading):
                self.lines.append(Text())
            band_widths = [label_width, *(widths[column] for column in band)]
            titles: list[TextPart] = [(grid.columns[column], "dim") for column in band]
            self.lines += _side_by_side(["", *titles], band_widths)
            for row, row_values in zip(grid.rows, values, strict=True):
                cells = []
                start = label_width + _GAP
                for column in band:
                    if item := row.cells[column]:
                        cells.append(Cell(item, start, start + widths[column]))
                    start += widths[column] + _GAP
                if cells:
                    parts: list[TextPart] = [(row.label, "strong"), *(row_values[column] for column in band)]
                    self._add_row(_side_by_side(parts, band_widths), cells)
