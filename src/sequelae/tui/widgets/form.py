"""A dialog of controls. Each form lays itself out by hand."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import dropwhile
from typing import Any, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import Field
from sequelae.tui.widgets.base_app import PHONE, current_app
from sequelae.tui.widgets.controls import NUMBER_KEYS, Control, Fold, TextControl
from sequelae.tui.widgets.dialogs import Dialog, confirm
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, text, wrapped

T = TypeVar("T")
_NUMBER_OR_NOTHING = re.compile(r"([-+0-9]\S*)?")


def _aligned(widgets: Iterable[Widget]) -> list[Widget]:
    """The same widgets, with their controls striped and their labels made as wide as the widest."""
    widgets = list(widgets)
    controls = [widget for widget in widgets if isinstance(widget, Control)]
    for item in controls:
        item.label_width = max(len(other.label) for other in controls) + 1
        item.striped = item in widgets[1::2]
    return widgets


def columns(*groups: Iterable[Control], short: bool = False) -> Widget:
    """Controls side by side, or on a narrow screen in one column unless `short`. Tab goes down each in turn."""
    if current_app().size.width < PHONE and not short:
        return Vertical(*_aligned(item for group in groups for item in group), classes="column")
    first, *others = (Vertical(*_aligned(group), classes="column") for group in groups)
    return Horizontal(first, *(other.add_class("-following", update=False) for other in others), classes="columns")


class Form(Dialog[T]):
    """Subclasses give `controls` and `submit`. A refusal is shown in the form, which keeps what was typed."""

    def __init__(self, title: str, verb: str) -> None:
        super().__init__(title)
        self._verb = verb
        self._by_key: dict[str, Control] = {}
        self._fold: Fold | None = None
        self.initial: dict[str, Any] = {}
        self._refusal, self._one_field = "", False
        self._error = TextLabel(id="error")
        self._preview = TextLabel(id="preview")

    def controls(self) -> ComposeResult:
        raise NotImplementedError

    async def submit(self) -> T | None:
        """The form's answer, which closes it; None keeps it open."""
        raise NotImplementedError

    def first_key(self) -> str | None:
        """The control that starts with the focus; by default the first."""
        return None

    def number_key(self) -> str | None:
        """The control that takes a number typed from a list; by default the next text box, unless it holds words."""
        following = dropwhile(lambda item: item is not self._focused_control(), self._by_key.values())
        box = next((item for item in following if isinstance(item, TextControl)), None)
        return box.key if box and _NUMBER_OR_NOTHING.fullmatch(box.value) else None

    def changed(self, key: str) -> None:
        """The user has changed a control: fill in those that depend on it."""

    def preview(self) -> TextPart:
        """What submitting would do, shown under the controls. It may raise `Refused`."""
        return ""

    def __getitem__(self, key: str) -> Any:
        return self._by_key[key].value

    def control(self, key: str) -> Any:
        return self._by_key[key]

    def values(self, fields: Iterable[Field] | None = None) -> dict[str, Any]:
        keys = self._by_key if fields is None else [field.key for field in fields]
        return {key: self[key] for key in keys if key in self._by_key}

    def edits(self) -> dict[str, Any]:
        """The values that differ from those that the form opened with."""
        return {key: self[key] for key, shown in self.initial.items() if self[key] != shown}

    def holds_work(self) -> bool:
        """Whether leaving it would lose something worth asking about."""
        return bool(self.edits())

    def resume(self, edits: Mapping[str, Any], shown: Mapping[str, Any]) -> None:
        """Take up edits to what an earlier form showed. Whatever has been saved since then stays."""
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
            self._one_field = len(widgets) == 1 and isinstance(widgets[0], Control)
            for widget in widgets:
                yield widget
                if isinstance(widget, Fold):
                    self._fold = widget
                    yield from [columns(*widget.groups)] if widget.is_open else []
            yield self._preview
        yield self._error

    def buttons(self) -> Mapping[str, str]:
        moving = {} if self._one_field else {"tab": _("Next field")}
        return {"enter": self._verb, **moving, "escape": _("Cancel")}

    def on_mount(self) -> None:
        """Filled in before its first layout, it is laid out and drawn once rather than twice."""
        try:
            self._open_once()
        except Refused as refusal:
            self.show_error(str(refusal))

    def opened(self) -> None:
        folded = self._fold.inside if self._fold else []
        self._by_key = {item.key: item for item in (*self.query(Control), *folded) if item is not self._fold}
        self.initial = self.values()
        self.focus_control(self.first_key() or next(iter(self._by_key)))
        self.refresh_preview()

    def focus_control(self, key: str | None) -> None:
        if key not in self._by_key:
            return
        if self._by_key[key].is_attached:
            self.set_focus(self._by_key[key].box)
        else:
            self.unfold(key)

    def unfold(self, focus: str | None = None) -> None:
        async def show(fold: Fold) -> None:
            await self.query_one(VerticalScroll).mount(columns(*fold.groups), after=fold)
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
        """In notes Enter is a new line, so the button shows the key that confirms there."""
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
        elif key in ("tab", "down"):
            self.focus_next()
        elif key in ("shift+tab", "up"):
            self.focus_previous()
        elif key in NUMBER_KEYS and isinstance(box := self._by_key.get(self.number_key() or ""), TextControl):
            box.start_with(key)
        else:
            return False
        return True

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
