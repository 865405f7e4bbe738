"""Dialogs that ask for the result of a real die."""

from collections.abc import Mapping
from copy import deepcopy

from textual.app import ComposeResult

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.dice import Die, Pool, TypedRoll
from sequelae.rules.questions import Answers, RollNeeded
from sequelae.rules.rolling import parse_typed_roll
from sequelae.tui.widgets.dialogs import Dialog
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import text
from sequelae.value import Value

APP_ROLLS_THIS_ONE = "a"
APP_ROLLS_THE_REST = "A"
STEP_BACK = "left"
_SEPARATORS = (" ", "space", ",")
# The top row of a French keyboard without Shift.
_AZERTY_DIGITS = dict(zip("&é\"'(-è_çà", "1234567890", strict=True))


class DiePrompt(Dialog[TypedRoll | str]):
    """Asks what a die shows. `label` names what the die is rolled for."""

    WIDTH = 74

    def __init__(self, roller: str, die: Die, label: str) -> None:
        super().__init__(_("{name} rolls {dice}").format(name=roller, dice=die.words))
        self._die = die
        self._label = label
        self.digits = ""
        self._typed = TextLabel()
        self._error = TextLabel(id="error")

    def body(self) -> ComposeResult:
        yield self._typed
        yield self._error

    @property
    def _is_pool(self) -> bool:
        return isinstance(self._die, Pool) and self._die.count > 1

    @property
    def _takes_one_digit(self) -> bool:
        return self._die.highest < 10 and not self._is_pool

    def opened(self) -> None:
        die = self._die
        hint = f"({die.lowest}-{die.highest})"
        if self._is_pool:
            hint = _("(all {count} dice, with spaces, or only the one that counts)").format(count=die.count)
        name = Die(die.count, die.sides) if isinstance(die, Pool) else die
        self._typed.show((f"{name} = ", "accent"), (self.digits, "strong"), "_ ", (hint, "dim"))

    def press(self, key: str) -> bool:
        key = _AZERTY_DIGITS.get(key, key)
        if key in _AZERTY_DIGITS.values():
            self.digits = (self.digits + key)[: 5 * self._die.count]
            if self._takes_one_digit:
                self._accept()
        elif key in _SEPARATORS and self._die.count > 1:
            self.digits = f"{self.digits.rstrip()} ".lstrip()
        elif key == "backspace":
            self.digits = self.digits[:-1]
        elif key == "enter" and self.digits:
            self._accept()
        else:
            return super().press(key)
        self.opened()
        return True

    def _accept(self) -> None:
        typed = self.digits
        self.digits = ""
        if self._is_pool and self._die.sides < 10:
            typed = " ".join(typed)  # Each digit is a face, so the spaces can be left out.
        try:
            value = self._die.checked(parse_typed_roll(typed), self._label)
        except Refused as refusal:
            self._error.show((f"✗ {refusal}", "grave"))
            self._error.display = True
        else:
            self.finish(value)


class RollPrompt(DiePrompt):
    """Asks for a die that an action needs, and offers to let the app roll it instead."""

    def __init__(self, question: RollNeeded, previous: str) -> None:
        """`previous` names the last die that was typed for the action, if there is one to step back to."""
        super().__init__(question.roller, question.die, question.label)
        self.question = question
        self._previous = previous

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
        back = {STEP_BACK: _("Retype {die}").format(die=self._previous)} if self._previous else {}
        labels = {
            APP_ROLLS_THIS_ONE: _("App rolls it"),
            APP_ROLLS_THE_REST: _("App rolls the rest"),
            **back,
            "escape": _("Cancel"),
        }
        return labels if self._takes_one_digit else {"enter": _("OK")} | labels

    def press(self, key: str) -> bool:
        if key in (APP_ROLLS_THIS_ONE, APP_ROLLS_THE_REST) or (key == STEP_BACK and self._previous):
            self.finish(key)
            return True
        return super().press(key)


class _TypedDie(Value):
    """A die that was typed, with the answers as they were before it."""

    words: str
    before: Answers


class RealDice:
    """Asks for the real dice of one action, and lets the user step back through those that they have typed."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self._typed: list[_TypedDie] = []
        self._left_to_app: set[tuple[str, int]] = set()
        """The purpose and the position of each roll that the app made. Its dice are seeded, so they fall the same."""

    async def ask(self, question: RollNeeded) -> bool:
        """Ask for a die, and put the reply in the answers. Return False if the user cancels the action."""
        answers = self._answers
        place = (question.purpose, len(answers.rolls.get(question.purpose, ())))
        answer: TypedRoll | str | None = APP_ROLLS_THIS_ONE
        if place not in self._left_to_app:
            answer = await RollPrompt(question, self._typed[-1].words if self._typed else "").ask()
        if answer == STEP_BACK:
            vars(answers).update(vars(self._typed.pop().before))
        elif answer == APP_ROLLS_THE_REST:
            answers.ask_rolls = False
        elif answer == APP_ROLLS_THIS_ONE:
            self._left_to_app.add(place)
            answers.rolls.setdefault(question.purpose, []).append(None)
        elif isinstance(answer, int | tuple):
            shown = answer if isinstance(answer, int) else " ".join(map(str, answer))
            self._typed.append(_TypedDie(f"{_(question.label)} {shown}", deepcopy(answers)))
            answers.rolls.setdefault(question.purpose, []).append(answer)
        return answer is not None
