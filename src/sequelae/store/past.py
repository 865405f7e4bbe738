"""A few rows as they stood after an action, without replaying everyone's changes."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, literal_column, select, text

from sequelae.store import models, recorder
from sequelae.store.journal import NOT_UNDONE
from sequelae.store.mapping import CAMPAIGN, Columns, Rows
from sequelae.store.models import ActionRow, ChangeRow, SessionRow, col, table

# It leaps through the index from one shape to the next, and takes the last change of each.
_LAST_OF_EACH_SHAPE = f"""
    changes.id IN (
        WITH RECURSIVE shapes (shape) AS (
            SELECT ''
            UNION ALL
            SELECT (SELECT min({models.SHAPE}) FROM changes WHERE character_id = :owner AND {models.SHAPE} > shape)
            FROM shapes WHERE shape IS NOT NULL
        )
        SELECT (
            SELECT changes.id FROM changes CROSS JOIN actions ON actions.id = action_id
            WHERE character_id = :owner AND {models.SHAPE} = shape AND action_id <= :up_to AND state = 'done'
            ORDER BY action_id DESC LIMIT 1
        ) FROM shapes
    )
"""


def character_rows(connection: Connection, up_to: int, character_id: int) -> Rows:
    """What replaying their changes would give, at a cost that follows their sheet and not their history."""
    query = select(table(ChangeRow)).where(text(_LAST_OF_EACH_SHAPE)).order_by(col(ChangeRow.id))
    rows: Rows = {}
    for change in connection.execute(query, {"owner": character_id, "up_to": up_to}):
        key = (change.table_name, change.row_id)
        if change.after is None:
            rows.pop(key, None)
        elif change.before is None or key in rows:
            rows[key] = rows.get(key, {}) | change.after
    return rows


def _standing(up_to: int, *where: ColumnElement[bool]) -> Select[Any, Any]:
    query = select(col(ChangeRow.row_id), col(ChangeRow.after)).join(table(ActionRow))
    return query.where(NOT_UNDONE, col(ChangeRow.action_id) <= up_to, *where)


def _last_clock_change(up_to: int) -> Select[Any, Any]:
    last = select(col(ChangeRow.id)).where(col(ChangeRow.action_id) <= up_to).order_by(col(ChangeRow.action_id).desc())
    query = _standing(
        up_to,
        col(ChangeRow.table_name) == CAMPAIGN[0],
        col(ChangeRow.row_id) == CAMPAIGN[1],
        col(ChangeRow.id) <= last.order_by(col(ChangeRow.id).desc()).limit(1).scalar_subquery(),
        func.json_type(col(ChangeRow.after), "$.clock").is_not(None),
    )
    return query.order_by(col(ChangeRow.id).desc())


def _merged(connection: Connection, up_to: int, condition: str) -> dict[int, Columns]:
    rows: dict[int, Columns] = {}
    query = _standing(up_to).where(text(condition)).order_by(col(ChangeRow.action_id))
    for change in connection.execute(query):
        rows.setdefault(change.row_id, {}).update(change.after)
    return rows


def campaign_row(connection: Connection, up_to: int) -> Rows:
    """All of it but the count of attacks, which no view shows."""
    row = _merged(connection, up_to, models.RULES_CHANGE)[CAMPAIGN[1]]
    fight = _standing(up_to).where(text(models.FIGHT_CHANGE)).order_by(col(ChangeRow.action_id).desc())
    for column, query in (("clock", _last_clock_change(up_to)), ("fight_started_at", fight)):
        row[column] = connection.execute(query.limit(1)).one().after[column]
    return {CAMPAIGN: row}


def cast(connection: Connection, up_to: int) -> dict[int, Columns]:
    """Everyone by id. Only `name`, `presence` and `hidden` are to be relied on."""
    return _merged(connection, up_to, models.CAST_CHANGE)


def session_row(connection: Connection, up_to: int, number: int) -> Rows:
    row_id = connection.scalar(select(col(SessionRow.id)).where(col(SessionRow.number) == number))
    return recorder.replay(connection, up_to, row=("game_sessions", row_id or 0))


def last_patient(connection: Connection, up_to: int, helper_id: int) -> int | None:
    """The last character on whom that one had started first aid."""
    query = _standing(up_to, literal_column(models.HELPER) == helper_id).order_by(col(ChangeRow.action_id).desc())
    patient: int | None = connection.scalar(query.limit(1))
    return patient
