"""The inputs that Silicium has on a sheet and in each action, and the typed options that they give."""

from collections.abc import Sequence

from sequelae.i18n import N_, Bilingual
from sequelae.rules import limits
from sequelae.rules.fields import AMMO, MODIFIER, SKILL, USES, ChoiceField, ChoicesField, FlagField, NumberField
from sequelae.rules.games.common import DAMAGE_TYPE, SOURCE
from sequelae.rules.options import Options, RollOptions
from sequelae.value import replace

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
BURST_ATTACKS = ("firearm", "beam")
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
PURPOSES = {
    "damage": Bilingual("damage", "dommages"),
    "confirm": N_("confirmation"),
    "unconscious": N_("unconsciousness"),
    "delay": N_("delay"),
    "worsen": N_("worsening"),
    "death": N_("death"),
    "healing": N_("healing"),
    "surgery": N_("surgery"),
}
RANGES = {
    "point-blank": N_("point-blank"),
    "short": N_("short range"),
    "medium": N_("medium range"),
    "long": N_("long range"),
}
SHOOTER_PACES = {"still": N_("still"), "medium": N_("at a medium pace"), "fast": N_("fast"), "in-melee": N_("in melee")}
TARGET_PACES = {"still": N_("still"), "cautious": N_("cautious"), "fast": N_("fast")}
MELEE_TARGET_PACES = {"still": N_("still or down"), "fast": N_("fast")}
SHOOTING_SITUATIONS = {
    "laser-sight": N_("laser sight"),
    "goggles": N_("linked goggles"),
    "interface": N_("weapon interface"),
    "further-target": N_("further target"),
    "recoil": N_("recoil"),
    "blind": N_("blind"),
}
MELEE_SITUATIONS = {
    "longer-weapon": N_("longer weapon"),
    "higher-ground": N_("higher ground"),
    "against-a-blade": N_("bare hands against a blade"),
}
TERMS = {
    **SHOOTING_SITUATIONS,
    **MELEE_SITUATIONS,
    "range": N_("range"),
    "weapon": N_("weapon"),
    "die": N_("die"),
    "doubled": N_("doubled die"),
    "shooter_pace": N_("shooter's pace"),
    "target_pace": N_("target's pace"),
    "burst": N_("burst"),
    "aim": N_("aim"),
    "cover": N_("cover"),
    "cramped": N_("cramped"),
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
    "cc": ("CC", N_("close combat")),
    "ct": ("CT", N_("shooting")),
    "i": ("I", N_("initiative")),
    "dex": ("Dex", N_("dexterity")),
    "cd": ("Cd", N_("leadership")),
    "int": ("Int", N_("intelligence")),
    "cl": ("Cl", N_("composure")),
    "vol": ("Vol", N_("willpower")),
    "soc": ("Soc", N_("sociability")),
}

SHEET = (
    NumberField("endurance", N_("Endurance"), required=True, hint="2-4", aliases=("e",)),
    NumberField("points", N_("Wound points"), required=True, minimum=1, hint="5-7", aliases=("pb",)),
    NumberField("endurance_bonus", N_("Cyber Endurance")),
    NumberField("movement", N_("Movement"), maximum=limits.MODIFIER, aliases=("m",)),
    NumberField("strength", N_("Strength"), maximum=limits.MODIFIER, aliases=("f",)),
    NumberField("actions", N_("Actions"), maximum=limits.MODIFIER, aliases=("a",)),
    *(NumberField(key, short, maximum=limits.MODIFIER, in_full=full) for key, (short, full) in PERCENTILES.items()),
)

WEAPON = (
    NumberField("damage", Bilingual("Damage", "Dommages"), required=True, help=N_("The weapon's damage.")),
    ChoiceField("with", N_("Attack"), required=True, choices=ATTACKS),
    replace(DAMAGE_TYPE, hint=N_("by attack")),
    SOURCE,
    FlagField("stun", N_("Stunning"), help=N_("Stunning damage.")),
    USES,
    AMMO,
)
ATTACK = (
    replace(
        SKILL,
        label=N_("Chance"),
        hint=N_("CC or CT"),
        help=N_("The attacker's chance, if not from a sheet."),
        often=True,
    ),
    FlagField("double", N_("Aim: die x2"), help=N_("Aiming doubles the damage die.")),
    FlagField("burst", N_("Burst")),
)

