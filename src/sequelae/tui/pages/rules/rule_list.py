"""The list of the Rules page, whose cursor also moves sideways through the cells of a grid."""

from collections.abc import Sequence
from typing import ClassVar

from rich.cells import set_cell_size
from rich.style import Style
from rich.text import Text
from textual.binding import Binding, BindingType

from sequelae.tui.pages.rules.layout import Cell, Layout
from sequelae.tui.pages.rules.outline import Block, Item
from sequelae.tui.widgets.row_list import CURSOR, MARGINS, RowList, gutter
from sequelae.tui.widgets.styled_text import text

_GUTTER_WIDTH = 2


class RuleList(RowList):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("left", "sideways(-1)"), Binding("right", "sideways(1)")]

    def __init__(self) -> None:
        super().__init__()
        self._blocks: Sequence[Block] = ()
        self._origins = False
        self._width = 0
        self._laid_out = Layout((), 0)
        self._cursor_x = 0
        """The column of the screen that the cursor keeps to when it moves up or down."""

    @property
    def keys(self) -> list[str]:
        return [cell.item.key for row in self._laid_out.rows for cell in row.cells]

    def _cell(self) -> Cell:
        cells = self._laid_out.rows[self.cursor_row].cells
        return min(cells, key=lambda cell: max(cell.start - self._cursor_x, self._cursor_x - cell.stop, 0))

    @property
    def item(self) -> Item | None:
        """The item under the cursor."""
        return self._cell().item if self._laid_out.rows else None

    @property
    def current(self) -> str | None:
        """The key of the item under the cursor."""
        return self.item.key if self.item else None

    def show(self, blocks: Sequence[Block], cursor: str | None = None, *, origins: bool) -> None:
        """Replace the blocks. The cursor goes to the key `cursor`, or stays on its own key."""
        cursor = cursor or self.current
        self._blocks = blocks
        self._origins = origins
        self._width = self.size.width or self.app.size.width - 2
        self._laid_out = Layout(blocks, self._width - MARGINS, origins=origins)
        self.set_spans([row.lines for row in self._laid_out.rows], len(self._laid_out.lines))
        for number, row in enumerate(self._laid_out.rows):
            for cell in row.cells:
                if cell.item.key == cursor:
                    self.place_cursor(number)
                    self._cursor_x = cell.start
        self.reveal_cursor()
        self.refresh()

    def go_to_start(self) -> None:
        self._cursor_x = 0
        self.move_cursor(0)
        self.post_message(self.Highlighted())

    def on_resize(self) -> None:
        if self.size.width != self._width:
            self.show(self._blocks, origins=self._origins)
        self.reveal_cursor()

    def lines_to_reveal(self) -> range:
        row = self._laid_out.rows[self.cursor_row]
        return range(
            max(row.first_heading_line, min(row.lines.start, row.lines.stop - self.page_height)), row.lines.stop
        )

    def _move_to(self, x: int) -> None:
        self._cursor_x = x
        self.refresh_row(self.cursor_row)
        self.post_message(self.Highlighted())

    def action_sideways(self, direction: int) -> None:
        if self._laid_out.rows:
            cells = self._laid_out.rows[self.cursor_row].cells
            position = cells.index(self._cell()) + direction
            if 0 <= position < len(cells):
                self._move_to(cells[position].start)

    def click_column(self, x: int) -> bool:
        before = self.current
        self._move_to(x - _GUTTER_WIDTH)
        return self.current != before

    def draw_line(self, line: int) -> tuple[Text, Style | None]:
        content = text(gutter(), self._laid_out.lines[line], " ")
        span = self.spans[self.cursor_row]
        if line not in span:
            return content, None
        cell = self._cell()
        # A cell's edges count columns of the screen, of which a wide character takes two.
        sign_at = len(set_cell_size(content.plain, cell.start + 1)) if cell.start else 0
        end = len(set_cell_size(content.plain, cell.stop + _GUTTER_WIDTH + 1))
        if line == span.start:
            content = content[:sign_at] + text((CURSOR, "accent")) + content[sign_at + 1 :]
        if not cell.start:
            return content, self.cursor_style
        content.stylize_before(self.cursor_style, sign_at, end)
        return content, None
