"""Passing time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Self

import msgspec

from sequelae.campaign.actions.base import Action
from sequelae.campaign.actions.inputs import Argument, Option
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.context import CampaignContext, RolledDuration
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import notes, scheduler
from sequelae.rules.dice import Roll
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.fields import FlagField, line_field
from sequelae.rules.turns import next_round_at, round_number


def time_taken(events: Sequence[Event]) -> int:
    """Return the number of seconds that passed in these events."""
    return sum(event.seconds for event in events if isinstance(event, TimePassed))


def first_stop(context: CampaignContext, until: int) -> int:
    """Return the time at which a wait ends: `until`, or the earlier time at which a note falls due."""
    return min(until, notes.next_due(context.world) or until)


def pass_time(
    context: CampaignContext, until: int, risks: int | None, *, rounds: bool = False, rolls: Sequence[Roll] = ()
) -> None:
    """Advance the clock, and record a first event that says how much time actually passed.

    A note that falls due stops the clock, unless `risks` is None or the wait is for the next round of a fight.
    """
    start = context.now
    mark = len(context.events)
    stop = until if risks is None or rounds else first_stop(context, until)
    context.danger = scheduler.advance(context, stop, risks)
    context.stopped_by_note = context.now == stop < until
    number = round_number(context.game, context.world) if rounds and context.now == until else None
    context.record(TimePassed(context.now - start, number, stopped=context.danger is not None), rolls=rolls)
    context.move_last_event(mark, at=None if number else start)


DURATION = line_field("duration", N_("For"), help=N_("Like 3r (rounds), 45s, 20min, 5h, 21d, 3w, 1mo or 1h30min."))
THROUGH = FlagField(
    "through", N_("Through dangers"), help=N_("Do not stop before a danger of death, or for a note that is due.")
)
UNTIL = Option(
    line_field("to", N_("Until")), N_("A time or a date to wait for, like 14:00, “day 15” or “14 Mar”."), "TIME|DATE"
)
RISKS = Option(THROUGH, convert=lambda through: None if through else 0, spelling="--through")


def length_of_wait(context: CampaignContext, duration: str | None, to: str) -> RolledDuration | None:
    """Return the length of a wait that is given as a duration or as a moment, or None if it is given as neither."""
    if duration and to:
        raise Refused(_("Give a duration, or a time or a date to wait for, but not both."), field="to")
    if to:
        return context.wait_until(to)
    return context.wait(duration) if duration else None


class Wait(Action):
    """An action that passes time, and stops short of a moment at which a player character could die.

    Each subclass has the field `risks`: the number of such moments to go through before stopping, or None for all.
    """

    if TYPE_CHECKING:
        # A real field here would come before the subclasses' own fields, in their constructors and their commands.
        @property
        def risks(self) -> int | None: ...

    def with_risks(self, risks: int | None) -> Self:
        """Return a copy that passes `risks` dangerous moments before it stops, or all of them if `risks` is None."""
        return msgspec.structs.replace(self, risks=risks)

    def rerolled(self) -> Action:
        return self.with_risks(0) if self.risks else self

    def replayed(self, events: Sequence[Event]) -> Action:
        """Return a wait that lasts as long as this one did, and does not stop at any new danger."""
        waits = [event for event in events if isinstance(event, TimePassed)]
        risks = scheduler.ONLY_AT_A_TURN if any(wait.stopped for wait in waits) else None
        if any(wait.round for wait in waits):
            return NextRound(risks)
        return Advance(f"{seconds}s", risks) if (seconds := time_taken(events)) else self


class Advance(Wait):
    """Pass a given length of time, or wait until a time or a date."""

    kind = "advance"
    command = CommandLine(
        "advance", Topic.TIME, N_("Pass time. It stops a second before anything that could kill a player character.")
    )

    duration: Annotated[str, Argument(DURATION)] = ""
    risks: Annotated[int | None, RISKS] = 0
    to: Annotated[str, UNTIL] = ""

    def apply(self, context: CampaignContext) -> None:
        duration = length_of_wait(context, self.duration, self.to)
        if duration is None:
            raise Refused(_("Give a duration such as 3d, or a time or a date with --to."), field="duration")
        pass_time(context, context.now + duration.seconds, self.risks, rolls=duration.rolls)


class WaitForMoment(Wait):
    """A wait whose length follows from the state of the campaign."""

    risks: Annotated[int | None, RISKS] = 0


class AdvanceToNext(WaitForMoment):
    """Go to the next thing that is due, and resolve it."""

    kind = "next"
    command = CommandLine("next", Topic.TIME, N_("Advance to the next thing due and resolve it, dangerous or not."))

    risks: int | None = None

    def apply(self, context: CampaignContext) -> None:
        moment = scheduler.next_moment(context)
        if moment is None:
            raise Refused(_("Nothing is due for anyone."))
        pass_time(context, moment, self.risks)


class NextRound(WaitForMoment):
    """Go to the start of the next round."""

    kind = "round"
    needs = "turns"
    command = CommandLine("round", Topic.TIME, N_("Advance to the next round. It stops as advance does."))

    def apply(self, context: CampaignContext) -> None:
        pass_time(context, next_round_at(context.game, context.world), self.risks, rounds=True)
