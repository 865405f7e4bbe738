"""Dialogs that a flow awaits: `answer = await Choice(...).ask()`."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import ClassVar, Generic, TypeVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static, TextArea

from sequelae.i18n import _
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.key_queue import flush
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines, text
from sequelae.tui.widgets.theme import background_style

T = TypeVar("T")
_FRAME_LINES = 3
_FRAME_COLUMNS = 4
_LIST_MARGINS = 8
MENU_KEY = "."
"""The key that opens the menu. In a dialog, it opens the list of the focused field, or else goes to the buttons."""
_BUTTON_STEPS = {"tab": 1, "right": 1, MENU_KEY: 1, "shift+tab": -1, "left": -1}


def key_name(key: str) -> str:
    """Return the name that the user reads for a key, such as `Esc` or `^s`."""
    names = {"enter": _("Enter"), "escape": _("Esc"), "space": _("Space"), "delete": _("Del"), "tab": "Tab"}
    names["backspace"] = _("Backspace")
    return (names | {"left": "←", "right": "→", "up": "↑", "down": "↓"}).get(key, key.replace("ctrl+", "^"))


def key_of(event: events.Key) -> str:
    """Return the key's name, or its character if it is printable, so that `?` is the same on every keyboard."""
    return event.character if event.is_printable and event.character and event.key != "space" else event.key


class Buttons(Static):
    """A dialog's keys and what they do, on as many lines as they need.

    Clicking a button acts as pressing its key, and so does Enter once the button is marked.
    """

    def __init__(self, labels: Mapping[str, str], width: int) -> None:
        self._labels = list(labels.items())
        self._width = width
        self._hovered = ""
        self.marked = ""
        """The key of the button that the user has moved to, or an empty string."""
        super().__init__(self._drawn(), id="buttons")

    @property
    def height(self) -> int:
        return str(self.content).count("\n") + 1

    @property
    def rare_keys(self) -> list[str]:
        """The keys of the buttons, apart from those that every form has."""
        return [key for key, _label in self._labels if key not in ("enter", "tab", "escape", "=")]

    def _drawn(self) -> Text:
        rows: list[list[Text]] = [[]]
        for key, label in self._labels:
            before, after = "[]" if key == self.marked else "  "
            button = text(before, (key_name(key), "accent"), f" {label}{after}")
            background = background_style("secondary" if key in (self._hovered, self.marked) else "panel")
            button.stylize_before(background + Style(meta={"key": key}))
            if rows[-1] and sum(placed.cell_len + 1 for placed in rows[-1]) + button.cell_len > self._width:
                rows.append([])
            rows[-1].append(button)
        return lines(*(Text(" ").join(row) for row in rows))

    def refit(self, width: int) -> None:
        if width != self._width:
            self._width = width
            self.update(self._drawn())

    def replace_first(self, key: str) -> None:
        """Show another key on the first button."""
        if key != self._labels[0][0]:
            self._labels[0] = (key, self._labels[0][1])
            self.update(self._drawn())

    def mark(self, key: str) -> None:
        """Mark the button that has this key, or none if the key is empty."""
        if key != self.marked:
            self.marked = key
            self.update(self._drawn(), layout=False)

    def move_mark(self, step: int) -> None:
        """Mark the next or the previous button. Past either end, none is marked.

        A button whose key is Enter is passed over, since Enter presses it while none is marked.
        """
        stops = ["", *(key for key, _label in self._labels if key != "enter")]
        place = stops.index(self.marked) if self.marked in stops else 0
        self.mark(stops[(place + step) % len(stops)])

    def _hover(self, key: str) -> None:
        if key != self._hovered:
            self._hovered = key
            self.update(self._drawn(), layout=False)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(event.style.meta.get("key", ""))

    def on_leave(self) -> None:
        self._hover("")

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if isinstance(self.screen, Dialog):
            self.screen.click(event.style.meta.get("key", ""))


