"""The state of a whole campaign: its characters, its clock, its fight and its records, as plain dataclasses."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sequelae.rules.state import Character, Piece, Slot, Weapon
from sequelae.text import shortened

if TYPE_CHECKING:
    from sequelae.rules.raw_tables import Data
else:
    # The store reads these classes with msgspec, which cannot follow a recursive type. The game checks the values.
    Data = dict[str, object]


@dataclass(kw_only=True)
class GameSession:
    """One evening of play."""

    id: int
    number: int
    title: str
    date: str
    """The real day, as YYYY-MM-DD."""
    notes: str = ""
    """The GM's private notes."""
    summary: str = ""
    """The summary that is written for the players."""
    started_at: int
    ended_at: int | None = None


@dataclass(kw_only=True)
class Turns:
    """The stored part of a fight's order of turns."""

    round: int = 0
    done: list[Slot] = field(default_factory=list[Slot])
    """The turns of that round that are over."""
    order: list[Slot] = field(default_factory=list[Slot])
    """The order that the GM has set. It is empty until the GM moves someone."""
    left: list[Slot] = field(default_factory=list[Slot])
    """The turns that remained in the round after the last action, starting with the current turn."""


@dataclass(kw_only=True)
class Encounter:
    """A fight that is prepared in advance."""

    id: int
    name: str
    members: list[tuple[int, int]]
    """The id of each template, with its number of copies."""


NOTE_HEADING_LENGTH = 60


@dataclass(kw_only=True)
class KeptNote:
    """A note as it now stands, kept where it can be found and edited."""

    id: int
    title: str
    text: str
    secret: bool
    written_at: int
    due_at: int | None = None
    has_fallen_due: bool = False

    @property
    def heading(self) -> str:
        """The title, or the first words of a note that has none."""
        return self.title or shortened(self.text, NOTE_HEADING_LENGTH)


@dataclass(kw_only=True)
class World:
    """The state of a campaign. It holds the characters in play, and any retired one that was asked for."""

    title: str
    clock: int = 0
    fight_started_at: int | None = None
    turns: Turns = field(default_factory=Turns)
    attacks: int = 0
    overrides: Data = field(default_factory=dict)
    """The campaign's house rules, as changes to the rule tables."""
    characters: dict[int, Character] = field(default_factory=dict)
    armour: list[Piece] = field(default_factory=list[Piece])
    weapons: list[Weapon] = field(default_factory=list[Weapon])
    encounters: list[Encounter] = field(default_factory=list[Encounter])
    kept_notes: list[KeptNote] = field(default_factory=list[KeptNote])
    """The notes that are loaded: those that have still to fall due, and any other that was asked for."""
    sessions: list[GameSession] = field(default_factory=list[GameSession])
    """The sessions that are loaded, in order: the latest one, and any other that was asked for."""

    @property
    def on_table(self) -> list[Character]:
        """Return the characters who are on the table, in the order in which they were added."""
        return [character for _id, character in sorted(self.characters.items()) if character.on_table]

    @property
    def running_session(self) -> GameSession | None:
        return self.sessions[-1] if self.sessions and self.sessions[-1].ended_at is None else None
