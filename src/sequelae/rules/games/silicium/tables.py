"""The schema of Silicium's rule tables, and its type of wound."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from sequelae.rules.body import PARTS
from sequelae.rules.context import RulesContext
from sequelae.rules.durations import parse_duration
from sequelae.rules.game import Game
from sequelae.rules.games.heart import HeartRules, HeartTables
from sequelae.rules.games.silicium.fields import (
    ATTACKS,
    CARE_LEVELS,
    DEADLY,
    EQUIPMENT,
    HYGIENE,
    MELEE_SITUATIONS,
    MELEE_TARGET_PACES,
    RANGES,
    SHOOTER_PACES,
    SHOOTING_SITUATIONS,
    TARGET_PACES,
)
from sequelae.rules.state import Wound
from sequelae.rules.tables import (
    Count,
    DamageType,
    Duration,
    Modifier,
    Penalty,
    Percent,
    Positive,
    RuleTable,
    every_key,
)


@dataclass(kw_only=True)
class Critical(Wound):
    """A wound in Silicium, whose gravity goes from 1 to 10."""

    gravity: int
    worst_gravity: int
    delay: int = 0
    """The seconds between two checks."""
    paused_with: int | None = None
    """The seconds that were left until the next check when first aid paused the checks.

    While the checks are paused, `due_at` is the time of the next roll for fainting.
    """


class Tests(RuleTable):
    minimum_chance: Percent


class Attack(RuleTable):
    armour: Literal["energy", "ballistic", "impact"]
    type: DamageType
    stunning: bool = False


class HitRules(RuleTable):
    default_chance: Percent
    burst: Count
    burst_ammunition: Positive
    stun_percent: Percent
    gravity_at_least_one: bool
    gravity_modifiers: Annotated[dict[str, Modifier], every_key(PARTS)]


class ToHit(RuleTable):
    burst: Modifier
    aim: Modifier
    most_aim_actions: Count
    range: Annotated[dict[str, Modifier], every_key(RANGES)]
    shooter_pace: Annotated[dict[str, Modifier], every_key(SHOOTER_PACES)]
    target_pace: Annotated[dict[str, Modifier], every_key(TARGET_PACES)]
    melee_target_pace: Annotated[dict[str, Modifier], every_key(MELEE_TARGET_PACES)]
    situation: Annotated[dict[str, Modifier], every_key(SHOOTING_SITUATIONS | MELEE_SITUATIONS)]


class TurnRules(RuleTable):
    initiative_per_action: Count


class GravityRow(RuleTable):
    penalty: Penalty
    delay: Duration
    unconscious: Percent
    worsen: Percent
    risk: Percent
    death: Percent


class Grades(RuleTable):
    severe: Positive
    critical: Positive


class Checks(RuleTable):
    always_roll_delay: bool


class AidRules(RuleTable):
    minutes_per_gravity: Annotated[int, Field(ge=1, le=60)]
    medikit_step: Count
    special_risk: Modifier


class Conditions(RuleTable):
    hygiene: Annotated[dict[str, Modifier], every_key(HYGIENE)]
    equipment: Annotated[dict[str, Modifier], every_key(EQUIPMENT)]


class HealingRules(RuleTable):
    days: Annotated[dict[str, Positive], every_key(CARE_LEVELS)]
    endurance_above: Count
    percent_per_endurance: Percent
    most_percent: Percent
    untreated_per_endurance: Count
    period_times_gravity: bool
    untreated_never_worsens: bool


class FallRules(RuleTable):
    damage_per_metre: Count


class SiliciumHeart(HeartRules):
    per_endurance: Count
    per_modifier: Count


class SurgeryRules(RuleTable):
    per_gravity: Modifier
    alone: Modifier


class Tables(HeartTables):
    tests: Tests
    attacks: Annotated[dict[str, Attack], every_key(ATTACKS)]
    turns: TurnRules
    to_hit: ToHit
    hit: HitRules
    gravity: Annotated[dict[str, GravityRow], every_key([str(level) for level in range(1, DEADLY)])]
    grades: Grades
    checks: Checks
    aid: AidRules
    conditions: Conditions
    healing: HealingRules
    recovery: Annotated[dict[str, Count], every_key(CARE_LEVELS)]
    fall: FallRules
    heart: SiliciumHeart
    surgery: SurgeryRules

    def delay_step(self, gravity: int) -> int:
        """Return the seconds by which a d6 roll is multiplied to give the delay between checks.

        If the table gives the delay with dice, such as `1d6 min`, the multiplier is chosen to give the same average.
        """
        delay = parse_duration(self.row(gravity).delay, self.time_scale())
        return max(1, (delay.shortest + delay.longest) // 7) if delay.dice else delay.shortest

    def row(self, gravity: int) -> GravityRow:
        """Return the figures for a gravity. A wound that killed uses the last row."""
        return self.gravity[str(min(gravity, DEADLY - 1))]

    def grade(self, gravity: int) -> str:
        """Return the grade that a gravity counts as."""
        if gravity >= self.grades.critical:
            return "critical"
        return "severe" if gravity >= self.grades.severe else "serious"

    def chance(self, chance: int) -> int:
        """Return a chance, raised to the minimum chance if the rules have one."""
        return max(chance, self.tests.minimum_chance) if self.tests.minimum_chance else chance


SiliciumRules = Game[Critical, Tables]
"""The type of the game, as Silicium's own modules see it."""
SiliciumContext = RulesContext[Critical, Tables]
