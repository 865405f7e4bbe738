"""Workarounds for faults of Textual that users meet. Each has a test that fails without it.

No other module uses Textual's private names. This one must be imported before Textual, which reads its environment
variables only once.
"""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from functools import partial
from typing import TextIO
from weakref import WeakKeyDictionary

# Dead keys (é, ê, ï) are lost in some terminals under the Kitty protocol.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# A slow link can leave 150 ms between the first byte of a mouse sequence, which is Esc, and the rest of it.
os.environ.setdefault("ESCDELAY", "190")
# With smooth scrolling, Textual asks the terminal to report its size, and divides by a size in pixels that may be zero.
os.environ.setdefault("TEXTUAL_SMOOTH_SCROLL", "0")

from rich.console import Console
from textual._context import active_app
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.widget import Widget

_ESCAPE = "\x1b"
_UNFINISHED_SEQUENCE = re.compile(r"\x1b(\[[0-?]*)?\Z")
_SECONDS_TO_FINISH_A_SEQUENCE = 1
_textuals_feed = XTermParser.feed
_unfinished_sequences: WeakKeyDictionary[XTermParser, str] = WeakKeyDictionary()


def _feed(parser: XTermParser, data: str) -> Iterator[Message]:
    """Parse terminal input without losing a key that follows Esc, or breaking a sequence that arrives in pieces.

    Textual uses one timeout for both cases. It reads Esc followed quickly by `h` as Alt+h. It also reads the delayed
    end of a mouse sequence as typed letters, which would run commands.
    """
    begun = _unfinished_sequences.pop(parser, "") if parser._timeout_time is not None else ""
    if begun == _ESCAPE and not data.startswith(("[", "O")):
        begun = ""
        parser._timeout_time = 0
        yield from parser.tick()
    yield from _textuals_feed(parser, data)
    if parser._timeout_time is not None and (unfinished := _UNFINISHED_SEQUENCE.search(begun + data)):
        _unfinished_sequences[parser] = unfinished[0]
        if unfinished[0] != _ESCAPE:
            parser._timeout_time += _SECONDS_TO_FINISH_A_SEQUENCE


def patch_input() -> None:
    """Make Textual cope with slow links and stray bytes. Call this before the app starts to read its terminal."""
    XTermParser.feed = _feed  # type: ignore[assignment, method-assign]
    if sys.platform != "win32":
        from textual.drivers import linux_driver  # Windows cannot import it.

        # Textual decodes its input strictly, so one byte that is not UTF-8 would end the app.
        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        linux_driver.getincrementaldecoder = lambda encoding: lenient  # type: ignore[attr-defined]


def capture_crash_report(app: App[None]) -> io.StringIO:
    """Return a buffer that receives the app's crash report.

    Textual would print the report on the terminal, with local variables that can hold the GM's secrets.
    """
    report = io.StringIO()
    app.error_console = Console(file=report, width=120, color_system=None)
    return report


def draw_on(terminal: TextIO) -> None:
    """Make the app draw on this terminal. Textual always draws on `sys.__stderr__`, which for a guest is a log."""
    sys.__stderr__ = terminal  # type: ignore[assignment, misc]


def running_app() -> App[None]:
    """Return the running app, for code that has no widget to ask."""
    return active_app.get()


def _place_scrollbar_thumb(widget: Widget, shown: bool) -> None:
    """Put the thumb where the view is. Textual does not move it while the scrollbar is hidden."""
    if shown:
        widget.vertical_scrollbar.position = widget.scroll_y


Widget.watch_show_vertical_scrollbar = _place_scrollbar_thumb  # type: ignore[attr-defined]
