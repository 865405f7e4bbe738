"""What a campaign is made of, as plain data. Every time is a reading of the campaign's clock."""

from dataclasses import dataclass, field
from typing import Any, Literal

from sequelae.text import fold

Status = Literal["conscious", "unconscious", "dead"]
Presence = Literal["in-play", "out", "retired", "template"]
"""A template is kept in the bestiary, and is never on the table."""
Side = Literal["party", "ally", "foe", "neutral"]
Slot = tuple[int, int]
"""A turn in a round: a character's id, and which of their actions it is, from 0."""
WoundState = Literal["unstable", "stable", "healed"]


def are_friends(first: Side | None, second: Side | None) -> bool:
    """Whether those of these sides help each other unasked."""
    return {first, second} <= {"party", "ally"} or first == second == "foe"


@dataclass(kw_only=True)
class Piece:
    """A piece of armour, on a character or in the catalogue."""

    id: int
    name: str
    covers: list[str]
    protection: list[int]
    against: dict[str, int] = field(default_factory=dict)
    worn: bool = True


@dataclass(kw_only=True)
class Weapon:
    id: int
    name: str
    options: dict[str, Any]
    """Values of the game's weapon fields."""


@dataclass(kw_only=True)
class Wound:
    """What wounds have in every game. Each game subclasses it for the rest."""

    id: int
    number: int
    location: str
    type: str
    grade: str
    worst_grade: str
    taken_at: int
    state: WoundState = "unstable"
    due_at: int | None = None
    period: int | None = None
    """While stable, the whole length of the wait that ends at `due_at`."""
    risk: int | None = None
    """Set when the wound first becomes stable, which is also when its complication is rolled."""
    complication: str | None = None
    complication_text: str = ""
    """The GM's own words for the complication, in place of the table's."""
    source: str | None = None
    dealt_by: str | None = None
    """The kind of attack or of accident, if it is known. It only shapes the description."""
    description: str = ""
    healed_at: int | None = None

    @property
    def look_cause(self) -> str | None:
        """The cause by which the phrases that describe it are chosen."""
        return self.source or self.dealt_by

    def changes(self) -> dict[str, int]:
        """What it does to attributes and skills until it heals, besides its penalty."""
        return {}


@dataclass(kw_only=True)
class Prosthesis:
    key: str = ""
    """In the starter set; empty for one of the GM's own."""
    label: str = ""
    """The GM's own words."""
    protection: list[int]
    effects: dict[str, int] = field(default_factory=dict)
    broken: bool = False


@dataclass(kw_only=True)
class Sequela:
    id: int
    number: int
    key: str
    location: str
    wound: int | None
    since: int
    effects: dict[str, int] = field(default_factory=dict)
    label: str = ""
    description: str = ""
    """With `label`, the GM's own words, in place of the table's."""
    removed_at: int | None = None
    prosthesis: Prosthesis | None = None

    @property
    def sound_prosthesis(self) -> Prosthesis | None:
        return None if self.prosthesis is None or self.prosthesis.broken else self.prosthesis


@dataclass(kw_only=True)
class Medic:
    """Who gives aid or care, and how."""

    helper: int | None = None
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(kw_only=True)
class Care(Medic):
    level: str


@dataclass(kw_only=True)
class Treatment(Medic):
    wound: int
    ends_at: int


@dataclass(kw_only=True)
class Exposure:
    type: str
    damage: int
    location: str
    fed: bool
    every: int
    due_at: int
    limit: int
    """The number of strikes after which it ends alone."""
    strikes: int = 0
    total: int = 0
    # Pydantic reads the signature of each factory, and that of a bare `list` is slow to parse.
    costs: list[int] = field(default_factory=list[int])
    """The points that each strike took."""
    wound: int | None = None


@dataclass(kw_only=True)
class Condition:
    key: str = ""
    """That of its preset; empty for one of the GM's own."""
    label: str = ""
    """The GM's own words, in place of the preset's."""
    since: int
    penalty: int = 0
    effects: dict[str, int] = field(default_factory=dict)
    loses: int = 0
    every: int = 0
    resist: str = ""
    """The attribute or skill that is tested after each loss, to end it."""
    virulence: int = 0
    """What that test is modified by."""
    no_recovery: bool = False
    due_at: int | None = None
    """Of the next loss."""
    ends_at: int | None = None
    ends_after: list[Slot] = field(default_factory=list[Slot])
    """For a duration in rounds that began in a fight, the turns of its first round that were already over.

    The condition covers those turns in its last round instead.
    """
    overdue: bool = False
    """Its time has run out, and it only waits for the turns in `ends_after`."""

    def is_like(self, other: "Condition") -> bool:
        return (self.key, fold(self.label)) == (other.key, fold(other.label))


