"""A step of format 3: a game file's sum is rounded once, which can change the most points that a character has."""

import math
import re
from fractions import Fraction
from typing import Any

from alembic import op
from sqlalchemy import JSON, column, select, table, update

from sequelae.store.migrations.rewriting import Columns, rewrite_changes
from sequelae.text import fold

_TERM = re.compile(r"(?:(\d+) ?(?:[*×]|x ) ?)?([^\W\d]\w*)(?: ?(?:[*×]| x) ?(\d+))?(?: ?/ ?(\d+))?")


def _terms(written: str, attributes: dict[str, int]) -> list[Fraction]:
    """Return the exact value of each term of a sum that format 2 accepted."""
    values = {fold(key): value for key, value in attributes.items()}
    text = fold(written).replace("−", "-").replace("–", "-")
    terms = []
    for sign, term in re.findall(r"([+-]?) ?([^+-]+)", text):
        if found := _TERM.fullmatch(term.strip()):
            before, word, after, divisor = found.groups("1")
            terms.append(Fraction(int(sign + before) * int(after) * values[word], int(divisor)))
        else:
            terms.append(Fraction(int(sign + term.strip())))
    return terms


def _defaults(*layers: dict[str, Any]) -> dict[str, int]:
    """Return the default of each attribute, as the last of these tables to give one has it."""
    defaults: dict[str, int] = {}
    for layer in layers:
        for key, row in layer.get("attributes", {}).items():
            defaults[key] = row.get("default", defaults.get(key, 0))
    return defaults


def keep_lost_points() -> None:
    """Move each character's points with their maximum, now and in the past. Whoever had none still has none."""
    connection = op.get_bind()
    tables = connection.scalar(select(table("rulebook", column("tables", JSON)))) or {}
    house_rules = connection.scalar(select(table("campaign", column("overrides", JSON)))) or {}
    written = str((tables.get("points", {}) | house_rules.get("points", {})).get("maximum", ""))
    if "/" not in written:
        return
    characters = table("characters", column("id"), column("attributes", JSON), column("points"))
    defaults = _defaults(tables, house_rules)
    moved: dict[int, dict[int, int]] = {}
    for character in connection.execute(select(characters)).all():
        if "points" in character.attributes:
            continue
        terms = _terms(written, defaults | character.attributes)
        old = max(1, sum(map(int, terms)))
        new = max(1, math.floor(sum(terms)))
        moved[character.id] = {points: max(1, points + new - old) for points in range(1, old + 1)}
        points = moved[character.id].get(character.points, character.points)
        connection.execute(update(characters).where(characters.c.id == character.id).values(points=points))

    def rewrite(character: int, row: Columns) -> Columns:
        if row.get("points") not in moved.get(character, {}):
            return row
        return row | {"points": moved[character][row["points"]]}

    rewrite_changes("characters", rewrite)
