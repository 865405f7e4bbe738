"""The menu of what can be done with the selection."""

from collections.abc import Iterable, Mapping, Sequence
from typing import get_args

from textual import events
from textual.app import ComposeResult

from sequelae.i18n import _
from sequelae.text import fold
from sequelae.tui.commands import ROUTINE, About, BoundCommand
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.pickers import BasePicker
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.value import Value

_HELP_LINES = 2
_AROUND_THE_LIST = 9
_KEYS_OF_THE_MENU = ("enter", "escape", "backspace")


class MenuEntry(Value):
    """A line of the menu."""

    bound: BoundCommand
    label: str
    key: str
    """The key that runs the command on the page, or an empty string if none does."""


def menu_entries(
    candidates: Sequence[BoundCommand], offers: Mapping[str, str], keyed: Mapping[str, BoundCommand]
) -> list[MenuEntry]:
    """Return an entry for each candidate that suits the selection, the likeliest first.

    A command that someone is waiting for comes first, then those about the row, those about its character, and the
    rest. Within each group, the page's `offers` come first, and the others follow by their rank in the footer. `keyed`
    gives the command of each key.

    The footer sends the user here for an offer that has no key. Such an offer is therefore listed early, with the
    commands about the character, even if it is about the page or is for another character. With nothing selected,
    every command is about the page, so the offers keep their order.
    """
    keys = {bound.command.id: key for key, bound in keyed.items()}
    replaced = {bound.command.replaces for bound in candidates}
    urgency = {command_id: place for place, command_id in enumerate(offers)}

    suiting = {bound.command.id for bound in candidates if bound.suits()}
    for_another = {
        bound.command.id
        for bound in candidates
        if bound.command.id in offers and bound.command.finds_target and not bound.command.key
    }
    has_selection = any(bound.command.about != "page" for bound in candidates if bound.command.id in suiting)

    def likelihood(bound: BoundCommand) -> tuple[int, int, int]:
        command = bound.command
        about = command.about
        is_keyless_offer = command.id in offers and not command.key
        if has_selection and is_keyless_offer and (about == "page" or command.id not in suiting):
            about = "character"
        group = -1 if command.is_awaited else get_args(About).index(about)
        return group, urgency.get(command.id, len(urgency)), command.footer or ROUTINE.stop

    return [
        MenuEntry(bound, offers.get(bound.command.id) or _(bound.command.label), keys.get(bound.command.id, ""))
        for bound in sorted(candidates, key=likelihood)
        if bound.command.id in (suiting | for_another) - replaced
    ]


def _closeness(entry: MenuEntry, typed: str) -> int | None:
    """Return how well an entry matches what was typed, with 0 for the best, or None if it does not match."""
    if not typed or entry.key == ("space" if typed == " " else typed):
        return 0
    terms = fold(typed).split()
    label = fold(entry.label)
    if label.startswith(" ".join(terms)):
        return 1
    if all(term in label for term in terms):
        return 2
    described = f"{label} {fold(_(entry.bound.command.help))}"
    return 3 if all(term in described for term in terms) else None


class _MenuRows(Rows[int]):
    """The lines of the menu, which take a single click."""

    def click_line(self, line: int) -> None:
        if (row := self.row_at(line)) is not None:
            self.move_cursor(row)
            self.post_message(self.Selected())


class Menu(BasePicker[int, BoundCommand]):
    """Lists commands with their shortcuts, and answers with the chosen one.

    A shortcut that is a letter only brings its command to the top, for Enter to run, because that letter may be the
    start of a word. Any other shortcut runs its command at once.
    """

    WIDTH = 50

    def __init__(self, title: str, entries: Sequence[MenuEntry], on_double_click: BoundCommand | None) -> None:
        super().__init__(title, _MenuRows(Column(), Column(least=20)), None)
        self._entries = entries
        self._on_double_click = on_double_click
        self._help = TextLabel()
        self._help.styles.height = _HELP_LINES

    def body(self) -> ComposeResult:
        yield self._filter
        yield self.rows
        yield self._help

    def fit(self, reserved: int = 0) -> None:
        self.rows.styles.height = max(1, min(len(self._entries), self.app.size.height - _AROUND_THE_LIST))

    def _matches(self) -> Iterable[int]:
        closeness = ((_closeness(entry, self._filter.value), index) for index, entry in enumerate(self._entries))
        return (index for _rank, index in sorted((rank, index) for rank, index in closeness if rank is not None))

    def _narrow(self, cursor: int | None) -> None:
        shown = {index: self._entries[index] for index in self._matches()}
        self._show_matches({index: [(key_name(entry.key), "accent"), entry.label] for index, entry in shown.items()})
        self.on_rows_highlighted()

    def _answer_for(self, key: int) -> BoundCommand:
        return self._entries[key].bound

    def on_rows_highlighted(self) -> None:
        current = self.rows.current
        self._help.show("" if current is None else (_(self._answer_for(current).command.help), "dim"))

    def _with_shortcut(self, key: str) -> BoundCommand | None:
        return next((entry.bound for entry in self._entries if entry.key == key), None)

    def on_input_changed(self) -> None:
        typed = self._filter.value
        if typed and not typed.isalpha() and (bound := self._with_shortcut("space" if typed == " " else typed)):
            self.finish(bound)

    def press(self, key: str) -> bool:
        if key not in _KEYS_OF_THE_MENU and (bound := self._with_shortcut(key)):
            self.finish(bound)
            return True
        return super().press(key)

    async def on_event(self, event: events.Event) -> None:
        """Keep the second half of a double click, whose first half opened the menu, from choosing a line."""
        if isinstance(event, events.Click) and event.chain > 1:
            if self._listening:
                self.finish(self._on_double_click)
            return
        await super().on_event(event)

    def on_click(self, event: events.Click) -> None:
        """Close the menu after a click outside it."""
        if event.widget is self:
            self.click("escape")
