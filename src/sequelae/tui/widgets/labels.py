"""Widgets that show text and take no input: labels, headings, and the panels that frame them."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual.containers import Vertical
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from sequelae.tui.widgets.styled_text import TextPart, lines, text, wrapped

T = TypeVar("T")


def _longest_line(content: Text) -> int:
    return max(cell_len(line) for line in content.plain.split("\n"))


class TextLabel(Static):
    """A label that never reads its text as markup, and that breaks its lines as `wrapped` does."""

    def __init__(self, content: TextPart = "", *, id: str | None = None, classes: str | None = None) -> None:
        self._text = text(content)
        super().__init__(self._text, markup=False, id=id, classes=classes)

    def show(self, *parts: TextPart) -> None:
        """Replace the text. The screen is laid out again only if the label may change size."""
        old = self._text
        new = text(*parts)
        if new != old:
            self._text = new
            same_size = self._fits(old) and self._fits(new) and old.plain.count("\n") == new.plain.count("\n")
            self.update(new, layout=not same_size)

    def _fits(self, content: Text) -> bool:
        """Return whether the content is non-empty and can be shown without wrapping or changing the label's width."""
        fixed_width = self.styles.width is None or not self.styles.width.is_auto
        return fixed_width and 0 < _longest_line(content) <= self.size.width

    def _wrapped_text(self, width: int) -> Text:
        if self.styles.text_wrap == "nowrap" or not 0 < width < _longest_line(self._text):
            return self._text
        return lines(*wrapped(self._text, width))

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return _longest_line(self._text)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._wrapped_text(width).plain.count("\n") + 1

    def render(self) -> Text:
        return self._wrapped_text(self.size.width)


class Heading(Static):
    """A title on a horizontal rule that fills the width."""

    DEFAULT_CSS = "Heading { height: 1; color: $rule; }"

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self._title: tuple[TextPart, ...] = ((title, "accent"),)

    def show(self, *parts: TextPart) -> None:
        self._title = parts
        self.refresh()

    def render(self) -> Text:
        line = text("─ ", *self._title, " ")
        line.truncate(self.size.width, overflow="ellipsis")
        return line + "─" * (self.size.width - line.cell_len)


class ReflowingText(Widget, Generic[T]):
    """Shows the lines that `draw(subject, width)` returns, and draws them again when the width changes.

    The widget is as tall as its lines, so a container must scroll it.
    """

    DEFAULT_CSS = "ReflowingText { height: auto; text-wrap: nowrap; }"

    def __init__(self, draw: Callable[[T, int], Iterable[Text]], subject: T | None = None) -> None:
        super().__init__()
        self._draw = draw
        self.subject = subject
        self._drawn_width = 0
        self._drawn_state: object = None
        self._drawn: list[Text] = []

    def _state(self) -> object:
        """Return all that the lines depend on, apart from the width."""
        return self.subject, self.app.size, self.app.theme

    def show(self, subject: T | None) -> None:
        self.subject = subject
        if self._state() != self._drawn_state:
            self.refresh(layout=True)

    def _lines(self, width: int) -> list[Text]:
        """Return the lines for this width. They are cached, since both layout and painting need them."""
        if width != self._drawn_width or self._state() != self._drawn_state:
            self._drawn = list(self._draw(self.subject, width)) if self.subject else []
            self._drawn_width = width
            self._drawn_state = self._state()
        return self._drawn

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Text:
        return lines(*self._lines(self.size.width))


class Panel(Vertical):
    """A framed and titled part of a page, whose frame lights up while one of its children has the focus.

    It is as tall as its content unless a style says otherwise. The class `-grave` makes the frame red, and `-flush`
    removes the padding, which suits a list.
    """

    def __init__(
        self, title: TextPart = "", *children: Widget, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(*children, id=id, classes=classes)
        self._captions = (Text(), Text())
        self.label(title)

    def label(self, title: TextPart, note: TextPart = "") -> None:
        """Show the title at the top left, and the note, such as a count or a key, at the bottom right."""
        captions = (text(title), text(note))
        if captions != self._captions:
            self._captions = captions
            self.border_title = captions[0] or None
            self.border_subtitle = captions[1] or None
