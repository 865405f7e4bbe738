"""Damaging and repairing a piece of armour."""

from typing import Annotated

from sequelae.campaign.actions.base import Action, Number
from sequelae.campaign.actions.gear_lookup import find_gear
from sequelae.campaign.actions.inputs import Argument, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits
from sequelae.rules.events.possessions import ArmourWearChanged
from sequelae.rules.fields import NAME, PIECE_WEAR
from sequelae.value import replace

PIECE = replace(NAME, key="piece", label=N_("Armour"), help=N_("The name of the piece of armour."))
WEAR = replace(PIECE_WEAR, key="amount", default=1, minimum=1, help=N_("What each of its numbers loses; by default 1."))


class DamageArmour(Action):
    """Add to the wear of a piece of armour."""

    kind = "damage-armour"
    needs = "armour"
    command = CommandLine("gear damage", Topic.GEAR, N_("Add wear to a piece of armour, which lowers all its numbers."))

    character: Annotated[Ref, Subject()]
    piece: Annotated[Ref, Argument(PIECE)]
    amount: Annotated[Number | None, Option(WEAR)] = None

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        piece = find_gear(context, "armour", self.piece, character)
        piece.wear = min(piece.wear + WEAR.require(self.amount), limits.NUMBER)
        context.record(ArmourWearChanged("damaged", piece.name, piece.wear), character, rule="rule.possessions")


class RepairArmour(Action):
    """Clear the wear of a piece of armour."""

    kind = "repair-armour"
    needs = "armour"
    command = CommandLine("gear repair", Topic.GEAR, N_("Clear the wear of a piece of armour."))

    character: Annotated[Ref, Subject()]
    piece: Annotated[Ref, Argument(PIECE)]

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        piece = find_gear(context, "armour", self.piece, character)
        if not piece.wear:
            raise Refused(_("“{item}” needs no repair.").format(item=piece.name), field="piece")
        piece.wear = 0
        context.record(ArmourWearChanged("repaired", piece.name, wear=0), character, rule="rule.possessions")
