"""Which entries of the complication and sequela tables a campaign has ever used."""

from typing import Any

from sqlalchemy import Connection, Select, select, union

from sequelae.store.schema import table

_events, _wounds, _sequelae = table("events"), table("wounds"), table("sequelae")


def _named_by(*kinds: str) -> Select[Any]:
    return select(_events.c.data["key"].as_string()).where(_events.c.kind.in_(kinds))


def keys_in_use(connection: Connection) -> dict[str, set[str]]:
    """By table: the keys on any sheet, or in any entry of the journal."""
    queries = {
        "complications": union(select(_wounds.c.complication), _named_by("complication", "wound-entered")),
        "sequelae": union(select(_sequelae.c.key), _named_by("sequela")),
    }
    return {name: set(filter(None, connection.scalars(query))) for name, query in queries.items()}
