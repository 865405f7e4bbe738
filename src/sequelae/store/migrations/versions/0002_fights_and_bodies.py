"""Format 2: bodies, sides, turns, conditions, encounters and struck actions; and the rule tables that they need."""

import json
import re
from pathlib import Path

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer, String
from sqlalchemy.schema import SchemaItem

from sequelae.store.migrations.rewriting import (
    JSON_COLUMN,
    ColumnType,
    JsonObject,
    add_recorded_column,
    add_recorded_columns,
    add_rule_tables,
    as_object,
    rewrite_changes,
)

revision = "0002"
down_revision = "0001"

_TABLE_FILES = {"silicium": "silicium.json", "fer-et-verbe": "fer-et-verbe.json"}


def _new_character_columns(row: JsonObject) -> JsonObject:
    # Format 1 knew a numbered copy by its name alone.
    numbered = re.fullmatch(r"(.+) H?[0-9]+", str(row["name"])) if row["npc"] else None
    series = numbered[1] if numbered else ""
    return {"body": "humanoid", "npc_side": "foe", "away": False, "series": series, "shortfall": 0, "conditions": []}


def _rule_tables(game: str) -> JsonObject:
    """Return a game's rule tables as format 2 was released with them. Format 1 had only these two games."""
    source = Path(__file__).parents[1] / "format_2_tables" / _TABLE_FILES[game]
    return dict(json.loads(source.read_text(encoding="utf-8")))


def _add_requests() -> None:
    def required(**types: ColumnType | type[ColumnType]) -> list[SchemaItem]:
        return [Column(name, column_type, nullable=False) for name, column_type in types.items()]

    op.create_table(
        "requests",
        Column("id", Integer, primary_key=True),
        *required(kind=String, author=String),
        Column("character_id", Integer),
        *required(
            action_kind=String, action=JSON_COLUMN, moment=String, basis=Integer, state=String, answers=JSON_COLUMN
        ),
        Column("roll", JSON_COLUMN),
        *required(cause=String, reason=String),
        Column("action_id", Integer, ForeignKey("actions.id")),
        *required(made_at=String),
    )
    op.create_index("ix_requests_state", "requests", ["state"])
    op.create_table(
        "switches",
        Column("id", Integer, primary_key=True),
        Column("name", String, nullable=False, unique=True),
        *required(enabled=Boolean),
    )
    op.create_table(
        "messages",
        Column("id", Integer, primary_key=True),
        *required(author=String, from_gm=Boolean),
        Column("whisper", String),
        *required(text=String, made_at=String),
    )
    op.add_column("actions", Column("by_gm", Boolean, nullable=False, server_default="1"))
    op.execute("UPDATE actions SET by_gm = 0 WHERE NOT undoable AND kind != 'new'")


def _with_care_not_ended(_row_id: int, row: JsonObject) -> JsonObject:
    return row | {"care": as_object(row["care"]) | {"ended": None}} if "care" in row else row


def _add_what_dealt_wounds() -> None:
    """Add the column `wounds.dealt_by`. In a format 1 file, its value is known only for wounds caused by surgery."""
    operations = (
        "SELECT action_id, iif(json_extract(data, '$.success'), 'surgery', 'botched-surgery') AS dealt_by "
        "FROM events WHERE kind = 'surgery'"
    )
    made = op.get_bind().exec_driver_sql(
        f"SELECT row_id, dealt_by FROM changes JOIN ({operations}) USING (action_id) "
        "WHERE table_name = 'wounds' AND before IS NULL"
    )
    causes = {row.row_id: row.dealt_by for row in made}
    add_recorded_columns(
        "wounds", {"dealt_by": String()}, lambda row: {"dealt_by": causes.get(row["id"])}, nullable=True
    )
    op.execute(
        "UPDATE events SET data = json_set(data, '$.dealt_by', 'botched-surgery') WHERE kind IN ('critical', 'died') "
        f"AND action_id IN (SELECT action_id FROM ({operations}))"
    )


def upgrade() -> None:
    _add_requests()
    add_rule_tables(_rule_tables)
    rewrite_changes("characters", _with_care_not_ended)
    op.execute("UPDATE characters SET care = json_set(care, '$.ended', NULL)")
    add_recorded_column("campaign", "turns", JSON_COLUMN, {"round": 0, "done": [], "order": []})
    add_recorded_columns(
        "characters",
        {
            "body": String(),
            "npc_side": String(),
            "away": Boolean(),
            "series": String(),
            "shortfall": Integer(),
            "conditions": JSON_COLUMN,
        },
        _new_character_columns,
    )
    _add_what_dealt_wounds()
    add_recorded_column("sequelae", "prosthesis", JSON_COLUMN, None)
    op.create_table(
        "encounters",
        Column("id", Integer, primary_key=True),
        Column("name", String, nullable=False),
        Column("members", JSON_COLUMN, nullable=False),
    )
    add_recorded_column("game_sessions", "summary", String(), "")
    doer = "json_extract(data, '$.by_id')"
    op.execute(f"CREATE INDEX ix_events_doer ON events ({doer}) WHERE {doer} IS NOT NULL")
    op.add_column("actions", Column("struck_by", Integer))
    op.add_column("events", Column("replayed_by", Integer))
    op.add_column("events", Column("replaced_by", Integer))
