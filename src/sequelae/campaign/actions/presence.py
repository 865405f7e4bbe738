"""Revealing hidden NPCs, and taking characters out of play or bringing them back."""

from collections.abc import Sequence
from typing import Annotated, cast

from sequelae.campaign.actions.base import Action, NothingChanged
from sequelae.campaign.actions.enrolment import numbered_names, require_free_name
from sequelae.campaign.actions.inputs import Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import tracks, vitals
from sequelae.rules.events.characters import OutReason, Revealed
from sequelae.rules.fields import (
    ChoiceField,
)
from sequelae.rules.state import Presence

PRESENCE = ChoiceField(
    "presence", N_("Status"), required=True, choices={key: key for key in ("in-play", "out", "retired")}
)
OUT_REASON = ChoiceField(
    "reason", N_("Reason"), choices={"flees": N_("Flees"), "surrenders": N_("Surrenders"), "down": N_("Is down")}
)


class Reveal(Action):
    """Show hidden NPCs to the players."""

    kind = "reveal"
    command = CommandLine(
        "reveal", Topic.FIGHTS, N_("Show hidden NPCs to the players; with no name, all who are not away.")
    )

    characters: Annotated[Sequence[Ref], Subject()] = ()
    """An empty list stands for all the hidden NPCs who are on the table and not away."""

    def apply(self, context: CampaignContext) -> None:
        named = {character.id: character for character in map(context.character, self.characters)}
        hidden = [character for character in context.world.on_table if character.hidden and not character.away]
        found = list(named.values()) or hidden
        if not found:
            raise Refused(_("Nobody is hidden."))
        for character in found:
            if character.presence == "template":
                vitals.require_active(character)
            if not character.hidden:
                raise Refused(_("{name} is not hidden.").format(name=character.name), field="name")
            character.hidden = False
            if character.series and character.on_table:  # The H of their number would tell that they were hidden.
                character.name = numbered_names(context, character.series, 1, hidden=False)[0]
                require_free_name(context, character.name, but=character)
            context.record(Revealed(), character)


class SetPresence(Action):
    """Mark a character as out, retire them, or bring them back. Timers are paused while a character is not in play."""

    kind = "presence"
    character: Ref
    presence: Presence
    reason: str | None = None
    """Why the character is out. It is one of the choices of `OUT_REASON`."""

    def apply(self, context: CampaignContext) -> None:
        presence = cast(Presence, PRESENCE.require(self.presence))
        reason = cast(OutReason | None, OUT_REASON.parse(self.reason)) if presence == "out" else None
        character = context.character(self.character, retired_first=presence == "in-play")
        if character.presence == "template":
            vitals.require_active(character)
        if character.presence == presence:
            raise NothingChanged()
        if presence == "out" and not character.npc:
            message = _("{name} is a player character: only an NPC can be marked out.")
            raise Refused(message.format(name=character.name), field="name")
        if character.presence == "retired":
            require_free_name(context, character.name, but=character)
            # The rules may have lowered their maximum while they were away.
            if character.points > context.game.sheet.max_points(character):
                tracks.reset(context.game, character, tracks.POINTS)
        vitals.set_presence(context, character, presence, reason)
