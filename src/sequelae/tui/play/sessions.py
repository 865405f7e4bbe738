"""Starting and ending game sessions, and notes."""

import datetime

from sequelae.campaign.actions import EndSession, StartSession, WriteNote
from sequelae.campaign.actions.sessions import DATE, SESSION_NOTES, TITLE
from sequelae.i18n import _
from sequelae.tui.desk import Desk, QuickForm
from sequelae.tui.kit.controls import FlagControl, TextControl, control


async def start_or_end(desk: Desk) -> None:
    last = desk.table.session
    if last and last.ended_at is None:
        await QuickForm(
            desk,
            _("End game session {number}").format(number=last.number),
            [control(SESSION_NOTES, last.notes)],
            lambda form: EndSession(form.edits().get("notes"), {"notes": last.notes}),
            verb=_("End it"),
            hint=_("What is played until the next one is kept as downtime."),
        ).ask()
    else:
        await QuickForm(
            desk,
            _("Start game session {number}").format(number=last.number + 1 if last else 1),
            [control(TITLE), control(DATE, datetime.date.today().isoformat()), control(SESSION_NOTES)],
            lambda form: StartSession(**form.values()),
            verb=_("Start"),
        ).ask()


async def write_note(desk: Desk) -> None:
    controls = [TextControl("text", _("Note")), FlagControl("secret", _("GM only"))]
    await QuickForm(desk, _("Note"), controls, lambda form: WriteNote(**form.values())).ask()
