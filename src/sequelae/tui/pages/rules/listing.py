"""The rows of the Rules page, and their words. A long table stays folded until it is opened or a filter matches it."""

from collections.abc import Sequence

from sequelae.campaign import SEPARATOR, Rule
from sequelae.i18n import N_, _, ngettext
from sequelae.rules.vocabulary import ORIGINS
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised, fold, shortened
from sequelae.tui.commands import for_gm
from sequelae.tui.widgets.styled_text import TextPart, fitted, lines, text
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import Value

MOST_FOUND = 200


class Item(Value):
    """A row of the Rules page: one value, or a folded table of values."""

    key: str
    name: str
    rules: list[Rule]

    @property
    def rule(self) -> Rule | None:
        """The row's one rule, or None if the row is a table."""
        return self.rules[0] if self.rules[0].key == self.key else None

    @property
    def origin(self) -> str:
        """The common origin of the row's rules: `table` if the campaign changed any, or empty if the origins differ."""
        origins = {rule.origin for rule in self.rules}
        return "table" if "table" in origins else origins.pop() if len(origins) == 1 else ""

    @property
    def row_count(self) -> int:
        """The number of rows that are listed when this table is opened."""
        return len({_row_key(rule, _depth(self.key)) for rule in self.rules})


def _entry_depth(rule: Rule) -> int:
    """Return how many leading parts of a rule's dotted key identify the long-table entry that holds the rule.

    Return 0 if the rule is not in a long table.
    """
    return 0 if not rule.in_long_table else 3 if rule.key.startswith("catalogue.") else 2


def _depth(key: str) -> int:
    return key.count(".") + 1 if key else 0


def _row_key(rule: Rule, depth: int) -> str:
    """Return the key of the row under which a rule is listed.

    `depth` is the number of parts in the open table's key.
    """
    return ".".join(rule.key.split(".")[: depth + 1]) if depth < _entry_depth(rule) else rule.key


def items_under(rules: Sequence[Rule], table: str) -> list[Item]:
    """Return the rows of the table with this key. The empty key gives the top level."""
    depth = _depth(table)
    items: dict[str, Item] = {}
    for rule in rules:
        if not table or rule.is_under(table):
            if (key := _row_key(rule, depth)) not in items:
                name = SEPARATOR.join(rule.path[depth : _depth(key)])
                items[key] = Item(key, capitalised(name) if table else name, [])
            items[key].rules.append(rule)
    return list(items.values())


def matching_items(rules: Sequence[Rule], words: str) -> list[Item]:
    """Return a row for each value whose name, key or origin contains all these words."""
    terms = fold(words).split()
    items = []
    for rule in rules:
        searched = fold(f"{rule.name} {rule.key} {_(ORIGINS[rule.origin])}")
        if all(term in searched for term in terms):
            items.append(Item(rule.key, rule.name, [rule]))
    return items


_MOST_LISTED = 40
_ORIGIN_LOOKS: dict[str, tuple[StyleName, str]] = {
    "printed": ("good", N_("the game's own")),
    "file": ("good", N_("as your file gives it")),
    "ruling": ("plain", N_("our reading of the game's text")),
    "house": ("bad", N_("our default, where the game is silent")),
    "table": ("accent", ""),
}
_SHORT_TABLE_NAME = 6


def values_count(count: int) -> str:
    return ngettext("{count} value", "{count} values", count).format(count=count)


def original_text(rule: Rule) -> str:
    """Return what a changed rule's value was before the campaign changed it."""
    if rule.original is None:
        return _("added by this table")
    if rule.original in ("", []):
        return _("originally empty")
    return _("originally {value}").format(value=shortened(rule.show(rule.original), 70))


def _value_text(rule: Rule) -> str:
    if rule.is_under("locations") and isinstance(rule.value, list):
        return "-".join(map(str, rule.value))
    return rule.show(rule.value)


def _value_cell(item: Item) -> TextPart:
    if (rule := item.rule) is None:
        return f"({item.row_count}) ›", "dim"
    tick = "" if not rule.is_switch else "[x] " if rule.value else "[ ] "
    return tick + _value_text(rule), "accent" if rule.origin == "table" else "plain"


def cells(item: Item, *, phone: bool) -> list[TextPart]:
    """Return a row's cells. On a phone, table names are shortened to leave room for the end of the rule's name."""
    *tables, last = item.name.split(SEPARATOR)
    tables = [fitted(table, _SHORT_TABLE_NAME).plain.rstrip() for table in tables] if phone else tables
    name = text(("".join(table + SEPARATOR for table in tables), "dim"), (last, "plain" if item.rule else "strong"))
    return [name, _value_cell(item), (_(ORIGINS[item.origin]), _ORIGIN_LOOKS[item.origin][0]) if item.origin else ""]


def changed_count(count: int) -> str:
    return ngettext("{count} changed", "{count} changed", count).format(count=count) if count else ""


def explanation(item: Item, open_key: str, *, roomy: bool) -> TextPart:
    """Return what the pane says of a row: a rule's value, meaning and origin, or what a table holds."""
    parts: list[TextPart]
    if (rule := item.rule) is None:
        count = joined(
            values_count(len(item.rules)), changed_count(sum(member.origin == "table" for member in item.rules))
        )
        hint = _("Press {key} to open it. Entries are added in a TOML file.").format(key=open_key)
        inside = ", ".join(child.name for child in items_under(item.rules, item.key)[:_MOST_LISTED])
        parts = [(count, "strong"), for_gm(hint), (inside, "dim")]
    else:
        style_name, meaning = _ORIGIN_LOOKS[rule.origin]
        origin = text(
            (capitalised(_(ORIGINS[rule.origin])), style_name), (f" · {_(meaning) or original_text(rule)}", "dim")
        )
        choices = _("Choices: {choices}").format(choices=", ".join(map(_, rule.choices.values())))
        value = "" if rule.value in ("", []) else _value_text(rule)
        parts = [(value, "strong"), rule.about, origin, (choices if rule.choices else "", "dim")]
    return text("\n\n" if roomy else "\n").join(part for part in map(text, parts) if part.plain)


def changes_text(changed: Sequence[Rule]) -> TextPart:
    """Return a line for each value that the campaign has changed."""
    if not changed:
        return _("None so far: every value is as it came."), "dim"
    return lines(*(text(rule.name, "  ", (shortened(_value_text(rule)), "accent")) for rule in changed[:_MOST_LISTED]))
