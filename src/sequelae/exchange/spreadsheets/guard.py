"""Apostrophes that stop a spreadsheet from reading text as a formula, a date or a number, and their removal."""

import re

from sequelae.text import fold

PLACEHOLDERS = ("-", "--", "–", "—", "n/a", "na", "null", "none", "\\n", "aucun", "aucune", "neant")
"""What people and programs write for an empty cell."""
_SUMMARY = re.compile(
    r"(?:grand |sub-?|sous-|party |group )?(?:total|totaux|sum|somme|average|avg|mean|moyenne|mediane?)s?"
    r"(?: (?:generale?|du groupe|(?:des )?(?:pn?j|n?pc)s?))? ?:?"
)

_CALENDAR_WORD = "jan|f[ev]|mar|a[pv]r|ma[iy]|ju[inl]|aug|aou|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun"
_CONVERTIBLE = re.compile(rf"[=+\-@#]|\W*\d|(?:{_CALENDAR_WORD})[a-z]*[\W_]*\d|(?:true|false|vrai|faux)$")
# A spreadsheet that expects another separator starts a new cell in the middle of ours.
_INNER_FORMULA = re.compile(r"""(?<=[,;\n])(?=['"]*[=+\-@])""")
_INNER_GUARD = re.compile(r"""(?<=[,;\n])'(?=['"]*[=+\-@])""")


def is_summary(text: str) -> bool:
    """Whether it is what people call a row of totals or averages."""
    return bool(_SUMMARY.fullmatch(fold(text)))


def _at_risk(text: str) -> bool:
    bare = fold(text.lstrip("'"))
    return bool(_CONVERTIBLE.match(bare)) or bare in PLACEHOLDERS or is_summary(bare)


def guarded(text: str) -> str:
    return ("'" if _at_risk(text) else "") + _INNER_FORMULA.sub("'", text)


def unguarded(text: str) -> str:
    """The reverse of `guarded`. An apostrophe that guards nothing, as in `'Tis`, belongs to the text."""
    text = _INNER_GUARD.sub("", text)
    return text[1:] if text.startswith("'") and _at_risk(text) else text
