"""What happened, as data. Kinds and the keys of `data` are stored, so they are permanent."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from sequelae.rules.dice import Roll

Audience = Literal["all", "npc", "gm"]
"""Who may see an event: everyone; everyone, but without an NPC's numbers; the GM alone."""

Tone = Literal["plain", "good", "bad", "grave"]


@dataclass(frozen=True, kw_only=True)
class Event:
    kind: str
    at: int
    character: int | None = None
    name: str = ""
    """The character's name at the time."""
    wound: int | None = None
    data: dict[str, Any] = field(default_factory=dict)
    rolls: tuple[Roll, ...] = ()
    origin: str | None = None
    audience: Audience = "all"

    def __getitem__(self, key: str) -> Any:
        return self.data[key]


@dataclass(frozen=True)
class Wording:
    """An event in the reader's language: what happened, then the arithmetic."""

    text: str
    detail: str = ""
    tone: Tone = "plain"


Writer = Callable[[Event, Any], Wording]
"""Words one kind of event, given the event and the game."""


class Writers(dict[str, Writer]):
    """Writers by kind of event."""

    def of(self, kind: str) -> Callable[[Writer], Writer]:
        def register(writer: Writer) -> Writer:
            self[kind] = writer
            return writer

        return register
