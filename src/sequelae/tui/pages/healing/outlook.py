"""A stable wound's odds under each level of care."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from sequelae.campaign import WoundPrognosis, care_caveat, care_headings
from sequelae.i18n import _
from sequelae.rules.wording.phrases import joined
from sequelae.tui.pages.healing.chart import RecoveryChart
from sequelae.tui.widgets.dialogs import Dialog
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines, text, wrapped

_GIVE_WAY = (1, 4, 5)
"""The columns that a narrow table does without, in that order."""
_CHART_LINES = range(7, 21)
_DIALOG_LINES = 4


def care_table(wound: WoundPrognosis, width: int) -> Iterator[TextPart]:
    rows = [care_headings(), *(care.cells for care in wound.cares)]
    widths = {index: max(map(len, column)) for index, column in enumerate(zip(*rows, strict=True))}
    for index in _GIVE_WAY:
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
    """The chart, for a screen with no room for it on the page."""

    def __init__(self, title: str, wound: WoundPrognosis) -> None:
        super().__init__(joined(_("Chance of having healed"), title))
        self._wound, self._chart, self._table = wound, RecoveryChart(wound.cares), TextLabel()

    def body(self) -> ComposeResult:
        yield VerticalScroll(self._chart, self._table)

    def fit(self, reserved: int = 0) -> None:
        super().fit(reserved)
        width = self.inner_width
        table = lines(*care_table(self._wound, width), (care_caveat(), "aside"))
        self._table.show(table)
        room = self.app.size.height - _DIALOG_LINES - len(wrapped(table, width))
        self._chart.styles.height = max(_CHART_LINES.start, min(room, _CHART_LINES.stop))
