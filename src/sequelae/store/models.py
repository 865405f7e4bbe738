"""The schema of a campaign file. A change here needs a migration, and the same field in the rules' state."""

from typing import Any, TypeVar, cast

from sqlalchemy import JSON, Column, Index, Table, text
from sqlalchemy.orm import InstrumentedAttribute
from sqlmodel import Field, SQLModel

T = TypeVar("T")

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
_BUSY_COLUMNS = (
    *("status", "points", "attributes", "skills", "notes", "secret", "care", "treatment", "exposures", "frozen_at"),
    *("wakes_at", "heart_fails_at", "revival_from", "dice_counts", "due_at", "period", "risk", "detail"),
    *("conditions", "shortfall"),
)
_BLANKED = ", ".join(f"'$.{column}', 0" for column in _BUSY_COLUMNS)
SHAPE = f"(before IS NULL) || table_name || row_id || coalesce(json_replace(after, {_BLANKED}), '')"
"""Changes of one shape write the same columns of the same row, so the last hides the others.

A column that is not blanked only makes more shapes, never a wrong answer.
"""


def _json(*, nullable: bool = False) -> Any:
    return Field(sa_type=JSON(none_as_null=True), nullable=nullable)


class Row(SQLModel):
    model_config = {"defer_build": True}

    id: int = Field(primary_key=True)


class RecordedRow(Row):
    """State, which only the recorder writes. A table comes after those that it refers to."""


class ItemRow(RecordedRow):
    """An item of the list that has its table's name: in its `Character` if it has a `character_id`, else in `World`.

    A `detail` column takes the item's fields that have no column of their own.
    """


class RulebookRow(Row, table=True):
    """What is fixed when the campaign is made."""

    __tablename__ = "rulebook"
    game: str
    seed: int
    tables: dict[str, Any] = _json()


class CampaignRow(RecordedRow, table=True):
    __tablename__ = "campaign"
    title: str
    clock: int
    fight_started_at: int | None
    attacks: int
    overrides: dict[str, Any] = _json()
    turns: dict[str, Any] = _json()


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
    attributes: dict[str, int] = _json()
    skills: dict[str, int] = _json()
    care: dict[str, Any] = _json()
    treatment: dict[str, Any] | None = _json(nullable=True)
    exposures: list[dict[str, Any]] = _json()
    frozen_at: int | None
    wakes_at: int | None
    heart_fails_at: int | None
    revival_from: int | None
    dice_key: str = Field(unique=True)
    dice_counts: dict[str, int] = _json()
    body: str
    npc_side: str
    away: bool
    series: str
    shortfall: int
    conditions: list[dict[str, Any]] = _json()


class ArmourRow(ItemRow, table=True):
    __tablename__ = "armour"
    character_id: int | None = Field(foreign_key="characters.id", index=True)
    """Null in the catalogue."""
    name: str
    covers: list[str] = _json()
    protection: list[int] = _json()
    against: dict[str, int] = _json()
    worn: bool


class WeaponRow(ItemRow, table=True):
    __tablename__ = "weapons"
    character_id: int | None = Field(foreign_key="characters.id", index=True)
    name: str
    options: dict[str, Any] = _json()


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
    detail: dict[str, Any] = _json()
    """What only this game's wounds have."""
    dealt_by: str | None


class SequelaRow(ItemRow, table=True):
    __tablename__ = "sequelae"
    character_id: int = Field(foreign_key="characters.id", index=True)
    number: int
    key: str
    location: str
    wound: int | None
    since: int
    removed_at: int | None
    effects: dict[str, int] = _json()
    label: str
    description: str
    prosthesis: dict[str, Any] | None = _json(nullable=True)


class EncounterRow(ItemRow, table=True):
    __tablename__ = "encounters"
    name: str
    members: list[list[int]] = _json()


class ActionRow(Row, table=True):
    """One transaction and one undo step. Actions are never deleted."""

    __tablename__ = "actions"
    __table_args__ = (Index("ix_actions_stack", "state", "undoable"),)
    kind: str = Field(index=True)
    request: dict[str, Any] = _json()
    author: str
    recorded_at: str
    session: int = Field(index=True)
    """The number of the last game session to have started; 0 before the first."""
    downtime: bool
    rerolls: int
    undoable: bool
    state: str
    """`done`; `undone`, while it can be redone; then `dropped`."""
    undone_by: str | None
    by_gm: bool = Field(sa_column_kwargs={"server_default": "1"})
    struck_by: int | None
    """The action that struck it out. It counts for as long as that one is done, as do the two marks of an event."""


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
    """No foreign key: undoing a character's creation leaves their events."""
    name: str
    wound: int | None
    data: dict[str, Any] = _json()
    rolls: list[dict[str, Any]] = _json()
    origin: str | None
    audience: str
    replayed_by: int | None
    """The striking-out that wrote it, by playing its action again."""
    replaced_by: int | None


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
    before: dict[str, Any] | None = _json(nullable=True)
    after: dict[str, Any] | None = _json(nullable=True)


class RequestRow(Row, table=True):
    """An action that is not done yet: a player has proposed it, or it awaits a player's die."""

    __tablename__ = "requests"
    kind: str
    author: str
    character_id: int | None
    action_kind: str
    action: dict[str, Any] = _json()
    moment: str
    """The time and the turn at which it was made."""
    basis: int
    """The last action before it, or before its first die."""
    state: str = Field(index=True)
    answers: dict[str, Any] = _json()
    roll: dict[str, Any] | None = _json(nullable=True)
    """The last one that was asked of a player."""
    cause: str
    """Why it has lapsed."""
    reason: str
    action_id: int | None = Field(foreign_key="actions.id")
    made_at: str


class SwitchRow(Row, table=True):
    __tablename__ = "switches"
    name: str = Field(unique=True)
    enabled: bool


class MessageRow(Row, table=True):
    __tablename__ = "messages"
    author: str
    from_gm: bool
    whisper: str | None
    text: str
    made_at: str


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


# Queries are built on these plain tables and columns: no session loads objects, and the ORM is slow to compile.
def table(which: str | type[Row]) -> Table:
    return METADATA.tables[which if isinstance(which, str) else str(which.__tablename__)]


def col(field: T) -> Column[T]:
    attribute = cast(InstrumentedAttribute[T], field)
    return cast(Column[T], table(cast(type[Row], attribute.class_)).c[attribute.key])
