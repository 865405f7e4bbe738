"""Notes in the journal. A note that has a title or a date is also kept, so that it can be found and edited."""

from typing import Annotated

from sequelae.campaign.actions.base import Action
from sequelae.campaign.actions.inputs import Argument, Option
from sequelae.campaign.actions.offers import CommandLine, PaletteEntry, Topic
from sequelae.campaign.actions.sessions import TITLE
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits
from sequelae.rules.events.campaign import NoteWritten
from sequelae.rules.fields import FlagField, line_field, notes_field
from sequelae.rules.state import KeptNote
from sequelae.value import replace

NOTE = replace(notes_field("text", N_("Note")), required=True)
DUE = line_field("due", N_("Due"), hint=N_("15d, 3w"))


class WriteNote(Action):
    """Write a note in the journal, for everyone or for the GM alone."""

    kind = "note"
    command = CommandLine("note", Topic.JOURNAL, N_("Write a note in the journal."))
    palette = PaletteEntry("note", "m", N_("Note"), N_("Write a note in the journal"))

    text: Annotated[str, Argument(NOTE, N_("The note, in quotes."), one_line=True)]
    secret: Annotated[bool, Option(FlagField("secret", N_("GM only")), N_("A note for the GM only."))] = False
    title: Annotated[str, Option(TITLE, N_("A title, under which the Archive lists the note."))] = ""
    due: Annotated[str, Option(DUE, N_("When the note falls due, and stops a wait."), "DURATION|DATE")] = ""

    def apply(self, context: CampaignContext) -> None:
        text = NOTE.require(self.text)
        title = TITLE.require(self.title)
        wait = context.duration(due, field=DUE.key) if (due := DUE.parse(self.due)) else None
        due_at = context.now + wait.seconds if wait else None
        note = None
        if title or due_at is not None:
            if len(context.world.kept_notes) >= limits.KEPT_NOTES:
                message = _("A campaign keeps at most {limit} notes that have a title or a date.")
                raise Refused(message.format(limit=limits.KEPT_NOTES), field=TITLE.key)
            note = context.new_id("kept_notes")
            kept = KeptNote(id=note, title=title, text=text, secret=self.secret, written_at=context.now, due_at=due_at)
            context.world.kept_notes.append(kept)
        context.record(NoteWritten(text, title, note, due_at), rolls=wait.rolls if wait else (), secret=self.secret)
