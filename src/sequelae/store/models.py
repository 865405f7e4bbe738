"""The schema of a campaign file. A change here needs a migration, and a column of state needs a field in the rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Literal

from sqlalchemy import Column, Connection, Index, MetaData, String, Table, text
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


def timestamp(*, seconds_ago: int = 0) -> str:
    """Return the real time as it is stored: in UTC, to the second."""
    return (datetime.now(UTC) - timedelta(seconds=seconds_ago)).isoformat(timespec="seconds")


class Row(SQLModel):
    """A row of one of the tables that make up a campaign, all of which are exported."""

    model_config = {"defer_build": True, "arbitrary_types_allowed": True}

    id: int = Field(default=None, primary_key=True)
    """SQLite gives a new row its id when the row is flushed."""


class RecordedRow(Row):
    """A row of state, which only the recorder writes. Declare a table after those that it refers to."""


class ItemRow(RecordedRow):
    """An item of a list in the state. The table has the name of the list.

    The list belongs to a `Character` if the row has a `character_id`, and otherwise to the `World`. If the table has a
    `detail` column, that column stores the item's fields that have no column of their own.
    """


class RulebookRow(Row, table=True):
    """The game, the seed and the rule tables, which are fixed when the campaign is made."""

    __tablename__ = "rulebook"
    game: str
    seed: int
    tables: JsonObject = Field(sa_type=Json)


class CampaignRow(RecordedRow, table=True):
    __tablename__ = "campaign"
    title: str
    clock: int
    fight_started_at: int | None
    attacks: int
    overrides: JsonObject = Field(sa_type=Json)
    turns: JsonObject = Field(sa_type=Json)


class SessionRow(RecordedRow, table=True):
    __tablename__ = "game_sessions"
    number: int = Field(unique=True)
    title: str
    date: str
    notes: str
    started_at: int
    ended_at: int | None
    summary: str


class CharacterRow(RecordedRow, table=True):
    __tablename__ = "characters"
    name: str
    npc: bool
    hidden: bool = Field(index=True)
    presence: str = Field(index=True)
    status: str
    points: int
    notes: str
    secret: str
    attributes: dict[str, int] = Field(sa_type=Json)
    skills: dict[str, int] = Field(sa_type=Json)
    care: JsonObject = Field(sa_type=Json)
    treatment: JsonObject | None = Field(sa_type=Json)
    exposures: list[JsonObject] = Field(sa_type=Json)
    frozen_at: int | None
    wakes_at: int | None
    crisis_due_at: int | None
    crisis_retry_from: int | None
    dice_key: str = Field(unique=True)
    dice_counts: dict[str, int] = Field(sa_type=Json)
    body: str
    npc_side: str
    away: bool
    series: str
    shortfall: int
    conditions: list[JsonObject] = Field(sa_type=Json)
    money: int
    xp: int
    incubations: list[JsonObject] = Field(sa_type=Json)
    crisis_dealer: JsonObject | None = Field(sa_type=Json)
    pronouns: str
    epitaph: str
    introduction: str
    usual_defence: str
    lists: dict[str, list[str]] = Field(sa_type=Json)
    tracks: dict[str, int] = Field(sa_type=Json)
    initiative: int | None


class ArmourRow(ItemRow, table=True):
    __tablename__ = "armour"
    character_id: int | None = Field(foreign_key="characters.id", index=True)
    """The owner, or None for a piece in the catalogue."""
    name: str
    covers: list[str] = Field(sa_type=Json)
    protection: list[int] = Field(sa_type=Json)
    against: dict[str, int] = Field(sa_type=Json)
    worn: bool
    wear: int


class CarriedItemRow(ItemRow, table=True):
    __tablename__ = "items"
    character_id: int = Field(foreign_key="characters.id", index=True)
    name: str
    count: int
    note: str


class WeaponRow(ItemRow, table=True):
    __tablename__ = "weapons"
    character_id: int | None = Field(foreign_key="characters.id", index=True)
    name: str
    options: JsonObject = Field(sa_type=Json)


class WoundRow(ItemRow, table=True):
    __tablename__ = "wounds"
    character_id: int = Field(foreign_key="characters.id", index=True)
    number: int
    location: str
    type: str
    grade: str
    worst_grade: str
    state: str
    taken_at: int
    due_at: int | None
    period: int | None
    healed_at: int | None
    risk: int | None
    complication: str | None
    complication_text: str
    source: str | None
    description: str
    detail: JsonObject = Field(sa_type=Json)
    """The fields that the game's subclass of `Wound` adds."""
    dealt_by: str | None
    complication_grave: bool
    neglect: int
    neglected_since: int | None
    remedy_from: int | None
    dealer: JsonObject | None = Field(sa_type=Json)


