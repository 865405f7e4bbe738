"""What the benchmarks share: the programs to run, the yardstick, and the rows of the report."""

import shutil
import statistics
import sys
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sequelae.cli import demos
from tests.benchmarks.stopwatch import DOWN, UP, Showing, Stopwatch

BARE_APP = [sys.executable, Path(__file__).with_name("bare_app.py")]
BARE_TABLE = "Row 17"


@dataclass
class Row:
    measure: str
    figure: str
    ratio: str = ""
    target: str = ""
    met: bool | None = None
    """None for a figure that has no target."""


@dataclass
class Yardstick:
    name: str
    seconds: float

    def row(self, measure, seconds, most=None):
        ratio = seconds / self.seconds
        target, met = (f"at most {most}×", ratio <= most) if most else ("", None)
        return Row(measure, duration(seconds), f"{ratio:.2f}× {self.name}", target, met)


def duration(seconds):
    return f"{seconds * 1000:,.{int(seconds < 0.1)}f} ms"


def median(paints):
    """Of their times, the first being a warm-up."""
    return statistics.median(paint.seconds for paint in paints[1:])


def median_size(paints):
    return round(statistics.median(paint.size for paint in paints[1:]))


def table_with(*words):
    """The sign of a whole Table: its tab, these words and the footer."""
    return Showing("[t Table]", "? Help", *words)


DEMO_TABLE = table_with("▸ Pixel", "Mister Finch", "Round 4")


def _bare_cursor_on(line):
    return lambda terminal: terminal.screen.buffer[line][1].bg != terminal.screen.buffer[10][1].bg


class Bench:
    def __init__(self, folder, quick):
        self.folder, self.quick = folder, quick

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
        return demos.create(demos.SCRIPTS[0])

    def demo(self):
        return self.copy(self._demo)

    @cached_property
    def bare_start(self):
        paints = []
        for _turn in self.turns(7):
            with Stopwatch(BARE_APP) as bare:
                paints.append(bare.painted(BARE_TABLE))
        return Yardstick("bare start", median(paints))

    @cached_property
    def bare_presses(self):
        with Stopwatch(BARE_APP) as bare:
            bare.painted(BARE_TABLE)
            bare.listen(0.5)
            moves = ((DOWN, _bare_cursor_on(2)), (UP, _bare_cursor_on(1)))
            return [bare.press(*moves[turn % 2]) for turn in self.turns(30)]

    @cached_property
    def bare_key(self):
        return Yardstick("bare key", median(self.bare_presses))

    def yardsticks(self):
        """The rows of those that this run has needed."""
        if "bare_start" in vars(self):
            yield Row("bare app: start", duration(self.bare_start.seconds))
        if "bare_key" in vars(self):
            figure = f"{duration(self.bare_key.seconds)}, {median_size(self.bare_presses):,} bytes"
            yield Row("bare app: cursor key", figure)
