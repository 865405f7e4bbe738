"""The state of a character, as plain dataclasses. Every time is in seconds on the campaign's clock."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Required, TypedDict

from sequelae.rules.fields import Values
from sequelae.text import fold

Status = Literal["conscious", "unconscious", "dead"]
Presence = Literal["in-play", "out", "retired", "template"]
"""Whether a character is in play. A template belongs to the bestiary and is never in play."""
Side = Literal["party", "ally", "foe", "neutral"]
Slot = tuple[int, int]
"""A turn in a round, as a character's id and the index of their action, from 0."""
Pronouns = Literal["", "she", "he", "they"]
"""How the chronicle refers to a character. Without pronouns, it repeats their name."""
WoundState = Literal["unstable", "stable", "healed"]


def are_friends(first: Side | None, second: Side | None) -> bool:
    """Return whether characters of these two sides help each other without being asked."""
    return {first, second} <= {"party", "ally"} or first == second == "foe"


@dataclass(kw_only=True)
class Piece:
    """A piece of armour, on a character or in the catalogue."""

    id: int
    name: str
    covers: list[str]
    protection: list[int]
    """One number for each of the game's armour columns."""
    against: dict[str, int] = field(default_factory=dict)
    """The protection against damage types that have no column, such as fire."""
    worn: bool = True
    wear: int = 0
    """What is taken off each of the piece's numbers until it is repaired."""

    def present(self, column: str, columns: Sequence[str]) -> int:
        """Return the piece's protection, less its wear, in one of the game's `columns` or against a damage type."""
        sound = self.protection[columns.index(column)] if column in columns else self.against.get(column, 0)
        return max(0, sound - self.wear)


@dataclass(kw_only=True)
class Item:
    """Something that a character carries and that is neither armour nor a weapon, such as ammunition."""

    id: int
    name: str
    count: int
    note: str = ""


@dataclass(kw_only=True)
class Weapon:
    """A weapon, on a character or in the catalogue."""

    id: int
    name: str
    options: Values
    """The values of the game's weapon fields."""


@dataclass(frozen=True)
class Dealer:
    """The character who caused some harm. It is kept so that a later death can say who dealt it."""

    id: int
    was_hidden: bool
    """Whether they were hidden at the time, in which case players are never told that it was they."""


@dataclass(kw_only=True)
class Wound:
    """The fields that a wound has in every game. Each game adds its own in a subclass."""

    id: int
    number: int
    location: str
    type: str
    grade: str
    worst_grade: str
    taken_at: int
    state: WoundState = "unstable"
    due_at: int | None = None
    """When the wound's timer next runs out."""
    period: int | None = None
    """The full length in seconds of a stable wound's current healing period, which ends at `due_at`."""
    risk: int | None = None
    """The percent chance of a complication. It is set when the wound first becomes stable, and rolled against then."""
    complication: str | None = None
    complication_text: str = ""
    """The GM's own words for the complication, in place of the table's."""
    complication_grave: bool = False
    neglect: int = 0
    """The seconds for which the complication had gone without a doctor, when a doctor last took charge."""
    neglected_since: int | None = None
    """While no doctor is in charge, the time from which the complication's neglect is counted."""
    remedy_from: int | None = None
    """The earliest time at which the complication can be treated again."""
    source: str | None = None
    dealt_by: str | None = None
    """The kind of attack or accident that caused the wound, if known. It affects only the wound's description."""
    description: str = ""
    healed_at: int | None = None
    dealer: Dealer | None = None

    @property
    def look_cause(self) -> str | None:
        """Return the cause by which the phrases that describe the wound are chosen."""
        return self.source or self.dealt_by

    def set_complication(self, key: str | None) -> None:
        """Give the wound another complication, or none. A new complication is neither grave nor neglected."""
        if key != self.complication:
            self.complication = key
            self.complication_grave = False
            self.neglect = 0
            self.neglected_since = None

    def count_neglect(self, now: int, *, has_doctor: bool) -> None:
        """Start counting the complication's neglect if no doctor is in charge, and pause the count if one is."""
        if self.complication is None:
            return
        if has_doctor and self.neglected_since is not None:
            self.neglect = now - self.neglected_since
            self.neglected_since = None
        elif not has_doctor and self.neglected_since is None:
            self.neglected_since = now - self.neglect

    def postpone_complication(self, seconds: int) -> None:
        """Move the complication's times later, for a character whose time has stood still."""
        if self.neglected_since is not None:
            self.neglected_since += seconds
        if self.remedy_from is not None:
            self.remedy_from += seconds

    def changes(self) -> dict[str, int]:
        """Return what the wound adds to attributes and skills until it heals, apart from its penalty."""
        return {}


