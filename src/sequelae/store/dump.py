"""A dump is every row of a campaign as plain data. This module reads one, checks one, and fills a file from one."""

import json
import math
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypedDict, cast

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import JSON, ColumnClause, Connection, MetaData, Table, TableClause, create_engine, insert, select
from sqlalchemy.exc import IntegrityError

from sequelae.i18n import _
from sequelae.store import file_format, models
from sequelae.store.json_columns import Json, JsonObject, StructJson
from sequelae.store.mapping import Rows
from sequelae.text import is_plain, shortened

Dump = dict[str, list[JsonObject]]
"""The rows of each table, in the order of their ids."""

_LARGEST_INTEGER = 2**63 - 1
_DEEPEST = 30
_ONE_LINE_COLUMNS = ("name", "title", "author", "undone_by")


class Unsound(Exception):
    """A dump is not valid. The message says why, in the reader's language."""


class DumpedAction(TypedDict):
    """The columns of a row of `actions` that the checks read, once `load` has validated it."""

    id: int
    kind: str
    request: JsonObject
    session: int
    downtime: bool
    undoable: bool
    state: str


class _DumpedChange(TypedDict):
    """The columns of a row of `changes` that the checks read, once `load` has validated it."""

    action_id: int
    table_name: str
    row_id: int
    before: JsonObject | None
    after: JsonObject | None


def ids_of(rows: list[JsonObject]) -> list[int]:
    """Return the ids of rows that `load` has accepted."""
    return [cast(int, row["id"]) for row in rows]


def actions_of(tables: Dump) -> list[DumpedAction]:
    """Return the actions of a dump that `load` has accepted."""
    return cast(list[DumpedAction], tables["actions"])


def _as_plain_data(table: Table) -> TableClause:
    """Return a table whose JSON columns all read and write plain JSON, rather than structs."""
    types = {name: found.type for name, found in table.columns.items()}
    columns = (
        ColumnClause(name, Json() if isinstance(kind, JSON | StructJson) else kind) for name, kind in types.items()
    )
    return TableClause(table.name, *columns)


def read_all(connection: Connection) -> Dump:
    return {
        table.name: [dict(row) for row in connection.execute(select(table).order_by(table.c.id)).mappings()]
        for table in map(_as_plain_data, models.METADATA.sorted_tables)
    }


def load(connection: Connection, tables: Dump) -> None:
    """Check each row of a dump, and insert it into an empty file of the present format."""
    _require_same_keys("tables", tables, models.METADATA.tables)
    for table in models.METADATA.sorted_tables:
        for index, row in enumerate(tables[table.name]):
            _check_row(f"{table.name}[{index}]", table.name, row, set(table.columns.keys()))
        _insert(connection, table, tables[table.name])


def upgraded(tables: Dump, version: int) -> Dump:
    """Return a dump of an older format in the present one, by the same migrations as a file would go through."""
    from sequelae.store.migrations import run_migrations  # Alembic takes half a second to import.

    engine = create_engine("sqlite://")
    old = MetaData()
    try:
        with engine.begin() as connection:
            run_migrations(connection, version)
            with warnings.catch_warnings(action="ignore"):  # About indexes on expressions, which are of no use here.
                old.reflect(connection, only=lambda name, _metadata: name in tables)
            _require_same_keys("tables", tables, old.tables)
            for table in old.sorted_tables:
                for index, row in enumerate(tables[table.name]):
                    _require_same_keys(f"{table.name}[{index}]", row, table.columns.keys())
                _insert(connection, table, tables[table.name])
            run_migrations(connection, file_format.FORMAT_VERSION)
            return read_all(connection)
    finally:
        engine.dispose()


