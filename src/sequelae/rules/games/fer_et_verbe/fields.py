"""The inputs that Fer et Verbe has on a sheet and in each action, and the typed options that they give."""

from sequelae.i18n import N_
from sequelae.rules.fields import (
    AMMO,
    MODIFIER,
    SKILL,
    USES,
    ChoiceField,
    DecimalField,
    FlagField,
    NumberField,
    modifier_field,
)
from sequelae.rules.games.common import DAMAGE_TYPE, DAMAGE_TYPES, SOURCE
from sequelae.rules.options import Options
from sequelae.value import replace

HIGHEST = 15

ARMOUR_COLUMNS = {key: DAMAGE_TYPES[key].label for key in ("slashing", "piercing", "blunt")}
ARMOUR_EXTRAS = ("fire", "acid", "cold", "electric")
BLOWS = {"normal": N_("normal"), "powerful": N_("powerful"), "weak": N_("weak")}
CARE_LEVELS = {"rest": N_("resting"), "active": N_("active")}
PURPOSES = {"stabilise": N_("stabilising"), "fall": N_("fall")}
TERMS = {
    "constitution": N_("average of RE and SA"),
    "loss": N_("loss"),
    "blow": N_("blow"),
    "weapon": N_("weapon"),
    "power": N_("power"),
    "margin": N_("margin"),
    "charge": N_("charge"),
}

# The game's own abbreviations, which are the same in both languages.
CHARACTERISTICS = {"re": "RE", "sa": "SA", "vo": "VO", "fo": "FO"}
_IN_FULL = {"re": N_("resistance"), "sa": N_("health"), "vo": N_("willpower"), "fo": N_("strength")}

SHEET = (
    *(
        NumberField(key, label, minimum=1, maximum=HIGHEST, hint="5", in_full=_IN_FULL[key])
        for key, label in CHARACTERISTICS.items()
    ),
    NumberField("points", N_("Vitality points"), minimum=1, hint=N_("derived"), aliases=("pv",)),
    NumberField("vigour", N_("Vigour"), minimum=1, hint=N_("derived"), aliases=("vigor",)),
    NumberField("recovery", N_("Recovery"), hint=N_("derived")),
    NumberField("power", N_("Power"), hint=N_("derived")),
)

WEAPON = (
    replace(DAMAGE_TYPE, hint=N_("required")),
    NumberField("fixed", N_("Fixed part"), help=N_("The weapon's fixed part.")),
    DecimalField("variable", N_("Per margin"), help=N_("Its part for each point of margin.")),
    NumberField(
        "damage",
        N_("Raw damage"),
        hint=N_("worked out"),
        help=N_("The raw damage, if it is not to be worked out."),
    ),
    SOURCE,
    FlagField("unarmed", N_("Bare hands"), help=N_("Bare hands, against which protection counts double.")),
    FlagField("ranged", N_("Ranged"), help=N_("It is shot or thrown, with archery.")),
    USES,
    AMMO,
)
ATTACK = (
    replace(modifier_field("margin", N_("Margin")), often=True),
    ChoiceField("blow", N_("Blow"), choices=BLOWS, default="normal", often=True),
    NumberField("charge", N_("Charge"), hint=N_("10 or 20"), help=N_("What a charge adds, 10 or 20.")),
    NumberField("power", N_("Power"), hint=N_("from the sheet"), help=N_("The attacker's power, if not from a sheet.")),
    FlagField("sever", N_("Severs"), help=N_("A critical slashing wound severs the limb.")),
)
AID = (SKILL, MODIFIER)


class BlowOptions(Options):
    """The values of the `WEAPON` and `ATTACK` fields."""

    type: str | None = None
    fixed: int | None = None
    variable: float = 0
    damage: int | None = None
    source: str | None = None
    unarmed: bool = False
    ranged: bool = False
    margin: int = 0
    blow: str = "normal"
    charge: int = 0
    unparried: int | None = None
    """The raw damage that the blow had before a parry softened it, if one did."""
    power: int | None = None
    sever: bool = False

    @property
    def manner(self) -> str:
        """Return how the blow is dealt, which is `unarmed`, `ranged` or `melee`."""
        if self.unarmed:
            return "unarmed"
        return "ranged" if self.ranged else "melee"


class WoundOptions(Options):
    """The value of the field that says how grave a wound is."""

    grade: str = ""
