"""Reading and writing events, and finding actions."""

from collections.abc import Iterator, Sequence
from functools import cache

import msgspec
from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    RowMapping,
    Select,
    SQLColumnExpression,
    asc,
    desc,
    exists,
    func,
    insert,
    literal_column,
    select,
    text,
    union_all,
)
from sqlmodel import col

from sequelae.rules.dice import Roll
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import NoteEdited, NoteWritten
from sequelae.rules.events.characters import Revealed
from sequelae.rules.events.storage import StoredEvent, from_stored, to_stored
from sequelae.rules.registry import game_type
from sequelae.store import models, search
from sequelae.store.json_columns import JsonObject
from sequelae.store.models import ACTIONS, EVENTS, RulebookRow
from sequelae.value import Value, replace

_PAGE = 200
_FIRST_PAGE = 20


def _is_done(action_id: ColumnElement[int | None]) -> ColumnElement[bool]:
    other = ACTIONS.alias()
    return action_id.is_not(None) & exists().where(other.c.id == action_id, other.c.state == "done")


# Written as "not undone" so that SQLite starts from the few rows wanted, not from the index of every done action.
NOT_UNDONE = ACTIONS.c.state.not_in(("undone", "dropped"))
_STRUCK = _is_done(ACTIONS.c.struck_by)
STANDING = NOT_UNDONE & ~_STRUCK
"""The SQL condition that selects the actions that are neither undone nor struck out."""
CURRENT = (EVENTS.c.replayed_by.is_(None) | _is_done(EVENTS.c.replayed_by)) & ~_is_done(EVENTS.c.replaced_by)
"""The SQL condition that selects the current version of each action's events.

Striking out an action replays the later ones, so an action can have several versions of its events.
"""
_ABOUT = (
    ACTIONS.c.author,
    ACTIONS.c.recorded_at,
    ACTIONS.c.session,
    ACTIONS.c.downtime,
    ACTIONS.c.state,
    ACTIONS.c.by_gm,
    _STRUCK.label("struck"),
    select(col(RulebookRow.game)).where(col(RulebookRow.id) == 1).scalar_subquery().label("game"),
)
"""The columns that are read with each event: what its action says about it, and the game."""


class Recorded(Value):
    """An event, with what its action says about it."""

    id: int
    action: int
    event: Event
    author: str
    recorded_at: str
    session: int
    downtime: bool
    undone: bool
    """Whether the event no longer counts, because its action was undone or struck out."""
    struck: bool
    by_gm: bool


class RecordedAction(Value):
    """A stored action, with what is needed to play it again."""

    id: int
    kind: str
    request: JsonObject
    author: str
    rerolls: int


class Selection(Value, kw_only=True):
    """Which events to read. A field that is None selects every event."""

    after: int | None = None
    before: int | None = None
    action: int | None = None
    character: int | None = None
    doer: int | None = None
    """Keep every event of the actions in which that character attacked, dealt a blow or gave care."""
    by: int | None = None
    """Keep only the events that name that character as the attacker or as the helper."""
    wound: int | None = None
    sequela: int | None = None
    type: str | None = None
    location: str | None = None
    kinds: Sequence[str] | None = None
    other_than: Sequence[str] = ()
    """The kinds of event to leave out."""
    session: int | None = None
    downtime: bool | None = None
    standing: bool = False
    """Leave out what was undone or struck out."""
    every_version: bool = False
    """Include the events that are not `CURRENT`."""
    gm: bool = True
    """Whether to include GM-only events. Those about a character who has been revealed are included either way."""
    maybe_secret: bool = False
    """Keep only the GM-only events, those that name a hidden NPC, and the notes, which may have become secret since."""
    terms: Sequence[str] = ()
    """Search terms. They find only the events that the search index already holds."""


def _row(stored: StoredEvent) -> dict[str, object]:
    row: dict[str, object] = msgspec.to_builtins(stored)
    row["character_id"] = row.pop("character")
    return row


_game_class = cache(game_type)


def write_events(connection: Connection, action_id: int, events: list[Event], replayed_by: int | None = None) -> None:
    rows = [_row(to_stored(event)) | {"action_id": action_id} for event in events]
    if rows:
        connection.execute(insert(EVENTS), [row | {"replayed_by": replayed_by} for row in rows])


