"""Dialogs that ask for the result of a real die."""

from collections.abc import Mapping

from textual.app import ComposeResult

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.dice import Answers, Die, RollNeeded, parse_roll_value
from sequelae.tui.widgets.dialogs import Dialog
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import text

APP_ROLLS_THIS_ONE = "a"
APP_ROLLS_THE_REST = "A"
# The top row of a French keyboard without Shift.
_AZERTY_DIGITS = dict(zip("&é\"'(-è_çà", "1234567890", strict=True))


class DiePrompt(Dialog[int | str]):
    """Asks what a die shows. `label` names what the die is rolled for."""

    WIDTH = 74

    def __init__(self, roller: str, die: Die, label: str) -> None:
        super().__init__(_("{name} rolls {dice}").format(name=roller, dice=die))
        self._die = die
        self._label = label
        self.digits = ""
        self._typed = TextLabel()
        self._error = TextLabel(id="error")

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
        value = parse_roll_value(self.digits)
        self.digits = ""
        try:
            self._die.check(value, self._label)
        except Refused as refusal:
            self._error.show((f"✗ {refusal}", "grave"))
            self._error.display = True
        else:
            self.finish(value)


class RollPrompt(DiePrompt):
    """Asks for a die that an action needs, and offers to let the app roll it instead."""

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
        yield TextLabel(text((purpose, "accent"), f" · {target}" if target else ""))
        yield from super().body()

    def buttons(self) -> Mapping[str, str]:
        labels = {
            APP_ROLLS_THIS_ONE: _("App rolls it"),
            APP_ROLLS_THE_REST: _("App rolls the rest"),
            "escape": _("Cancel"),
        }
        return labels if self._takes_one_digit else {"enter": _("OK")} | labels

    def press(self, key: str) -> bool:
        if key in (APP_ROLLS_THIS_ONE, APP_ROLLS_THE_REST):
            self.finish(key)
        return key in (APP_ROLLS_THIS_ONE, APP_ROLLS_THE_REST) or super().press(key)


async def ask_roll(question: RollNeeded, answers: Answers) -> bool:
    """Ask for a die, and add the reply to `answers`. Return False if the user cancels the action."""
    answer = await RollPrompt(question).ask()
    if answer == APP_ROLLS_THE_REST:
        answers.ask_rolls = False
    elif answer is not None:
        answers.rolls.setdefault(question.purpose, []).append(answer if isinstance(answer, int) else None)
    return answer is not None
