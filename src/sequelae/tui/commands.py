"""Commands, from which the keys, the footer, the help, the palette and the docs are all made."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Generic, Never, TypeVar

from sequelae.rules.parts import OptionalPart
from sequelae.tui.widgets.base_app import Role, current_app
from sequelae.value import Value

C = TypeVar("C")
Subject_contra = TypeVar("Subject_contra", contravariant=True)
ROUTINE = range(10, 50)
"""The footer ranks of routine commands, which a page can replace with its own suggestions (`Page.offers`).

Commands of a lower rank come before the suggestions, and commands of a higher rank come after them.
"""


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
    needs: OptionalPart | None = None
    """The part of the rules without which a game does not have this command at all."""

    @property
    def key(self) -> str:
        return current_app().settings.keys.get(self.id, self.default_key)

    @property
    def is_in_game(self) -> bool:
        """Whether the open game has this command. If not, it has no key, hint, palette entry or help line."""
        return current_app().game_has(self.needs)


ListedCommand = Command[Never]
"""A command whose subject is unknown. Its key, label and help can be read, but it cannot be run."""


class BoundCommand(Value):
    """A command that is available now, together with the screen, page or controller that it will run on."""

    command: ListedCommand
    run: Callable[[], Awaitable[object] | None]
    group: str
    """The heading under which the help lists the command."""


def bound_commands(commands: Iterable[Command[C]], subject: C, group: str) -> list[BoundCommand]:
    """Return the commands that apply now and that the user's role allows, each tied to the subject."""
    allowed = (command for command in commands if command.is_in_game and current_app().may(command.who))
    return [
        BoundCommand(command, partial(command.run, subject), group)
        for command in allowed
        if command.when is None or command.when(subject)
    ]


def for_gm(hint: str, otherwise: str = "") -> str:
    """Return `hint` for a GM and `otherwise` for a player. Use this for hints about keys that only a GM has."""
    return hint if current_app().may("gm") else otherwise
