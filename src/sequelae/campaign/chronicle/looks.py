"""How a wound looked when an event recorded it, which may be before it reached its worst."""

from typing import Protocol, runtime_checkable

from sequelae.campaign.views.sheets import WoundView
from sequelae.rules.events import Event
from sequelae.rules.game import Game
from sequelae.rules.wording.looks import Looks, recorded_look


@runtime_checkable
class RecordsLooks(Protocol):
    """An event, of any game, that records how a wound looks when it is made or deepened."""

    @property
    def looks(self) -> Looks: ...


def look_at(game: Game, record: Event, wound: WoundView) -> str:
    """Return the description of a wound at the time of an event."""
    facts = record.looks if isinstance(record, RecordsLooks) else None
    if facts and game.wounds.looks and facts.grade != wound.worst_grade:
        return recorded_look(record, game, facts)
    return wound.look
