"""Writing the epitaph of a dead character."""

from typing import Annotated

from sequelae.campaign.actions.base import Action, NothingChanged
from sequelae.campaign.actions.inputs import Argument, Subject
from sequelae.campaign.actions.offers import CommandLine, PaletteEntry, Topic
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.events import Event, Wording
from sequelae.rules.fields import line_field
from sequelae.rules.game import Game

EPITAPH = line_field(
    "text", N_("Epitaph"), hint=N_("players read it"), help=N_("The words. Without any, the epitaph is removed.")
)


class EpitaphWritten(Event):
    kind = "epitaph"
    group = "notes"
    told = "never"

    text: str | None

    def describe(self, game: Game) -> Wording:
        form = _("{name} is given an epitaph: {text}") if self.text else _("{name} no longer has an epitaph")
        return Wording(form.format(name=self.name, text=self.text))


class WriteEpitaph(Action):
    """Write, replace or remove the epitaph that the memorial and a dead character's page show."""

    kind = "epitaph"
    command = CommandLine("epitaph", Topic.JOURNAL, N_("Write the epitaph of a dead character."))
    palette = PaletteEntry(
        "sheet.epitaph",
        "",
        N_("Epitaph"),
        N_("Write the epitaph of a dead character"),
        opens_with=(("text", "epitaph"),),
        suits="dead",
        words=N_("grave, tombstone, funeral, last words"),
    )

    character: Annotated[Ref, Subject()]
    text: Annotated[str, Argument(EPITAPH)] = ""

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        if not character.dead:
            raise Refused(_("{name} is not dead.").format(name=character.name), field="name")
        text = EPITAPH.parse(self.text) or ""
        if text == character.epitaph:
            raise NothingChanged()
        character.epitaph = text
        context.record(EpitaphWritten(text), character)
