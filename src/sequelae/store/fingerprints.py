"""Digests of a campaign's rows, which tell what has changed without decoding any event or sheet."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from hashlib import blake2b

from sqlalchemy import Connection, Executable, func, select, text

from sequelae.store import journal, models
from sequelae.store.models import ACTIONS, EVENTS
from sequelae.value import Value

_EVENT = """json_array(
    events.id, action_id, events.kind, at, character_id, name, wound, origin, audience, downtime, author, by_gm
) || data || rolls"""


def digest(*values: object) -> str:
    """Return a short text that changes whenever the `repr` of one of the values does."""
    return blake2b(repr(values).encode(), digest_size=16).hexdigest()


@dataclass
class SessionEvents:
    """A summary of the events that still count in one game session and its downtime."""

    digest: str = ""
    count: int = 0
    last_moment: int = 0
    actions: range = range(0)
    subjects: Counter[int] = field(default_factory=Counter)
    """How many of the events are about each character."""
    doers: Counter[int] = field(default_factory=Counter)
    """How many of the events name each character as the attacker or as the helper."""
    wounds: set[tuple[int, int]] = field(default_factory=set)
    """The character and the number of each wound that the events name."""
    notes: set[int] = field(default_factory=set)


class Injury(Value):
    """The row of a wound, or that of a sequela, which has no `wound`."""

    since: int
    wound: int | None
    digest: str


class CharacterRows(Value):
    """The digests of one character's rows."""

    identity: str
    """Who the character is and whether players can see them. Play seldom changes this."""
    state: str
    """The character's whole row, without their gear and their injuries."""
    injuries: list[Injury]
    retired: bool


def _by_session(*columns: str, also_by: tuple[str, ...] = ()) -> Executable:
    keys = ("actions.session", *also_by)
    query = select(*map(text, (*keys, *columns)), func.count()).select_from(EVENTS)
    return query.join(ACTIONS).where(journal.STANDING, journal.CURRENT).group_by(*map(text, keys))


def events_by_session(connection: Connection) -> defaultdict[int, SessionEvents]:
    """Return the summary of each game session's events, by its number."""
    sessions: defaultdict[int, SessionEvents] = defaultdict(SessionEvents)
    totals = _by_session(f"group_concat({_EVENT})", "max(at)", "min(action_id)", "max(action_id)")
    for number, rows, last_moment, first, last, count in connection.execute(totals):
        sessions[number] = SessionEvents(digest(rows), count, last_moment, range(first, last + 1))
    mentions = _by_session(also_by=("character_id", "wound", models.DOER, "json_extract(data, '$.note')"))
    for number, subject, wound, doer, note, count in connection.execute(mentions):
        session = sessions[number]
        if subject is not None:
            session.subjects[subject] += count
        if doer is not None:
            session.doers[doer] += count
        if wound is not None:
            session.wounds.add((subject, wound))
        if isinstance(note, int):
            session.notes.add(note)
    return sessions


def characters(connection: Connection) -> dict[int, CharacterRows]:
    """Return the digests of every character, by id."""
    injuries: defaultdict[int, list[Injury]] = defaultdict(list)
    for row in connection.execute(text("SELECT * FROM wounds ORDER BY id")):
        injuries[row.character_id].append(Injury(row.taken_at, row.number, digest(*row)))
    for row in connection.execute(text("SELECT * FROM sequelae ORDER BY id")):
        injuries[row.character_id].append(Injury(row.since, None, digest(*row)))
    found = {}
    for row in connection.execute(text("SELECT * FROM characters")):
        visibility = (row.npc, row.hidden, row.presence == "template")
        identity = digest(visibility, row.name, row.body, row.notes, row.introduction, row.pronouns)
        found[row.id] = CharacterRows(identity, digest(*row), injuries[row.id], retired=row.presence == "retired")
    return found


def notes(connection: Connection) -> dict[int, str]:
    """Return the digest of every kept note, by id."""
    return {row.id: digest(*row) for row in connection.execute(text("SELECT * FROM kept_notes"))}


def rules(connection: Connection) -> str:
    """Return the digest of the campaign's title, its game and its house rules."""
    return digest(*connection.execute(text("SELECT title, overrides, game, tables FROM campaign, rulebook")).one())
