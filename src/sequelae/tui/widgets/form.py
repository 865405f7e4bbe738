"""The base class of forms, which are dialogs made of controls."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import dropwhile
from typing import Any, ClassVar, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import Field
from sequelae.tui.widgets.base_app import PHONE, current_app
from sequelae.tui.widgets.controls import NUMBER_KEYS, ChoiceControl, Control, MultiControl, TextControl
from sequelae.tui.widgets.dialogs import Dialog, confirm
from sequelae.tui.widgets.fold import Fold
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, text, wrapped

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
_NUMBER_OR_NOTHING = re.compile(r"([-+0-9]\S*)?")


def _aligned(widgets: Iterable[Widget]) -> list[Widget]:
    """Stripe the controls among these widgets, give their labels a common width, and return the widgets."""
    widgets = list(widgets)
    shown = [widget for widget in widgets if widget.display]
    controls = [widget for widget in widgets if isinstance(widget, Control)]
    for item in controls:
        item.label_width = max(len(other.label) for other in controls) + 1
        item.striped = item in shown[1::2]
    return widgets


def columns(*groups: Iterable[Control], short: bool = False, below: Sequence[Control] = ()) -> Widget:
    """Lay out groups of controls side by side. Tab goes down each column in turn.

    On a narrow screen they form a single column, unless they are `short`. The controls in `below` come under
    the columns, in line with the first, and take the whole width.
    """
    if current_app().size.width < PHONE and not short:
        return Vertical(*_aligned(item for group in (*groups, below) for item in group), classes="column")
    first, *others = map(list, groups)
    _aligned([*first, *below])
    following = (Vertical(*_aligned(group), classes="column -following") for group in others)
    side_by_side = Horizontal(Vertical(*first, classes="column"), *following, classes="columns")
    return Vertical(side_by_side, *below, classes="columns") if below else side_by_side


def _unfolded(fold: Fold) -> list[Widget]:
    """Return the widgets that an open fold shows."""
    return [columns(*fold.groups), *_aligned(fold.below)]


class Form(Dialog[T]):
    """A subclass implements `controls` and `submit`. A refusal is shown in the form, which keeps what was typed."""

    HAS_ARITHMETIC: ClassVar[bool] = False
    """Whether the preview has sums, which the key `=` shows and hides."""

    def __init__(self, title: str, verb: str) -> None:
        super().__init__(title)
        self._verb = verb
        self._by_key: dict[str, Control] = {}
        self._fold: Fold | None = None
        self.initial: dict[str, object] = {}
        self.shows_arithmetic = False
        self._refusal = ""
        self._has_single_field = False
        self._error = TextLabel(id="error")
        self._preview = TextLabel(id="preview")

    def controls(self) -> ComposeResult:
        raise NotImplementedError

    async def submit(self) -> T | None:
        """Act on the values, and return the answer that closes the form. Return None to keep it open."""
        raise NotImplementedError

    def first_key(self) -> str | None:
        """Return the key of the control that starts with the focus, or None for the first control."""
        return None

    def number_key(self) -> str | None:
        """Return the key of the text box that receives a number typed while a list has the focus.

        By default it is the next text box, unless that holds words.
        """
        following = dropwhile(lambda item: item is not self._focused_control(), self._by_key.values())
        box = next((item for item in following if isinstance(item, TextControl)), None)
        return box.key if box and _NUMBER_OR_NOTHING.fullmatch(box.value) else None

    def changed(self, key: str) -> None:
        """Update the controls that depend on this one, which the user has just changed."""

    def preview(self) -> TextPart:
        """Return what submitting would do, to show under the controls. This may raise `Refused`."""
        return ""

    def with_sum(self, result: TextPart, working: str) -> TextPart:
        """Return a result for the preview, followed by its sum if the user has asked for the arithmetic."""
        return text(result, (f"  {working}", "dim")) if self.shows_arithmetic else result

    def takes_from_box(self, key: str, typed: str) -> bool:
        """Let `=` show the arithmetic from a text box too, unless the box holds words."""
        return key == "=" and self.HAS_ARITHMETIC and bool(_NUMBER_OR_NOTHING.fullmatch(typed))

    def __getitem__(self, key: str) -> Any:
        """Return a control's unchecked value, to pass to an action. The `get_` methods give typed values."""
        return self._by_key[key].value

    def get_text(self, key: str) -> str:
        """Return what a text box holds."""
        value = self._by_key[key].value
        assert isinstance(value, str)
        return value

    def get_flag(self, key: str) -> bool:
        """Return whether a box is ticked."""
        return self._by_key[key].value is True

    def get_choice(self, key: str) -> str | None:
        """Return the choice made in a list whose keys are strings, or None if there is none."""
        value = self._by_key[key].value
        assert isinstance(value, str | None)
        return value

    def get_id(self, key: str) -> int | None:
        """Return the choice made in a list whose keys are numbers, or None if there is none."""
        value = self._by_key[key].value
        assert isinstance(value, int | None)
        return value

    def get_ids(self, key: str) -> list[int]:
        """Return the choices ticked in a list whose keys are numbers."""
        value = self._by_key[key].value
        assert isinstance(value, list)
        return value

    def control(self, key: str) -> Control:
        return self._by_key[key]

    def offer(self, key: str, choices: Mapping[K, str], value: object = None) -> None:
        """Replace the choices of a list, and select this value if it is among them."""
        control = self._by_key[key]
        assert isinstance(control, ChoiceControl | MultiControl)
        control.offer(choices, value)

    def show_only(self, in_use: Iterable[Field], among: Iterable[Field]) -> None:
        """Show the controls of the fields that are in use, with their present choices, and hide the others."""
        shown = {item.key: item for item in in_use}
        for key in (item.key for item in among):
            self._by_key[key].display = key in shown
            if key in shown and shown[key].choices:
                self.offer(key, {choice: _(words) for choice, words in shown[key].choices.items()}, self[key])
        for group in self.query(".column, VerticalScroll"):
            displayed = [child for child in group.children if child.display]
            group.display = bool(displayed)
            for index, child in enumerate(displayed):
                if isinstance(child, Control):
                    child.restripe(index % 2 == 1)

    def values(self, fields: Iterable[Field] | None = None) -> dict[str, object]:
        """Return the unchecked values by key: those of the given fields that the form has, or else all of them."""
        keys = self._by_key if fields is None else [field.key for field in fields]
        return {key: self[key] for key in keys if key in self._by_key}

    def edits(self) -> dict[str, object]:
        """Return the values that differ from those that the form opened with."""
        return {key: self[key] for key, shown in self.initial.items() if self[key] != shown}

    def holds_work(self) -> bool:
        """Return whether the form holds enough unsaved input that closing it should ask for confirmation."""
        return bool(self.edits())

    def resume(self, edits: Mapping[str, object], shown: Mapping[str, object]) -> None:
        """Restore the edits of an earlier form, which showed the values in `shown`.

        A value that someone has saved since then is not replaced. In notes, the edit is added after it.
        """
        for key, present in self.initial.items():
            if key not in edits or edits[key] == present:
                continue
            if shown.get(key) == present or not present:
                self._by_key[key].resume(edits[key])
            elif self._by_key[key].MULTILINE:
                self._by_key[key].resume(f"{present}\n\n{edits[key]}")
        self.focus_control(next((key for key in self.edits() if self._by_key[key].NOTE), None))
        self.refresh_preview()

    def body(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            widgets = _aligned(self.controls())
            self._has_single_field = len(widgets) == 1 and isinstance(widgets[0], Control)
            for widget in widgets:
                yield widget
                if isinstance(widget, Fold):
                    self._fold = widget
                    if widget.is_open:
                        yield from _unfolded(widget)
            yield self._preview
        yield self._error

    def buttons(self) -> Mapping[str, str]:
        moving = {} if self._has_single_field else {"tab": _("Next field")}
        sums = {"=": _("Arithmetic")} if self.HAS_ARITHMETIC else {}
        return {"enter": self._verb, **moving, **sums, "escape": _("Cancel")}

    def on_mount(self) -> None:
        """Fill in the form before its first layout, so that it is drawn complete."""
        try:
            self._open_once()
        except Refused as refusal:
            self.show_error(str(refusal))

    def opened(self) -> None:
        folded = self._fold.inside if self._fold else []
        self._by_key = {item.key: item for item in (*self.query(Control), *folded) if item is not self._fold}
        self.initial = self.values()
        first = self.first_key()
        if first is None or (first in self._by_key and not self._by_key[first].display):
            first = next((key for key, item in self._by_key.items() if item.display), None)
        self.focus_control(first)
        self.refresh_preview()

    def focus_control(self, key: str | None) -> None:
        if key not in self._by_key:
            return
        if self._by_key[key].is_attached:
            self.set_focus(self._by_key[key].box)
        else:
            self.unfold(key)

    def unfold(self, focus: str | None = None) -> None:
        """Show the controls that the form's `Fold` hides, and focus the one with this key."""

        async def show(fold: Fold) -> None:
            await self.query_one(VerticalScroll).mount(*_unfolded(fold), after=fold)
            self.refresh_preview()
            self.focus_control(focus)

        if self._fold and not self._fold.is_open:
            self._fold.is_open = True
            current_app().key_queue.start(partial(show, self._fold))

    def on_fold_opening(self) -> None:
        assert self._fold
        self.focus_control(next(item.key for item in self._fold.inside if item.display))

    def _focused_control(self) -> Control | None:
        around = self.focused.ancestors_with_self if self.focused else ()
        return next((item for item in self._by_key.values() if item in around), None)

    def on_descendant_focus(self) -> None:
        """Show the key that submits from the focused control: Enter, or Ctrl+S in notes."""
        current = self._focused_control()
        self.button_bar.replace_first("ctrl+s" if current and current.MULTILINE else "enter")

    def on_control_changed(self, event: Control.Changed) -> None:
        if self._by_key:
            self.show_error("")
            self.changed(event.key)
            self.refresh_preview()

    def follow(self) -> None:
        self.refresh_preview()

    def refresh_preview(self) -> None:
        try:
            shown = text(self.preview())
        except Refused as refusal:
            shown = text((str(refusal), "dim"))
        self._preview.show(shown)
        self._preview.display = bool(shown.plain) and shown.plain != self._refusal

    def show_error(self, message: str) -> None:
        if message == self._refusal:
            return
        self._refusal = message
        self._error.show((f"✗ {message}" if message else "", "grave"))
        self._error.display = bool(message)
        self.fit(len(wrapped(f"✗ {message}", self.inner_width)) if message else 0)

    def press(self, key: str) -> bool:
        if key in ("up", "down") and (current := self._focused_control()) and current.keeps(key):
            return False
        if key in ("enter", "ctrl+s"):
            current_app().key_queue.start(self._submit)
        elif key == "escape":
            current_app().key_queue.start(self._leave)
        elif key == "=" and self.HAS_ARITHMETIC:
            self.shows_arithmetic = not self.shows_arithmetic
            self.refresh_preview()
        elif key == "tab" and self._tab_leads_to_buttons():
            self.set_focus(None)
            self.button_bar.mark(self.button_bar.rare_keys[0])
        elif key in ("tab", "down"):
            self.focus_next()
        elif key in ("shift+tab", "up"):
            self.focus_previous()
        elif key in NUMBER_KEYS and (box := self._number_box()):
            focused = self._focused_control()
            is_a_die = focused is not None and focused.unused_letter == "d"  # Otherwise `d6` would become a plain 6.
            box.start_with(f"d{key}" if is_a_die else key)
        else:
            return False
        return True

    def _number_box(self) -> TextControl | None:
        """Return the text box that receives a number typed on a list, unless it is hidden or folded away."""
        found = self._by_key.get(self.number_key() or "")
        return found if isinstance(found, TextControl) and found.box in self.focus_chain else None

    def _tab_leads_to_buttons(self) -> bool:
        """Return whether the focus is on the last control, and a button has a key that a newcomer would not know."""
        return bool(self.button_bar.rare_keys) and self.focus_chain[-1:] == [self.focused]

    def buttons_left(self, step: int) -> None:
        if self.focused is None and self.focus_chain:
            self.set_focus(self.focus_chain[0 if step > 0 else -1])

    async def _submit(self) -> None:
        try:
            answer = await self.submit()
        except Refused as refusal:
            self.show_error(str(refusal))
            self.focus_control(refusal.field)
            self.refresh_preview()
            return
        if answer is not None:
            self.finish(answer)

    async def _leave(self) -> None:
        question = _("This form has changes that are not saved.")
        if not self.holds_work() or await confirm(self.heading, question, _("Discard them"), _("Keep editing")):
            self.finish(None)
