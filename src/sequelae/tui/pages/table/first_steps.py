"""What leads from an empty campaign to its first blow."""

from typing import Any

from rich.text import Text

from sequelae.i18n import _
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller
from sequelae.tui.flows import command
from sequelae.tui.pages.table.commands import CATALOGUE, FIGHT
from sequelae.tui.shell import clickable
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.styled_text import fitted, text

_MOST_ACTIONS = 30
"""A GM who has done more has found their way."""


def first_steps(controller: Controller, width: int, height: int) -> list[Text]:
    """Every step if there is room, or else the next one; nothing once a blow has been dealt."""
    table, young = controller.table, (controller.to_undo or 0) <= _MOST_ACTIONS
    if not young or not current_app().may("gm") or controller.campaign.read_only or controller.recent_hits():
        return []
    people = table.characters
    steps: list[tuple[Command[Any], str, object]] = [
        (command("add"), _("Add a player character"), any(not one.npc for one in people)),
        (CATALOGUE, _("Give them a weapon from the catalogue"), any(one.weapons for one in people) or table.round),
        (command("add-foe"), _("Add a foe"), any(one.npc for one in people)),
        (FIGHT, _("Start a fight"), table.round),
        (command("attack" if controller.game.combat else "hit"), _("Deal the first blow"), False),
    ]
    if not controller.game.tables.catalogue.weapons:
        steps = [step for step in steps if step[0] is not CATALOGUE]
    now = next(index for index, step in enumerate(steps) if not step[2])
    drawn = [
        text((f"✓    {words}", "dim"))
        if done
        else clickable(
            offered,
            ("→ " if index == now else "  ", "accent"),
            (f"{key_name(offered.key):2} ", "accent"),
            (words, "strong" if index == now else "plain"),
        )
        for index, (offered, words, done) in enumerate(steps)
    ]
    heading = text((f"─ {_('First steps: press the key')} ".ljust(width, "─"), "dim"))
    shown = [heading, *drawn] if height > len(drawn) else [heading, drawn[now]] if height > 1 else []
    return [fitted(line, width) for line in shown]
