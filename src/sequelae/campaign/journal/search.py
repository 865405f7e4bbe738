"""Searching the journal by its words. The index is used as far as it goes, and later events are read one by one."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from importlib import metadata
from itertools import takewhile

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from sequelae.campaign.access import secrecy
from sequelae.campaign.journal.entries import Entry, entry_of
from sequelae.campaign.journal.sightings import with_hidden_revealed
from sequelae.campaign.storage import Storage
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, N_, in_every_language, speaking
from sequelae.rules.events.sequelae import SequelaGained
from sequelae.rules.game import Game
from sequelae.rules.raw_tables import leaves
from sequelae.store import journal, search
from sequelae.store.journal import Recorded, Selection
from sequelae.value import replace

STEP = 200
"""The number of events that are indexed at a time. A smaller backlog is as quick to read as to index."""
_MOST_INDEX_TERMS = 20
UNWORDABLE = (LookupError, TypeError, ValueError, AttributeError)
"""The exceptions that putting a damaged or unknown event into words can raise."""

Reader = Callable[[Recorded], Entry | None]
"""A function that puts an event into words for one viewer, or returns None if they may not read it."""


_SCARS = N_("scars")
"""An extra search word for every sequela. Terms match the start of words, so the plural also serves for "scar"."""
_INDEX_REVISION = 3
"""Increase this number whenever `fold` changes, or the choice of words to index."""


@cache
def _release() -> str:
    return metadata.version("sequelae")


def _index_version(game: Game) -> str:
    """Return a text that changes whenever the wording may have: with a release, or with a house rule's text."""
    texts = sorted((key, value) for key, value in leaves(game.overrides) if isinstance(value, str))
    return f"{_release()} {_INDEX_REVISION} {hashlib.blake2b(ascii(texts).encode(), digest_size=8).hexdigest()}"


def _texts(read: Reader, recorded: Recorded) -> list[str]:
    """Return the texts by which an event can be found, in every language."""
    texts = []
    for code in LANGUAGES:
        try:
            with speaking(code):
                entry = read(recorded)
        except UNWORDABLE:
            continue
        if entry is None:
            continue
        texts += [entry.text, entry.detail]
        if isinstance(entry.event, SequelaGained) or entry.event.sequela:
            texts += in_every_language(_SCARS)
    return texts


def _indexed_words(recorded: Recorded, game: Game) -> tuple[int, set[str], set[str]]:
    """Return the event's id, the words by which the GM finds it, and the words by which players may."""
    private = _texts(partial(entry_of, game=game), recorded)
    public = _texts(partial(secrecy.public_entry, game=game), recorded)
    if private and (seen := with_hidden_revealed(recorded.event, lambda _id, name: name)) is not recorded.event:
        # The NPCs who are hidden in this event may be revealed later, so their names are indexed for players too.
        public += _texts(partial(secrecy.public_entry, game=game), replace(recorded, event=seen))
    return recorded.id, search.words_of(private), search.words_of(public)


def backlog(storage: Storage) -> int:
    """Return the number of events that a search would have to index first."""
    with storage.file.reading() as connection:
        behind = journal.last_event_id(connection) - search.last_indexed(connection, _index_version(storage.game))
    return behind if behind >= STEP and not storage.file.read_only else 0


def index_more(storage: Storage) -> bool:
    """Index the next batch of events, and say whether that was done.

    It is not done if there is no backlog, or if the index cannot be written. A search then reads the events instead.
    """
    game = storage.game
    version = _index_version(game)
    try:
        if not backlog(storage):
            return False
        with storage.file.reading() as connection:
            last = search.last_indexed(connection, version)
            events = journal.read(connection, Selection(after=last, every_version=True), newest=False, limit=STEP)
        words = [_indexed_words(recorded, game) for recorded in events]  # The slow part holds no lock.
        with storage.file.writing() as connection:
            if words and search.last_indexed(connection, version) == last:
                if not last:
                    search.start_afresh(connection, version)
                search.add(connection, words)
    except (Refused, DBAPIError):  # This SQLite may even lack FTS5.
        return False
    return True


def matching(
    connection: Connection,
    selection: Selection,
    terms: Sequence[str],
    *,
    game: Game,
    read: Reader,
    newest: bool,
    wanted: Callable[[], bool],
) -> Iterator[Recorded]:
    """Yield the selected events whose text contains all the search terms.

    `read` puts each event into words. The search stops early if `wanted` returns False.
    """
    last = search.last_indexed(connection, _index_version(game))
    # A player's words depend on who has been revealed since, which the index cannot know.
    trusted = selection.gm and len(terms) <= _MOST_INDEX_TERMS
    parts = [(replace(selection, terms=terms[:_MOST_INDEX_TERMS]), trusted)] if last else []
    parts.append((replace(selection, after=max(last, selection.after or 0)), False))
    for part, index_suffices in reversed(parts) if newest else parts:
        for recorded in takewhile(lambda _recorded: wanted(), journal.walk(connection, part, newest=newest)):
            if index_suffices or search.matches(terms, search.words_of(_texts(read, recorded))):
                yield recorded
