"""A step of format 3: characters gain money, experience and items, and armour gains wear."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, column, select, table, update
from sqlmodel import AutoString

from sequelae.store.json_columns import JsonObject
from sequelae.store.migrations.rewriting import (
    JSON_COLUMN,
    add_recorded_column,
    add_rule_tables,
    as_list,
    as_object,
    rewrite_changes,
)
from sequelae.text import fold

_SKILL_NAMES = {"money": ("money", "argent"), "xp": ("xp", "experience")}
"""The names, in either language, of the skills in which tables kept each of the new values."""


def _rules(game: str) -> JsonObject:
    currency = {"en": "credits", "fr": "crédits"} if game == "silicium" else {"en": "coins", "fr": "pièces"}
    rules: JsonObject = {
        "origins": {"possessions": "house", "rule.possessions": "house", "armour.wears": "house"},
        "armour": {"wears": False},
        "possessions": {"currency": dict(currency)},
    }
    if game == "silicium":
        as_object(rules["origins"])["hit.burst_ammunition"] = "house"
        rules["hit"] = {"burst_ammunition": 3}
    return rules


def _with_skills_moved(_character: int, row: JsonObject) -> JsonObject:
    """Return a character's columns with any skill called money or xp moved to the column of that name."""
    if "skills" not in row:
        return row
    skills = dict(as_object(row["skills"]))
    moved: JsonObject = {}
    for key, names in _SKILL_NAMES.items():
        skill = next((skill for name in names for skill in skills if fold(skill) == name), None)
        moved[key] = 0 if skill is None else skills.pop(skill)
    return row | moved | {"skills": skills}


def _move_skills_of_arrivals() -> None:
    """Move the skills in the stored actions that brought characters from another campaign, which may be replayed."""
    connection = op.get_bind()
    actions = table("actions", column("id"), column("kind"), column("request", JSON_COLUMN))
    arrivals = select(actions.c.id, actions.c.request).where(actions.c.kind == "arrive")
    for action, request in connection.execute(arrivals).all():
        for traveller in as_list(request["travellers"]):
            for row in map(as_list, as_list(as_object(traveller)["rows"])):
                if row[0] == "characters":
                    row[2] = _with_skills_moved(0, as_object(row[2]))
        connection.execute(update(actions).where(actions.c.id == action).values(request=request))


def add_possessions() -> None:
    op.create_table(
        "items",
        Column("id", Integer, primary_key=True),
        Column("character_id", Integer, ForeignKey("characters.id"), nullable=False, index=True),
        Column("name", AutoString, nullable=False),
        Column("count", Integer, nullable=False),
        Column("note", AutoString, nullable=False),
    )
    add_recorded_column("armour", "wear", Integer(), 0)
    add_recorded_column("characters", "money", Integer(), 0)
    add_recorded_column("characters", "xp", Integer(), 0)
    add_rule_tables(_rules)
    rewrite_changes("characters", _with_skills_moved)
    _move_skills_of_arrivals()
    connection = op.get_bind()
    characters = table("characters", column("id"), column("skills", JSON_COLUMN), column("money"), column("xp"))
    for character, skills in connection.execute(select(characters.c.id, characters.c.skills)).all():
        moved = _with_skills_moved(character, {"skills": skills})
        connection.execute(update(characters).where(characters.c.id == character).values(moved))
