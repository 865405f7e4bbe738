"""A rule value as a row, and as the pane that follows the cursor tells it."""

from collections.abc import Sequence

from sequelae.campaign import SEPARATOR, Rule
from sequelae.i18n import N_, _, ngettext
from sequelae.rules.vocabulary import ORIGINS
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised, shortened
from sequelae.tui.commands import for_gm
from sequelae.tui.pages.rules import listing
from sequelae.tui.pages.rules.forms import original_text, values_count
from sequelae.tui.pages.rules.listing import Item
from sequelae.tui.widgets.styled_text import TextPart, fitted, lines, text
from sequelae.tui.widgets.theme import StyleName

_MOST_LISTED = 40
_ORIGINS: dict[str, tuple[StyleName, str]] = {
    "printed": ("good", N_("the game's own")),
    "file": ("good", N_("as your file gives it")),
    "ruling": ("plain", N_("our reading of the game's text")),
    "house": ("bad", N_("our default, where the game is silent")),
    "table": ("accent", ""),
}
_SHORT_TABLE = 6


def _value(rule: Rule) -> str:
    if rule.is_under("locations") and isinstance(rule.value, list):
        return "-".join(map(str, rule.value))
    return rule.show(rule.value)


def _value_cell(item: Item) -> TextPart:
    if (rule := item.rule) is None:
        return f"({item.size}) ›", "dim"
    tick = "" if not rule.is_switch else "[x] " if rule.value else "[ ] "
    return tick + _value(rule), "accent" if rule.origin == "table" else "plain"


def cells(item: Item, *, phone: bool) -> list[TextPart]:
    """On a phone the tables' names give way, since the last part is what tells two rows apart."""
    *tables, last = item.name.split(SEPARATOR)
    tables = [fitted(table, _SHORT_TABLE).plain.rstrip() for table in tables] if phone else tables
    name = text(("".join(table + SEPARATOR for table in tables), "dim"), (last, "plain" if item.rule else "strong"))
    return [name, _value_cell(item), (_(ORIGINS[item.origin]), _ORIGINS[item.origin][0]) if item.origin else ""]


def changed_count(count: int) -> str:
    return ngettext("{count} changed", "{count} changed", count).format(count=count) if count else ""


def explanation(item: Item, open_key: str, *, roomy: bool) -> TextPart:
    parts: list[TextPart]
    if (rule := item.rule) is None:
        count = joined(values_count(len(item.rules)), changed_count(sum(one.origin == "table" for one in item.rules)))
        hint = _("Press {key} to open it. Entries are added in a TOML file.").format(key=open_key)
        inside = ", ".join(one.name for one in listing.opened(item.rules, item.key)[:_MOST_LISTED])
        parts = [(count, "strong"), for_gm(hint), (inside, "dim")]
    else:
        style_name, meaning = _ORIGINS[rule.origin]
        origin = text(
            (capitalised(_(ORIGINS[rule.origin])), style_name), (f" · {_(meaning) or original_text(rule)}", "dim")
        )
        choices = _("Choices: {choices}").format(choices=", ".join(map(_, rule.choices.values())))
        value = "" if rule.value in ("", []) else _value(rule)
        parts = [(value, "strong"), rule.about, origin, (choices if rule.choices else "", "dim")]
    return text("\n\n" if roomy else "\n").join(part for part in map(text, parts) if part.plain)


def changes_text(changed: Sequence[Rule]) -> TextPart:
    if not changed:
        return _("None so far: every value is as it came."), "dim"
    return lines(*(text(rule.name, "  ", (shortened(_value(rule)), "accent")) for rule in changed[:_MOST_LISTED]))