class WoundDetails(TypedDict, total=False):
    """The fields of a new wound that come from its cause, in every game."""

    location: Required[str]
    type: Required[str]
    state: WoundState
    source: str | None
    dealt_by: str | None
    description: str


@dataclass(kw_only=True)
class Prosthesis:
    """An artificial part that is fitted to a sequela."""

    key: str = ""
    """The prosthesis's key in the starter set. It is empty for one that the GM made up."""
    label: str = ""
    """The name that the GM gave to the prosthesis, if any."""
    protection: list[int]
    effects: dict[str, int] = field(default_factory=dict)
    broken: bool = False


@dataclass(kw_only=True)
class Sequela:
    """A lasting mark that a healed wound has left."""

    id: int
    number: int
    key: str
    location: str
    wound: int | None
    """The number of the wound that left it, if there was one."""
    since: int
    effects: dict[str, int] = field(default_factory=dict)
    label: str = ""
    description: str = ""
    """The GM's own description. Like `label`, it replaces the words of the rule table."""
    removed_at: int | None = None
    prosthesis: Prosthesis | None = None
    closed_wounds: list[int] = field(default_factory=list)
    """The numbers of the wounds that were still open when this limb was amputated, and that went with it."""

    @property
    def sound_prosthesis(self) -> Prosthesis | None:
        """Return the prosthesis, unless there is none or it is broken."""
        return None if self.prosthesis is None or self.prosthesis.broken else self.prosthesis


@dataclass(kw_only=True)
class Medic:
    """Who gives aid or care, and how."""

    helper: int | None = None
    """The id of the character who helps, or None for someone who has no sheet."""
    options: Values = field(default_factory=dict)
    """The values of the game's fields for aid or care."""


@dataclass(kw_only=True)
class Care(Medic):
    """The lasting care under which a character heals."""

    level: str
    place: str = ""
    """The key of the place of care in the rule tables, if the plan was chosen from them."""
    cost: int = 0
    """What is paid at each midnight."""
    payer: int | None = None
    """The id of the character who pays, or None if the patient does."""
    treats: bool = False
    """Whether the doctor tries the remedy for each complication as often as they may."""
    supply: str = ""
    """The name of the item that the doctor uses for each remedy, as long as there is any."""
    doctor_away_until: int | None = None
    """When a doctor who was in no state to try a remedy is next asked to."""

    @property
    def has_doctor(self) -> bool:
        """Return whether a doctor is in charge, with a sheet or without one."""
        return self.helper is not None or "skill" in self.options


@dataclass(kw_only=True)
class Treatment(Medic):
    """First aid that is under way on the wound with the number `wound`."""

    wound: int
    ends_at: int


@dataclass(kw_only=True)
class Exposure:
    """Harm that strikes again and again until it is ended, such as fire."""

    type: str
    damage: int
    location: str
    fed: bool
    every: int
    due_at: int
    limit: int
    """The number of strikes after which the exposure ends by itself."""
    strikes: int = 0
    total: int = 0
    # Pydantic reads the signature of each factory, and that of a bare `list` is slow to parse.
    costs: list[int] = field(default_factory=list[int])
    """The points that each strike took."""
    wound: int | None = None
    dealer: Dealer | None = None


def stronger(first: int, second: int) -> int:
    """Return the modifier that is further from 0, or the harmful one if they are equally far."""
    return max(first, second, key=lambda modifier: (abs(modifier), -modifier))


