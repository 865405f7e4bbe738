"""The controls of a form: one line each, a label and a value."""

from collections.abc import Hashable, Mapping, Sequence
from string import digits
from typing import Any, ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, TextArea

from sequelae.i18n import _
from sequelae.rules.fields import Field
from sequelae.text import fold
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import MultiPicker, Picker, key_name, line_input
from sequelae.tui.widgets.styled_text import TextPart, fitted, text
from sequelae.tui.widgets.theme import background_style

NUMBER_KEYS = frozenset("0123456789-+")
_FORM_KEYS = NUMBER_KEYS | {"="}
"""A list leaves these to its form, unless they go on with a name."""


class Control(Widget):
    """`value` is raw: the action checks it, and names `key` if it is wrong."""

    MULTILINE: ClassVar[bool] = False
    NOTE: ClassVar[bool] = False
    """It holds prose, which must outlive a dropped link."""

    class Changed(Message):
        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def __init__(self, key: str, label: str) -> None:
        super().__init__()
        self.key, self.label = key, label
        self.label_width, self.striped = len(label) + 1, False

    @property
    def box(self) -> Widget:
        """The part that takes the focus."""
        return self

    def compose(self) -> ComposeResult:
        if self.box is not self:
            self.box.styles.margin = (0, 0, 0, self.label_width)
            yield self.box.set_class(self.striped, "-striped", update=False)

    def render(self) -> Text:
        """The label, in the box's margin: a widget of its own would cost as much to mount as the box."""
        return text((self.label, "accent" if self.screen.focused is self.box else "dim"))

    @property
    def value(self) -> Any:
        raise NotImplementedError

    def set(self, value: Any) -> None:
        """Fill it in, without telling the form."""
        raise NotImplementedError

    def resume(self, value: Any) -> None:
        """As `set`, ready for the user to go on typing."""
        self.set(value)

    def keeps(self, arrow: str) -> bool:
        """Whether `up` or `down` moves within it, rather than to another control."""
        return False

    def on_descendant_focus(self) -> None:
        self.refresh()

    def on_descendant_blur(self) -> None:
        self.refresh()

    def announce(self) -> None:
        self.post_message(self.Changed(self.key))


def _typed(value: Any) -> str:
    return "" if value is None else "/".join(map(str, value)) if isinstance(value, list) else str(value)


class TextControl(Control):
    def __init__(self, key: str, label: str, value: Any = None, hint: str = "") -> None:
        super().__init__(key, label)
        self._known, self._hint = _typed(value), hint
        self._input: Input | None = None

    @property
    def box(self) -> Input:
        """Made when it is first needed, since most of those in a fold never are."""
        if self._input is None:
            self._input = line_input(self._known, self._hint)
        return self._input

    @property
    def value(self) -> str:
        return self._known if self._input is None else self._input.value

    def set(self, value: Any) -> None:
        self._known = _typed(value)
        if self._input is not None:
            self._input.value = self._known

    def resume(self, value: Any) -> None:
        self.set(value)
        self.box.select_on_focus, self.box.cursor_position = False, len(self.box.value)

    def start_with(self, character: str) -> None:
        """Take the focus, as if the user had come here and typed that."""
        self.box.select_on_focus, self.box.value, self.box.cursor_position = False, character, len(character)
        self.screen.set_focus(self.box)

    def on_descendant_blur(self) -> None:
        self.box.select_on_focus = True

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.box.value != self._known:
            self._known = self.box.value
            self.announce()


class NoteLineControl(TextControl):
    NOTE = True


class NotesControl(Control):
    """Several lines: here Enter is a new line, and Tab leaves."""

    MULTILINE = NOTE = True

    def __init__(self, key: str, label: str, value: Any = None) -> None:
        super().__init__(key, label)
        self._area = TextArea(value or "", compact=True, highlight_cursor_line=False)
        self._area.cursor_blink = False

    @property
    def box(self) -> TextArea:
        return self._area

    @property
    def value(self) -> str:
        return self.box.text

    def set(self, value: Any) -> None:
        self.box.text = value or ""

    def resume(self, value: Any) -> None:
        self.set(value)
        self.box.move_cursor(self.box.document.end)

    def keeps(self, arrow: str) -> bool:
        navigator = self.box.navigator
        at_edge = navigator.is_first_wrapped_line if arrow == "up" else navigator.is_last_wrapped_line
        return not at_edge(self.box.cursor_location)

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        event.stop()
        self.announce()


