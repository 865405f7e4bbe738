"""Notes in the journal. Each note is also kept, so that it can be found and edited."""

from copy import copy
from typing import Annotated

from sequelae.campaign.actions.base import Action, NothingChanged
from sequelae.campaign.actions.edits import Edit, check_unchanged, edit
from sequelae.campaign.actions.inputs import Argument, Option, refuse_unknown_keys
from sequelae.campaign.actions.offers import CommandLine, PaletteEntry, Topic
from sequelae.campaign.actions.sessions import TITLE
from sequelae.campaign.context import CampaignContext, RolledDuration
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits
from sequelae.rules.calendar import Calendar
from sequelae.rules.clock import format_clock
from sequelae.rules.events.campaign import NoteEdited, NoteRemoved, NoteWritten
from sequelae.rules.fields import FlagField, RawValues, line_field, notes_field
from sequelae.rules.world import KeptNote
from sequelae.value import replace

NOTE = replace(notes_field("text", N_("Note")), required=True)
DUE = line_field("due", N_("Due"), hint=N_("3w, day 15, 14:00; empty: never"))
_SECRET = FlagField("secret", N_("GM only"))
NOTE_FIELDS = (TITLE, NOTE, DUE, _SECRET)
"""The values of a kept note that can be edited."""


def shown_values(note: KeptNote, calendar: Calendar) -> RawValues:
    """Return a note's values as a form shows them, by key."""
    due = "" if note.due_at is None else format_clock(note.due_at, calendar)
    return {TITLE.key: note.title, NOTE.key: note.text, DUE.key: due, _SECRET.key: note.secret}


def _time_until_due(context: CampaignContext, raw: object) -> RolledDuration | None:
    due = DUE.parse(raw)
    return context.wait(due, field=DUE.key) if due else None


def _kept_note(context: CampaignContext, note_id: int) -> KeptNote:
    note = context.loader.note(note_id) if 0 < note_id < 2**63 else None
    if note is None:
        raise Refused(_("There is no note “{text}”.").format(text=note_id), field="note")
    return note


class WriteNote(Action):
    """Write a note in the journal, for everyone or for the GM alone."""

    kind = "note"
    command = CommandLine("note", Topic.JOURNAL, N_("Write a note in the journal."))
    palette = PaletteEntry(
        "note", "m", N_("Note"), N_("Write a note in the journal"), words=N_("write, memo, remember, comment")
    )

    text: Annotated[str, Argument(NOTE, N_("The note, in quotes."), one_line=True)]
    secret: Annotated[bool, Option(_SECRET, N_("A note for the GM only."))] = False
    title: Annotated[str, Option(TITLE, N_("A title, under which the Archive lists the note."))] = ""
    due: Annotated[str, Option(DUE, N_("When the note falls due, and stops a wait."), "DURATION|DATE")] = ""

    def apply(self, context: CampaignContext) -> None:
        text = NOTE.require(self.text)
        title = TITLE.require(self.title)
        secret = bool(_SECRET.parse(self.secret))
        wait = _time_until_due(context, self.due)
        due_at = context.now + wait.seconds if wait else None
        if context.loader.note_count() >= limits.KEPT_NOTES:
            raise Refused(_("A campaign keeps at most {limit} notes.").format(limit=limits.KEPT_NOTES), field=NOTE.key)
        note = context.new_id("kept_notes")
        kept = KeptNote(id=note, title=title, text=text, secret=secret, written_at=context.now, due_at=due_at)
        context.world.kept_notes.append(kept)
        context.record(NoteWritten(text, title, note, due_at), rolls=wait.rolls if wait else (), secret=secret)


class EditNote(Edit):
    """Change a kept note's title, text, secrecy or date. A note that gets a new date falls due again."""

    kind = "edit-note"

    note: int
    values: RawValues

    def apply(self, context: CampaignContext) -> None:
        note = _kept_note(context, self.note)
        refuse_unknown_keys(self.values, NOTE_FIELDS)
        before = copy(note)
        edit(note, (TITLE, NOTE, _SECRET), self.values, self.expected)
        wait = None
        if DUE.key in self.values:
            check_unchanged(DUE, self.expected, shown_values(before, context.game.calendar)[DUE.key])
            wait = _time_until_due(context, self.values[DUE.key])
            note.due_at = context.now + wait.seconds if wait else None
            note.has_fallen_due = False
        if note == before:
            raise NothingChanged()
        event = NoteEdited(note.text, note.title, note.id, note.due_at, made_public=before.secret and not note.secret)
        context.record(event, rolls=wait.rolls if wait else (), secret=note.secret)


class RemoveNote(Edit):
    """Remove a kept note. Only the GM's journal still holds what it said."""

    kind = "remove-note"

    note: int

    def apply(self, context: CampaignContext) -> None:
        note = _kept_note(context, self.note)
        present = shown_values(note, context.game.calendar)
        for field in NOTE_FIELDS:
            check_unchanged(field, self.expected, present[field.key])
        context.world.kept_notes.remove(note)
        context.record(NoteRemoved(note.id, note.heading), secret=True)
