"""Checking what a player proposes. Each action declares whether it may be proposed, and checks its own values.

A proposal is checked against the player's own view of the world, without any NPC's numbers, so a refusal reveals no
secret. The checked proposal holds ids in place of names, because in the GM's view a name could also match a hidden
character.
"""

from sequelae.campaign.actions import Action, Batch, Proposal
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import _


def proposal(context: CampaignContext, action: Action, actor: int | None) -> Proposal:
    """Return the checked proposal. `actor` is whose turn it is. The context may be changed, and is never saved."""
    if context.viewer.gm or context.viewer.characters is None:
        raise Refused(_("Only a player makes requests."))
    if isinstance(action, Batch) and action.players == "never":
        if len(action.actions) != 1:
            raise Refused(_("Propose it for one character at a time."), field="name")
        return proposal(context, action.actions[0], actor)
    context.game.require(action.needs)
    if action.players != "by request":
        raise Refused(_("Only the GM can do that."))
    context.whose_turn = actor
    return action.propose(context)
