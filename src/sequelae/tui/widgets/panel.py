"""A framed, titled part of a page."""

from rich.text import Text
from textual.containers import Vertical
from textual.widget import Widget

from sequelae.tui.widgets.ink import Part, text


class Panel(Vertical):
    """`Panel(_("Title"), *children)`. Its frame lights up while a child has the focus; the class `-grave` makes it red.

    It is as tall as its content unless a style says otherwise, and `-flush` takes away its margins, for `Rows`.
    """

    def __init__(self, title: Part = "", *children: Widget, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(*children, id=id, classes=classes)
        self._captions = (Text(), Text())
        self.label(title)

    def label(self, title: Part, note: Part = "") -> None:
        """The title is at the top left; the note, such as a count or a key, is at the bottom right."""
        if (captions := (text(title), text(note))) != self._captions:
            self._captions = captions
            self.border_title, self.border_subtitle = (caption or None for caption in captions)
