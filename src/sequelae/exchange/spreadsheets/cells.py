"""Read the text of one cell as a value, and escape text so that a spreadsheet keeps it as text."""

import re
import unicodedata

from sequelae.campaign.actions import HIDDEN, NPC
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets.columns import KIND, PLAYER_CHARACTER, VISIBLE, normalised
from sequelae.exchange.spreadsheets.grid import DateText, FaultyText
from sequelae.exchange.spreadsheets.workbook import number_text
from sequelae.i18n import _
from sequelae.rules.fields import Field, NumbersField
from sequelae.text import fold, shortened

_NO = ("n", "no", "non", "f", "false", "faux", "☐", "✗", "❌")
_FLAGS = dict.fromkeys(("y", "o", "x", "t", "vrai", "✓", "✔", "☑", "☒", "✅"), "yes") | dict.fromkeys(_NO, "no")
NPC_WORDS = {
    *("npc", "npcs", "pnj", "pnjs", "nonplayer", "nonplayercharacter", "nonjoueur", "personnagenonjoueur"),
    *("monster", "monstre", "creature", "enemy", "ennemi", "ennemie", "foe", "hostile", "villain", "adversaire"),
    *("ally", "allie", "alliee", "gm", "dm", "mj"),
}
"""The words, in `normalised` form, that mark a character in a roster as an NPC."""
PARTY_WORDS = {
    *("pc", "pcs", "pj", "pjs", "player", "playercharacter", "playable", "joueur", "joueuse", "personnagejoueur"),
    *("hero", "heros", "party"),
}
"""The words, in `normalised` form, that mark a character in a roster as a player character."""
HIDDEN_WORDS = {"hidden", "secret", "private", "gmonly", "dmonly", "cache", "cachee", "prive"}
_SHOWN_WORDS = {"visible", "public", "shown", "revealed"}
_WORDS_FOR_YES_AND_NO = {
    NPC.key: (NPC_WORDS, PARTY_WORDS),
    PLAYER_CHARACTER.key: (PARTY_WORDS, NPC_WORDS),
    HIDDEN.key: (HIDDEN_WORDS, _SHOWN_WORDS),
    VISIBLE.key: (_SHOWN_WORDS, HIDDEN_WORDS),
}
_KINDS = {"armor": "armour"}
_NUMBER = re.compile(r"[+\-−]?\d{0,20}[.,]?\d{1,20}(?:\s*%|[eE][+-]?\d\d?)?")
_EXPONENT = re.compile(r"[+-]?\d(?:[.,]\d+)?[eE][+-]?\d\d?")
_DATE = re.compile(
    r"""(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?(?:[ t].*)?        # 2001-05-02
      | \d\d?[-/.]\d\d?[-/.](?:(?:19|20)\d\d|0\d)(?:\ .*)?  # 02/05/2001, 2/5/01
      | (?:0\d[-/.]\d\d?|\d\d?[-/.]0\d)[-/.]\d\d            # 02/05/12: nobody pads armour with zeros
      | \d\d?[-/.\ ]+[a-z]{3,9}\.?(?:[-/.\ ]+\d{2,4})?      # 2-May-01
      | [a-z]{3,9}\.?[-/\ ]\d\d?,?[-/\ ]\d{2,4}             # May 2, 2001
      | [34]\d{4}(?:[.,]0+)?                                # the day's serial number
    """,
    re.VERBOSE,
)
_ERRORS = re.compile(r"#(?:ref!|div/0!|value!|valeur!|name\?|nom\?|num!|nombre!|n/a)")


def is_blank(cell: str) -> bool:
    return not cell or fold(cell) in PLACEHOLDERS


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(unescaped(cell)))


def is_figure(cell: str) -> bool:
    """Return whether the cell holds a number, or several with slashes as armour does. A header never does."""
    return all(is_number(part.strip()) for part in cell.split("/"))


def says_nothing(cell: str) -> bool:
    """Return whether the cell is blank, zero or an unticked box."""
    return is_blank(cell) or fold(cell) in (*_NO, "0")


def reads_as(field: Field, cell: str) -> bool:
    """Return whether the cell holds a valid value for the field."""
    try:
        value_of(field, cell)
    except Refused:
        return False
    return True