def _event_id_bounds(connection: Connection, selection: Selection) -> list[ColumnElement[bool]]:
    """Return at most one lower and one upper bound on the events' ids. Given several, SQLite might start from any."""
    lower_bounds = [selection.after or 0]
    upper_bounds = [] if selection.before is None else [selection.before]
    if selection.session is not None:
        first, last = _first_and_last_event(connection, selection.session)
        lower_bounds.append(first - 1)
        upper_bounds.append(last + 1)
    event_id = _event_id(selection)
    bounds = [event_id > max(lower_bounds)]
    if upper_bounds:
        bounds.append(event_id < min(upper_bounds))
    return bounds


def _first_and_last_event(connection: Connection, session: int) -> tuple[int, int]:
    """Return the ids of the first and the last event of a game session and its downtime, or zeros if there is none."""
    in_session = ACTIONS.c.session == session
    first_action = select(func.min(ACTIONS.c.id)).where(in_session).scalar_subquery()
    last_action = select(func.max(ACTIONS.c.id)).where(in_session).scalar_subquery()
    first = connection.scalar(select(func.min(EVENTS.c.id)).where(EVENTS.c.action_id == first_action))
    last = connection.scalar(select(func.max(EVENTS.c.id)).where(EVENTS.c.action_id == last_action))
    return first or 0, last or 0


def _event_id(selection: Selection) -> SQLColumnExpression[int]:
    """Return the column of event ids to filter and sort by. A text search uses the search index's own id column."""
    return search.matching(selection.terms, gm=selection.gm)[0].c.rowid if selection.terms else EVENTS.c.id


def _conditions(selection: Selection) -> Iterator[ColumnElement[bool]]:
    """Yield the SQL conditions of a selection.

    Only the most selective condition uses its index. The others get a leading `+`, which stops SQLite using theirs.
    """
    has_index = bool(selection.terms)
    others = EVENTS.alias()
    if selection.doer is not None:
        named = select(others.c.action_id).where(literal_column(models.DOER) == selection.doer)
        attacks = select(others.c.action_id).where(others.c.character_id == selection.doer, text("+kind = 'attack'"))
        yield EVENTS.c.action_id.in_(union_all(named, attacks))
    for expression, value in (
        ("events.action_id", selection.action),
        ("events.character_id", selection.character),
        (models.DOER, selection.by),
        (models.DAMAGE_TYPE, selection.type),
        (models.LOCATION, selection.location),
        ("events.kind", selection.kinds),
    ):
        if value is not None:
            column: ColumnElement[object] = literal_column(f"+{expression}" if has_index else expression)
            yield column == value if isinstance(value, int | str) else column.in_(value)
            has_index = True
    for expression, number in (
        ("events.wound", selection.wound),
        (models.SEQUELA, selection.sequela),
        ("+actions.session", selection.session),
        ("actions.downtime", selection.downtime),
    ):
        if number is not None:
            yield literal_column(expression) == int(number)
    if selection.other_than:
        yield EVENTS.c.kind.not_in(selection.other_than)
    if selection.standing:
        yield STANDING
    if not selection.every_version:
        yield CURRENT
    if selection.maybe_secret:
        by_hidden = func.json_extract(EVENTS.c.data, "$.by_hidden") == 1
        yield (EVENTS.c.audience == "gm") | EVENTS.c.kind.in_((NoteWritten.kind, NoteEdited.kind)) | by_hidden
    if not selection.gm:
        revealed = select(others.c.character_id).where(others.c.kind == Revealed.kind)
        yield (EVENTS.c.audience != "gm") | literal_column("+events.character_id").in_(revealed)


def _selected_ids(connection: Connection, selection: Selection) -> Select[int]:
    query: Select[int] = select(EVENTS.c.id.label("id")).select_from(EVENTS).join(ACTIONS)
    if selection.terms:
        index, found = search.matching(selection.terms, gm=selection.gm)
        query = query.join(index, index.c.rowid == EVENTS.c.id).where(found)
    return query.where(*_event_id_bounds(connection, selection), *_conditions(selection))


