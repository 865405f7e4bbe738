"""Tracking how the numbers of wounds and sequelae change when an action is struck out.

When a wound or a sequela is struck out, the character's later wounds or sequelae get lower numbers. Later actions still
hold the old numbers, which must be translated when those actions are replayed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import Move
from sequelae.rules.events.sequelae import SequelaEvent
from sequelae.rules.state import Character
from sequelae.rules.world import World

_GONE = {"wound": N_("{name} would not have taken that wound."), "sequela": N_("{name} would not have that sequela.")}
_Highest = dict[tuple[str, int | None], int]
_Identity = tuple[str, int | None, str, str]
"""The key that matches a wound or a sequela before and after a replay.

The key holds the kind, the character's id and, for a sequela, its rule key and its location.
"""


def _made(events: Sequence[Event], highest: _Highest) -> Iterator[tuple[_Identity, int]]:
    """Yield the identity and the number of each wound and sequela that the events create, and update `highest`."""
    for event in events:
        for kind, number in (("wound", event.wound), ("sequela", event.sequela)):
            if number and number > highest.get((kind, event.character), 0):
                highest[kind, event.character] = number
                key = event.key if kind == "sequela" and isinstance(event, SequelaEvent) else ""
                yield (kind, event.character, key, event.location if key else ""), number


def _moves(old: Sequence[Event], new: Sequence[Event], before: _Highest, after: _Highest) -> Iterator[Move]:
    """Yield a move for each wound or sequela that has another number in the new events, or is missing from them."""
    remade = defaultdict(list)
    for known_by, number in _made(new, after):
        remade[known_by].append(number)
    for known_by, number in _made(old, before):
        if (now := remade[known_by].pop(0) if remade[known_by] else None) != number:
            yield (*known_by[:2], number, now)


class Renumbering:
    """The changes to wound and sequela numbers that have been found so far while one action is being struck out."""

    def __init__(self, world: World) -> None:
        self._old: _Highest = {}
        for key, character in world.characters.items():
            self._old["wound", key] = max((wound.number for wound in character.wounds), default=0)
            self._old["sequela", key] = len(character.sequelae)
        self._new = dict(self._old)
        self.moves: list[Move] = []

    def follow(self, old: Sequence[Event], new: Sequence[Event]) -> None:
        """Record the number changes from one replayed action, given its original events and its new events."""
        self.moves += _moves(old, new, self._old, self._new)

    def so_far(self, old: Sequence[Event], new: Sequence[Event]) -> list[Move]:
        """Return the number changes so far, including those of the action that is still being replayed.

        An action may refer to a wound or a sequela that it has only just created.
        """
        return [*self.moves, *_moves(old, new, dict(self._old), dict(self._new))]


def moved(kind: str, character: Character, number: int, strikings: Iterable[Iterable[Move]]) -> int:
    """Return the present number of a wound or a sequela, after applying each list of number changes in order.

    Refuse if the wound or the sequela no longer exists.
    """
    for moves in strikings:
        now = next((move[3] for move in moves if move[:3] == (kind, character.id, number)), number)
        if now is None:
            raise Refused(_(_GONE[kind]).format(name=character.name))
        number = now
    return number
