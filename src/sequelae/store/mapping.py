"""Between the rules' state and rows. Rows are validated on the way in."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar, get_args, get_type_hints

from pydantic import TypeAdapter

from sequelae.rules.state import Character, GameSession, World, Wound
from sequelae.store.models import ITEM_TABLES, OWNED_TABLES, table

T = TypeVar("T")
RowKey = tuple[str, int]
Columns = dict[str, Any]
Rows = dict[RowKey, Columns]
"""Rows by table and id. Their columns leave the id out."""

CAMPAIGN: RowKey = ("campaign", 1)


_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def _read(kind: type[T], values: Columns) -> T:
    value: T = _adapter(kind).validate_python(values)
    return value


def _columns(value: object, leave_out: tuple[str, ...] = ()) -> Columns:
    columns: Columns = _adapter(type(value)).dump_python(value, mode="json", exclude={"id", *leave_out})
    return columns


def _owned_rows(owner: Character | World, owner_id: int | None) -> Rows:
    rows = {}
    for name in OWNED_TABLES if owner_id else ITEM_TABLES:
        for item in getattr(owner, name, ()):
            columns = _columns(item) | ({"character_id": owner_id} if name in OWNED_TABLES else {})
            if "detail" in table(name).columns:
                own = [key for key in columns if key not in table(name).columns]
                columns["detail"] = {key: columns.pop(key) for key in own}
            rows[name, item.id] = columns
    return rows


def rows_of(world: World) -> Rows:
    rows = {CAMPAIGN: _columns(world, ("characters", "sessions", *ITEM_TABLES))} | _owned_rows(world, None)
    rows |= {("game_sessions", session.id): _columns(session) for session in world.sessions}
    for character in world.characters.values():
        rows["characters", character.id] = _columns(character, OWNED_TABLES)
        rows |= _owned_rows(character, character.id)
    return rows


@cache
def _item_types() -> dict[str, type[Any]]:
    lists = get_type_hints(World) | get_type_hints(Character)
    return {name: get_args(lists[name])[0] for name in ITEM_TABLES}


def _owned(rows: Rows, wound_type: type[Wound]) -> defaultdict[int | None, defaultdict[str, list[Any]]]:
    kinds = _item_types() | {"wounds": wound_type}
    owned: defaultdict[int | None, defaultdict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for (name, row_id), columns in sorted(rows.items()):
        if name in kinds:
            item = _read(kinds[name], columns | columns.get("detail", {}) | {"id": row_id})
            owned[columns.get("character_id")][name].append(item)
    return owned


def _values(rows: Rows, wanted: str) -> list[Columns]:
    return [columns | {"id": row_id} for (name, row_id), columns in sorted(rows.items()) if name == wanted]


def _hand_out(owners: Mapping[Any, Character | World], rows: Rows, wound_type: type[Wound]) -> None:
    """Give each what they own. The world, under None, owns the catalogue."""
    owned = _owned(rows, wound_type)
    for owner_id, owner in owners.items():
        for name, items in owned[owner_id].items():
            setattr(owner, name, items)


def characters_of(rows: Rows, wound_type: type[Wound]) -> dict[int, Character]:
    characters = {values["id"]: _read(Character, values) for values in _values(rows, "characters")}
    _hand_out(characters, rows, wound_type)
    return characters


def wounds_of(rows: Rows, wound_type: type[Wound]) -> list[Wound]:
    return [wound for owned in _owned(rows, wound_type).values() for wound in owned["wounds"]]


def sessions_of(rows: Rows) -> list[GameSession]:
    return [_read(GameSession, values) for values in _values(rows, "game_sessions")]


def world_of(rows: Rows, wound_type: type[Wound]) -> World:
    # Read as one, since each type that is read alone needs a validator, which is slow to build.
    characters = {values["id"]: values for values in _values(rows, "characters")}
    world = _read(World, rows[CAMPAIGN] | {"characters": characters, "sessions": _values(rows, "game_sessions")})
    _hand_out({None: world, **world.characters}, rows, wound_type)
    return world


def owner_of(key: RowKey, columns: Columns) -> int | None:
    return key[1] if key[0] == "characters" else columns.get("character_id")
