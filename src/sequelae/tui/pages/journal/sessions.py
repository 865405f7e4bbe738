"""The list of game sessions, and editing one."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.widgets import DataTable

from sequelae.campaign.actions import EditSession
from sequelae.campaign.actions.sessions import DATE, SESSION_NOTES, TITLE
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.clock import format_day
from sequelae.rules.state import GameSession
from sequelae.tui.desk import Desk, QuickForm
from sequelae.tui.kit.controls import control
from sequelae.tui.kit.dialogs import Dialog, Scroller
from sequelae.tui.kit.ink import Part, Words
from sequelae.tui.kit.rows import Column, Rows
from sequelae.tui.play import command

_MOST_ROWS = 10


def _row(session: GameSession) -> list[Part]:
    end = _("going on") if session.ended_at is None else format_day(session.ended_at)
    span = " → ".join(dict.fromkeys([format_day(session.started_at), end]))
    return [str(session.number), (session.title, "strong"), session.date, (span, "dim")]


class SessionList(Dialog[tuple[str, GameSession]]):
    """Its answer is the key pressed, and the game session under the cursor."""

    DEFAULT_CSS = "SessionList Scroller { margin-top: 1; min-height: 3; }"

    def __init__(self, sessions: list[GameSession], current: int | None) -> None:
        super().__init__(_("Game sessions"))
        self._sessions, self._current = {session.number: session for session in sessions}, current
        self._rows: Rows[int] = Rows(
            Column("#"), Column(_("Title"), least=12), Column(_("Date")), Column(_("In the game"))
        )
        self._height = self._rows.styles.height = min(len(sessions), _MOST_ROWS) + 1
        self._notes = Words()

    def body(self) -> ComposeResult:
        yield self._rows
        yield Scroller(self._notes)

    def buttons(self) -> Mapping[str, str]:
        return {"enter": _("Go to its start"), "e": _("Edit"), "escape": _("Close")}

    def fit(self, reserved: int = 0) -> None:
        super().fit(reserved + self._height + 1)

    def opened(self) -> None:
        super().opened()
        rows = {number: _row(session) for number, session in self._sessions.items()}
        self._rows.show(rows, self._current if self._current in rows else max(rows))
        self.on_data_table_row_highlighted()

    def on_data_table_row_highlighted(self) -> None:
        if self._rows.current is not None:
            self._notes.show(self._sessions[self._rows.current].notes or (_("No notes."), "dim"))

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.press("enter")

    def press(self, key: str) -> bool:
        if key in ("enter", "e") and self._rows.current is not None:
            self.finish((key, self._sessions[self._rows.current]))
        elif key in ("tab", "shift+tab"):
            self.focus_next()
        else:
            return super().press(key)
        return True


async def edit_session(desk: Desk, session: GameSession) -> None:
    fields = (TITLE, DATE, SESSION_NOTES)
    shown = {item.key: getattr(session, item.key) for item in fields}
    await QuickForm(
        desk,
        _("Game session {number}").format(number=session.number),
        [control(item, shown[item.key]) for item in fields],
        lambda form: EditSession(session.number, form.edits(), shown),
    ).ask()


async def browse_sessions(desk: Desk, current: int | None) -> GameSession | None:
    """The game session that the GM wants to go to, if any."""
    if not desk.views.sessions():
        raise Refused(_("There is no game session yet. Press {key} to start one.").format(key=command("session").key))
    while (sessions := desk.views.sessions()) and (answer := await SessionList(sessions, current).ask()):
        key, session = answer
        if key == "enter":
            return session
        await edit_session(desk, session)
        current = session.number
    return None
