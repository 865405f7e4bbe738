"""The database reads and writes for striking out a past action.

Striking out is itself recorded as an action, whose changes turn the current state into the replayed state. The journal
keeps both the original and the replayed events. It shows the replayed events unless the striking-out has been undone.
"""

from collections import defaultdict
from copy import deepcopy

from sqlalchemy import Connection, select, update

from sequelae.rules.events import Event
from sequelae.rules.state import Wound
from sequelae.rules.world import World
from sequelae.store import journal, mapping
from sequelae.store.journal import RecordedAction
from sequelae.store.loading import StateLoader, read_rows
from sequelae.store.models import ACTIONS, CHANGES, EVENTS, table
from sequelae.value import Value


class Striking(Value):
    """The result of striking out an action, for the recorder to save."""

    struck: int
    """The id of the action that is struck out."""
    replayed: dict[int, list[Event]]
    """The new events of each action that was played again, by its id."""


def period_actions(
    connection: Connection, world: World, *, first: int = 0, limit: int | None = None
) -> list[RecordedAction]:
    """List the actions of the current game session or downtime from id `first` on, newest first.

    Actions that are undone or struck out are left out.
    """
    where = (
        ACTIONS.c.session == (world.sessions[-1].number if world.sessions else 0),
        ACTIONS.c.downtime == (world.running_session is None),
        ACTIONS.c.id >= first,
    )
    return journal.standing_actions(connection, *where, limit=limit)


def rewind(loader: StateLoader, first: int, wound_type: type[Wound]) -> dict[int, dict[str, list[int]]]:
    """Put the loader's world back as it was before action `first`.

    Return the ids of the rows that were created since, by action and then by table.
    """
    query = select(CHANGES).join(ACTIONS).where(CHANGES.c.action_id >= first, journal.NOT_UNDONE)
    changes = loader.connection.execute(query.order_by(CHANGES.c.action_id, CHANGES.c.id)).all()
    for character_id in {change.character_id for change in changes} - {None}:
        if character := loader.character(character_id):
            loader.wounds(character)
    for name in ("game_sessions", "kept_notes"):
        changed = {change.row_id for change in changes if change.table_name == name}
        loader.loaded |= read_rows(loader.connection, name, table(name).c.id.in_(changed))

    rows = deepcopy(loader.loaded)
    made: dict[int, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for change in reversed(changes):
        key = (change.table_name, change.row_id)
        if change.before is None:
            del rows[key]
            made[change.action_id][change.table_name].insert(0, change.row_id)
        else:
            rows[key] = rows.get(key, {}) | change.before
    loader.world = mapping.world_of(rows, wound_type)
    return made


def record(connection: Connection, striking: Striking, action_id: int) -> None:
    """Mark the struck action, and replace the events of the actions that `action_id` has played again."""
    connection.execute(update(ACTIONS).where(ACTIONS.c.id == striking.struck).values(struck_by=action_id))
    for replayed, events in striking.replayed.items():
        shown = update(EVENTS).where(EVENTS.c.action_id == replayed, journal.CURRENT)
        connection.execute(shown.values(replaced_by=action_id))
        journal.write_events(connection, replayed, events, replayed_by=action_id)
