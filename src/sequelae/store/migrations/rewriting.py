"""What migrations share. A recorded table cannot change without its history, or undo and past sheets break."""

from collections.abc import Callable, Mapping
from typing import Any

from alembic import op
from sqlalchemy import JSON, Column, Integer, TableClause, bindparam, column, literal_column, select, table, update
from sqlalchemy.types import TypeEngine

Columns = dict[str, Any]
Tables = dict[str, Any]

_changes = table(
    "changes",
    *(column(name) for name in ("id", "table_name", "row_id")),
    *(column(name, JSON(none_as_null=True)) for name in ("before", "after")),
)
_rulebook = table("rulebook", column("game"), column("tables", JSON(none_as_null=True)))


def rewrite_rule_tables(rewrite: Callable[[str, Tables], Tables]) -> None:
    """Replace the campaign's rule tables with what `rewrite` makes of the game's id and those tables."""
    connection = op.get_bind()
    for game, tables in connection.execute(select(_rulebook)).all():
        connection.execute(update(_rulebook).values(tables=rewrite(game, tables)))


def add_rule_tables(additions: Callable[[str], Tables]) -> None:
    """Give the campaign the rules that it lacks, from what `additions` returns for the game's id."""
    rewrite_rule_tables(lambda game, tables: _completed(tables, additions(game)))


def _completed(own: Any, added: Any) -> Any:
    """A campaign keeps its own values, in their order, on which the dice that draw from a table depend."""
    if not (isinstance(own, dict) and isinstance(added, dict)):
        return own
    return {key: _completed(own[key], added.get(key)) if key in own else added[key] for key in own | added}


def rewrite_changes(name: str, rewrite: Callable[[int, Columns], Columns], *, whole_only: bool = False) -> None:
    """Pass each side of each recorded change of a table, oldest first, through `rewrite`, with the id of its row.

    A side holds the whole row when the change makes or deletes it; otherwise, only the columns that differ.
    """
    connection, columns = op.get_bind(), _changes.c
    query = select(_changes).where(columns.table_name == name).order_by(columns.id)
    if whole_only:
        query = query.where(columns.before.is_(None) | columns.after.is_(None))
    rewritten = [
        {"change": change.id, **{side: row and rewrite(change.row_id, row) for side, row in sides.items()}}
        for change in connection.execute(query).all()
        for sides in [{"before": change.before, "after": change.after}]
    ]
    if rewritten:
        connection.execute(update(_changes).where(columns.id == bindparam("change")), rewritten)


def add_recorded_columns(
    name: str, types: Mapping[str, TypeEngine[Any]], values: Callable[[Columns], Columns], *, nullable: bool = False
) -> None:
    """Add columns as if each row had always had its `values`, which may follow from its plain, non-JSON columns.

    Those are read as they are now or, for a row that is gone, as it was made.
    """
    present = op.get_bind().execute(select(literal_column("*")).select_from(table(name))).mappings()
    given = {row["id"]: values(dict(row)) for row in present}
    rewrite_changes(name, lambda key, row: row | given.setdefault(key, values(row | {"id": key})), whole_only=True)
    for key, kind in types.items():
        op.add_column(name, Column(key, kind))
    if given:
        target: TableClause = table(name, column("id", Integer), *(column(key, kind) for key, kind in types.items()))
        filled = [row | {"row": row_id} for row_id, row in given.items()]
        op.get_bind().execute(update(target).where(target.c.id == bindparam("row")), filled)
    if not nullable:
        with op.batch_alter_table(name) as altered:
            for key in types:
                altered.alter_column(key, nullable=False)
