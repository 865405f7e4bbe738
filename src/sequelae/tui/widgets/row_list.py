"""The base of every list on screen. It owns the cursor, the keys that move it, scrolling and clicks."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sequelae.tui.widgets.styled_text import text

CURSOR = "▸"
"""The sign before the cursor's row, for terminals that have no colour."""
_RIGHT_BUTTON = 3
_STEPS = {"up": -1, "down": 1}
MARGINS = 4
"""The width that a list needs besides its text: the cursor's sign, two gaps and the scrollbar."""


def consecutive_spans(heights: Iterable[int]) -> list[range]:
    """Return the line numbers of rows that have these heights and follow one another."""
    return [range(start, stop) for start, stop in pairwise(accumulate(heights, initial=0))]


def gutter(sign: str = "") -> Text:
    """Return the two cells that start a line, with the cursor's sign or blank."""
    return text((sign.ljust(2), "accent"))


class RowList(ScrollView, can_focus=True, inherit_bindings=False, inherit_css=False):
    """A scrolling list whose rows are one or several lines tall, with a cursor on one row.

    A subclass tells `set_spans` which lines each row takes, and draws a line in `draw_line`. Only the lines in sight
    are drawn. A line may belong to no row, as the frame of a card does. Left, right and Enter are left to the screen.
    """

    class Highlighted(Message, namespace="rows"):
        """The cursor was moved. The handler is `on_rows_highlighted`."""

    class Selected(Message, namespace="rows"):
        """A row was double-clicked or, in a dialog, clicked under the cursor. The handler is `on_rows_selected`."""

    class MenuWanted(Message, namespace="rows"):
        """A row of a page was right-clicked, or clicked under the cursor. The handler is `on_rows_menu_wanted`."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "RowList { overflow: hidden auto; }"
    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)"),
        Binding("down", "step(1)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("home", "first"),
        Binding("end", "last"),
    ]
    PAGE_OVERLAP: ClassVar[int] = 0
    """The number of lines that stay in sight when a page is turned."""
    SCROLL_ON_CLICK: ClassVar[bool] = True
    """Whether a click on a row that is partly hidden scrolls the rest of it into sight."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.cursor_row = 0
        self.spans: Sequence[range] = ()
        """The line numbers of each row, in order."""
        self.line_count = 0
        self._scrolling_itself = False
        self._base_style = Style()
        self._drawn_width = 0

    # What a subclass provides.

    def draw_line(self, line: int) -> tuple[Text, Style | None]:
        """Return a line's text, and a style for its whole width. The header's lines have negative numbers."""
        raise NotImplementedError

    @property
    def header_height(self) -> int:
        """The number of lines at the top that do not scroll."""
        return 0

    def lines_to_reveal(self) -> range:
        """Return the lines that should be in sight for the cursor's row."""
        return self.spans[self.cursor_row]

    def fit_to_width(self) -> None:
        """Make the lines again, because the list is about to be drawn at a new width.

        The `Resize` event would be too late for this: it arrives after the first frame at that width.
        """

    def user_scrolled(self, *, upwards: bool) -> None:
        """React to the mouse wheel or the scrollbar. By default, the cursor stays on its row."""

    # Rows and lines.

    def set_spans(self, spans: Sequence[range], line_count: int | None = None) -> None:
        """Say which lines each row takes. By default, the list ends with the last row."""
        if line_count is None:
            line_count = spans[-1].stop if spans else 0
        self.spans = spans
        self.line_count = line_count
        self.cursor_row = self._clamped(self.cursor_row)
        self._scrolling_itself = True
        self.virtual_size = Size(0, line_count + self.header_height)
        self._scrolling_itself = False

    def _clamped(self, row: int) -> int:
        return max(0, min(row, len(self.spans) - 1))

    def nearest_row(self, line: int) -> int:
        """Return the last row that starts at or above a line, or else the first row."""
        return max(0, bisect_right(self.spans, line, key=lambda span: span.start) - 1)

    def row_at(self, line: int) -> int | None:
        """Return the row that a line belongs to, if any."""
        row = self.nearest_row(line)
        return row if self.spans and line in self.spans[row] else None

    def refresh_row(self, row: int | None) -> None:
        """Draw one row again, so that a slow link is not sent the whole list."""
        if row is not None and row < len(self.spans):
            span = self.spans[row]
            self.refresh_lines(span.start + self.header_height, len(span))

    # Scrolling.

    @property
    def top_line(self) -> int:
        return self.scroll_offset.y

    @property
    def page_height(self) -> int:
        """The number of lines in sight under the header. Before the first layout, the screen's height stands in."""
        return max(1, (self.size.height or self.app.size.height) - self.header_height)

    @property
    def bottom_line(self) -> int:
        """The first line that is below those in sight."""
        return self.top_line + self.page_height

    def scroll_to_line(self, line: int) -> None:
        """Put a line as near to the top as it can go, without moving the cursor."""
        top = max(0, min(line, self.line_count - self.page_height))
        if top != self.scroll_y:
            self._scrolling_itself = True
            self.scroll_to(y=top, animate=False, force=True, immediate=True)
            self._scrolling_itself = False

    def reveal_cursor(self) -> None:
        """Scroll as little as it takes to show the cursor's row, or as much of its start as fits."""
        if self.spans and self.size.height:
            lines = self.lines_to_reveal()
            self.scroll_to_line(min(max(self.top_line, lines.stop - self.page_height), lines.start))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self.spans and not self._scrolling_itself:
            self.user_scrolled(upwards=new_value < old_value)

    # The cursor.

    def place_cursor(self, row: int) -> None:
        """Put the cursor on the nearest row that exists, without scrolling or posting a message."""
        row = self._clamped(row)
        if row != self.cursor_row:
            self.refresh_row(self.cursor_row)
            self.refresh_row(row)
            self.cursor_row = row

    def move_cursor(self, row: int, *, scroll: bool = True) -> None:
        """Move the cursor as the user would: show its row, and post `Highlighted` if that is another row."""
        previous = self.cursor_row
        self.place_cursor(row)
        if scroll:
            self.reveal_cursor()
        if self.cursor_row != previous:
            self.post_message(self.Highlighted())

    def on_key(self, event: events.Key) -> None:
        """Move the cursor of a page's list at once. A binding would run only after the key had passed every ancestor.

        In a dialog, the key goes the long way, because the dialog may have its own use for it.
        """
        if event.key in _STEPS and not self.screen.is_modal:
            event.stop()
            event.prevent_default()
            self.action_step(_STEPS[event.key])

    def action_step(self, direction: int) -> None:
        self.move_cursor(self.cursor_row + direction)

    def action_page(self, direction: int) -> None:
        """Scroll by a page and move the cursor by the same distance.

        If the cursor's row is taller than a page, move the cursor by one row.
        """
        if self.spans:
            distance = direction * (self.page_height - self.PAGE_OVERLAP)
            row = self.nearest_row(self.spans[self.cursor_row].start + distance)
            self.scroll_to_line(self.top_line + distance)
            self.move_cursor(row + direction if row == self.cursor_row else row)

    def action_first(self) -> None:
        self.move_cursor(0)

    def action_last(self) -> None:
        self.move_cursor(len(self.spans) - 1)

    # The mouse.

    def line_under(self, event: events.MouseEvent) -> int | None:
        """Return the line under the pointer, or None on the header and past the end."""
        offset = event.get_content_offset(self)
        if offset is None or offset.y < self.header_height:
            return None
        line = self.top_line + offset.y - self.header_height
        return line if line < self.line_count else None

    def on_click(self, event: events.Click) -> None:
        if (line := self.line_under(event)) is None:
            return
        event.stop()
        row = self.row_at(line)
        changed_cell = row is not None and self.click_column(event.x)
        was_selected = row == self.cursor_row and not changed_cell
        wants_menu = event.button == _RIGHT_BUTTON or (was_selected and event.chain == 1)
        if row is not None and wants_menu and not self.screen.is_modal:
            self.move_cursor(row, scroll=self.SCROLL_ON_CLICK)
            self.post_message(self.MenuWanted())
        elif not (changed_cell and row == self.cursor_row):
            self.click_line(line)

    def click_column(self, x: int) -> bool:
        """In a list whose rows have cells, aim the cursor at the clicked one. Return whether that is another cell."""
        return False

    def click_line(self, line: int) -> None:
        """Move the cursor to a clicked line's row, or post `Selected` if it is there already."""
        if (row := self.row_at(line)) is None:
            return
        if row == self.cursor_row:
            self.post_message(self.Selected())
        self.move_cursor(row, scroll=self.SCROLL_ON_CLICK)

    # Drawing.

    @property
    def cursor_style(self) -> Style:
        return self.get_component_rich_style("rows--cursor")

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size.width != self._drawn_width:
            self._drawn_width = self.size.width
            self.fit_to_width()
        # Textual works this style out from every ancestor's, which is too slow to do for each line.
        self._base_style = self.rich_style
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = y - self.header_height
        if line >= 0:
            line += self.top_line
        if line >= self.line_count:
            return Strip.blank(self.size.width, self._base_style)
        content, style = self.draw_line(line)
        strip = Strip(content.render(self.app.console)).adjust_cell_length(self.size.width, Style())
        return strip.apply_style(self._base_style + style)
