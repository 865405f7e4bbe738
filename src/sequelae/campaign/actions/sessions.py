"""Starting, ending and editing game sessions."""

import datetime
from typing import Annotated

from sequelae.campaign.actions.base import Action, NothingChanged, Number
from sequelae.campaign.actions.edits import Edit, edit
from sequelae.campaign.actions.inputs import Argument, Group, Option, refuse_unknown_keys
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.events.campaign import SessionEdited, SessionEnded, SessionStarted
from sequelae.rules.fields import NAME, NumberField, RawValues, line_field, notes_field
from sequelae.rules.world import GameSession
from sequelae.text import clean, shortened
from sequelae.value import replace

TITLE = replace(NAME, key="title", label=N_("Title"), required=False, default="")
DATE = replace(line_field("date", N_("Date")), hint=N_("YYYY-MM-DD"))
SESSION_NOTES = replace(notes_field("notes", N_("Notes")), hint=N_("for the GM alone"))
SUMMARY = replace(notes_field("summary", N_("Summary")), hint=N_("for the players"))
SESSION_NUMBER = NumberField("session", N_("Session"), required=True, minimum=1)


def _parse_date(raw: object, otherwise: str) -> str:
    text = clean(str(raw or ""))
    try:
        return datetime.date.fromisoformat(text or otherwise).isoformat()
    except ValueError:
        message = _("{field} takes {accepted}, not “{text}”.")
        words = message.format(field=_(DATE.label), accepted=_(DATE.hint), text=shortened(text))
        raise Refused(words, field="date") from None


def no_such_session(number: int) -> Refused:
    """Return the refusal of a number that no game session has."""
    return Refused(_("There is no game session {number}.").format(number=number), field="session")


_NOTES = Option(SESSION_NOTES, N_("The game session's notes."))


class StartSession(Action):
    """Start the next game session."""

    kind = "start-session"
    command = CommandLine("session start", Topic.TIME, N_("Start the next game session."))

    title: Annotated[str, Argument(TITLE, N_("The game session's title."))] = ""
    date: Annotated[str | None, Option(DATE, N_("The real day; by default, today."), "YYYY-MM-DD")] = None
    notes: Annotated[str, _NOTES] = ""

    def apply(self, context: CampaignContext) -> None:
        world = context.world
        if running := world.running_session:
            raise Refused(_("Game session {number} is still going on: end it first.").format(number=running.number))
        session = GameSession(
            id=context.new_id("game_sessions"),
            number=world.sessions[-1].number + 1 if world.sessions else 1,
            title=TITLE.require(self.title),
            date=_parse_date(self.date, otherwise=datetime.date.today().isoformat()),
            notes=SESSION_NOTES.require(self.notes),
            started_at=context.now,
        )
        world.sessions.append(session)
        context.record(SessionStarted(session.number, session.title, session.date))
        for character in world.on_table:
            if character.active:
                context.game.sheet.on_new_session(context, character)


class EndSession(Edit):
    """End the running game session. Notes or a summary that are given as None are left unchanged."""

    kind = "end-session"
    command = CommandLine("session end", Topic.TIME, N_("End the game session. What follows is downtime."))

    notes: Annotated[str | None, _NOTES] = None
    summary: Annotated[str | None, Option(SUMMARY, N_("What happened, written for the players."))] = None

    def apply(self, context: CampaignContext) -> None:
        session = context.world.running_session
        if session is None:
            raise Refused(_("No game session is going on."))
        if self.expected.get("number", session.number) != session.number:
            raise Refused(_("Game session {number} has already ended.").format(number=self.expected["number"]))
        given = {key: text for key, text in (("notes", self.notes), ("summary", self.summary)) if text is not None}
        edit(session, (SESSION_NOTES, SUMMARY), given, self.expected)
        session.ended_at = context.now
        context.record(SessionEnded(session.number, session.title, session.notes, session.summary))


class EditSession(Edit):
    """Change the title, date, summary or notes of any game session."""

    kind = "edit-session"
    command = CommandLine("session edit", Topic.TIME, N_("Change a game session's title, date, summary or notes."))

    number: Annotated[Number, Argument(SESSION_NUMBER, N_("The game session's number."))]
    values: Annotated[RawValues, Group(assignments=N_("title, date, summary or notes."))]

    def apply(self, context: CampaignContext) -> None:
        number = SESSION_NUMBER.require(self.number)
        fields = (TITLE, DATE, SUMMARY, SESSION_NOTES)
        session = context.loader.session(number)
        if session is None:
            raise no_such_session(number)
        refuse_unknown_keys(self.values, fields)
        values = {**self.values}
        if "date" in values:
            values["date"] = _parse_date(values["date"], otherwise=session.date)
        if not edit(session, fields, values, self.expected):
            raise NothingChanged()
        context.record(SessionEdited(session.number, session.title, session.notes, session.summary))
