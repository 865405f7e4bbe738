"""The state that one transaction reads: the characters in play and their open wounds, and the rest on demand."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, case, false, func, or_, select, true, union

from sequelae.rules.events.care import ComplicationSet
from sequelae.rules.events.harm import WoundEntered
from sequelae.rules.events.sequelae import SequelaGained
from sequelae.rules.state import Character, Wound
from sequelae.rules.world import NOTE_HEADING_LENGTH, GameSession, KeptNote, World
from sequelae.store import mapping
from sequelae.store.json_columns import JsonObject
from sequelae.store.mapping import Rows
from sequelae.store.models import (
    CAMPAIGN_TABLE,
    CHANGES,
    CHARACTERS,
    EVENTS,
    GAME_SESSIONS,
    ITEM_TABLES,
    KEPT_NOTES,
    OWNED_TABLES,
    RECORDED_TABLES,
    SEQUELAE,
    WOUNDS,
    RulebookRow,
    session_on,
    table,
)
from sequelae.text import clean, fold
from sequelae.value import Value

_IN_PLAY = CHARACTERS.c.presence.in_(("in-play", "out"))
_MOST_WORDS = 20

Conditions = dict[str, ColumnElement[bool]]
"""Which rows to read, by the name of their table."""


class Listed(Value):
    """A character as a list shows them, which is enough to find them by name."""

    id: int
    name: str
    npc: bool
    status: str
    hidden: bool
    presence: str
    series: str


def write_rulebook(connection: Connection, rulebook: RulebookRow) -> None:
    with session_on(connection) as session:
        session.add(rulebook)


def read_rulebook(connection: Connection) -> RulebookRow | None:
    with session_on(connection) as session:
        return session.get(RulebookRow, 1)


def read_overrides(connection: Connection) -> JsonObject:
    """Return the campaign's changes to the rule tables."""
    return connection.scalar(select(CAMPAIGN_TABLE.c.overrides)) or {}


def _queries(conditions: Conditions) -> dict[str, Executable]:
    return {name: select(table(name)).where(condition) for name, condition in conditions.items()}


def _fetch(connection: Connection, queries: dict[str, Executable], **parameters: int) -> Rows:
    rows: Rows = {}
    for name, query in queries.items():
        if found := connection.execute(query, parameters).all():
            _id, *columns = table(name).columns.keys()
            rows |= {(name, row.id): dict(zip(columns, row[1:], strict=True)) for row in found}
    return rows


def read_rows(connection: Connection, name: str, where: ColumnElement[bool] | None = None) -> Rows:
    """Return the rows of a table that meet the condition, or all of them."""
    return _fetch(connection, _queries({name: true() if where is None else where}))


def _listing(*where: ColumnElement[bool], limit: int | None = None) -> Executable:
    """Return the query that lists the characters who meet the conditions, newest first."""
    query = select(
        CHARACTERS.c.id,
        CHARACTERS.c.name,
        CHARACTERS.c.npc,
        CHARACTERS.c.status,
        CHARACTERS.c.hidden,
        CHARACTERS.c.presence,
        CHARACTERS.c.series,
    )
    return query.where(*where).order_by(CHARACTERS.c.id.desc()).limit(limit)


def _listed(connection: Connection, *where: ColumnElement[bool], limit: int | None = None) -> list[Listed]:
    return [Listed(*row) for row in connection.execute(_listing(*where, limit=limit))]


@cache
def _listing_by_id() -> Executable:
    """Return the query that lists a character by id and presence. It is built once, as `_character_queries` are."""
    return _listing(CHARACTERS.c.presence == bindparam("presence"), CHARACTERS.c.id == bindparam("id"))


def _name_holds(words: str) -> list[ColumnElement[bool]]:
    parts = re.findall(r"\w+", fold(words)) or [fold(words)]
    return [func.instr(func.fold(CHARACTERS.c.name), part) > 0 for part in parts[:_MOST_WORDS] if part]


def read_absent(connection: Connection, presence: str, ref: int | str | None = None) -> list[Listed]:
    """List retired characters or templates, newest first. Given `ref`, list only those that it could match."""
    if isinstance(ref, int):
        if not 0 < ref < 2**63:
            return []
        return [Listed(*row) for row in connection.execute(_listing_by_id(), {"presence": presence, "id": ref})]
    absent = CHARACTERS.c.presence == presence
    if ref is None:
        return _listed(connection, absent)
    numbered = read_absent(connection, presence, int(ref[1:])) if re.fullmatch(r"@[0-9]{1,18}", ref) else []
    return list(dict.fromkeys(numbered + _listed(connection, absent, *_name_holds(clean(ref)))))


