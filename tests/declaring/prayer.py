"""An action and its event in one file. `test_declaring.py` puts it into a copy of the package, and edits nothing."""

from typing import Annotated

from sequelae.campaign.actions.base import Action, Number
from sequelae.campaign.actions.inputs import LOCATION, Argument, CharacterOption, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, PaletteEntry, Topic
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.rules.events import Event, Public, Wording
from sequelae.rules.fields import FlagField, NumberField

CANDLES = NumberField("candles", "Candles", required=True, minimum=1, maximum=9, help="How many candles they light.")


class Prayed(Event):
    kind = "prayed"
    shown = "of the party"

    candles: Public[int]

    def describe(self, game):
        return Wording(f"{self.name} lights {self.candles} candles")


class Pray(Action):
    kind = "pray"
    command = CommandLine("pray", Topic.CARE, "Light candles.")
    palette = PaletteEntry("sheet.pray", "", "Pray", "Light some candles", page="sheet")
    players = "by request"

    character: Annotated[Ref, Subject()]
    candles: Annotated[Number, Argument(CANDLES)]
    location: Annotated[str | None, LOCATION] = None
    priest: Annotated[Ref | None, CharacterOption("Priest", "Who leads the prayer.")] = None
    answered: Annotated[bool, Option(FlagField("answered", "Answered"), gm_only=True)] = False

    def apply(self, context):
        character = context.active(self.character)
        candles = CANDLES.require(self.candles)
        if candles == 4:
            raise Refused("Four is unlucky.", field=CANDLES.key)
        context.record(Prayed(candles * 2 if self.answered else candles), character)
