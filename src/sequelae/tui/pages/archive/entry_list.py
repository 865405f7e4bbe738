"""A scrolling list of journal entries with a cursor, which reads more as it nears either end."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sequelae.errors import Refused
from sequelae.rules.wording.phrases import joined
from sequelae.tui.pages.archive.blocks import Block, lay_out, period_of
from sequelae.tui.pages.archive.feed import Feed
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.styled_text import text

_GUTTER = 2
_SCROLLBAR = 1


class EntryList(ScrollView, can_focus=True, inherit_bindings=False):
    """With its cursor on the newest entry it follows the journal; anywhere else it stays put."""

    DEFAULT_CSS = """
    EntryList { height: 1fr; overflow: hidden scroll; }
    EntryList > .entry-list--cursor { background: $secondary; }
    """
    COMPONENT_CLASSES: ClassVar[set[str]] = {"entry-list--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)"),
        Binding("down", "step(1)"),
        Binding("pageup", "turn(-1)"),
        Binding("pagedown", "turn(1)"),
        Binding("home", "oldest"),
        Binding("end", "newest"),
    ]

    class Chosen(Message):
        """A click on the entry under the cursor."""

    class Moved(Message):
        """The cursor may be on another entry."""

    @dataclass
    class Unreadable(Message):
        refusal: Refused

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.feed = feed
        self._blocks: list[Block] = []
        self._laid_out: object = None
        """What the blocks were made from."""
        self._starts = [0]
        """The first line of each block, then the number of lines."""
        self._cursor = 0
        self._placing = False

    @property
    def current(self) -> Block | None:
        return self._blocks[self._cursor] if self._blocks else None

    @property
    def at_end(self) -> bool:
        return self._cursor >= len(self._blocks) - 1 and not self.feed.has_newer

    @property
    def whereabouts(self) -> str:
        """The game session and the day of the top line, as far as their headings have scrolled out of sight."""
        if not self._blocks:
            return ""
        block = self._blocks[index := self._index_at(self._top)]
        entry, in_sight = block.entries[0], max(0, self._body_start(index) - self._top)
        day, period = format_day(entry.event.at), period_of(entry, self.feed.sessions)
        return joined(*[day, period][in_sight:])

    @property
    def _page(self) -> int:
        return self.size.height or self.app.size.height

    @property
    def _top(self) -> int:
        return round(self.scroll_y)

    def open(self, feed: Feed) -> None:
        """Show other entries, from their end."""
        self.feed, self._blocks, self._cursor = feed, [], 0
        self._lay_out()

    def show(self, *, reread: bool) -> None:
        if reread:
            self.feed = self.feed.afresh(None if self.at_end or not self.current else self.current.id)
            self._laid_out = None
        self._lay_out()

    def go_to(self, feed: Feed, entry_id: int) -> None:
        """Put an entry that the feed holds at the top."""
        self.feed = feed
        self._lay_out(follow=False, read_ahead=False)
        self._cursor = self._index_of(entry_id)
        self._place(self._starts[self._cursor])
        self._read_ahead()

    def on_resize(self) -> None:
        self._lay_out()

    def _index_of(self, entry_id: int) -> int:
        return max(0, bisect_right(self._blocks, entry_id, key=lambda block: block.id) - 1)

    def _index_at(self, line: int) -> int:
        return max(0, min(len(self._blocks), bisect_right(self._starts, line)) - 1)

    def _body_start(self, index: int) -> int:
        return self._starts[index] + len(self._blocks[index].headings)

    def _lay_out(self, *, follow: bool = True, read_ahead: bool = True) -> None:
        """The cursor keeps its entry, and that entry its line of the screen."""
        held = None if follow and self.at_end else self.current
        line = self._body_start(self._cursor) - self._top if held else 0
        width = self.outer_size.width or self.app.size.width
        if not self._blocks or self._laid_out != (self.feed.entries, width, self.app.theme):
            self._laid_out = self.feed.entries, width, self.app.theme
            self._blocks = lay_out(self.feed.entries, self.feed.sessions, width - _GUTTER - _SCROLLBAR - 1)
        self._starts = [0, *accumulate(len(block.headings) + len(block.body) for block in self._blocks)]
        self._placing = True
        self.virtual_size = Size(0, self._starts[-1])
        if held and self._blocks:
            self._cursor = self._index_of(held.id)
            self._place(self._body_start(self._cursor) - min(line, self._page - 1))
        else:
            self._cursor = max(0, len(self._blocks) - 1)
            self._place(self._starts[-1])
            if read_ahead:
                self._read_ahead()

    def _place(self, top: int) -> None:
        """Scroll, leaving the cursor alone."""
        self._placing = True
        self.scroll_target_y = self.scroll_y = max(0, min(top, self._starts[-1] - self._page))
        self._placing = False
        self.refresh()
        self.post_message(self.Moved())

    def _read_ahead(self) -> None:
        with self._reporting():
            while self.feed.has_older and self._top < self._page and self.size.height:
                self.feed.load_older()
                self._lay_out(follow=False, read_ahead=False)
            while self.feed.has_newer and self._top + 2 * self._page > self._starts[-1]:
                self.feed.load_newer()
                self._lay_out(follow=False, read_ahead=False)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Scrolling runs no command, which would report a file that cannot be read."""
        try:
            yield
        except Refused as refusal:
            self.post_message(self.Unreadable(refusal))

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if not self._placing and self._blocks:
            self._scrolled(upwards=new_value < old_value)

    def _scrolled(self, *, upwards: bool) -> None:
        """The cursor comes along, so that it is always in sight."""
        last = len(self._blocks) - 1
        if not upwards and self._top + self._page >= self._starts[-1]:
            self._cursor = last
        else:
            lowest = self._index_at(self._top + self._page) - (self._top + self._page < self._starts[-1])
            highest = min(bisect_left(self._starts, self._top), lowest + 1, last)
            self._cursor = max(0, min(max(self._cursor, highest), max(lowest, self._index_at(self._top))))
        self._read_ahead()
        self.refresh()
        self.post_message(self.Moved())

    def _move(self, index: int) -> None:
        if self._blocks:
            self._cursor = max(0, min(index, len(self._blocks) - 1))
            self._place(min(max(self._top, self._starts[self._cursor + 1] - self._page), self._starts[self._cursor]))
            self._read_ahead()

    def action_step(self, step: int) -> None:
        self._move(self._cursor + step)

    def action_turn(self, direction: int) -> None:
        if self._blocks:
            distance = direction * (self._page - 1)
            target = self._index_at(self._starts[self._cursor] + distance)
            self._place(self._top + distance)
            self._move(target if target != self._cursor else target + direction)

    def action_oldest(self) -> None:
        with self._reporting():
            if self.feed.has_older:
                self.go_to(self.feed.afresh(around=1), 0)
        self._move(0)

    def action_newest(self) -> None:
        with self._reporting():
            if self.feed.has_newer:
                self.open(self.feed.afresh())
        self._move(len(self._blocks))

    def on_click(self, event: events.Click) -> None:
        if (line := self._top + event.y) < self._starts[-1]:
            if self._index_at(line) == self._cursor:
                self.post_message(self.Chosen())
            self._move(self._index_at(line))

    def render_line(self, y: int) -> Strip:
        line, style = self._top + y, self.rich_style
        if line >= self._starts[-1]:
            return Strip.blank(self.size.width, style)
        index = self._index_at(line)
        block, offset = self._blocks[index], line - self._body_start(index)
        here = index == self._cursor and offset >= 0
        style += self.get_component_rich_style("entry-list--cursor") if here else None
        sign = "▸" if here and not offset else ""
        drawn = text((sign.ljust(_GUTTER), "accent"), block.body[offset] if offset >= 0 else block.headings[offset])
        return Strip(drawn.render(self.app.console)).apply_style(style).crop_extend(0, self.size.width, style)
