"""Format 1: the first tables."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, String
from sqlalchemy.schema import SchemaItem

from sequelae.store.migrations.rewriting import ColumnType

revision = "0001"
down_revision = None


def _required(name: str, column_type: type[ColumnType], *keys: ForeignKey, unique: bool = False) -> SchemaItem:
    return Column(name, column_type, *keys, nullable=False, unique=unique)


def _table(name: str, *columns: SchemaItem) -> None:
    op.create_table(name, Column("id", Integer, primary_key=True), *columns)


def upgrade() -> None:
    op.execute(f"PRAGMA application_id = {int.from_bytes(b'Sequ', 'big')}")
    _table(
        "rulebook",
        _required("game", String),
        _required("seed", Integer),
        _required("tables", JSON),
    )
    _table(
        "campaign",
        _required("title", String),
        _required("clock", Integer),
        Column("fight_started_at", Integer),
        _required("attacks", Integer),
        _required("overrides", JSON),
    )
    _table(
        "game_sessions",
        _required("number", Integer, unique=True),
        _required("title", String),
        _required("date", String),
        _required("notes", String),
        _required("started_at", Integer),
        Column("ended_at", Integer),
    )
    _table(
        "characters",
        _required("name", String),
        _required("npc", Boolean),
        _required("hidden", Boolean),
        _required("presence", String),
        _required("status", String),
        _required("points", Integer),
        _required("notes", String),
        _required("secret", String),
        _required("attributes", JSON),
        _required("skills", JSON),
        _required("care", JSON),
        Column("treatment", JSON),
        _required("exposures", JSON),
        Column("frozen_at", Integer),
        Column("wakes_at", Integer),
        Column("heart_fails_at", Integer),
        Column("revival_from", Integer),
        _required("dice_key", String, unique=True),
        _required("dice_counts", JSON),
    )
    op.create_index("ix_characters_presence", "characters", ["presence"])
    op.create_index("ix_characters_hidden", "characters", ["hidden"])
    _table(
        "armour",
        Column("character_id", Integer, ForeignKey("characters.id")),
        _required("name", String),
        _required("covers", JSON),
        _required("protection", JSON),
        _required("against", JSON),
        _required("worn", Boolean),
    )
    op.create_index("ix_armour_character_id", "armour", ["character_id"])
    _table(
        "weapons",
        Column("character_id", Integer, ForeignKey("characters.id")),
        _required("name", String),
        _required("options", JSON),
    )
    op.create_index("ix_weapons_character_id", "weapons", ["character_id"])
    _table(
        "wounds",
        _required("character_id", Integer, ForeignKey("characters.id")),
        _required("number", Integer),
        _required("location", String),
        _required("type", String),
        _required("grade", String),
        _required("worst_grade", String),
        _required("state", String),
        _required("taken_at", Integer),
        Column("due_at", Integer),
        Column("period", Integer),
        Column("healed_at", Integer),
        Column("risk", Integer),
        Column("complication", String),
        _required("complication_text", String),
        Column("source", String),
        _required("description", String),
        _required("detail", JSON),
    )
    op.create_index("ix_wounds_character_id", "wounds", ["character_id"])
    _table(
        "sequelae",
        _required("character_id", Integer, ForeignKey("characters.id")),
        _required("number", Integer),
        _required("key", String),
        _required("location", String),
        Column("wound", Integer),
        _required("since", Integer),
        Column("removed_at", Integer),
        _required("effects", JSON),
        _required("label", String),
        _required("description", String),
    )
    op.create_index("ix_sequelae_character_id", "sequelae", ["character_id"])
    _table(
        "actions",
        _required("kind", String),
        _required("request", JSON),
        _required("author", String),
        _required("recorded_at", String),
        _required("session", Integer),
        _required("downtime", Boolean),
        _required("rerolls", Integer),
        _required("undoable", Boolean),
        _required("state", String),
        Column("undone_by", String),
    )
    op.create_index("ix_actions_kind", "actions", ["kind"])
    op.create_index("ix_actions_session", "actions", ["session"])
    op.create_index("ix_actions_stack", "actions", ["state", "undoable"])
    _table(
        "events",
        _required("action_id", Integer, ForeignKey("actions.id")),
        _required("kind", String),
        _required("at", Integer),
        Column("character_id", Integer),
        _required("name", String),
        Column("wound", Integer),
        _required("data", JSON),
        _required("rolls", JSON),
        Column("origin", String),
        _required("audience", String),
    )
    op.create_index("ix_events_action_id", "events", ["action_id"])
    op.create_index("ix_events_character_id", "events", ["character_id"])
    _table(
        "changes",
        _required("action_id", Integer, ForeignKey("actions.id")),
        _required("table_name", String),
        _required("row_id", Integer),
        Column("character_id", Integer),
        Column("before", JSON),
        Column("after", JSON),
    )
    op.create_index("ix_changes_action_id", "changes", ["action_id"])
    op.create_index("ix_changes_character_id", "changes", ["character_id"])
    op.create_index("ix_changes_row", "changes", ["table_name", "row_id"])
    _archive_indexes()


def _archive_indexes() -> None:
    op.create_index("ix_events_kind", "events", ["kind"])
    location, kind, sequela = (f"json_extract(data, '$.{key}')" for key in ("location", "type", "sequela"))
    helper = "json_extract(after, '$.treatment.helper')"
    rules = "json_extract(after, '$.title', '$.overrides') != '[null,null]'"
    cast = "json_extract(after, '$.name', '$.presence', '$.hidden') != '[null,null,null]'"
    busy = "status points attributes skills notes secret care treatment exposures frozen_at wakes_at heart_fails_at"
    busy += " revival_from dice_counts due_at period risk detail"
    blanked = ", ".join(f"'$.{column}', 0" for column in busy.split())
    shape = f"(before IS NULL) || table_name || row_id || coalesce(json_replace(after, {blanked}), '')"
    for index in (
        f"ix_events_location ON events ({location}) WHERE {location} IS NOT NULL",
        f"ix_events_type ON events ({kind}) WHERE {kind} IS NOT NULL",
        "ix_events_wound ON events (character_id, wound) WHERE wound IS NOT NULL",
        f"ix_events_sequela ON events (character_id, {sequela}) WHERE {sequela} IS NOT NULL",
        f"ix_changes_shape ON changes (character_id, {shape}, action_id) WHERE character_id IS NOT NULL",
        f"ix_changes_rules ON changes (action_id) WHERE +table_name = 'campaign' AND {rules}",
        "ix_changes_fight ON changes (action_id) WHERE json_type(after, '$.fight_started_at') IS NOT NULL",
        f"ix_changes_cast ON changes (action_id) WHERE +table_name = 'characters' AND {cast}",
        f"ix_changes_helper ON changes ({helper}, action_id) WHERE {helper} IS NOT NULL",
    ):
        op.execute(f"CREATE INDEX {index}")
