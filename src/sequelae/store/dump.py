"""Every row of a campaign as plain data, and back. It knows no table by name, apart from the record of changes."""

import json
import math
import warnings
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import JSON, Connection, MetaData, Table, create_engine, insert, select
from sqlalchemy.exc import IntegrityError

from sequelae.i18n import _
from sequelae.store import file_format, models
from sequelae.store.mapping import Columns, Rows
from sequelae.text import is_plain, shortened

Dump = dict[str, list[Columns]]
"""Rows by table, in the order of their ids."""

_LARGEST_INTEGER = 2**63 - 1
_DEEPEST = 30
_ONE_LINE_COLUMNS = ("name", "title", "author", "undone_by")


class Unsound(Exception):
    """What is wrong with a dump, in the reader's language."""


def read_all(connection: Connection) -> Dump:
    return {
        table.name: [dict(row) for row in connection.execute(select(table).order_by(*table.primary_key)).mappings()]
        for table in models.METADATA.sorted_tables
    }


def load(connection: Connection, tables: Dump) -> None:
    """Fill an empty file of the present format."""
    _require_same_keys("tables", tables, models.METADATA.tables)
    for table in models.METADATA.sorted_tables:
        for index, row in enumerate(tables[table.name]):
            _check_row(f"{table.name}[{index}]", table.name, row, set(table.columns.keys()))
        _insert(connection, table, tables[table.name])


def upgraded(tables: Dump, version: int) -> Dump:
    """Rows of an older format, after the very migrations that a file of that format would go through."""
    from sequelae.store.migrations import run_migrations  # Alembic takes half a second to import.

    engine, old = create_engine("sqlite://"), MetaData()
    try:
        with engine.begin() as connection:
            run_migrations(connection, version)
            with warnings.catch_warnings(action="ignore"):  # About indexes on expressions, which are of no use here.
                old.reflect(connection, only=lambda name, _metadata: name in tables)
            _require_same_keys("tables", tables, old.tables)
            for table in old.sorted_tables:
                for column in table.columns:
                    if isinstance(column.type, JSON):
                        column.type = JSON(none_as_null=True)
                for index, row in enumerate(tables[table.name]):
                    _require_same_keys(f"{table.name}[{index}]", row, table.columns.keys())
                _insert(connection, table, tables[table.name])
            run_migrations(connection, file_format.FORMAT_VERSION)
            return read_all(connection)
    finally:
        engine.dispose()


def states(tables: Dump) -> Iterator[tuple[int, Rows]]:
    """The state at the end of each game session, now, and after every redo, with the last action to lead there.

    On the way, it checks that undoing any action would bring back what was there before it.
    """
    changes: dict[int, list[Columns]] = {}
    for index, change in enumerate(tables["changes"]):
        _check_change(f"changes[{index}]", change)
        changes.setdefault(change["action_id"], []).append(change)
    standing = [action for action in tables["actions"] if action["state"] != "dropped"]
    rows: Rows = {}
    for action, following in zip(standing, [*standing[1:], None], strict=True):
        for change in changes.get(action["id"], ()):
            key, before, after = (change["table_name"], change["row_id"]), change["before"], change["after"]
            found = rows.get(key)
            if action["undoable"] and before != (found and {column: found[column] for column in before or found}):
                raise Unsound(_("action {id} does not follow from those before it").format(id=action["id"]))
            if after is None:
                rows.pop(key, None)
            elif before is None or found:
                rows[key] = (found or {}) | after
        if not following or any(action[column] != following[column] for column in ("session", "downtime", "state")):
            yield action["id"], rows


def _insert(connection: Connection, table: Table, rows: list[Columns]) -> None:
    try:
        if rows:
            connection.execute(insert(table), rows)
    except IntegrityError as error:
        raise Unsound(_("rows of {table} clash ({detail})").format(table=table.name, detail=error.orig)) from error


def _require_same_keys(place: str, given: Any, wanted: Any) -> None:
    if missing := sorted(set(wanted) - set(given)):
        raise Unsound(_("{place} is missing").format(place=f"{place}.{missing[0]}"))
    if unknown := sorted(set(given) - set(wanted)):
        raise Unsound(_("{place} is unknown").format(place=f"{place}.{shortened(unknown[0])}"))


def wrong_value(place: str, value: object) -> Unsound:
    return Unsound(_("{place} cannot be {value}").format(place=place, value=shortened(json.dumps(value))))


@cache
def _validators(name: str) -> dict[str, Callable[..., Any]]:
    types: dict[str, Any] = {column: field.annotation for column, field in models.MODELS[name].model_fields.items()}
    return {column: TypeAdapter(kind).validate_python for column, kind in types.items()}


def _check_row(place: str, name: str, row: Columns, columns: set[str]) -> None:
    if row.keys() != columns:
        _require_same_keys(place, row, columns)
    for column, value in row.items():
        try:
            _validators(name)[column](value, strict=True)
        except ValidationError:
            raise wrong_value(f"{place}.{column}", value) from None
        too_large = isinstance(value, int) and abs(value) > _LARGEST_INTEGER
        broken_line = column in _ONE_LINE_COLUMNS and "\n" in (value or "")
        if too_large or broken_line or not _is_harmless(value):
            raise wrong_value(f"{place}.{column}", value)


def _is_harmless(value: object, depth: int = 0) -> bool:
    """Whether it is free of what a terminal would obey, and of what JSON cannot hold."""
    if isinstance(value, str):
        return is_plain(value.replace("\n", ""))
    if isinstance(value, dict | list):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return depth < _DEEPEST and all(_is_harmless(part, depth + 1) for part in parts)
    return not isinstance(value, float) or math.isfinite(value)


def _check_change(place: str, change: Columns) -> None:
    name, before, after = change["table_name"], change["before"], change["after"]
    if name not in models.RECORDED_TABLES:
        raise wrong_value(f"{place}.table_name", name)
    if not (before or after):
        raise wrong_value(f"{place}.after", after)
    whole = set(models.table(name).columns.keys()) - {"id"}
    columns = whole if before is None or after is None else whole & after.keys()
    for side in ("before", "after"):
        if change[side] is not None:
            _check_row(f"{place}.{side}", name, change[side], columns)
