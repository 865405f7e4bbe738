"""Every way in which the app reaches past Textual's public API. Go through these when Textual's version changes.

This module is imported before Textual, which reads its environment only once.
"""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any, TextIO
from weakref import WeakKeyDictionary

# Dead keys (é, ê, ï) are lost in some terminals under the Kitty protocol.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# Each paint waits for the next frame. No frame is drawn while nothing changes, so short ones cost nothing.
os.environ.setdefault("TEXTUAL_FPS", "240")
# In milliseconds. A slow link can leave 150 between the first byte of a mouse sequence, which is Esc, and the rest.
os.environ.setdefault("ESCDELAY", "190")

from rich.console import Console
from textual._context import active_app
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.reactive import Reactive
from textual.widget import Widget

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


def focus_without_repaint() -> Reactive[Widget | None]:
    """For a screen's `focused`. Textual's own sends the whole screen again at each Tab."""
    return Reactive(None, repaint=False)
