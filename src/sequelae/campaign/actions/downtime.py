"""A stretch of downtime: care plans, time and the GM's decisions, as one action."""

from collections.abc import Sequence
from typing import Self

import msgspec
from sqlalchemy import Connection

from sequelae.campaign.actions.base import Action, NestedAction, load_action
from sequelae.campaign.actions.time import first_stop, length_of_wait, time_taken
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limits, scheduler
from sequelae.rules.clock import DAY
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.fields import RawValues
from sequelae.rules.state import Character, Condition
from sequelae.rules.timers import timers
from sequelae.rules.wording.descriptions import condition_name
from sequelae.store import requests as request_store
from sequelae.value import Value, replace

LONGEST_RECOVERY = 5 * 365 * DAY
"""The longest that a downtime waits for everyone to be fit, in case a wound never heals."""


def _endless(character: Character) -> list[Condition]:
    """Return the character's conditions that cost points until someone ends them."""
    losing = (condition for condition in character.conditions if condition.loses and character.active)
    return [condition for condition in losing if condition.ends_at is None and not condition.resist]


def _is_recovering(context: CampaignContext, character: Character) -> bool:
    """Return whether the character would get better just by waiting. Conditions with no set end are ignored."""
    endless = _endless(character)
    due = timers(context.game, character, context.now) if character.active else ()
    ignored = ("bill", "onset", "midnight") if endless else ("bill", "onset")
    return any(timer.subject not in endless and timer.kind not in ignored for timer in due)


def _nothing_to_wait_for(context: CampaignContext, party: list[Character]) -> Refused:
    """Return the refusal of a downtime that has no duration, when nobody would get better by waiting."""
    for character in party:
        if endless := _endless(character):
            message = _("Time alone will not end this for {name}: {condition}. End it, or give a duration.")
            label = condition_name(context.game, endless[0].key, endless[0].label)
            return Refused(message.format(name=character.name, condition=label), field="duration")
        if character.open_wounds and (cure := context.game.odds.cure(character)):
            action = next(_(declared.label) for declared in context.game.actions if declared.key == cure.action)
            message = _("Time heals nothing in this game. Choose “{action}” for {name}, or give a duration.")
            return Refused(message.format(action=action, name=character.name), field="duration")
    return Refused(_("Nobody in the party has anything left to recover: give a duration."), field="duration")


class _StoredDowntime(Value, forbid_unknown_fields=True):
    plans: list[NestedAction]
    decisions: list[NestedAction | None]
    duration: str | None = None
    through: bool = False
    to: str = ""
    requests: tuple[tuple[int, int], ...] = ()


class Downtime(Action):
    """Set care plans, then pass time, with the GM's decision at each danger, all as one action."""

    kind = "downtime"

    duration: str | None = None
    """How long to wait. None waits until nothing more is due for the player characters or anyone in `plans`."""
    plans: Sequence[Action] = ()
    decisions: Sequence[Action | None] = ()
    """The GM's decision at each danger, in order.

    None means to make the dangerous roll. An action is performed before the roll. The clock stops at the first danger
    that has no decision.
    """
    through: bool = False
    """Whether to roll every danger without stopping."""
    to: str = ""
    """The time or the date at which to stop, in place of a duration."""
    requests: Sequence[tuple[int, int]] = ()
    """The players' requests that this carries out. Each gives a request's number and its step's index in `plans`."""

    def _check_requests(self, connection: Connection) -> None:
        """Refuse if a request has been settled in another way since the downtime was planned."""
        for number, _index in self.requests:
            request = request_store.find(connection, number)
            is_waiting = request and request.state in ("proposed", "waiting") and not request.answers
            is_played_again = request and request_store.taken_back(connection, [request])
            if not (is_waiting or is_played_again):
                message = _("Request #{number} is no longer waiting, so no time has passed. Try again.")
                raise Refused(message.format(number=number))

    def close_requests(self, connection: Connection, action_id: int) -> None:
        """Mark the requests as done by this downtime, which has just been saved under that id."""
        for number, index in self.requests:
            if request := request_store.find(connection, number):
                request.state = "done"
                request.action = self.plans[index].as_stored()
                request.action_id = action_id
                request_store.save(connection, request)

    def apply(self, context: CampaignContext) -> None:
        if self.requests:
            self._check_requests(context.loader.connection)
        context.is_routine = True
        mark = len(context.events)
        for plan in self.plans:
            plan.apply(context)
        planned = scheduler.settle(context, mark)
        party = [
            character for character in context.world.characters.values() if not character.npc or character.id in planned
        ]

        def fit() -> bool:
            return not any(_is_recovering(context, character) for character in party)

        duration = length_of_wait(context, self.duration, self.to)
        if duration is None and fit():
            raise _nothing_to_wait_for(context, party)
        start = context.now
        end = start + (duration.seconds if duration else LONGEST_RECOVERY)
        until = end if self.through else first_stop(context, end)
        done = None if duration else fit
        context.danger = scheduler.advance(context, until, None if self.through else 0, done, routine=True)
        for decision in self.decisions:
            if context.danger is None:
                break
            if decision:
                decision.apply(context)
            context.danger = scheduler.advance(context, until, 0 if decision else 1, done, routine=True)
        context.stopped_by_note = context.now == until < end
        for character in party:
            if character.active:
                context.game.care.after_downtime(context, character, context.now - start)
        rolls = duration.rolls if duration else []
        context.record(TimePassed(context.now - start, round=None, stopped=context.danger is not None), rolls=rolls)
        context.move_last_event(mark, at=start)

    @classmethod
    def from_stored(cls, stored: RawValues) -> Self:
        decoded = msgspec.convert(stored, _StoredDowntime)
        plans = [load_action(*plan) for plan in decoded.plans]
        decisions = [load_action(*decision) if decision else None for decision in decoded.decisions]
        return cls(decoded.duration, plans, decisions, decoded.through, decoded.to, decoded.requests)

    def rerolled(self) -> Action:
        return replace(self, decisions=())

    def replayed(self, events: Sequence[Event]) -> Action:
        """Return a downtime that lasts as long as this one did, and does not stop at any new danger."""
        if not (seconds := time_taken(events)):
            return replace(self, requests=())
        decisions = [*self.decisions, *[None] * limits.EVENTS]
        return replace(self, duration=f"{seconds}s", to="", decisions=decisions, requests=())
