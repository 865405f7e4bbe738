"""The controls of a form. Each has a label and a value, and most take one line."""

from collections.abc import Hashable, Iterable, Mapping
from typing import ClassVar, TypeVar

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
from sequelae.tui.widgets.dialogs import MENU_KEY, line_input
from sequelae.tui.widgets.pickers import MultiPicker, Picker
from sequelae.tui.widgets.styled_text import TextPart, fitted, text
from sequelae.tui.widgets.theme import background_style
from sequelae.tui.widgets.type_ahead import TypeAhead

K = TypeVar("K", bound=Hashable)
NUMBER_KEYS = frozenset("0123456789-+")
_FORM_KEYS = NUMBER_KEYS | {"="}
"""The keys that a list passes to its form, unless they continue the name that is being typed."""


class Control(Widget):
    """The base class of controls.

    A control does not validate its value. The action does, and its refusal identifies the control by `key`.
    """

    MULTILINE: ClassVar[bool] = False
    """Whether Enter makes a new line in the control, rather than submitting the form."""
    NOTE: ClassVar[bool] = False
    """Whether the control holds prose, which is kept on disk in case the link drops."""

    class Changed(Message):
        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    def __init__(self, key: str, label: str) -> None:
        super().__init__()
        self.key = key
        self.label = label
        self.label_width = len(label) + 1
        self.striped = False
        self.unused_letter = ""
        """The letter that was last typed on this control, if it chose nothing and no other key has followed it."""

    @property
    def box(self) -> Widget:
        """The widget that takes the focus."""
        return self

    def compose(self) -> ComposeResult:
        if self.box is not self:
            self.box.styles.margin = (0, 0, 0, self.label_width)
            yield self.box.set_class(self.striped, "-striped", update=False)

    def render(self) -> Text:
        """Draw the label, in the margin to the left of the box."""
        return text((self.label, "accent" if self.screen.focused is self.box else "dim"))

    @property
    def value(self) -> object:
        raise NotImplementedError

    def set(self, value: object) -> None:
        """Set the value, without notifying the form."""
        raise NotImplementedError

    def resume(self, value: object) -> None:
        """Set the value, and put the cursor at its end so that the user can go on typing."""
        self.set(value)

    def restripe(self, striped: bool) -> None:
        """Change the background of a control that is already on the screen."""
        if striped != self.striped:
            self.striped = striped
            self.box.set_class(striped, "-striped")
            self.refresh()

    def keeps(self, arrow: str) -> bool:
        """Return whether the arrow `up` or `down` moves within this control, rather than to another one."""
        return False

    def on_descendant_focus(self) -> None:
        self.refresh()

    def on_descendant_blur(self) -> None:
        self.refresh()

    def announce(self) -> None:
        """Notify the form that the user has changed the value."""
        self.post_message(self.Changed(self.key))


def _typed(value: object) -> str:
    """Return a value as the user would type it."""
    if isinstance(value, list):
        return "/".join(map(str, value))
    return "" if value is None else str(value)


class TextControl(Control):
    """A text box of one line."""

    def __init__(self, key: str, label: str, value: object = None, hint: str = "") -> None:
        super().__init__(key, label)
        self._last_value = _typed(value)
        self._hint = hint
        self._input: Input | None = None

    @property
    def box(self) -> Input:
        """The text box. It is created on first use, since most of those inside a `Fold` are never shown."""
        if self._input is None:
            self._input = line_input(self._last_value, self._hint)
        return self._input

    @property
    def value(self) -> str:
        return self._last_value if self._input is None else self._input.value

    def set(self, value: object) -> None:
        self._last_value = _typed(value)
        if self._input is not None:
            self._input.value = self._last_value

    def resume(self, value: object) -> None:
        self.set(value)
        self.box.select_on_focus = False
        self.box.cursor_position = len(self.box.value)

    def start_with(self, typed: str) -> None:
        """Take the focus, and replace the text with these characters as if the user had typed them."""
        self.box.select_on_focus = False
        self.box.value = typed
        self.box.cursor_position = len(typed)
        self.screen.set_focus(self.box)

    def on_descendant_blur(self) -> None:
        self.box.select_on_focus = True

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        if self.box.value != self._last_value:
            self._last_value = self.box.value
            self.announce()


class NoteLineControl(TextControl):
    """A text box of one line, whose text is kept in case the link drops."""

    NOTE = True


class NotesControl(Control):
    """A text box of several lines, in which Enter makes a new line and Tab leaves."""

    MULTILINE = NOTE = True

    def __init__(self, key: str, label: str, value: object = None) -> None:
        super().__init__(key, label)
        self._area = TextArea(_typed(value), compact=True, highlight_cursor_line=False)
        self._area.cursor_blink = False

    @property
    def box(self) -> TextArea:
        return self._area

    @property
    def value(self) -> str:
        return self.box.text

    def set(self, value: object) -> None:
        self.box.text = _typed(value)

    def resume(self, value: object) -> None:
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
    """A control that draws its own value beside its label. A subclass implements `drawn` and `press`."""

    def __init__(self, key: str, label: str, value: object) -> None:
        super().__init__(key, label)
        self._value = value

    def render(self) -> Text:
        width = self.size.width - self.label_width
        focused = self.screen.focused is self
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
    def value(self) -> object:
        return self._value

    def set(self, value: object) -> None:
        self._value = value
        self.refresh()

    def choose(self, value: object) -> None:
        """Set the value, and notify the form."""
        self.set(value)
        self.announce()

    def drawn(self, width: int) -> TextPart:
        """Return the value as it should be shown in this width."""
        raise NotImplementedError

    def press(self, key: str, character: str | None) -> bool:
        """Act on a key, and return whether it was used."""
        raise NotImplementedError


