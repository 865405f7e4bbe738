"""Checks that a file is intact, and that its history accounts for its present state."""

from sqlalchemy import Connection, exists, select

from sequelae.i18n import _
from sequelae.rules.state import Wound
from sequelae.store import mapping, recorder
from sequelae.store.loading import read_rows
from sequelae.store.mapping import InvalidRow, Rows
from sequelae.store.models import ACTIONS, EVENTS, RECORDED_TABLES


def faults(connection: Connection, wound_type: type[Wound]) -> list[str]:
    """List what is wrong with the file, in the reader's language."""
    found = [line for (line,) in connection.exec_driver_sql("PRAGMA integrity_check") if line != "ok"]
    for name, row_id, *_parent in connection.exec_driver_sql("PRAGMA foreign_key_check"):
        found.append(_("{table} row {id} belongs to a row that is missing").format(table=name, id=row_id))
    for action_id in connection.scalars(
        select(ACTIONS.c.id).where(~exists().where(EVENTS.c.action_id == ACTIONS.c.id))
    ):
        found.append(_("action {id} has no journal entry").format(id=action_id))
    present: Rows = {}
    for name in RECORDED_TABLES:
        present |= read_rows(connection, name)
    found += _differences(present, recorder.replay(connection))
    try:
        mapping.world_of(present, wound_type)
    except (InvalidRow, KeyError) as error:
        found.append(invalid_value(error))
    return found


def invalid_value(error: InvalidRow | KeyError) -> str:
    """Word the error that reading an invalid row has raised."""
    return _("a stored value is not valid: {place}").format(place=error)


def _differences(present: Rows, replayed: Rows) -> list[str]:
    found = []
    for key in sorted(present.keys() | replayed.keys()):
        stored = present.get(key, {})
        journalled = replayed.get(key, {})
        if stored != journalled:
            names = stored.keys() | journalled.keys()
            columns = sorted(name for name in names if stored.get(name) != journalled.get(name))
            message = _("{table} row {id} is not what the journal leads to ({columns})")
            found.append(message.format(table=key[0], id=key[1], columns=", ".join(columns)))
    return found
