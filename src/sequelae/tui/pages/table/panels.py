"""What the Table's panels share."""

from collections.abc import Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size

from sequelae.tui.controller import Controller
from sequelae.tui.widgets.ink import Part, Words, cut, lines
from sequelae.tui.widgets.panel import Panel

FRAME = Size(4, 2)
"""What a panel's border and margins take."""


class TextPanel(Panel):
    """Lines of text in a frame. The page sets `room`, then calls `show`, after any change by anyone."""

    DEFAULT_CSS = "TextPanel Words { text-wrap: nowrap; }"

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller, self.room, self._words = controller, Size(0, 0), Words()

    def compose(self) -> ComposeResult:
        yield self._words

    def lines_wanted(self) -> int:
        """It may be given fewer. One of the page's `EXTRA_PANELS` is hidden with 0."""
        return 0

    def show(self) -> None:
        raise NotImplementedError

    def fill(self, title: Part, drawn: Sequence[Text], note: Part = "") -> None:
        """It is always as many lines as its room, so that nothing is laid out again."""
        width, height = self.room
        shown = [*cut(drawn, width, height), *[Text(" ")] * (height - len(drawn))]
        self.label(title, note)
        self._words.show(lines(*shown))
