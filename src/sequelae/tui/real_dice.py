"""Asking the table for a real die."""

from collections.abc import Mapping

from textual.app import ComposeResult

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.dice import Answers, Die, RollNeeded, parse_roll_value
from sequelae.tui.widgets.dialogs import Dialog
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import text

THIS_ONE, THE_REST = "a", "A"
# The top row of a French keyboard without Shift.
_AZERTY_DIGITS = dict(zip("&é\"'(-è_çà", "1234567890", strict=True))


class DiePrompt(Dialog[int | str]):
    """Typing what a die shows. `label` is that of its purpose."""

    WIDTH = 74

    def __init__(self, roller: str, die: Die, label: str) -> None:
        super().__init__(_("{name} rolls {dice}").format(name=roller, dice=die))
        self._die, self._label, self.digits = die, label, ""
        self._typed, self._error = TextLabel(), TextLabel(id="error")

    def body(self) -> ComposeResult:
        yield self._typed
        yield self._error

    @property
    def _takes_one_digit(self) -> bool:
        return self._die.highest < 10

    def opened(self) -> None:
        die = self._die
        self._typed.show(
            (f"{die} = ", "accent"), (self.digits, "strong"), "_ ", (f"({die.lowest}-{die.highest})", "dim")
        )

    def press(self, key: str) -> bool:
        key = _AZERTY_DIGITS.get(key, key)
        if key in _AZERTY_DIGITS.values():
            self.digits = (self.digits + key)[:5]
            if self._takes_one_digit:
                self._accept()
        elif key == "backspace":
            self.digits = self.digits[:-1]
        elif key == "enter" and self.digits:
            self._accept()
        else:
            return super().press(key)
        self.opened()
        return True

    def _accept(self) -> None:
        value, self.digits = parse_roll_value(self.digits), ""
        try:
            self._die.check(value, self._label)
        except Refused as refusal:
            self._error.show((f"✗ {refusal}", "grave"))
            self._error.display = True
        else:
            self.finish(value)


class RollPrompt(DiePrompt):
    def __init__(self, question: RollNeeded) -> None:
        super().__init__(question.roller, question.die, question.label)
        self.question = question

    def body(self) -> ComposeResult:
        question = self.question
        form = _("{target} or more") if question.over else _("{target} or less")
        target = "" if question.target is None else form.format(target=question.target)
        if question.story or question.name != question.roller:
            yield TextLabel(text((question.name, "strong"), *(f" · {words}" for words in question.story)))
        purpose = _("Roll for: {purpose}").format(purpose=_(question.label))
        yield TextLabel(text((purpose, "accent"), f" · {target}" * bool(target)))
        yield from super().body()

    def buttons(self) -> Mapping[str, str]:
        labels = {THIS_ONE: _("App rolls it"), THE_REST: _("App rolls the rest"), "escape": _("Cancel")}
        return labels if self._takes_one_digit else {"enter": _("OK")} | labels

    def press(self, key: str) -> bool:
        if key in (THIS_ONE, THE_REST):
            self.finish(key)
        return key in (THIS_ONE, THE_REST) or super().press(key)


async def ask_roll(question: RollNeeded, answers: Answers) -> bool:
    """Add the table's word to the answers. False if they give up the action."""
    answer = await RollPrompt(question).ask()
    if answer == THE_REST:
        answers.ask_rolls = False
    elif answer is not None:
        answers.rolls.setdefault(question.purpose, []).append(answer if isinstance(answer, int) else None)
    return answer is not None
