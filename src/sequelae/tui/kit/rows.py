"""A list with columns and a cursor, whose rows are updated in place."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.coordinate import Coordinate
from textual.strip import Strip
from textual.widgets import DataTable

from sequelae.tui.kit.ink import Part, fitted, style, text

K = TypeVar("K", bound=Hashable)
_GAP = 1
_CURSOR = "▸"


@dataclass(frozen=True)
class Column:
    title: str = ""
    most: int = 200
    """It is as wide as its content, up to this."""
    least: int | None = None
    """If set, it gives way down to this when the list is narrow."""


class Rows(DataTable[Text], Generic[K], inherit_bindings=False):
    """Left, right and Enter are left to the screen; a click on the cursor's row posts `RowSelected`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "cursor_up"),
        Binding("down", "cursor_down"),
        Binding("pageup", "page_up"),
        Binding("pagedown", "page_down"),
        Binding("home", "scroll_top"),
        Binding("end", "scroll_bottom"),
    ]

    def __init__(self, *columns: Column, id: str | None = None) -> None:
        super().__init__(
            cursor_type="row",
            cursor_foreground_priority="renderable",
            cell_padding=0,
            show_header=any(column.title for column in columns),
            id=id,
        )
        self._layout_columns = columns
        self._content: dict[K, list[Text]] = {}
        self._drawn: tuple[list[K], list[int]] = ([], [])

    @property
    def current(self) -> K | None:
        keys = self._drawn[0]
        return keys[self.cursor_row] if 0 <= self.cursor_row < len(keys) else None

    @property
    def keys(self) -> list[K]:
        return list(self._content)

    def show(self, rows: Mapping[K, Sequence[Part]], cursor: K | None = None) -> None:
        """The cursor goes to the row with that key, or stays on its own."""
        self._content = {key: [text(cell) for cell in cells] for key, cells in rows.items()}
        self._draw(cursor)

    def steer_from_outside(self) -> None:
        """Never take the focus, yet show the cursor as if it had: a text box beside it has the keys."""
        self.can_focus = False
        self.add_class("-steered")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        # DataTable takes a click for a choice only on the cursor's very cell.
        if event.style.meta.get("row") == self.cursor_row and event.style.meta.get("column", -1) >= 0:
            with self.prevent(DataTable.RowHighlighted):
                self.move_cursor(column=event.style.meta["column"], scroll=False)

    def on_resize(self) -> None:
        if self._widths() != self._drawn[1] or self.keys != self._drawn[0]:
            self._draw(None)

    def render_line(self, y: int) -> Strip:
        """Adds a sign beside the cursor's colour, for terminals that have none."""
        strip = super().render_line(y)
        header = int(self.show_header)
        if y < header or y - header + self.scroll_offset.y != self.cursor_row or not self.row_count or not strip:
            return strip
        sign = Segment(_CURSOR, (next(iter(strip)).style or Style()) + style("accent"))
        return Strip([sign, *strip.crop(1)], strip.cell_length)

    def _widths(self) -> list[int]:
        columns, scrollbar = self._layout_columns, 1
        widths = [
            min(column.most, max([len(column.title), *(cells[index].cell_len for cells in self._content.values())]))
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
        rows = [
            [Text("  "), *(fitted(cell, width - _GAP) for cell, width in zip(cells, widths, strict=True))]
            for cells in self._content.values()
        ]
        if (keys, widths) == self._drawn:
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if self.get_cell_at(Coordinate(row, column)) != cell:
                        self.update_cell_at(Coordinate(row, column), cell)
        else:
            self._drawn, offset = (keys, widths), self.scroll_y
            with self.prevent(DataTable.RowHighlighted):
                self.clear(columns=True)
                self.add_column(Text(""), width=len(_CURSOR) + 1)
                for heading, width in zip(self._layout_columns, widths, strict=True):
                    self.add_column(fitted(heading.title, width - _GAP), width=width)
                self.add_rows(rows)
            self.call_after_refresh(self._restore_scroll, offset)
        with self.prevent(DataTable.RowHighlighted):
            self.move_cursor(row=keys.index(cursor) if cursor in self._content else min(index, max(0, len(keys) - 1)))

    def _restore_scroll(self, offset: float) -> None:
        self.scroll_to(y=offset, animate=False, immediate=True)
        self.move_cursor(row=self.cursor_row)
