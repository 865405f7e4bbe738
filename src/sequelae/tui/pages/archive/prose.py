"""A pane of prose, whose cursor stops only on the paragraphs that can be opened."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from rich.style import Style
from rich.text import Text

from sequelae.campaign.chronicle import Passage
from sequelae.tui.widgets.row_list import CURSOR, MARGINS, RowList, gutter
from sequelae.tui.widgets.styled_text import text
from sequelae.value import Value


class Paragraph(Value, kw_only=True):
    """Some lines of prose, and the passage, character, wound or sequela that they are about."""

    lines: Sequence[Text]
    passage: Passage | None = None
    character: int | None = None
    wound: int | None = None
    sequela: int | None = None

    @property
    def opens(self) -> bool:
        """Whether Enter opens this paragraph. The cursor skips paragraphs that cannot be opened."""
        return bool(self.passage or self.character)


Writer = Callable[[int], Iterable[Paragraph]]
"""A function that lays paragraphs out for a given width."""


class ProsePane(RowList):
    """Text to be read from top to bottom. Its keys scroll through every line, and the cursor follows."""

    DEFAULT_CSS = "ProsePane { width: 1fr; height: 1fr; }"
    PAGE_OVERLAP = 1
    SCROLL_ON_CLICK = False

    def __init__(self) -> None:
        super().__init__()
        self._write: Writer = lambda width: ()
        self._subject: Hashable = None
        self._width = 0
        """The width for which the lines were written."""
        self._lines: list[Text] = []
        self._rows: list[Paragraph] = []
        """The paragraphs that can be opened."""

    @property
    def current(self) -> Paragraph | None:
        return self._rows[self.cursor_row] if self._rows else None

    def show(self, subject: Hashable, write: Writer) -> None:
        """Replace the text. The cursor and the scrolling go back to the top only if the subject is a new one."""
        if subject != self._subject:
            self.place_cursor(0)
            self.scroll_to_line(0)
        self._subject = subject
        self._write = write
        self.lay_out()

    def on_resize(self) -> None:
        self.fit_to_width()
        self.scroll_to_line(self.top_line)

    def fit_to_width(self) -> None:
        if self.outer_size.width != self._width:
            self.lay_out()

    def lay_out(self) -> None:
        """Write the paragraphs again, for the present width and theme."""
        self._width = self.outer_size.width or self.app.size.width
        paragraphs = list(self._write(self._width - MARGINS))
        self._rows = [paragraph for paragraph in paragraphs if paragraph.opens]
        self._lines = []
        spans = []
        for paragraph in paragraphs:
            start = len(self._lines)
            self._lines += paragraph.lines
            if paragraph.opens:
                spans.append(range(start, len(self._lines)))
        self.set_spans(spans, len(self._lines))
        self.scroll_to_line(self.top_line)
        self.refresh()

    def action_step(self, direction: int) -> None:
        """Go to the next row if it is nearly in sight. Otherwise scroll towards it, so that no line is skipped."""
        row = self.cursor_row + direction
        reach = self.page_height // 3
        if 0 <= row < len(self.spans) and self._in_sight(row, reach):
            self.move_cursor(row)
        else:
            self.scroll_to_line(self.top_line + direction * max(1, reach))

    def action_page(self, direction: int) -> None:
        self._read_from(self.top_line + direction * (self.page_height - self.PAGE_OVERLAP), downwards=direction > 0)

    def action_first(self) -> None:
        self._read_from(0, downwards=False)

    def action_last(self) -> None:
        self._read_from(self.line_count, downwards=True)

    def _in_sight(self, row: int, reach: int = 0) -> bool:
        """Return whether any of a row is in sight, or within `reach` lines of it."""
        span = self.spans[row]
        return span.stop > self.top_line - reach and span.start < self.bottom_line + reach

    def _read_from(self, line: int, *, downwards: bool) -> None:
        """Scroll to a line. The cursor goes to the first row in sight, or to the last on reaching the end."""
        self.scroll_to_line(line)
        if rows := [row for row in range(len(self.spans)) if self._in_sight(row)]:
            at_end = downwards and self.bottom_line >= self.line_count
            self.move_cursor(rows[-1] if at_end else rows[0], scroll=False)

    def on_focus(self) -> None:
        self.refresh_row(self.cursor_row)

    def on_blur(self) -> None:
        self.refresh_row(self.cursor_row)

    def draw_line(self, line: int) -> tuple[Text, Style | None]:
        content = self._lines[line]
        if self.screen.focused is not self or self.row_at(line) != self.cursor_row:
            return text(gutter(), content), None
        if line == self.spans[self.cursor_row].start:
            return text(gutter(CURSOR), content), self.cursor_style
        return text(gutter("│"), content), None
