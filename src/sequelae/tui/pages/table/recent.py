"""The last actions, and all their arithmetic."""

from itertools import groupby

from sequelae.campaign import Entry
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.dialogs import tell
from sequelae.tui.widgets.entries import Entries, only_turns

_MOST_ENTRIES = 60


def recent_actions(controller: Controller) -> list[list[Entry]]:
    """Oldest first."""

    def read() -> list[list[Entry]]:
        try:
            latest = controller.views.latest(_MOST_ENTRIES)
        except Refused as refusal:  # A damaged entry must not take the order of turns with it.
            controller.screen.say(str(refusal), "grave")
            return []
        return [list(entries) for _action, entries in groupby(latest, lambda entry: entry.action)]

    return controller.remembered("recent actions", read)


async def show_arithmetic(controller: Controller) -> None:
    actions = (entries for entries in reversed(recent_actions(controller)) if not only_turns(entries))
    await tell(_("The arithmetic, newest action first"), Entries([entry for entries in actions for entry in entries]))
