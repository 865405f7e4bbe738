"""The list of journal entries, which reads more of them as it nears either end."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual.message import Message

from sequelae.errors import Refused
from sequelae.rules.wording.phrases import joined
from sequelae.tui.pages.archive.journal_entries import Block, Feed, lay_out, period_of
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.row_list import CURSOR, MARGINS, RowList, consecutive_spans, gutter
from sequelae.tui.widgets.styled_text import text


class JournalList(RowList):
    """A list of a feed's entries. It follows new entries only while its cursor is on the newest one."""

    DEFAULT_CSS = "JournalList { width: 1fr; height: 1fr; overflow-y: scroll; }"
    PAGE_OVERLAP = 1

    class Changed(Message):
        """Posted when the visible entries, or the entry under the cursor, may have changed."""

    @dataclass
    class Unreadable(Message):
        """Posted when reading more entries from the campaign's file has failed."""

        refusal: Refused

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.add_class("-bright-cursor")
        self.feed = feed
        self._blocks: list[Block] = []
        self._laid_out: object = None
        """The entries, the width and the theme that the blocks were made from."""

    @property
    def current(self) -> Block | None:
        return self._blocks[self.cursor_row] if self._blocks else None

    @property
    def at_end(self) -> bool:
        """Whether the cursor is on the newest entry that matches."""
        return self.cursor_row >= len(self._blocks) - 1 and not self.feed.has_newer

    @property
    def hidden_headings(self) -> str:
        """The day and game session headings that apply to the top visible line but have scrolled out of view."""
        if not self._blocks:
            return ""
        row = self.nearest_row(self.top_line)
        entry = self._blocks[row].entries[0]
        in_sight = max(0, self._body_start(row) - self.top_line)
        headings = [format_day(entry.event.at), period_of(entry, self.feed.sessions)]
        return joined(*headings[in_sight:])

    def open(self, feed: Feed) -> None:
        """Show another feed, with the cursor on its newest entry."""
        self.feed = feed
        self._blocks = []
        self._lay_out()

    def show(self, *, reread: bool) -> None:
        """Draw the entries again, after reading them from the file again if `reread` is true."""
        if reread:
            self.feed = self.feed.reloaded(None if self.at_end or not self.current else self.current.id)
            self._laid_out = None
        self._lay_out()

    def go_to(self, feed: Feed, entry_id: int) -> None:
        """Show another feed, with the cursor on one of its entries, at the top."""
        self.feed = feed
        self._lay_out(follow=False, read_ahead=False)
        if self._blocks:
            self.place_cursor(self._row_of(entry_id))
            self.scroll_to_line(self.spans[self.cursor_row].start)
        self._read_ahead()

    def on_resize(self) -> None:
        self._lay_out()

    def _row_of(self, entry_id: int) -> int:
        return max(0, bisect_right(self._blocks, entry_id, key=lambda block: block.id) - 1)

    def _body_start(self, row: int) -> int:
        """Return the first line of a row that is not a heading."""
        return self.spans[row].start + len(self._blocks[row].headings)

    def _lay_out(self, *, follow: bool = True, read_ahead: bool = True) -> None:
        """Make the rows again, keeping the cursor's entry on the same line of the screen.

        With `follow`, a cursor that was at the end goes to the new end instead.
        """
        kept = None if follow and self.at_end else self.current
        screen_line = self._body_start(self.cursor_row) - self.top_line if kept else 0
        width = self.outer_size.width or self.app.size.width
        wanted = (self.feed.entries, width, self.app.theme)
        if not self._blocks or self._laid_out != wanted:
            self._laid_out = wanted
            self._blocks = lay_out(self.feed.entries, self.feed.sessions, width - MARGINS)
            self.set_spans(consecutive_spans(len(block.headings) + len(block.body) for block in self._blocks))
            self.refresh()
        self.post_message(self.Changed())
        if kept and self._blocks:
            self.place_cursor(self._row_of(kept.id))
            self.scroll_to_line(self._body_start(self.cursor_row) - min(screen_line, self.page_height - 1))
        else:
            self.place_cursor(len(self._blocks) - 1)
            self.scroll_to_line(self.line_count)
            if read_ahead:
                self._read_ahead()

    def _read_ahead(self) -> None:
        """Load entries until a full page is ready both above and below the visible entries."""
        with self._reporting_refusals():
            while self.feed.has_older and self.top_line < self.page_height and self.size.height:
                self.feed.load_older()
                self._lay_out(follow=False, read_ahead=False)
            while self.feed.has_newer and self.bottom_line + self.page_height > self.line_count:
                self.feed.load_newer()
                self._lay_out(follow=False, read_ahead=False)
        self.post_message(self.Changed())

    @contextmanager
    def _reporting_refusals(self) -> Iterator[None]:
        """Turn a failed read into a message, because no command is running to report it while the user scrolls."""
        try:
            yield
        except Refused as refusal:
            self.post_message(self.Unreadable(refusal))

    def move_cursor(self, row: int, *, scroll: bool = True) -> None:
        super().move_cursor(row, scroll=scroll)
        self._read_ahead()

    def user_scrolled(self, *, upwards: bool) -> None:
        """Move the cursor so that it stays visible. Scrolling down to the end puts the cursor on the last row."""
        more_below = self.bottom_line < self.line_count
        if upwards or more_below:
            last_whole = self.nearest_row(self.bottom_line) - (1 if more_below else 0)
            first_whole = bisect_left(self.spans, self.top_line, key=lambda span: span.start)
            highest = min(first_whole, last_whole + 1)
            lowest = max(last_whole, self.nearest_row(self.top_line))
            self.place_cursor(min(max(self.cursor_row, highest), lowest))
        else:
            self.place_cursor(len(self.spans) - 1)
        self._read_ahead()

    def action_first(self) -> None:
        with self._reporting_refusals():
            if self.feed.has_older:
                self.go_to(self.feed.reloaded(around=1), 0)
        super().action_first()

    def action_last(self) -> None:
        with self._reporting_refusals():
            if self.feed.has_newer:
                self.open(self.feed.reloaded())
        super().action_last()

    def draw_line(self, line: int) -> tuple[Text, Style | None]:
        row = self.nearest_row(line)
        block = self._blocks[row]
        offset = line - self._body_start(row)
        if offset < 0:
            return text(gutter(), block.headings[offset]), None
        if row != self.cursor_row:
            return text(gutter(), block.body[offset]), None
        return text(gutter("" if offset else CURSOR), block.body[offset]), self.cursor_style
