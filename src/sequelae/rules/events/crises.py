"""The base class of the event with which a game begins its crisis. See `parts/crisis.py`."""

from sequelae.rules.events import Event
from sequelae.rules.game import Game


class CrisisOnset(Event, kw_only=True):
    """An event that can put a character in a crisis. The ward's history of the crisis starts with its action."""

    @property
    def begins_crisis(self) -> bool:
        """Whether the crisis did begin. An event that records a test overrides this."""
        return True

    def telling(self, game: Game, dealer: str | None = None) -> str:
        """Return the chronicle's sentence. `dealer` names whoever dealt the blow that caused the crisis, if anyone."""
        return self.describe(game).text
