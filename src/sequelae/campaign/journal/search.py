"""Finding entries by their words: through the index as far as it goes, by reading beyond."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from importlib import metadata
from itertools import takewhile

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from sequelae.campaign.access import secrecy
from sequelae.campaign.journal.wording import Entry, entry_of
from sequelae.campaign.storage import Storage
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, N_, in_every_language, speaking
from sequelae.rules.events.sequelae import SequelaGained
from sequelae.rules.game import Game
from sequelae.rules.tables import leaves
from sequelae.store import journal, search
from sequelae.store.journal import Recorded, Selection
from sequelae.value import replace

STEP = 200
"""Events are indexed this many at a time. Fewer are as quickly read."""
_MOST_INDEX_TERMS = 20
UNWORDABLE = (LookupError, TypeError, ValueError, AttributeError)
"""What wording raises on a damaged event, or on one of an unknown kind."""

Reader = Callable[[Recorded], Entry | None]


_SCARS = N_("scars")
"""What people call any sequela. A term finds the words that it starts, so the plural serves for both."""
_FOLDING = 3
"""Raise it when `fold` changes, or the words that are indexed."""


@cache
def _release() -> str:
    return metadata.version("sequelae")


def _edition(game: Game) -> str:
    """It changes when the wording can have: with a new Sequelae, or a new text in this table's rules."""
    texts = sorted((key, value) for key, value in leaves(game.overrides) if isinstance(value, str))
    return f"{_release()} {_FOLDING} {hashlib.blake2b(ascii(texts).encode(), digest_size=8).hexdigest()}"


def _texts(read: Reader, recorded: Recorded) -> list[str]:
    texts = []
    for code in LANGUAGES:
        try:
            with speaking(code):
                entry = read(recorded)
        except UNWORDABLE:
            continue
        texts += [entry.text, entry.detail] if entry else []
        if entry and (isinstance(entry.event, SequelaGained) or entry.event.sequela):
            texts += in_every_language(_SCARS)
    return texts


def _indexed_words(recorded: Recorded, game: Game) -> tuple[int, set[str], set[str]]:
    private = _texts(partial(entry_of, game=game), recorded)
    public = _texts(partial(secrecy.public_entry, game=game), recorded)
    if private and (seen := secrecy.unveiled(recorded.event, lambda _id, name: name)) is not recorded.event:
        # Those who were hidden in it may be revealed later.
        public += _texts(partial(secrecy.public_entry, game=game), replace(recorded, event=seen))
    return recorded.id, search.words_of(private), search.words_of(public)


def backlog(storage: Storage) -> int:
    """How many events a search would have to index first."""
    with storage.file.reading() as connection:
        behind = journal.last_event_id(connection) - search.last_indexed(connection, _edition(storage.game))
    return behind if behind >= STEP and not storage.file.read_only else 0


def index_more(storage: Storage) -> bool:
    """One short step, if one is due. False if not, or if the file cannot take it: a search then reads instead."""
    game, edition = storage.game, _edition(storage.game)
    try:
        if not backlog(storage):
            return False
        with storage.file.reading() as connection:
            last = search.last_indexed(connection, edition)
            events = journal.read(connection, Selection(after=last, every_version=True), newest=False, limit=STEP)
        words = [_indexed_words(recorded, game) for recorded in events]  # The slow part holds no lock.
        with storage.file.writing() as connection:
            if words and search.last_indexed(connection, edition) == last:
                if not last:
                    search.start_afresh(connection, edition)
                search.add(connection, words)
    except (Refused, DBAPIError):  # This SQLite may even lack FTS5.
        return False
    return True


def found(
    connection: Connection,
    selection: Selection,
    terms: Sequence[str],
    *,
    game: Game,
    read: Reader,
    newest: bool,
    wanted: Callable[[], bool],
) -> Iterator[Recorded]:
    """The selected events whose wording, as `read` gives it, has all the terms. It stops when no longer `wanted`."""
    last = search.last_indexed(connection, _edition(game))
    # A player's words depend on who has been revealed since, which the index cannot know.
    trusted = selection.gm and len(terms) <= _MOST_INDEX_TERMS
    parts = [(replace(selection, terms=terms[:_MOST_INDEX_TERMS]), trusted)] if last else []
    parts.append((replace(selection, after=max(last, selection.after or 0)), False))
    for part, sure in reversed(parts) if newest else parts:
        for recorded in takewhile(lambda _recorded: wanted(), journal.walk(connection, part, newest=newest)):
            if sure or search.matches(terms, search.words_of(_texts(read, recorded))):
                yield recorded
