"""Passing time."""

from collections.abc import Sequence

from sequelae.campaign.actions.base import Action
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import scheduler
from sequelae.rules.dice import Roll
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.turns import next_round_at, round_number


def time_taken(events: Sequence[Event]) -> int:
    return sum(event.seconds for event in events if isinstance(event, TimePassed))


def pass_time(
    context: CampaignContext, until: int, risks: int | None, *, rounds: bool = False, rolls: Sequence[Roll] = ()
) -> None:
    """Advance, under a headline that says how far time really went."""
    start, mark = context.now, len(context.events)
    context.danger = scheduler.advance(context, until, risks)
    number = round_number(context.game, context.world) if rounds and not context.danger else None
    context.record(TimePassed(context.now - start, number, stopped=context.danger is not None), rolls=rolls)
    context.move_last_event(mark, at=None if number else start)


class Wait(Action):
    """An action that has `risks`: how many seconds at which a player character could die it goes through, before it
    stops. None: all."""

    def replayed(self, events: Sequence[Event]) -> Action:
        """It lasts as long as it did, through whatever dangers are new."""
        if any(isinstance(event, TimePassed) and event.round for event in events):
            return NextRound(None)
        return Advance(f"{seconds}s", None) if (seconds := time_taken(events)) else self


class Advance(Wait):
    kind = "advance"
    duration: str
    risks: int | None = 0

    def apply(self, context: CampaignContext) -> None:
        duration = context.duration(self.duration)
        pass_time(context, context.now + duration.seconds, self.risks, rolls=duration.rolls)


class AdvanceToNext(Wait):
    """Go to the next thing due, and resolve it."""

    kind = "next"
    risks: int | None = None

    def apply(self, context: CampaignContext) -> None:
        moment = scheduler.next_moment(context)
        if moment is None:
            raise Refused(_("Nothing is due for anyone."))
        pass_time(context, moment, self.risks)


class NextRound(Wait):
    kind = "round"
    risks: int | None = 0

    def apply(self, context: CampaignContext) -> None:
        pass_time(context, next_round_at(context.game, context.world), self.risks, rounds=True)
