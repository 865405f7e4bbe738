"""Each workaround of Textual, against the version that is installed."""

import io
import os
import subprocess
import sys

import pytest
from textual import _parser, constants, events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.containers import VerticalScroll
from textual.widgets import Label

from sequelae.tui import workarounds

CLICK = "\x1b[<0;12;5M"
on_a_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has another driver")


def test_textual_takes_its_switches_from_us():
    code = "import sequelae.tui, textual.constants as c; print(c.DISABLE_KITTY_KEY, c.SMOOTH_SCROLL, c.ESCAPE_DELAY)"
    bare = {name: value for name, value in os.environ.items() if not name.startswith(("TEXTUAL", "ESCDELAY"))}
    assert subprocess.check_output([sys.executable, "-c", code], env=bare, text=True).split() == [
        "True",
        "False",
        "0.19",
    ]


@pytest.fixture
def read(monkeypatch):
    """What the app gets from pieces of input and pauses in seconds, on a clock of our own."""
    workarounds.patch_input()
    monkeypatch.setattr(constants, "ESCAPE_DELAY", int(os.environ["ESCDELAY"]) / 1000)

    def read(*steps):
        parser, found, now = XTermParser(), [], [1.0]
        monkeypatch.setattr(_parser, "get_time", lambda: now[0])
        for step in steps:
            now[0] += 0 if isinstance(step, str) else step
            found += parser.feed(step) if isinstance(step, str) else parser.tick()
        return [event.key if isinstance(event, events.Key) else type(event) for event in found]

    return read


@pytest.mark.parametrize("cut", range(1, len(CLICK)))
def test_a_click_split_anywhere_by_150_ms_is_a_click(read, cut):
    assert read(CLICK[:cut], 0.15, CLICK[cut:], 5) == [events.MouseDown]


def test_a_sequence_that_has_begun_waits_much_longer(read):
    assert read("\x1b", 0.15, "[<0;", 0.9, "12;5", 0.9, "M", 5) == [events.MouseDown]
    assert read("\x1b", 0.15, "OA", 5) == ["up"]


def test_esc_takes_a_fifth_of_a_second_at_most_and_never_swallows_the_next_key(read):
    assert read("\x1b", 0.2) == ["escape"]
    assert read("\x1b", 0.05, "h") == ["escape", "h"]
    assert read("\x1b", 0.05, "\x1b", 0.05, "\r") == ["escape", "escape", "enter"]


@on_a_pty
def test_a_stray_byte_is_replaced():
    from textual.drivers import linux_driver

    workarounds.patch_input()
    assert linux_driver.getincrementaldecoder("utf-8")().decode(b"\xffa") == "\ufffda"


@on_a_pty
async def test_the_driver_draws_where_we_say(monkeypatch):
    from textual.drivers.linux_driver import LinuxDriver

    monkeypatch.setattr(sys, "__stderr__", sys.__stderr__)
    monkeypatch.setattr("signal.signal", lambda *handler: None)
    workarounds.draw_on(terminal := io.StringIO())
    assert LinuxDriver(App())._file is terminal


async def test_a_crash_report_is_captured_from_the_running_app(capsys):
    app = App()
    report = workarounds.capture_crash_report(app)
    async with app.run_test():
        assert workarounds.running_app() is app
        app.panic("the butler did it")
    assert "butler" in report.getvalue()
    assert "butler" not in "".join(capsys.readouterr())


async def test_a_scrollbar_that_comes_back_has_its_thumb_where_the_view_is():
    async with (app := App()).run_test(size=(20, 5)) as pilot:
        await app.mount(view := VerticalScroll(label := Label("line\n" * 50)))
        await pilot.pause()
        view.scroll_end(animate=False, immediate=True)
        for lines in (1, 50):
            label.update("line\n" * lines)
            await pilot.pause()
            await pilot.pause()
        assert (view.show_vertical_scrollbar, view.scroll_y, view.vertical_scrollbar.position) == (True, 0, 0)