def states(tables: Dump) -> Iterator[tuple[int, Rows]]:
    """Replay a dump's history, and yield (id of the last action, state) at each checkpoint.

    The checkpoints are the end of each game session or downtime, the present, and the state after redoing every undone
    action. Also check that undoing each action would restore the state before it.
    """
    changes: dict[int, list[_DumpedChange]] = {}
    for index, change in enumerate(cast(list[_DumpedChange], tables["changes"])):
        _check_change(f"changes[{index}]", change)
        changes.setdefault(change["action_id"], []).append(change)
    standing = [action for action in actions_of(tables) if action["state"] != "dropped"]
    rows: Rows = {}
    for action, following in zip(standing, [*standing[1:], None], strict=True):
        for change in changes.get(action["id"], ()):
            key = (change["table_name"], change["row_id"])
            before = change["before"]
            after = change["after"]
            found = rows.get(key)
            if action["undoable"] and before != (found and {column: found[column] for column in before or found}):
                raise Unsound(_("action {id} does not follow from those before it").format(id=action["id"]))
            if after is None:
                rows.pop(key, None)
            elif before is None or found:
                rows[key] = (found or {}) | after
        if not following or _period(action) != _period(following):
            yield action["id"], rows


def _period(action: DumpedAction) -> tuple[int, bool, str]:
    return action["session"], action["downtime"], action["state"]


def _insert(connection: Connection, table: Table, rows: list[JsonObject]) -> None:
    try:
        if rows:
            connection.execute(insert(_as_plain_data(table)), rows)
    except IntegrityError as error:
        raise Unsound(_("rows of {table} clash ({detail})").format(table=table.name, detail=error.orig)) from error


def _require_same_keys(place: str, given: Iterable[str], wanted: Iterable[str]) -> None:
    if missing := sorted(set(wanted) - set(given)):
        raise Unsound(_("{place} is missing").format(place=f"{place}.{missing[0]}"))
    if unknown := sorted(set(given) - set(wanted)):
        raise Unsound(_("{place} is unknown").format(place=f"{place}.{shortened(unknown[0])}"))


def wrong_value(place: str, value: object) -> Unsound:
    """Return the error for a value that a dump cannot hold at that place."""
    return Unsound(_("{place} cannot be {value}").format(place=place, value=shortened(json.dumps(value))))


@cache
def _validators(name: str) -> dict[str, TypeAdapter[object]]:
    """Return a validator for each column of a table. Columns that hold a struct are checked fully only when read."""
    validators: dict[str, TypeAdapter[object]] = {}
    for key, value_type in models.value_types(name).items():
        declared = models.table(name).columns[key]
        if isinstance(declared.type, StructJson):
            validators[key] = TypeAdapter(JsonObject | None if declared.nullable else JsonObject)
        else:
            validators[key] = TypeAdapter(cast(type, value_type))
    return validators


def _check_row(place: str, name: str, row: JsonObject, columns: set[str]) -> None:
    if row.keys() != columns:
        _require_same_keys(place, row, columns)
    for column, value in row.items():
        try:
            _validators(name)[column].validate_python(value, strict=True)
        except ValidationError:
            raise wrong_value(f"{place}.{column}", value) from None
        too_large = isinstance(value, int) and abs(value) > _LARGEST_INTEGER
        broken_line = column in _ONE_LINE_COLUMNS and isinstance(value, str) and "\n" in value
        if too_large or broken_line or not _is_harmless(value):
            raise wrong_value(f"{place}.{column}", value)


def _is_harmless(value: object, depth: int = 0) -> bool:
    """Tell whether a value is free of control characters, of deep nesting, and of numbers that JSON cannot hold."""
    if isinstance(value, str):
        return is_plain(value.replace("\n", ""))
    if isinstance(value, dict | list):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return depth < _DEEPEST and all(_is_harmless(part, depth + 1) for part in parts)
    return not isinstance(value, float) or math.isfinite(value)


def _check_change(place: str, change: _DumpedChange) -> None:
    name = change["table_name"]
    before = change["before"]
    after = change["after"]
    if name not in models.RECORDED_TABLES:
        raise wrong_value(f"{place}.table_name", name)
    if not (before or after):
        raise wrong_value(f"{place}.after", after)
    whole = set(models.table(name).columns.keys()) - {"id"}
    columns = whole if before is None or after is None else whole & after.keys()
    for side, row in (("before", before), ("after", after)):
        if row is not None:
            _check_row(f"{place}.{side}", name, row, columns)
