"""Cleaning users' text on its way in, and folding it for comparison."""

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
    """Return the text without case or Latin accents. `Cœur` and `coeur` fold alike, but И and Й stay distinct."""
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(unicodedata.normalize("NFC", bare).translate(_UNDECOMPOSED).split())


def unmarked(text: str) -> str:
    """Normalise a text's case and remove the accents of every script.

    Dice rolls are derived from the result, so this function's output must never change.
    """
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(bare.translate(_UNDECOMPOSED).split())


@lru_cache(maxsize=4096)
def fold_key(text: str) -> str:
    """Normalise a text like `fold`, and also make `First aid`, `first-aid` and `first_aid` equal."""
    return re.sub(r"[\s_-]+", "_", fold(text))


def clean(text: str, *, multiline: bool = False) -> str:
    """Return the text without control characters, and without spaces at its ends."""
    return harmless(text, multiline=multiline).strip()


def harmless(text: str, *, multiline: bool = False) -> str:
    """Return the text without the control characters and escape sequences that a terminal would obey."""
    text = _SURROGATE.sub("\ufffd", text).replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
    text = _CONTROL.sub("", _ESCAPE_SEQUENCE.sub("", text))
    if not multiline:
        text = text.replace("\n", " ")
    return unicodedata.normalize("NFC", text)


def visible(text: str) -> str:
    """Remove the colour codes and the zero-width spaces that come with pasted text."""
    return _ESCAPE_SEQUENCE.sub("", text).replace("\u200b", "").replace("\ufeff", "")


def is_plain(text: str) -> bool:
    """Say whether the text is one line that a terminal can show as it is."""
    return not ("\n" in text or _CONTROL.search(text) or _SURROGATE.search(text))


def shortened(text: str, limit: int = 40) -> str:
    """Return enough of a faulty input for a user to recognise it in an error message."""
    text = clean(text)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
