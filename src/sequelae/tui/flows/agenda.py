"""The agenda, which lists what is coming and lets the GM wait until any of it."""

from collections.abc import Mapping, Sequence

from sequelae.campaign import AgendaItem, agenda
from sequelae.campaign.actions import Advance
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import clock
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import Controller
from sequelae.tui.flows import notes, waiting
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dates import format_clock, format_day
from sequelae.tui.widgets.list_dialog import ListDialog, Operation
from sequelae.tui.widgets.passages import SECRET
from sequelae.tui.widgets.rows import Column
from sequelae.tui.widgets.styled_text import TextPart, lines


class AgendaDialog(ListDialog[AgendaItem]):
    """Lists what is coming. Once it closes, `chosen` is the item that the GM wants to wait for, if any."""

    WIDTH = 78

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Agenda"), Column(_("When")), Column(_("Who"), least=6), Column(_("What"), least=16))
        self._controller = controller
        self.chosen: AgendaItem | None = None

    def read(self) -> Mapping[int, AgendaItem]:
        return dict(enumerate(agenda(self._controller.views)))

    def cells(self, item: AgendaItem) -> Sequence[TextPart]:
        is_today = clock.day_number(item.at) == clock.day_number(self._controller.table.clock)
        when = clock.format_time(item.at) if is_today else format_day(item.at)
        words = f"{SECRET.strip()} {item.text}" if item.secret else item.text
        who: TextPart = (item.name, "strong") if item.name else (_("Note"), "dim")
        is_grave = item.kind in ("grave", self._controller.game.crisis.key)
        return [when, who, (words, "grave") if is_grave else words]

    def detail(self, item: AgendaItem | None) -> TextPart:
        if item is None:
            return _("Nothing is coming."), "dim"
        when = clock.format_due(format_clock(item.at) + ",", item.at - self._controller.table.clock)
        return lines(joined(item.name, item.text), (joined(when, _("GM only") if item.secret else ""), "dim"))

    def operations(self) -> Sequence[Operation[AgendaItem]]:
        if not current_app().may("gm"):
            return []
        return [Operation("enter", _("Wait until then"), self._choose), Operation("e", _("Edit the note"), self._edit)]

    async def _choose(self, item: AgendaItem) -> None:
        self.chosen = item
        self.finish(None)

    async def _edit(self, item: AgendaItem) -> None:
        if item.note is None:
            raise Refused(_("This line is not a note."))
        await notes.edit_note(self._controller, item.note)


async def show_agenda(controller: Controller) -> None:
    dialog = AgendaDialog(controller)
    await dialog.ask()
    if item := dialog.chosen:
        await waiting.wait_for(controller, Advance(to=clock.format_clock(item.at)), item.at - controller.table.clock)
