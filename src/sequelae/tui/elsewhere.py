"""The commands that the palette offers although they belong to another page."""

from collections.abc import Sequence

from sequelae.tui.commands import BoundCommand
from sequelae.tui.controller import Controller
from sequelae.tui.tabs import Tab


def commands_elsewhere(controller: Controller, tabs: Sequence[Tab], shown: Tab) -> list[BoundCommand]:
    """Return the commands that are run by first going to their page."""
    return []
