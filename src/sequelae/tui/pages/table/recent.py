"""The last actions, and all their arithmetic."""

from itertools import groupby

from sequelae.campaign import Entry
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.dialogs import tell
from sequelae.tui.widgets.entries import Entries, only_advances_turns

_MOST_ENTRIES = 60


def recent_actions(controller: Controller, least: int = _MOST_ENTRIES) -> list[list[Entry]]:
    """Oldest first, without those that only pass the turn: that many entries, and two actions that still stand."""

    def enough(actions: list[list[Entry]]) -> bool:
        told = [entries for entries in actions if not only_advances_turns(entries)]
        return sum(map(len, told)) >= least and sum(not entries[0].undone for entries in told) > 1

    def read() -> list[list[Entry]]:
        try:
            latest = controller.views.latest(_MOST_ENTRIES, enough)
        except Refused as refusal:  # A damaged entry must not take the order of turns with it.
            controller.screen.say(str(refusal), "grave")
            return []
        actions = (list(entries) for _action, entries in groupby(latest, lambda entry: entry.action))
        return [entries for entries in actions if not only_advances_turns(entries)]

    return controller.cached(("recent actions", least), read)


async def show_arithmetic(controller: Controller) -> None:
    entries = [entry for action in reversed(recent_actions(controller)) for entry in action]
    await tell(_("The arithmetic, newest action first"), Entries(entries))
