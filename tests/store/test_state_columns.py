"""The rules' state and the schema agree. A field that has no column would be lost without a word."""

from dataclasses import fields, is_dataclass
from types import NoneType
from typing import get_args, get_type_hints

import pytest

from sequelae.rules.state import Character
from sequelae.rules.world import World
from sequelae.store import models

NOT_FIELDS = {"id", "character_id", "detail"}
"""The columns that the mapping fills in by itself."""


def tables_of_lists(owner):
    """Return the name of the table that stores each list of objects in a class, by the name of its field."""
    if owner is World:
        return {"characters": "characters", "sessions": "game_sessions"} | {name: name for name in models.ITEM_TABLES}
    return {name: name for name in models.OWNED_TABLES} if owner is Character else {}


def stored_classes(owner=World, table="campaign"):
    """Yield each class of the state that has rows of its own, with the name of its table."""
    yield owner, table
    for name, hint in get_type_hints(owner).items():
        if name in tables_of_lists(owner):
            item = get_args(hint)[-1]
            assert is_dataclass(item)
            yield from stored_classes(item, tables_of_lists(owner)[name])


STORED = {table: owner for owner, table in stored_classes()}
each_table = pytest.mark.parametrize("table", STORED)


@each_table
def test_each_field_of_the_state_is_stored(table):
    owner = STORED[table]
    columns = set(models.table(table).columns.keys())
    left_over = {field.name for field in fields(owner)} - columns - tables_of_lists(owner).keys()
    assert not left_over or "detail" in columns, (
        f"{owner.__name__} has fields that nothing stores. Give each a column of {table}, or a table of its name."
    )


@each_table
def test_each_column_has_a_field_and_is_nullable_only_if_that_is_optional(table):
    hints = get_type_hints(STORED[table])
    nullable = {column.name: column.nullable for column in models.table(table).columns if column.name not in NOT_FIELDS}
    assert nullable == {name: NoneType in get_args(hint) for name, hint in hints.items() if name in nullable}


def test_each_table_of_state_belongs_to_the_state():
    assert set(models.RECORDED_TABLES) == STORED.keys()
