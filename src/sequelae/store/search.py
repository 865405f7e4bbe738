"""The search index. It is made on first need, is in no history or export, and can be dropped at any time."""

import re
from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, Connection, TableClause, column, table

from sequelae.store.sqlite import driver, has_table
from sequelae.text import fold

_LONGEST_WORD = 40
_WORD, _SIGN = re.compile(r"[^\W_]+"), re.compile(r"[^\w\s]|_")
_GM, _PUBLIC = (table(name, column("rowid"), column(name)) for name in ("search_gm", "search_public"))
# The words arrive folded and split, so the simplest tokeniser will do; no text and no position is kept.
_OPTIONS = "words, content='', detail=none, columnsize=0, tokenize='ascii', prefix='1 2 3 4 5 6 7 8'"


def _words(folded: str) -> list[str]:
    return [word[:_LONGEST_WORD] for word in _WORD.findall(folded)]


def _signs(folded: str) -> list[str]:
    return [f"§{ord(sign):x}§" for sign in _SIGN.findall(folded)]


def words_of(texts: Iterable[str]) -> set[str]:
    """What these texts can be found by."""
    folded = fold(" ".join(texts))
    return {*_words(folded), *_signs(folded)}


def terms_of(query: str) -> list[str]:
    """Each must start a word. Punctuation counts only in a query that has nothing else."""
    folded = fold(query)
    return list(dict.fromkeys(_words(folded) or _signs(folded)))


def matches(terms: Sequence[str], words: set[str]) -> bool:
    """What the index answers, without the index."""
    return all(any(word.startswith(term) for word in words) for term in terms)


def matching(terms: Sequence[str], *, gm: bool) -> tuple[TableClause, ColumnElement[bool]]:
    """The table of that reader's wording, whose `rowid` is an event's id, and the condition on it."""
    index = _GM if gm else _PUBLIC
    return index, index.c[index.name].op("MATCH", is_comparison=True)(" ".join(f'"{term}"*' for term in terms))


def last_indexed(connection: Connection, edition: str) -> int:
    """The id of the last event in the index; 0 if there is none, or if it holds another edition of the wording."""
    if not has_table(driver(connection), "search_progress"):
        return 0
    row = connection.exec_driver_sql("SELECT edition, last_event FROM search_progress WHERE id = 1").first()
    return int(row.last_event) if row and row.edition == edition else 0


def start_afresh(connection: Connection, edition: str) -> None:
    for name in (_GM.name, _PUBLIC.name, "search_progress"):
        connection.exec_driver_sql(f"DROP TABLE IF EXISTS {name}")
    for index in (_GM, _PUBLIC):
        connection.exec_driver_sql(f"CREATE VIRTUAL TABLE {index.name} USING fts5({_OPTIONS})")
    connection.exec_driver_sql("CREATE TABLE search_progress (id INTEGER PRIMARY KEY, edition TEXT, last_event INT)")
    connection.exec_driver_sql("INSERT INTO search_progress VALUES (1, ?, 0)", (edition,))


def add(connection: Connection, events: Sequence[tuple[int, set[str], set[str]]]) -> None:
    """The next events, oldest first: each one's id, the GM's words and the public ones."""
    for index, rows in (
        (_GM, [(event_id, " ".join(words)) for event_id, words, _public in events]),
        (_PUBLIC, [(event_id, " ".join(words)) for event_id, _gm, words in events]),
    ):
        connection.exec_driver_sql(f"INSERT INTO {index.name} (rowid, words) VALUES (?, ?)", rows)
    connection.exec_driver_sql("UPDATE search_progress SET last_event = ? WHERE id = 1", (events[-1][0],))
