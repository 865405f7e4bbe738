"""Migrate what the corrected rules of format 3 store or read differently: turns, conditions, care and durations."""

import re

from alembic import op
from pydantic import JsonValue
from sqlalchemy import JSON, column, select, table, update

from sequelae.store.migrations.rewriting import (
    JsonObject,
    add_json_keys,
    add_rule_tables,
    as_list,
    as_object,
    game_id,
    rewrite_json_column,
    rewrite_rule_tables,
)

_TIMING: JsonObject = {"ends_after": [], "overdue": False}


def _without_ended(care: JsonValue) -> JsonValue:
    return {key: value for key, value in as_object(care).items() if key != "ended"}


def _with_timing(detail: JsonValue) -> JsonValue:
    """Add the timing keys to a wound of a game file, which is known by its `own_grade`."""
    fields = as_object(detail)
    return fields | _TIMING if "own_grade" in fields else fields


def complete_the_state_of_fights() -> None:
    """Add what turns, conditions and wounds now keep, and forget the care plans that have ended."""
    add_json_keys("campaign", "turns", {"left": []})
    add_json_keys("characters", "conditions", _TIMING)
    rewrite_json_column("characters", "care", _without_ended)
    rewrite_json_column("wounds", "detail", _with_timing)
    if game_id() == "fer-et-verbe":
        add_json_keys("wounds", "detail", {"strained": False, "shattered": False})
        add_rule_tables(lambda _game: {"origins": {"fall.whole_metres": "ruling"}})


def _with_signed_bonuses(value: JsonValue, game: str, key: str = "") -> JsonValue:
    """Return rule values with a plus sign on each positive penalty, which format 2 applied as a bonus."""
    if isinstance(value, dict):
        return {name: _with_signed_bonuses(item, game, f"{key}.{name}") for name, item in value.items()}
    wound_table = {"silicium": "gravity", "fer-et-verbe": "grades"}.get(game, "condition_presets")
    is_penalty = re.fullmatch(rf"\.(condition_presets|{wound_table})\.[^.]+\.penalty", key)
    return f"+{value}" if is_penalty and type(value) is int and value > 0 else value


def _as_days(duration: JsonValue) -> JsonValue:
    """Turn `1d6 rounds` into `1d 6 rounds`. Format 2 read it as a day and six rounds, and format 3 reads it as dice."""
    return re.sub(r"(?<=[0-9][dD])(?=[0-9])", " ", duration) if isinstance(duration, str) else duration


def _with_old_meaning(kind: str, stored: JsonValue, game: str) -> JsonObject:
    """Rewrite a stored action, which `void` may play again, so that format 3 reads it as format 2 did."""
    request = dict(as_object(stored))
    if kind == "rules":
        request["values"] = _with_signed_bonuses(request["values"], game)
    if kind in ("add-condition", "correct-wound"):
        values = dict(as_object(request["values"]))
        for key in values.keys() & {"lasts", "every", "next_in"}:
            values[key] = _as_days(values[key])
        penalty = str(values.get("penalty")).strip()
        if kind == "add-condition" and penalty[:1].isdigit():
            values["penalty"] = f"+{penalty}"
        request["values"] = values
    for key in request.keys() & {"duration", "every", "since"}:
        request[key] = _as_days(request[key])
    if kind in ("batch", "downtime"):
        for key in request.keys() & {"actions", "plans", "decisions"}:
            request[key] = [_nested_with_old_meaning(nested, game) for nested in as_list(request[key])]
    return request


def _nested_with_old_meaning(nested: JsonValue, game: str) -> JsonValue:
    """Rewrite an action that another holds as `[kind, request]`. A decision to do nothing is null."""
    if not nested:
        return nested
    kind, request = as_list(nested)
    return [kind, _with_old_meaning(str(kind), request, game)]


def keep_the_meaning_of_penalties_and_durations() -> None:
    """Rewrite the penalties and durations that format 3 would read otherwise, in rules, actions and requests."""
    game = game_id()
    rewrite_rule_tables(lambda _game, tables: _with_signed_bonuses(tables, game))
    rewrite_json_column("campaign", "overrides", lambda overrides: _with_signed_bonuses(overrides, game))
    connection = op.get_bind()
    for name, kind_key, request_key in (("actions", "kind", "request"), ("requests", "action_kind", "action")):
        rows = table(name, column("id"), column(kind_key), column(request_key, JSON))
        for row_id, kind, request in connection.execute(select(rows)).all():
            rewritten = _with_old_meaning(kind, request, game)
            if rewritten != request:
                connection.execute(update(rows).where(rows.c.id == row_id).values({request_key: rewritten}))
