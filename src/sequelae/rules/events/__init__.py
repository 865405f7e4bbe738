"""What happened, as typed data. Each kind of event is a subclass of `Event`, which also puts itself into words.

The kind of an event and the names of its fields are stored, so they are permanent. A field that is added later needs a
default. Declaring a class is enough to register it; a game lists those that only it has in `Game.event_types`.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, Self, TypeVar

import msgspec

from sequelae.rules.dice import Roll
from sequelae.rules.state import Character, Side
from sequelae.value import Value

if TYPE_CHECKING:
    from sequelae.rules.game import Game

Audience = Literal["all", "npc", "gm"]
"""Who may see an event: everyone, everyone but with the NPC's numbers hidden, or only the GM."""
Shown = Literal["never", "of the party", "of anyone"]
"""Which events of a kind players may read: none, only those not about an NPC, or also those about visible NPCs."""
Tone = Literal["plain", "good", "bad", "grave"]
Group = Literal["hits", "wounds", "care", "healing", "conditions", "sequelae", "fates", "gear", "notes", "other"]


class Mark(Enum):
    """A marker in the type annotation of an event's field.

    The first three markers are used through the aliases `Public`, `PartyOnly` and `PartyDoerOnly`.
    """

    PUBLIC = auto()
    PARTY_ONLY = auto()
    PARTY_DOER_ONLY = auto()
    INLINE = auto()
    """The field holds a value whose own fields are stored beside those of the event, and not under its name."""
    NOT_STORED = auto()


V = TypeVar("V")
Public = Annotated[V, Mark.PUBLIC]
"""A field that is shown to whoever may see the event.

A field with no such mark is the GM's. Players get None in its place, so its type must allow None.
"""
PartyOnly = Annotated[V | None, Mark.PARTY_ONLY]
"""A field that players are shown only if the event is not about an NPC. Otherwise they get None."""
PartyDoerOnly = Annotated[V | None, Mark.PARTY_DOER_ONLY]
"""A field that holds numbers belonging to the character who acted, such as an attacker's skill.

Players get None if that character is an NPC, or if the event is about an NPC.
"""


class Arithmetic(str):
    """Text that gives a sum or a roll. The screens leave it out until the reader asks for the arithmetic."""

    __slots__ = ()


class Wording(Value):
    """An event in the reader's language: what happened, then its details."""

    text: str
    details: str | Sequence[str] = ""
    """One detail or several. Each is `Arithmetic`, or else says in words what followed, such as a wound's look.

    Give several details as a list, because a string that joins them no longer says which are arithmetic.
    """
    tone: Tone = "plain"

    @property
    def parts(self) -> tuple[str, ...]:
        """The details that are not empty."""
        return tuple(filter(None, [self.details] if isinstance(self.details, str) else self.details))

    @property
    def detail(self) -> str:
        """All the details, as one line."""
        return " · ".join(self.parts)


class Doer(Value):
    """The other character in an event, who dealt the blow or gave the care, as they were at the time."""

    id: int = msgspec.field(name="by_id")
    name: str = msgspec.field(name="by")
    npc: bool = msgspec.field(name="by_npc")
    hidden: bool = msgspec.field(name="by_hidden")

    @classmethod
    def of(cls, character: Character | None) -> Self | None:
        return cls(character.id, character.name, character.npc, character.hidden) if character else None


DECLARED: list[type["Event"]] = []
"""Every class of event that has a kind."""


