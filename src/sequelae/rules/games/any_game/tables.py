"""The schema of a game file once its short forms are written out, and its type of wound."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.rules.body import PARTS
from sequelae.rules.context import RulesContext
from sequelae.rules.game import Game
from sequelae.rules.games.any_game import amounts
from sequelae.rules.games.any_game.value_types import (
    AttributeKey,
    FixedTime,
    Key,
    Rows,
    Sum,
    SumWithDice,
    Tested,
    Time,
    WoundPenalty,
    row_count,
)
from sequelae.rules.games.common import DAMAGE_TYPES
from sequelae.rules.raw_tables import Data
from sequelae.rules.state import Slot, Wound
from sequelae.rules.tables import (
    CoreTables,
    DamageType,
    ExposureRules,
    Grade,
    Modifier,
    Part,
    Percent,
    Positive,
    RuleTable,
    WakingRules,
    Words,
    declared,
    one_of,
)
from sequelae.text import shortened

MOST_ARMOUR_NUMBERS = 6
MOST_TRACKS = 10
NO_ARMOUR = "none"


@dataclass(kw_only=True)
class FileWound(Wound):
    """A wound in a game that comes from a file."""

    own_grade: str
    """The wound's grade in the file's own list. `grade` holds the built-in grade that this one is like."""
    injury: str | None = None
    """The injury from the file's tables, as `table.row`, if the wound has one."""
    heals_in: int
    """The wound's whole healing time in seconds, before care and complications."""
    penalty: int | None = None
    """The penalty that the GM gave, in place of the file's."""
    effects: dict[str, int] = field(default_factory=dict)
    ends_after: list[Slot] = field(default_factory=list[Slot])
    overdue: bool = False
    """Whether the wound's healing time in rounds has passed, so that it heals once the turns in `ends_after` are over.
    """
    doctor_succeeded: bool | None = None
    """The result of the doctor's test for this wound, or None if no doctor has made it."""

    def changes(self) -> dict[str, int]:
        return self.effects


OwnGrade = Annotated[str, declared("grades")]


class Attribute(RuleTable):
    name: Words
    default: Modifier = 0
    min: Modifier = 0
    max: Modifier = limits.MODIFIER
    tested: bool | None = None
    """Whether sheets show the attribute with the penalty subtracted.

    The default is true if a rule tests the attribute.
    """


class Points(RuleTable):
    name: Words
    maximum: Sum = 10
    at_zero: Literal["unconscious", "down", "dead", "nothing"] = "unconscious"


class TrackRow(RuleTable):
    """A counter that every sheet has besides the points."""

    name: Words
    maximum: Sum
    starts_full: bool = False


class Tests(RuleTable):
    dice: Annotated[str, AfterValidator(lambda text: str(amounts.die_or_pool(text)))] = "d20"
    roll: Literal["under", "over", "pool"] = "under"
    target: Modifier | None = None
    natural_success: Positive | None = None
    """The roll that succeeds whatever the chance, as does any better roll."""
    natural_failure: Positive | None = None
    """The roll that fails whatever the chance, as does any worse roll."""


class CombatRules(RuleTable):
    melee: Tested = "melee"
    ranged: Tested = "archery"
    dodge: Tested = "dodge"
    parry: bool = True


class ArmourRules(RuleTable):
    only_best_counts: bool
    wears: bool
    numbers: Annotated[dict[Key, Words], row_count(1, MOST_ARMOUR_NUMBERS)]


class TypeRow(RuleTable):
    name: Words
    armour: Annotated[str, declared("armours_met")]
    like: Annotated[str, one_of(DAMAGE_TYPES)] | None = None


class DamageRules(RuleTable):
    less: Sum = 0
    by_location: bool = True
    rolled_once: bool = False
    """Whether one roll of damage serves all the targets of a hit, as for a blast."""


class FallRules(RuleTable):
    damage: SumWithDice = "d6"
    metres: Positive = 3


class WoundRules(RuleTable):
    when: Literal["threshold", "no-points", "gm"] = "threshold"
    penalties: Literal["worst", "sum"] = "worst"


