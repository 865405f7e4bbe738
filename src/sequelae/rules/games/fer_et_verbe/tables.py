"""The schema of Fer et Verbe's rule tables, and its type of wound."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from sequelae.i18n import _
from sequelae.rules.context import RulesContext
from sequelae.rules.game import Game
from sequelae.rules.games.fer_et_verbe.fields import BLOWS, HIGHEST
from sequelae.rules.games.heart import HeartTables
from sequelae.rules.state import Wound
from sequelae.rules.tables import (
    Count,
    DiceText,
    Grade,
    Modifier,
    Penalty,
    Percent,
    Positive,
    RuleTable,
    every_key,
)
from sequelae.rules.vocabulary import GRADES, grade_rank

Scale = Annotated[list[Positive], Field(min_length=HIGHEST, max_length=HIGHEST)]


@dataclass(kw_only=True)
class Injury(Wound):
    """A wound in Fer et Verbe."""

    level: str
    """The grade at which the wound is losing points. Stabilising lowers it."""
    served: tuple[int, int] = (0, 1)
    """The fraction of its healing time that the wound had completed when it reopened, as (numerator, denominator)."""
    aid_failed: bool = False
    exposed: bool = False
    strained: bool = False
    """Whether the character has attacked, dodged or parried since the wound's last loss, and so is not resting."""
    shattered: bool = False
    """Whether the wound was dealt to a frozen part, which broke."""

    @property
    def look_cause(self) -> str | None:
        return "frozen" if self.shattered else super().look_cause

    @property
    def share_served(self) -> Fraction:
        return Fraction(*self.served)


class Tests(RuleTable):
    dice: DiceText
    always_succeeds: Count


class SheetRules(RuleTable):
    default: Annotated[int, Field(ge=1, le=HIGHEST)]
    vigour: Scale
    points: Scale
    recovery: Scale
    power: Scale


class Blows(RuleTable):
    power_percent: Annotated[dict[str, Count], every_key(BLOWS)]
    protection_against_hands: Count


class Defence(RuleTable):
    default_dodge: Count
    narrow_parry: Count
    parry_power_percent: Count


class FallRules(RuleTable):
    dice_per_metre: DiceText


class Thresholds(RuleTable):
    knocks_out_from: Grade
    frozen_breaks_as: Grade
    crushing_kills_from: Grade
    breaks_prosthesis_from: Grade
    stump: Grade
    effort_spares_percent: Percent


class GradeRow(RuleTable):
    enabled: bool = True
    up_to: Positive | None = None
    points: Count
    loss: Count
    loss_seconds: Positive
    stabilising: Modifier
    days: Count
    penalty: Penalty
    risk: Percent | None = None


class Tables(HeartTables):
    tests: Tests
    sheet: SheetRules
    blows: Blows
    defence: Defence
    fall: FallRules
    thresholds: Thresholds
    grades: Annotated[dict[str, GradeRow], every_key(GRADES)]

    @model_validator(mode="after")
    def _ladder_climbs(self) -> Self:
        if not all(row.enabled for grade, row in self.grades.items() if grade != "moderate"):
            raise ValueError(_("grades: only the moderate grade can be switched off"))
        ceilings = [self.grades[grade].up_to or 0 for grade in self.ladder()[:-1]]
        if any(low >= high for low, high in pairwise([0, *ceilings])):
            raise ValueError(_("grades: each grade needs a higher up_to than the one before"))
        return self

    def ladder(self) -> list[str]:
        """Return the grades that are in use, from the mildest up."""
        return [grade for grade in GRADES if self.grades[grade].enabled]

    def grade(self, net: int, vigour: int) -> str:
        """Return the grade of a wound, from the damage that passed the armour and the target's vigour."""
        *capped, last = self.ladder()
        return next((grade for grade in capped if net <= self.ceiling(grade, vigour)), last)

    def ceiling(self, grade: str, vigour: int) -> int:
        """Return the most damage that still gives that grade, for that vigour."""
        return (self.grades[grade].up_to or 0) * vigour // 100

    def grade_below(self, grade: str) -> str:
        return [lower for lower in self.ladder() if grade_rank(lower) < grade_rank(grade)][-1]


FerEtVerbeRules = Game[Injury, Tables]
"""The type of the game, as Fer et Verbe's own modules see it."""
FerEtVerbeContext = RulesContext[Injury, Tables]
