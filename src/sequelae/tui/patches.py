"""Every way in which the app reaches past Textual's public API. Go through these when Textual's version changes.

This module is imported before Textual, which reads its environment only once.
"""

import codecs
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, TextIO
from weakref import WeakKeyDictionary

# Dead keys (é, ê, ï) are lost in some terminals under the Kitty protocol.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# Each paint waits for the next frame. No frame is drawn while nothing changes, so short ones cost nothing.
os.environ.setdefault("TEXTUAL_FPS", "240")
# In milliseconds. A slow link can leave 150 between the first byte of a mouse sequence, which is Esc, and the rest.
os.environ.setdefault("ESCDELAY", "190")
# With smooth scrolling, Textual asks the terminal to report its size, and divides by a size in pixels that may be zero.
os.environ.setdefault("TEXTUAL_SMOOTH_SCROLL", "0")

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, Compositor, LayoutUpdate
from textual._context import active_app
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.color import Color
from textual.events import ScreenResume
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import Reactive
from textual.screen import ModalScreen, Screen
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget, _RenderCache

from sequelae.tui.escapes import shortened

_UNFINISHED = re.compile(r"\x1b(\[[0-?]*)?\Z")
_SECONDS_TO_FINISH = 1
_feed = XTermParser.feed
_unfinished: WeakKeyDictionary[XTermParser, str] = WeakKeyDictionary()


def _feed_patiently(parser: XTermParser, data: str) -> Iterator[Message]:
    """Textual has one delay for two needs. Here the next key ends an Esc at once, and half a sequence waits longer."""
    begun = _unfinished.pop(parser, "") if parser._timeout_time is not None else ""
    if begun == "\x1b" and not data.startswith(("[", "O")):
        parser._timeout_time, begun = 0, ""
        yield from parser.tick()
    yield from _feed(parser, data)
    if parser._timeout_time is not None and (rest := _UNFINISHED.search(begun + data)):
        _unfinished[parser] = rest[0]
        if rest[1]:
            parser._timeout_time += _SECONDS_TO_FINISH


def patch_input() -> None:
    """Before the app starts to read its terminal."""
    XTermParser.feed = _feed_patiently  # type: ignore[assignment, method-assign]
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # Textual decodes keys strictly, so that one stray byte would end the app.
        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: lenient


def _briefly(render: Callable[[Any, Console], str]) -> Callable[[Any, Console], str]:
    return lambda update, console: shortened(render(update, console))


def patch_output() -> None:
    # A thread writes each frame, and would wait up to 5 ms, twice, while the app works on the next.
    sys.setswitchinterval(0.0003)
    for update in (ChopsUpdate, LayoutUpdate):
        update.render_segments = _briefly(update.render_segments)  # type: ignore[assignment, method-assign]


def capture_crash_report(app: App[Any]) -> io.StringIO:
    """Textual would print it, with local variables and so with the GM's secrets."""
    report = io.StringIO()
    app.error_console = Console(file=report, width=120, color_system=None)
    return report


def draw_on(terminal: TextIO) -> None:
    """Textual always draws on the process's first standard error."""
    vars(sys)["__stderr__"] = terminal


def running_app() -> App[Any]:
    """For code that has no widget to ask."""
    return active_app.get()


_size_updated = Widget._size_updated


def _take_size(widget: Widget, size: Size, virtual: Size, container: Size, layout: bool = True) -> bool:
    """Textual lays a screen out again after any widget's new size. Ours give their height for a width at once."""
    return _size_updated(widget, size, virtual, container, layout=False)


def _place_thumb(widget: Widget, shown: bool) -> None:
    """Textual moves a scrollbar's thumb only while it shows, so one that comes back would be where it was."""
    if shown and widget._vertical_scrollbar:
        widget._vertical_scrollbar.position = widget.scroll_y


