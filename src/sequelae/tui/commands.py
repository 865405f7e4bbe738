"""Commands, from which the keys, the footer, the help, the palette and the docs are all made."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Generic, Never, TypeVar

from sequelae.tui.widgets.base_app import Role, current_app
from sequelae.value import Value

C = TypeVar("C")
Subject_contra = TypeVar("Subject_contra", contravariant=True)
ROUTINE = range(10, 50)
"""The footer ranks that a page's own offers replace. Lower ranks come before those offers, and higher ones after."""


class Command(Value, Generic[Subject_contra]):
    """Something that the user can do with a key, or from the palette.

    `run` and `when` receive the command's subject: a screen, a page or the controller. `label` and `help` are messages
    to translate.
    """

    id: str
    """The id is permanent, because users' settings refer to it."""
    default_key: str
    """The key, unless the user has chosen another. It is empty for a command that is only in the palette."""
    label: str
    help: str
    run: Callable[[Subject_contra], Awaitable[object] | None]
    footer: int = 0
    """The command's rank in the footer, counted from 1. With 0, it is not in the footer."""
    when: Callable[[Subject_contra], bool] | None = None
    """A test of whether the command applies at the moment. Without one, it always applies."""
    who: Role = "gm"
    """The lowest role that is offered the command. This only filters the menus: the campaign enforces rights."""

    @property
    def key(self) -> str:
        return current_app().settings.keys.get(self.id, self.default_key)


ListedCommand = Command[Never]
"""A command whose subject is unknown. Its key and its words can be read, but it cannot be run."""


class BoundCommand(Value):
    """A command that applies at the moment, tied to its subject."""

    command: ListedCommand
    run: Callable[[], Awaitable[object] | None]
    group: str
    """The heading under which the help lists the command."""


def bound_commands(commands: tuple[Command[C], ...], subject: C, group: str) -> list[BoundCommand]:
    """Return the commands that apply now and that the user's role allows, each tied to the subject."""
    allowed = (command for command in commands if current_app().may(command.who))
    return [
        BoundCommand(command, partial(command.run, subject), group)
        for command in allowed
        if command.when is None or command.when(subject)
    ]


def for_gm(hint: str, otherwise: str = "") -> str:
    """Return the hint if the user is a GM, and `otherwise` for a player, who lacks the key that it names."""
    return hint if current_app().may("gm") else otherwise