def read_characters(
    connection: Connection, *, gone: bool, name: str, hidden: bool, before: int | None, limit: int | None
) -> list[Listed]:
    """List the living characters who are in play, newest first. With `gone`, list the dead and the retired instead.

    Hidden NPCs are included only if `hidden` is true.
    """
    dead = CHARACTERS.c.status == "dead"
    where = [or_(dead, ~_IN_PLAY)] if gone else [_IN_PLAY, ~dead]
    where.append(CHARACTERS.c.presence != "template")
    if not hidden:
        where.append(CHARACTERS.c.hidden != true())
    if before is not None:
        where.append(CHARACTERS.c.id < before)
    return _listed(connection, *where, *_name_holds(name), limit=limit)


def read_sessions(connection: Connection, first: int, last: int) -> Rows:
    return read_rows(connection, "game_sessions", GAME_SESSIONS.c.number.between(first, last))


def read_notes(connection: Connection, note_id: int | None = None) -> Rows:
    """Read the kept note that has this id, or all of them."""
    return read_rows(connection, "kept_notes", None if note_id is None else KEPT_NOTES.c.id == note_id)


def read_note_headings(connection: Connection) -> Rows:
    """Read every kept note, with no more of its text than its heading needs."""
    notes = KEPT_NOTES
    opening = case((notes.c.title == "", func.substr(notes.c.text, 1, NOTE_HEADING_LENGTH + 1)), else_="")
    columns = [opening if column.name == "text" else column for column in notes.columns]
    return _fetch(connection, {"kept_notes": select(*columns)})


def read_named(connection: Connection, *, npc: bool, limit: int | None) -> list[Listed]:
    """List the player characters or the NPCs, leaving out templates and numbered copies."""
    where = [CHARACTERS.c.presence != "template", CHARACTERS.c.npc == npc]
    if npc:
        where.append(CHARACTERS.c.series == "")
    return _listed(connection, *where, limit=limit)


def _with_their_items(where: ColumnElement[bool], *, catalogue: bool = False) -> Conditions:
    """Return the SQL conditions that select the characters matching `where`, and their items.

    With `catalogue`, the conditions also select the items that have no owner.
    """
    conditions = {"characters": where}
    for name in OWNED_TABLES:
        owner = table(name).c.character_id
        owned = owner.in_(select(CHARACTERS.c.id).where(where))
        # Asking for nulls where there can be none would make SQLite scan the whole table.
        conditions[name] = or_(owned, owner.is_(None)) if catalogue and owner.nullable else owned
    return conditions


# Each action runs these, and a query takes longer to build than to run.
@cache
def _present_queries() -> dict[str, Executable]:
    last_session = GAME_SESSIONS.c.number == select(func.max(GAME_SESSIONS.c.number)).scalar_subquery()
    conditions: Conditions = {"campaign": true(), "game_sessions": last_session}
    conditions |= dict.fromkeys(ITEM_TABLES, true())
    conditions["kept_notes"] = (KEPT_NOTES.c.has_fallen_due == false()) & KEPT_NOTES.c.due_at.is_not(None)
    conditions |= _with_their_items(_IN_PLAY, catalogue=True)
    # Each character's last wound is read even if it has healed, since it gives the next its number.
    wounds = WOUNDS.alias()
    last = select(func.max(wounds.c.id)).where(wounds.c.character_id == CHARACTERS.c.id).scalar_subquery()
    needed = or_(WOUNDS.c.state != "healed", WOUNDS.c.id.in_(select(last).where(_IN_PLAY)))
    conditions["wounds"] &= needed
    return _queries(conditions)


@cache
def _last_ids_query() -> Executable:
    highest = select(func.coalesce(func.max(CHANGES.c.row_id), 0))
    return select(*(highest.where(CHANGES.c.table_name == name).scalar_subquery() for name in RECORDED_TABLES))


def read_present(connection: Connection) -> Rows:
    """Read the campaign, its catalogue, its last game session, its coming notes and everyone in play.

    Older healed wounds are left out.
    """
    return _fetch(connection, _present_queries())


