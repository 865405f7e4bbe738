"""Commands, from which the keys, the menu, the footer, the help, the palette and the docs are made."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Generic, Literal, Never, Self, TypeVar

from sequelae.i18n import _
from sequelae.rules.game import Game
from sequelae.rules.parts import OptionalPart
from sequelae.tui.widgets.base_app import Role, current_app
from sequelae.tui.widgets.dialogs import MENU_KEY, key_name
from sequelae.value import Value, replace

C = TypeVar("C")
Subject_contra = TypeVar("Subject_contra", contravariant=True)
About = Literal["row", "character", "page"]
"""What a command acts on: the wound, item or other row under the cursor, the selected character, or neither."""
MENU_ID = "menu"
PALETTE_ID = "palette"
PALETTE_KEY = ":"
INSIDE = "▸"
"""The sign between the menu's name and the name of a command that is in it."""
ROUTINE = range(10, 50)
"""The footer ranks of routine commands, which a page can replace with its own suggestions (`Page.offers`).

Commands of a lower rank come before the suggestions, and commands of a higher rank come after them.
"""


class Command(Value, Generic[Subject_contra]):
    """Something that the user can do with a key, from the menu or from the palette.

    `run`, `when` and `suits` receive the command's subject: a screen, a page or the controller. `label` and `help` are
    messages to translate.
    """

    id: str
    """The id is permanent, because users' settings refer to it."""
    default_key: str
    """The key, unless the user has chosen another. It is empty for a command that is chosen by its name."""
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
    about: About = "page"
    """What the command acts on. The menu lists the page's own commands, and the others that are about a character."""
    suits: Callable[[Subject_contra], bool] | None = None
    """A test of whether the command would work on the present selection. If not, the menu and the footer leave it out.

    Its key and its palette entry remain, so that the user can be told why it is refused.
    """
    finds_target: bool = False
    """Whether the command looks for another character when the selected one does not suit it."""
    is_awaited: bool = False
    """Whether someone is waiting for the command whenever it suits. It then heads the menu of every page."""
    replaces: str = ""
    """The id of a command of every page whose place this one takes in the menu."""
    without_points: tuple[str, str] | None = None
    """The label and the help in a game that has no pool of points, if the usual ones speak of it."""

    def as_named_in_game(self) -> Self:
        """Return the command with the label and the help that it has in the open game."""
        game = current_app().game
        if self.without_points is None or game is None or game.sheet.has_points:
            return self
        label, help_text = self.without_points
        return replace(self, label=label, help=help_text)

    words: str = ""
    """The everyday words by which the palette also finds the command, with commas between them.

    This is a message to translate, and its translation need not match it word for word. Every language is searched.
    """
    in_game: Callable[[Game], object] | None = None
    """A test of whether a game has this command, for what `needs` cannot say."""
    own_page_only: bool = False
    """Whether the palette leaves this command of a page out while another page is shown."""
    prepare: Callable[[Subject_contra, str], Awaitable[bool]] | None = None
    """What puts the cursor on the right row, when the command was chosen from another page.

    The user has not seen that cursor, so a command must not act on whatever is under it. The function is given the
    page and the command's translated label, and returns whether the command may now run.
    """

    @property
    def key(self) -> str:
        return current_app().settings.keys.get(self.id, self.default_key)

    @property
    def hint_key(self) -> str:
        """What a hint shows before the command's name: its key or, if it has none, the way to it through the menu."""
        return key_name(self.key) if self.key else f"{menu_key()} {_('Menu')} {INSIDE}"

    @property
    def is_in_game(self) -> bool:
        """Whether the open game has this command. If not, it has no key, hint, palette entry or help line."""
        game = current_app().game
        return game is None or (game.has(self.needs) and (self.in_game is None or bool(self.in_game(game))))


ListedCommand = Command[Never]
"""A command whose subject is unknown. Its key, label and help can be read, but it cannot be run."""


class BoundCommand(Value):
    """A command that is available now, together with the screen, page or controller that it will run on."""

    command: ListedCommand
    run: Callable[[], Awaitable[object] | None]
    group: str
    """The heading under which the help lists the command."""
    suits: Callable[[], bool] = lambda: True
    """A test of whether the command would work on the present selection."""


def menu_key() -> str:
    """Return the name of the key that opens the menu, or the palette's if the user gave that key to another command."""
    chosen = current_app().settings.keys
    if MENU_ID not in chosen and MENU_KEY in chosen.values():
        return key_name(chosen.get(PALETTE_ID, PALETTE_KEY))
    return key_name(chosen.get(MENU_ID, MENU_KEY))


def _suits(command: Command[C], subject: C) -> bool:
    return command.suits is None or command.suits(subject)


def bound_commands(commands: Iterable[Command[C]], subject: C, group: str) -> list[BoundCommand]:
    """Return the commands that apply now and that the user's role allows, each tied to the subject."""
    allowed = (command for command in commands if command.is_in_game and current_app().may(command.who))
    return [
        BoundCommand(
            command.as_named_in_game(), partial(command.run, subject), group, partial(_suits, command, subject)
        )
        for command in allowed
        if command.when is None or command.when(subject)
    ]


def for_gm(hint: str, otherwise: str = "") -> str:
    """Return `hint` for a GM and `otherwise` for a player. Use this for hints about keys that only a GM has."""
    return hint if current_app().may("gm") else otherwise
