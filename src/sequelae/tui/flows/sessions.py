"""Starting and ending game sessions, and notes."""

import datetime
from typing import Any

from sequelae.campaign.actions import (
    DATE,
    SESSION_NOTES,
    SUMMARY,
    TITLE,
    Action,
    Batch,
    EditSession,
    EndSession,
    StartSession,
    WriteNote,
)
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.state import GameSession
from sequelae.tui.controller import Controller, QuickForm
from sequelae.tui.widgets.controls import FlagControl, NoteLineControl, control
from sequelae.tui.widgets.dialogs import confirm
from sequelae.tui.widgets.styled_text import TextPart, lines


def _ending(session: GameSession, edits: dict[str, Any]) -> Action:
    shown = {"number": session.number, "notes": session.notes, "summary": session.summary}
    end = EndSession(edits.get("notes"), shown, edits.get("summary"))
    if "title" not in edits:
        return end
    return Batch([EditSession(session.number, {"title": edits["title"]}, {"title": session.title}), end])


async def start_or_end(controller: Controller) -> None:
    last = controller.table.session
    if last and last.ended_at is None:
        await QuickForm(
            controller,
            _("End game session {number}").format(number=last.number),
            [control(TITLE, last.title), control(SESSION_NOTES, last.notes), control(SUMMARY, last.summary)],
            lambda form: _ending(last, form.edits()),
            verb=_("End it"),
            hint=_("What is played until the next one is kept as downtime."),
        ).ask()
    else:
        await QuickForm(
            controller,
            _("Start game session {number}").format(number=last.number + 1 if last else 1),
            [control(TITLE), control(DATE, datetime.date.today().isoformat()), control(SESSION_NOTES)],
            lambda form: StartSession(
                title=form.get_text("title"), date=form.get_text("date"), notes=form.get_text("notes")
            ),
            verb=_("Start"),
        ).ask()


async def write_note(controller: Controller) -> None:
    controls = [NoteLineControl("text", _("Note")), FlagControl("secret", _("GM only"))]
    await QuickForm(
        controller, _("Note"), controls, lambda form: WriteNote(form.get_text("text"), secret=form.get_flag("secret"))
    ).ask()


async def show_unsent(controller: Controller) -> None:
    """For a note whose form can no longer be opened, such as that of a game session which someone else has ended."""
    if not (forms := controller.unsent.all()):
        raise Refused(_("You have no unfinished note."))
    drawn: list[TextPart] = []
    for form in forms:
        drawn += [(form.heading, "strong"), *(typed for typed in form.edits.values() if isinstance(typed, str)), ""]
    if await confirm(_("Unfinished notes"), lines(*drawn[:-1]), _("Discard them"), _("Close")):
        for form in forms:
            controller.unsent.drop(form.heading)
