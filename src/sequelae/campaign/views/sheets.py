"""Characters as the screens and the command line show them: plain values, worded for the reader."""

from collections.abc import Iterable, Mapping
from typing import Literal

from sequelae.i18n import _
from sequelae.rules.body import Body
from sequelae.rules.events import Tone
from sequelae.rules.fields import Values
from sequelae.rules.state import (
    Care,
    Presence,
    Pronouns,
    Side,
    Status,
    WoundState,
    are_friends,
)
from sequelae.rules.tracks import POINTS, Track
from sequelae.text import fold
from sequelae.value import Value

SCAR = "‡"
SEVERED = "╳"
FITTED = "■"
BROKEN = "□"


class Stat(Value):
    """An attribute or a skill."""

    key: str
    label: str
    written: int | None
    """The value that the GM typed, or None if the value is derived or was not given."""
    base: int | None
    effects: int
    """The sum of what sequelae and conditions add to the value."""
    penalty: int
    """The character's penalty, or 0 for a value that is never tested."""
    testable: bool
    modifier: int | None = None
    """What a score adds to a die, in a game that tests this in its place. Effects and the penalty apply to it."""

    @property
    def effective(self) -> int | None:
        if self.base is None or self.modifier is not None:
            return self.base
        return self.base + self.effects + self.penalty

    @property
    def effective_modifier(self) -> int | None:
        return None if self.modifier is None else self.modifier + self.effects + self.penalty

    @property
    def figure(self) -> str:
        """The present value, with the present modifier if there is one, as in `16 (+3)`."""
        return str(self.effective) if self.modifier is None else f"{self.effective} ({self.effective_modifier:+})"


_MOST_BOXES = 12
_HIGHEST_SHOWN_MAXIMUM = 98


class TrackView(Value):
    """Where one of a character's counters stands."""

    track: Track
    label: str
    value: int

    @property
    def is_open_ended(self) -> bool:
        """Whether the maximum is only a limit on input, as for temporary points, and so is not worth showing."""
        return not self.track.starts_full and self.track.maximum > _HIGHEST_SHOWN_MAXIMUM

    @property
    def has_boxes(self) -> bool:
        """Whether the track is short enough to be drawn as boxes to tick."""
        track = self.track
        return not track.is_health and track.minimum == 0 and 0 < track.maximum <= _MOST_BOXES

    @property
    def figures(self) -> str:
        """The value and the maximum, as in `4/9`."""
        return str(self.value) if self.is_open_ended else f"{self.value}/{self.track.maximum}"

    @property
    def boxes(self) -> str:
        """The track as filled and empty boxes, or nothing if it is not drawn that way."""
        return "■" * self.value + "□" * (self.track.maximum - self.value) if self.has_boxes else ""

    def is_ticked(self, box: int) -> bool:
        """Return whether a box, counted from 0, is crossed on paper. A reserve is crossed off as it is spent."""
        return box >= self.value if self.track.starts_full else box < self.value

    @property
    def text(self) -> str:
        """The label and the figures, as in `stress 4/9`."""
        return f"{self.label} {self.figures}"


class ComplicationView(Value):
    """A wound's complication."""

    key: str
    label: str
    description: str
    own_words: str
    grave: bool = False

    @property
    def marked_name(self) -> str:
        """The name, followed by a mark if the complication is grave, as in `infection (grave)`."""
        return _("{complication} (grave)").format(complication=self.label) if self.grave else self.label


class Deadline(Value):
    """The next thing that falls due for a character or a wound, and the time until it does."""

    label: str
    seconds: int


class WoundView(Value, kw_only=True):
    """A wound, open or healed."""

    number: int
    location: str
    location_label: str
    """It is empty in a game that has no anatomy."""
    type: str
    type_label: str
    """It is empty in a game that has only one type of damage."""
    grade: str
    worst_grade: str
    state: WoundState
    severity: str
    worst_severity: str
    """The worst that the wound has been, worded as `severity` is: `gravity 4` or `severe`."""
    urgency: int
    aid_urgency: float
    """A rank for first aid: between two wounds in the same state, the higher is treated first."""
    penalty: int
    look: str
    """What the wound looks like, given its type, grade, location and cause."""
    description: str
    """The GM's own words."""
    source: str | None
    from_surgery: bool
    """Whether an operation made the wound."""
    values: dict[str, int | str | None]
    """The values of the game's wound fields, as a correction form shows them."""
    facts: Mapping[str, object]
    """What only this game's wounds have, for scripts."""
    next_in: int | None
    next_step: str
    grave_in: int | None
    """The seconds until neglect makes the complication grave, or None if it will not."""
    ongoing: str
    warning: str
    treatable: bool
    risk: int | None
    complication: ComplicationView | None
    taken_at: int
    healed_at: int | None
    lost_with_limb: bool
    """Whether an amputation closed the wound. Its state is then `healed`, but it is never worded so."""

    @property
    def deadline(self) -> Deadline | None:
        """The next thing that is due, which is the next step unless the complication turns grave before it."""
        if self.next_in is None:
            return None
        if self.grave_in is not None and self.grave_in < self.next_in:
            return Deadline(_("turns grave"), self.grave_in)
        return Deadline(self.next_step, self.next_in)


