"""The inputs that a game file has on a sheet and in each action, and the typed options that they give."""

from sequelae.i18n import N_
from sequelae.rules import limits
from sequelae.rules.fields import (
    AMMO,
    MODIFIER,
    SKILL,
    USES,
    ChoiceField,
    Field,
    FlagField,
    NumberField,
    TextField,
    modifier_field,
)
from sequelae.rules.games.any_game.amounts import FRACTIONS
from sequelae.rules.games.any_game.tables import Tables
from sequelae.rules.options import Options
from sequelae.value import replace

PURPOSES = {
    "damage": N_("damage"),
    "injury": N_("injury"),
    "limb": N_("which limb"),
    "healing": N_("healing"),
    "deadline": N_("deadline"),
    "survival": N_("survival"),
    "doctor": N_("doctor"),
}
TERMS = {
    "dice": N_("dice"),
    "fixed": N_("fixed"),
    "bonus": N_("bonus"),
    "wounds": N_("wounds"),
    FRACTIONS: N_("fractions"),
}

DAMAGE = TextField(
    "damage",
    N_("Damage"),
    maximum=limits.NAME_LENGTH,
    dice=True,
    hint=N_("like 5 or 2d6+1"),
    help=N_("A number, or a sum of dice and the attacker's attributes, like 2d6+1."),
)
TYPE = ChoiceField("type", N_("Type"), help=N_("One of the game's damage types."))
PIERCE = NumberField("pierce", N_("Ignores armour"), help=N_("How many points of armour it ignores."))
RANGED = FlagField("ranged", N_("Ranged"), help=N_("It is shot or thrown."))
BONUS = replace(modifier_field("bonus", N_("Extra damage")), often=True)
GRADE = ChoiceField("grade", N_("Grade"), help=N_("One of the game's grades."))
INJURY = ChoiceField("injury", N_("Injury"), help=N_("An injury from the game's tables, by its name."))
PENALTY = replace(modifier_field("penalty", N_("Penalty")), often=True, help=N_("The wound's penalty, like -2."))
HEALS_IN = TextField(
    "heals_in",
    N_("Heals in"),
    maximum=limits.NAME_LENGTH,
    often=True,
    hint=N_("like 10d or 3w"),
    help=N_("The time that the wound takes to heal, like 10d or 3w."),
)

WEAPON = (DAMAGE, TYPE, PIERCE, RANGED, USES, AMMO)
BY_HAND = (PENALTY, HEALS_IN)
"""The inputs with which the GM says what wound a hit makes."""
AID = (SKILL, MODIFIER)


class WoundOptions(Options):
    """The values of the fields with which the GM describes a wound."""

    grade: str | None = None
    injury: str | None = None
    penalty: int | None = None
    heals_in: str | None = None

    @property
    def signed_penalty(self) -> int | None:
        """Return the penalty as a modifier, whether or not the GM typed its minus. None means the file's own."""
        return None if self.penalty is None else -abs(self.penalty)


class BlowOptions(WoundOptions):
    """The values of the `WEAPON` fields, with `BONUS` or the `BY_HAND` fields."""

    damage: str | None = None
    type: str | None = None
    pierce: int = 0
    ranged: bool = False
    bonus: int = 0


def sheet(tables: Tables) -> tuple[Field, ...]:
    """Return the fields of a character sheet: the file's attributes, then the points."""
    attributes = (
        NumberField(key, row.name.message, minimum=row.min, maximum=row.max, hint=str(row.default))
        for key, row in tables.attributes.items()
    )
    return (
        *attributes,
        NumberField("points", tables.points.name.message, minimum=1, hint=str(tables.points.maximum)),
    )


def weapon(tables: Tables) -> tuple[Field, ...]:
    """Return the fields of a weapon. When the GM resolves hits, a weapon has only a damage, a type and ammunition."""
    kind = replace(TYPE, choices={key: row.name.message for key, row in tables.types.items()})
    kind = replace(kind, hint=next(iter(kind.choices.values())))
    return (DAMAGE, kind, AMMO) if tables.wounds.when == "gm" else (DAMAGE, kind, *WEAPON[2:])


def wound(tables: Tables, *, is_graded: bool) -> tuple[Field, ...]:
    """Return the fields that say how grave a wound is. A game file is graded, even if it has a single grade."""
    grades = {key: row.name.message for key, row in tables.grades.items()}
    injuries = {key: row.name.message for key, row in tables.every_injury()}
    return (
        *([replace(GRADE, choices=grades)] if is_graded else []),
        *([replace(INJURY, choices=injuries)] if injuries else []),
        *BY_HAND,
    )
