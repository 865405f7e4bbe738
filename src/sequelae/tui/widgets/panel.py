"""A framed, titled part of a page."""

from typing import Self

from rich.text import Text
from textual.containers import Vertical
from textual.geometry import Region
from textual.widget import Widget

from sequelae.tui.widgets.ink import Part, text


class Panel(Vertical):
    """`Panel(_("Title"), *children)`. Its frame lights up while a child has the focus; the class `-grave` makes it red.

    It is as tall as its content unless a style says otherwise, and `-flush` takes away its margins, for `Rows`.
    """

    _edges: tuple[Region, ...] = ()

    def __init__(self, title: Part = "", *children: Widget, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(*children, id=id, classes=classes)
        self._captions = (Text(), Text())
        self.label(title)

    def label(self, title: Part, note: Part = "") -> None:
        """The title is at the top left; the note, such as a count or a key, is at the bottom right."""
        if (captions := (text(title), text(note))) != self._captions:
            (left, top), (width, height) = -self.content_offset, self.outer_size
            edges = (Region(left, top, width, 1), Region(left, top + height - 1, width, 1))
            self._edges = tuple(
                edge for edge, new, old in zip(edges, captions, self._captions, strict=True) if new != old
            )
            self.border_title, self.border_subtitle = (caption or None for caption in captions)
            self._captions, self._edges = captions, ()

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """For a new caption, Textual would send the whole panel down the line again."""
        return super().refresh(*(regions or self._edges), repaint=repaint, layout=layout, recompose=recompose)
