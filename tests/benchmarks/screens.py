"""One GM at the keyboard, in the Neon Rain demo."""

import os
import re
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from tests.benchmarks.bench import DEMO_TABLE, MOST_FOR_A_STEP, Row, median_ratio
from tests.benchmarks.stopwatch import BACKSPACE, DOWN, ENTER, ESCAPE, UP, Showing

FORMS = ["╭─ Hit", "╭─ Attack", "╭─ First aid"]
OPENINGS = {"attack": ("a", "42 % to hit"), "hit": ("h", "death on the spot"), "aid": ("f", "% to succeed")}
CURSOR_MOVES = ((DOWN, "▸   48 Razor"), (UP, "▸ ▶ 52 Éloïse"))
PANE_MOVES = ((DOWN, Showing("╭─ Razor", "Katana")), (UP, Showing("╭─ Éloïse", "Pistols 42")))
PAGES = {
    "Sheet": ("s", "Possessions"),
    "Armour": ("A", "─ One hit"),
    "Healing": ("c", "Likely fit by"),
    "Archive": ("j", "blow by blow"),
    "Rules": ("H", "Seconds in a round"),
    "Table": ("t", "= Arithmetic"),
}
"""The key of each, and words from its contents."""


@contextmanager
def seated(bench):
    with bench.play(bench.demo()) as app:
        app.painted(DEMO_TABLE)
        app.listen(1.5)  # The odds of the dying are worked out meanwhile.
        yield app


def behind_no_form(words):
    return Showing(words, without=FORMS)


def start(bench):
    campaign, pairs = bench.demo(), []
    for _turn in bench.turns(7):
        with bench.play(campaign) as app:
            paint = app.painted(DEMO_TABLE)
        pairs.append(bench.bare_start.beside(paint))
    yield bench.bare_start.row("start to the Table", pairs, 1.5)


def key(bench):
    with seated(bench) as app:
        pairs, followed = (
            [bench.bare_key.beside(app.press(*move)) for _turn in bench.turns(9) for move in moves]
            for moves in (CURSOR_MOVES, PANE_MOVES)
        )
    yield bench.bare_key.row("a cursor key", pairs, 2)
    yield bench.bare_key.row("a cursor key, to the pane that follows it", followed)


def forms(bench):
    opened = {name: [] for name in ("hit", "aid")}
    with seated(bench) as app:
        for _turn in bench.turns(7):
            for name, pairs in opened.items():
                pairs.append(bench.bare_key.beside(app.press(*OPENINGS[name])))
                app.press(ESCAPE, behind_no_form("[t Table]"))
    for name, pairs in opened.items():
        yield bench.bare_key.row(f"opening the {name} form", pairs, MOST_FOR_A_STEP)


def _undo(app, headline):
    """The line that tells of it is then sent away, as the next key would have the Table grow into its place."""
    app.press("u", f"Undone: {headline}")
    app.press("t", Showing(without=["Undone:"]))


def fight(bench):
    """Éloïse's pistol on Razor. Each turn types another modifier, so that its odds are worked out afresh."""
    opened, typed, confirmed, passed, beside = [], [], [], [], bench.bare_key.beside
    with seated(bench) as app:
        for turn in bench.turns(7):
            opened.append(beside(app.press(*OPENINGS["attack"])))
            typed.append(beside(app.press(str(turn + 1), f"{43 + turn} % to hit")))
            app.press(BACKSPACE, "42 % to hit")
            confirmed.append(beside(app.press(ENTER, behind_no_form("Éloïse attacks Razor"))))
            _undo(app, "Éloïse attacks Razor")
            passed.append(beside(app.press("n", Showing("▶ Razor acts", "▸ ▶ 48 Razor"))))
            _undo(app, "Razor acts")
    yield bench.bare_key.row("opening the attack form, just after an action", opened, MOST_FOR_A_STEP)
    yield bench.bare_key.row("a key in the attack form, with live odds", typed, MOST_FOR_A_STEP)
    yield bench.bare_key.row("confirming an attack", confirmed, MOST_FOR_A_STEP)
    yield bench.bare_key.row("next turn", passed, MOST_FOR_A_STEP)


def _visit(app, page):
    letter, words = PAGES[page]
    return app.press(letter, Showing(f"[{letter} {page}]", words))


def switch(bench):
    first, later = ({page: [] for page in PAGES} for _kind in range(2))
    for _turn in bench.turns(3):
        with seated(bench) as app:
            for visits in (first, later):
                for page in PAGES:
                    visits[page].append(bench.bare_key.beside(_visit(app, page)))
    del first["Table"]  # The app opens on it.
    for page, pairs in first.items():
        yield bench.bare_key.row(f"the first visit to {page}", pairs, MOST_FOR_A_STEP)
    slowest = max(later, key=lambda page: median_ratio(later[page]))
    yield bench.bare_key.row(f"a later visit to the slowest page, {slowest}", later[slowest], MOST_FOR_A_STEP)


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


def _peak_megabytes(pid):
    """Return the most memory that a process has had resident."""
    report = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", report)[1]) / 1024


def memory_row(measure, *pids):
    """Return the row of the heaviest of these processes."""
    megabytes = max(map(_peak_megabytes, pids))
    return Row(measure, f"{megabytes:.1f} MB", "", "at most 95 MB", megabytes <= 95)


def memory(bench):
    with seated(bench) as app:
        yield memory_row("memory, at the Table", app.process.pid)
        for page in PAGES:
            _visit(app, page)
        app.press(*OPENINGS["hit"])
        app.press(ESCAPE, behind_no_form("[t Table]"))
        yield Row("memory, after every page and the hit form", f"{_peak_megabytes(app.process.pid):.1f} MB")
