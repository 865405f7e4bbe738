"""Checking what a player proposes. Each action declares whether it may be proposed, and checks its own values.

A proposal is checked against the player's own view of the world, without any NPC's numbers, so a refusal reveals no
secret. The checked proposal holds ids in place of names, because in the GM's view a name could also match a hidden
character.
"""

from sequelae.campaign.actions import Action, Batch, Proposal, SetCare, TreatComplication
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.requests.runner import action_of
from sequelae.campaign.requests.views import is_authors
from sequelae.campaign.views.reading import Views
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.store import requests
from sequelae.store.models import RequestRow
from sequelae.value import Value, replace


class ProposalPreview(Value):
    """The preview of an action that a player is about to propose, limited to what the player may know."""

    chance: float | None
    """The chance of success. None if there is no roll, or if the chance rests on something that only the GM knows."""
    working: str
    """The sum that gives the chance, in words."""
    after: Views | None
    """The player's world as the action would leave it, if they may know that."""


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


def refuse_excess(context: CampaignContext, request: RequestRow) -> None:
    """Refuse a player's new request if they have already made it, or have made too many others."""
    connection = context.loader.connection
    still_open = requests.in_state(connection, *requests.OPEN)
    own = [other for other in still_open if is_authors(context, other, request.author)]
    same_kind = [other for other in own if other.kind == request.kind]
    if any(other.action == request.action or request.character_id is None for other in same_kind):
        raise Refused(_("You have already asked for that."))
    if len(own) >= limits.OPEN_REQUESTS:
        message = _("You have {limit} requests open, which is the limit. Withdraw one, or wait for the GM.")
        raise Refused(message.format(limit=limits.OPEN_REQUESTS))
    requests.refuse_flood(connection, RequestRow, request.author)


def withdraw_replaced(context: CampaignContext, request: RequestRow) -> None:
    """Withdraw the player's waiting choice of care for a character, if their new request is another such choice."""
    if request.kind != SetCare.kind:
        return
    connection = context.loader.connection
    for earlier in requests.in_state(connection, "proposed", "waiting"):
        is_same_choice = earlier.kind == request.kind and earlier.character_id == request.character_id
        if is_same_choice and not earlier.answers and is_authors(context, earlier, request.author):
            earlier.state = "withdrawn"
            requests.save(connection, earlier)


def as_edited(request: RequestRow, edited: Action) -> Action:
    """Return the GM's version of a request. A supply that a player has offered still comes from their own character."""
    match action_of(request), edited:
        case TreatComplication() as offer, TreatComplication() as remedy if offer.using == remedy.using:
            return replace(remedy, doctors_supply=offer.doctors_supply and offer.by == remedy.by)
    return edited
