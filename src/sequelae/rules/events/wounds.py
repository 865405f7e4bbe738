"""The event for a wound that is known by its grade."""

from sequelae.i18n import _
from sequelae.rules.events import Event, Public, Wording
from sequelae.rules.events.statements import filled
from sequelae.rules.game import Game
from sequelae.rules.wording.looks import Looks, recorded_look
from sequelae.rules.wording.phrases import rolls_text


class WoundTaken(Event):
    """A blow has opened a wound, or has made it graver."""

    kind = "wounded"
    group = "wounds"
    shown = "of the party"

    looks: Public[Looks]

    def working(self) -> str:
        """Return the arithmetic that gave the wound its grade, if the hit's own entry does not have it."""
        return ""

    def describe(self, game: Game) -> Wording:
        grade = self.looks.grade
        text = filled(_("{name} takes a {grade} wound {where}"), self, game, grade=game.wounds.grade_name(grade))
        details = [recorded_look(self, game, self.looks), self.working(), rolls_text(self.rolls, game)]
        return Wording(text, details, "bad" if grade == "minor" else "grave")