class DrawnControl(Control, can_focus=True):
    """One widget for its label and its value: subclasses give `drawn` and `press`."""

    def __init__(self, key: str, label: str, value: Any) -> None:
        super().__init__(key, label)
        self._value = value

    def render(self) -> Text:
        width, focused = self.size.width - self.label_width, self.screen.focused is self
        value = text(self.drawn(width))
        value.stylize(Style(underline=focused))
        field = fitted(value, width)
        field.stylize_before(background_style("secondary" if focused else "field-even" if self.striped else "field"))
        return fitted(super().render(), self.label_width) + field

    def on_key(self, event: events.Key) -> None:
        if self.press(event.key, event.character if event.is_printable else None):
            event.stop()

    def on_click(self, event: events.Click) -> None:
        if event.x >= self.label_width and not current_app().key_queue.busy:
            self.press("space", " ")

    @property
    def value(self) -> Any:
        return self._value

    def set(self, value: Any) -> None:
        self._value = value
        self.refresh()

    def choose(self, value: Any) -> None:
        self.set(value)
        self.announce()

    def drawn(self, width: int) -> TextPart:
        raise NotImplementedError

    def press(self, key: str, character: str | None) -> bool:
        raise NotImplementedError


class FlagControl(DrawnControl):
    def __init__(self, key: str, label: str, value: Any = False) -> None:
        super().__init__(key, label, bool(value))

    def set(self, value: Any) -> None:
        super().set(bool(value))

    def drawn(self, width: int) -> Text:
        return text(f"[x] {_('yes')}") if self._value else text((f"[ ] {_('no')}", "dim"))

    def press(self, key: str, character: str | None) -> bool:
        if toggles := key in ("space", "left", "right", "x"):
            self.choose(not self._value)
        return toggles


class _ListControl(DrawnControl):
    """Arrows step through the choices, letters jump to one, Space lists them."""

    def __init__(self, key: str, label: str) -> None:
        super().__init__(key, label, None)
        self._choices: dict[Hashable, str] = {}
        self._prefix = ""

    @property
    def _current(self) -> Hashable:
        raise NotImplementedError

    def _pick(self, choice: Hashable) -> None:
        raise NotImplementedError

    async def _list(self) -> None:
        raise NotImplementedError

    def _clear(self) -> None:
        raise NotImplementedError

    def on_blur(self) -> None:
        self._prefix = ""

    def press(self, key: str, character: str | None) -> bool:
        keys = list(self._choices)
        if not keys:
            return False
        if step := {"left": -1, "right": 1}.get(key):
            self._prefix = ""
            self._pick(keys[(keys.index(self._current) + step) % len(keys) if self._current in keys else 0])
        elif key in ("backspace", "delete"):
            self._prefix = ""
            self._clear()
        elif key == "space" and not self._goes_on_with(" "):
            self._prefix = ""
            current_app().key_queue.start(self._list)
        elif character and (character not in _FORM_KEYS or self._goes_on_with(character)):
            self._jump(fold(character) or " ")
        else:
            return False
        return True

    def _starting_with(self, prefix: str) -> list[Hashable]:
        """Those that start so, then those with a later word that does."""
        labels = {key: fold(label) for key, label in self._choices.items()}
        first = [key for key, label in labels.items() if label.startswith(prefix)]
        return first + [key for key, label in labels.items() if key not in first and f" {prefix}" in label]

    def _goes_on_with(self, letter: str) -> list[Hashable]:
        """The choices in which that letter follows what has been typed. `gang2` finds Ganger 2; `la`, left arm."""
        found = self._starting_with(self._prefix + letter) if self._prefix else []
        if found or not self._prefix:
            return found
        if not letter.isdigit():
            initials = {key: [word[0] for word in fold(label).split()] for key, label in self._choices.items()}
            return [key for key in initials if letter != self._prefix and initials[key] == [self._prefix, letter]]
        name = self._prefix.rstrip(digits)
        number = f" {self._prefix.removeprefix(name)}{letter}"
        copies = {key: self._choices[key] for key in self._starting_with(name.rstrip()) if name}
        return [key for key, label in copies.items() if label.endswith(number)]

    def _jump(self, letter: str) -> None:
        if found := self._goes_on_with(letter):
            self._prefix += letter
            self._pick(found[0])
        elif found := self._starting_with(letter):
            again = self._prefix == letter and self._current in found
            self._prefix = letter
            self._pick(found[(found.index(self._current) + 1) % len(found)] if again else found[0])