def keys_in_use(connection: Connection) -> dict[str, set[str]]:
    """Return the keys of the complications and of the sequelae that any sheet or any event names, by rule table."""
    events = select(EVENTS.c.data["key"].as_string())
    complication_events = events.where(EVENTS.c.kind.in_((ComplicationSet.kind, WoundEntered.kind)))
    queries = {
        "complications": union(select(WOUNDS.c.complication), complication_events),
        "sequelae": union(select(SEQUELAE.c.key), events.where(EVENTS.c.kind == SequelaGained.kind)),
    }
    return {name: set(filter(None, connection.scalars(query))) for name, query in queries.items()}


@cache
def _character_queries() -> dict[str, Executable]:
    """Return the queries that read one character. They are built once, since that costs more than running them."""
    return _queries(_with_their_items(CHARACTERS.c.id == bindparam("character")))


@cache
def _wound_queries(*, by_number: bool) -> dict[str, Executable]:
    """Return the query that reads a character's wounds, or only the wound of a given number. It is built once."""
    where = WOUNDS.c.character_id == bindparam("character")
    if by_number:
        where &= WOUNDS.c.number == bindparam("number")
    return _queries({"wounds": where})


class StateLoader:
    """The world of one transaction. It starts from the `present` rows, and loads more of the file on demand."""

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
        """Load a character's healed wounds into their list of wounds, or only the wound of that number."""
        parameters = {"character": character.id}
        if number is not None:
            if any(wound.number == number for wound in character.wounds):
                return
            parameters["number"] = number
        found = self._censor(_fetch(self.connection, _wound_queries(by_number=number is not None), **parameters))
        rows = {key: row for key, row in found.items() if key not in self.loaded}
        self.loaded |= rows
        character.wounds += mapping.wounds_of(rows, self._wound_type)
        character.wounds.sort(key=lambda wound: wound.number)

    def character(self, character_id: int) -> Character | None:
        """Return a character, loading them if they are not in play."""
        if character_id not in self.world.characters and ("characters", character_id) not in self.loaded:
            rows = self._censor(_fetch(self.connection, _character_queries(), character=character_id))
            self.loaded |= rows
            self.world.characters |= mapping.characters_of(rows, self._wound_type)
        return self.world.characters.get(character_id)

    def session(self, number: int) -> GameSession | None:
        """Return a game session, loading it if it is not the last one."""
        if all(session.number != number for session in self.world.sessions):
            rows = read_rows(self.connection, "game_sessions", GAME_SESSIONS.c.number == number)
            self.loaded |= rows
            sessions = [*mapping.sessions_of(rows), *self.world.sessions]
            self.world.sessions = sorted(sessions, key=lambda session: session.number)
        return next((session for session in self.world.sessions if session.number == number), None)

    def note(self, note_id: int) -> KeptNote | None:
        """Return a kept note, loading it if it is not one of those that have still to fall due."""
        if ("kept_notes", note_id) not in self.loaded:
            rows = self._censor(read_notes(self.connection, note_id))
            self.loaded |= rows
            self.world.kept_notes += mapping.notes_of(rows)
        return next((note for note in self.world.kept_notes if note.id == note_id), None)

    def note_count(self) -> int:
        """Return the number of kept notes, counting the changes that are not saved yet."""
        stored = self.connection.scalar(select(func.count()).select_from(KEPT_NOTES)) or 0
        loaded = sum(name == "kept_notes" for name, _row_id in self.loaded)
        return stored - loaded + len(self.world.kept_notes)

    def absent(self, presence: str, ref: int | str | None = None) -> list[Listed]:
        """List retired characters or templates as `read_absent` does, counting the changes that are not saved yet.

        Characters who are already loaded are listed whether or not they match `ref`.
        """
        loaded = self.world.characters
        found = [
            listed
            for listed in read_absent(self.connection, presence, ref)
            if listed.id not in loaded and ("characters", listed.id) not in self.loaded
        ]
        found += [
            Listed(
                character.id,
                character.name,
                character.npc,
                character.status,
                character.hidden,
                presence,
                character.series,
            )
            for character in loaded.values()
            if character.presence == presence
        ]
        return sorted(found, key=lambda listed: -listed.id)

    def claim_dice_key(self, key: str) -> bool:
        """Reserve a dice key for a new character. Return False if it is taken, in the file or by this transaction."""
        if key in self._dice_keys:
            return False
        self._dice_keys.add(key)
        return self.connection.scalar(select(CHARACTERS.c.id).where(CHARACTERS.c.dice_key == key)) is None

    def last_ids(self) -> Counter[str]:
        """Return the highest id that each table has ever had, undone rows included, so that none is used twice."""
        return Counter(dict(zip(RECORDED_TABLES, self.connection.execute(_last_ids_query()).one(), strict=True)))