class FlagControl(DrawnControl):
    """A tick box. It is followed by its `meaning` if it has one, and otherwise by yes or no."""

    def __init__(self, key: str, label: str, value: object = False, *, meaning: str = "") -> None:
        super().__init__(key, label, bool(value))
        self._meaning = meaning

    def set(self, value: object) -> None:
        super().set(bool(value))

    def drawn(self, width: int) -> Text:
        if self._value:
            return text(f"[x] {self._meaning or _('yes')}")
        return text((f"[ ] {self._meaning or _('no')}", "dim"))

    def press(self, key: str, character: str | None) -> bool:
        if toggles := key in ("space", "left", "right", "x") or character == MENU_KEY:
            self.choose(not self._value)
        return toggles


class _ListControl(DrawnControl):
    """A control with choices. Arrows step through them, letters jump to one, and Space or the menu key lists them."""

    def __init__(self, key: str, label: str) -> None:
        super().__init__(key, label, None)
        self._choices: dict[Hashable, str] = {}
        self._type_ahead = TypeAhead()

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
        self._type_ahead.forget()
        self.unused_letter = ""

    def press(self, key: str, character: str | None) -> bool:
        keys = list(self._choices)
        if not keys:
            return False
        if not key.isdigit():
            self.unused_letter = ""
        if step := {"left": -1, "right": 1}.get(key):
            self._type_ahead.forget()
            self._pick(keys[(keys.index(self._current) + step) % len(keys) if self._current in keys else 0])
        elif key in ("backspace", "delete"):
            self._type_ahead.forget()
            self._clear()
        elif character in (" ", MENU_KEY) and not self._type_ahead.continuations(self._choices, character):
            self._type_ahead.forget()
            current_app().key_queue.start(self._list)
        elif character and (character not in _FORM_KEYS or self._type_ahead.continuations(self._choices, character)):
            self._jump(fold(character) or " ")
        else:
            return False
        return True

    def _jump(self, letter: str) -> None:
        if found := self._type_ahead.press(self._choices, self._current, letter):
            self._pick(found[0])
        else:
            self.unused_letter = letter


class ChoiceControl(_ListControl):
    """A choice of one item. If `none` is given, it is the label of an extra choice whose value is None."""

    def __init__(
        self, key: str, label: str, choices: Mapping[K, str], value: object = None, *, none: str | None = None
    ) -> None:
        super().__init__(key, label)
        self._none = none
        self.offer(choices, value)

    def offer(self, choices: Mapping[K, str], value: object = None) -> None:
        """Replace the choices, and select this value if it is among them, or else the first."""
        self._choices = {} if self._none is None else {None: self._none}
        self._choices.update(choices.items())
        self.set(value)

    def set(self, value: object) -> None:
        super().set(value if value in self._choices else next(iter(self._choices), None))

    def drawn(self, width: int) -> Text:
        label = self._choices.get(self._value, "")
        return text(fitted((label, "dim" if self._value is None else "plain"), width - 2), (" ▾", "dim"))

    @property
    def _current(self) -> object:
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
    """A choice of several items, which are ticked in its list. Arrows and letters choose a single one."""

    def __init__(self, key: str, label: str, choices: Mapping[K, str], value: object = ()) -> None:
        super().__init__(key, label)
        self.offer(choices, value)

    def offer(self, choices: Mapping[K, str], value: object = ()) -> None:
        self._choices = dict(choices.items())
        self.set(value)

    def set(self, value: object) -> None:
        items = value if isinstance(value, Iterable) else ()
        self._chosen = [item for item in items if item in self._choices]
        super().set(self._chosen)

    def drawn(self, width: int) -> Text:
        names = ", ".join(self._choices[key] for key in self._chosen)
        count = f"({len(self._chosen)}) " if len(self._chosen) > 1 else ""
        return text(fitted(count + names if names else (_("Space to choose"), "dim"), width - 2), (" ▾", "dim"))

    @property
    def _current(self) -> object:
        return next(iter(self._chosen), None)

    def _pick(self, choice: Hashable) -> None:
        self.choose([choice])

    def _clear(self) -> None:
        self.choose([])

    async def _list(self) -> None:
        if (chosen := await MultiPicker(self.label, self._choices, self._chosen).ask()) is not None:
            self.choose(chosen)


def control(field: Field, value: object = None) -> Control:
    """Return the control for a field that a game or an action declares."""
    label = _(field.label)
    hint = _(field.hint)
    value = field.default if value is None else value
    if field.kind == "flag":
        return FlagControl(field.key, label, value)
    choices = {key: _(words) for key, words in field.choices.items()}
    if field.kind == "choice":
        optional = not field.required and field.default is None
        choice = ChoiceControl(field.key, label, choices, value, none=(hint or "-") if optional else None)
        choice.display = not field.implied
        return choice
    if field.kind == "choices":
        return MultiControl(field.key, label, choices, value or ())
    if field.kind == "text" and field.required and not hint:
        hint = _("required")
    if field.multiline:
        return NotesControl(field.key, label, value)
    return TextControl(field.key, label, value, hint)
