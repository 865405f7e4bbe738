"""A step of format 3: remedies, grave complications, the price and place of care, incubation, and kept notes."""

import re
import tomllib
from pathlib import Path

from alembic import op
from pydantic import JsonValue
from sqlalchemy import Boolean, Column, Integer
from sqlmodel import AutoString

from sequelae.store.json_columns import JsonObject
from sequelae.store.migrations.rewriting import (
    JSON_COLUMN,
    add_json_keys,
    add_recorded_column,
    add_recorded_columns,
    add_rule_tables,
    as_object,
    rewrite_rule_tables,
)

_CARE: JsonObject = {"place": "", "cost": 0, "payer": None, "treats": False, "supply": "", "doctor_away_until": None}


def _data() -> JsonObject:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _rules(game: str) -> JsonObject:
    return {
        "origins": {"places": "house", "rule.remedy": "house", "rule.care_cost": "house"},
        "afflictions": {"grave_slowdown": 3, "grave_risk": 20, "grave_after_days": 0, "retry_days": 2},
        **as_object(_data().get(game, {"places": {}})),
    }


def _supply_bonus(game: str, tables: JsonObject) -> int:
    """Return 2 for each ten results that the game's dice for tests can give."""
    if game in ("silicium", "fer-et-verbe"):
        return 20 if game == "silicium" else 2
    dice = re.fullmatch(r"([0-9]*)d([0-9]+)", str(as_object(tables["tests"])["dice"]))
    results = int(dice[1] or 1) * (int(dice[2]) - 1) + 1 if dice else 0
    return 2 * max(1, results // 10)


def _with_remedies(game: str, tables: JsonObject) -> JsonValue:
    remedies = as_object(_data()["remedies"])
    complications: JsonObject = {
        key: as_object(row) | as_object(remedies.get(key, {"remedy": "medicine"}))
        for key, row in as_object(tables["complications"]).items()
    }
    afflictions = as_object(tables["afflictions"]) | {"supply_bonus": _supply_bonus(game, tables)}
    return tables | {"complications": complications, "afflictions": afflictions}


def add_the_weeks_between_sessions() -> None:
    op.create_table(
        "kept_notes",
        Column("id", Integer, primary_key=True),
        Column("title", AutoString, nullable=False),
        Column("text", AutoString, nullable=False),
        Column("secret", Boolean, nullable=False),
        Column("written_at", Integer, nullable=False),
        Column("due_at", Integer),
        Column("has_fallen_due", Boolean, nullable=False),
    )
    op.create_index("ix_kept_notes_coming", "kept_notes", ["has_fallen_due", "due_at"])
    add_recorded_columns(
        "wounds",
        {"complication_grave": Boolean(), "neglect": Integer()},
        lambda _row: {"complication_grave": False, "neglect": 0},
    )
    add_recorded_column("wounds", "neglected_since", Integer(), None)
    add_recorded_column("wounds", "remedy_from", Integer(), None)
    add_recorded_column("characters", "incubations", JSON_COLUMN, [])
    add_json_keys("characters", "care", _CARE)
    add_json_keys("characters", "conditions", {"secret": False})
    add_rule_tables(_rules)
    rewrite_rule_tables(_with_remedies)
