"""The schema of `tables.toml`, and what a wound holds."""

from dataclasses import dataclass

from pydantic import Field

from sequelae.i18n import N_
from sequelae.rules.context import RulesContext
from sequelae.rules.game import Game
from sequelae.rules.state import Wound
from sequelae.rules.tables import CoreTables, Count, Positive, RuleTable

FATAL = 4
"""The level of harm that kills."""
GRADES = {1: "light", 2: "serious", 3: "severe", FATAL: "critical"}
"""The grade by which the core ranks each level of harm."""


class HarmRules(RuleTable):
    slots: list[Positive] = Field(title=N_("slots at levels 1, 2 and 3"), min_length=3, max_length=3)


class StressRules(RuleTable):
    boxes: Positive = Field(title=N_("boxes"))
    pushing: Positive = Field(title=N_("cost of pushing oneself"))
    traumas: Positive = Field(title=N_("traumas that retire a character"))


class HealingRules(RuleTable):
    segments: Positive = Field(title=N_("segments of the clock"))
    by_die: list[Count] = Field(title=N_("segments filled by each die, from 1 to 6"), min_length=6, max_length=6)
    by_critical: Count = Field(title=N_("segments filled by a critical"))
    stress_alone: Count = Field(title=N_("stress of recovering with no healer"))


class DowntimeRules(RuleTable):
    activities: Count = Field(title=N_("free activities"))


class Tables(CoreTables):
    harm: HarmRules = Field(title=N_("harm"))
    stress: StressRules = Field(title=N_("stress"))
    healing: HealingRules = Field(title=N_("healing"))
    downtime: DowntimeRules = Field(title=N_("downtime"))


@dataclass(kw_only=True)
class Injury(Wound):
    """One harm on a sheet. The name that the GM gave it is its `description`."""

    level: int


Rules = Game[Injury, Tables]
Context = RulesContext[Injury, Tables]