class Check(RuleTable):
    test: Tested | None = None
    modifier: Modifier = 0
    every: FixedTime = "1 min"
    stabilises: bool = False


class Harm(RuleTable):
    """The effects of a wound. Any value that an injury leaves out is taken from the wound's grade."""

    name: Words
    penalty: WoundPenalty | None = None
    effects: dict[Tested, Modifier] | None = None
    heals: Time | None = None
    risk: Percent | None = None
    deadline: Time | None = None
    check: Check | None = None
    aid: Modifier | None = None
    knocks_out: bool | None = None
    kills: bool | None = None
    leaves: Annotated[str, declared("sequelae")] | None = None

    @model_validator(mode="after")
    def _one_danger(self) -> Self:
        if self.deadline and self.check:
            raise ValueError(_("it has a deadline or a check, not both"))
        return self

    @property
    def deadly(self) -> bool:
        return bool(self.deadline or self.check)


class GradeRow(Harm):
    threshold: Sum | None = None
    like: Grade = "serious"
    penalty: WoundPenalty = 0
    heals: Time = "1 week"


class Injury(Harm):
    roll: Annotated[list[int], Field(min_length=2, max_length=2)]
    grade: OwnGrade | None = None
    part: Part | None = None
    description: Words | None = None
    permanent: bool | None = None
    severs: bool | None = None


class InjuryTable(RuleTable):
    dice: Annotated[str, AfterValidator(lambda text: str(amounts.table_die(text)).lower())] = "d66"
    grades: list[OwnGrade] = Field([])
    types: list[DamageType] = Field([])
    parts: list[Part] = Field([])
    rows: Rows[Injury]

    def row_at(self, roll: int) -> str:
        return next(key for key, row in self.rows.items() if row.roll[0] <= roll <= row.roll[1])

    @model_validator(mode="after")
    def _rows_cover_the_dice(self) -> Self:
        rolls = amounts.table_rolls(self.dice)
        for key, row in self.rows.items():
            if row.roll[0] > row.roll[1] or not set(row.roll) <= set(rolls):
                message = _("the roll of {key} must be a lowest and a highest result of {dice}")
                raise ValueError(message.format(key=key, dice=self.dice))
        for roll in rolls:
            if len(keys := [key for key, row in self.rows.items() if row.roll[0] <= roll <= row.roll[1]]) != 1:
                message = _("a roll of {face} is in several rows: {rows}") if keys else _("no row has a roll of {face}")
                raise ValueError(message.format(face=roll, rows=", ".join(keys[:5])))
        return self


class AidRules(RuleTable):
    test: Tested = "first_aid"
    takes: FixedTime = "1 round"


class CareRow(RuleTable):
    name: Words
    speed: Annotated[int, Field(ge=1, le=10_000)] = 100
    recovery: Sum = 0
    test: Tested | None = None
    """What a doctor tests, once for each wound. A level that has a test needs a doctor."""
    failed_speed: Annotated[int, Field(ge=1, le=10_000)] | None = None

    def speed_for(self, wound: FileWound) -> int:
        """Return how fast a wound heals at this level, in percent. Only a doctor's success earns a tested speed."""
        return self.speed if self.test is None or wound.doctor_succeeded else self.failed_speed or 100


