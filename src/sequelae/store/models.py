"""The schema of a campaign file. A change here needs a migration, and a column of state needs a field in the rules.

The state and its history are Core tables, because their rows are never built as objects, and a mapped class is slow to
define. The plain tables are SQLModel classes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from types import NoneType, UnionType
from typing import Literal, get_args

from sqlalchemy import Boolean, Column, Connection, ForeignKey, Index, Integer, MetaData, String, Table, text
from sqlalchemy.schema import CreateTable
from sqlmodel import Field, Session, SQLModel

from sequelae.store.json_columns import Json, JsonObject, StructJson
from sequelae.store.request_data import AskedRoll, KeptAnswers

# SQLite uses an index on an expression only for a query that spells it alike.
LOCATION = "json_extract(data, '$.location')"
DAMAGE_TYPE = "json_extract(data, '$.type')"
SEQUELA = "json_extract(data, '$.sequela')"
DOER = "json_extract(data, '$.by_id')"
HELPER = "json_extract(after, '$.treatment.helper')"
OWNED_CHANGE = "character_id IS NOT NULL"
FIGHT_CHANGE = "json_type(after, '$.fight_started_at') IS NOT NULL"
RULES_CHANGE = "+table_name = 'campaign' AND json_extract(after, '$.title', '$.overrides') != '[null,null]'"
CAST_CHANGE = (
    "+table_name = 'characters' AND json_extract(after, '$.name', '$.presence', '$.hidden') != '[null,null,null]'"
)
_OFTEN_CHANGED = (
    *("status", "points", "attributes", "skills", "notes", "secret", "care", "treatment", "exposures", "frozen_at"),
    *("wakes_at", "crisis_due_at", "crisis_retry_from", "dice_counts", "due_at", "period", "risk", "detail"),
    *("conditions", "shortfall"),
)
_BLANKED = ", ".join(f"'$.{column}', 0" for column in _OFTEN_CHANGED)
SHAPE = f"(before IS NULL) || table_name || row_id || coalesce(json_replace(after, {_BLANKED}), '')"
"""An SQL expression that is equal for changes which write the same columns of the same row.

Among changes with the same shape, only the last one matters. If a column is missing from `_OFTEN_CHANGED`, there are
more distinct shapes, but the result is still correct.
"""


METADATA = SQLModel.metadata
_SQL_TYPES: dict[object, type] = {int: Integer, bool: Boolean, str: String}
_Role = Literal["state", "items", "history"]
"""What one of the recorder's tables holds: the state, the items of a list in the state, or the history of the state.

