"""Rule tables as nested dictionaries, before a schema checks them: reading, merging and dotted keys."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from pydantic import JsonValue

Data = dict[str, JsonValue]
"""A table as it comes from TOML or JSON, before the schema has checked it."""
SHARED_DATA = Path(__file__).with_name("data")
DEMO_LIST = "demos.toml"
"""The name of the one TOML file in a game's folder that holds no rules."""


@cache
def shipped(path: Path) -> Data:
    """Return the content of a TOML file that comes with the program. It is cached, so callers must not change it."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


def read_tables(folder: Path | None = None) -> Data:
    """Return the shared tables with those of a game's folder merged over them. Copy the rows before changing any.

    A game's file can begin with a list such as `without_shared = ["sequelae", "bodies.winged"]`. The shared tables and
    rows under those dotted keys are then left out.
    """
    own = _read_folder(folder) if folder else {}
    shared = _read_folder(SHARED_DATA)
    for key in list_at(own, "without_shared"):
        shared = _without(shared, str(key))
    return merged(shared, _without(own, "without_shared"))


def _read_folder(folder: Path) -> Data:
    data: Data = {}
    for path in sorted(folder.glob("*.toml")):
        if path.name != DEMO_LIST:
            data = merged(data, shipped(path))
    return data


def _without(data: Data, dotted_key: str) -> Data:
    """Return a copy of nested tables that lacks what is under a dotted key."""
    first, _dot, rest = dotted_key.partition(".")
    if rest:
        return {**data, first: _without(table_at(data, first), rest)}
    return {key: value for key, value in data.items() if key != first}


def merged(base: Mapping[str, JsonValue], changes: Mapping[str, JsonValue]) -> Data:
    """Return `base` with `changes` applied. Tables are merged key by key, and any other value is replaced."""
    result = dict(base)
    for key, value in changes.items():
        old = result.get(key)
        result[key] = merged(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return result


def table_at(data: JsonValue, *path: str) -> Data:
    """Return the table that is nested under these keys, or a new empty one if there is no table there."""
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def list_at(data: JsonValue, *path: str) -> list[JsonValue]:
    """Return the list that is nested under these keys, or a new empty one if there is no list there."""
    value = table_at(data, *path[:-1]).get(path[-1])
    return value if isinstance(value, list) else []


def leaves(data: Mapping[str, JsonValue], prefix: str = "") -> Iterator[tuple[str, JsonValue]]:
    """Yield each value that is not itself a table, with its dotted key."""
    for key, value in data.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def nested(values: Mapping[str, JsonValue]) -> Data:
    """Build nested tables from values under dotted keys. This is the reverse of `leaves`."""
    data: Data = {}
    for path, value in values.items():
        first, *inner = path.split(".")
        for key in reversed(inner):
            value = {key: value}
        data = merged(data, {first: value})
    return data