class ProsthesisView(Value, kw_only=True):
    """A prosthesis that is fitted for a sequela."""

    key: str
    """The prosthesis's key in the starter set, or nothing for one of the GM's own."""
    label: str
    protection: list[int]
    effects: dict[str, int]
    broken: bool
    summary: str


class SequelaView(Value, kw_only=True):
    """What a healed wound has left."""

    number: int
    key: str
    label: str
    description: str
    own_label: str
    own_description: str
    location: str
    location_label: str
    wound: int | None
    effects: dict[str, int]
    effects_text: str
    takes_limb: bool
    prosthesis: ProsthesisView | None
    """The prosthesis that is fitted. While it is sound, the sequela's own effects are suspended."""
    since: int
    removed_at: int | None

    @property
    def sound_prosthesis(self) -> ProsthesisView | None:
        return None if self.prosthesis is None or self.prosthesis.broken else self.prosthesis

    @property
    def sign(self) -> str:
        """The symbol for a sound prosthesis, a broken one, a lost limb or any other sequela."""
        if self.prosthesis:
            return BROKEN if self.prosthesis.broken else FITTED
        return SEVERED if self.takes_limb else SCAR

    @property
    def marked_name(self) -> str:
        """The sign and the name, as in `‡ limp`. A prosthesis gives its own name, as in `■ Wooden leg`."""
        return f"{self.sign} {(self.prosthesis or self).label}"


def disabilities(sequelae: Iterable[SequelaView]) -> list[SequelaView]:
    """Return the sequelae that the character still has and that are more than cosmetic, lost limbs first."""
    present = [sequela for sequela in sequelae if sequela.removed_at is None]
    found = [sequela for sequela in present if sequela.takes_limb or sequela.effects or sequela.prosthesis]
    return sorted(found, key=lambda sequela: (not sequela.takes_limb, sequela.sound_prosthesis is not None))


class PieceView(Value, kw_only=True):
    """A piece of armour."""

    id: int
    name: str
    covers: list[str]
    covers_text: str
    protection: list[int]
    against: dict[str, int]
    worn: bool
    wear: int
    present: list[int]
    """The numbers of `protection`, less the wear."""
    summary: str
    origin: str | None = None
    """Where the numbers come from, if the piece is in the starter set."""

    @property
    def present_against(self) -> dict[str, int]:
        """The numbers of `against`, less the wear."""
        return {key: max(0, number - self.wear) for key, number in self.against.items()}


class WeaponView(Value, kw_only=True):
    """A weapon, carried or in the catalogue."""

    id: int
    name: str
    options: Values
    summary: str
    origin: str | None = None
    ammunition: str = ""
    """The name of the item that its attacks use up, if there is one."""
    stock: int | None = None
    """How many of that item its owner has. It is None in the catalogue, and for a weapon that uses none."""

    @property
    def ammunition_text(self) -> str:
        """The name of the ammunition, with how many of it the owner has."""
        if self.stock is None:
            return self.ammunition
        return f"× {self.stock}" if fold(self.ammunition) == fold(self.name) else f"{self.ammunition} × {self.stock}"


class ItemView(Value, kw_only=True):
    """An item that a character carries."""

    id: int
    name: str
    count: int
    note: str


class CrisisNames(Value):
    """What the game calls its crisis, whether or not a character is in it. See `Crisis`."""

    key: str
    state: str
    next_step: str


class Ongoing(Value):
    """Harm that goes on until someone acts."""

    kind: str
    """The kind of harm: `loss`, the key of the game's crisis, or the damage type of an exposure."""
    text: str
    remedy: str
    location: str | None = None
    state: str = ""
    """What anyone can see of an exposure, such as “on fire”. Other harm has none."""
    must_wait: bool = False
    """Whether no aid can be given until time has passed."""
    damage: int = 0
    every: int = 1
    """An exposure deals its `damage` at this interval, in seconds."""
    is_crisis: bool = False

    @property
    def is_exposure(self) -> bool:
        return bool(self.state)


class ConditionView(Value, kw_only=True):
    """A lasting condition, such as poison."""

    key: str
    """The key of the condition's preset, or nothing for one of the GM's own."""
    name: str
    """The word by which an action names the condition, which is its key or the GM's own words."""
    label: str
    """The condition's name for a reader, marked if it is secret or incubating."""
    description: str
    summary: str
    """What the condition does, in words."""
    secret: bool
    starts_in: int | None
    """The seconds until an incubating condition starts, or None if it has started."""
    since: int
    penalty: int
    effects: dict[str, int]
    loses: int
    every: int
    resist: str
    virulence: int
    no_recovery: bool
    no_turn: bool
    no_defence: bool
    next_loss_in: int | None
    ends_in: int | None