class Dialog(ModalScreen[None], Generic[T], inherit_bindings=False):
    """The base class of dialogs. A subclass implements `body`, `buttons` and `press`, and calls `finish` to close."""

    WIDTH: ClassVar[int] = 78
    ROW_KEY: ClassVar[str] = ""
    """The key press that a click on the already selected row is treated as."""
    button_bar: Buttons
    AUTO_FOCUS = ""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = title
        self._opened = False
        self._answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def buttons(self) -> Mapping[str, str]:
        """Return the label of each button, by its key."""
        return {"escape": _("Close")}

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.styles.width = self._frame_width = self._width()
            frame.border_title = Text(self.heading)
            yield from self.body()
            self.button_bar = Buttons(self.buttons(), self.inner_width)
            yield self.button_bar

    @property
    def inner_width(self) -> int:
        return min(self._frame_width, self.app.size.width) - _FRAME_COLUMNS

    def on_resize(self) -> None:
        self.button_bar.refit(self.inner_width)
        self.fit()

    def list_rows(self) -> Iterable[Sequence[TextPart]]:
        """Return the rows of the dialog's list, if it has one. The dialog widens to show them, up to the screen."""
        return ()

    def _width(self) -> int:
        columns = zip_longest(*self.list_rows(), fillvalue="")
        needed = sum(max(text(cell).cell_len for cell in column) + 2 for column in columns) + _LIST_MARGINS
        return max(self.WIDTH, min(needed, self.app.size.width - 2))

    def fit(self, reserved: int = 0) -> None:
        """Limit the height of the scrolling parts, so that the buttons and `reserved` more lines stay on screen."""
        for scrolling in self.query(VerticalScroll):
            scrolling.styles.max_height = max(
                1, self.app.size.height - _FRAME_LINES - self.button_bar.height - reserved
            )

    def _open_once(self) -> None:
        if not self._opened:
            self._opened = True
            self.fit()
            self.opened()

    def opened(self) -> None:
        """Prepare the dialog. This is called once, after it is mounted and before its first key."""
        if self.focus_chain:
            self.set_focus(self.focus_chain[0])

    def follow(self) -> None:
        """Update the dialog after someone else has changed the campaign."""

    def press(self, key: str) -> bool:
        """Act on a key that no control has used. Return whether the key meant anything."""
        if key == "escape":
            self.finish(None)
        return key == "escape"

    def takes_from_box(self, key: str, typed: str) -> bool:
        """Return whether a key goes to the dialog, rather than into a text box that holds this text."""
        return False

    @property
    def _listening(self) -> bool:
        """Whether the dialog still accepts input. Clicks bypass the key queue, so one may already have closed it."""
        return self.is_active and not current_app().key_queue.busy

    def click(self, key: str) -> None:
        if key and self._listening:
            self.press(key)

    def on_rows_selected(self) -> None:
        self.click(self.ROW_KEY)

    def on_key(self, event: events.Key) -> None:
        if not self._listening:
            return
        key = key_of(event)
        if self._take_key("escape" if key in ("ctrl+c", "ctrl+q") else key):
            event.stop()
            event.prevent_default()

    def _take_key(self, key: str) -> bool:
        """Act on a key, and return whether it meant anything.

        Tab, the side arrows and the menu key move along the buttons, unless the dialog has another use for them.
        """
        marked = self.button_bar.marked
        if marked and key in _BUTTON_STEPS:
            self.button_bar.move_mark(_BUTTON_STEPS[key])
            if not self.button_bar.marked:
                self.buttons_left(_BUTTON_STEPS[key])
            return True
        if marked:
            self.button_bar.mark("")
            self.buttons_left(0)
        if self.press(marked if marked and key == "enter" else key):
            return True
        moves_in_text = key in ("left", "right") and isinstance(self.focused, Input | TextArea)
        if key in _BUTTON_STEPS and not moves_in_text:
            self.button_bar.move_mark(_BUTTON_STEPS[key])
            return True
        return False

    def buttons_left(self, step: int) -> None:
        """Act on the mark's leaving the buttons. `step` is 1 past the last, -1 before the first, and otherwise 0."""

    def finish(self, answer: T | None) -> None:
        """Close the dialog with this answer. Keys are held back until the flow ends or opens another dialog."""
        if not self._answer.done():
            current_app().key_queue.hold()
            self._answer.set_result(answer)

    async def ask(self) -> T | None:
        """Show the dialog and return its answer, or None if the user cancels. This must be called from a flow."""
        app = current_app()
        await app.push_screen(self)
        self._open_once()
        await flush(self)
        app.key_queue.release()
        answer = await self._answer
        await self.dismiss()
        await flush(app.screen)
        return answer


class Scroller(VerticalScroll):
    """A scrolling area, for content that may be taller than the dialog."""

    def __init__(self, content: TextPart | Widget) -> None:
        super().__init__(content if isinstance(content, Widget) else TextLabel(content))


class Choice(Dialog[str]):
    """A question whose answers are single keys."""

    def __init__(self, title: str, question: TextPart | Widget, answers: Mapping[str, str]) -> None:
        super().__init__(title)
        self._question = question
        self._answers = answers

    def body(self) -> ComposeResult:
        yield Scroller(self._question)

    def buttons(self) -> Mapping[str, str]:
        return self._answers

    def press(self, key: str) -> bool:
        if key in self._answers and key != "escape":
            self.finish(key)
            return True
        return super().press(key)


async def confirm(title: str, question: TextPart, yes: str, no: str) -> bool:
    """Ask a question with these two labels for its answers, and return whether the user agreed."""
    return await Choice(title, question, {_("y"): yes, "escape": no}).ask() is not None


async def tell(title: str, content: TextPart | Widget) -> None:
    """Show a message, and wait until the user closes it."""
    await Choice(title, content, {"enter": _("Close")}).ask()


class _LineInput(Input):
    def on_key(self, event: events.Key) -> None:
        if not isinstance(self.screen, Dialog):
            return
        if self.screen.takes_from_box(key_of(event), self.value):
            event.prevent_default()
        elif event.is_printable:
            self.screen.button_bar.mark("")

    def on_paste(self, event: events.Paste) -> None:
        event.text = event.text.strip("\n").replace("\n", " ")  # Input would keep the first line only.


def line_input(value: str = "", hint: str = "") -> Input:
    """Return a text box of one line."""
    box = _LineInput(value, placeholder=hint, compact=True)
    box.cursor_blink = False  # An idle app sends nothing down the line.
    return box
