"""Lines that are made for the width that they are given."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from sequelae.tui.widgets.ink import lines

T = TypeVar("T")


class Typeset(Widget, Generic[T]):
    """What `draw(subject, width)` gives, at its full height, for a container to scroll."""

    DEFAULT_CSS = "Typeset { height: auto; text-wrap: nowrap; }"

    def __init__(self, draw: Callable[[T, int], Iterable[Text]], subject: T | None = None) -> None:
        super().__init__()
        self._draw, self.subject = draw, subject
        self._drawn_for: tuple[int, object] = (0, None)
        self._drawn: list[Text] = []

    def _facts(self) -> object:
        return self.subject, self.app.size, self.app.theme

    def show(self, subject: T | None) -> None:
        self.subject = subject
        if self._facts() != self._drawn_for[1]:
            self.refresh(layout=True)

    def _lines(self, width: int) -> list[Text]:
        """Layout and paint each ask for them."""
        if (wanted := (width, self._facts())) != self._drawn_for:
            self._drawn_for, self._drawn = wanted, list(self._draw(self.subject, width)) if self.subject else []
        return self._drawn

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Text:
        return lines(*self._lines(self.size.width))
