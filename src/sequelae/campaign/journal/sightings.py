"""What revealing an NPC gives the players: that NPC's part in the fight, and nothing from before it."""

from collections.abc import Iterator

from sqlalchemy import Connection

from sequelae.campaign.access import secrecy
from sequelae.rules.events.characters import Revealed
from sequelae.rules.events.fights import FightEnded, FightStarted
from sequelae.store import journal
from sequelae.store.journal import Recorded, Selection
from sequelae.value import Value, replace

FIGHT_BOUNDS = (FightStarted.kind, FightEnded.kind)


def in_order(recorded: Recorded) -> tuple[int, int]:
    """An action that was played again has events with later ids than those of the actions after it."""
    return recorded.action, recorded.id


class _Sighting(Value):
    first: tuple[int, int]
    last: tuple[int, int]
    name: str
    """The one under which they were revealed."""


class Sightings:
    """It asks the file about a character only when it meets an event in which they were hidden."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known: dict[int, list[_Sighting]] = {}

    def _read(self, character: int) -> Iterator[_Sighting]:
        reveals = Selection(character=character, kinds=[Revealed.kind], standing=True)
        for reveal in journal.read(self._connection, reveals, newest=False):
            earlier = Selection(kinds=FIGHT_BOUNDS, before=reveal.id, standing=True)
            bounds = journal.read(self._connection, earlier, newest=True, limit=2)
            # A GM often ends the fight first, and only then says who was shooting.
            if bounds and isinstance(bounds[0].event, FightEnded) and bounds[0].event.at == reveal.event.at:
                bounds = bounds[1:] if bounds[0].session == reveal.session else []
            if bounds and isinstance(bounds[0].event, FightStarted):
                yield _Sighting(in_order(bounds[0]), in_order(reveal), reveal.event.name)

    def unveiled(self, recorded: Recorded) -> Recorded:
        def seen_as(character: int, _name: str) -> str | None:
            if character not in self._known:
                self._known[character] = list(self._read(character))
            during = (one for one in self._known[character] if one.first < in_order(recorded) < one.last)
            return next((one.name for one in during), None)

        event = secrecy.unveiled(recorded.event, seen_as)
        return recorded if event is recorded.event else replace(recorded, event=event)
