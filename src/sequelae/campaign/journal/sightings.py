"""Showing players the part that a hidden NPC took in a fight, once that NPC has been revealed.

Whatever the NPC did before that fight stays secret.
"""

from collections.abc import Callable, Iterator

from sqlalchemy import Connection

from sequelae.rules.events import Event
from sequelae.rules.events.characters import PresenceChanged, Revealed
from sequelae.rules.events.fights import Attacked, FightEnded, FightStarted
from sequelae.rules.events.harm import Died
from sequelae.store import journal
from sequelae.store.journal import Recorded, Selection
from sequelae.value import Value, replace

FIGHT_BOUNDS = (FightStarted.kind, FightEnded.kind)
_SEEN_IN_A_FIGHT = ("hits", "wounds", "care", "conditions", "sequelae")


def story_order(recorded: Recorded) -> tuple[int, int]:
    """Return the key that sorts events in the order in which they happened.

    The id alone does not, because an action that is played again gets new events, with higher ids.
    """
    return recorded.action, recorded.id


def with_hidden_revealed(event: Event, seen_as: Callable[[int, str], str | None]) -> Event:
    """Return a copy of the event with its hidden characters revealed, or the same object if there are none.

    `seen_as` takes a hidden character's id and name. It returns the name by which players know that character, or None
    if the character stays hidden.
    """
    if event.by and event.by.hidden and (name := seen_as(event.by.id, event.by.name)):
        event = replace(event, by=replace(event.by, name=name, hidden=False))
    if isinstance(event, Attacked) and any(target.hidden for target in event.targets):
        names = [seen_as(target.id, target.name) if target.hidden else None for target in event.targets]
        targets = [
            replace(target, name=name, hidden=False) if name else target
            for target, name in zip(event.targets, names, strict=True)
        ]
        event = replace(event, targets=targets)
    if event.audience == "gm" and event.character is not None:
        part_of_the_fight = event.group in _SEEN_IN_A_FIGHT or isinstance(event, Died | PresenceChanged)
        if part_of_the_fight and (name := seen_as(event.character, event.name)):
            event = replace(event, name=name, audience="npc")
    return event


class _Sighting(Value):
    """The stretch of the journal from the start of a fight to the moment when an NPC was revealed in it."""

    start: tuple[int, int]
    end: tuple[int, int]
    name: str
    """The name under which the NPC was revealed."""


class Sightings:
    """A cache of the fights in which each NPC was revealed. Each NPC's fights are read from the file on first use."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._by_character: dict[int, list[_Sighting]] = {}

    def _read(self, character: int) -> Iterator[_Sighting]:
        reveals = Selection(character=character, kinds=[Revealed.kind], standing=True)
        for reveal in journal.read(self._connection, reveals, newest=False):
            earlier = Selection(kinds=FIGHT_BOUNDS, before=reveal.id, standing=True)
            bounds = journal.read(self._connection, earlier, newest=True, limit=2)
            # A GM often ends the fight first, and only then says who was shooting.
            if bounds and isinstance(bounds[0].event, FightEnded) and bounds[0].event.at == reveal.event.at:
                bounds = bounds[1:] if bounds[0].session == reveal.session else []
            if bounds and isinstance(bounds[0].event, FightStarted):
                yield _Sighting(story_order(bounds[0]), story_order(reveal), reveal.event.name)

    def apply(self, recorded: Recorded) -> Recorded:
        """Return the event, showing any hidden NPC who was revealed later in the same fight.

        If there is no such NPC, the same object is returned.
        """

        def seen_as(character: int, _name: str) -> str | None:
            if character not in self._by_character:
                self._by_character[character] = list(self._read(character))
            for sighting in self._by_character[character]:
                if sighting.start < story_order(recorded) < sighting.end:
                    return sighting.name
            return None

        event = with_hidden_revealed(recorded.event, seen_as)
        return recorded if event is recorded.event else replace(recorded, event=event)
