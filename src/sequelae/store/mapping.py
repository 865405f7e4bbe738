"""Conversion between the rules' state and rows. A row is validated when it is turned into state.

msgspec reads the rows, because it needs almost no setting up and every start reads them. Pydantic writes them, because
it writes each value as the type that its field declares, so that a `True` in a field of numbers is stored as 1.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeVar, get_args, get_type_hints

import msgspec
from pydantic import TypeAdapter

from sequelae.rules.state import Character, Weapon, Wound
from sequelae.rules.world import GameSession, KeptNote, World
from sequelae.store.json_columns import JsonObject
from sequelae.store.models import ITEM_TABLES, OWNED_TABLES, table

T = TypeVar("T")
RowKey = tuple[str, int]
"""The name of a table, and the id of a row in it."""
Rows = dict[RowKey, JsonObject]
"""The columns of some rows, without their ids."""

CAMPAIGN: RowKey = ("campaign", 1)

_adapter: Callable[[type], TypeAdapter[object]] = cache(TypeAdapter)


class InvalidRow(ValueError):
    """A row holds a value that the state cannot have. The message is the value's place, as in `characters.1.status`."""


def _read(kind: type[T], key: RowKey, columns: JsonObject) -> T:
    """Return the object that a row stores. Its fields are the row's id, its columns, and what its `detail` holds."""
    name, row_id = key
    detail = columns.get("detail")
    # SQLAlchemy names columns with a subclass of `str`, which msgspec does not take as a key.
    fields = {str(column): value for column, value in columns.items()}
    fields |= (detail if isinstance(detail, dict) else {}) | {"id": row_id}
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        # The message ends with the path of the value, as in " - at `$.status`", unless a field is missing.
        path = str(error).partition(" - at `$")[2].removesuffix("`")
        raise InvalidRow(f"{name}.{row_id}{path}") from error


def _read_all(kind: type[T], rows: Rows, name: str) -> list[T]:
    """Return the objects that the rows of one table store, in the order of their ids."""
    return [_read(kind, key, rows[key]) for key in sorted(rows) if key[0] == name]


def _columns(value: object, leave_out: tuple[str, ...] = ()) -> JsonObject:
    columns: JsonObject = _adapter(type(value)).dump_python(value, mode="json", exclude={"id", *leave_out})
    return columns


def _item_rows(owner: Character | World, owner_id: int | None) -> Rows:
    """Return the rows of the items in a character's lists, or in the world's."""
    rows = {}
    for name in OWNED_TABLES if owner_id else ITEM_TABLES:
        for item in getattr(owner, name, ()):
            columns = _columns(item)
            if name in OWNED_TABLES:
                columns["character_id"] = owner_id
            if "detail" in table(name).columns:
                extra = [key for key in columns if key not in table(name).columns]
                columns["detail"] = {key: columns.pop(key) for key in extra}
            rows[name, item.id] = columns
    return rows


def rows_of(world: World) -> Rows:
    """Return the rows that store a world."""
    rows = {CAMPAIGN: _columns(world, ("characters", "sessions", *ITEM_TABLES))} | _item_rows(world, None)
    rows |= {("game_sessions", session.id): _columns(session) for session in world.sessions}
    for character in world.characters.values():
        rows["characters", character.id] = _columns(character, OWNED_TABLES)
        rows |= _item_rows(character, character.id)
    return rows


@cache
def _item_types() -> dict[str, type[object]]:
    """Return the class of the items of each table, which the list of that name declares."""
    lists = get_type_hints(World) | get_type_hints(Character)
    return {name: get_args(lists[name])[0] for name in ITEM_TABLES}


def _give_items(owners: Mapping[int | None, Character | World], rows: Rows, wound_type: type[Wound]) -> None:
    """Fill the owners' lists with the items in these rows. The world, whose key is None, owns the catalogue."""
    item_types: dict[str, type[object]] = _item_types() | {"wounds": wound_type}
    lists: defaultdict[tuple[int | None, str], list[object]] = defaultdict(list)
    for key, columns in sorted(rows.items()):
        name, _row_id = key
        if name in item_types:
            lists[owner_of(key, columns), name].append(_read(item_types[name], key, columns))
    for (owner_id, name), items in lists.items():
        if owner_id in owners:
            setattr(owners[owner_id], name, items)


def characters_of(rows: Rows, wound_type: type[Wound]) -> dict[int, Character]:
    """Return the characters in these rows, by id, each with their items."""
    characters = {character.id: character for character in _read_all(Character, rows, "characters")}
    _give_items({character.id: character for character in characters.values()}, rows, wound_type)
    return characters


def wounds_of(rows: Rows, wound_type: type[Wound]) -> list[Wound]:
    return _read_all(wound_type, rows, "wounds")


def weapons_of(rows: Rows) -> list[Weapon]:
    return _read_all(Weapon, rows, "weapons")


def notes_of(rows: Rows) -> list[KeptNote]:
    return _read_all(KeptNote, rows, "kept_notes")


def sessions_of(rows: Rows) -> list[GameSession]:
    return _read_all(GameSession, rows, "game_sessions")


def world_of(rows: Rows, wound_type: type[Wound]) -> World:
    """Return the world that these rows store. They must include the campaign's own row."""
    world = _read(World, CAMPAIGN, rows[CAMPAIGN])
    world.characters = {character.id: character for character in _read_all(Character, rows, "characters")}
    world.sessions = sessions_of(rows)
    owners: dict[int | None, Character | World] = {character.id: character for character in world.characters.values()}
    owners[None] = world
    _give_items(owners, rows, wound_type)
    return world


def owner_of(key: RowKey, columns: JsonObject) -> int | None:
    """Return the id of the character to whom a row belongs, or None if it belongs to the campaign."""
    name, row_id = key
    owner = row_id if name == "characters" else columns.get("character_id")
    return owner if isinstance(owner, int) else None