A table of items has the name of its list. The list belongs to a `Character` if the table has a `character_id`, and
otherwise to the `World`. If the table has a `detail` column, that column stores the item's fields that have no column
of their own.
"""


def timestamp(*, seconds_ago: int = 0) -> str:
    """Return the real time as it is stored: in UTC, to the second."""
    return (datetime.now(UTC) - timedelta(seconds=seconds_ago)).isoformat(timespec="seconds")


class Row(SQLModel):
    """A row of a plain table, which is part of the campaign and is exported, but is never undone."""

    model_config = {"defer_build": True, "arbitrary_types_allowed": True}

    id: int = Field(default=None, primary_key=True)
    """SQLite gives a new row its id when the row is flushed."""


def _column(
    name: str,
    value_type: object,
    *,
    foreign_key: str | None = None,
    index: bool = False,
    unique: bool = False,
    server_default: str | None = None,
) -> Column[object]:
    """Declare a column by the Python type of its values. Anything but a number, a flag or text is stored as JSON."""
    members = get_args(value_type) if isinstance(value_type, UnionType) else (value_type,)
    references = [ForeignKey(foreign_key)] if foreign_key else []
    return Column(
        name,
        _SQL_TYPES.get(members[0], Json),
        *references,
        nullable=NoneType in members,
        index=index,
        unique=unique,
        server_default=server_default,
        info={"value_type": value_type},
    )


def _table(name: str, *parts: Column[object] | Index, role: _Role) -> Table:
    """Declare a table that only the recorder writes, with an `id`. Declare it after those that it refers to."""
    row_id = Column("id", Integer, primary_key=True, info={"value_type": int})
    return Table(name, METADATA, row_id, *parts, info={"role": role})


class RulebookRow(Row, table=True):
    """The game, the seed and the rule tables, which are fixed when the campaign is made."""

    __tablename__ = "rulebook"
    game: str
    seed: int
    tables: JsonObject = Field(sa_type=Json)


CAMPAIGN_TABLE = _table(
    "campaign",
    _column("title", str),
    _column("clock", int),
    _column("fight_started_at", int | None),
    _column("attacks", int),
    _column("overrides", JsonObject),
    _column("turns", JsonObject),
    role="state",
)


GAME_SESSIONS = _table(
    "game_sessions",
    _column("number", int, unique=True),
    _column("title", str),
    _column("date", str),
    _column("notes", str),
    _column("started_at", int),
    _column("ended_at", int | None),
    _column("summary", str),
    role="state",
)


CHARACTERS = _table(
    "characters",
    _column("name", str),
    _column("npc", bool),
    _column("hidden", bool, index=True),
    _column("presence", str, index=True),
    _column("status", str),
    _column("points", int),
    _column("notes", str),
    _column("secret", str),
    _column("attributes", dict[str, int]),
    _column("skills", dict[str, int]),
    _column("care", JsonObject),
    _column("treatment", JsonObject | None),
    _column("exposures", list[JsonObject]),
    _column("frozen_at", int | None),
    _column("wakes_at", int | None),
    _column("crisis_due_at", int | None),
    _column("crisis_retry_from", int | None),
    _column("dice_key", str, unique=True),
    _column("dice_counts", dict[str, int]),
    _column("body", str),
    _column("npc_side", str),
    _column("away", bool),
    _column("series", str),
    _column("shortfall", int),
    _column("conditions", list[JsonObject]),
    _column("money", int),
    _column("xp", int),
    _column("incubations", list[JsonObject]),
    _column("crisis_dealer", JsonObject | None),
    _column("pronouns", str),
    _column("epitaph", str),
    _column("introduction", str),
    _column("usual_defence", str),
    _column("lists", dict[str, list[str]]),
    _column("tracks", dict[str, int]),
    _column("initiative", int | None),
    role="state",
)


ARMOUR = _table(
    "armour",
    # The owner, or None for a piece in the catalogue.
    _column("character_id", int | None, foreign_key="characters.id", index=True),
    _column("name", str),
    _column("covers", list[str]),
    _column("protection", list[int]),
    _column("against", dict[str, int]),
    _column("worn", bool),
    _column("wear", int),
    role="items",
)


ITEMS = _table(
    "items",
    _column("character_id", int, foreign_key="characters.id", index=True),
    _column("name", str),
    _column("count", int),
    _column("note", str),
    role="items",
)


WEAPONS = _table(
    "weapons",
    _column("character_id", int | None, foreign_key="characters.id", index=True),
    _column("name", str),
    _column("options", JsonObject),
    role="items",
)


WOUNDS = _table(
    "wounds",
    _column("character_id", int, foreign_key="characters.id", index=True),
    _column("number", int),
    _column("location", str),
    _column("type", str),
    _column("grade", str),
    _column("worst_grade", str),
    _column("state", str),
    _column("taken_at", int),
    _column("due_at", int | None),
    _column("period", int | None),
    _column("healed_at", int | None),
    _column("risk", int | None),
    _column("complication", str | None),
    _column("complication_text", str),
    _column("source", str | None),
    _column("description", str),
    # The fields that the game's subclass of `Wound` adds.
    _column("detail", JsonObject),
    _column("dealt_by", str | None),
    _column("complication_grave", bool),
    _column("neglect", int),
    _column("neglected_since", int | None),
    _column("remedy_from", int | None),
    _column("dealer", JsonObject | None),
    role="items",
)


SEQUELAE = _table(
    "sequelae",
    _column("character_id", int, foreign_key="characters.id", index=True),
    _column("number", int),
    _column("key", str),
    _column("location", str),
    _column("wound", int | None),
    _column("since", int),
    _column("removed_at", int | None),
    _column("effects", dict[str, int]),
    _column("label", str),
    _column("description", str),
    _column("prosthesis", JsonObject | None),
    _column("closed_wounds", list[int]),
    role="items",
)


ENCOUNTERS = _table(
    "encounters",
    _column("name", str),
    _column("members", list[list[int]]),
    role="items",
)


KEPT_NOTES = _table(
    "kept_notes",
    _column("title", str),
    _column("text", str),
    _column("secret", bool),
    _column("written_at", int),
    _column("due_at", int | None),
    _column("has_fallen_due", bool),
    Index("ix_kept_notes_coming", "has_fallen_due", "due_at"),
    role="items",
)


ACTIONS = _table(
    "actions",
    _column("kind", str, index=True),
    _column("request", JsonObject),
    _column("author", str),
    _column("recorded_at", str),
    # The number of the last game session to have started; 0 before the first.
    _column("session", int, index=True),
    _column("downtime", bool),
    _column("rerolls", int),
    _column("undoable", bool),
    # An action is `done`, or `undone` while it can still be redone, or `dropped` once it cannot.
    _column("state", str),
    _column("undone_by", str | None),
    _column("by_gm", bool, server_default="1"),
    # The id of the action that struck this one out. It is ignored if that action has been undone.
    _column("struck_by", int | None),
    Index("ix_actions_stack", "state", "undoable"),
    role="history",
)
"""The actions, each of which is one transaction and one undo step. They are never deleted."""


EVENTS = _table(
    "events",
    _column("action_id", int, foreign_key="actions.id", index=True),
    _column("kind", str),
    _column("at", int),
    # This is not a foreign key, because undoing a character's creation leaves their events.
    _column("character_id", int | None, index=True),
    _column("name", str),
    _column("wound", int | None),
    _column("data", JsonObject),
    _column("rolls", list[JsonObject]),
    _column("origin", str | None),
    _column("audience", str),
    # The id of the striking-out whose replay produced this event. The event is ignored if that action is undone.
    _column("replayed_by", int | None),
    # The id of the striking-out that replaced this event. The event is hidden unless that action is undone.
    _column("replaced_by", int | None),
    Index("ix_events_kind", "kind"),
    Index("ix_events_location", text(LOCATION), sqlite_where=text(f"{LOCATION} IS NOT NULL")),
    Index("ix_events_type", text(DAMAGE_TYPE), sqlite_where=text(f"{DAMAGE_TYPE} IS NOT NULL")),
    Index("ix_events_doer", text(DOER), sqlite_where=text(f"{DOER} IS NOT NULL")),
    Index("ix_events_wound", "character_id", "wound", sqlite_where=text("wound IS NOT NULL")),
    Index("ix_events_sequela", "character_id", text(SEQUELA), sqlite_where=text(f"{SEQUELA} IS NOT NULL")),
    role="history",
)


CHANGES = _table(
    "changes",
    _column("action_id", int, foreign_key="actions.id", index=True),
    _column("table_name", str),
    _column("row_id", int),
    _column("character_id", int | None, index=True),
    _column("before", JsonObject | None),
    _column("after", JsonObject | None),
    Index("ix_changes_row", "table_name", "row_id"),
    Index("ix_changes_shape", "character_id", text(SHAPE), "action_id", sqlite_where=text(OWNED_CHANGE)),
    Index("ix_changes_rules", "action_id", sqlite_where=text(RULES_CHANGE)),
    Index("ix_changes_fight", "action_id", sqlite_where=text(FIGHT_CHANGE)),
    Index("ix_changes_cast", "action_id", sqlite_where=text(CAST_CHANGE)),
    Index("ix_changes_helper", text(HELPER), "action_id", sqlite_where=text(f"{HELPER} IS NOT NULL")),
    role="history",
)
"""The net change of each row in each action: the columns that differ, or null for no row."""


RequestState = Literal["proposed", "waiting", "accepted", "rolling", "done", "declined", "withdrawn", "lapsed"]
"""The stage that a request has reached.

