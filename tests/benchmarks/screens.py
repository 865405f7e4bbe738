"""One GM at the keyboard, in the Neon Rain demo."""

import os
import re
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from tests.benchmarks.bench import DEMO_TABLE, Row, median_size
from tests.benchmarks.stopwatch import BACKSPACE, DOWN, ENTER, ESCAPE, UP, Showing

FORMS = ["╭─ Hit", "╭─ Attack"]
CURSOR_MOVES = ((DOWN, "▸   48 Razor"), (UP, "▸ ▶ 52 Éloïse"))
PAGES = {
    "Sheet": ("s", "Attributes and skills"),
    "Armour": ("A", "─ One hit"),
    "Healing": ("c", "9 in 10"),
    "Archive": ("j", "blow by blow"),
    "Rules": ("H", "Seconds in a round"),
    "Table": ("t", "= Arithmetic"),
}
"""The key of each, and words from its contents."""


@contextmanager
def seated(bench):
    with bench.play(bench.demo()) as app:
        app.painted(DEMO_TABLE)
        app.listen(0.5)
        yield app


def behind_no_form(words):
    return Showing(words, without=FORMS)


def start(bench):
    campaign, pairs = bench.demo(), []
    for _turn in bench.turns(40):
        with bench.play(campaign) as app:
            paint = app.painted(DEMO_TABLE)
        pairs.append(bench.bare_start.beside(paint))
    yield bench.bare_start.row("start to the Table, with the demo's data", pairs, 2.6)


def key(bench):
    with seated(bench) as app:
        pairs = [bench.bare_key.beside(app.press(*CURSOR_MOVES[turn % 2])) for turn in bench.turns(30)]
    size, bare_size = map(median_size, zip(*pairs, strict=True))
    yield bench.bare_key.row("cursor key to paint", pairs, 2)
    ratio = f"{size / bare_size:.2f}× bare key"
    yield Row("cursor key, output", f"{size:,} bytes", ratio, "at most 1,500 bytes", size <= 1500)


def hit(bench):
    """Éloïse's pistol on Razor. Each turn types another modifier, so that its odds are worked out afresh."""
    opened, typed, confirmed, landed, beside = [], [], [], [], bench.bare_key.beside
    for _sitting in bench.turns(2):
        with seated(bench) as app:
            for turn in bench.turns(8):
                opened.append(beside(app.press("a", "42 % to hit")))
                typed.append(beside(app.press(str(turn + 1), f"{43 + turn} % to hit")))
                app.press(BACKSPACE, "42 % to hit")
                confirmed.append(beside(app.press(ENTER, behind_no_form("Éloïse attacks Razor"))))
                app.press("u", "Undone: Éloïse attacks Razor")
                landed.append(beside(app.press("h", "a 6 adds a die on")))
                app.press(ESCAPE, behind_no_form("[t Table]"))
    yield bench.bare_key.row("opening the attack form", opened, 25)
    yield bench.bare_key.row("opening the hit form", landed, 25)
    yield bench.bare_key.row("a key in the attack form, with live odds", typed, 15)
    yield bench.bare_key.row("confirming an attack", confirmed, 15)


def _visit(app, page):
    letter, words = PAGES[page]
    return app.press(letter, Showing(f"[{letter} {page}]", words))


def switch(bench):
    first, later = ({page: [] for page in PAGES} for _kind in range(2))
    for _turn in bench.turns(9):
        with seated(bench) as app:
            for visits in (first, later):
                for page in PAGES:
                    visits[page].append(bench.bare_key.beside(_visit(app, page)))
    del first["Table"]  # The app opens on it.
    for kind, visits in {"first visit": first, "later visits": later}.items():
        for page, pairs in visits.items():
            yield bench.bare_key.row(f"switching to {page}, {kind}", pairs, 25)


def _processor_seconds(process):
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def idle(bench):
    with seated(bench) as app:
        app.listen(1)
        used, since = _processor_seconds(app.process), perf_counter()
        size = app.listen(2 if bench.quick else 8)
        seconds = perf_counter() - since
        share = (_processor_seconds(app.process) - used) / seconds
    yield Row(f"idle for {seconds:.0f} s, output", f"{size:,} bytes", "", "0 bytes", size == 0)
    yield Row("idle, processor", f"{share * 100:.2f} % of a core", "", "under 1 %", share < 0.01)


def memory_row(measure, *pids):
    """The most that any of these processes has had resident."""
    reports = (Path(f"/proc/{pid}/status").read_text() for pid in pids)
    megabytes = max(int(re.search(r"VmHWM:\s+(\d+)", report)[1]) for report in reports) / 1024
    return Row(measure, f"{megabytes:.1f} MB", "", "at most 95 MB", megabytes <= 95)


def memory(bench):
    with seated(bench) as app:
        yield memory_row("memory, at the Table", app.process.pid)
        for page in PAGES:
            _visit(app, page)
        app.press("h", "a 6 adds a die on")
        app.press(ESCAPE, behind_no_form("[t Table]"))
        yield memory_row("memory, after every page and the hit form", app.process.pid)
