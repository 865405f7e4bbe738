"""Turning events into plain JSON and back, and removing the fields that players may not read."""

import inspect
from collections import ChainMap
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType
from typing import Annotated, get_args, get_origin

import msgspec

from sequelae.rules.dice import Roll
from sequelae.rules.events import DECLARED, Audience, Event, Mark, Wording
from sequelae.rules.game import Game
from sequelae.value import Value, replace

_COLUMNS = ("at", "character", "name", "wound", "rolls", "rule_origin", "audience")
"""The fields that have a column of their own, and are therefore not stored in the `data` column."""
_OMITTED_IF_EMPTY = ("location", "type", "sequela", "side", "by_side", "term_origins")


class StoredEvent(Value, kw_only=True):
    """An event as the journal and the JSON hold it."""

    kind: str
    at: int
    character: int | None
    name: str
    wound: int | None
    data: dict[str, object]
    rolls: tuple[Roll, ...]
    origin: str | None
    audience: Audience


class Unreadable(Event):
    """A stored event that is damaged, or whose kind is unknown. The rest of the journal can still be read."""

    stored: StoredEvent
    fault: str

    def describe(self, game: Game) -> Wording:
        raise ValueError(self.fault)


Unreadable.kind = "unreadable"  # Set afterwards, so that it is not registered as a kind that an action can cause.


class _DeclaredField(Value):
    name: str
    key: str
    """The name under which the field is stored."""
    marks: frozenset[Mark]
    types: tuple[object, ...]
    """The members of the field's type if that is a union, or else just the field's type."""


@cache
def _fields(event_type: type[Event]) -> tuple[_DeclaredField, ...]:
    # `msgspec.structs.fields` gives the same types, but it rebuilds every one of them, which is slow.
    hints = ChainMap(*(inspect.get_annotations(base, eval_str=True) for base in event_type.__mro__))
    found = []
    for name, key in zip(event_type.__struct_fields__, event_type.__struct_encode_fields__, strict=True):
        hint = hints[name]
        bare, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
        types = get_args(bare) if NoneType in get_args(bare) else (bare,)
        found.append(_DeclaredField(name, key, frozenset(marks), types))
    return tuple(found)


@cache
def _inline_keys(event_type: type[Event]) -> dict[str, set[str]]:
    """Return the stored keys that each inline field requires. The field is None if any of them is absent."""
    keys = {}
    for field in _fields(event_type):
        value_type = field.types[0]
        if Mark.INLINE in field.marks and isinstance(value_type, type) and issubclass(value_type, Value):
            keys[field.key] = {inner.encode_name for inner in msgspec.structs.fields(value_type) if inner.required}
    return keys


@cache
def _quoting_fields(event_type: type[Event]) -> tuple[_DeclaredField, ...]:
    """Return the fields that hold another event."""
    return tuple(field for field in _fields(event_type) if Event in field.types)


def event_types(game: type[Game]) -> Mapping[str, type[Event]]:
    """Return the class of each kind of event that a campaign of that game can have."""
    return _event_types(game.event_types, len(DECLARED))


@cache
def _event_types(own: tuple[type[Event], ...], _declared: int) -> Mapping[str, type[Event]]:
    """Build the mapping. `_declared` only refreshes the cache when an import has declared more classes."""
    shared = [event_type for event_type in DECLARED if event_type not in Game.types_of_single_games]
    return {event_type.kind: event_type for event_type in (*shared, *own)}


def kinds_where(game: Game, wanted: Callable[[type[Event]], bool]) -> list[str]:
    """Return the game's kinds of event for whose class the function `wanted` returns true."""
    return [kind for kind, event_type in event_types(type(game)).items() if wanted(event_type)]


def to_stored(event: Event) -> StoredEvent:
    """Return the event as plain data, in the shape that the journal stores."""
    if isinstance(event, Unreadable):
        return event.stored
    data: dict[str, object] = {}
    for field in _fields(type(event)):
        value = getattr(event, field.name)
        if field.name in _COLUMNS or Mark.NOT_STORED in field.marks or (field.name in _OMITTED_IF_EMPTY and not value):
            continue
        if Mark.INLINE in field.marks:
            data |= msgspec.to_builtins(value) or {}
        else:
            data[field.key] = msgspec.to_builtins(to_stored(value) if isinstance(value, Event) else value)
    return StoredEvent(
        kind=event.kind,
        at=event.at,
        character=event.character,
        name=event.name,
        wound=event.wound,
        data=data,
        rolls=event.rolls,
        origin=event.rule_origin,
        audience=event.audience,
    )


def from_stored(stored: StoredEvent, game: type[Game]) -> Event:
    """Return the typed event. One whose data does not fit its kind comes back as `Unreadable`."""
    try:
        event = _from_data(event_types(game)[stored.kind], stored.data, game)
    except (KeyError, TypeError, AttributeError, msgspec.ValidationError) as error:
        event = Unreadable(stored, f"{type(error).__name__}: {error}")
    return replace(
        event,
        at=stored.at,
        character=stored.character,
        name=stored.name,
        wound=stored.wound,
        rolls=stored.rolls,
        rule_origin=stored.origin,
        audience=stored.audience,
    )


def _from_data(event_type: type[Event], data: dict[str, object], game: type[Game]) -> Event:
    inline = {key: data if required <= data.keys() else None for key, required in _inline_keys(event_type).items()}
    quoting = _quoting_fields(event_type)
    event = msgspec.convert(data | inline | {field.key: {} for field in quoting}, event_type)
    quoted = {field.name: from_stored(msgspec.convert(data[field.key], StoredEvent), game) for field in quoting}
    return msgspec.structs.replace(event, **quoted) if quoted else event


@cache
def secret_fields(event_type: type[Event], *, about_npc: bool, by_npc: bool) -> tuple[str, ...]:
    """Return the names of the fields that players may not read."""
    allowed = {Mark.PUBLIC}
    if not about_npc:
        allowed.add(Mark.PARTY_ONLY)
        if not by_npc:
            allowed.add(Mark.PARTY_DOER_ONLY)
    secret = [field for field in _fields(event_type) if not field.marks & allowed]
    for field in secret:
        if NoneType not in field.types:
            raise TypeError(f"{event_type.__name__}.{field.name} must be declared public, or its type must allow None.")
    return tuple(field.name for field in secret)
