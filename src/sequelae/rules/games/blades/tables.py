"""The schema of `tables.toml`, and what a wound holds."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from sequelae.rules.context import RulesContext
from sequelae.rules.state import Wound
from sequelae.rules.tables import CoreTables, Count, Positive, RuleTable

FATAL = 4
"""The level of harm that kills."""
GRADES = {1: "light", 2: "serious", 3: "severe", FATAL: "critical"}
"""The grade by which the core ranks each level of harm."""


class HarmRules(RuleTable):
    slots: Annotated[list[Positive], Field(min_length=3, max_length=3)]


class StressRules(RuleTable):
    boxes: Positive
    pushing: Positive
    traumas: Positive


class HealingRules(RuleTable):
    segments: Positive
    by_die: Annotated[list[Count], Field(min_length=6, max_length=6)]
    by_critical: Count
    stress_alone: Count


class DowntimeRules(RuleTable):
    activities: Count


class Tables(CoreTables):
    harm: HarmRules
    stress: StressRules
    healing: HealingRules
    downtime: DowntimeRules


@dataclass(kw_only=True)
class Injury(Wound):
    """One harm on a sheet. The name that the GM gave it is its `description`."""

    level: int


Context = RulesContext[Injury, Tables]
