"""A step of format 3: wings and tails, which counted as arms and legs, become parts of their own."""

import tomllib
from pathlib import Path
from typing import Any

from alembic import op
from sqlalchemy import JSON, column, select, table, update

Tables = dict[str, Any]

_ADDED = Path(__file__).with_name("format_3_wings_and_tails.toml")
_FORMER_PARTS = {"wing": "arm", "tail": "leg"}
_LOCATIONS = {"right-wing": "wing", "left-wing": "wing", "tail": "tail"}
_PLAIN_TYPES = {"slashing", "piercing", "blunt"}


def _file_says(tables: Tables, key: str) -> bool:
    """Whether the campaign's game file wrote that value or anything under it."""
    return any(
        origin == "file" and f"{written}.".startswith(f"{key}.") for written, origin in tables["origins"].items()
    )


def _give_parts(tables: Tables) -> None:
    for location, part in _LOCATIONS.items():
        row = tables["anatomy"].get(location)
        if row and row["part"] == _FORMER_PARTS[part] and not _file_says(tables, f"anatomy.{location}.part"):
            row["part"] = part


def _widen_afflictions(tables: Tables) -> None:
    """A complication or a sequela that suited both an arm and a leg suits any limb."""
    for row in (*tables["complications"].values(), *tables["sequelae"].values()):
        if {"arm", "leg"} <= set(row.get("parts", ())):
            row["parts"] += [part for part in _FORMER_PARTS if part not in row["parts"]]


def _own_types(tables: Tables, ours: list[str]) -> list[str]:
    """Return the damage types of a game file that are like these. One that is like none counts as a plain blow."""
    is_plain = not _PLAIN_TYPES.isdisjoint(ours)
    return [key for key, row in tables["types"].items() if (row["like"] in ours if "like" in row else is_plain)]


def _add_sequelae(tables: Tables, house_rules: Tables, sequelae: Tables, effects: Tables) -> None:
    """A key that the campaign has already given to a sequela of its own stays that sequela's."""
    for key, row in sequelae.items():
        if key in tables["sequelae"] or key in house_rules.get("sequelae", {}):
            continue
        types = _own_types(tables, row["types"]) if "types" in tables and row["types"] else row["types"]
        if types or not row["types"]:
            tables["sequelae"][key] = row | {"types": types}
        if key in effects:
            tables["effects"][key] = effects[key]


def _add_prostheses(tables: Tables, house_rules: Tables, prostheses: Tables) -> None:
    shelf = tables["catalogue"]["prostheses"]
    if not shelf or _file_says(tables, "catalogue.prostheses"):
        return
    taken = {*shelf, *house_rules.get("catalogue", {}).get("prostheses", {})}
    unarmoured = {"protection": [0] * len(tables["armour"].get("numbers", ()))}
    shelf |= {key: unarmoured | row for key, row in prostheses.items() if key not in taken}


def _add_gravity_modifiers(tables: Tables, house_rules: Tables) -> None:
    """In Silicium, a wing and a tail keep the modifiers that they had."""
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
    house_rules = connection.scalar(select(campaign.c.overrides)) or {}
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