class SequelaRow(ItemRow, table=True):
    __tablename__ = "sequelae"
    character_id: int = Field(foreign_key="characters.id", index=True)
    number: int
    key: str
    location: str
    wound: int | None
    since: int
    removed_at: int | None
    effects: dict[str, int] = Field(sa_type=Json)
    label: str
    description: str
    prosthesis: JsonObject | None = Field(sa_type=Json)
    closed_wounds: list[int] = Field(sa_type=Json)


class EncounterRow(ItemRow, table=True):
    __tablename__ = "encounters"
    name: str
    members: list[list[int]] = Field(sa_type=Json)


class KeptNoteRow(ItemRow, table=True):
    __tablename__ = "kept_notes"
    __table_args__ = (Index("ix_kept_notes_coming", "has_fallen_due", "due_at"),)
    title: str
    text: str
    secret: bool
    written_at: int
    due_at: int | None
    has_fallen_due: bool


class ActionRow(Row, table=True):
    """An action, which is one transaction and one undo step. Actions are never deleted."""

    __tablename__ = "actions"
    __table_args__ = (Index("ix_actions_stack", "state", "undoable"),)
    kind: str = Field(index=True)
    request: JsonObject = Field(sa_type=Json)
    author: str
    recorded_at: str
    session: int = Field(index=True)
    """The number of the last game session to have started; 0 before the first."""
    downtime: bool
    rerolls: int
    undoable: bool
    state: str
    """An action is `done`, or `undone` while it can still be redone, or `dropped` once it cannot."""
    undone_by: str | None
    by_gm: bool = Field(sa_column_kwargs={"server_default": "1"})
    struck_by: int | None
    """The id of the action that struck this one out. It is ignored if that action has been undone."""


class EventRow(Row, table=True):
    __tablename__ = "events"
    __table_args__ = (
        Index("ix_events_kind", "kind"),
        Index("ix_events_location", text(LOCATION), sqlite_where=text(f"{LOCATION} IS NOT NULL")),
        Index("ix_events_type", text(DAMAGE_TYPE), sqlite_where=text(f"{DAMAGE_TYPE} IS NOT NULL")),
        Index("ix_events_doer", text(DOER), sqlite_where=text(f"{DOER} IS NOT NULL")),
        Index("ix_events_wound", "character_id", "wound", sqlite_where=text("wound IS NOT NULL")),
        Index("ix_events_sequela", "character_id", text(SEQUELA), sqlite_where=text(f"{SEQUELA} IS NOT NULL")),
    )
    action_id: int = Field(foreign_key="actions.id", index=True)
    kind: str
    at: int
    character_id: int | None = Field(index=True)
    """This is not a foreign key, because undoing a character's creation leaves their events."""
    name: str
    wound: int | None
    data: JsonObject = Field(sa_type=Json)
    rolls: list[JsonObject] = Field(sa_type=Json)
    origin: str | None
    audience: str
    replayed_by: int | None
    """The id of the striking-out whose replay produced this event. The event is ignored if that action is undone."""
    replaced_by: int | None
    """The id of the striking-out that replaced this event. The event is hidden unless that action is undone."""


class ChangeRow(Row, table=True):
    """The net change of one row in one action: the columns that differ, or null for no row."""

    __tablename__ = "changes"
    __table_args__ = (
        Index("ix_changes_row", "table_name", "row_id"),
        Index("ix_changes_shape", "character_id", text(SHAPE), "action_id", sqlite_where=text(OWNED_CHANGE)),
        Index("ix_changes_rules", "action_id", sqlite_where=text(RULES_CHANGE)),
        Index("ix_changes_fight", "action_id", sqlite_where=text(FIGHT_CHANGE)),
        Index("ix_changes_cast", "action_id", sqlite_where=text(CAST_CHANGE)),
        Index("ix_changes_helper", text(HELPER), "action_id", sqlite_where=text(f"{HELPER} IS NOT NULL")),
    )
    action_id: int = Field(foreign_key="actions.id", index=True)
    table_name: str
    row_id: int
    character_id: int | None = Field(index=True)
    before: JsonObject | None = Field(sa_type=Json)
    after: JsonObject | None = Field(sa_type=Json)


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


METADATA = SQLModel.metadata
MODELS: dict[str, type[Row]] = {
    str(model.__tablename__): model
    for base in (Row, RecordedRow, ItemRow)
    for model in base.__subclasses__()
    if model.model_config.get("table")
}
RECORDED_TABLES = tuple(name for name in METADATA.tables if issubclass(MODELS[name], RecordedRow))
ITEM_TABLES = tuple(name for name in RECORDED_TABLES if issubclass(MODELS[name], ItemRow))
OWNED_TABLES = tuple(name for name in ITEM_TABLES if "character_id" in MODELS[name].model_fields)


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