class ChoiceControl(_ListControl):
    """With `none`, None is a choice too."""

    def __init__(
        self, key: str, label: str, choices: Mapping[Any, str], value: Any = None, *, none: str | None = None
    ) -> None:
        super().__init__(key, label)
        self._none = none
        self.offer(choices, value)

    def offer(self, choices: Mapping[Any, str], value: Any = None) -> None:
        self._choices = ({} if self._none is None else {None: self._none}) | dict(choices)
        self.set(value)

    def set(self, value: Any) -> None:
        super().set(value if value in self._choices else next(iter(self._choices), None))

    def drawn(self, width: int) -> Text:
        label = self._choices.get(self._value, "")
        return text(fitted((label, "dim" if self._value is None else "plain"), width - 2), (" ▾", "dim"))

    @property
    def _current(self) -> Any:
        return self._value

    def _pick(self, choice: Hashable) -> None:
        self.choose(choice)

    def _clear(self) -> None:
        self.choose(next(iter(self._choices)))

    async def _list(self) -> None:
        keys = list(self._choices)
        rows = {index: [self._choices[key]] for index, key in enumerate(keys)}
        index = await Picker(self.label, rows, keys.index(self._value)).ask()
        if index is not None:
            self.choose(keys[index])


class MultiControl(_ListControl):
    """Its list ticks several. Arrows and letters choose one alone."""

    def __init__(self, key: str, label: str, choices: Mapping[Any, str], value: Sequence[Any] = ()) -> None:
        super().__init__(key, label)
        self.offer(choices, value)

    def offer(self, choices: Mapping[Any, str], value: Sequence[Any] = ()) -> None:
        self._choices = dict(choices)
        self.set(value)

    def set(self, value: Any) -> None:
        super().set([item for item in value or () if item in self._choices])

    def drawn(self, width: int) -> Text:
        names = ", ".join(self._choices[key] for key in self._value)
        count = f"({len(self._value)}) " if len(self._value) > 1 else ""
        return text(fitted(count + names if names else (_("Space to choose"), "dim"), width - 2), (" ▾", "dim"))

    @property
    def _current(self) -> Any:
        return next(iter(self._value), None)

    def _pick(self, choice: Hashable) -> None:
        self.choose([choice])

    def _clear(self) -> None:
        self.choose([])

    async def _list(self) -> None:
        if (chosen := await MultiPicker(self.label, self._choices, self._value).ask()) is not None:
            self.choose(chosen)


class Fold(DrawnControl):
    """One line that stands for controls that are seldom needed. They hold their values, unmounted, until it opens."""

    class Opening(Message):
        pass

    def __init__(self, label: str, *groups: Sequence[Control], is_open: bool = False) -> None:
        super().__init__("", label, None)
        self.groups, self.is_open, self._summary = groups, is_open, ""
        self.inside = [item for group in groups for item in group]

    def sum_up(self, summary: str) -> None:
        self._summary = summary
        self.refresh()

    def drawn(self, width: int) -> Text:
        if self.is_open:
            return fitted(self._summary, width)
        key = f" {key_name('space')} ▸"
        return text(fitted(self._summary, width - len(key)), (key, "dim"))

    def press(self, key: str, character: str | None) -> bool:
        if opens := key in ("space", "right"):
            self.post_message(self.Opening())
        return opens


def control(field: Field, value: Any = None) -> Control:
    """The control for a field that a game or an action declares."""
    label, hint = _(field.label), _(field.hint)
    value = field.default if value is None else value
    if field.kind == "flag":
        return FlagControl(field.key, label, value)
    if field.kind == "choice":
        optional = not field.required and field.default is None
        choices = {key: _(words) for key, words in field.choices.items()}
        return ChoiceControl(field.key, label, choices, value, none=(hint or "-") if optional else None)
    if field.kind == "choices":
        return MultiControl(field.key, label, {key: _(words) for key, words in field.choices.items()}, value or ())
    if field.kind == "text" and field.required and not hint:
        hint = _("required")
    if field.multiline:
        return NotesControl(field.key, label, value)
    return TextControl(field.key, label, value, hint)
