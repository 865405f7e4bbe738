"""A pane of prose, with a cursor that goes from one paragraph to the next."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import accumulate
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sequelae.campaign.chronicle import Passage
from sequelae.tui.widgets.styled_text import text
from sequelae.value import Value

_GUTTER = 2
_SCROLLBAR = 1


class Paragraph(Value, kw_only=True):
    """With none of a passage, a character and a wound or sequela, it is only there to be read."""

    lines: Sequence[Text]
    passage: Passage | None = None
    character: int | None = None
    wound: int | None = None
    sequela: int | None = None

    @property
    def opens(self) -> bool:
        return bool(self.passage or self.character)


class Pane(ScrollView, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = """
    Pane { height: 1fr; overflow: hidden auto; }
    Pane > .pane--cursor { background: $secondary; }
    """
    COMPONENT_CLASSES: ClassVar[set[str]] = {"pane--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step(-1)"),
        Binding("down", "step(1)"),
        Binding("pageup", "turn(-1)"),
        Binding("pagedown", "turn(1)"),
        Binding("home", "turn(-1000000)"),
        Binding("end", "turn(1000000)"),
    ]

    class Chosen(Message):
        """A click on the paragraph under the cursor."""

    class Moved(Message):
        """The cursor may be on another paragraph."""

    def __init__(self) -> None:
        super().__init__()
        self._write: Callable[[int], Iterable[Paragraph]] = lambda width: ()
        self._subject: Hashable = None
        self._paragraphs: list[Paragraph] = []
        self._starts = [0]
        """The first line of each paragraph, then the number of lines."""
        self._cursor = -1

    @property
    def current(self) -> Paragraph | None:
        return self._paragraphs[self._cursor] if self._cursor >= 0 else None

    def show(self, subject: Hashable, write: Callable[[int], Iterable[Paragraph]]) -> None:
        """`write` is given the width. The cursor and the scrolling stay as long as the subject does."""
        if subject != self._subject:
            self._cursor = -1
            self._scroll(0)
        self._subject, self._write = subject, write
        self.lay_out()

    def on_resize(self) -> None:
        self.lay_out()

    def lay_out(self) -> None:
        self._paragraphs = list(self._write((self.outer_size.width or self.app.size.width) - _GUTTER - _SCROLLBAR - 1))
        self._starts = [0, *accumulate(len(paragraph.lines) for paragraph in self._paragraphs)]
        self.virtual_size = Size(0, self._starts[-1])
        if self._cursor not in (stops := self._stops()):
            self._cursor = next(iter(stops), -1)
        self._scroll(self._top)

    def _stops(self) -> list[int]:
        return [index for index, paragraph in enumerate(self._paragraphs) if paragraph.opens]

    @property
    def _top(self) -> int:
        return round(self.scroll_y)

    @property
    def _page(self) -> int:
        return self.size.height or self.app.size.height

    def _scroll(self, top: int) -> None:
        self.scroll_target_y = self.scroll_y = max(0, min(top, self._starts[-1] - self._page))
        self.refresh()

    def reveal(self) -> None:
        """Bring the cursor's paragraph into sight, or as much of its start as fits."""
        if self._cursor >= 0:
            self._scroll(min(max(self._top, self._starts[self._cursor + 1] - self._page), self._starts[self._cursor]))
        self.post_message(self.Moved())

    def action_step(self, step: int) -> None:
        """What is out of sight before the next stop is scrolled through first, so that no line is skipped."""
        beyond = [index for index in self._stops()[::step] if (index - self._cursor) * step > 0]
        slack = self._page // 3
        if (
            beyond
            and self._top - slack < self._starts[beyond[0] + 1]
            and self._starts[beyond[0]] < self._top + self._page + slack
        ):
            self._cursor = beyond[0]
            self.reveal()
        else:
            self._scroll(self._top + step * max(1, slack))

    def action_turn(self, pages: int) -> None:
        self._scroll(self._top + pages * (self._page - 1))
        bottom = self._top + self._page
        if seen := [i for i in self._stops() if self._starts[i] < bottom and self._starts[i + 1] > self._top]:
            self._cursor = seen[-1] if pages > 0 and bottom >= self._starts[-1] else seen[0]
            self.post_message(self.Moved())

    def on_click(self, event: events.Click) -> None:
        if (index := bisect_right(self._starts, self._top + event.y) - 1) in self._stops():
            self.post_message(self.Chosen() if index == self._cursor else self.Moved())
            self._cursor = index
            self.refresh()

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def render_line(self, y: int) -> Strip:
        line, style = self._top + y, self.rich_style
        if line >= self._starts[-1]:
            return Strip.blank(self.size.width, style)
        index = bisect_right(self._starts, line) - 1
        offset, here = line - self._starts[index], index == self._cursor and self.screen.focused is self
        style += self.get_component_rich_style("pane--cursor") if here and not offset else None
        sign = ("│" if offset else "▸") if here else ""
        drawn = text((sign.ljust(_GUTTER), "accent"), self._paragraphs[index].lines[offset])
        return Strip(drawn.render(self.app.console)).apply_style(style).crop_extend(0, self.size.width, style)
