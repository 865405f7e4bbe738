"""The panel of a wide Table that lists what is urgent: the risks of death, then what falls due next."""

from math import inf

from rich.text import Text

from sequelae.campaign import CharacterView
from sequelae.i18n import _
from sequelae.rules.clock import format_due
from sequelae.tui.danger import danger_text, table_dangers
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.pages.table.panels import TextPanel
from sequelae.tui.widgets.styled_text import TextPart, text, wrapped


def _open_wounds(character: CharacterView) -> list[TextPart]:
    return [wound_label(wound) for wound in character.wounds if wound.state != "healed"]


class UrgentPanel(TextPanel):
    """Lists those who are in danger, then those who have something due, and then the other wounded."""

    def show(self) -> None:
        dangers = table_dangers(self.controller)
        listed = [
            character
            for character in self.controller.table.acting_order
            if character.active and (character.id in dangers or character.deadline or _open_wounds(character))
        ]
        listed.sort(
            key=lambda patient: (patient.id not in dangers, patient.deadline.seconds if patient.deadline else inf)
        )
        drawn: list[Text] = []
        for character in listed:
            facts: list[TextPart] = []
            if deadline := character.deadline:
                facts.append(format_due(deadline.label, deadline.seconds))
            if danger := dangers.get(character.id):
                facts.append(danger_text(danger))
            drawn += wrapped(
                text((character.name, "strong"), (f"  {character.state}", character.tone)), self.room.width
            )
            drawn += [
                line for fact in facts or _open_wounds(character) for line in wrapped(fact, self.room.width, "  ")
            ]
        self.fill(_("Urgent"), drawn or [text((_("Nobody is in danger."), "dim"))])
