"""Queries for a few rows as they stood after an action, which avoid replaying everyone's changes."""

from typing import TypedDict

from pydantic import JsonValue
from sqlalchemy import ColumnElement, Connection, TextClause, func, literal_column, select, text

from sequelae.store import models, recorder
from sequelae.store.journal import NOT_UNDONE
from sequelae.store.json_columns import JsonObject
from sequelae.store.mapping import CAMPAIGN, Rows
from sequelae.store.models import ACTIONS, CHANGES, GAME_SESSIONS

# This query leaps through the index from one shape to the next, and takes the last change of each.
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
    """Return a character's rows after action `up_to`. The cost depends on the size of the sheet, not of its history."""
    query = select(CHANGES).where(text(_LAST_OF_EACH_SHAPE)).order_by(CHANGES.c.id)
    rows: Rows = {}
    for change in connection.execute(query, {"owner": character_id, "up_to": up_to}):
        key = (change.table_name, change.row_id)
        if change.after is None:
            rows.pop(key, None)
        elif change.before is None or key in rows:
            rows[key] = rows.get(key, {}) | change.after
    return rows


def _standing_changes(
    connection: Connection,
    up_to: int,
    *where: ColumnElement[bool] | TextClause,
    last_by: ColumnElement[int] | None = None,
) -> list[tuple[int, JsonObject]]:
    """Return the row id and the new columns of each matching change that is not undone, oldest first.

    With `last_by`, return only the last change in the order of that column.
    """
    query = select(CHANGES.c.row_id, CHANGES.c.after).join(ACTIONS)
    query = query.where(NOT_UNDONE, CHANGES.c.action_id <= up_to, *where)
    query = query.order_by(CHANGES.c.action_id) if last_by is None else query.order_by(last_by.desc()).limit(1)
    return [(change.row_id, change.after) for change in connection.execute(query)]


def _clock(connection: Connection, up_to: int) -> JsonValue:
    last = select(CHANGES.c.id).where(CHANGES.c.action_id <= up_to).order_by(CHANGES.c.action_id.desc())
    where = (
        CHANGES.c.table_name == CAMPAIGN[0],
        CHANGES.c.row_id == CAMPAIGN[1],
        CHANGES.c.id <= last.order_by(CHANGES.c.id.desc()).limit(1).scalar_subquery(),
        func.json_type(CHANGES.c.after, "$.clock").is_not(None),
    )
    [(_row_id, columns)] = _standing_changes(connection, up_to, *where, last_by=CHANGES.c.id)
    return columns["clock"]


def _fight_start(connection: Connection, up_to: int) -> JsonValue:
    where = text(models.FIGHT_CHANGE)
    [(_row_id, columns)] = _standing_changes(connection, up_to, where, last_by=CHANGES.c.action_id)
    return columns["fight_started_at"]


def _merged(connection: Connection, up_to: int, condition: str) -> dict[int, JsonObject]:
    """Merge the changes that match an SQL condition, up to action `up_to`, and return the resulting rows by id."""
    rows: dict[int, JsonObject] = {}
    for row_id, columns in _standing_changes(connection, up_to, text(condition)):
        rows.setdefault(row_id, {}).update(columns)
    return rows


def campaign_row(connection: Connection, up_to: int) -> Rows:
    """Return the campaign's row after action `up_to`. Only its title, rules, clock and fight's start are exact."""
    row = _merged(connection, up_to, models.RULES_CHANGE)[CAMPAIGN[1]]
    row["clock"] = _clock(connection, up_to)
    row["fight_started_at"] = _fight_start(connection, up_to)
    return {CAMPAIGN: row}


class PastCharacter(TypedDict):
    """A character's name and whereabouts at some time in the past."""

    name: str
    presence: str
    hidden: bool


def cast(connection: Connection, up_to: int) -> dict[int, PastCharacter]:
    """Return everyone who existed after action `up_to`, by id."""
    return {
        row_id: PastCharacter(name=str(row["name"]), presence=str(row["presence"]), hidden=bool(row["hidden"]))
        for row_id, row in _merged(connection, up_to, models.CAST_CHANGE).items()
    }


def session_row(connection: Connection, up_to: int, number: int) -> Rows:
    """Return the row of a game session as it was after action `up_to`."""
    row_id = connection.scalar(select(GAME_SESSIONS.c.id).where(GAME_SESSIONS.c.number == number))
    return recorder.replay(connection, up_to, row=("game_sessions", row_id or 0))


def last_patient(connection: Connection, up_to: int, helper_id: int) -> int | None:
    """Return the id of the last character on whom that helper had started first aid."""
    where = literal_column(models.HELPER) == helper_id
    changes = _standing_changes(connection, up_to, where, last_by=CHANGES.c.action_id)
    return next((row_id for row_id, _columns in changes), None)
