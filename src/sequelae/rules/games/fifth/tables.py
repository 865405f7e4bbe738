"""The schema of Fifth edition's tables, and its types of damage."""

from typing import Annotated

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
    "necrotic": DamageType(N_("necrotic")),
    "poison": DamageType(Bilingual("poison", "poison")),
    "psychic": DamageType(N_("psychic")),
    "radiant": DamageType(N_("radiant"), like="fire"),
    "thunder": DamageType(N_("thunder"), like="blunt"),
}
AFFLICTED_LIKE = {key: kind.like for key, kind in DAMAGE_TYPES.items() if kind.like} | {
    "necrotic": "cold",
    "poison": "acid",
    "psychic": "electric",
}
"""For each type that the shared tables lack, the type whose complications and sequelae it draws."""


class GradeRow(RuleTable):
    from_percent: Percent
    """The damage left over from which a wound has this grade, as a percentage of the maximum of points."""
    penalty: Penalty
    days: Positive
    risk: Percent | None = None


class LastingWoundRules(RuleTable):
    enabled: bool


class DyingRules(RuleTable):
    save_target: Positive
    aid_target: Positive


class RestRules(RuleTable):
    short_hours: Positive
    long_hours: Positive
    hours_between: Count


class FallRules(RuleTable):
    metres_per_die: Positive
    most_dice: Percent


class Tables(CoreTables):
    dying: DyingRules
    rests: RestRules
    fall: FallRules
    lasting_wounds: LastingWoundRules
    grades: Annotated[dict[str, GradeRow], every_key(WOUND_GRADES)]

    def grade_for(self, left_over: int, maximum: int) -> str:
        """Return the grade of the wound of someone who drops to 0 points with so much damage left over."""
        reached = [key for key in WOUND_GRADES if 100 * left_over >= self.grades[key].from_percent * maximum]
        return reached[-1] if reached else WOUND_GRADES[0]


Rules = Game[Wound, Tables]
Context = RulesContext[Wound, Tables]