@dataclass(kw_only=True)
class Character:
    id: int
    name: str
    dice_key: str = ""
    care: Care
    body: str
    npc: bool = False
    hidden: bool = False
    npc_side: Literal["ally", "foe", "neutral"] = "foe"
    away: bool = False
    """They take no part in the scene, and their time passes as usual."""
    series: str = ""
    """For a numbered copy, the name that it shares with the others."""
    notes: str = ""
    secret: str = ""
    attributes: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    points: int = 0
    shortfall: int = 0
    """Lost points that a lowered maximum has no room for. They are lost again if it is raised."""
    status: Status = "conscious"
    presence: Presence = "in-play"
    frozen_at: int | None = None
    """Since when their timers stand still, because they are dead, out or retired."""
    wakes_at: int | None = None
    heart_fails_at: int | None = None
    """While the heart is stopped, when that kills."""
    revival_from: int | None = None
    treatment: Treatment | None = None
    exposures: list[Exposure] = field(default_factory=list[Exposure])
    conditions: list[Condition] = field(default_factory=list[Condition])
    dice_counts: dict[str, int] = field(default_factory=dict)
    armour: list[Piece] = field(default_factory=list[Piece])
    weapons: list[Weapon] = field(default_factory=list[Weapon])
    wounds: list[Wound] = field(default_factory=list[Wound])
    """In order: the open ones, the last one, and those of the healed that were asked for."""
    sequelae: list[Sequela] = field(default_factory=list[Sequela])

    @property
    def dead(self) -> bool:
        return self.status == "dead"

    @property
    def side(self) -> Side:
        return self.npc_side if self.npc else "party"

    def sides_with(self, other: "Character") -> bool:
        return self.id == other.id or are_friends(self.side, other.side)

    @property
    def on_table(self) -> bool:
        return self.presence in ("in-play", "out")

    @property
    def active(self) -> bool:
        """Whether time passes for them."""
        return not self.dead and self.presence == "in-play"

    @property
    def able(self) -> bool:
        return self.active and self.status == "conscious"

    @property
    def has_unstable_wound(self) -> bool:
        return any(wound.state == "unstable" for wound in self.wounds)

    @property
    def open_wounds(self) -> list[Wound]:
        return [wound for wound in self.wounds if wound.state != "healed"]

    @property
    def lasting_sequelae(self) -> list[Sequela]:
        return [sequela for sequela in self.sequelae if sequela.removed_at is None]

    @property
    def effects(self) -> dict[str, list[dict[str, int]]]:
        """Those in force, by what has them. A sound prosthesis suspends those of its sequela."""
        sequelae = self.lasting_sequelae
        return {
            "sequelae": [sequela.effects for sequela in sequelae if not sequela.sound_prosthesis],
            "prostheses": [fitted.effects for sequela in sequelae if (fitted := sequela.sound_prosthesis)],
            "conditions": [condition.effects for condition in self.conditions],
            "wounds": [wound.changes() for wound in self.wounds if wound.state != "healed"],
        }

    @property
    def affected(self) -> list[str]:
        """The attributes and skills that one of `effects` changes."""
        if not (self.sequelae or self.conditions or self.wounds):  # Each stat of each sheet asks.
            return []
        return [key for each in self.effects.values() for effects in each for key in effects]


@dataclass(kw_only=True)
class GameSession:
    id: int
    number: int
    title: str
    date: str
    """The real day, as YYYY-MM-DD."""
    notes: str = ""
    """The GM's own."""
    summary: str = ""
    """Written for the players."""
    started_at: int
    ended_at: int | None = None


@dataclass(kw_only=True)
class Turns:
    round: int = 0
    done: list[Slot] = field(default_factory=list[Slot])
    """The turns of that round that are over."""
    order: list[Slot] = field(default_factory=list[Slot])
    """Empty until the GM moves someone."""
    left: list[Slot] = field(default_factory=list[Slot])
    """The turns that the last action left in that round, starting with the one that is being taken."""


@dataclass(kw_only=True)
class Encounter:
    """A fight that is prepared in advance."""

    id: int
    name: str
    members: list[tuple[int, int]]
    """The id of each template, and how many of it."""


@dataclass(kw_only=True)
class World:
    """The state of a campaign. It holds the characters in play, and those of the retired that were asked for."""

    title: str
    clock: int = 0
    fight_started_at: int | None = None
    turns: Turns = field(default_factory=Turns)
    attacks: int = 0
    overrides: dict[str, Any] = field(default_factory=dict)
    """This table's changes to the rule tables."""
    characters: dict[int, Character] = field(default_factory=dict)
    armour: list[Piece] = field(default_factory=list[Piece])
    weapons: list[Weapon] = field(default_factory=list[Weapon])
    encounters: list[Encounter] = field(default_factory=list[Encounter])
    sessions: list[GameSession] = field(default_factory=list[GameSession])
    """In order: the last one, and those of the others that were asked for."""

    @property
    def on_table(self) -> list[Character]:
        """In the order in which they were added."""
        return [character for _id, character in sorted(self.characters.items()) if character.on_table]

    @property
    def running_session(self) -> GameSession | None:
        return self.sessions[-1] if self.sessions and self.sessions[-1].ended_at is None else None
