"""Descriptions of what a wound looks like. Choosing one changes no number and rolls no die."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Self

import msgspec

from sequelae.i18n import _, labelled, language
from sequelae.rules.events import Event
from sequelae.rules.game import Game
from sequelae.rules.raw_tables import shipped
from sequelae.rules.state import Wound
from sequelae.rules.vocabulary import at_least
from sequelae.value import Value


class _Phrase(Value):
    """One half of a wound's description, with lists of the wounds that it fits. An empty list matches any wound."""

    en: str
    fr: str
    grades: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    by: tuple[str, ...] = ()
    """The causes for which the phrase is meant, such as `claws`."""


class _TypePhrases(Value):
    """The phrases for one type of damage. A description joins a phrase for the wound's mark to one for its depth."""

    marks: tuple[_Phrase, ...]
    depths: tuple[_Phrase, ...] = ()
    depths_of: str | None = None
    """Another type of damage, whose phrases for depth are used for this type too."""


@cache
def _phrases_by_type(path: Path) -> dict[str, _TypePhrases]:
    return msgspec.convert(shipped(path), dict[str, _TypePhrases])


def _suitable(phrases: Sequence[_Phrase], part: str, grade: str, cause: str | None) -> list[str]:
    """Return the phrases that suit a wound, in the reader's language. Phrases for its cause replace general ones."""
    level = next((floor for floor in ("critical", "severe", "serious") if at_least(grade, floor)), "light")
    fitting = [
        phrase
        for phrase in phrases
        if (not phrase.grades or level in phrase.grades) and (not phrase.parts or part in phrase.parts)
    ]
    chosen = [phrase for phrase in fitting if cause in phrase.by] or [phrase for phrase in fitting if not phrase.by]
    return [phrase.fr if language() == "fr" else phrase.en for phrase in chosen]


def wound_looks(game: Game, location: str, damage_type: str, grade: str, cause: str | None) -> list[str]:
    """Return every description that suits such a wound. `cause` is the wound's source, or else what dealt it."""
    by_type = _phrases_by_type(game.wounds.looks) if game.wounds.looks else {}
    declared = game.harm.types.get(damage_type)
    described_as = (declared and declared.like) or damage_type
    if (phrases := by_type.get(described_as)) is None:
        return [game.harm.type_label(damage_type)]
    part = game.anatomy.part_of(location)
    marks = _suitable(phrases.marks, part, grade, cause)
    depths = _suitable(by_type[phrases.depths_of or described_as].depths, part, grade, cause)
    return [labelled(mark, depth) for mark in marks for depth in depths]


def depth_of(look: str) -> str:
    """Return the half of a description from `wound_looks` that says how deep the wound goes."""
    return look.partition(": ")[2] or look


def one_look(looks: Sequence[str], character: int | None, wound: int | None) -> str:
    """Choose one description. A given wound of a given character always gets the same one, in either language."""
    digest = hashlib.blake2b(f"{character} {wound}".encode(), digest_size=4).digest()
    return looks[int.from_bytes(digest) % len(looks)]


def wound_words(grade: str) -> str:
    """Name a wound by how bad it is, as in `a slight wound`. No game has these words for a grade of its own."""
    if at_least(grade, "critical"):
        return _("a terrible wound")
    if at_least(grade, "severe"):
        return _("a very bad wound")
    return _("a bad wound") if at_least(grade, "serious") else _("a slight wound")


class Looks(Value):
    """The facts from which a wound is described, as they were at the time of an event."""

    grade: str
    source: str | None
    description: str
    dealt_by: str | None = None
    cause: str | None = None
    """The cause to describe the wound by, in place of its source and of what dealt it."""

    @classmethod
    def of(cls, wound: Wound, cause: str | None = None) -> Self:
        return cls(wound.grade, wound.source, wound.description, wound.dealt_by, cause)


def recorded_look(event: Event, game: Game, facts: Looks) -> str:
    """Describe the wound that an event is about, as it was then. The GM's own description takes precedence."""
    looks = wound_looks(game, event.location, event.type, facts.grade, facts.cause or facts.source or facts.dealt_by)
    return facts.description or one_look(looks, event.character, event.wound)
