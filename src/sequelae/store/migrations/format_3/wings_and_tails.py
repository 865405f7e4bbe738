"""Migrate wings and tails, which counted as arms and legs in format 2, to body parts of their own."""

import tomllib
from pathlib import Path
from typing import TypedDict

from alembic import op
from sqlalchemy import JSON, column, select, table, update

from sequelae.store.migrations.rewriting import JsonObject

_ADDED = Path(__file__).with_name("wings_and_tails.toml")
_FORMER_PARTS = {"wing": "arm", "tail": "leg"}
_LOCATIONS = {"right-wing": "wing", "left-wing": "wing", "tail": "tail"}
_PLAIN_TYPES = {"slashing", "piercing", "blunt"}


class _Affliction(TypedDict, total=False):
    """The keys of a complication or of a sequela that this step uses."""

    parts: list[str]
    types: list[str]


class _Tables(TypedDict, total=False):
    """The keys of the rule tables, or of the house rules, that this step uses."""

    origins: dict[str, str]
    anatomy: dict[str, dict[str, str]]
    complications: dict[str, _Affliction]
    sequelae: dict[str, _Affliction]
    effects: JsonObject
    types: dict[str, dict[str, str]]
    catalogue: dict[str, dict[str, JsonObject]]
    armour: dict[str, list[str]]
    hit: dict[str, dict[str, int]]


def _set_by_game_file(tables: _Tables, key: str) -> bool:
    """Tell whether the campaign's game file sets that rule key, or any key under it."""
    return any(
        origin == "file" and f"{written}.".startswith(f"{key}.") for written, origin in tables["origins"].items()
    )


def _give_parts(tables: _Tables) -> None:
    for location, part in _LOCATIONS.items():
        row = tables["anatomy"].get(location)
        if row and row["part"] == _FORMER_PARTS[part] and not _set_by_game_file(tables, f"anatomy.{location}.part"):
            row["part"] = part


def _widen_afflictions(tables: _Tables) -> None:
    """Make each complication and sequela that suited both arms and legs suit wings and tails too."""
    for row in (*tables["complications"].values(), *tables["sequelae"].values()):
        if {"arm", "leg"} <= set(row.get("parts", ())):
            row["parts"] += [part for part in _FORMER_PARTS if part not in row["parts"]]


def _own_types(tables: _Tables, standard: list[str]) -> list[str]:
    """Return the game file's damage types that are like these standard ones. A type with no `like` is a plain blow."""
    is_plain = not _PLAIN_TYPES.isdisjoint(standard)
    return [key for key, row in tables["types"].items() if (row["like"] in standard if "like" in row else is_plain)]


def _add_sequelae(tables: _Tables, house_rules: _Tables, sequelae: dict[str, _Affliction], effects: JsonObject) -> None:
    """Add the new sequelae and their effects, except where the campaign already uses the key."""
    for key, row in sequelae.items():
        if key in tables["sequelae"] or key in house_rules.get("sequelae", {}):
            continue
        types = _own_types(tables, row["types"]) if "types" in tables and row["types"] else row["types"]
        if types or not row["types"]:
            tables["sequelae"][key] = row | {"types": types}
        if key in effects:
            tables["effects"][key] = effects[key]


def _add_prostheses(tables: _Tables, house_rules: _Tables, prostheses: dict[str, JsonObject]) -> None:
    catalogue = tables["catalogue"]["prostheses"]
    if not catalogue or _set_by_game_file(tables, "catalogue.prostheses"):
        return
    taken = {*catalogue, *house_rules.get("catalogue", {}).get("prostheses", {})}
    unarmoured: JsonObject = {"protection": [0] * len(tables["armour"].get("numbers", ()))}
    catalogue |= {key: unarmoured | row for key, row in prostheses.items() if key not in taken}


def _add_gravity_modifiers(tables: _Tables, house_rules: _Tables) -> None:
    """Give wings and tails the gravity modifiers that they had in Silicium as arms and legs."""
    modifiers = tables["hit"]["gravity_modifiers"]
    in_force = modifiers | house_rules.get("hit", {}).get("gravity_modifiers", {})
    for part, former in _FORMER_PARTS.items():
        modifiers.setdefault(part, in_force[former])
        tables["origins"][f"hit.gravity_modifiers.{part}"] = "house"


def add_wings_and_tails() -> None:
    """Change the campaign's own copy of the rule tables. Sequelae that characters already bear stay as they are."""
    added = tomllib.loads(_ADDED.read_text(encoding="utf-8"))
    connection = op.get_bind()
    rulebook = table("rulebook", column("game"), column("tables", JSON))
    campaign = table("campaign", column("overrides", JSON))
    house_rules: _Tables = connection.scalar(select(campaign.c.overrides)) or _Tables()
    for game, tables in connection.execute(select(rulebook)).all():
        family = game if game in added["effects"] else "file"
        _give_parts(tables)
        _widen_afflictions(tables)
        if tables["sequelae"]:
            _add_sequelae(tables, house_rules, added["sequelae"], added["effects"].get(game, {}))
        _add_prostheses(tables, house_rules, added["prostheses"][family])
        if game == "silicium":
            _add_gravity_modifiers(tables, house_rules)
        connection.execute(update(rulebook).values(tables=tables))
