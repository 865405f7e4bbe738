"""A list with columns and a cursor, whose rows are updated in place."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.strip import Strip
from textual.widgets import DataTable

from sequelae.tui.widgets.ink import Part, Words, fitted, text

K = TypeVar("K", bound=Hashable)
_GAP = 1
_CURSOR = "▸"
MARGINS = 4
"""What a list of one column takes besides its text: the cursor, the gaps and the scrollbar."""


@dataclass(frozen=True)
class Column:
    title: str = ""
    most: int = 200
    """It is as wide as its content, up to this."""
    least: int | None = None
    """If set, it gives way down to this when the list is narrow."""


def _width_of(cell: Part) -> int:
    return cell.cell_len if isinstance(cell, Text) else cell_len(cell if isinstance(cell, str) else cell[0])


class Rows(DataTable[Text], Generic[K], inherit_bindings=False, inherit_css=False):
    """Left, right and Enter are left to the screen; a click on the cursor's row posts `RowSelected`.

    DataTable keeps the cursor and scrolls, over blank rows. Its drawing is slow, so the lines in sight are drawn here,
    and its many styles, which are worked out again at each change of focus, are left behind.
    """

    DEFAULT_CSS = "Rows { height: auto; color: $foreground; overflow-y: auto; }"
    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--header", "rows--cursor", "rows--hover"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "cursor_up"),
        Binding("down", "cursor_down"),
        Binding("pageup", "page_up"),
        Binding("pagedown", "page_down"),
        Binding("home", "scroll_top"),
        Binding("end", "scroll_bottom"),
    ]

    def __init__(self, *columns: Column, id: str | None = None) -> None:
        super().__init__(cursor_type="row", cell_padding=0, show_header=any(c.title for c in columns), id=id)
        self._layout_columns = columns
        self._content: Mapping[K, Sequence[Part]] = {}
        self._drawn: tuple[list[K], list[int]] = ([], [])
        self._in_full: Words | None = None

    @property
    def current(self) -> K | None:
        keys = self._drawn[0]
        return keys[self.cursor_row] if 0 <= self.cursor_row < len(keys) else None

    @property
    def keys(self) -> list[K]:
        return list(self._content)

    def show(self, rows: Mapping[K, Sequence[Part]], cursor: K | None = None) -> None:
        """The cursor goes to the row with that key, or stays on its own."""
        if list(rows) != self.keys:
            self.refresh()
        else:
            for index in (index for index, key in enumerate(rows) if rows[key] != self._content[key]):
                self.refresh_line(index + self.show_header)
        self._content = dict(rows)
        self._draw(cursor)

    def rewind(self) -> None:
        """Scroll up as far as the cursor allows."""
        self.call_after_refresh(self._restore_scroll, 0)

    def steer_from_outside(self) -> None:
        """Never take the focus, yet show the cursor as if it had: a text box beside it has the keys."""
        self.can_focus = False
        self.add_class("-steered")

    def in_full(self) -> Words:
        """A label to put under the list, for what is cut from the cursor's row. It is hidden while every row fits."""
        self._in_full = Words(classes="in-full")
        self.watch(self, "cursor_coordinate", self._show_in_full, init=False)
        return self._in_full

    def _cut(self, cells: Sequence[Part]) -> list[Part]:
        return [cell for cell, width in zip(cells, self._drawn[1], strict=True) if _width_of(cell) > width - _GAP]

    def _show_in_full(self) -> None:
        if self._in_full:
            cut = [] if self.current is None else self._cut(self._content[self.current])
            self._in_full.show(text(" · ").join(map(text, cut)))
            self._in_full.display = any(map(self._cut, self._content.values()))

    def on_resize(self) -> None:
        if self._widths() != self._drawn[1] or self.keys != self._drawn[0]:
            self._draw(None)

    def _set_hover_cursor(self, active: bool) -> None:
        if active != self._show_hover_cursor:  # DataTable would send the row under the mouse again at each key.
            super()._set_hover_cursor(active)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._look = self.rich_style  # It is worked out from every ancestor's: too slow for each line.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        (keys, widths), look, header = self._drawn, self._look, int(self.show_header)
        row = -1 if y < header else y - header + self.scroll_offset.y
        if not widths or row >= len(keys):
            return Strip.blank(self.size.width, look)
        if row < 0:
            look += self.get_component_rich_style("rows--header")
        elif row == self.cursor_row:
            look += self.get_component_rich_style("rows--cursor")
        elif row == self.hover_row and self.mouse_hover:
            look += self.get_component_rich_style("rows--hover")
        cells = [column.title for column in self._layout_columns] if row < 0 else self._content[keys[row]]
        line = text((_CURSOR, "accent") if row == self.cursor_row else " ", " ")  # For terminals with no colour.
        for cell, width in zip(cells, widths, strict=True):
            line.append_text(fitted(cell, width - _GAP)).append(" " * _GAP)
        strip = Strip(line.render(self.app.console)).adjust_cell_length(self.size.width, Style())
        return strip.apply_style(look + Style(meta={"row": row, "column": 0}))

    def _widths(self) -> list[int]:
        columns, scrollbar = self._layout_columns, 1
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
        return widths

    def _draw(self, cursor: K | None) -> None:
        if not self.is_mounted:
            return
        keys, widths, index = list(self._content), self._widths(), self.cursor_row
        cursor = self.current if cursor is None else cursor
        if (keys, widths) != self._drawn:
            self._drawn, offset = (keys, widths), self.scroll_y
            with self.prevent(DataTable.RowHighlighted):
                self.clear(columns=True)
                self.add_column(Text(), width=len(_CURSOR) + 1 + sum(widths))
                self.add_rows([Text()] for _key in keys)
            self.call_after_refresh(self._restore_scroll, offset)
        if cursor is not None and cursor in self._content:
            index = keys.index(cursor)
        with self.prevent(DataTable.RowHighlighted):
            self.move_cursor(row=min(index, max(0, len(keys) - 1)))
        self._show_in_full()

    def _restore_scroll(self, offset: float) -> None:
        self.scroll_to(y=offset, animate=False, immediate=True)
        self.move_cursor(row=self.cursor_row)