_TARGET_PACE = ChoiceField("target_pace", N_("Target's pace"), choices=TARGET_PACES, hint=N_("not stated"))
_SITUATION = ChoicesField(
    "situation",
    N_("Situation"),
    choices=SHOOTING_SITUATIONS | MELEE_SITUATIONS,
    hint=N_("nothing special"),
)
_SHOT = (
    ChoiceField("range", N_("Range"), choices=RANGES, hint=N_("medium range"), often=True),
    NumberField(
        "aim",
        N_("Aim"),
        maximum=limits.MODIFIER,
        hint=N_("actions, +10 each"),
        help=N_("The actions spent on aiming for +10."),
    ),
    NumberField(
        "cover",
        N_("Cover"),
        maximum=50,
        hint="10-50",
        help=N_("What the target's cover takes off, 10 to 50."),
        often=True,
    ),
    ChoiceField("shooter_pace", N_("Shooter's pace"), choices=SHOOTER_PACES, hint=N_("not stated")),
)
_CRAMPED = NumberField(
    "cramped", N_("Cramped"), maximum=30, hint="5-30", help=N_("What a lack of room takes off, 5 to 30.")
)
SHOOTING = (*_SHOT, _TARGET_PACE, replace(_SITUATION, choices=SHOOTING_SITUATIONS))
MELEE = (_CRAMPED, replace(_TARGET_PACE, choices=MELEE_TARGET_PACES), replace(_SITUATION, choices=MELEE_SITUATIONS))
TO_HIT = (*_SHOT, _CRAMPED, _TARGET_PACE, _SITUATION)
CONDITIONS = (
    ChoiceField("hygiene", N_("Hygiene"), choices=HYGIENE, hint=N_("not stated")),
    ChoiceField("equipment", N_("Equipment"), choices=EQUIPMENT, hint=N_("not stated")),
    MODIFIER,
)
AID = (
    SKILL,
    NumberField(
        "medikit",
        N_("Medikit"),
        minimum=1,
        maximum=99,
        hint=N_("its level"),
        help=N_("A medikit's level. It replaces the skill if it is better."),
    ),
    *CONDITIONS,
)
CARE = (SKILL, *CONDITIONS)

GRAVITY = NumberField("gravity", N_("Gravity"), required=True, minimum=1, maximum=DEADLY, hint="1-10")
WOUND = (
    GRAVITY,
    NumberField(
        "worst_gravity",
        N_("Worst gravity"),
        minimum=1,
        maximum=DEADLY,
        hint=N_("the same"),
        help=N_("The highest gravity that it has had."),
    ),
)
SURGERY = (GRAVITY, *CARE, FlagField("alone", N_("No assistants")))
SURGERY_ABOUT = N_(
    "The GM sets the operation's gravity. A success removes the sequela, and leaves a stable wound of that gravity. "
    "A special failure leaves an unstable one."
)


class BlowOptions(RollOptions):
    """The values of the `WEAPON`, `ATTACK` and `TO_HIT` fields."""

    damage: int = 0
    with_: str = ""
    """The kind of attack, as a key of `ATTACKS`."""
    type: str | None = None
    source: str | None = None
    stun: bool = False
    uses: str = ""
    double: bool = False
    burst: bool = False
    range: str | None = None
    aim: int = 0
    cover: int = 0
    cramped: int = 0
    shooter_pace: str | None = None
    target_pace: str | None = None
    situation: Sequence[str] = ()

    @property
    def is_close(self) -> bool:
        return self.with_ in CLOSE_ATTACKS


class MedicOptions(RollOptions):
    """The values of the `AID`, `CARE` and `SURGERY` fields."""

    medikit: int | None = None
    hygiene: str | None = None
    equipment: str | None = None
    gravity: int = 0
    alone: bool = False


class WoundOptions(Options):
    """The values of the `WOUND` fields."""

    gravity: int = 0
    worst_gravity: int = 0
