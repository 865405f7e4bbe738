"""Editing rule values, and filtering them."""

from collections.abc import Sequence

from textual.app import ComposeResult

from sequelae.campaign import Rule
from sequelae.campaign.actions import ChangeRules
from sequelae.i18n import _, ngettext
from sequelae.text import capitalised, clean, shortened
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.pages.rules.listing import found
from sequelae.tui.widgets.controls import ChoiceControl, TextControl
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.styled_text import TextPart, lines


def values_count(count: int) -> str:
    return ngettext("{count} value", "{count} values", count).format(count=count)


def original_text(rule: Rule) -> str:
    if rule.original is None:
        return _("added by this table")
    if rule.original in ("", []):
        return _("originally empty")
    return _("originally {value}").format(value=shortened(rule.show(rule.original), 70))


class ValueForm(ActionForm):
    """One value, or several that only make sense together."""

    def __init__(self, controller: Controller, rules: Sequence[Rule], chosen: Rule) -> None:
        super().__init__(controller, shortened(chosen.name, 70) if len(rules) == 1 else chosen.path[0])
        self._rules, self._chosen = {rule.key: rule for rule in rules}, chosen

    def controls(self) -> ComposeResult:
        for key, rule in self._rules.items():
            label = _("New value") if len(self._rules) == 1 else capitalised(rule.path[-1])
            if rule.choices and isinstance(rule.value, str):
                yield ChoiceControl(key, label, {item: _(words) for item, words in rule.choices.items()}, rule.value)
            else:
                yield TextControl(key, label, "" if rule.value in ("", []) else rule.show(rule.value))

    def first_key(self) -> str:
        return self._chosen.key

    def preview(self) -> TextPart:
        rule = self._chosen
        if len(self._rules) > 1:
            return _("The lowest and the highest roll of each. Together they cover 1 to 100."), "dim"
        listed = ", ".join(map(_, rule.choices.values())) if isinstance(rule.value, list) else ""
        return lines(*filter(None, [rule.about, listed]), (f"{rule.key} · {original_text(rule)}", "dim"))

    def action(self) -> ChangeRules:
        values = {key: self._rules[key].read(typed) for key, typed in self.edits().items()}
        return ChangeRules(values, {key: self._rules[key].value for key in values})


class FilterForm(Form[str]):
    WIDTH = 70

    def __init__(self, rules: Sequence[Rule], words: str) -> None:
        super().__init__(_("Filter the rules"), _("Filter"))
        self._rules, self._words = rules, words

    def controls(self) -> ComposeResult:
        yield TextControl("words", _("Words"), self._words, _("of a name, a key or an origin"))

    def preview(self) -> TextPart:
        return values_count(len(found(self._rules, self["words"]))), "dim"

    def edits(self) -> dict[str, object]:
        """A filter is not work to be saved, so Esc leaves at once."""
        return {}

    async def submit(self) -> str:
        return clean(self["words"])
