"""The control for a long text. Its editor is slow to load, so few modules should import this one."""

from typing import Any

from textual.widgets import TextArea

from sequelae.text import clean
from sequelae.tui.widgets.controls import Control


class NotesControl(Control):
    """Several lines: here Enter is a new line, and Tab leaves."""

    MULTILINE = True
    box: TextArea

    def __init__(self, key: str, label: str, value: Any = None) -> None:
        super().__init__(key, label, TextArea(value or "", compact=True, highlight_cursor_line=False))
        self.box.cursor_blink = False

    @property
    def value(self) -> str:
        return self.box.text

    def set(self, value: Any) -> None:
        self.box.text = value or ""

    def keeps(self, arrow: str) -> bool:
        navigator = self.box.navigator
        at_edge = navigator.is_first_wrapped_line if arrow == "up" else navigator.is_last_wrapped_line
        return not at_edge(self.box.cursor_location)

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        event.stop()
        if "\x1b" in self.box.text:
            self.box.text = clean(self.box.text, multiline=True)
        self.announce()
