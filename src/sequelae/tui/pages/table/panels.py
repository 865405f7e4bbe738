"""What the Table's panels share."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from sequelae.tui.controller import Controller
from sequelae.tui.widgets.labels import Panel
from sequelae.tui.widgets.styled_text import TextPart, first_lines

FRAME = Size(4, 2)
"""What a panel's border and margins take."""


class _Lines(Widget):
    """Only the lines that change are drawn again."""

    DEFAULT_CSS = "_Lines { height: 1fr; }"
    _lines: Sequence[Text] = ()
    _look = Style()
    """The widget's style at its last paint. A click can ask for a line before the first one."""

    def show(self, drawn: Sequence[Text]) -> None:
        changed = [y for y, (old, new) in enumerate(zip_longest(self._lines, drawn)) if old != new]
        self._lines = drawn
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        self._look = self.rich_style  # It is worked out from every ancestor's: too slow for each line.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        segments = self._lines[y].render(self.app.console) if y < len(self._lines) else ()
        return Strip(segments).adjust_cell_length(self.size.width, Style()).apply_style(self._look)


class TextPanel(Panel):
    """Lines of text in a frame. The page sets `room`, then calls `show`, after any change by anyone."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller, self.room, self._lines = controller, Size(0, 0), _Lines()

    def compose(self) -> ComposeResult:
        yield self._lines

    def lines_wanted(self) -> int:
        """It may be given fewer. One of the page's `EXTRA_PANELS` is hidden with 0."""
        return 0

    def show(self) -> None:
        raise NotImplementedError

    def fill(self, title: TextPart, drawn: Sequence[Text], note: TextPart = "") -> None:
        self.label(title, note)
        self._lines.show(first_lines(drawn, *self.room))
