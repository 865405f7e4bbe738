"""What an action asks of people, such as a real die or a decision, and the answers that it is run again with."""

from dataclasses import dataclass, field

from sequelae.rules.dice import Die, Roll
from sequelae.value import Value

TypedRoll = int | tuple[int, ...]
"""What a person has typed for real dice. A tuple is one whole roll: every face, or else only the result."""


@dataclass
class Answers:
    """The real dice and decisions given so far. An action that needs more raises a `Question`, and is run again."""

    rolls: dict[str, list[TypedRoll | None]] = field(default_factory=dict)
    """The typed results for each purpose, in order. None leaves that one roll to the app."""
    decisions: list[bool] = field(default_factory=list)
    """The GM's answers to yes-or-no questions, in the order in which they are asked."""
    ask_rolls: bool = False
    ask_decisions: bool = False
    earlier: dict[tuple[int, str], list[Roll]] = field(default_factory=dict)
    """The rolls that a replayed action had the first time, by character id and purpose."""
    set_aside: dict[tuple[int, str, int], Roll] = field(default_factory=dict)
    """The app's rolls that came after a die that was stepped back. Each stands if the action comes to it again.

    The key is the character's id, the purpose, and the number of earlier rolls with that character and purpose.
    """
    agreed: frozenset[tuple[int, str]] = frozenset()
    """The character's id and the topic of each yes that the GM gave when a replayed action was first performed."""
    players: frozenset[int] = frozenset()
    """The ids of the characters whose players roll their own dice."""
    defences: dict[int, str] = field(default_factory=dict)
    """The defence that has been chosen for each target of an attack, by character id."""
    defenders: frozenset[int] = frozenset()
    """The ids of the characters whose players choose their defence, whoever rolls the dice."""
    faces: frozenset[str] | None = None
    """The roll purposes whose typed values are individual dice rather than totals. None allows only totals."""


@dataclass
class FacesGiven(Exception):
    """Raised when the typed values for a roll turn out to be individual dice rather than totals.

    The action is then run again, reading the values as individual dice.
    """

    purpose: str


class Question(Exception):
    """Raised when an action needs a die or a decision from a person. Nothing has been saved."""


@dataclass
class RollNeeded(Question):
    """A request for the person who is performing the action to roll real dice."""

    purpose: str
    label: str
    """The name of the purpose, as a message to translate."""
    die: Die
    name: str
    """The name of the character whom the roll is about."""
    target: int | None
    over: bool
    roller_id: int
    roller: str
    """The name of the character who rolls, such as the attacker for a hit or the helper for aid."""
    story: list[str]
    """What the earlier dice of the action have decided, such as `right arm`."""


@dataclass
class PlayerRollNeeded(Question):
    """A request for a player to roll their own dice later. It is stored, so its fields are permanent."""

    purpose: str
    dice: str
    about: int
    """The id of the character whom the roll is about."""
    roller: int
    """The id of the character whose player rolls."""
    target: int | None
    over: bool
    risk: bool
    """Whether meeting the target number is bad for the character, as in a roll for death."""
    deadly: bool = False
    """Whether the character could die of this roll, or of the rolls that it leads to."""


class DefenceOffer(Value):
    """A defence that a target may choose. A request stores it, so its fields are permanent."""

    defence: str
    chance: float | None
    """The chance that its roll succeeds, or None for the choice not to defend."""


@dataclass
class DefenceNeeded(Question):
    """A request to choose how a target defends against an attack that has hit."""

    defender: int
    name: str
    """The name of the defender."""
    offers: tuple[DefenceOffer, ...]
    """The possible choices. The first is the default."""
    die: Die
    """The die with which a defence is rolled."""
    of_player: bool
    """Whether the defender's player is asked, through a request. Otherwise the GM is asked at once."""
    story: str
    """Who has hit and with what, in words that are for the GM only."""


@dataclass
class DecisionNeeded(Question):
    """A yes-or-no question for the GM."""

    prompt: str
