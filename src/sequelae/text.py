"""Users' text: cleaned on the way in, folded for comparison."""

import re
import unicodedata
from functools import lru_cache

_UNDECOMPOSED = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "đ": "d", "ł": "l", "’": "'", "‘": "'"})
_LATIN_ACCENTS = re.compile("(?<=[\x00-\u02af])[\u0300-\u036f]+")
_ESCAPE_SEQUENCE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
# Controls, spaces of no width, and the overrides that would reverse the rest of a line.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ufeff]")
_SURROGATE = re.compile("[\ud800-\udfff]")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The text without case or Latin accents: `Cœur` and `coeur` fold alike, but И and Й are two letters."""
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(unicodedata.normalize("NFC", bare).translate(_UNDECOMPOSED).split())


def unmarked(text: str) -> str:
    """Like `fold`, without the marks of any script. Dice keys are made of it, so it never changes."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(bare.translate(_UNDECOMPOSED).split())


@lru_cache(maxsize=4096)
def fold_key(text: str) -> str:
    """Like `fold`, and `First aid`, `first-aid` and `first_aid` fold alike."""
    return re.sub(r"[\s_-]+", "_", fold(text))


def clean(text: str, *, multiline: bool = False) -> str:
    """As `harmless`, and with no space around it."""
    return harmless(text, multiline=multiline).strip()


def harmless(text: str, *, multiline: bool = False) -> str:
    """The text without anything that a terminal would obey."""
    text = _SURROGATE.sub("\ufffd", text).replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
    text = _CONTROL.sub("", _ESCAPE_SEQUENCE.sub("", text))
    if not multiline:
        text = text.replace("\n", " ")
    return unicodedata.normalize("NFC", text)


def visible(text: str) -> str:
    """Without the colour codes and the spaces of no width that come with pasted text."""
    return _ESCAPE_SEQUENCE.sub("", text).replace("\u200b", "").replace("\ufeff", "")


def is_plain(text: str) -> bool:
    """Whether the text is one line that a terminal can show as it is."""
    return not ("\n" in text or _CONTROL.search(text) or _SURROGATE.search(text))


def shortened(text: str, limit: int = 40) -> str:
    """Enough of a faulty input to recognise it in an error message."""
    text = clean(text)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
