"""What a request keeps as JSON while it is under way. These fields are stored, so their names are permanent."""

from sequelae.rules.dice import Roll, TypedRoll
from sequelae.rules.events.storage import StoredEvent
from sequelae.rules.questions import DefenceOffer
from sequelae.value import Value


class CastDie(Value, kw_only=True):
    """A die result that a player has entered. It appears in no event until the request is completed."""

    roller: int
    """The id of the character whose roll it was."""
    about: int
    """The id of the character whom the roll was about."""
    purpose: str
    value: int
    happens: bool | None
    """Whether the bad result came up, if the roll was against a risk. It is None for any other roll."""
    position: int | None = None
    """The die's position among the request's rolls. Requests from before format 3 do not have it."""
    by_gm: bool = False
    """Whether the GM gave the die for the player."""


class TakenBack(Value, kw_only=True):
    """A typed die that was stepped back."""

    roller: int | None
    """The id of the character whose player was asked for the die, or None if it was one of the GM's dice."""
    purpose: str
    value: int
    by_gm: bool
    """Whether it was the GM who stepped it back."""


class SetAside(Value, kw_only=True):
    """A roll of the app that came after a die that was stepped back."""

    about: int
    ordinal: int
    """The number of earlier rolls in the request with the same character and purpose."""
    roll: Roll


class KeptAnswers(Value, kw_only=True, omit_defaults=True):
    """The dice and the decisions that a request has gathered, with which its action is run again."""

    rolled: list[tuple[int, Roll]]
    """The rolls so far, in order, each with the id of the character whom it was about."""
    rolls: dict[str, list[TypedRoll | None]]
    """The real dice that are not used yet, by purpose. None leaves a roll to the app."""
    decisions: list[bool]
    ask_rolls: bool
    """Whether the GM is asked for the rolls that are not a player's."""
    cast: tuple[CastDie, ...] = ()
    for_them: bool = False
    """Whether the GM has taken over, so that players are asked for no more dice."""
    taken_back: tuple[TakenBack, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    spent_steps: int = 0
    """How many step numbers were used by rolls that have since been stepped back."""
    defences: tuple[tuple[int, str], ...] = ()
    """The defences that are settled so far, each after the id of its target."""


class AskedRoll(Value, kw_only=True):
    """A roll that was asked of a player, or the choice of defence that comes before one."""

    purpose: str
    dice: str
    about: int
    """The id of the character whom the roll is about."""
    roller: int
    """The id of the character whose roll it is."""
    target: int | None
    over: bool
    """Whether the roll must reach the target, rather than stay at or under it."""
    risk: bool
    """Whether meeting the target number is bad for the character, as in a roll for death."""
    deadly: bool = False
    """Whether the character whom the roll is about could die of it."""
    story: list[StoredEvent]
    """The events that led to the roll."""
    at: int
    """The time of the roll on the campaign's clock."""
    given: bool
    """Whether the die has been given."""
    given_by_gm: bool = False
    offers: tuple[DefenceOffer, ...] = ()
    """The defences to choose from, with the default first. It is empty if a die is asked for."""
