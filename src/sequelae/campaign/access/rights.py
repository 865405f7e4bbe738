"""Checks of what a player may do without asking the GM.

Each action declares whether a player may do it. `requests/proposals.py` checks the actions that need a request.
"""

from sequelae.campaign.actions import Action
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import _


def authorise(context: CampaignContext, action: Action) -> None:
    """Refuse an action that the game has no rule for, or that the viewer may not do directly."""
    context.game.require(action.needs)
    if context.viewer.gm:
        return
    actor = action.direct_actor(context)
    if actor is None:
        raise Refused(_("Only the GM can do that."))
    context.own_character(actor, able=not action.personal)


def is_undoable(context: CampaignContext, action: Action) -> bool:
    """Return whether the GM may undo the action. The GM can never undo a player's own notes or tests."""
    return context.viewer.gm or not action.personal
