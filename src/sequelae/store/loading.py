"""The state that one transaction reads: the characters in play and their open wounds, and the rest on demand."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, Select, func, insert, or_, select, true

from sequelae.rules.state import Character, GameSession, World, Wound
from sequelae.store import mapping
from sequelae.store.mapping import Rows
from sequelae.store.models import (
    ITEM_TABLES,
    OWNED_TABLES,
    RECORDED_TABLES,
    CampaignRow,
    ChangeRow,
    CharacterRow,
    RulebookRow,
    SessionRow,
    WoundRow,
    col,
    table,
)
from sequelae.text import clean, fold
from sequelae.value import Value

_IN_PLAY = col(CharacterRow.presence).in_(("in-play", "out"))
_MOST_WORDS = 20

Queries = dict[str, Select[Any]]
"""By table, each for whole rows."""


class Rulebook(Value):
    game: str
    seed: int
    tables: dict[str, Any]


class Listed(Value):
    """Enough of a character to find them by name."""

    id: int
    name: str
    npc: bool
    status: str
    hidden: bool
    presence: str
    series: str


def write_rulebook(connection: Connection, rulebook: Rulebook) -> None:
    connection.execute(insert(table(RulebookRow)), {"id": 1, **asdict(rulebook)})


def read_rulebook(connection: Connection) -> Rulebook | None:
    row = connection.execute(select(col(RulebookRow.game), col(RulebookRow.seed), col(RulebookRow.tables))).first()
    return Rulebook(*row) if row else None


def read_overrides(connection: Connection) -> dict[str, Any]:
    return connection.scalar(select(col(CampaignRow.overrides))) or {}


def _query(name: str, where: ColumnElement[bool] | None = None) -> Queries:
    return {name: select(table(name)).where(true() if where is None else where)}


def _fetch(connection: Connection, queries: Queries) -> Rows:
    rows: Rows = {}
    for name, query in queries.items():
        _id, *columns = table(name).columns.keys()
        found = connection.execute(query).all()
        rows |= {(name, row.id): dict(zip(columns, row[1:], strict=True)) for row in found}
    return rows


def read_rows(connection: Connection, name: str, where: ColumnElement[bool] | None = None) -> Rows:
    return _fetch(connection, _query(name, where))


def _listed(connection: Connection, *where: ColumnElement[bool], limit: int | None = None) -> list[Listed]:
    query = select(
        col(CharacterRow.id),
        col(CharacterRow.name),
        col(CharacterRow.npc),
        col(CharacterRow.status),
        col(CharacterRow.hidden),
        col(CharacterRow.presence),
        col(CharacterRow.series),
    )
    return [
        Listed(*row)
        for row in connection.execute(query.where(*where).order_by(col(CharacterRow.id).desc()).limit(limit))
    ]


def _name_holds(words: str) -> list[ColumnElement[bool]]:
    parts = re.findall(r"\w+", fold(words)) or [fold(words)]
    return [func.instr(func.fold(col(CharacterRow.name)), part) > 0 for part in parts[:_MOST_WORDS] if part]


def read_absent(connection: Connection, presence: str, ref: int | str | None = None) -> list[Listed]:
    """The retired or the templates, the last added first. With an id or a name, only those whom it might mean."""
    absent = col(CharacterRow.presence) == presence
    if ref is None:
        return _listed(connection, absent)
    if isinstance(ref, int):
        return _listed(connection, absent, col(CharacterRow.id) == ref) if 0 < ref < 2**63 else []
    numbered = read_absent(connection, presence, int(ref[1:])) if re.fullmatch(r"@[0-9]{1,18}", ref) else []
    return list(dict.fromkeys(numbered + _listed(connection, absent, *_name_holds(clean(ref)))))


def read_characters(
    connection: Connection, *, gone: bool, name: str, hidden: bool, before: int | None, limit: int | None
) -> list[Listed]:
    """The dead and the retired, or all the others; the last added first. `hidden` lets hidden NPCs in."""
    where = (
        [or_(col(CharacterRow.status) == "dead", ~_IN_PLAY)] if gone else [_IN_PLAY, col(CharacterRow.status) != "dead"]
    )
    where.append(col(CharacterRow.presence) != "template")
    where += [] if hidden else [col(CharacterRow.hidden) != true()]
    where += [] if before is None else [col(CharacterRow.id) < before]
    return _listed(connection, *where, *_name_holds(name), limit=limit)


def read_sessions(connection: Connection, first: int, last: int) -> Rows:
    return read_rows(connection, "game_sessions", col(SessionRow.number).between(first, last))


def read_named(connection: Connection, *, npc: bool, limit: int | None) -> list[Listed]:
    """Those who are neither templates nor numbered NPCs."""
    where = [col(CharacterRow.presence) != "template", col(CharacterRow.npc) == npc]
    where += [col(CharacterRow.series) == ""] if npc else []
    return _listed(connection, *where, limit=limit)


def _character_queries(where: ColumnElement[bool], *, catalogue: bool = False) -> Queries:
    queries = _query("characters", where)
    for name in OWNED_TABLES:
        owner = table(name).c.character_id
        owned = owner.in_(select(col(CharacterRow.id)).where(where))
        # Asking for nulls where there can be none would make SQLite scan the whole table.
        shelved = catalogue and owner.nullable
        queries |= _query(name, or_(owned, owner.is_(None)) if shelved else owned)
    return queries


# Each action runs these, and a query takes longer to build than to run.
@cache
def _present_queries() -> Queries:
    last_session = col(SessionRow.number) == select(func.max(col(SessionRow.number))).scalar_subquery()
    queries = _query("campaign") | _query("game_sessions", last_session)
    for name in ITEM_TABLES:
        queries |= _query(name)
    queries |= _character_queries(_IN_PLAY, catalogue=True)
    # Each one's last wound is read even if it has healed, since it gives the next its number.
    wounds = table(WoundRow).alias()
    last = select(func.max(wounds.c.id)).where(wounds.c.character_id == col(CharacterRow.id)).scalar_subquery()
    needed = or_(col(WoundRow.state) != "healed", col(WoundRow.id).in_(select(last).where(_IN_PLAY)))
    return queries | {"wounds": queries["wounds"].where(needed)}


@cache
def _last_ids_query() -> Select[Any]:
    highest = select(func.coalesce(func.max(col(ChangeRow.row_id)), 0))
    return select(*(highest.where(col(ChangeRow.table_name) == name).scalar_subquery() for name in RECORDED_TABLES))


def read_present(connection: Connection) -> Rows:
    """The campaign, its catalogue, its last game session and everyone in play, without their older healed wounds."""
    return _fetch(connection, _present_queries())


class StateLoader:
    def __init__(
        self, connection: Connection, present: Rows, wound_type: type[Wound], censor: Callable[[Rows], Rows]
    ) -> None:
        self.connection = connection
        self._censor = censor
        self._wound_type = wound_type
        self._dice_keys: set[str] = set()
        self.loaded = dict(censor(present))
        """The rows as they were read, against which the recorder compares the state."""
        self.world: World = mapping.world_of(self.loaded, wound_type)
        for character in self.world.characters.values():
            for harm in (character.treatment, *character.exposures):
                if harm and harm.wound:
                    self.wounds(character, harm.wound)

    def wounds(self, character: Character, number: int | None = None) -> None:
        """Add their healed wounds to those that they carry; or only the one of that number."""
        where = col(WoundRow.character_id) == character.id
        if number is not None:
            if any(wound.number == number for wound in character.wounds):
                return
            where &= col(WoundRow.number) == number
        found = self._censor(read_rows(self.connection, "wounds", where))
        rows = {key: row for key, row in found.items() if key not in self.loaded}
        self.loaded |= rows
        character.wounds += mapping.wounds_of(rows, self._wound_type)
        character.wounds.sort(key=lambda wound: wound.number)

    def character(self, character_id: int) -> Character | None:
        if character_id not in self.world.characters and ("characters", character_id) not in self.loaded:
            rows = self._censor(_fetch(self.connection, _character_queries(col(CharacterRow.id) == character_id)))
            self.loaded |= rows
            self.world.characters |= mapping.characters_of(rows, self._wound_type)
        return self.world.characters.get(character_id)

    def session(self, number: int) -> GameSession | None:
        if all(session.number != number for session in self.world.sessions):
            rows = read_rows(self.connection, "game_sessions", col(SessionRow.number) == number)
            self.loaded |= rows
            self.world.sessions = sorted([*mapping.sessions_of(rows), *self.world.sessions], key=lambda s: s.number)
        return next((session for session in self.world.sessions if session.number == number), None)

    def absent(self, presence: str, ref: int | str | None = None) -> list[Listed]:
        """As `read_absent`; but of those who are loaded, the state says more than the file. It keeps them all."""
        loaded = self.world.characters
        found = [
            listed
            for listed in read_absent(self.connection, presence, ref)
            if listed.id not in loaded and ("characters", listed.id) not in self.loaded
        ]
        found += [
            Listed(c.id, c.name, c.npc, c.status, c.hidden, presence, c.series)
            for c in loaded.values()
            if c.presence == presence
        ]
        return sorted(found, key=lambda listed: -listed.id)

    def claim_dice_key(self, key: str) -> bool:
        """False if someone has it, in the file or since it was read."""
        if key in self._dice_keys:
            return False
        self._dice_keys.add(key)
        return self.connection.scalar(select(col(CharacterRow.id)).where(col(CharacterRow.dice_key) == key)) is None

    def last_ids(self) -> Counter[str]:
        """The highest id that each table has ever had, undone rows included, so that none is used twice."""
        return Counter(dict(zip(RECORDED_TABLES, self.connection.execute(_last_ids_query()).one(), strict=True)))
