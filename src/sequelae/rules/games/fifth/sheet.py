"""What follows from the numbers on a sheet: modifiers, the armour class and the tracks."""

from sequelae.i18n import N_, Bilingual
from sequelae.rules import tracks
from sequelae.rules.dice import Die, Pool
from sequelae.rules.fields import ChoicesField, FlagField, NumberField
from sequelae.rules.state import Character

from .tables import DAMAGE_TYPES, Rules

D20 = Die(1, 20)
AVERAGE_SCORE = 10
HIGHEST_MODIFIER = 10
USUAL_TARGET = 10
"""The number that a test must reach when the GM gives no other."""
UNARMOURED = 10
"""The armour class of someone with no armour, before Dexterity. A piece with a lower number adds to the class."""
DEADLY_EXHAUSTION = 6
SAVES_NEEDED = 3

_SCORE_NAMES = {
    "str": (Bilingual("STR", "FOR"), Bilingual("strength", "force")),
    "dex": (Bilingual("DEX", "DEX"), Bilingual("dexterity", "dextérité")),
    "con": (Bilingual("CON", "CON"), Bilingual("constitution", "constitution")),
    "int": (Bilingual("INT", "INT"), Bilingual("intelligence", "intelligence")),
    "wis": (Bilingual("WIS", "SAG"), Bilingual("wisdom", "sagesse")),
    "cha": (Bilingual("CHA", "CHA"), Bilingual("charisma", "charisme")),
}
SCORES = {key: label for key, (label, _in_full) in _SCORE_NAMES.items()}
DEFAULTS = {**dict.fromkeys(SCORES, AVERAGE_SCORE), "level": 1, "hit_die": 8}
FIELDS = (
    NumberField("points", Bilingual("Hit points", "Points de vie"), required=True, minimum=1, aliases=("hp", "pv")),
    NumberField("ac", Bilingual("AC", "CA"), maximum=50, hint=N_("derived"), in_full=N_("armour class")),
    NumberField("level", Bilingual("Level", "Niveau"), minimum=1, maximum=50, hint="1"),
    NumberField("hit_die", N_("Hit die"), minimum=2, maximum=20, hint="8"),
    *(
        NumberField(key, label, minimum=1, maximum=30, hint="10", in_full=in_full)
        for key, (label, in_full) in _SCORE_NAMES.items()
    ),
)
TYPE_LABELS = {key: kind.label for key, kind in DAMAGE_TYPES.items()}
LISTS = (
    ChoicesField("resistances", N_("Resistances"), choices=TYPE_LABELS),
    ChoicesField("vulnerabilities", N_("Vulnerabilities"), choices=TYPE_LABELS),
    ChoicesField("immunities", N_("Immunities"), choices=TYPE_LABELS),
)
TRACK_LABELS = {
    "temporary": Bilingual("Temporary", "Temporaires"),
    "successes": Bilingual("Successes", "Réussites"),
    "failures": Bilingual("Failures", "Échecs"),
    "hit_dice": N_("Hit dice"),
    "exhaustion": Bilingual("Exhaustion", "Épuisement"),
}
DIFFICULTY = NumberField("dc", Bilingual("DC", "DD"), minimum=1, maximum=50, hint="10")
ADVANTAGE = FlagField("advantage", N_("Advantage"), often=True, help=N_("Roll two dice, and keep the higher."))
DISADVANTAGE = FlagField("disadvantage", N_("Disadvantage"), often=True, help=N_("Roll two dice, and keep the lower."))


def modifier(character: Character, score: str) -> int:
    return (character.attributes.get(score, AVERAGE_SCORE) - AVERAGE_SCORE) // 2


def exhaustion_penalty(game: Rules, character: Character) -> int:
    return -2 * tracks.value(game, character, "exhaustion")


def worn_armour_class(character: Character) -> int:
    """Return the armour class that the best suit and the best shield give. Heavy armour ignores Dexterity."""
    dexterity = modifier(character, "dex")
    suits = []
    shields = [0]
    for piece in character.armour:
        base, most_dexterity = piece.protection
        if piece.worn and base < UNARMOURED:
            shields.append(max(0, base - piece.wear))
        elif piece.worn:
            suits.append(base - piece.wear + (min(dexterity, most_dexterity) if most_dexterity else 0))
    return max(suits, default=UNARMOURED + dexterity) + max(shields)


def d20_with(*, advantage: bool, disadvantage: bool) -> Die:
    """Return the die of a test. Advantage and disadvantage cancel each other."""
    return D20 if advantage == disadvantage else Pool(2, 20, keeps_best=advantage)
