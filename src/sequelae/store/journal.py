"""Reading and writing events, and finding actions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, insert, select

from sequelae.rules.dice import Roll
from sequelae.rules.events import Event
from sequelae.store.schema import table

_actions, _events = table("actions"), table("events")
_PAGE = 200


@dataclass(frozen=True)
class Recorded:
    """An event, with what its action says about it."""

    id: int
    action: int
    event: Event
    author: str
    recorded_at: str
    session: int
    downtime: bool
    undone: bool


@dataclass(frozen=True)
class RecordedAction:
    id: int
    kind: str
    request: dict[str, Any]
    author: str
    rerolls: int


def write_events(connection: Connection, action_id: int, events: list[Event]) -> None:
    rows = [
        {key: value for key, value in vars(event).items() if key != "character"}
        | {"action_id": action_id, "character_id": event.character, "rolls": [vars(roll) for roll in event.rolls]}
        for event in events
    ]
    connection.execute(insert(_events), rows)


def _read(connection: Connection, *where: ColumnElement[bool], limit: int | None = None) -> list[Recorded]:
    """Newest first."""
    about = (_actions.c.author, _actions.c.recorded_at, _actions.c.session, _actions.c.downtime, _actions.c.state)
    query = select(_events, *about).join(_actions).where(*where).order_by(_events.c.id.desc()).limit(limit)
    return [
        Recorded(
            row.id,
            row.action_id,
            Event(
                kind=row.kind,
                at=row.at,
                character=row.character_id,
                name=row.name,
                wound=row.wound,
                data=row.data,
                rolls=tuple(Roll(**roll) for roll in row.rolls),
                origin=row.origin,
                audience=row.audience,
            ),
            row.author,
            row.recorded_at,
            row.session,
            row.downtime,
            row.state != "done",
        )
        for row in connection.execute(query)
    ]


def newest_events(
    connection: Connection, *, before: int | None = None, character_id: int | None = None, page: int = _PAGE
) -> Iterator[Recorded]:
    """Events from the newest back, fetched a page at a time."""
    where = [] if character_id is None else [_events.c.character_id == character_id]
    while found := _read(connection, *where, *([] if before is None else [_events.c.id < before]), limit=page):
        yield from found
        before = found[-1].id


def events_of(connection: Connection, action_id: int) -> list[Recorded]:
    return _read(connection, _events.c.action_id == action_id)[::-1]


def _find_actions(
    connection: Connection, *where: ColumnElement[bool], newest: bool, limit: int
) -> list[RecordedAction]:
    columns = (_actions.c.id, _actions.c.kind, _actions.c.request, _actions.c.author, _actions.c.rerolls)
    query = select(*columns).where(*where).order_by(_actions.c.id.desc() if newest else _actions.c.id).limit(limit)
    return [RecordedAction(*row) for row in connection.execute(query)]


def next_on_stack(connection: Connection, *, redo: bool = False) -> RecordedAction | None:
    """The action that undo, or redo, would take."""
    where = (_actions.c.state == ("undone" if redo else "done"), _actions.c.undoable.is_(True))
    return next(iter(_find_actions(connection, *where, newest=not redo, limit=1)), None)


def recent_actions(connection: Connection, kind: str, limit: int) -> list[RecordedAction]:
    """Newest first, undone ones included."""
    return _find_actions(connection, _actions.c.kind == kind, newest=True, limit=limit)


def last_action_of_session(connection: Connection, number: int) -> int | None:
    where = (_actions.c.session == number, _actions.c.downtime.is_(False), _actions.c.state == "done")
    last: int | None = connection.scalar(select(func.max(_actions.c.id)).where(*where))
    return last
