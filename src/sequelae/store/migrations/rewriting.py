"""Helpers for migrations. Those that change a table of state also rewrite its history, or undo would break."""

from collections.abc import Callable, Mapping

from alembic import op
from pydantic import JsonValue
from sqlalchemy import JSON, Boolean, Column, Integer, String, bindparam, column, literal_column, select, table, update
from sqlmodel import AutoString

JsonObject = dict[str, JsonValue]
ColumnType = Boolean | Integer | String | AutoString | JSON

JSON_COLUMN = JSON(none_as_null=True)

_changes = table(
    "changes",
    *(column(name) for name in ("id", "table_name", "row_id")),
    *(column(name, JSON_COLUMN) for name in ("before", "after")),
)
_rulebook = table("rulebook", column("game"), column("tables", JSON_COLUMN))


def as_object(value: JsonValue) -> JsonObject:
    """Return a stored value that must be a JSON object. Any other value fails the migration."""
    if not isinstance(value, dict):
        raise TypeError(f"not an object: {value!r}")
    return value


def as_list(value: JsonValue) -> list[JsonValue]:
    """Return a stored value that must be a JSON array. Any other value fails the migration."""
    if not isinstance(value, list):
        raise TypeError(f"not an array: {value!r}")
    return value


def game_id() -> str:
    """Return the id of the campaign's game."""
    return str(op.get_bind().scalar(select(_rulebook.c.game)))


def rewrite_rule_tables(rewrite: Callable[[str, JsonObject], JsonValue]) -> None:
    """Replace the campaign's rule tables with `rewrite(game id, rule tables)`."""
    connection = op.get_bind()
    for game, tables in connection.execute(select(_rulebook)).all():
        connection.execute(update(_rulebook).values(tables=rewrite(game, tables)))


def add_rule_tables(additions: Callable[[str], JsonObject]) -> None:
    """Add to the campaign those rules of `additions(game id)` that it lacks."""
    rewrite_rule_tables(lambda game, tables: _with_missing_keys(tables, additions(game)))


def _with_missing_keys(own: JsonValue, added: JsonValue) -> JsonValue:
    """Merge `added` into `own`, keeping the values of `own` and their order, since dice pick entries by position."""
    if not (isinstance(own, dict) and isinstance(added, dict)):
        return own
    return {key: _with_missing_keys(own[key], added.get(key)) if key in own else added[key] for key in own | added}


def rewrite_changes(name: str, rewrite: Callable[[int, JsonObject], JsonObject], *, whole_only: bool = False) -> None:
    """Replace `before` and `after` with `rewrite(row id, columns)` in each recorded change of a table, oldest first.

    A change that creates or deletes a row holds the whole row. Any other holds only the columns that differ, and
    `whole_only` skips it.
    """
    connection = op.get_bind()
    query = select(_changes).where(_changes.c.table_name == name).order_by(_changes.c.id)
    if whole_only:
        query = query.where(_changes.c.before.is_(None) | _changes.c.after.is_(None))
    rewritten = [
        {
            "change": change.id,
            "before": change.before and rewrite(change.row_id, change.before),
            "after": change.after and rewrite(change.row_id, change.after),
        }
        for change in connection.execute(query).all()
    ]
    if rewritten:
        connection.execute(update(_changes).where(_changes.c.id == bindparam("change")), rewritten)


def rewrite_json_column(name: str, key: str, rewrite: Callable[[JsonValue], JsonValue]) -> None:
    """Replace each value of a JSON column with `rewrite(value)`, in a table of state and in its history."""
    connection = op.get_bind()
    rows = table(name, column("id"), column(key, JSON_COLUMN))
    for row_id, value in connection.execute(select(rows)).all():
        connection.execute(update(rows).where(rows.c.id == row_id).values({key: rewrite(value)}))
    rewrite_changes(name, lambda _row_id, row: row | {key: rewrite(row[key])} if key in row else row)


def add_json_keys(name: str, key: str, added: JsonObject) -> None:
    """Add keys to the object that a JSON column holds, or to each object of its list, now and in the history."""

    def extended(value: JsonValue) -> JsonValue:
        if isinstance(value, list):
            return [extended(item) for item in value]
        return None if value is None else as_object(value) | added

    rewrite_json_column(name, key, extended)


def add_recorded_column(name: str, key: str, column_type: ColumnType, value: JsonValue) -> None:
    """Add a column to a table of state, as if every row had always held `value`. With None, the column is nullable."""
    add_recorded_columns(name, {key: column_type}, lambda _row: {key: value}, nullable=value is None)


def add_recorded_columns(
    name: str, types: Mapping[str, ColumnType], values: Callable[[JsonObject], JsonObject], *, nullable: bool = False
) -> None:
    """Add columns to a table of state, as if each row had always held `values(row)`.

    `values` may read the row's id and its columns that are not JSON. It is given the row as it is now or, if the row
    has been deleted, as it was created.
    """
    connection = op.get_bind()
    present = connection.execute(select(literal_column("*")).select_from(table(name))).mappings()
    values_by_id = {row["id"]: values(dict(row)) for row in present}

    def extended(row_id: int, row: JsonObject) -> JsonObject:
        return row | values_by_id.setdefault(row_id, values(row | {"id": row_id}))

    rewrite_changes(name, extended, whole_only=True)
    for key, column_type in types.items():
        op.add_column(name, Column(key, column_type))
    if values_by_id:
        target = table(name, column("id", Integer), *(column(key, column_type) for key, column_type in types.items()))
        filled = [added | {"row": row_id} for row_id, added in values_by_id.items()]
        connection.execute(update(target).where(target.c.id == bindparam("row")), filled)
    if not nullable:
        with op.batch_alter_table(name) as altered:
            for key in types:
                altered.alter_column(key, nullable=False)
