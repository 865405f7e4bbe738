"""Finding things by the name that a person typed."""

import re
from collections.abc import Sequence
from typing import Protocol, TypeVar

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import fold, shortened

Ref = int | str
"""An id, or a name in any case and without accents. `@12` is id 12, for things that share a name."""

_MOST_CANDIDATES = 20


class Named(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def _words(name: str) -> str:
    return " " + " ".join(re.findall(r"\w+", fold(name))) + " "


def exact_matches(ref: Ref, items: Sequence[N]) -> list[N]:
    if isinstance(ref, int):
        return [item for item in items if item.id == ref]
    return [item for item in items if fold(item.name) == fold(ref)] or [item for item in items if ref == f"@{item.id}"]


def partial_matches(ref: Ref, items: Sequence[N]) -> list[N]:
    """Whole words of a name find it too: `coeur` finds Bastien Cœur, but `Ganger 1` never finds Ganger 10."""
    if isinstance(ref, int) or not _words(ref).strip():
        return []
    return [item for item in items if _words(ref) in _words(item.name)]


def matches(ref: Ref, items: Sequence[N]) -> list[N]:
    return exact_matches(ref, items) or partial_matches(ref, items)


def only_match(ref: Ref, found: Sequence[N], known: Sequence[N], missing: str, field: str) -> N:
    """`missing` is the sentence for an unknown name, with a `{name}` in it."""
    if len(found) == 1:
        return found[0]
    name = shortened(str(ref) if isinstance(ref, str) else f"@{ref}")
    if found:
        raise Refused(_("“{name}” could be {candidates}.").format(name=name, candidates=_listed(found)), field=field)
    hint = _("There are: {candidates}.").format(candidates=_listed(known)) if known else ""
    raise Refused(f"{missing.format(name=name)} {hint}".strip(), field=field)


def find(ref: Ref, items: Sequence[N], missing: str, field: str) -> N:
    return only_match(ref, matches(ref, items), items, missing, field)


def _listed(items: Sequence[Named]) -> str:
    folded = [fold(item.name) for item in items]
    names = [
        item.name + (f" (@{item.id})" if folded.count(fold(item.name)) > 1 else "") for item in items[:_MOST_CANDIDATES]
    ]
    return ", ".join(names + ["…"] * (len(items) > _MOST_CANDIDATES))