class CharacterView(Value, kw_only=True):
    """All that a viewer may know of one character."""

    id: int
    name: str
    npc: bool
    hidden: bool
    side: Side | None
    """The character's side, or None if the viewer may not know it."""
    away: bool
    series: str
    """The name that a numbered copy shares with the other copies."""
    body: Body
    presence: Presence
    status: Status
    points: int
    max_points: int
    """The points of someone unhurt. It is 0 in a game that has no points, and if the viewer may not know."""
    tracks: list[TrackView]
    penalty: int
    state: str
    """A few words on how the character is."""
    tone: Tone
    deadline: Deadline | None
    ongoing: list[Ongoing]
    conditions: list[ConditionView]
    crisis_names: CrisisNames
    crisis_due_in: int | None
    wakes_in: int | None
    treatment_ends_in: int | None
    treated_wound: int | None
    treated_by: str | None
    treating: str | None
    care: Care
    care_text: str
    care_payer: str | None
    """The name of whoever pays for the care, or None if the patient does or the viewer may not know."""
    care_warning: str
    pronouns: Pronouns
    introduction: str
    lists: dict[str, list[str]]
    usual_defence: str
    notes: str
    epitaph: str
    secret: str
    attributes: list[Stat]
    skills: list[Stat]
    armour: list[PieceView]
    totals: dict[str, dict[str, int]]
    """Total protection by location, then by armour column or by other armour value that the game adds up."""
    armour_columns: int
    """How many of the keys for each location in `totals` are armour columns. The other values follow them.

    It is 0 in a game whose armour does not protect locations.
    """
    weapons: list[WeaponView]
    items: list[ItemView]
    money: int
    xp: int
    wounds: list[WoundView]
    sequelae: list[SequelaView]
    former_sequelae: list[SequelaView]
    known: Literal["all", "state", "words"] = "all"
    """How much the viewer may know: everything, the state and wounds, or a few words. Hidden fields are empty or 0."""

    @property
    def active(self) -> bool:
        """Whether the character is alive and in play."""
        return self.presence == "in-play" and self.status != "dead"

    @property
    def able(self) -> bool:
        """Whether the character is in play and conscious."""
        return self.active and self.status == "conscious"

    @property
    def is_hurt(self) -> bool:
        """Whether the character lacks any points, in their one pool or in a location."""
        return any(shown.track.is_health and shown.value < shown.track.maximum for shown in self.tracks)

    @property
    def points_text(self) -> str:
        """The points, as in `7/12`, or nothing if the game has none or the viewer may not know them."""
        return f"{self.points}/{self.max_points}" if self.max_points else ""

    @property
    def other_tracks(self) -> list[TrackView]:
        """Every track that can change, other than the one pool of points."""
        changeable = (shown for shown in self.tracks if shown.track.minimum < shown.track.maximum)
        return [shown for shown in changeable if shown.track.key != POINTS]

    def points_at(self, location: str) -> TrackView | None:
        """Return a location's own points, or None if it has none or the viewer may not know them."""
        return next((shown for shown in self.tracks if shown.track.is_location and shown.track.key == location), None)

    @property
    def pressing_tracks(self) -> list[TrackView]:
        """The tracks that are shown beside the points, where there is no room for all of them.

        These are the tracks of a crisis, the hurt locations from the worst, and whatever has built up, such as stress.
        A reserve that is spent, such as luck, is left to the sheet.
        """
        if not self.active:
            return []
        in_crisis = self.crisis_due_in is not None
        critical = [shown for shown in self.other_tracks if in_crisis and shown.track.shown_in_crisis]
        moved = [shown for shown in self.other_tracks if shown.value != shown.track.start and shown not in critical]
        hurt = sorted((shown for shown in moved if shown.track.is_health), key=lambda shown: shown.value)
        return [*critical, *hurt, *(shown for shown in moved if not shown.track.starts_full)]

    @property
    def figures_text(self) -> str:
        """The points and the pressing tracks on one line."""
        return ", ".join(filter(None, [self.points_text, *(shown.text for shown in self.pressing_tracks)]))

    @property
    def beaten(self) -> bool:
        """Whether the character is a foe who is out of the fight."""
        return self.side == "foe" and not self.able

    @property
    def missing_limbs(self) -> list[str]:
        """The locations that cannot be aimed at."""
        return [sequela.location for sequela in self.sequelae if sequela.takes_limb and sequela.prosthesis is None]

    @property
    def disabilities(self) -> list[SequelaView]:
        return disabilities(self.sequelae)

    def sides_with(self, other: "CharacterView") -> bool:
        return self.id == other.id or are_friends(self.side, other.side)

    def stat(self, key: str) -> Stat | None:
        return next((stat for stat in (*self.attributes, *self.skills) if stat.key == key), None)
