"""Finding characters and gear by the name that a person typed.

Gear from the starter set can be found by its name in either language.
"""

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.game import Game
from sequelae.text import fold, fold_key, shortened
from sequelae.value import Value

Ref = int | str
"""An id, or a name whose case and accents are ignored. The text `@12` means id 12, to tell namesakes apart."""

_MOST_CANDIDATES = 20


class Named(Protocol):
    """Anything that has an id and a name."""

    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def _padded_words(name: str) -> str:
    """Return the folded words of a name with a space around each, so that `in` matches whole words only."""
    return " " + " ".join(re.findall(r"\w+", fold(name))) + " "


def exact_matches(ref: Ref, items: Sequence[N]) -> list[N]:
    """Return the items that have this id or this whole name."""
    if isinstance(ref, int):
        return [item for item in items if item.id == ref]
    return [item for item in items if fold(item.name) == fold(ref)] or [item for item in items if ref == f"@{item.id}"]


def partial_matches(ref: Ref, items: Sequence[N]) -> list[N]:
    """Return the items whose name contains these whole words.

    For example, `coeur` finds Bastien Cœur, but `Ganger 1` does not find Ganger 10.
    """
    if isinstance(ref, int) or not _padded_words(ref).strip():
        return []
    return [item for item in items if _padded_words(ref) in _padded_words(item.name)]


def matches(ref: Ref, items: Sequence[N]) -> list[N]:
    """Return the exact matches or, if there are none, the partial ones."""
    return exact_matches(ref, items) or partial_matches(ref, items)


def only_match(ref: Ref, found: Sequence[N], known: Sequence[N], missing: str, field: str) -> N:
    """Return the single item that was found. Refuse an ambiguous or unknown name, and list the candidates.

    `missing` is the message for an unknown name, with a `{name}` placeholder. `field` is the form field to blame.
    """
    if len(found) == 1:
        return found[0]
    name = shortened(str(ref) if isinstance(ref, str) else f"@{ref}")
    if found:
        raise Refused(
            _("“{name}” could be {candidates}.").format(name=name, candidates=_candidates_text(found)), field=field
        )
    hint = _("There are: {candidates}.").format(candidates=_candidates_text(known)) if known else ""
    raise Refused(f"{missing.format(name=name)} {hint}".strip(), field=field)


def find(ref: Ref, items: Sequence[N], missing: str, field: str) -> N:
    """Return the single item that `ref` names, or refuse as `only_match` does."""
    return only_match(ref, matches(ref, items), items, missing, field)


def _candidates_text(items: Sequence[Named]) -> str:
    folded = [fold(item.name) for item in items]
    names = [
        item.name + (f" (@{item.id})" if folded.count(fold(item.name)) > 1 else "") for item in items[:_MOST_CANDIDATES]
    ]
    if len(items) > _MOST_CANDIDATES:
        names.append("…")
    return ", ".join(names)


class _Alias(Value):
    """Another name of an item. Its id is the position of the item in its list."""

    id: int
    name: str


def _aliases(game: Game, items: Sequence[N]) -> list[_Alias]:
    """Return the other names of each item whose name matches an entry of the starter set.

    Those names are the entry's key, its English name and its French name.
    """
    catalogue = game.tables.catalogue
    other_names: dict[str, list[str]] = {}
    for key, entry in (*catalogue.armour.items(), *catalogue.weapons.items()):
        for name in {fold_key(entry.name.en), fold_key(entry.name.fr), fold_key(key)}:
            other_names.setdefault(name, []).extend([key, entry.name.en, entry.name.fr])
    return [
        _Alias(index, name) for index, item in enumerate(items) for name in other_names.get(fold_key(item.name), ())
    ]


def _items_behind(aliases: Sequence[_Alias], items: Sequence[N]) -> list[N]:
    return [items[index] for index in dict.fromkeys(alias.id for alias in aliases)]


def exact_gear_matches(game: Game, ref: Ref, items: Sequence[N]) -> list[N]:
    """Return the items that have this very name, or else those that have it in the other language."""
    found = exact_matches(ref, items)
    if found or isinstance(ref, int):
        return found
    aliases = [alias for alias in _aliases(game, items) if fold_key(alias.name) == fold_key(ref)]
    return _items_behind(aliases, items)


def partial_gear_matches(game: Game, ref: Ref, items: Sequence[N]) -> list[N]:
    """Return the items whose name holds these words, or else those whose name in the other language does."""
    return partial_matches(ref, items) or _items_behind(partial_matches(ref, _aliases(game, items)), items)