def _rows(connection: Connection, selection: Selection, *, newest: bool, limit: int | None) -> Sequence[RowMapping]:
    """Return the rows of the selected events, with the columns of `_ABOUT`."""
    narrower = (
        selection.terms,
        selection.action,
        selection.character,
        selection.by,
        selection.type,
        selection.location,
    )
    if selection.kinds and not any(narrower):
        # With IN, SQLite would sort every event of these kinds. It merges a union as it goes.
        ids = union_all(*(_selected_ids(connection, replace(selection, kinds=[kind])) for kind in selection.kinds))
        ids = ids.order_by(desc("id") if newest else asc("id")).limit(limit)
        selected = select(EVENTS.c.id).select_from(EVENTS).join(ACTIONS)
        selected = selected.where(EVENTS.c.id.in_(ids))
    else:
        selected = _selected_ids(connection, selection)
    order = desc(_event_id(selection)) if newest else asc(_event_id(selection))
    query: Executable = selected.with_only_columns(EVENTS, *_ABOUT).order_by(order).limit(limit)
    # Reading a column by its key costs far less than reading it as an attribute of SQLAlchemy's row.
    return connection.execute(query).mappings().all()


def _recorded(row: RowMapping) -> Recorded:
    return Recorded(
        row["id"],
        row["action_id"],
        from_stored(
            StoredEvent(
                kind=row["kind"],
                at=row["at"],
                character=row["character_id"],
                name=row["name"],
                wound=row["wound"],
                data=row["data"],
                rolls=tuple(Roll(**roll | {"faces": tuple(roll.get("faces", ()))}) for roll in row["rolls"]),
                origin=row["origin"],
                audience=row["audience"],
            ),
            _game_class(row["game"]),
        ),
        row["author"],
        row["recorded_at"],
        row["session"],
        row["downtime"],
        row["state"] != "done" or row["struck"],
        row["struck"],
        row["by_gm"],
    )


def read(connection: Connection, selection: Selection, *, newest: bool, limit: int | None = None) -> list[Recorded]:
    """Return the selected events, newest first or oldest first."""
    return [_recorded(row) for row in _rows(connection, selection, newest=newest, limit=limit)]


def walk(connection: Connection, selection: Selection, *, newest: bool, page: int = _FIRST_PAGE) -> Iterator[Recorded]:
    """Yield the selected events, reading them a page at a time. `page` is the size of the first page.

    An event is decoded only when it is reached, because most readers stop before the end of a page.
    """
    while found := _rows(connection, selection, newest=newest, limit=page):
        yield from map(_recorded, found)
        if len(found) < page:
            return
        last_id = found[-1]["id"]
        selection = replace(selection, before=last_id) if newest else replace(selection, after=last_id)
        page = min(2 * page, _PAGE)


def events_of(connection: Connection, action_id: int) -> list[Recorded]:
    return read(connection, Selection(action=action_id), newest=False)


def last_event_id(connection: Connection) -> int:
    return connection.scalar(select(func.max(EVENTS.c.id))) or 0


def _select_actions(*where: ColumnElement[bool], newest: bool, limit: int | None) -> Executable:
    query = select(
        ACTIONS.c.id,
        ACTIONS.c.kind,
        ACTIONS.c.request,
        ACTIONS.c.author,
        ACTIONS.c.rerolls,
    )
    return query.where(*where).order_by(ACTIONS.c.id.desc() if newest else ACTIONS.c.id).limit(limit)


@cache
def _top_of_stack(redo: bool) -> Executable:
    where = (ACTIONS.c.state == ("undone" if redo else "done"), ACTIONS.c.undoable.is_(True))
    return _select_actions(*where, newest=not redo, limit=1)


def next_on_stack(connection: Connection, *, redo: bool = False) -> RecordedAction | None:
    """Return the action that undo, or redo, would take."""
    row = connection.execute(_top_of_stack(redo)).first()
    return RecordedAction(*row) if row else None


def recent_actions(connection: Connection, kind: str, limit: int) -> list[RecordedAction]:
    """Return the last actions of a kind, newest first, undone ones included."""
    found = connection.execute(_select_actions(ACTIONS.c.kind == kind, newest=True, limit=limit))
    return [RecordedAction(*row) for row in found]


def standing_actions(connection: Connection, *where: ColumnElement[bool], limit: int | None) -> list[RecordedAction]:
    """Return the matching actions that are neither undone nor struck out, newest first."""
    found = connection.execute(_select_actions(*where, NOT_UNDONE, ~_STRUCK, newest=True, limit=limit))
    return [RecordedAction(*row) for row in found]


def last_action_of_session(connection: Connection, number: int) -> int | None:
    """Return the id of the last action that was done during a game session, or None if there is none."""
    where = (ACTIONS.c.session == number, ACTIONS.c.downtime.is_(False), literal_column("+state") == "done")
    last: int | None = connection.scalar(select(ACTIONS.c.id).where(*where).order_by(ACTIONS.c.id.desc()).limit(1))
    return last
