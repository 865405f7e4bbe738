"""A list of one-line rows in columns, which are updated in place."""

from collections.abc import Hashable, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events

from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.row_list import CURSOR, MARGINS, RowList, consecutive_spans
from sequelae.tui.widgets.styled_text import TextPart, fitted, text
from sequelae.value import Value

__all__ = ["MARGINS", "Column", "Rows"]

K = TypeVar("K", bound=Hashable)
_GAP = 1
_WIDEST_GAP = 4


class Column(Value):
    title: str = ""
    most: int = 200
    """The column is as wide as its content, up to this width."""
    least: int | None = None
    """The width down to which the column shrinks in a narrow list. With None, it never shrinks."""


def _width_of(cell: TextPart) -> int:
    return cell.cell_len if isinstance(cell, Text) else cell_len(cell if isinstance(cell, str) else cell[0])


class Rows(RowList, Generic[K]):
    """A list in which each row has a key, and one cell for each column."""

    DEFAULT_CSS = "Rows { height: auto; color: $foreground; }"
    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--header", "rows--hover"}

    def __init__(self, *columns: Column, id: str | None = None) -> None:
        super().__init__(id=id)
        self.show_header = any(column.title for column in columns)
        self.keys: list[K] = []
        self._columns = columns
        self._content: Mapping[K, Sequence[TextPart]] = {}
        self._widths: list[int] = []
        self._hover_row: int | None = None
        self._in_full: TextLabel | None = None

    @property
    def current(self) -> K | None:
        """The key of the row under the cursor."""
        return self.keys[self.cursor_row] if self.keys else None

    @property
    def header_height(self) -> int:
        return 1 if self.show_header else 0

    def show(self, rows: Mapping[K, Sequence[TextPart]], cursor: K | None = None) -> None:
        """Replace the rows. The cursor goes to the key `cursor`, or stays on its own key. No message is posted."""
        cursor = self.current if cursor is None else cursor
        if list(rows) != self.keys:
            self.refresh()
        else:
            for index, key in enumerate(rows):
                if rows[key] != self._content[key]:
                    self.refresh_row(index)
        self._content = dict(rows)
        self.keys = list(rows)
        self.fit_to_width()
        self.place_cursor(self.keys.index(cursor) if cursor is not None and cursor in rows else self.cursor_row)
        self.reveal_cursor()

    def steer_from_outside(self) -> None:
        """Stop the list from taking the focus, but keep its cursor highlighted.

        Use this when a text box takes the keys.
        """
        self.can_focus = False
        self.add_class("-bright-cursor")

    def in_full(self) -> TextLabel:
        """Return a label to put under the list, which shows the cells that are cut short in the cursor's row."""
        self._in_full = TextLabel(classes="in-full")
        return self._in_full

    def _cut_cells(self, cells: Sequence[TextPart]) -> list[TextPart]:
        return [cell for cell, width in zip(cells, self._widths, strict=True) if _width_of(cell) > width - _GAP]

    def place_cursor(self, row: int) -> None:
        super().place_cursor(row)
        if self._in_full:
            cut = [] if self.current is None else self._cut_cells(self._content[self.current])
            self._in_full.show(text(" · ").join(map(text, cut)))
            self._in_full.display = any(map(self._cut_cells, self._content.values()))

    def on_resize(self) -> None:
        self.fit_to_width()
        self.place_cursor(self.cursor_row)
        self.reveal_cursor()

    def _hover(self, row: int | None) -> None:
        if row != self._hover_row:
            self.refresh_row(self._hover_row)
            self.refresh_row(row)
            self._hover_row = row

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self.line_under(event))

    def on_leave(self) -> None:
        self._hover(None)

    def draw_line(self, line: int) -> tuple[Text, Style | None]:
        if not self._widths:
            return Text(), None
        style = None
        if line < 0:
            style = self.get_component_rich_style("rows--header")
        elif line == self.cursor_row:
            style = self.cursor_style
        elif line == self._hover_row:
            style = self.get_component_rich_style("rows--hover")
        cells = [column.title for column in self._columns] if line < 0 else self._content[self.keys[line]]
        content = text((CURSOR, "accent") if line == self.cursor_row else " ", " ")
        for cell, width in zip(cells, self._widths, strict=True):
            content.append_text(fitted(cell, width - _GAP)).append(" " * _GAP)
        return content, style

    def fit_to_width(self) -> None:
        """Share the list's width among the columns, each with the gap that follows it."""
        columns = self._columns
        widths = [
            min(column.most, max([len(column.title), *(_width_of(cells[index]) for cells in self._content.values())]))
            for index, column in enumerate(columns)
        ]
        room = (self.size.width or self.app.size.width) - MARGINS + _GAP
        # A last column that is empty needs no gap.
        while sum(widths) + _GAP * (len(widths) if widths[-1] else len(widths) - 1) > room:
            spare = [0 if column.least is None else widths[i] - column.least for i, column in enumerate(columns)]
            if max(spare) <= 0:
                break
            widths[spare.index(max(spare))] -= 1
        gap = max(_GAP, min(_WIDEST_GAP, (room - sum(widths)) // len(widths)))
        widths = [width + gap for width in widths]
        widths[-1] += max(0, room - sum(widths))
        if widths != self._widths:
            self._widths = widths
            self.refresh()
        self.set_spans(consecutive_spans([1] * len(self.keys)))