@dataclass(kw_only=True)
class Condition:
    """A lasting state that is not a wound, such as poison."""

    key: str = ""
    """The key of the condition's preset. It is empty for a condition that the GM made up."""
    label: str = ""
    """The GM's own words, in place of the preset's."""
    since: int
    penalty: int = 0
    effects: dict[str, int] = field(default_factory=dict)
    loses: int = 0
    """The points that are lost once in `every` seconds."""
    every: int = 0
    resist: str = ""
    """The attribute or skill that is tested after each loss. A success ends the condition."""
    virulence: int = 0
    """The modifier of the test of `resist`."""
    no_recovery: bool = False
    no_turn: bool = False
    """Whether the victim's turns in a fight are skipped."""
    no_defence: bool = False
    """Whether the victim can neither dodge nor parry."""
    due_at: int | None = None
    """When the next loss comes."""
    ends_at: int | None = None
    ends_after: list[Slot] = field(default_factory=list[Slot])
    """The turns through which the condition continues in its last round.

    When a condition measured in rounds begins in mid-round, these are the turns that had already been played.
    """
    overdue: bool = False
    """Whether the condition's duration has passed, so that it ends once the turns in `ends_after` are over."""
    secret: bool = False
    """Whether players are told nothing of the condition. They still see its penalty and the points that it takes."""

    @property
    def is_masked(self) -> bool:
        """Return whether this is the nameless remainder of a secret condition, which is all that a player is given."""
        return self.secret and not self.key and not self.label

    def is_like(self, other: "Condition") -> bool:
        """Return whether two conditions have the same preset and the same name."""
        return (self.key, fold(self.label)) == (other.key, fold(other.label))

    def merges_with(self, other: "Condition") -> bool:
        """Return whether two doses become one condition, which needs both to be secret or both to be known."""
        return self.secret == other.secret and self.is_like(other)

    def known_dose(self, held: list["Condition"]) -> "Condition | None":
        """Return the dose in `held` that players know of, if this is a secret dose of the same condition."""
        if not self.secret:
            return None
        return next((other for other in held if not other.secret and other.is_like(self)), None)

    def penalty_among(self, held: list["Condition"]) -> int:
        """Return the penalty that this dose adds. A secret dose adds only what makes a known one as strong as it."""
        known = self.known_dose(held)
        return stronger(known.penalty, self.penalty) - known.penalty if known else self.penalty

    def effects_among(self, held: list["Condition"]) -> dict[str, int]:
        """Return the effects that this dose adds, on the same terms as `penalty_among`."""
        known = self.known_dose(held)
        if known is None:
            return self.effects
        added = {
            key: stronger(known.effects.get(key, 0), modifier) - known.effects.get(key, 0)
            for key, modifier in self.effects.items()
        }
        return {key: modifier for key, modifier in added.items() if modifier}

    def loss_among(self, held: list["Condition"]) -> int:
        """Return the points that this dose takes each time, less what a known dose takes in the same interval."""
        known = self.known_dose(held)
        if known is None or not known.loses:
            return self.loses
        return max(0, self.loses - known.loses * self.every // known.every)


@dataclass(kw_only=True)
class Incubation:
    """A condition that a character has caught, and that does nothing until `starts_at`."""

    condition: Condition
    starts_at: int
    lasts: int | None
    """The condition's duration in seconds, counted from its start, or None if it has no set end."""


@dataclass(kw_only=True)
class Character:
    """A player character, an NPC or a template, with all that is on their sheet."""

    id: int
    name: str
    dice_key: str = ""
    """The name used to derive the character's dice rolls. It stays the same if the character is renamed."""
    care: Care
    body: str
    npc: bool = False
    hidden: bool = False
    npc_side: Literal["ally", "foe", "neutral"] = "foe"
    away: bool = False
    """Whether the character is out of the scene. Their time still passes."""
    series: str = ""
    """The name that a numbered copy shares with the other copies."""
    notes: str = ""
    secret: str = ""
    pronouns: Pronouns = ""
    epitaph: str = ""
    """The GM's words for the memorial."""
    introduction: str = ""
    """One line that says who the character is. Players read it, even of an NPC."""
    usual_defence: str = ""
    """The defence that the character makes unless another is chosen. It is empty if they usually make none."""
    attributes: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=dict)
    """The choices in each of the sheet's lists that is not empty, such as the types of damage that are resisted."""
    money: int = 0
    """The money in the campaign's currency. It is below 0 if the character owes for their care."""
    xp: int = 0
    points: int = 0
    tracks: dict[str, int] = field(default_factory=dict)
    """How far each track other than the points is from its start. Read and change them through `tracks.py`."""
    initiative: int | None = None
    """What the character has rolled for the present fight, in a game where initiative is rolled."""
    shortfall: int = 0
    """The lost points that could not be subtracted when the character's maximum was lowered.

    They are subtracted if the maximum is raised again, so that changing the maximum never heals the character.
    """
    status: Status = "conscious"
    presence: Presence = "in-play"
    frozen_at: int | None = None
    """When the character's timers were stopped, because they died, left play or retired."""
    wakes_at: int | None = None
    crisis_due_at: int | None = None
    """When the timer of the character's crisis runs out, or None if they are in none. See `parts/crisis.py`."""
    crisis_dealer: Dealer | None = None
    crisis_retry_from: int | None = None
    """The earliest time of the next attempt to end the crisis."""
    treatment: Treatment | None = None
    exposures: list[Exposure] = field(default_factory=list[Exposure])
    conditions: list[Condition] = field(default_factory=list[Condition])
    incubations: list[Incubation] = field(default_factory=list[Incubation])
    dice_counts: dict[str, int] = field(default_factory=dict)
    """How many rolls have been made about the character, by purpose."""
    armour: list[Piece] = field(default_factory=list[Piece])
    weapons: list[Weapon] = field(default_factory=list[Weapon])
    items: list[Item] = field(default_factory=list[Item])
    wounds: list[Wound] = field(default_factory=list[Wound])
    """The wounds that are loaded, in order: every open one, the latest one, and any healed one that was asked for."""
    sequelae: list[Sequela] = field(default_factory=list[Sequela])

    @property
    def dead(self) -> bool:
        return self.status == "dead"

    @property
    def side(self) -> Side:
        return self.npc_side if self.npc else "party"

    def item(self, name: str) -> Item | None:
        """Return the item of that name, whatever its case and accents."""
        return next((item for item in self.items if fold(item.name) == fold(name)), None)

    def sides_with(self, other: "Character") -> bool:
        return self.id == other.id or are_friends(self.side, other.side)

    @property
    def on_table(self) -> bool:
        return self.presence in ("in-play", "out")

    @property
    def active(self) -> bool:
        """Return whether time passes for the character."""
        return not self.dead and self.presence == "in-play"

    @property
    def able(self) -> bool:
        """Return whether the character is in play and conscious."""
        return self.active and self.status == "conscious"

    @property
    def has_unstable_wound(self) -> bool:
        return any(wound.state == "unstable" for wound in self.wounds)

    @property
    def present_and_coming_conditions(self) -> list[Condition]:
        """Return the conditions that the character has, and then those that are still incubating."""
        return [*self.conditions, *(incubation.condition for incubation in self.incubations)]

    @property
    def open_wounds(self) -> list[Wound]:
        return [wound for wound in self.wounds if wound.state != "healed"]

    @property
    def lasting_sequelae(self) -> list[Sequela]:
        return [sequela for sequela in self.sequelae if sequela.removed_at is None]

    @property
    def effects(self) -> dict[str, list[dict[str, int]]]:
        """Return the effects in force, grouped by source.

        An unbroken prosthesis suspends the effects of its sequela.
        """
        sequelae = self.lasting_sequelae
        return {
            "sequelae": [sequela.effects for sequela in sequelae if not sequela.sound_prosthesis],
            "prostheses": [fitted.effects for sequela in sequelae if (fitted := sequela.sound_prosthesis)],
            "conditions": [condition.effects_among(self.conditions) for condition in self.conditions],
            "wounds": [wound.changes() for wound in self.wounds if wound.state != "healed"],
        }

    @property
    def affected(self) -> list[str]:
        """Return the keys of the attributes and skills that any of the `effects` changes."""
        if not (self.sequelae or self.conditions or self.wounds):  # A shortcut, since this is called very often.
            return []
        return [key for each in self.effects.values() for effects in each for key in effects]