class Event(Value, kw_only=True):
    """One thing that an action caused. `RulesContext.record` fills in the fields that are declared here."""

    kind: ClassVar[str]
    group: ClassVar[Group] = "other"
    """The heading under which the Archive's filter lists this kind."""
    shown: ClassVar[Shown] = "never"
    """When players may read this kind: never, when it is not about an NPC, or about visible NPCs too."""
    told: ClassVar[Literal["always", "never", "unless plain"]] = "always"
    """When a recap includes this kind of event. An event has a plain tone when it had no consequence."""
    can_wound: ClassVar[bool] = False
    """Whether this kind can be the cause of a wound, so that the wound's history starts with it."""
    tells_itself: ClassVar[bool] = False
    """Whether the chronicle gives a notable event of this kind its `telling`, in place of the narrator's words."""
    tells_sequela: ClassVar[bool] = False
    """Whether this kind's sentence in the chronicle also stands for the sequela that its wound leaves at once."""

    at: Public[int] = 0
    """The time on the campaign's clock, in seconds."""
    character: Public[int | None] = None
    """The id of the character whom the event is about, if any."""
    name: Public[str] = ""
    """The character's name at the time."""
    wound: Public[int | None] = None
    """The number of the wound that the event is about, if any."""
    rolls: Public[tuple[Roll, ...]] = ()
    rule_origin: PartyOnly[str] = None
    """Whether the rule behind the event is printed, a ruling or a house rule."""
    audience: Public[Audience] = "all"

    location: Public[str] = ""
    type: Public[str] = ""
    """The type of damage. In an event about a wound, `type` and `location` default to those of the wound."""
    sequela: PartyOnly[int] = None
    """The number of the sequela that the event is about."""
    by: Annotated[Public[Doer | None], Mark.INLINE] = None
    side: Public[Side | None] = None
    """The side of the character whom the event is about. Only attacks, blows and exits from a fight record it."""
    by_side: Public[Side | None] = None
    """The side of the character who dealt the blow. Only attacks and blows in a fight record it."""
    term_origins: PartyOnly[dict[str, str]] = None
    """The origin of each term of the arithmetic that comes from another rule than the event's, by the term's name."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in vars(cls):
            DECLARED.append(cls)

    def describe(self, game: "Game") -> Wording:
        """Put the event into words, in the reader's language."""
        raise NotImplementedError

    def telling(self, game: "Game") -> str:
        """Return the sentence for a story. A kind overrides this if its words in the journal are not such a one."""
        return self.describe(game).text

    def joint_telling(self, count: int) -> str:
        """Return a story's sentence for so many characters, `{names}`, who do this together. Most kinds have none."""
        return ""

    def is_notable(self, tone: Tone) -> bool:
        """Return whether a recap includes the event, given the tone of its wording."""
        return self.told == "always" or (self.told == "unless plain" and tone != "plain")

    def redacted(self) -> Self:
        """Return a copy for players, with any secret information removed from the public fields.

        This is called before the GM-only fields are cleared, so an override can summarise them in a public field.
        """
        return self

    @property
    def retold(self) -> "Event | None":
        """The original event, if this one was carried over from another campaign."""
        return None

    @property
    def points_after(self) -> int | None:
        """The points that the character has left, if the event cost points and the reader is allowed to see them."""
        return None

    @property
    def is_care_given(self) -> bool:
        """Whether the event's doer, if it has one, is tending the character."""
        return self.group == "care"

    @property
    def ends_crisis(self) -> bool:
        """Whether this event of the group `care` brought the character out of a crisis, which counts as a rescue."""
        return False

    @property
    def worsens_wound(self) -> bool:
        """Whether the event's wound has become graver than it was, with no new blow."""
        return False

    @property
    def gm_agreed(self) -> bool:
        """Whether the event came of the GM's yes to `Dice.decide`, which a replay of the action then repeats."""
        return False

    @property
    def doer_name(self) -> str:
        return self.by.name if self.by else ""

    def origin_of(self, term: str) -> str | None:
        """Return the rule origin of one term of the arithmetic, if it differs from that of the event's own rule."""
        return (self.term_origins or {}).get(term)


class Attempt(Event, kw_only=True):
    """An event that holds the result of a test."""

    success: Public[bool]
    special: Public[bool] = False


class PointsChange(Value):
    """A character's points before and after an event."""

    before: int
    after: int
