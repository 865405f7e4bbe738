"""The only writer of state. Each row's net change is kept, which gives undo, redo and the past from one mechanism."""

from collections.abc import Iterator

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from sequelae.rules.events import Event
from sequelae.rules.world import World
from sequelae.store import journal, mapping, requests, striking
from sequelae.store.json_columns import JsonObject
from sequelae.store.mapping import RowKey, Rows
from sequelae.store.models import ACTIONS, CHANGES, RECORDED_TABLES, table, timestamp
from sequelae.store.striking import Striking
from sequelae.value import Value


class ActionDetails(Value):
    """What is stored about an action, besides its changes and its events."""

    kind: str
    request: JsonObject
    author: str
    undoable: bool = True
    rerolls: int = 0
    by_gm: bool = True


def _net_changes(before: Rows, after: Rows) -> Iterator[tuple[RowKey, JsonObject | None, JsonObject | None]]:
    """Yield each changed row with its old and new columns, in an order that the foreign keys allow."""
    places = {key: (RECORDED_TABLES.index(key[0]), key[1]) for key in before.keys() | after.keys()}
    gone = sorted(before.keys() - after.keys(), key=places.__getitem__, reverse=True)
    for key in [*gone, *sorted(after, key=places.__getitem__)]:
        old = before.get(key)
        new = after.get(key)
        if old is None or new is None:
            yield key, old, new
        elif changed := [column for column in old if new[column] != old[column]]:
            yield key, {column: old[column] for column in changed}, {column: new[column] for column in changed}


def _write(connection: Connection, key: RowKey, old: JsonObject | None, new: JsonObject | None) -> None:
    name, row_id = key
    target = table(name)
    if new is None:
        connection.execute(delete(target).where(target.c.id == row_id))
    elif old is None:
        connection.execute(insert(target), new | {"id": row_id})
    else:
        connection.execute(update(target).where(target.c.id == row_id), new)


def record(
    connection: Connection,
    action: ActionDetails,
    before: Rows,
    world: World,
    events: list[Event],
    struck: Striking | None = None,
) -> int:
    """Save an action: the state that it leaves, what that changed, and its events. Return its id."""
    after = mapping.rows_of(world)
    if action.undoable:
        connection.execute(update(ACTIONS).where(ACTIONS.c.state == "undone").values(state="dropped"))
    running_before = any(name == "game_sessions" and row["ended_at"] is None for (name, _id), row in before.items())
    details = asdict(action) | {
        "recorded_at": timestamp(),
        "session": world.sessions[-1].number if world.sessions else 0,
        "downtime": not (running_before or world.running_session),
        "state": "done",
    }
    action_id = connection.execute(insert(ACTIONS), details).lastrowid
    changes = []
    for key, old, new in _net_changes(before, after):
        _write(connection, key, old, new)
        owner = mapping.owner_of(key, after.get(key) or before[key])
        place = {"action_id": action_id, "table_name": key[0], "row_id": key[1], "character_id": owner}
        changes.append(place | {"before": old, "after": new})
    if changes:
        connection.execute(insert(CHANGES), changes)
    if struck:
        striking.record(connection, struck, action_id)
        requests.lapse_after(connection, struck.struck)
    journal.write_events(connection, action_id, events)
    return action_id


def undo(connection: Connection, action_id: int, author: str) -> None:
    """Take back an action's changes, and mark it as undone by `author`."""
    _apply_changes(connection, action_id, backwards=True)
    requests.lapse_after(connection, action_id)
    connection.execute(update(ACTIONS).where(ACTIONS.c.id == action_id).values(state="undone", undone_by=author))


def redo(connection: Connection, action_id: int) -> None:
    """Apply an undone action's changes again."""
    _apply_changes(connection, action_id, backwards=False)
    connection.execute(update(ACTIONS).where(ACTIONS.c.id == action_id).values(state="done", undone_by=None))


def _apply_changes(connection: Connection, action_id: int, *, backwards: bool) -> None:
    changes = connection.execute(select(CHANGES).where(CHANGES.c.action_id == action_id).order_by("id")).all()
    for change in reversed(changes) if backwards else changes:
        old, new = (change.after, change.before) if backwards else (change.before, change.after)
        _write(connection, (change.table_name, change.row_id), old, new)
    # What was done since, outside the undo stack, still stands.
    for key, is_new, new in _standing_changes(connection, CHANGES.c.action_id > action_id):
        if not is_new and new is not None:
            _write(connection, key, {}, new)


def _standing_changes(
    connection: Connection, *where: ColumnElement[bool]
) -> Iterator[tuple[RowKey, bool, JsonObject | None]]:
    """Yield the changes that are not undone, oldest first: the row's key, whether it is new, and what was written."""
    columns = (CHANGES.c.table_name, CHANGES.c.row_id, CHANGES.c.before.is_(None), CHANGES.c.after)
    query = select(*columns).join(ACTIONS).where(journal.NOT_UNDONE, *where).order_by(CHANGES.c.action_id, CHANGES.c.id)
    for name, row_id, is_new, after in connection.execute(query).all():
        yield (name, row_id), is_new, after


def replay(
    connection: Connection, up_to: int | None = None, character_id: int | None = None, *, row: RowKey | None = None
) -> Rows:
    """Rebuild the state after action `up_to` from the changes alone: all of it, or one character's, or one row."""
    where = [] if up_to is None else [CHANGES.c.action_id <= up_to]
    if character_id is not None:
        where.append(CHANGES.c.character_id == character_id)
    if row is not None:
        where += [CHANGES.c.table_name == row[0], CHANGES.c.row_id == row[1]]
    rows: Rows = {}
    for key, is_new, new in _standing_changes(connection, *where):
        if new is None:
            rows.pop(key, None)
        elif is_new:
            rows[key] = new
        elif key in rows:
            rows[key] |= new
    return rows
