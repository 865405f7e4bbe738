"""How the Rules page arranges values: an index by topic, and inside a rule table, lists and grids."""

from collections.abc import Iterator, Sequence

from sequelae.campaign import SEPARATOR, Rule
from sequelae.i18n import N_, _
from sequelae.rules.vocabulary import ORIGINS
from sequelae.text import capitalised, fold
from sequelae.value import Value

_TOPICS = {
    N_("Fighting"): "armour attacks to_hit hit blows defence damage types turns initiative round_seconds",
    N_("Wounds"): "gravity grades wounds lasting_wounds injuries harm stress thresholds deadlines dying heart waking",
    N_("Aid and healing"): "aid checks conditions healing recovery rests downtime care places surgery",
    N_("What wounds leave"): "afflictions complications sequelae effects",
    N_("Hazards and conditions"): "fall exposure condition_presets",
    N_("Characters and bodies"): "sheet attributes points tests usual_body locations bodies anatomy",
    N_("The world"): "title calendar possessions catalogue",
}
"""The keys of the rule tables in each topic, in the order in which they are listed."""
_TRANSLATIONS = {"en", "fr"}
_WORDING = ("name", "group", "description")
"""The columns that only hold words. A grid shows them after its figures."""


class Item(Value):
    """What the cursor can rest on: one value, or a folded table of values."""

    key: str
    label: str
    """The name under the item's heading."""
    rules: list[Rule]

    @property
    def rule(self) -> Rule | None:
        """The item's one rule, or None if the item is a table."""
        return self.rules[0] if self.rules[0].key == self.key else None

    @property
    def name(self) -> str:
        """The full name, with the tables that hold the item."""
        return SEPARATOR.join(self.rules[0].path[: depth_of(self.key)])


class Listing(Value):
    """Items that are shown one under another."""

    heading: str
    items: list[Item]


class GridRow(Value):
    label: str
    cells: list[Item | None]
    """An item for each column, or None where this row has no such value."""


class Grid(Value):
    """Values that are shown in rows and columns."""

    heading: str
    columns: list[str]
    rows: list[GridRow]


Block = Listing | Grid


def depth_of(key: str) -> int:
    """Return the number of parts in a dotted key."""
    return key.count(".") + 1 if key else 0


def _grouped(rules: Sequence[Rule], depth: int) -> dict[str, list[Rule]]:
    """Group rules by the first `depth` parts of their keys."""
    groups: dict[str, list[Rule]] = {}
    for rule in rules:
        groups.setdefault(".".join(rule.key.split(".", depth)[:depth]), []).append(rule)
    return groups


def _value(rule: Rule, depth: int) -> Item:
    """Return the item for one rule, named without the first `depth` parts of its path."""
    return Item(rule.key, capitalised(SEPARATOR.join(rule.path[depth:])), [rule])


def children(rules: Sequence[Rule], table: str) -> list[Item]:
    """Return an item for each value or table that is directly inside a table, given that table's rules."""
    depth = depth_of(table)
    groups = _grouped(rules, depth + 1)
    return [Item(key, capitalised(group[0].path[depth]), group) for key, group in groups.items()]


def index(rules: Sequence[Rule]) -> list[Listing]:
    """Return every rule table under its topic. A table of one value is shown as that value."""
    tables = {
        item.key: _value(item.rules[0], 0) if len(item.rules) == 1 and not item.rules[0].in_long_table else item
        for item in children(rules, "")
    }
    topics = [
        Listing(_(topic), [tables.pop(key) for key in keys.split() if key in tables]) for topic, keys in _TOPICS.items()
    ]
    topics.append(Listing(_("Other rules"), list(tables.values())))
    return [topic for topic in topics if topic.items]


def contents(rules: Sequence[Rule], table: str) -> list[Block]:
    """Return the blocks of an open table, given its rules. The entries of a long table stay folded."""
    depth = depth_of(table)
    entry_depth = 3 if table.startswith("catalogue") else 2
    if rules[0].in_long_table and depth < entry_depth and table != "anatomy":
        return [Listing("", children(rules, table))]
    return list(_blocks(rules, table, depth))


def _blocks(rules: Sequence[Rule], table: str, open_depth: int) -> Iterator[Block]:
    """Yield a table's own values, then the tables inside it: as one grid if they are alike, or else one by one."""
    depth = depth_of(table)
    heading = capitalised(SEPARATOR.join(rules[0].path[open_depth:depth]))
    values: list[Item] = []
    inner: list[Item] = []
    for child in children(rules, table):
        if child.rule or all(rule.key.removeprefix(f"{child.key}.") in _TRANSLATIONS for rule in child.rules):
            values += [_value(rule, depth) for rule in child.rules]
        else:
            inner.append(child)
    if values:
        yield Listing(heading, values)
    if grid := _grid("" if values else heading, inner):
        yield grid
    else:
        for child in inner:
            yield from _blocks(child.rules, child.key, open_depth)


def _grid(heading: str, tables: Sequence[Item]) -> Grid | None:
    """Return a grid with a row for each table, or None if the tables share too few columns."""
    rows = [{rule.key.removeprefix(f"{table.key}."): rule for rule in table.rules} for table in tables]
    titles: dict[str, str] = {}
    for table, row in zip(tables, rows, strict=True):
        for column, rule in row.items():
            path = rule.path[depth_of(table.key) :]
            between = " " if column.rpartition(".")[2] in _TRANSLATIONS else SEPARATOR
            titles.setdefault(column, between.join(path[1:] if column.startswith("options.") else path))
    filled = sum(map(len, rows))
    if not rows or filled < 1.5 * len(titles) or filled < len(rows) * len(titles) / 3:
        return None
    columns = sorted(titles, key=lambda column: column.startswith(_WORDING))
    grid_rows = [
        GridRow(table.label, [_value(row[column], 0) if column in row else None for column in columns])
        for table, row in zip(tables, rows, strict=True)
    ]
    return Grid(heading, [capitalised(titles[column]) for column in columns], grid_rows)


def matching(rules: Sequence[Rule], words: str) -> list[Rule]:
    """Return the rules whose name, key or origin contains all these words."""
    terms = fold(words).split()
    found = []
    for rule in rules:
        searched = fold(f"{rule.name} {rule.key} {_(ORIGINS[rule.origin])}")
        if all(term in searched for term in terms):
            found.append(rule)
    return found


def found_blocks(found: Sequence[Rule], rules: Sequence[Rule]) -> list[Block]:
    """Return the rules that a filter found, under the names of their tables.

    A table that was found whole comes first, in its usual shape.
    """
    tables = _grouped(rules, 1)
    whole: list[Block] = []
    others: list[Block] = []
    for table in children(found, ""):
        if table.rule:
            whole.append(Listing(table.label, [table]))
        elif len(table.rules) == len(tables[table.key]):
            whole += _blocks(table.rules, table.key, 0)
        else:
            others.append(Listing(table.label, [_value(rule, 1) for rule in table.rules]))
    return whole + others
