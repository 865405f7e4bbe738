"""Asking the table for a real die."""

from collections.abc import Mapping

from textual.app import ComposeResult

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.dice import Answers, RollNeeded, parse_roll_value
from sequelae.tui.widgets.dialogs import Dialog
from sequelae.tui.widgets.ink import Words, text

_THIS_ONE, _THE_REST = "a", "A"
# The top row of a French keyboard without Shift.
_AZERTY_DIGITS = dict(zip("&é\"'(-è_çà", "1234567890", strict=True))


class RollPrompt(Dialog[int | str]):
    WIDTH = 74

    def __init__(self, question: RollNeeded) -> None:
        super().__init__(_("{name} rolls {dice}").format(name=question.roller, dice=question.die))
        self.question, self._digits = question, ""
        self._typed, self._error = Words(), Words(id="error")

    def body(self) -> ComposeResult:
        question = self.question
        form = _("{target} or more") if question.over else _("{target} or less")
        target = "" if question.target is None else form.format(target=question.target)
        if question.story or question.name != question.roller:
            yield Words(text((question.name, "strong"), *(f" · {words}" for words in question.story)))
        purpose = _("Roll for: {purpose}").format(purpose=_(question.label))
        yield Words(text((purpose, "accent"), f" · {target}" * bool(target)))
        yield self._typed
        yield self._error

    def buttons(self) -> Mapping[str, str]:
        labels = {_THIS_ONE: _("App rolls it"), _THE_REST: _("App rolls the rest"), "escape": _("Cancel")}
        return labels if self._takes_one_digit else {"enter": _("OK")} | labels

    @property
    def _takes_one_digit(self) -> bool:
        return self.question.die.highest < 10

    def opened(self) -> None:
        die = self.question.die
        self._typed.show(
            (f"{die} = ", "accent"), (self._digits, "strong"), "_ ", (f"({die.count}-{die.highest})", "dim")
        )

    def press(self, key: str) -> bool:
        key = _AZERTY_DIGITS.get(key, key)
        if key in (_THIS_ONE, _THE_REST):
            self.finish(key)
        elif key in _AZERTY_DIGITS.values():
            self._digits = (self._digits + key)[:5]
            if self._takes_one_digit:
                self._accept()
        elif key == "backspace":
            self._digits = self._digits[:-1]
        elif key == "enter" and self._digits:
            self._accept()
        else:
            return super().press(key)
        self.opened()
        return True

    def _accept(self) -> None:
        value, self._digits = parse_roll_value(self._digits), ""
        try:
            self.question.die.check(value, self.question.label)
        except Refused as refusal:
            self._error.show((f"✗ {refusal}", "grave"))
            self._error.display = True
        else:
            self.finish(value)


async def ask_roll(question: RollNeeded, answers: Answers) -> bool:
    """Add the table's word to the answers. False if they give up the action."""
    answer = await RollPrompt(question).ask()
    if answer == _THE_REST:
        answers.ask_rolls = False
    elif answer is not None:
        answers.rolls.setdefault(question.purpose, []).append(answer if isinstance(answer, int) else None)
    return answer is not None
