"""Starting and ending game sessions, and reading unfinished notes."""

import datetime

from sequelae.campaign.actions import (
    DATE,
    SESSION_NOTES,
    SUMMARY,
    TITLE,
    Action,
    Award,
    Batch,
    EditSession,
    EndSession,
    StartSession,
)
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import RawValues
from sequelae.rules.world import GameSession
from sequelae.tui.controller import Controller, QuickForm
from sequelae.tui.flows import awards
from sequelae.tui.flows.declared import declared_form
from sequelae.tui.widgets.controls import control
from sequelae.tui.widgets.dialogs import confirm
from sequelae.tui.widgets.styled_text import TextPart, lines


def _ending(session: GameSession, edits: RawValues, award: Award | None) -> Action:
    """Return the action that ends a game session, with the texts that the GM has changed and any award.

    The award comes first, so that it belongs to the game session.
    """
    texts = {key: str(value) for key, value in edits.items()}
    shown = {"number": session.number, SESSION_NOTES.key: session.notes, SUMMARY.key: session.summary}
    end = EndSession(notes=texts.get(SESSION_NOTES.key), summary=texts.get(SUMMARY.key), expected=shown)
    before: list[Action] = [award] if award else []
    if TITLE.key in texts:
        before.append(EditSession(session.number, {TITLE.key: texts[TITLE.key]}, expected={TITLE.key: session.title}))
    return Batch([*before, end]) if before else end


async def _end(controller: Controller, session: GameSession) -> None:
    """Show the form that ends a game session. If there is a party, it has boxes for an award, which may stay empty."""
    controls = [control(TITLE, session.title), control(SESSION_NOTES, session.notes), control(SUMMARY, session.summary)]
    hints = [_("What is played until the next one is kept as downtime.")]
    has_party = bool(awards.party(controller))
    if has_party:
        controls += awards.amount_controls(controller)
        hints.insert(0, awards.advice(controller))
    await QuickForm(
        controller,
        _("End game session {number}").format(number=session.number),
        controls,
        lambda form: _ending(session, form.edits(), awards.typed_award(form) if has_party else None),
        verb=_("End it"),
        hint="\n".join(filter(None, hints)),
    ).ask()


async def start_or_end(controller: Controller) -> None:
    last = controller.table.session
    if last and last.ended_at is None:
        await _end(controller, last)
    else:
        title = _("Start game session {number}").format(number=last.number + 1 if last else 1)
        today = {DATE.key: datetime.date.today().isoformat()}
        await declared_form(controller, StartSession, None, title, verb=_("Start"), shown=today).ask()


async def show_unsent(controller: Controller) -> None:
    """Show the unfinished notes, and offer to discard them.

    This is the only way to read a note whose form can no longer be opened, as when someone else has ended its session.
    """
    if not (forms := controller.unsent.all()):
        raise Refused(_("You have no unfinished note."))
    drawn: list[TextPart] = []
    for form in forms:
        drawn += [(form.heading, "strong"), *(typed for typed in form.edits.values() if isinstance(typed, str)), ""]
    if await confirm(_("Unfinished notes"), lines(*drawn[:-1]), _("Discard them"), _("Close")):
        for form in forms:
            controller.unsent.drop(form.heading)
