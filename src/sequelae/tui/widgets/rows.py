"""A list with columns and a cursor, whose rows are updated in place."""

from collections.abc import Hashable, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, fitted, text
from sequelae.value import Value

K = TypeVar("K", bound=Hashable)
_GAP = 1
_CURSOR = "▸"
MARGINS = 4
"""What a list of one column takes besides its text: the cursor, the gaps and the scrollbar."""


class Column(Value):
    title: str = ""
    most: int = 200
    """It is as wide as its content, up to this."""
    least: int | None = None
    """If set, it gives way down to this when the list is narrow."""


def _width_of(cell: TextPart) -> int:
    return cell.cell_len if isinstance(cell, Text) else cell_len(cell if isinstance(cell, str) else cell[0])


class Rows(ScrollView, Generic[K], can_focus=True, inherit_bindings=False, inherit_css=False):
    """Left, right and Enter are left to the screen. It draws only the lines in sight."""

    class Highlighted(Message):
        """The cursor has moved, other than by `show`."""

    class Selected(Message):
        """The cursor's row was clicked."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "Rows { height: auto; color: $foreground; overflow-y: auto; }"
    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--header", "rows--cursor", "rows--hover"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)"),
        Binding("down", "step(1)"),
        Binding("pageup", "turn(-1)"),
        Binding("pagedown", "turn(1)"),
        Binding("home", "step(-1000000)"),
        Binding("end", "step(1000000)"),
    ]

    def __init__(self, *columns: Column, id: str | None = None) -> None:
        super().__init__(id=id)
        self.keys: list[K] = []
        self.cursor_row, self.show_header = 0, any(column.title for column in columns)
        self._columns = columns
        self._content: Mapping[K, Sequence[TextPart]] = {}
        self._widths: list[int] = []
        self._hover_row: int | None = None
        self._in_full: TextLabel | None = None
        self._look = Style()
        """The list's style at its last paint. A click can ask for a line before the first one."""

    @property
    def current(self) -> K | None:
        return self.keys[self.cursor_row] if self.keys else None

    def show(self, rows: Mapping[K, Sequence[TextPart]], cursor: K | None = None) -> None:
        """The cursor goes to the row with that key, or stays on its own."""
        cursor = self.current if cursor is None else cursor
        if list(rows) != self.keys:
            self.refresh()
        else:
            for index in (index for index, key in enumerate(rows) if rows[key] != self._content[key]):
                self._refresh_row(index)
        self._content, self.keys = dict(rows), list(rows)
        self._fit()
        self._put_cursor(self.keys.index(cursor) if cursor is not None and cursor in rows else self.cursor_row)

    def move_cursor(self, row: int) -> None:
        before = self.cursor_row
        self._put_cursor(row)
        if self.cursor_row != before:
            self.post_message(self.Highlighted())

    def action_step(self, rows: int) -> None:
        self.move_cursor(self.cursor_row + rows)

    def action_turn(self, pages: int) -> None:
        self.scroll_to(y=self.scroll_y + pages * self._rows_in_sight, animate=False)
        self.action_step(pages * self._rows_in_sight)

    def steer_from_outside(self) -> None:
        """Never take the focus, yet show the cursor as if it had: a text box beside it has the keys."""
        self.can_focus = False
        self.add_class("-steered")

    def in_full(self) -> TextLabel:
        """A label to put under the list, for what is cut from the cursor's row. It is hidden while every row fits."""
        self._in_full = TextLabel(classes="in-full")
        return self._in_full

    def _cut(self, cells: Sequence[TextPart]) -> list[TextPart]:
        return [cell for cell, width in zip(cells, self._widths, strict=True) if _width_of(cell) > width - _GAP]

    def _show_in_full(self) -> None:
        if self._in_full:
            cut = [] if self.current is None else self._cut(self._content[self.current])
            self._in_full.show(text(" · ").join(map(text, cut)))
            self._in_full.display = any(map(self._cut, self._content.values()))

    @property
    def _rows_in_sight(self) -> int:
        return max(1, self.size.height - self.show_header)

    def _refresh_row(self, row: int | None) -> None:
        if row is not None:
            self.refresh_line(row + self.show_header)

    def _put_cursor(self, row: int) -> None:
        if (row := max(0, min(row, len(self.keys) - 1))) != self.cursor_row:
            self._refresh_row(self.cursor_row)
            self._refresh_row(row)
            self.cursor_row = row
        self._follow_cursor()
        self._show_in_full()

    def _follow_cursor(self) -> None:
        top = max(min(self.scroll_offset.y, self.cursor_row), self.cursor_row + 1 - self._rows_in_sight)
        if self.size.height and top != self.scroll_offset.y:
            self.scroll_to(y=top, animate=False, force=True)

    def on_resize(self) -> None:
        self._fit()
        self._put_cursor(self.cursor_row)

    def _hover(self, row: int | None) -> None:
        if row != self._hover_row:
            self._refresh_row(self._hover_row)
            self._refresh_row(row)
            self._hover_row = row

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(event.style.meta.get("row"))

    def on_leave(self) -> None:
        self._hover(None)

    def on_click(self, event: events.Click) -> None:
        if (row := event.style.meta.get("row")) is None:
            return
        event.stop()
        if row == self.cursor_row:
            self.post_message(self.Selected())
        self.move_cursor(row)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._look = self.rich_style  # It is worked out from every ancestor's: too slow for each line.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        keys, widths, look, header = self.keys, self._widths, self._look, int(self.show_header)
        row = -1 if y < header else y - header + self.scroll_offset.y
        if not widths or row >= len(keys):
            return Strip.blank(self.size.width, look)
        if row < 0:
            look += self.get_component_rich_style("rows--header")
        elif row == self.cursor_row:
            look += self.get_component_rich_style("rows--cursor")
        elif row == self._hover_row:
            look += self.get_component_rich_style("rows--hover")
        cells = [column.title for column in self._columns] if row < 0 else self._content[keys[row]]
        line = text((_CURSOR, "accent") if row == self.cursor_row else " ", " ")  # For terminals with no colour.
        for cell, width in zip(cells, widths, strict=True):
            line.append_text(fitted(cell, width - _GAP)).append(" " * _GAP)
        strip = Strip(line.render(self.app.console)).adjust_cell_length(self.size.width, Style())
        return strip.apply_style(look if row < 0 else look + Style(meta={"row": row}))

    def _fit(self) -> None:
        columns, scrollbar = self._columns, 1
        widths = [
            min(column.most, max([len(column.title), *(_width_of(cells[index]) for cells in self._content.values())]))
            for index, column in enumerate(columns)
        ]
        room = (self.size.width or self.app.size.width) - len(_CURSOR) - 1 - scrollbar
        while sum(widths) + _GAP * len(widths) > room:
            yielding = [i for i, column in enumerate(columns) if column.least is not None and widths[i] > column.least]
            if not yielding:
                break
            widths[max(yielding, key=lambda i: widths[i] - (columns[i].least or 0))] -= 1
        gap = max(_GAP, min(4, (room - sum(widths)) // len(widths)))
        widths = [width + gap for width in widths]
        widths[-1] += max(0, room - sum(widths))
        if widths != self._widths:
            self._widths = widths
            self.refresh()
        self.virtual_size = Size(0, len(self.keys) + self.show_header)
