"""How requests fit in with turns and with the clock. These functions need the GM's context, which hides nobody."""

from sqlalchemy import Connection

from sequelae.campaign.actions import Action, Do, Downtime
from sequelae.campaign.actions.game_actions import TIMED_REQUEST
from sequelae.campaign.actions.time import Wait
from sequelae.campaign.campaign import Outcome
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


def is_a_wait(action: Action, whole: CampaignContext) -> bool:
    """Tell whether an action is meant to pass time or a turn. Some of a game's own actions take no time."""
    return action.takes_time(whole.game) if isinstance(action, Do) else isinstance(action, Wait | Downtime)


def has_passed_time(request: RequestRow, outcome: Outcome | None, started_at: int) -> bool:
    """Tell whether an action has moved the clock, whether it is done or has stopped at a player's die."""
    if outcome:
        return outcome.elapsed > 0
    return request.roll is not None and request.roll.at > started_at


def _is_due(context: CampaignContext, request: RequestRow, others: list[RequestRow]) -> bool:
    """Tell whether an open request can be processed now, without input from the GM or a player."""
    if is_outdated(context, request):
        return True
    if would_move_the_clock(context, request) and under_way(context.loader.connection):
        return False
    if request.kind == "turn" and request.state == "proposed":
        # A turn ends only after what was proposed in it.
        return not any(other.id < request.id and in_same_turn(other, request) for other in others)
    return request.state in ("proposed", "accepted")


def next_due(context: CampaignContext) -> RequestRow | None:
    """Return the oldest open request that can be processed now, or None if all of them wait for someone."""
    found = requests.in_state(context.loader.connection, *requests.OPEN)
    return next((request for request in found if _is_due(context, request, found)), None)
