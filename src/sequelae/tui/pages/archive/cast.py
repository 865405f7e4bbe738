"""The picker of every character who has been in the campaign, with the fate of each who has left it."""

from textual.app import ComposeResult

from sequelae.campaign import Fate, Views
from sequelae.i18n import _
from sequelae.rules.wording.phrases import joined
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.pickers import BasePicker
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, text

PAGE = 30
_ROWS = 14


def _row(fate: Fate) -> list[TextPart]:
    who = fate.character
    ending = fate.ending
    role: TextPart = (_("NPC") if who.npc else _("PC"), "dim")
    if who.status != "dead" and who.presence != "retired":
        return [(who.name, "strong"), role, "", ""]
    how = ending.text if ending else _("dead") if who.status == "dead" else _("retired")
    session = _("session {number}").format(number=ending.session) if ending and ending.session else ""
    when = joined(session, format_day(ending.event.at)) if ending else ""
    return [who.name, role, text((f"† {how}", "bad") if who.status == "dead" else how), (when, "dim")]


class CastPicker(BasePicker[int, Fate]):
    """A list of the characters in play, then of dead and retired ones, which load as the cursor nears them."""

    def __init__(self, views: Views, title: str, current: int | None = None) -> None:
        columns = Column(most=30, least=12), Column(), Column(least=20), Column(least=10)
        super().__init__(title, Rows(*columns), current)
        self._views = views
        self._latest_gone = views.cast(gone=True, limit=_ROWS)
        self._fates: dict[int, Fate] = {}
        self._more = False
        self._nobody = TextLabel()
        self.rows.styles.height = _ROWS

    def list_rows(self) -> list[list[TextPart]]:
        return [_row(fate) for fate in self._latest_gone]

    def body(self) -> ComposeResult:
        yield self._filter
        yield self._nobody
        yield self.rows
        yield self.rows.in_full()

    def opened(self) -> None:
        super().opened()
        self.rows.styles.height = max(2, min(_ROWS, len(self._fates) + 1))

    def _narrow(self, cursor: int | None) -> None:
        present = self._views.cast(gone=False, name=self._filter.value)
        self._fates = {fate.character.id: fate for fate in reversed(present)}
        self._read_more(None)
        self._draw(cursor if cursor in self._fates else next(iter(self._fates), None))

    def _read_more(self, before: int | None) -> None:
        page = self._views.cast(gone=True, name=self._filter.value, before=before, limit=PAGE)
        self._fates |= {fate.character.id: fate for fate in page}
        self._more = len(page) == PAGE

    def _draw(self, cursor: int | None) -> None:
        self.rows.show({key: _row(fate) for key, fate in self._fates.items()}, cursor)
        self._nobody.show((_("Nobody matches.") if self._filter.value else _("There is nobody here yet."), "dim"))
        self._nobody.display = not self._fates

    def _read_ahead(self, row: int) -> None:
        if self._more and row + _ROWS >= len(self._fates):
            self._read_more(next(reversed(self._fates)))
            self._draw(None)

    def on_mount(self) -> None:
        self.watch(self.rows, "scroll_y", lambda top: self._read_ahead(round(top) + _ROWS), init=False)

    def _move_to(self, row: int) -> None:
        self._read_ahead(row)
        super()._move_to(row)

    def _answer_for(self, key: int) -> Fate:
        return self._fates[key]