A request is `proposed` until a program running as the GM checks what players are allowed to do. It then becomes
`waiting` for the GM, or `accepted`. It is `rolling` while a player's die is awaited, then `accepted` again.
"""
LapseCause = Literal["", "refused", "moved-on", "rolls", "undone"]


class RequestRow(Row, table=True):
    """An action that is not done yet: a player has proposed it, or it awaits a player's die."""

    __tablename__ = "requests"
    kind: str
    author: str
    character_id: int | None
    action_kind: str
    action: JsonObject = Field(sa_type=Json)
    moment: str
    """The time and the turn at which the request was made."""
    basis: int
    """The id of the last action before the request was made, or before its first die."""
    state: RequestState = Field(sa_type=String, index=True)
    answers: KeptAnswers | None = Field(
        default=None, sa_column=Column(StructJson(KeptAnswers, never_null=True), nullable=False)
    )
    """The dice and decisions collected so far, or None if the action has not started."""
    roll: AskedRoll | None = Field(default=None, sa_column=Column(StructJson(AskedRoll)))
    """The last roll that was asked of a player."""
    cause: LapseCause = Field(default="", sa_type=String)
    """Why the request has lapsed, if it has."""
    reason: str = ""
    """The GM's reason for declining the request, or the refusal that made it lapse."""
    action_id: int | None = Field(default=None, foreign_key="actions.id")
    """The action that was recorded when the request was done."""
    made_at: str = Field(default_factory=timestamp)

    def lapse(self, cause: LapseCause, reason: str = "") -> None:
        """Close the request because it can no longer be done."""
        self.state = "lapsed"
        self.cause = cause
        self.reason = reason


