"""The event by which a character speaks in the chronicle."""

from sequelae.i18n import _, labelled
from sequelae.rules.events import Event, Public, Wording
from sequelae.rules.game import Game


class DiaryWritten(Event):
    """An entry in a character's diary."""

    kind = "diary"
    group = "notes"
    shown = "of the party"

    text: Public[str]

    @property
    def heading(self) -> str:
        return _("From {name}'s diary").format(name=self.name)

    def describe(self, game: Game) -> Wording:
        return Wording(labelled(self.heading, self.text))
