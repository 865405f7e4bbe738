"""The event of a roll that no rule has asked for."""

from sequelae.i18n import _, labelled
from sequelae.rules.dice_sums import DiceSum
from sequelae.rules.events import Event, Public, Wording
from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import with_asides


class DiceRolled(Event):
    """A roll of any dice. A player's is about their character, and the GM's is about nobody."""

    kind = "dice-rolled"
    shown = "of the party"
    told = "never"

    dice: Public[str]
    faces: Public[tuple[tuple[int, ...], ...]]
    """The faces of each of the event's rolls. A roll that was typed as a total has none."""
    total: Public[int]
    reason: Public[str]

    def describe(self, game: Game) -> Wording:
        form = _("{name} rolls {dice}") if self.name else _("The GM rolls {dice}")
        heading = with_asides(form.format(name=self.name, dice=self.dice), self.reason)
        shown = [
            f"[{' '.join(map(str, faces or (roll.value,)))}]"
            for roll, faces in zip(self.rolls, self.faces, strict=True)
        ]
        working = DiceSum.parse(self.dice).written(shown)
        result = str(self.total) if working == f"[{self.total}]" else f"{working} = {self.total}"
        typed = _("real dice") if any(roll.typed for roll in self.rolls) else ""
        return Wording(labelled(heading, result), typed)
