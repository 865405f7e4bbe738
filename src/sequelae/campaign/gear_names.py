"""Finding armour and weapons by name. What came from the starter set answers to its name in either language."""

from collections.abc import Sequence

from sequelae.campaign import names
from sequelae.campaign.names import N, Ref
from sequelae.rules.game import Game
from sequelae.text import fold_key
from sequelae.value import Value


class _Alias(Value):
    """Another name of an item. Its id is the position of the item in its list."""

    id: int
    name: str


def _aliases(game: Game, items: Sequence[N]) -> list[_Alias]:
    """Give each item that is named like a starter entry the key, the English name and the French name of that entry."""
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
    found = names.exact_matches(ref, items)
    if found or isinstance(ref, int):
        return found
    aliases = [alias for alias in _aliases(game, items) if fold_key(alias.name) == fold_key(ref)]
    return _items_behind(aliases, items)


def partial_gear_matches(game: Game, ref: Ref, items: Sequence[N]) -> list[N]:
    """Return the items whose name holds these words, or else those whose name in the other language does."""
    return names.partial_matches(ref, items) or _items_behind(names.partial_matches(ref, _aliases(game, items)), items)
