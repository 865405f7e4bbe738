"""The panel of a wide Table that lists what is urgent: the risks of death, then what falls due next."""

from rich.text import Text

from sequelae.i18n import _
from sequelae.rules.clock import format_due
from sequelae.tui.danger import danger_text, table_dangers
from sequelae.tui.pages.table.panels import TextPanel
from sequelae.tui.widgets.styled_text import TextPart, text, wrapped


class UrgentPanel(TextPanel):
    """Lists those who are in danger or have something due. The endangered come first, then the soonest due."""

    def show(self) -> None:
        dangers = table_dangers(self.controller)
        listed = [
            character
            for character in self.controller.table.acting_order
            if character.active and (character.id in dangers or character.deadline)
        ]
        listed.sort(
            key=lambda patient: (patient.id not in dangers, patient.deadline.seconds if patient.deadline else 0)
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
            drawn += [line for fact in facts for line in wrapped(fact, self.room.width, "  ")]
        self.fill(_("Urgent"), drawn or [text((_("Nobody is in danger."), "dim"))])