class SwitchRow(Row, table=True):
    """A setting by which the GM controls what players may do for themselves."""

    __tablename__ = "switches"
    name: str = Field(unique=True)
    enabled: bool


class MessageRow(Row, table=True):
    """A line of table talk."""

    __tablename__ = "messages"
    author: str
    from_gm: bool
    whisper: str | None
    """The login of the guest who sends or receives the whisper, or None for a line to the whole table."""
    text: str
    """The words, or nothing once the line is deleted. The row stays, so that its id is never used again."""
    made_at: str = Field(default_factory=timestamp)
    listener: str | None = None
    """The login of the player who receives a whisper from another player, who is then the guest in `whisper`."""


class BookkeepingRow(SQLModel):
    """A row of a table that is about the file itself. Such a table is created when needed, and is never exported."""

    model_config = {"defer_build": True}
    metadata = MetaData()


class RevisionRow(BookkeepingRow, table=True):
    """The last migration that the file has had, as Alembic records it."""

    __tablename__ = "alembic_version"
    version_num: str = Field(primary_key=True, max_length=32)


class ClosedRow(BookkeepingRow, table=True):
    """When the campaign was closed. The table exists only in a closed campaign."""

    __tablename__ = "closed"
    at: str = Field(primary_key=True)


class WriteRow(BookkeepingRow, table=True):
    """A random number for one write, by which an open program tells its file from one that was copied over it."""

    __tablename__ = "writes"
    id: int = Field(default=None, primary_key=True)
    token: int


class WriteMarkRow(BookkeepingRow, table=True):
    """The random mark of the last write, which ties a rollback journal to its file."""

    __tablename__ = "last_write"
    id: int = Field(default=1, primary_key=True)
    mark: str


class SearchProgressRow(BookkeepingRow, table=True):
    """How many events the search index covers, and which version of the events' wording was indexed."""

    __tablename__ = "search_progress"
    id: int = Field(default=1, primary_key=True)
    edition: str
    last_event: int = 0


RECORDED_TABLES = tuple(name for name, found in METADATA.tables.items() if found.info.get("role") in ("state", "items"))
ITEM_TABLES = tuple(name for name in RECORDED_TABLES if METADATA.tables[name].info["role"] == "items")
OWNED_TABLES = tuple(name for name in ITEM_TABLES if "character_id" in METADATA.tables[name].columns)


def value_types(name: str) -> dict[str, object]:
    """Return the Python type of the values in each column of the campaign's table of that name."""
    for model in Row.__subclasses__():
        if model.__tablename__ == name:
            return {key: field.rebuild_annotation() for key, field in model.model_fields.items()}
    return {column.name: column.info["value_type"] for column in table(name).columns}


def table(which: str | type[SQLModel]) -> Table:
    """Return the Core table of a model, or the campaign's table of that name."""
    return METADATA.tables[which] if isinstance(which, str) else which.metadata.tables[str(which.__tablename__)]


def create_table(connection: Connection, model: type[BookkeepingRow]) -> None:
    """Create a bookkeeping table unless the file already has it."""
    connection.execute(CreateTable(table(model), if_not_exists=True))


@contextmanager
def session_on(connection: Connection) -> Iterator[Session]:
    """Open a session inside the connection's transaction, and flush it when the block ends.

    The session never commits: its changes are saved or lost with the rest of the transaction. The objects that it
    has loaded can still be read after the block.
    """
    with Session(connection, join_transaction_mode="rollback_only") as session:
        yield session
        session.flush()