def flag_of(cell: str) -> bool | None:
    """Return True or False if the cell is a plain yes or no, and None otherwise."""
    try:
        return bool(NPC.parse(_FLAGS.get(fold(cell), cell)))
    except Refused:
        return None


def value_of(field: Field, cell: str) -> object:
    """Return the value of a filled cell, or refuse a cell that the field cannot take."""
    if isinstance(cell, FaultyText) or _ERRORS.fullmatch(cell.lower()):
        message = _("“{text}” is an error or a formula with no result. Type the value itself.")
        raise Refused(message.format(text=shortened(cell)))
    text = unescaped(cell)
    if isinstance(field, NumbersField):
        return _armour(field, text, dated=isinstance(cell, DateText))
    if isinstance(cell, DateText) and not field.multiline:
        message = _("“{text}” is a date. Format the column as Text, then type the value again.")
        raise Refused(message.format(text=text))
    if field.kind == "number":
        text = unicodedata.normalize("NFKC", text) if is_number(text) else text
        text = number_text(float(text.replace(",", "."))) if _EXPONENT.fullmatch(text) else text
    if field.kind == "flag" and field.key in _WORDS_FOR_YES_AND_NO:
        yes_words, no_words = _WORDS_FOR_YES_AND_NO[field.key]
        if normalised(text) in yes_words or normalised(text) in no_words:
            return normalised(text) in yes_words
    if field.kind == "flag" or field is KIND:
        text = (_KINDS if field is KIND else _FLAGS).get(fold(text), text)
    return field.parse(text)


def _armour(field: NumbersField, text: str, *, dated: bool) -> object:
    """Return the numbers in a cell of armour, refusing one that the spreadsheet has turned into a date."""
    if dated or _DATE.fullmatch(fold(text)):
        message = _(
            "“{text}” looks like armour that the spreadsheet turned into a date. To keep it as text, format the column"
            " as Text and type it again, or start it with an apostrophe: '2/5/1."
        )
        raise Refused(message.format(text=shortened(text)))
    return [0] * field.count if text == "0" else field.parse(re.sub(r"(?<=[0-9])\s*[-–]\s*", "/", text))


PLACEHOLDERS = ("-", "--", "–", "—", "n/a", "na", "null", "none", "\\n", "aucun", "aucune", "neant")
"""The words that people and programs write in place of an empty cell."""
_SUMMARY = re.compile(
    r"(?:grand |sub-?|sous-|party |group )?(?:total|totaux|sum|somme|average|avg|mean|moyenne|mediane?)s?"
    r"(?: (?:generale?|du groupe|(?:des )?(?:pn?j|n?pc)s?))? ?:?"
)

_CALENDAR_WORD = "jan|f[ev]|mar|a[pv]r|ma[iy]|ju[inl]|aug|aou|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun"
_CONVERTIBLE = re.compile(rf"[=+\-@#]|\W*\d|(?:{_CALENDAR_WORD})[a-z]*[\W_]*\d|(?:true|false|vrai|faux)$")
# A spreadsheet that expects another separator starts a new cell in the middle of ours.
_INNER_FORMULA = re.compile(r"""(?<=[,;\n])(?=['"]*[=+\-@])""")
_INNER_APOSTROPHE = re.compile(r"""(?<=[,;\n])'(?=['"]*[=+\-@])""")


def is_summary(text: str) -> bool:
    """Return whether the text labels a row of totals or averages."""
    return bool(_SUMMARY.fullmatch(fold(text)))


def _needs_escaping(text: str) -> bool:
    bare = fold(text.lstrip("'"))
    return bool(_CONVERTIBLE.match(bare)) or bare in PLACEHOLDERS or is_summary(bare)


def escaped(text: str) -> str:
    """Add the apostrophes that stop a spreadsheet from reading the text as a formula, a date or a number."""
    return ("'" if _needs_escaping(text) else "") + _INNER_FORMULA.sub("'", text)


def unescaped(text: str) -> str:
    """Remove the apostrophes that `escaped` adds. Any other apostrophe, as in `'Tis`, belongs to the text."""
    text = _INNER_APOSTROPHE.sub("", text)
    return text[1:] if text.startswith("'") and _needs_escaping(text) else text
