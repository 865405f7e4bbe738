"""Which rules the page lists. The long tables stay folded, a level at a time, unless a filter reaches into them."""

from collections.abc import Sequence

from sequelae.campaign import SEPARATOR, Rule
from sequelae.i18n import _
from sequelae.rules.vocabulary import ORIGINS
from sequelae.text import capitalised, fold
from sequelae.value import Value

MOST_FOUND = 200


class Item(Value):
    """A row: one value, or a folded table of them."""

    key: str
    name: str
    rules: list[Rule]

    @property
    def rule(self) -> Rule | None:
        return self.rules[0] if self.rules[0].key == self.key else None

    @property
    def origin(self) -> str:
        """Empty for a table of mixed origins."""
        origins = {rule.origin for rule in self.rules}
        return "table" if "table" in origins else origins.pop() if len(origins) == 1 else ""

    @property
    def size(self) -> int:
        """How many rows it opens on."""
        return len({_row_key(rule, _depth(self.key)) for rule in self.rules})


def _entry_depth(rule: Rule) -> int:
    """How many parts of a key name its entry."""
    return 0 if not rule.in_long_table else 3 if rule.key.startswith("catalogue.") else 2


def _depth(key: str) -> int:
    return key.count(".") + 1 if key else 0


def _row_key(rule: Rule, depth: int) -> str:
    """The row that stands for it, in a table that deep."""
    return ".".join(rule.key.split(".")[: depth + 1]) if depth < _entry_depth(rule) else rule.key


def opened(rules: Sequence[Rule], table: str) -> list[Item]:
    """The rows under a key; under the empty key, the top of the book."""
    depth = _depth(table)
    items: dict[str, Item] = {}
    for rule in rules:
        if not table or rule.is_under(table):
            if (key := _row_key(rule, depth)) not in items:
                name = SEPARATOR.join(rule.path[depth : _depth(key)])
                items[key] = Item(key, capitalised(name) if table else name, [])
            items[key].rules.append(rule)
    return list(items.values())


def found(rules: Sequence[Rule], words: str) -> list[Item]:
    """The values whose name, key or origin has all these words."""
    terms = fold(words).split()
    texts = ((rule, fold(f"{rule.name} {rule.key} {_(ORIGINS[rule.origin])}")) for rule in rules)
    return [Item(rule.key, rule.name, [rule]) for rule, text in texts if all(term in text for term in terms)]
