"""The dialogs in which the user picks one row of a list, or several."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from string import ascii_lowercase
from typing import Generic, TypeVar

from textual.app import ComposeResult

from sequelae.i18n import _
from sequelae.text import fold
from sequelae.tui.widgets.dialogs import Dialog, line_input
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, text

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
_AROUND_A_LIST = 10


class BasePicker(Dialog[T], Generic[K, T]):
    """A list that is filtered by typing, from which one row is chosen. A subclass implements `_narrow` and
    `_answer_for`.
    """

    ROW_KEY = "enter"

    def __init__(self, title: str, rows: Rows[K], current: K | None) -> None:
        super().__init__(title)
        self.rows = rows
        self._current = current
        self._filter = line_input(hint=_("type to narrow down"))
        rows.steer_from_outside()

    def _narrow(self, cursor: K | None) -> None:
        """Show the rows that match the filter, with the cursor on this key if one is given."""
        raise NotImplementedError

    def _answer_for(self, key: K) -> T:
        raise NotImplementedError

    def _show_matches(self, rows: Mapping[K, Sequence[TextPart]], cursor: K | None = None) -> None:
        """Show these rows, or say that there are none. The cursor goes to the given key, or else to the first row."""
        self.query_one("#frame").border_subtitle = None if rows else text((_("Nothing matches."), "bad"))
        self.rows.show(rows, next(iter(rows), None) if cursor is None else cursor)

    def _move_to(self, row: int) -> None:
        self.rows.move_cursor(row)

    def body(self) -> ComposeResult:
        yield self._filter
        yield self.rows
        yield self.rows.in_full()

    def buttons(self) -> Mapping[str, str]:
        return {"enter": _("Choose"), "escape": _("Cancel")}

    def opened(self) -> None:
        super().opened()
        self._narrow(self._current)

    def on_input_changed(self) -> None:
        self._narrow(None if self._filter.value else self._current)

    def press(self, key: str) -> bool:
        steps = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
        if key in steps:
            self._move_to(max(0, self.rows.cursor_row + steps[key]))
        elif key == "enter" and self.rows.current is not None:
            self.finish(self._answer_for(self.rows.current))
        return key in steps or key == "enter" or super().press(key)


class Picker(BasePicker[K, K]):
    """A picker whose rows are all known beforehand. Its answer is the key of the chosen row."""

    NAME_WIDTH = 20
    """The width that the first column keeps when the rows are too long for the dialog."""
    DETAIL_WIDTH = 40
    """The width that the last column keeps."""

    def __init__(self, title: str, rows: Mapping[K, Sequence[TextPart]], current: K | None = None) -> None:
        count = max((len(cells) for cells in rows.values()), default=1)
        others = (Column(least=self.DETAIL_WIDTH if index == count - 1 else 12) for index in range(1, count))
        columns = (Column(least=self.NAME_WIDTH), *others)
        super().__init__(title, Rows(*columns), current)
        self._all = rows

    def list_rows(self) -> Iterable[Sequence[TextPart]]:
        return self._all.values()

    def fit(self, reserved: int = 0) -> None:
        self.rows.styles.height = max(1, min(len(self._all), self.app.size.height - _AROUND_A_LIST))

    def _narrow(self, cursor: K | None) -> None:
        wanted = fold(self._filter.value)
        words = {key: fold(" ".join(text(cell).plain for cell in cells)) for key, cells in self._all.items()}
        keys = [key for key in words if all(term in words[key] for term in wanted.split())]
        keys = sorted(keys, key=lambda key: not words[key].startswith(wanted))
        self._show_matches({key: self._all[key] for key in keys}, cursor)

    def _answer_for(self, key: K) -> K:
        return key


class MultiPicker(Dialog[list[K]]):
    """A list from which several rows are chosen. A side arrow or Space ticks a row, and so does its letter."""

    ROW_KEY = "right"
    WIDTH = 60

    def __init__(self, title: str, labels: Mapping[K, TextPart], chosen: Sequence[K]) -> None:
        super().__init__(title)
        self._labels = labels
        self._chosen = set(chosen)
        self._letters = dict(zip(ascii_lowercase, labels, strict=False))
        self._rows: Rows[K] = Rows(Column(), Column(), Column(least=10))
        self._rows.styles.height = max(1, min(len(labels), 18))

    def body(self) -> ComposeResult:
        yield self._rows

    def buttons(self) -> Mapping[str, str]:
        return {"enter": _("Done"), "right": _("Tick"), "escape": _("Cancel")}

    def opened(self) -> None:
        super().opened()
        self._draw()

    def _draw(self) -> None:
        letters = {key: letter for letter, key in self._letters.items()}
        self._rows.show(
            {
                key: [(letters.get(key, ""), "accent"), "[x]" if key in self._chosen else ("[ ]", "dim"), label]
                for key, label in self._labels.items()
            }
        )

    def press(self, key: str) -> bool:
        if key == "enter":
            self.finish([row for row in self._labels if row in self._chosen])
            return True
        row = self._rows.current if key in ("space", "left", "right") else self._letters.get(key)
        if row is None:
            return super().press(key)
        self._chosen ^= {row}
        self._draw()
        return True
