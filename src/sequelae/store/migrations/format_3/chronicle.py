"""A step of format 3: who dealt each harm, the wounds that an amputation closed, and how a character is told."""

from alembic import op
from sqlalchemy import column, select, table
from sqlmodel import AutoString

from sequelae.store.migrations.rewriting import (
    JSON_COLUMN,
    JsonObject,
    add_json_keys,
    add_recorded_column,
    add_recorded_columns,
)

_AMPUTATIONS = ("amputated-arm", "amputated-leg", "amputated-wing", "amputated-tail")
_wounds = table("wounds", *(column(name) for name in ("character_id", "number", "location", "healed_at")))


def _closed_wounds(sequela: JsonObject) -> JsonObject:
    """Return the wounds that an old amputation closed: the one that it names, and any that ended there with it."""
    culprit = sequela["wound"]
    if sequela["key"] not in _AMPUTATIONS or not isinstance(culprit, int):
        return {"closed_wounds": []}
    query = select(_wounds.c.number).where(
        _wounds.c.character_id == sequela["character_id"],
        _wounds.c.location == sequela["location"],
        _wounds.c.healed_at == sequela["since"],
    )
    numbers: set[int] = {culprit, *op.get_bind().scalars(query)}
    return {"closed_wounds": [*sorted(numbers)]}


def add_the_facts_of_the_chronicle() -> None:
    add_recorded_column("wounds", "dealer", JSON_COLUMN, None)
    add_recorded_column("characters", "crisis_dealer", JSON_COLUMN, None)
    add_recorded_columns("sequelae", {"closed_wounds": JSON_COLUMN}, _closed_wounds)
    add_json_keys("characters", "exposures", {"dealer": None})
    add_recorded_columns(
        "characters",
        {"pronouns": AutoString(), "epitaph": AutoString(), "introduction": AutoString()},
        lambda _row: {"pronouns": "", "epitaph": "", "introduction": ""},
    )
