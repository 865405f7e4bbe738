"""The bars at the top and the bottom of a screen, and the text in them that runs a command when it is clicked."""

from collections.abc import Callable, Sequence
from functools import cache

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from sequelae.i18n import _
from sequelae.tui.commands import (
    INSIDE,
    ListedCommand,
)
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.styled_text import TextPart, fitted, text
from sequelae.value import Value

SMALLEST = Size(50, 24)


@cache
def _link_to(command_id: str) -> Style:
    return Style(meta={"command": command_id})


def clickable(command: ListedCommand, *parts: TextPart) -> Text:
    """Return text that runs the command when it is clicked."""
    label = text(*parts)
    label.stylize(_link_to(command.id))
    return label


class Bar(Widget):
    """A bar at the top or the bottom of the screen, which is repainted only when its content changes."""

    _shown: object = None

    def state(self) -> object:
        """Return all that the bar's content depends on."""
        raise NotImplementedError

    def update(self) -> None:
        settings = current_app().settings
        if (state := (self.state(), settings.dark, dict(settings.keys))) != self._shown:
            self._shown = state
            self.refresh()


class Hint(Value):
    """A command in the footer."""

    command: ListedCommand
    key: str
    """The name of the key to show. It is empty for a command that is reached through the menu."""
    label: str

    @property
    def width(self) -> int:
        """The columns that the hint takes, with its spaces. A hint that has no key has a sign in its place."""
        return cell_len(f" {self.key} {self.label} ")


def _with_key(hint: Hint) -> Text:
    return clickable(hint.command, " ", (hint.key, "accent"), f" {hint.label} ")


def _footer_halves(hints: Sequence[Hint], menu: Hint, help_hint: Hint) -> tuple[Text, Text]:
    """Return the left and the right of the footer. Commands that have no key are named after the menu, on the right."""
    left = text(*(_with_key(hint) for hint in hints if hint.key))
    in_menu = [clickable(hint.command, f" {hint.label} ") for hint in hints if not hint.key]
    contents = text((INSIDE, "dim"), text(("·", "dim")).join(in_menu)) if in_menu else Text()
    return left, text(_with_key(menu), contents, _with_key(help_hint))


class Footer(Bar):
    """Shows as many of the keys that suit the selection as fit in one line. The menu and the help always end it."""

    def __init__(self, hints: Callable[[], list[Hint]]) -> None:
        """`hints` returns the commands to show, in order. The last two are the menu and the help."""
        super().__init__()
        self._hints = hints

    def state(self) -> list[Hint]:
        return self._hints()

    def render(self) -> Text:
        if self.app.size.width < SMALLEST.width or self.app.size.height < SMALLEST.height:
            warning = _("Window too small: {width}x{height} is needed").format(**SMALLEST._asdict())
            return text((fitted(warning, self.size.width).plain, "alarm"))
        *hints, menu, help_hint = self.state()
        room = self.size.width - menu.width - help_hint.width
        shown = []
        for hint in hints:
            if hint.width <= room:
                shown.append(hint)
                room -= hint.width
        left, right = _footer_halves(shown, menu, help_hint)
        return fitted(left, self.size.width - right.cell_len) + right
