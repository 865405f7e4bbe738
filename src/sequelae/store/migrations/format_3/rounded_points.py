"""Migrate characters' points. Format 3 rounds a game file's sum once, which can change their maximum."""

import math
import re
from fractions import Fraction
from typing import TypedDict

from alembic import op
from sqlalchemy import JSON, column, select, table, update

from sequelae.store.migrations.rewriting import JsonObject, rewrite_changes
from sequelae.text import fold

_TERM = re.compile(r"(?:(\d+) ?(?:[*×]|x ) ?)?([^\W\d]\w*)(?: ?(?:[*×]| x) ?(\d+))?(?: ?/ ?(\d+))?")


class _Tables(TypedDict, total=False):
    """The rule tables, or the house rules, that this step reads."""

    attributes: dict[str, dict[str, int]]
    points: dict[str, int | str]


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


def _defaults(*layers: _Tables) -> dict[str, int]:
    """Return the default of each attribute, with later tables overriding earlier ones."""
    defaults: dict[str, int] = {}
    for layer in layers:
        for key, row in layer.get("attributes", {}).items():
            defaults[key] = row.get("default", defaults.get(key, 0))
    return defaults


def keep_lost_points() -> None:
    """Adjust each character's points by the change in their maximum, in the current state and in the history.

    A character who had no points left still has none.
    """
    connection = op.get_bind()
    tables: _Tables = connection.scalar(select(table("rulebook", column("tables", JSON)))) or _Tables()
    house_rules: _Tables = connection.scalar(select(table("campaign", column("overrides", JSON)))) or _Tables()
    written = str((tables.get("points", {}) | house_rules.get("points", {})).get("maximum", ""))
    if "/" not in written:
        return
    characters = table("characters", column("id"), column("attributes", JSON), column("points"))
    defaults = _defaults(tables, house_rules)
    new_points: dict[int, dict[int, int]] = {}  # By character, then by old points.
    for character in connection.execute(select(characters)).all():
        if "points" in character.attributes:
            continue
        terms = _terms(written, defaults | character.attributes)
        old = max(1, sum(map(int, terms)))
        new = max(1, math.floor(sum(terms)))
        new_points[character.id] = {points: max(1, points + new - old) for points in range(1, old + 1)}
        points = new_points[character.id].get(character.points, character.points)
        connection.execute(update(characters).where(characters.c.id == character.id).values(points=points))

    def rewrite(character: int, row: JsonObject) -> JsonObject:
        old_points = row.get("points")
        if not isinstance(old_points, int) or old_points not in new_points.get(character, {}):
            return row
        return row | {"points": new_points[character][old_points]}

    rewrite_changes("characters", rewrite)
