"""The commands that the palette offers although they belong to another page. No page is built to list them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from inspect import isawaitable

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.game import Game
from sequelae.tui.commands import BoundCommand, Command, ListedCommand
from sequelae.tui.controller import Controller
from sequelae.tui.flows import game_actions
from sequelae.tui.flows.commands import FLOW_COMMANDS
from sequelae.tui.page import Page
from sequelae.tui.pages.rules.topics import topic_commands
from sequelae.tui.pages.subjects import select_subject
from sequelae.tui.tabs import Tab
from sequelae.tui.widgets.base_app import current_app

MOVES_WITHIN_A_PAGE = frozenset(
    {
        "table.open",
        "sheet.open",
        "sheet.previous",
        "sheet.next",
        "armour.previous",
        "armour.next",
        "journal.entry",
        "journal.next-list",
        "journal.previous-list",
        "journal.whole",
        "rules.back",
    }
)
"""The ids of the commands that only move around their own page, and so mean nothing from another."""
_SAME_AS_A_GLOBAL_COMMAND = frozenset({"healing.treat"})
_APPLIES: Mapping[str, Callable[[Game], object]] = {
    "table.spread": lambda game: any(kind.spreads for kind in game.exposures.types.values()),
    "armour.against": lambda game: not game.harm.is_by_hand and game.armour.protects_locations,
    "healing.recovery": lambda game: game.has("care"),
    "healing.complication": lambda game: game.wounds.has_course,
    "rules.edit": lambda game: current_app().may("gm"),
}
"""The part of a command's `when` that can be known without its page, by command id."""
_PAGES_WITHOUT_A_SELECTION = ("journal", "rules")


def _is_offered(command: ListedCommand, game: Game) -> bool:
    if command.id in MOVES_WITHIN_A_PAGE or command.id in _SAME_AS_A_GLOBAL_COMMAND:
        return False
    if not command.is_in_game or not current_app().may(command.who):
        return False
    return command.id not in _APPLIES or bool(_APPLIES[command.id](game))


def _commands_of(tab: Tab, game: Game) -> tuple[Command[Page], ...]:
    actions = game_actions.game_commands(game.actions) if tab.id in game_actions.PAGES else ()
    return (*tab.commands, *actions)


async def _go_and_run(controller: Controller, tab: Tab, command: Command[Page]) -> None:
    """Show a page with the same character selected, and run one of its commands."""
    character = controller.selected
    if character:
        controller.selected_id = character.id
    page = await controller.screen.go(tab.id)
    assert isinstance(page, Page)
    # A player who had selected someone else is taken to their own character, the only one they can act for.
    is_expected = character and character.known == "all" and tab.id not in _PAGES_WITHOUT_A_SELECTION
    if character and is_expected and controller.selected_id != character.id:
        message = _("{name} is not listed here. Select someone, then choose “{command}” again.")
        raise Refused(message.format(name=character.name, command=_(command.label)))
    if not await select_subject(page, command):
        return
    if command.when and not command.when(page):
        raise Refused(_("“{command}” does not apply here.").format(command=_(command.label)))
    if isawaitable(result := command.run(page)):
        await result


def commands_elsewhere(controller: Controller, tabs: Sequence[Tab], shown: Tab) -> list[BoundCommand]:
    """Return the commands of the other pages, and then the topics of the rules. Each has its page's name as its group.

    A command that several pages have is listed once, and not at all if the page that is shown has it.
    """
    game = controller.game
    here: list[ListedCommand] = [*_commands_of(shown, game), *FLOW_COMMANDS]
    listed = {(command.label, command.help) for command in here}
    found: list[tuple[Tab, Command[Page]]] = []
    for tab in tabs:
        for command in _commands_of(tab, game):
            if (command.label, command.help) not in listed and _is_offered(command, game):
                listed.add((command.label, command.help))
                found.append((tab, command))
    rules = next(tab for tab in tabs if tab.id == "rules")
    found += [(rules, command) for command in topic_commands(game)]
    return [
        BoundCommand(command, partial(_go_and_run, controller, tab, command), _(tab.title)) for tab, command in found
    ]
