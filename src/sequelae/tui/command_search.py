"""Ranks commands by how well they match what the user has typed, in any language and without case or accents."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from sequelae.i18n import _, in_every_language
from sequelae.text import fold
from sequelae.tui.commands import ListedCommand
from sequelae.value import Value

Words = tuple[str, ...]
_WORD = re.compile(r"\w+")
_FILLERS = frozenset(
    {"a", "an", "the", "to", "of", "my", "le", "la", "les", "l", "un", "une", "de", "du", "des", "d", "mon", "ma"}
)
"""The short English and French words that a phrase means the same without."""
_SHORTEST_PLURAL = 4
_MOST_TERMS = 8


class Match(IntEnum):
    """The ways in which a text can match a command, from the best to the worst."""

    WHOLE_LABEL = 1
    WHOLE_PHRASE = 2
    START_OF_LABEL = 3
    IN_LABEL = 4
    START_OF_PHRASE = 5
    IN_PHRASES = 6
    IN_HELP = 7


class Candidate(Value):
    """A command that can be found."""

    command: ListedCommand
    page: str = ""
    """The name of the page that the command goes to first. It is empty for a command that runs here."""


class _Wording(Value):
    """The words that find one command."""

    label: Words
    phrases: tuple[Words, ...]
    """The everyday phrases, and the label, in every language."""
    in_phrases: Words
    in_help: Words


def _words(text: str) -> Words:
    """Split a text into words without case or accents. Fillers are dropped, unless there is nothing else."""
    words = tuple(_WORD.findall(fold(text)))
    return tuple(word for word in words if word not in _FILLERS) or words


@cache
def _wording(words: str, labels: tuple[str, ...], label: str, help_text: str, page: str) -> _Wording:
    lists = in_every_language(words) if words else []
    everyday = [phrase for listed in lists for phrase in listed.split(",")]
    phrases = tuple(_words(phrase) for phrase in (*labels, *everyday))
    in_phrases = tuple(word for phrase in phrases for word in phrase)
    return _Wording(_words(label), phrases, in_phrases, (*in_phrases, *_words(f"{page} {help_text}")))


def _begins(term: str, word: str) -> bool:
    """Return whether a typed term is the beginning of a word, or its plural."""
    return word.startswith(term) or (len(term) >= _SHORTEST_PLURAL and term == f"{word}s")


def _all_among(terms: Words, words: Words) -> bool:
    return all(any(_begins(term, word) for word in words) for term in terms)


def _all_begin(terms: Words, phrase: Words) -> bool:
    return len(terms) <= len(phrase) and all(map(_begins, terms, phrase))


def _match(terms: Words, candidate: Candidate) -> Match | None:
    command = candidate.command
    labels = tuple(in_every_language(command.label))
    wording = _wording(command.words, labels, _(command.label), _(command.help), candidate.page)
    if not _all_among(terms, wording.in_help):
        return None
    # A label is written for its own page. Seen from the Table, "damage" means a hit and not the Armour page's Damage.
    if terms == wording.label and not candidate.page:
        return Match.WHOLE_LABEL
    if terms in wording.phrases:
        return Match.WHOLE_PHRASE
    if _all_begin(terms, wording.label):
        return Match.START_OF_LABEL
    if _all_among(terms, wording.label):
        return Match.IN_LABEL
    if any(_all_begin(terms, phrase) for phrase in wording.phrases):
        return Match.START_OF_PHRASE
    return Match.IN_PHRASES if _all_among(terms, wording.in_phrases) else Match.IN_HELP


def _partial_matches(terms: Words, candidates: Sequence[Candidate]) -> list[int]:
    """Return the indexes of the candidates whose label or everyday words have some of the terms, the best first."""
    scores: dict[int, tuple[int, int]] = {}
    for index, candidate in enumerate(candidates):
        matches = [_match((term,), candidate) or Match.IN_HELP for term in terms]
        if min(matches) < Match.IN_HELP:
            # The one word that names a command says more than several that are merely among its words.
            scores[index] = (min(matches), sum(matches))
    return sorted(scores, key=scores.__getitem__)


def search(typed: str, candidates: Sequence[Candidate]) -> list[int]:
    """Return the indexes of the candidates that match a text, the best first. Equal matches keep their order.

    If no command matches every word, as in "take damage", those that match some of the words are returned.
    """
    if not typed.strip():
        return list(range(len(candidates)))
    terms = _words(typed)[:_MOST_TERMS]
    if not terms:
        return []
    matches = {index: match for index, candidate in enumerate(candidates) if (match := _match(terms, candidate))}
    return sorted(matches, key=matches.__getitem__) or _partial_matches(terms, candidates)
