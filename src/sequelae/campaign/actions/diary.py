"""A character's diary."""

from typing import Annotated

from sequelae.campaign.actions.base import Action
from sequelae.campaign.actions.inputs import Argument, Subject
from sequelae.campaign.actions.offers import CommandLine, PaletteEntry, Topic
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.events.diary import DiaryWritten
from sequelae.rules.fields import NotesField

ENTRY = NotesField("text", N_("Diary entry"), required=True, maximum=4_000)


class WriteDiary(Action):
    """Write an entry in a character's diary. Everyone reads a player character's, and only the GM reads an NPC's."""

    kind = "diary"
    command = CommandLine("diary", Topic.JOURNAL, N_("Write an entry in a character's diary."))
    palette = PaletteEntry(
        "diary",
        "",
        N_("Diary"),
        N_("Write a diary entry in the character's own words"),
        hint=N_("At most 4,000 characters. A player character's diary joins the chronicle, which everyone reads."),
        suits="player-character",
        words=N_("personal journal, memoirs, letter"),
    )
    players = "directly"
    personal = True

    character: Annotated[Ref, Subject()]
    text: Annotated[str, Argument(ENTRY, N_("The entry, in quotes, of at most 4,000 characters."))]

    def apply(self, context: CampaignContext) -> None:
        text = ENTRY.require(self.text)
        writer = context.character(self.character)
        if writer.presence == "template":
            raise Refused(_("{name} is a template, and keeps no diary.").format(name=writer.name), field="name")
        context.record(DiaryWritten(text), writer, secret=writer.npc)
