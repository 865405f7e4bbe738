"""Choosing the row that a command is about, when the command was chosen on another page. See `Command.prepare`."""

from collections.abc import Awaitable, Callable, Hashable, Mapping
from typing import TypeVar

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import Controller
from sequelae.tui.page import Page
from sequelae.tui.widgets.pickers import Picker

K = TypeVar("K", bound=Hashable)


async def choose_row(controller: Controller, label: str, names: Mapping[K, str], missing: str) -> K | None:
    """Return the key of the selected character's only row, or ask which one if there are several.

    If there is none, refuse with `missing`, which is a message to translate.
    """
    character = controller.subject()
    if not names:
        raise Refused(_(missing).format(name=character.name))
    if len(names) == 1:
        return next(iter(names))
    return await Picker(joined(label, character.name), {key: [name] for key, name in names.items()}).ask()


def left_to_the_user(hint: str) -> Callable[[Page, str], Awaitable[bool]]:
    """Return the preparation of a command for which no row is the obvious one. It only shows the hint."""

    async def prepare(page: Page, label: str) -> bool:
        page.controller.screen.say(_(hint).format(command=label))
        return False

    return prepare
