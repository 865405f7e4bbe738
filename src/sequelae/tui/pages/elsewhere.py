"""The commands that the palette offers although they belong to another page. No page is built to list them."""

from collections.abc import Sequence
from functools import partial
from inspect import isawaitable

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.commands import BoundCommand, Command, ListedCommand
from sequelae.tui.controller import Controller
from sequelae.tui.flows.commands import FLOW_COMMANDS
from sequelae.tui.page import Page
from sequelae.tui.pages.rules.topics import topic_commands
from sequelae.tui.tabs import Tab
from sequelae.tui.widgets.base_app import current_app


def _is_offered(command: ListedCommand) -> bool:
    return not command.own_page_only and command.is_in_game and current_app().may(command.who)


async def _go_and_run(controller: Controller, tab: Tab, command: Command[Page]) -> None:
    """Show a page with the same character selected, and run one of its commands."""
    character = controller.selected
    if character:
        controller.selected_id = character.id
    page = await controller.screen.go(tab.id)
    assert isinstance(page, Page)
    # A player who had selected someone else is taken to their own character, the only one they can act for.
    is_expected = character and character.known == "all" and tab.selects_character
    if character and is_expected and controller.selected_id != character.id:
        message = _("{name} is not listed here. Select someone, then choose “{command}” again.")
        raise Refused(message.format(name=character.name, command=_(command.label)))
    if command.prepare and not await command.prepare(page, _(command.label)):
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
    here: list[ListedCommand] = [*shown.commands_in(game), *FLOW_COMMANDS]
    listed = {(command.label, command.help) for command in here}
    found: list[tuple[Tab, Command[Page]]] = []
    for tab in tabs:
        for command in tab.commands_in(game):
            if (command.label, command.help) not in listed and _is_offered(command):
                listed.add((command.label, command.help))
                found.append((tab, command))
    rules = next(tab for tab in tabs if tab.id == "rules")
    found += [(rules, command) for command in topic_commands(game)]
    return [
        BoundCommand(command, partial(_go_and_run, controller, tab, command), _(tab.title)) for tab, command in found
    ]
