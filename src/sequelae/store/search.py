"""The search index. It is made on first need, is in no history or export, and can be dropped at any time."""

import re
from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, Connection, TableClause, column, table

from sequelae.store.models import SearchProgressRow, create_table, session_on
from sequelae.store.sqlite import driver, has_table
from sequelae.text import fold

_LONGEST_WORD = 40
_WORD = re.compile(r"[^\W_]+")
_SIGN = re.compile(r"[^\w\s]|_")
# These are FTS5 tables, which a model cannot declare.
_GM = table("search_gm", column("rowid"), column("search_gm"))
_PUBLIC = table("search_public", column("rowid"), column("search_public"))
# The words arrive folded and split, so the simplest tokeniser will do; no text and no position is kept.
_OPTIONS = "words, content='', detail=none, columnsize=0, tokenize='ascii', prefix='1 2 3 4 5 6 7 8'"


def _words(folded: str) -> list[str]:
    return [word[:_LONGEST_WORD] for word in _WORD.findall(folded)]


def _signs(folded: str) -> list[str]:
    return [f"§{ord(sign):x}§" for sign in _SIGN.findall(folded)]


def words_of(texts: Iterable[str]) -> set[str]:
    """Return the words and signs by which a search finds these texts."""
    folded = fold(" ".join(texts))
    return {*_words(folded), *_signs(folded)}


def terms_of(query: str) -> list[str]:
    """Return the terms of a query, each of which must start a word. Punctuation counts only if there is no word."""
    folded = fold(query)
    return list(dict.fromkeys(_words(folded) or _signs(folded)))


def matches(terms: Sequence[str], words: set[str]) -> bool:
    """Tell whether the index would find these words for these terms, without using the index."""
    return all(any(word.startswith(term) for word in words) for term in terms)


def matching(terms: Sequence[str], *, gm: bool) -> tuple[TableClause, ColumnElement[bool]]:
    """Return the GM's or the public index, whose `rowid` is an event's id, and the condition that finds the terms."""
    index = _GM if gm else _PUBLIC
    return index, index.c[index.name].op("MATCH", is_comparison=True)(" ".join(f'"{term}"*' for term in terms))


def last_indexed(connection: Connection, edition: str) -> int:
    """Return the id of the last indexed event, or 0 if the index is missing or is of another edition of the wording."""
    if not has_table(driver(connection), "search_progress"):
        return 0
    with session_on(connection) as session:
        progress = session.get(SearchProgressRow, 1)
    return progress.last_event if progress and progress.edition == edition else 0


def start_afresh(connection: Connection, edition: str) -> None:
    """Replace the index by an empty one, for that edition of the wording."""
    for name in (_GM.name, _PUBLIC.name, "search_progress"):
        connection.exec_driver_sql(f"DROP TABLE IF EXISTS {name}")
    for index in (_GM, _PUBLIC):
        connection.exec_driver_sql(f"CREATE VIRTUAL TABLE {index.name} USING fts5({_OPTIONS})")
    create_table(connection, SearchProgressRow)
    with session_on(connection) as session:
        session.add(SearchProgressRow(edition=edition))


def add(connection: Connection, events: Sequence[tuple[int, set[str], set[str]]]) -> None:
    """Index the next events, oldest first. Each is given as its id, the GM's words and the public words."""
    for index, rows in (
        (_GM, [(event_id, " ".join(words)) for event_id, words, _public in events]),
        (_PUBLIC, [(event_id, " ".join(words)) for event_id, _gm, words in events]),
    ):
        connection.exec_driver_sql(f"INSERT INTO {index.name} (rowid, words) VALUES (?, ?)", rows)
    with session_on(connection) as session:
        session.get_one(SearchProgressRow, 1).last_event = events[-1][0]
