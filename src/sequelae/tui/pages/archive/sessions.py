"""The list of game sessions, and editing one."""

from collections.abc import Mapping

from textual.app import ComposeResult

from sequelae.campaign import Views
from sequelae.campaign.actions import DATE, SESSION_NOTES, SUMMARY, TITLE, EditSession
from sequelae.errors import Refused
from sequelae.i18n import _, format_date
from sequelae.rules.world import GameSession
from sequelae.tui.controller import Controller, QuickForm
from sequelae.tui.flows.commands import command
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import control
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.dialogs import Dialog, Scroller
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart

_MOST_ROWS = 10
REACH = 30
"""How many game sessions are read on each side of the cursor."""


def _row(session: GameSession) -> list[TextPart]:
    end = _("going on") if session.ended_at is None else format_day(session.ended_at)
    span = " → ".join(dict.fromkeys([format_day(session.started_at), end]))
    return [str(session.number), (session.title, "strong"), format_date(session.date), (span, "dim")]


class SessionList(Dialog[tuple[str, GameSession]]):
    """A dialog that lists the game sessions. It answers with the key pressed and the session under the cursor."""

    ROW_KEY = "enter"
    AUTO_FOCUS = ""
    DEFAULT_CSS = "SessionList Scroller { margin-top: 1; min-height: 3; }"

    def __init__(self, views: Views, last: int, current: int) -> None:
        super().__init__(_("Game sessions"))
        self._views = views
        self._last = last
        self._current = current
        self._sessions: dict[int, GameSession] = {}
        self._rows: Rows[int] = Rows(
            Column("#"), Column(_("Title"), least=12), Column(_("Date")), Column(_("In the game"))
        )
        self._height = self._rows.styles.height = min(last, _MOST_ROWS) + 1
        self._notes = TextLabel()
        self._rows.steer_from_outside()

    def body(self) -> ComposeResult:
        yield self._rows
        yield Scroller(self._notes)

    def buttons(self) -> Mapping[str, str]:
        editing = {"e": _("Edit")} if current_app().may("gm") else {}
        return {"enter": _("Go to its start"), "s": _("Sheets at its end"), **editing, "escape": _("Close")}

    def fit(self, reserved: int = 0) -> None:
        super().fit(reserved + self._height + 1)

    def opened(self) -> None:
        self._go_to(self._current)

    def _go_to(self, number: int) -> None:
        """Put the cursor on a game session, reading its neighbours if they are not loaded yet."""
        near = (max(1, number - _MOST_ROWS), min(self._last, number + _MOST_ROWS))
        if any(other not in self._sessions for other in near):
            sessions = self._views.sessions(number - REACH, number + REACH)
            self._sessions = {session.number: session for session in sessions}
        self._rows.show({key: _row(session) for key, session in self._sessions.items()}, number)
        if session := self._sessions.get(number):
            written = [text for text in (session.summary, session.notes) if text]
            self._notes.show("\n\n".join(written) or (_("No notes.") if current_app().may("gm") else "", "dim"))

    def on_rows_highlighted(self) -> None:
        if self._rows.current is not None:
            self._go_to(self._rows.current)

    def press(self, key: str) -> bool:
        steps = {"up": -1, "down": 1, "pageup": -_MOST_ROWS, "pagedown": _MOST_ROWS}
        steps |= {"home": -self._last, "end": self._last}
        if key in steps and not self.focused:
            self._go_to(min(max(1, (self._rows.current or 1) + steps[key]), self._last))
        elif key != "escape" and key in self.buttons() and self._rows.current is not None:
            self.finish((key, self._sessions[self._rows.current]))
        elif key in ("tab", "shift+tab"):  # To the notes, which the arrows then scroll, and back.
            self.set_focus(None if self.focused else self.query_one(Scroller))
        else:
            return super().press(key)
        return True


async def edit_session(controller: Controller, session: GameSession) -> None:
    fields = (SUMMARY, TITLE, DATE, SESSION_NOTES)
    shown = {
        SUMMARY.key: session.summary,
        TITLE.key: session.title,
        DATE.key: session.date,
        SESSION_NOTES.key: session.notes,
    }
    await QuickForm(
        controller,
        _("Game session {number}").format(number=session.number),
        [control(item, shown[item.key]) for item in fields],
        lambda form: EditSession(session.number, form.edits(), expected=shown),
    ).ask()


async def browse_sessions(controller: Controller, current: int | None) -> tuple[str, GameSession] | None:
    """Let the user edit game sessions until they choose one. Return the key that chose it, and the session."""
    if controller.table.session is None:
        hint = _("There is no game session yet. Press {key} to start one.").format(key=command("session").key)
        raise Refused(hint if current_app().may("gm") else _("There is no game session yet."))
    while (last := controller.table.session) and (
        answer := await SessionList(controller.views, last.number, min(current or last.number, last.number)).ask()
    ):
        key, session = answer
        if key != "e":
            return answer
        await edit_session(controller, session)
        current = session.number
    return None
