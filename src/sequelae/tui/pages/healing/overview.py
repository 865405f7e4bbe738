"""The third column of a large Healing page: the selected patient's body, and what is coming for everyone."""

from collections.abc import Iterator, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size

from sequelae.campaign import AgendaItem, CharacterView, agenda
from sequelae.i18n import _
from sequelae.rules.clock import format_due
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import Controller
from sequelae.tui.pages.sheet.chart import labelled_body
from sequelae.tui.widgets.boxes import Box
from sequelae.tui.widgets.labels import Panel, TextLabel
from sequelae.tui.widgets.styled_text import first_lines, lines, text, wrapped

SMALLEST_SCREEN = Size(150, 36)
"""The size of the smallest terminal that has room for this column."""
_WIDTH = 44
_FRAME = Size(4, 2)
_BARS = 2


def _agenda_lines(items: Sequence[AgendaItem], now: int, width: int) -> Iterator[Text]:
    for item in items:
        due = format_due("", item.at - now).strip()
        yield from wrapped(text((item.name, "strong"), (f" {due}", "dim")), width)
        yield from wrapped(item.text, width, "  ")


class Overview(Box):
    """Shows where a patient is hurt, above the next things that will happen to any character."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.styles.width = _WIDTH
        self._controller = controller
        self._figure = TextLabel()
        self._figure.styles.text_wrap = "nowrap"
        self._coming = TextLabel()
        self._body_panel = Panel("", self._figure)
        self._coming_panel = Panel(_("Agenda"), self._coming)
        self._coming_panel.styles.height = "1fr"

    def compose(self) -> ComposeResult:
        yield self._body_panel
        yield self._coming_panel

    def _coming_items(self) -> list[AgendaItem]:
        views = self._controller.views
        return self._controller.cached("agenda", lambda: [item for item in agenda(views) if item.name])

    def show(self, patient: CharacterView | None) -> None:
        """Draw the column. It is hidden if there is no patient, or if it has neither a body nor anything coming."""
        controller = self._controller
        self.display = patient is not None and bool(controller.game.anatomy or self._coming_items())
        if patient is None or not self.display:
            return
        width = _WIDTH - _FRAME.width
        height = self.app.size.height - _BARS
        figure = labelled_body(patient, width, height // 2) if controller.game.anatomy else []
        self._body_panel.display = bool(figure)
        self._body_panel.label(joined(_("Body"), patient.name))
        self._figure.show(lines(*figure))

        room = height - _FRAME.height - (len(figure) + _FRAME.height if figure else 0)
        items = self._coming_items()
        drawn = first_lines(list(_agenda_lines(items[:room], controller.table.clock, width)), width, room)
        self._coming.show(lines(*drawn) if drawn else (_("Nothing is coming."), "dim"))
