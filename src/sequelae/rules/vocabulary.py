"""The permanent keys that every game shares, and their names."""

from collections.abc import Mapping

from sequelae.i18n import N_, Bilingual, _, in_every_language
from sequelae.text import fold_key

# From the mildest up. `moderate` is the optional sixth grade.
GRADES = {
    "minor": N_("minor"),
    "light": N_("light"),
    "moderate": N_("moderate"),
    "serious": N_("serious"),
    "severe": N_("severe"),
    "critical": N_("critical"),
}

STATUSES = {"conscious": N_("conscious"), "unconscious": N_("unconscious"), "dead": N_("dead")}
NO_DEFENCE = "none"
"""The choice to take a blow without defending."""
SIDES = {"party": N_("party"), "ally": N_("ally"), "foe": N_("foe"), "neutral": N_("neutral")}
WOUND_STATES = {"unstable": N_("unstable"), "stable": N_("stable"), "healed": N_("healed")}

ORIGINS = {
    "printed": N_("printed rule"),
    "ruling": N_("our ruling"),
    "house": N_("house rule"),
    "file": N_("game file"),
    "table": N_("changed by this table"),
}

# Skills that a rule or a sequela names. A sheet may hold any others, under the GM's own words.
SKILLS = {
    "first_aid": N_("First aid"),
    "medicine": N_("Medicine"),
    "surgery": N_("Surgery"),
    "melee": N_("Melee"),
    "archery": N_("Archery"),
    "dodge": N_("Dodge"),
    "athletics": N_("Athletics"),
    "stealth": N_("Stealth"),
    "perception": N_("Perception"),
    "crafts": N_("Crafts"),
    "persuasion": N_("Persuasion"),
    "riding": N_("Riding"),
    "lore": N_("Lore"),
}

# The rolls that the core makes. A game adds its own.
CORE_PURPOSES = {
    "attack": N_("attack"),
    "defence": N_("defence"),
    "initiative": N_("initiative"),
    "location": N_("location"),
    "aid": N_("aid"),
    "complication": N_("complication"),
    "complication-table": N_("complication table"),
    "remedy": N_("remedy"),
    "sequela": N_("sequela"),
    "sequela-table": N_("sequela table"),
    "wake": N_("waking"),
    "duration": N_("duration"),
    "resist": N_("resistance"),
    "test": N_("test"),
    "dice": N_("dice"),
}


def grade_rank(grade: str) -> int:
    return list(GRADES).index(grade)


def at_least(grade: str, floor: str) -> bool:
    """Return whether a grade is as grave as `floor`, or graver."""
    return grade_rank(grade) >= grade_rank(floor)


def worse_grade(first: str, second: str) -> str:
    return max(first, second, key=grade_rank)


def find_key(word: str, labels: Mapping[str, str], *, english_only: bool = False) -> str | None:
    """Return the key that a word means, whether the word is the key itself or its label in any language."""
    if word in labels:
        return word
    wanted = fold_key(word)
    # Keys and English names come first, so that English scripts never load the French catalogue.
    for key, label in labels.items():
        if wanted in (fold_key(key), fold_key(label)):
            return key
    if english_only:
        return None
    for key, label in labels.items():
        if wanted in map(fold_key, in_every_language(label)):
            return key
    return None


def skill_label(key: str) -> str:
    """Return the translated name of one of the `SKILLS`. Any other skill is called by its key."""
    return _(SKILLS[key]) if key in SKILLS else key


def grade_label(key: str) -> str:
    """Return the translated name of a grade, given its key or the name that a game file gave to it."""
    return _(key if isinstance(key, Bilingual) else GRADES.get(key, key))


def wound_number(number: int) -> str:
    return _("#{number}").format(number=number)
