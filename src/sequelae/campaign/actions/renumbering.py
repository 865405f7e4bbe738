"""Without one of someone's wounds or sequelae, their later ones take other numbers, which actions must follow."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from sequelae.campaign.actions.base import Action
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.events import Event
from sequelae.rules.state import World

_Kind = Literal["wound", "sequela"]
"""Also the field by which an action names one."""
_Owner = tuple[_Kind, int | None]
_GONE: dict[_Kind, str] = {
    "wound": N_("{name} would not have taken that wound."),
    "sequela": N_("{name} would not have that sequela."),
}


def _number(event: Event, kind: _Kind) -> int:
    return (event.wound if kind == "wound" else event.data.get("sequela")) or 0


def _made(events: Sequence[Event], highest: dict[_Owner, int]) -> Iterator[tuple[tuple[Any, ...], int]]:
    """Each new one, after what it is known by on either past: one wait may leave several sequelae."""
    for event in events:
        for kind in _GONE:
            if (number := _number(event, kind)) > highest.get((kind, event.character), 0):
                highest[kind, event.character] = number
                marks = (event.data.get("key"), event.data.get("location")) if kind == "sequela" else ()
                yield (kind, event.character, *marks), number


class Renumbering:
    def __init__(self, world: World) -> None:
        self._old: dict[_Owner, int] = {}
        for key, character in world.characters.items():
            self._old["wound", key] = max((one.number for one in character.wounds), default=0)
            self._old["sequela", key] = len(character.sequelae)
        self._new = dict(self._old)
        self._now: dict[tuple[_Kind, int | None, int], int | None] = {}

    def follow(self, old: Sequence[Event], new: Sequence[Event]) -> None:
        """Given what an action did, and what it does now."""
        remade: dict[tuple[Any, ...], list[int]] = {}
        for known_by, number in _made(new, self._new):
            remade.setdefault(known_by, []).append(number)
        for known_by, number in _made(old, self._old):
            self._now[known_by[0], known_by[1], number] = remade[known_by].pop(0) if remade.get(known_by) else None

    def _moved(self, kind: _Kind, event: Event) -> int:
        before = _number(event, kind)
        if (number := self._now.get((kind, event.character, before), before)) is None:
            raise Refused(_(_GONE[kind]).format(name=event.name))
        return number

    def renumbered(self, action: Action, events: Sequence[Event]) -> Action:
        """Its events say what it named: its own numbers may date from before an earlier striking-out."""
        for kind in _GONE:
            if vars(action).get(kind) and (named := next((one for one in events if _number(one, kind)), None)):
                action = action.changed(**{kind: self._moved(kind, named)})
        decisions = vars(action).get("decisions", ())
        return action.changed(decisions=[one and self._decision(one, events) for one in decisions])

    def _decision(self, action: Action, events: Sequence[Event]) -> Action:
        """Aid that was given in the course of a downtime."""
        named = tuple(str(vars(action).get(key)) for key in ("character", "wound"))
        return self.renumbered(action, [one for one in events if (str(one.character), str(one.wound)) == named])
