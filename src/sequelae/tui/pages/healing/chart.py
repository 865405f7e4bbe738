"""The chance that a stable wound has healed, day by day, under each level of care."""

from collections.abc import Sequence

from rich.text import Text
from textual.widget import Widget

from sequelae.campaign import CareOdds, percent
from sequelae.i18n import _
from sequelae.rules.clock import DAY
from sequelae.rules.odds import NINE_IN_TEN
from sequelae.tui.widgets.styled_text import TextPart, lines, text
from sequelae.tui.widgets.theme import StyleName

_STROKES: tuple[tuple[str, StyleName], ...] = (("×", "bad"), ("○", "accent"), ("●", "good"), ("+", "plain"))
_SHOWS = 0.97
"""The share of each level's recoveries that the chart has room for."""
_TICKS = 5
_MARGIN = len("100 %┤")


def _day_step(cares: Sequence[CareOdds]) -> int:
    """A round number of days, of which five span the chart. Care that heals less often does not stretch it."""
    best = max(care.recovery.heals for care in cares)
    likely = [care.recovery for care in cares if care.recovery.heals >= best * NINE_IN_TEN]
    days = max(recovery.time_to(recovery.heals * _SHOWS) or 0 for recovery in likely) / DAY
    steps = (unit * 10**power // 10 for power in range(12) for unit in (10, 15, 20, 30, 40, 50, 60, 80))
    return int(next(step for step in steps if _TICKS * step > days))


def _legend(cares: Sequence[CareOdds]) -> Text:
    return Text("  ").join(
        text(_STROKES[index % len(_STROKES)], " ", (care.label, "strong" if care.present else "dim"))
        for index, care in enumerate(cares)
    )


def chart(cares: Sequence[CareOdds], width: int, height: int) -> Text:
    """Curves that coincide take turns, so that each stays in sight."""
    legend = _legend(cares)
    columns = max(_TICKS, width - _MARGIN)
    # An even number of steps, so that 50 % is on a line.
    top, step = max(2, (height - 3 - -(-legend.cell_len // max(1, width))) // 2 * 2), _day_step(cares)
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
    rule, labels = ["─"] * columns, ""
    for tick in range(_TICKS + 1):
        column, label = round(tick * (columns - 1) / _TICKS), _("{n} d").format(n=tick * step)
        rule[column], start = "┬", min(_MARGIN + column - len(label) // 2, width - len(label))
        labels = labels.ljust(start) + label if start > len(labels) else labels
    return lines(*drawn, ("└".rjust(_MARGIN) + "".join(rule), "dim"), (labels, "dim"), legend)


class RecoveryChart(Widget):
    """It is drawn for whatever size it has."""

    DEFAULT_CSS = "RecoveryChart { height: 1fr; }"

    def __init__(self, cares: Sequence[CareOdds] = ()) -> None:
        super().__init__()
        self.cares = cares

    def show(self, cares: Sequence[CareOdds]) -> None:
        self.cares = cares
        self.refresh()

    def render(self) -> Text:
        return chart(self.cares, *self.size) if self.cares else Text()
