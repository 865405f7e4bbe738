"""What the benchmarks share: the programs to run, the yardstick, and the rows of the report."""

import shutil
import statistics
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from pathlib import Path

from sequelae.cli import demos
from tests.benchmarks.stopwatch import DOWN, UP, Showing, Stopwatch

BARE_APP = [sys.executable, Path(__file__).with_name("bare_app.py")]
BARE_APP_WITH_SQLMODEL = [
    sys.executable,
    "-c",
    f"import runpy, sqlmodel; runpy.run_path({str(BARE_APP[1])!r}, run_name='__main__')",
]
MOST_FOR_A_STEP = 30
"""How many of the bare app's cursor keys a form, a page or a confirmed action may take."""
BARE_TABLE = "Row 17"


@dataclass
class Row:
    measure: str
    figure: str
    ratio: str = ""
    target: str = ""
    met: bool | None = None
    """None for a figure that has no target."""


class Yardstick:
    """One thing that the bare app does. A machine's speed drifts, so it is timed again beside each of our figures."""

    def __init__(self, name, measure):
        self.name, self._measure = name, measure
        self.paints = []

    def beside(self, paint):
        """That paint of ours, paired with a fresh one of the bare app's."""
        self.paints.append(self._measure())
        return paint, self.paints[-1]

    def row(self, measure, pairs, most=None):
        ours, ratio = median([paint for paint, _bare in pairs]), median_ratio(pairs)
        target, met = (f"at most {most}×", ratio <= most) if most else ("", None)
        return Row(measure, duration(ours), f"{ratio:.2f}× {self.name}", target, met)


def duration(seconds):
    return f"{seconds * 1000:,.{int(seconds < 0.1)}f} ms"


def median(paints):
    """Of their times. The first of several is a warm-up."""
    return statistics.median(paint.seconds for paint in paints[1:] or paints)


def median_ratio(pairs):
    """Each pair was timed within moments, so the machine's drift cancels out."""
    return statistics.median(first.seconds / second.seconds for first, second in pairs[1:] or pairs)


def median_size(paints):
    return round(statistics.median(paint.size for paint in paints[1:]))


def table_with(*words):
    """The sign of a whole Table: its tab, these words and the footer."""
    return Showing("[t Table]", "? Help", *words)


DEMO_TABLE = table_with("▸ ▶ 52 Éloïse", "Razor", "Round 4")


def _bare_cursor_on(line):
    return lambda terminal: terminal.screen.buffer[line][1].bg != terminal.screen.buffer[10][1].bg


def _start_bare():
    with Stopwatch(BARE_APP_WITH_SQLMODEL) as bare:
        return bare.painted(BARE_TABLE)


class Bench(ExitStack):
    def __init__(self, folder, quick):
        super().__init__()
        self.folder, self.quick = folder, quick
        self.bare_start = Yardstick("bare start", _start_bare)
        self.bare_key = Yardstick("bare key", lambda: self._bare.press(*next(self._bare_moves)))
        self._bare_moves = cycle(((DOWN, _bare_cursor_on(2)), (UP, _bare_cursor_on(1))))

    def turns(self, count):
        """One more than the count, for the warm-up."""
        return range(1 + (max(1, count // 5) if self.quick else count))

    def copy(self, campaign):
        """Each benchmark plays on a copy of its own."""
        return Path(shutil.copy(campaign, tempfile.mkdtemp(dir=self.folder)))

    def play(self, campaign):
        return Stopwatch([sys.executable, "-m", "sequelae", "play", campaign])

    @cached_property
    def _demo(self):
        return demos.create(demos.scripts()[0])

    def demo(self):
        return self.copy(self._demo)

    @cached_property
    def _bare(self):
        bare = self.enter_context(Stopwatch(BARE_APP))
        bare.painted(BARE_TABLE)
        for _warm_up in range(4):
            bare.press(*next(self._bare_moves))
        return bare

    def yardsticks(self):
        """The rows of those that this run has needed."""
        if paints := self.bare_start.paints:
            yield Row("bare app that imports SQLModel: start", duration(median(paints)))
        if paints := self.bare_key.paints:
            yield Row("bare app: cursor key", f"{duration(median(paints))}, {median_size(paints):,} bytes")
