"""What a wound looks like, in phrases that are the game's own. It changes no number, and rolls no die."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any, Self

from sequelae.i18n import labelled, language
from sequelae.rules.events import Event
from sequelae.rules.game import Game
from sequelae.rules.state import Wound
from sequelae.rules.tables import shipped
from sequelae.rules.vocabulary import at_least
from sequelae.value import Value

Phrase = Mapping[str, Any]


def _suited(phrases: Sequence[Phrase], part: str, grade: str, cause: str | None) -> list[str]:
    step = next((floor for floor in ("critical", "severe", "serious") if at_least(grade, floor)), "light")
    fitting = [one for one in phrases if step in one.get("grades", [step]) and part in one.get("parts", [part])]
    own = [one for one in fitting if cause in one.get("by", ())]
    return [one[language()] for one in own or fitting if own or "by" not in one]


def wound_looks(game: Game, location: str, damage_type: str, grade: str, cause: str | None) -> list[str]:
    """Every way to describe such a wound. `cause` is its source, or else what dealt it."""
    book = shipped(game.looks) if game.looks else {}
    own = game.damage_types.get(damage_type)
    like = (own and own.like) or damage_type
    if (kind := book.get(like)) is None:
        return [game.type_label(damage_type)]
    lists = kind["marks"], book[kind.get("depths_of", like)]["depths"]
    marks, depths = (_suited(phrases, game.part_of(location), grade, cause) for phrases in lists)
    return [labelled(mark, depth) for mark in marks for depth in depths]


def one_look(looks: Sequence[str], character: int | None, wound: int | None) -> str:
    """Always the same one for that wound of that character, in either language."""
    digest = hashlib.blake2b(f"{character} {wound}".encode(), digest_size=4).digest()
    return looks[int.from_bytes(digest) % len(looks)]


class Looks(Value):
    """The facts from which a wound is described, as they were at the time of an event."""

    grade: str
    source: str | None
    description: str
    dealt_by: str | None = None
    cause: str | None = None
    """What the description takes for the wound's cause, if that is neither its source nor what dealt it."""

    @classmethod
    def of(cls, wound: Wound, cause: str | None = None) -> Self:
        return cls(wound.grade, wound.source, wound.description, wound.dealt_by, cause)


def recorded_look(event: Event, game: Game, facts: Looks) -> str:
    """Describe the wound that an event is about, as it then was. The GM's own words come first."""
    looks = wound_looks(game, event.location, event.type, facts.grade, facts.cause or facts.source or facts.dealt_by)
    return facts.description or one_look(looks, event.character, event.wound)
