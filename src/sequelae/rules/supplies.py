"""Telling from an item's name, in English or French, whether it suits a remedy.

The rules accept any item as a supply. These guesses only decide what is suggested, and what the GM is asked about.
"""

import re
from typing import Literal

from sequelae.text import fold

RemedyKind = Literal["medicine", "operation"]

_NAMES: dict[RemedyKind, re.Pattern[str]] = {
    "medicine": re.compile(
        r"\b(?:antibio|antisep|antidot|antitox|antivir|penicill|d[ie]sinfect|medicin|medicament|medical|medicaux|remed"
        r"|serum|saline|perfusion|salve|ointment|onguent|pommade|balm|baume|poultice|cataplasm|herb|tisane|potion"
        r"|elixir|tincture|pills?\b|pilule)"
    ),
    "operation": re.compile(
        r"\b(?:sutur|surg(?:ic|eon|ery)|chirurg|scalpel|bistouri|catgut|splints?\b|attelle|bandage|dressing|pansement"
        r"|gauze|gazes?\b|compresses?\b|charpie|ana?esthe|morphine|laudanum)"
    ),
}
"""How a word starts in the folded name of an item that suits each kind of remedy."""


def is_medical(name: str) -> bool:
    """Return whether an item's name suggests a supply for some remedy."""
    return any(pattern.search(fold(name)) for pattern in _NAMES.values())


def is_expected(name: str, planned: str) -> bool:
    """Return whether an item is medical, or is `planned`, the supply that the care plan names."""
    return fold(name) == fold(planned) or is_medical(name)


def rank(name: str, planned: str, remedy: RemedyKind | None) -> tuple[bool, bool, bool]:
    """Return a sort key: the planned supply comes first, then what suits this remedy, then other medical items."""
    suits_remedy = remedy is not None and _NAMES[remedy].search(fold(name)) is not None
    return fold(name) != fold(planned), not suits_remedy, not is_medical(name)
