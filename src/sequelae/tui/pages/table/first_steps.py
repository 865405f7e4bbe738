"""The checklist that leads a new GM from an empty campaign to the first blow."""

from rich.text import Text

from sequelae.i18n import _
from sequelae.tui.bars import clickable
from sequelae.tui.commands import Command, menu_key
from sequelae.tui.controller import Controller
from sequelae.tui.flows.commands import command
from sequelae.tui.page import Page
from sequelae.tui.pages.table.commands import CATALOGUE, FIGHT
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.styled_text import fitted, text

_MOST_ACTIONS = 30
"""The number of actions after which the first steps are no longer shown."""


def first_steps(controller: Controller, width: int, height: int) -> list[Text]:
    """Return every step if there is room, or else only the next one. Return nothing once a blow has been dealt."""
    table = controller.table
    is_new = (controller.to_undo or 0) <= _MOST_ACTIONS
    if not is_new or not current_app().may("gm") or controller.campaign.read_only or controller.recent_hits():
        return []
    people = table.characters
    steps: list[tuple[Command[Page] | Command[Controller], str, object]] = [
        (command("add"), _("Add a player character"), any(not person.npc for person in people)),
        (
            CATALOGUE,
            _("Give them a weapon from the catalogue"),
            any(person.weapons for person in people) or table.round,
        ),
        (command("add-foe"), _("Add a foe"), any(person.npc for person in people)),
        (FIGHT, _("Start a fight"), table.round),
        (command("attack" if controller.game.combat else "hit"), _("Deal the first blow"), False),
    ]
    if controller.game.harm.is_named or not controller.game.tables.catalogue.weapons:
        steps = [step for step in steps if step[0] is not CATALOGUE]
    steps = [step for step in steps if step[0].is_in_game]
    next_step = next(index for index, step in enumerate(steps) if not step[2])
    drawn = [
        text((f"✓    {words}", "dim"))
        if done
        else clickable(
            offered,
            ("→ " if index == next_step else "  ", "accent"),
            (f"{key_name(offered.key) if offered.key else menu_key():2} ", "accent"),
            (words, "strong" if index == next_step else "plain"),
            ("" if offered.key else f" ({_('in the menu')})", "dim"),
        )
        for index, (offered, words, done) in enumerate(steps)
    ]
    heading = text((f"─ {_('First steps: press the key')} ".ljust(width, "─"), "dim"))
    shown = [heading, *drawn] if height > len(drawn) else [heading, drawn[next_step]] if height > 1 else []
    return [fitted(line, width) for line in shown]
