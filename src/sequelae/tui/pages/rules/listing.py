"""The words of the Rules page: a value with its marks, what a folded table holds, and what the pane says."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from sequelae.campaign import Rule
from sequelae.i18n import N_, _, ngettext
from sequelae.rules.vocabulary import ORIGINS
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised, shortened
from sequelae.tui.commands import for_gm
from sequelae.tui.pages.rules.outline import Item, children, depth_of
from sequelae.tui.widgets.styled_text import TextPart, lines, text
from sequelae.tui.widgets.theme import StyleName

MOST_FOUND = 200
_CHANGED = "Δ"
_OURS = "*"
_MARKS = {"table": _CHANGED, "house": _OURS, "ruling": _OURS}
"""The sign after each value that is not the game's own, by origin."""
_MOST_LISTED = 40
_ORIGIN_LOOKS: dict[str, tuple[StyleName, str]] = {
    "printed": ("good", N_("the game's own")),
    "file": ("good", N_("as your file gives it")),
    "ruling": ("plain", N_("our reading of the game's text")),
    "house": ("bad", N_("our default, where the game is silent")),
    "table": ("accent", ""),
}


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


def value_cell(rule: Rule, *, origin: bool) -> Text:
    """Return a value with its mark, and with its origin in words if `origin` is true."""
    tick = "" if not rule.is_switch else "[x] " if rule.value else "[ ] "
    changed = rule.origin == "table"
    cell = text(
        (tick + _value_text(rule), "accent" if changed else "plain"),
        (f" {_MARKS[rule.origin]}" if rule.origin in _MARKS else "", "accent" if changed else "dim"),
    )
    return text(cell, " ", _origin_word(rule.origin)) if origin else cell


def _origin_word(origin: str) -> TextPart:
    return _(ORIGINS[origin]), _ORIGIN_LOOKS[origin][0]


def _origins_text(rules: Sequence[Rule]) -> Text:
    origins = {rule.origin for rule in rules}
    return text(", ").join(text(_origin_word(origin)) for origin in ORIGINS if origin in origins)


def changed_count(rules: Sequence[Rule]) -> str:
    """Return how many of these rules the campaign has changed, after the sign that marks them."""
    count = sum(rule.origin == "table" for rule in rules)
    return f"{_CHANGED} " + ngettext("{count} changed", "{count} changed", count).format(count=count) if count else ""


def legend(shown: Sequence[Rule], every_rule: Sequence[Rule]) -> str:
    """Return what the marks mean."""
    ours = any(_MARKS.get(rule.origin) == _OURS for rule in shown)
    return joined(f"{_OURS} " + _("not the game's own") if ours else "", changed_count(every_rule))


def summary(table: Item, width: int, *, origin: bool) -> Text:
    """Return a line for a folded table: its changes, then its origins or as many whole names as fit the width."""
    changed = changed_count(table.rules)
    start = text("› ", (f"{changed}  " if changed else "", "accent"))
    if origin:
        return start + _origins_text(table.rules)
    depth = depth_of(table.key)
    # A switch is left out, because its name alone would read as a rule that is in force.
    named = [rule for rule in table.rules if not (rule.is_switch and len(rule.path) == depth + 1)]
    names = [name for name in dict.fromkeys(rule.path[depth] for rule in named) if not name.isdigit()]
    room = width - start.cell_len
    if names and len(named) == len(table.rules) and cell_len(", ".join(names)) <= room:
        return text(start, (", ".join(names), "dim"))
    listed = ""
    for name in names:
        if cell_len(f"{listed}{name}, …") > room:
            break
        listed += f"{name}, "
    return text(start, (f"{listed}…" if listed else values_count(len(table.rules)), "dim"))


def _brief(item: Item) -> str:
    """Return an item's label. A switch comes with its value, because its name alone reads as a rule in force."""
    if item.rule is not None and item.rule.is_switch:
        return f"{item.label} ({_value_text(item.rule)})"
    return item.label


def explanation(item: Item, open_key: str, *, roomy: bool) -> Text:
    """Return what the pane says of an item: a rule's origin and meaning, or the size and the origins of a table."""
    parts: list[TextPart]
    if (rule := item.rule) is None:
        count = text((values_count(len(item.rules)), "strong"), " · ", _origins_text(item.rules))
        hint = _("Press {key} to open it. Entries are added in a TOML file.").format(key=open_key)
        inside = "" if roomy else ", ".join(map(_brief, children(item.rules, item.key)[:_MOST_LISTED]))
        parts = [count, for_gm(hint) if item.rules[0].in_long_table else "", (inside, "dim")]
    else:
        style_name, meaning = _ORIGIN_LOOKS[rule.origin]
        origin = text(
            (capitalised(_(ORIGINS[rule.origin])), style_name), (f" · {_(meaning) or original_text(rule)}", "dim")
        )
        choices = _("Choices: {choices}").format(choices=", ".join(map(_, rule.choices.values())))
        value = _value_text(rule) if roomy and rule.value not in ("", []) else ""
        parts = [(value, "strong"), origin, rule.about, (choices if rule.choices else "", "dim")]
    return text("\n\n" if roomy else "\n").join(part for part in map(text, parts) if part.plain)


def changes_text(changed: Sequence[Rule]) -> TextPart:
    """Return a line for each value that the campaign has changed."""
    if not changed:
        return _("None so far: every value is as it came."), "dim"
    return lines(*(text(rule.name, "  ", (shortened(_value_text(rule)), "accent")) for rule in changed[:_MOST_LISTED]))
