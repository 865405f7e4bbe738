"""What Silicium asks for on a sheet and in each action."""

from dataclasses import replace

from sequelae.i18n import N_
from sequelae.rules import limits
from sequelae.rules.fields import DAMAGE_TYPE, MODIFIER, SKILL, SOURCE, Field

DEADLY = 10

ARMOUR_COLUMNS = {"energy": N_("energy"), "ballistic": N_("ballistic"), "impact": N_("impact")}
ATTACKS = {
    "firearm": N_("firearm"),
    "beam": N_("beam"),
    "phosphorus": N_("phosphorus"),
    "bow": N_("bow"),
    "grenade": N_("grenade"),
    "melee": N_("melee"),
    "thrown": N_("thrown"),
    "unarmed": N_("unarmed"),
}
CLOSE_ATTACKS = ("melee", "unarmed")
CARE_LEVELS = {"none": N_("no care"), "normal": N_("normal care"), "intensive": N_("intensive care")}
HYGIENE = {
    "extreme": N_("filthy"),
    "bad": N_("bad"),
    "average": N_("average"),
    "good": N_("good"),
    "excellent": N_("excellent"),
}
EQUIPMENT = {
    "none": N_("no equipment"),
    "kit": N_("kit"),
    "light": N_("light facility"),
    "hospital": N_("hospital"),
    "clinic": N_("clinic"),
}
TERMS = {
    "medikit": N_("medikit"),
    "hygiene": N_("hygiene"),
    "equipment": N_("equipment"),
    "untreated": N_("no doctor, from Endurance"),
    "constitution": N_("from Endurance"),
    "operation": N_("operation"),
    "alone": N_("no assistants"),
}

# The game's own abbreviations, which are the same in both languages.
PERCENTILES = {
    "cc": "CC",
    "ct": "CT",
    "i": "I",
    "dex": "Dex",
    "cd": "Cd",
    "int": "Int",
    "cl": "Cl",
    "vol": "Vol",
    "soc": "Soc",
}

SHEET = (
    Field("endurance", "number", N_("Endurance"), required=True, hint="2-4", aliases=("e",)),
    Field("points", "number", N_("Wound points"), required=True, minimum=1, hint="5-7", aliases=("pb",)),
    Field("endurance_bonus", "number", N_("Cyber Endurance")),
    Field("movement", "number", N_("Movement"), maximum=limits.MODIFIER, aliases=("m",)),
    Field("strength", "number", N_("Strength"), maximum=limits.MODIFIER, aliases=("f",)),
    Field("actions", "number", N_("Actions"), maximum=limits.MODIFIER, aliases=("a",)),
    *(Field(key, "number", label, maximum=limits.MODIFIER) for key, label in PERCENTILES.items()),
)

WEAPON = (
    Field("damage", "number", N_("Damage"), required=True),
    Field("with", "choice", N_("Attack"), required=True, choices=ATTACKS),
    replace(DAMAGE_TYPE, hint=N_("by attack")),
    SOURCE,
    Field("stun", "flag", N_("Stunning")),
)
ATTACK = (
    replace(SKILL, label=N_("Chance"), hint=N_("CC or CT")),
    Field("double", "flag", N_("Aim: die x2")),
    Field("burst", "flag", N_("Burst")),
)

CONDITIONS = (
    Field("hygiene", "choice", N_("Hygiene"), choices=HYGIENE, hint=N_("not stated")),
    Field("equipment", "choice", N_("Equipment"), choices=EQUIPMENT, hint=N_("not stated")),
    MODIFIER,
)
AID = (SKILL, Field("medikit", "number", N_("Medikit"), minimum=1, maximum=99, hint=N_("its level")), *CONDITIONS)
CARE = (SKILL, *CONDITIONS)

GRAVITY = Field("gravity", "number", N_("Gravity"), required=True, minimum=1, maximum=DEADLY, hint="1-10")
WOUND = (
    GRAVITY,
    Field("worst_gravity", "number", N_("Worst gravity"), minimum=1, maximum=DEADLY, hint=N_("the same")),
)
SURGERY = (GRAVITY, *CARE, Field("alone", "flag", N_("No assistants")))
SURGERY_ABOUT = N_(
    "The GM sets the operation's gravity. A success removes the sequela, and leaves a stable wound of that gravity. "
    "A special failure leaves an unstable one."
)
