"""Falling from a height."""

from typing import Annotated

from sequelae.campaign.actions.base import Action, Number
from sequelae.campaign.actions.inputs import LOCATION, Argument, Subject
from sequelae.campaign.actions.offers import CommandLine, PaletteEntry, Topic
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.i18n import N_
from sequelae.rules import hazards, limits
from sequelae.rules.fields import DecimalField
from sequelae.rules.game_fields import location_field

METRES = DecimalField("metres", N_("Metres"), required=True, maximum=limits.FALL_METRES, help=N_("Its height."))


class Fall(Action):
    """Resolve a character's fall. The location is rolled unless it is given."""

    kind = "fall"
    needs = "falls"
    command = CommandLine("fall", Topic.HARM, N_("Resolve a fall."))
    palette = PaletteEntry(
        "table.fall",
        "",
        N_("Fall"),
        N_("Resolve a fall"),
        page="table",
        verb=N_("Fall"),
        suits="active",
        words=N_("falling, jump, cliff, height"),
    )

    character: Annotated[Ref, Subject()]
    metres: Annotated[Number, Argument(METRES)]
    location: Annotated[str | None, LOCATION] = None

    def apply(self, context: CampaignContext) -> None:
        metres = METRES.require(self.metres)
        character = context.active(self.character)
        location = location_field(context.game, context.game.anatomy.body(character)).parse(self.location)
        hazards.fall(context, character, metres, location)
