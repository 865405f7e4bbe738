"""How requests fit in with turns and with the clock. These functions need the GM's context, which hides nobody."""

from sqlalchemy import Connection

from sequelae.campaign.actions.game_actions import TIMED_REQUEST
from sequelae.campaign.context import CampaignContext
from sequelae.rules import turns
from sequelae.store import requests
from sequelae.store.models import RequestRow

WAITING_KINDS = ("time", TIMED_REQUEST)
"""The kinds of request that pass time: the GM's wait, and a player's action that takes time."""
PASSING_KINDS = ("turn", *WAITING_KINDS)
"""The kinds of request that end a turn or pass time."""


def actor_of(context: CampaignContext) -> int | None:
    """Return the id of the character whose turn it is."""
    return next((slot[0] for slot in turns.to_come(context.game, context.world)), None)


def moment_of(context: CampaignContext) -> str:
    """Return a text that stays the same for as long as no time and no turn passes."""
    slot = next(iter(turns.to_come(context.game, context.world)), ())
    return "/".join(map(str, (context.now, *slot)))


def is_between_sessions(context: CampaignContext) -> bool:
    """Tell whether no game session and no fight is going on, so that the players cannot be expected to be there."""
    return context.world.running_session is None and context.world.fight_started_at is None


def in_same_turn(first: RequestRow, second: RequestRow) -> bool:
    """Tell whether two requests were made for the same character at the same moment."""
    return first.character_id == second.character_id and first.moment == second.moment


def is_outdated(context: CampaignContext, request: RequestRow) -> bool:
    """Tell whether a request would end a turn, or pass time, from a moment that is already over."""
    return request.kind in PASSING_KINDS and request.moment != moment_of(context)


def under_way(connection: Connection) -> list[RequestRow]:
    """Return the requests that are accepted or partly played. Time cannot pass until they are settled."""
    return [
        request
        for request in requests.in_state(connection, *requests.OPEN)
        if (request.state == "accepted" or request.answers) and request.kind not in PASSING_KINDS
    ]


def would_move_the_clock(context: CampaignContext, request: RequestRow) -> bool:
    """Tell whether a request would advance the clock, by waiting or by ending the last turn of a round.

    An outdated request never advances the clock, because it lapses instead.
    """
    if is_outdated(context, request):
        return False
    if request.kind == "turn":
        return len(turns.to_come(context.game, context.world)) < 2
    return request.kind in WAITING_KINDS
