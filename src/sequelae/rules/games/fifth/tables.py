"""The schema of Fifth edition's tables, and its types of damage."""

from typing import Annotated

from pydantic import Field

from sequelae.i18n import N_, Bilingual
from sequelae.rules.context import RulesContext
from sequelae.rules.damage import DamageType, Lingering
from sequelae.rules.game import Game
from sequelae.rules.state import Wound
from sequelae.rules.tables import CoreTables, Count, Penalty, Percent, Positive, RuleTable, every_key

WOUND_GRADES = ("light", "serious", "severe")
DAMAGE_TYPES = {
    "bludgeoning": DamageType(N_("bludgeoning"), like="blunt"),
    "piercing": DamageType(N_("piercing")),
    "slashing": DamageType(N_("slashing")),
    "acid": DamageType(N_("acid"), scars=True),
    "cold": DamageType(N_("cold")),
    "fire": DamageType(N_("fire"), scars=True, lingers=Lingering(N_("burning"), N_("put out"), dice="d4")),
    "force": DamageType(Bilingual("force", "force"), like="blunt"),
    "lightning": DamageType(N_("lightning"), like="electric", scars=True),
    "necrotic": DamageType(N_("necrotic"), afflicts_like="cold"),
    "poison": DamageType(Bilingual("poison", "poison"), afflicts_like="acid"),
    "psychic": DamageType(N_("psychic"), afflicts_like="electric"),
    "radiant": DamageType(N_("radiant"), like="fire"),
    "thunder": DamageType(N_("thunder"), like="blunt"),
}


class GradeRow(RuleTable):
    from_percent: Percent = Field(title=N_("from, in % of the maximum left over"))
    """The damage left over from which a wound has this grade, as a percentage of the maximum of points."""
    penalty: Penalty
    days: Positive = Field(title=N_("days to heal"))
    risk: Percent | None = None


class LastingWoundRules(RuleTable):
    enabled: bool


class DyingRules(RuleTable):
    save_target: Positive = Field(title=N_("a death save must reach"))
    aid_target: Positive = Field(title=N_("first aid must reach"))


class RestRules(RuleTable):
    short_hours: Positive = Field(title=N_("hours of a short rest"))
    long_hours: Positive = Field(title=N_("hours of a long rest"))
    hours_between: Count = Field(title=N_("hours between long rests"))


class FallRules(RuleTable):
    metres_per_die: Positive = Field(title=N_("metres for each d6"))
    most_dice: Percent = Field(title=N_("most dice"))


class Tables(CoreTables):
    dying: DyingRules = Field(title=N_("dying"))
    rests: RestRules = Field(title=N_("rests"))
    fall: FallRules
    lasting_wounds: LastingWoundRules = Field(title=N_("lasting wounds"))
    grades: Annotated[dict[str, GradeRow], every_key(WOUND_GRADES)]

    def grade_for(self, left_over: int, maximum: int) -> str:
        """Return the grade of the wound of someone who drops to 0 points with so much damage left over."""
        reached = [key for key in WOUND_GRADES if 100 * left_over >= self.grades[key].from_percent * maximum]
        return reached[-1] if reached else WOUND_GRADES[0]


Rules = Game[Wound, Tables]
Context = RulesContext[Wound, Tables]