class Tables(CoreTables):
    title: Annotated[str, AfterValidator(lambda text: shortened(text, limits.NAME_LENGTH))]
    attributes: Annotated[dict[AttributeKey, Attribute], row_count()] = Field({})
    points: Points
    tracks: Annotated[dict[AttributeKey, TrackRow], row_count(most=MOST_TRACKS)] = Field({})
    initiative: Sum = 0
    tests: Tests = Tests.model_construct()
    combat: CombatRules | None = None
    armour: ArmourRules  # type: ignore[assignment]
    types: Rows[TypeRow]
    damage: DamageRules = DamageRules.model_construct()
    fall: FallRules = FallRules.model_construct()
    wounds: WoundRules = WoundRules.model_construct()
    grades: Rows[GradeRow]
    injuries: Annotated[dict[Key, InjuryTable], row_count()] = Field({})
    aid: AidRules = AidRules.model_construct()
    care: Rows[CareRow]
    waking: WakingRules | None = None  # type: ignore[assignment]
    exposure: ExposureRules | None = None  # type: ignore[assignment]
    heart: dict[str, object] | None = Field(None, exclude=True)
    """Game files and stored tables from before format 3 may hold this table. No rule of a game file reads it."""

    @classmethod
    def declared_keys(cls, data: Data) -> dict[str, Collection[str]]:
        def keys(table: object) -> list[str]:
            return list(table) if isinstance(table, dict) else []

        armour_rules = data.get("armour")
        numbers = keys(armour_rules.get("numbers")) if isinstance(armour_rules, dict) else []
        tables = {name: keys(data.get(name)) for name in ("attributes", "grades", "sequelae")}
        armour = {"armour_columns": numbers, "armours_met": [*numbers, NO_ARMOUR]}
        return {**tables, **armour, "damage_types": keys(data.get("types"))}

    def amount(self, written: int | str) -> amounts.Amount:
        """Parse a sum that may name this game's attributes."""
        return amounts.parse_amount(written, tuple(self.attributes))

    def time(self, text: str) -> tuple[amounts.Amount, int]:
        """Parse a duration into a number of units and the seconds in one unit."""
        return amounts.parse_time(text, tuple(self.attributes), self.time_scale())

    def seconds(self, fixed_time: str) -> int:
        """Return the length of a duration that holds no dice and no attributes."""
        amount, unit = self.time(fixed_time)
        return max(1, amount.number) * unit

    def every_injury(self) -> Iterator[tuple[str, Injury]]:
        """Yield every injury of every table, with its `table.row` key."""
        return ((f"{name}.{key}", row) for name, table in self.injuries.items() for key, row in table.rows.items())

    def injury(self, key: str | None) -> Injury | None:
        """Return the injury under a `table.row` key, or None."""
        table, _dot, row = (key or "").partition(".")
        return self.injuries[table].rows.get(row) if table in self.injuries else None

    def grades_of(self, injury: str) -> list[str]:
        """Return the grades that a hit with this injury can have, from the mildest up."""
        name, _dot, key = injury.partition(".")
        table = self.injuries[name]
        if own := table.rows[key].grade:
            return [own]
        suited = [grade for grade in self.grades if grade in (table.grades or self.grades)]
        earlier = takewhile(lambda other: other is not table, self.injuries.values())
        taken = {grade for other in earlier if not (other.types or other.parts) for grade in other.grades}
        return [grade for grade in suited if grade not in taken] or suited

    def parts_of(self, injury: str) -> list[str]:
        """Return the parts of a body on which this injury can be."""
        name, _dot, key = injury.partition(".")
        table = self.injuries[name]
        part = table.rows[key].part
        return [part] if part else table.parts or list(PARTS)

    def every_harm(self) -> list[Harm]:
        """Return the row of every grade and of every injury."""
        return [*self.grades.values(), *(row for _key, row in self.every_injury())]

    def tests_named(self) -> set[str]:
        """Return the attributes and the skills that attacks, defences, first aid, doctors and wounds' checks test."""
        named = {harm.check.test for harm in self.every_harm() if harm.check and harm.check.test}
        if self.combat:
            named |= {self.combat.melee, self.combat.ranged, self.combat.dodge}
        return named | {self.aid.test} | {row.test for row in self.care.values() if row.test}

    def harm(self, grade: str, injury: str | None) -> GradeRow:
        """Return what a wound does: its grade's row, with the values that its injury replaces."""
        if (row := self.injury(injury)) is None:
            return self.grades[grade]
        own = {key: value for key in Harm.model_fields if (value := getattr(row, key)) is not None}
        danger = {"deadline": row.deadline, "check": row.check} if row.deadly else {}
        return self.grades[grade].model_copy(update=own | danger)


FileRules = Game[FileWound, Tables]
"""The type of the game, as the modules of this package see it."""
FileContext = RulesContext[FileWound, Tables]
