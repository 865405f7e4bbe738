"""The tables as queries see them.

`models.py` defines them, but loading SQLModel would add a tenth to every start. A test keeps the two alike.
"""

from typing import Any

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, MetaData, String, Table
from sqlalchemy.types import TypeEngine

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"Sequ", "big")

# SQLite uses an index on an expression only for a query that spells it alike.
LOCATION = "json_extract(data, '$.location')"
DAMAGE_TYPE = "json_extract(data, '$.type')"
SEQUELA = "json_extract(data, '$.sequela')"
HELPER = "json_extract(after, '$.treatment.helper')"
OWNED_CHANGE = "character_id IS NOT NULL"
FIGHT_CHANGE = "json_type(after, '$.fight_started_at') IS NOT NULL"
RULES_CHANGE = "+table_name = 'campaign' AND json_extract(after, '$.title', '$.overrides') != '[null,null]'"
CAST_CHANGE = (
    "+table_name = 'characters' AND json_extract(after, '$.name', '$.presence', '$.hidden') != '[null,null,null]'"
)
_BUSY_COLUMNS = (
    *("status", "points", "attributes", "skills", "notes", "secret", "care", "treatment", "exposures", "frozen_at"),
    *("wakes_at", "heart_fails_at", "revival_from", "dice_counts", "due_at", "period", "risk", "detail"),
)
_BLANKED = ", ".join(f"'$.{column}', 0" for column in _BUSY_COLUMNS)
SHAPE = f"(before IS NULL) || table_name || row_id || coalesce(json_replace(after, {_BLANKED}), '')"
"""Changes of one shape write the same columns of the same row, so the last hides the others.

A column that is not blanked only makes more shapes, never a wrong answer.
"""

CATALOGUE_TABLES = ("armour", "weapons")
OWNED_TABLES = (*CATALOGUE_TABLES, "wounds", "sequelae")
RECORDED_TABLES = ("campaign", "game_sessions", "characters", *OWNED_TABLES)
"""The tables that hold state, parents first. Only the recorder writes to them."""

_COLUMNS = {
    "rulebook": "game seed tables",
    "campaign": "title clock fight_started_at attacks overrides",
    "game_sessions": "number title date notes started_at ended_at",
    "characters": (
        "name npc hidden presence status points notes secret attributes skills care treatment exposures "
        "frozen_at wakes_at heart_fails_at revival_from dice_key dice_counts"
    ),
    "armour": "character_id name covers protection against worn",
    "weapons": "character_id name options",
    "wounds": (
        "character_id number location type grade worst_grade state taken_at due_at period healed_at risk "
        "complication complication_text source description detail"
    ),
    "sequelae": "character_id number key location wound since removed_at effects label description",
    "actions": "kind request author recorded_at session downtime rerolls undoable state undone_by",
    "events": "action_id kind at character_id name wound data rolls origin audience",
    "changes": "action_id table_name row_id character_id before after",
}
_JSON = (
    "tables overrides attributes skills care treatment exposures dice_counts covers protection against "
    "options detail effects request data rolls before after"
)
_FLAGS = "npc hidden worn downtime undoable"
_NUMBERS = (
    "id seed clock fight_started_at attacks number started_at ended_at points frozen_at wakes_at "
    "heart_fails_at revival_from character_id taken_at due_at period healed_at risk wound since "
    "removed_at session rerolls action_id at row_id"
)


def _type_of(column: str) -> TypeEngine[Any]:
    types: dict[str, TypeEngine[Any]] = {_JSON: JSON(none_as_null=True), _FLAGS: Boolean(), _NUMBERS: Integer()}
    return next((kind for columns, kind in types.items() if column in columns.split()), String())


def _column(name: str) -> Column[Any]:
    joins = [ForeignKey("actions.id")] if name == "action_id" else []
    return Column(name, _type_of(name), *joins, primary_key=name == "id")


_METADATA = MetaData()
_TABLES = {name: Table(name, _METADATA, *map(_column, ["id", *others.split()])) for name, others in _COLUMNS.items()}


def table(name: str) -> Table:
    return _TABLES[name]
