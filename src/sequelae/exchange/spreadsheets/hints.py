"""Guess what a column means when its header is none of the game's own names."""

import re
from collections.abc import Collection

from sequelae.campaign.actions import HIDDEN, NPC, SECRET
from sequelae.exchange.spreadsheets import cells
from sequelae.exchange.spreadsheets.columns import PLAYER_CHARACTER, VISIBLE, Column, Columns, normalised
from sequelae.text import fold

_GM_WORDS = {"gm", "gms", "dm", "dms", "mj", "keeper", "gardien", "referee", "gamemaster", "master", "maitre", "meneur"}
_SECRET_WORDS = {"secret", "secrets", "secrete", "secretes", "private", "prive", "prives", "privee", "privees"}
_HIDDEN_WORDS = {"hidden", "cache", "caches", "cachee", "cachees", "masque", "confidential", "confidentiel"}
_PADLOCKS = "🔒🔐"
_VISIBLE_WORDS = {"visible", "revealed", "shown", "public", "revele", "affiche"}
_NPC_TITLES = re.compile(
    r"npcs?|pnjs?|nonplayercharacters?|personnagesnonjoueurs?|monsters|monstres|enemies|ennemis|foes|villains|adversaires"
)
_PARTY_TITLES = re.compile(r"pcs?|pjs?|playercharacters?|personnagesjoueurs?|players|joueurs|party|groupe|heroes|heros")


def _words(header: str) -> set[str]:
    """Return the words of a header, splitting joined ones such as `GmNotes`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", header)
    return set(re.findall(r"[a-z]+", fold(spaced)))


def is_for_the_gm(header: str) -> bool:
    """Return whether a header says that the players should not read the column."""
    has_padlock = any(padlock in header for padlock in _PADLOCKS)
    return has_padlock or bool(_words(header) & (_GM_WORDS | _SECRET_WORDS | _HIDDEN_WORDS))


def announces_npcs(title: str) -> bool | None:
    """Return True if the title of a worksheet or a group of rows means NPCs, False if it means the party, or None."""
    if _NPC_TITLES.fullmatch(normalised(title)):
        return True
    return False if _PARTY_TITLES.fullmatch(normalised(title)) else None


def are_flags(texts: Collection[str]) -> bool:
    """Return whether there are cells, and each one is a plain yes or no."""
    return bool(texts) and all(cells.flag_of(text) is not None for text in texts)


def likely_column(header: str, texts: Collection[str], known: Columns) -> Column | None:
    """Return the likely meaning of a column, from its header and the text of its filled cells."""
    if are_flags(texts) and (flag := _likely_flag(header)):
        return known.find_meaning(flag)
    if any(normalised(text) in cells.NPC_WORDS for text in texts) and not is_for_the_gm(header):
        return known.find(NPC.key)
    if any(normalised(text) in cells.HIDDEN_WORDS for text in texts):
        return known.find(HIDDEN.key)
    if is_for_the_gm(header) and not all(map(cells.is_number, texts)):
        return known.find(SECRET.key)
    return known.find_loosely(header)


def _likely_flag(header: str) -> str | None:
    """Return the key of the field that a column of yes and no probably stands for."""
    words = _words(header) | {normalised(header)}
    if (words - _GM_WORDS) & cells.NPC_WORDS:
        return NPC.key
    if is_for_the_gm(header):
        return HIDDEN.key
    if words & _VISIBLE_WORDS:
        return VISIBLE.key
    return PLAYER_CHARACTER.key if words & cells.PARTY_WORDS else None
