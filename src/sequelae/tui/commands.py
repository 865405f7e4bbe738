"""Commands: the one list that feeds the keys, the footer, the help, the palette and the docs."""

from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeVar

from sequelae.tui.widgets.base_app import Role, current_app
from sequelae.value import Value

C = TypeVar("C")
ROUTINE = range(10, 50)
"""The ranks in the footer that give way to what a page offers. Lower ones come before it, and higher ones after."""


class Command(Value, Generic[C]):
    """`label` and `help` are messages to translate. `C` is what it runs on: the app, the desk or a page."""

    id: str
    """Users' settings name it, so it is permanent."""
    default_key: str
    """Empty for a command that is only in the palette."""
    label: str
    help: str
    run: Callable[[C], Awaitable[object] | None]
    footer: int = 0
    """Its rank in the footer, from 1; 0 leaves it out."""
    when: Callable[[C], bool] | None = None
    who: Role = "gm"
    """The least role that is offered it. The campaign enforces rights itself: this only keeps menus true."""

    @property
    def key(self) -> str:
        return current_app().settings.keys.get(self.id, self.default_key)


class BoundCommand(Value):
    """A command that can be run here and now."""

    command: Command[Any]
    subject: Any
    group: str


def bound_commands(commands: tuple[Command[C], ...], subject: C, group: str) -> list[BoundCommand]:
    allowed = (command for command in commands if current_app().may(command.who))
    return [
        BoundCommand(command, subject, group) for command in allowed if command.when is None or command.when(subject)
    ]


def for_gm(hint: str, otherwise: str = "") -> str:
    """A hint that names a GM's key, and what a player reads in its place."""
    return hint if current_app().may("gm") else otherwise
