"""A stable wound's odds of recovery under each level of care, as a chart and as a table."""

import math
from collections.abc import Iterator, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widget import Widget

from sequelae.campaign import CareOdds, WoundPrognosis, care_caveat, care_headings, percent
from sequelae.i18n import _
from sequelae.rules.clock import DAY
from sequelae.rules.odds import NINE_IN_TEN
from sequelae.rules.wording.phrases import joined
from sequelae.tui.widgets.dialogs import Dialog
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines, text, wrapped
from sequelae.tui.widgets.theme import StyleName

_STROKES: tuple[tuple[str, StyleName], ...] = (("×", "bad"), ("○", "accent"), ("●", "good"), ("+", "plain"))
_SHARE_SHOWN = 0.97
"""The fraction of recoveries that the chart's time axis must cover. The slowest few fall beyond its end."""
_TICKS = 5
_MARGIN = len("100 %┤")


def _day_step(cares: Sequence[CareOdds]) -> int:
    """Return a round number of days to put between two ticks of the chart's axis.

    Levels of care that are much less likely to heal the wound than the best level are ignored for this scale.
    """
    best = max(care.recovery.heals for care in cares)
    likely = [care.recovery for care in cares if care.recovery.heals >= best * NINE_IN_TEN]
    days = max(recovery.time_to(recovery.heals * _SHARE_SHOWN) or 0 for recovery in likely) / DAY
    steps = (unit * 10**power // 10 for power in range(12) for unit in (10, 15, 20, 30, 40, 50, 60, 80))
    return int(next(step for step in steps if _TICKS * step > days))


def _legend(cares: Sequence[CareOdds]) -> Text:
    return Text("  ").join(
        text(_STROKES[index % len(_STROKES)], " ", (care.label, "strong" if care.present else "dim"))
        for index, care in enumerate(cares)
    )


def chart(cares: Sequence[CareOdds], width: int, height: int) -> Text:
    """Return a chart of the chance of having healed over time, with one curve for each level of care.

    Where curves overlap, their marks alternate.
    """
    legend = _legend(cares)
    columns = max(_TICKS, width - _MARGIN)
    legend_lines = math.ceil(legend.cell_len / max(1, width))
    # An even number of steps, so that 50 % is on a line.
    top = max(2, (height - 3 - legend_lines) // 2 * 2)
    step = _day_step(cares)
    grid: list[list[list[int]]] = [[[] for _column in range(columns)] for _row in range(top + 1)]
    for index, care in enumerate(cares):
        before = 0
        for column in range(columns):
            row = round(top * care.recovery.healed_by(_TICKS * step * DAY * column / (columns - 1)))
            for passed in range(min(before + 1, row), row + 1):
                grid[passed][column].append(index)
            before = row
    drawn: list[TextPart] = []
    for row in range(top, -1, -1):
        axis = f"{percent(row / top)}┤" if row in (0, top // 2, top) else "│"
        marks = (
            _STROKES[here[(row + column) % len(here)] % len(_STROKES)] if here else " "
            for column, here in enumerate(grid[row])
        )
        drawn.append(text((axis.rjust(_MARGIN), "dim"), *marks))
    rule = ["─"] * columns
    labels = ""
    for tick in range(_TICKS + 1):
        column = round(tick * (columns - 1) / _TICKS)
        label = _("{n} d").format(n=tick * step)
        rule[column] = "┬"
        start = min(_MARGIN + column - len(label) // 2, width - len(label))
        labels = labels.ljust(start) + label if start > len(labels) else labels
    return lines(*drawn, ("└".rjust(_MARGIN) + "".join(rule), "dim"), (labels, "dim"), legend)


class RecoveryChart(Widget):
    """A widget that draws the chart to fit its size."""

    DEFAULT_CSS = "RecoveryChart { height: 1fr; }"

    def __init__(self, cares: Sequence[CareOdds] = ()) -> None:
        super().__init__()
        self.cares = cares

    def show(self, cares: Sequence[CareOdds]) -> None:
        self.cares = cares
        self.refresh()

    def render(self) -> Text:
        return chart(self.cares, *self.size) if self.cares else Text()


_OPTIONAL_COLUMNS = (1, 4, 5)
"""The columns that a narrow table drops, in that order."""
_CHART_LINES = range(7, 21)
_DIALOG_LINES = 4


def care_table(wound: WoundPrognosis, width: int) -> Iterator[TextPart]:
    """Yield the lines of a table of a wound's odds under each level of care, then the assumptions behind the odds."""
    rows = [care_headings(), *(care.cells for care in wound.cares)]
    widths = {index: max(map(len, column)) for index, column in enumerate(zip(*rows, strict=True))}
    for index in _OPTIONAL_COLUMNS:
        if sum(widths.values()) + 2 * len(widths) > width:
            del widths[index]

    def line(cells: list[str]) -> str:
        return "  ".join(cells[i].rjust(size) if i else cells[i].ljust(size) for i, size in widths.items())

    yield f"  {line(rows[0])}", "dim"
    for care in wound.cares:
        yield text(
            ("▸ " if care.present else "  ", "accent"), (line(care.cells), "strong" if care.present else "plain")
        )
    yield from ((assumed, "aside") for assumed in wound.assumptions)


class RecoveryDialog(Dialog[None]):
    """A dialog with the chart and the table, for screens that have no room for the chart on the page."""

    def __init__(self, title: str, wound: WoundPrognosis) -> None:
        super().__init__(joined(_("Chance of having healed"), title))
        self._wound = wound
        self._chart = RecoveryChart(wound.cares)
        self._table = TextLabel()

    def body(self) -> ComposeResult:
        yield VerticalScroll(self._chart, self._table)

    def fit(self, reserved: int = 0) -> None:
        super().fit(reserved)
        width = self.inner_width
        table = lines(*care_table(self._wound, width), (care_caveat(), "aside"))
        self._table.show(table)
        room = self.app.size.height - _DIALOG_LINES - len(wrapped(table, width))
        self._chart.styles.height = max(_CHART_LINES.start, min(room, _CHART_LINES.stop))