def _draw_what_shows(compositor: Compositor, crop: Region, wanted: Callable[[int], bool]) -> list[dict[int, Any]]:
    """Each line's strips, by column. For any change, Textual draws the widgets beside it and behind it too."""
    cuts = compositor.cuts
    lines: list[dict[int, Any]] = [dict.fromkeys(edges[:-1]) for edges in cuts]
    for widget, (region, clip) in compositor.visible_widgets.items():  # From front to back.
        shown = region.intersection(clip)
        needed = shown.intersection(crop)
        start, end = needed.column_span
        bare = [
            y
            for y in filter(wanted, needed.line_range if needed else ())
            if any(lines[y][left] is None for left, right in pairwise(cuts[y]) if left < end and right > start)
        ]
        if not bare:
            continue
        (start, end), top = shown.column_span, bare[0]
        strips = widget.render_lines(Region(start, top, shown.width, bare[-1] + 1 - top).translate(-region.offset))
        for y in bare:
            edges = [x for x in cuts[y] if start <= x <= end]
            for x, strip in zip(edges, strips[y - top].divide([x - start for x in edges[1:]]), strict=False):
                if lines[y][x] is None:
                    lines[y][x] = strip
    return lines


# Textual gives every widget fifteen rules for links, which we have none of, and for scrollbars, which few have.
Widget.DEFAULT_CSS = "Widget { background: transparent; }"
vars(Widget)["auto_links"]._default = False
Widget._size_updated = _take_size  # type: ignore[assignment, method-assign]
# A list that outgrows its frame would be laid out once for its new length, and once more for its scrollbar.
ScrollView.watch_virtual_size = lambda view: view._refresh_scrollbars()  # type: ignore[attr-defined]
Widget.watch_show_vertical_scrollbar = _place_thumb  # type: ignore[attr-defined]
Compositor._render_chops = _draw_what_shows  # type: ignore[assignment, method-assign]


class ThriftyScreen(Screen[None]):
    """One layout and one paint for a change, where Textual's screen makes up to three of each."""

    focused: Reactive[Widget | None] = Reactive(None, repaint=False)
    """Textual's own sends the whole screen again at each Tab."""
    _just_laid_out = False

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """The app has no toasts and no tooltips, whose racks would be mounted on every dialog."""

    def on_screen_resume(self, event: ScreenResume) -> None:
        event.refresh_styles = False  # They have just been worked out.

    def _update_focus_styles(self, focused: Widget | None = None, blurred: Widget | None = None) -> None:
        """Only a frame shows that the focus is within it. Textual would style all that it holds again too."""
        around = (node for end in (focused, blurred) if end for node in end.ancestors_with_self)
        self.app.stylesheet.update_nodes({node for node in around if node._has_focus_within})

    def _screen_resized(self, size: Size) -> None:
        if size != self.outer_size:  # It is also told of the size that its own layout has just given it.
            super()._screen_resized(size)

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        """Its paint waits for the next frame, by when the widgets have answered their new sizes."""
        with self.app.batch_update():
            super()._refresh_layout(size, scroll)
        self._just_laid_out = True

    def _compositor_refresh(self) -> None:
        if self.app._batch_count or self._just_laid_out:  # In a batch, it would be drawn and thrown away.
            self._just_laid_out = False
            self._dirty_widgets.add(self)
            self.check_idle()
        else:
            super()._compositor_refresh()

    def _on_timer_update(self) -> None:
        if self._layout_required and self._repaint_required and self.is_current and not self.app._batch_count:
            self._dirty_widgets.add(self)  # The layout's paint then serves for both.
            self._repaint_required = False
        super()._on_timer_update()


@lru_cache(maxsize=1024)
def _tinted(style: Style, tint: Color) -> Style:
    ink, paper = (
        colour and (Color.from_rich_color(colour) + tint).rich_color for colour in (style.color, style.bgcolor)
    )
    return style.clear_meta_and_links() + Style.from_color(ink, paper)


class ThriftyModal(ModalScreen[None], ThriftyScreen):
    def _render_content(self) -> None:
        """The screen behind, dimmed. Textual blends each run's colours anew, and passes it all through Rich twice."""
        stack, tint = self.app.screen_stack, self.styles.background
        behind = stack[stack.index(self) - 1]._compositor.render_strips() if self in stack else []
        lines = [
            Strip([Segment(run.text, run.style and _tinted(run.style, tint)) for run in line], line.cell_length)
            for line in behind
        ]
        size, look = self.size, self.visual_style.rich_style
        self._render_cache = _RenderCache(size, [one.adjust_cell_length(size.width).apply_style(look) for one in lines])
        self._dirty_regions.clear()

    def discard(self) -> None:
        """As `remove`, once it is closed, without laying out and sending the whole screen behind it again."""
        self.app._prune(self)
