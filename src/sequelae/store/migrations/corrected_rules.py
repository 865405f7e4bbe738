"""The steps of format 3 for its corrected rules: turns, conditions, care, penalties and durations."""

import re
from collections.abc import Callable
from typing import Any

from alembic import op
from sqlalchemy import JSON, column, select, table, update

from sequelae.store.migrations.rewriting import Columns, add_rule_tables, rewrite_changes, rewrite_rule_tables


def _rewrite_column(name: str, key: str, rewrite: Callable[[Any], Any]) -> None:
    """Pass a JSON column of a table of state through `rewrite`, in the table and in its recorded changes."""
    connection = op.get_bind()
    rows = table(name, column("id"), column(key, JSON))
    for row_id, value in connection.execute(select(rows)).all():
        connection.execute(update(rows).where(rows.c.id == row_id).values({key: rewrite(value)}))
    rewrite_changes(name, lambda _row_id, row: row | {key: rewrite(row[key])} if key in row else row)


def _game_id() -> str:
    return str(op.get_bind().exec_driver_sql("SELECT game FROM rulebook").scalar())


def complete_the_state_of_fights() -> None:
    """Add what turns, conditions and wounds now keep, and forget the care plans that have ended."""
    _rewrite_column("campaign", "turns", lambda turns: turns | {"left": []})
    timing = {"ends_after": [], "overdue": False}
    _rewrite_column("characters", "conditions", lambda conditions: [condition | timing for condition in conditions])
    _rewrite_column("characters", "care", lambda care: {key: care[key] for key in care if key != "ended"})
    _rewrite_column("wounds", "detail", lambda detail: detail | timing if "own_grade" in detail else detail)
    if _game_id() == "fer-et-verbe":
        _rewrite_column("wounds", "detail", lambda detail: detail | {"strained": False, "shattered": False})
        add_rule_tables(lambda _game: {"origins": {"fall.whole_metres": "ruling"}})


def _with_signed_bonuses(value: Any, game: str, key: str = "") -> Any:
    """In rule values, write with its plus each positive penalty that format 2 applied as a bonus."""
    if isinstance(value, dict):
        return {name: _with_signed_bonuses(item, game, f"{key}.{name}") for name, item in value.items()}
    wound_table = {"silicium": "gravity", "fer-et-verbe": "grades"}.get(game, "condition_presets")
    is_penalty = re.fullmatch(rf"\.(condition_presets|{wound_table})\.[^.]+\.penalty", key)
    return f"+{value}" if is_penalty and type(value) is int and value > 0 else value


def _as_days(duration: Any) -> Any:
    """Format 2 read `1d6 rounds` as a day and six rounds. A space keeps it from being read as dice."""
    return re.sub(r"(?<=[0-9][dD])(?=[0-9])", " ", duration) if isinstance(duration, str) else duration


def _with_its_old_meaning(kind: str, request: Columns, game: str) -> Columns:
    """Rewrite a stored action, which `void` may play again, so that format 3 reads it as format 2 did."""
    request = dict(request)
    if kind == "rules":
        request["values"] = _with_signed_bonuses(request["values"], game)
    if kind in ("add-condition", "correct-wound"):
        values = request["values"] = dict(request["values"])
        for key in values.keys() & {"lasts", "every", "next_in"}:
            values[key] = _as_days(values[key])
        penalty = str(values.get("penalty")).strip()
        if kind == "add-condition" and penalty[:1].isdigit():
            values["penalty"] = f"+{penalty}"
    for key in request.keys() & {"duration", "every", "since"}:
        request[key] = _as_days(request[key])
    if kind in ("batch", "downtime"):
        for key in request.keys() & {"actions", "plans", "decisions"}:
            request[key] = [
                inner and [inner[0], _with_its_old_meaning(inner[0], inner[1], game)] for inner in request[key]
            ]
    return request


def keep_the_meaning_of_penalties_and_durations() -> None:
    game = _game_id()
    rewrite_rule_tables(lambda _game, tables: _with_signed_bonuses(tables, game))
    _rewrite_column("campaign", "overrides", lambda overrides: _with_signed_bonuses(overrides, game))
    connection = op.get_bind()
    for name, kind_key, request_key in (("actions", "kind", "request"), ("requests", "action_kind", "action")):
        rows = table(name, column("id"), column(kind_key), column(request_key, JSON))
        for row_id, kind, request in connection.execute(select(rows)).all():
            rewritten = _with_its_old_meaning(kind, request, game)
            if rewritten != request:
                connection.execute(update(rows).where(rows.c.id == row_id).values({request_key: rewritten}))
