"""What happened, as data. Kinds and the keys of `data` are stored, so they are permanent."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import asdict

from sequelae.rules.dice import Roll
from sequelae.value import Value

Audience = Literal["all", "npc", "gm"]
"""Who may see an event: everyone; everyone, but without an NPC's numbers; the GM alone."""

Tone = Literal["plain", "good", "bad", "grave"]


class Event(Value, kw_only=True):
    kind: str
    at: int
    character: int | None = None
    name: str = ""
    """The character's name at the time."""
    wound: int | None = None
    data: dict[str, Any] = msgspec.field(default_factory=dict)
    rolls: tuple[Roll, ...] = ()
    origin: str | None = None
    audience: Audience = "all"

    def __getitem__(self, key: str) -> Any:
        return self.data[key]

    @property
    def quoted(self) -> "Event | None":
        """What it retells from another campaign."""
        return Event.from_data(self["event"]) if "event" in self.data else None

    def as_data(self) -> dict[str, Any]:
        """For another event to quote it."""
        return asdict(self) | {"rolls": [asdict(roll) for roll in self.rolls]}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Event":
        values: dict[str, Any] = {**data, "rolls": tuple(Roll(**roll) for roll in data["rolls"])}
        return cls(**values)


class Wording(Value):
    """An event in the reader's language: what happened, then the arithmetic."""

    text: str
    detail: str = ""
    tone: Tone = "plain"


Writer = Callable[[Event, Any], Wording]
"""Words one kind of event, given the event and the game."""


class EventKind(Value):
    writer: Writer
    group: str
    """Where the archive's filter puts it."""
    public: Literal["never", "party", "always"]
    """When players may read it: `party` leaves out what is about an NPC. With `always`, they read an NPC's headline,
    which must therefore hold none of the NPC's numbers."""
    notable: Callable[[Event, Tone], bool]
    """Whether a recap tells it."""


def always(event: Event, tone: Tone) -> bool:
    return True


def never(event: Event, tone: Tone) -> bool:
    return False


def if_it_tells(event: Event, tone: Tone) -> bool:
    """Its tone is plain when nothing came of it."""
    return tone != "plain"


class EventKinds(dict[str, EventKind]):
    def add(
        self,
        kind: str,
        group: str = "other",
        *,
        public: Literal["never", "party", "always"] = "never",
        notable: Callable[[Event, Tone], bool] = always,
    ) -> Callable[[Writer], Writer]:
        """Declare a kind of event, on the function that words it. It is the GM's alone unless it is made public."""

        def register(writer: Writer) -> Writer:
            self[kind] = EventKind(writer, group, public, notable)
            return writer

        return register
