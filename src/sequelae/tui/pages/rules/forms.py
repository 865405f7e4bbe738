"""Editing rule values, and filtering them."""

from collections.abc import Sequence

from textual.app import ComposeResult

from sequelae.campaign import Rule
from sequelae.campaign.actions import ChangeRules
from sequelae.i18n import _
from sequelae.text import capitalised, clean, shortened
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.pages.rules.listing import original_text, values_count
from sequelae.tui.pages.rules.outline import matching
from sequelae.tui.widgets.controls import ChoiceControl, TextControl
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.styled_text import TextPart, lines


class ValueForm(ActionForm):
    """A form for one rule value, or for several that can only change together."""

    def __init__(self, controller: Controller, rules: Sequence[Rule], chosen: Rule) -> None:
        super().__init__(controller, shortened(chosen.name, 70) if len(rules) == 1 else chosen.path[0])
        self._rules = {rule.key: rule for rule in rules}
        self._chosen = chosen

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
        values = {key: self._rules[key].read(str(typed)) for key, typed in self.edits().items()}
        return ChangeRules(values, expected={key: self._rules[key].value for key in values})


class FilterForm(Form[str]):
    """A form that asks for the words by which to filter the rules."""

    WIDTH = 70

    def __init__(self, rules: Sequence[Rule], words: str) -> None:
        super().__init__(_("Filter the rules"), _("Filter"))
        self._rules = rules
        self._words = words

    def controls(self) -> ComposeResult:
        yield TextControl("words", _("Words"), self._words, _("of a name, a key or an origin"))

    def preview(self) -> TextPart:
        return values_count(len(matching(self._rules, self["words"]))), "dim"

    def edits(self) -> dict[str, object]:
        """Report no edits, so that Esc closes the form without asking for confirmation."""
        return {}

    async def submit(self) -> str:
        return clean(self["words"])
