"""A stretch of downtime: care plans, time and the GM's decisions, as one action."""

from collections.abc import Sequence
from typing import Any

from sequelae.campaign.actions.base import Action, load_action
from sequelae.campaign.actions.time import time_taken
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limits, scheduler
from sequelae.rules.clock import DAY
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.state import Character, Condition
from sequelae.rules.timers import timers
from sequelae.rules.wording.descriptions import condition_name

LONGEST_RECOVERY = 5 * 365 * DAY
"""Where "until everyone is fit" gives up on a wound that will not heal."""


def _endless(character: Character) -> list[Condition]:
    """Those that cost points until someone ends them."""
    losing = (one for one in character.conditions if one.loses and character.active)
    return [one for one in losing if one.ends_at is None and not one.resist]


def _is_mending(context: CampaignContext, character: Character) -> bool:
    """Nobody waits for an endless condition, nor for the points that it keeps taking."""
    endless = _endless(character)
    due = timers(context.game, character, context.now) if character.active else ()
    return any(timer.subject not in endless and not (endless and timer.kind == "midnight") for timer in due)


class Downtime(Action):
    kind = "downtime"
    duration: str | None = None
    """None: until nothing more is due for the player characters, nor for anyone in `plans`."""
    plans: Sequence[Action] = ()
    decisions: Sequence[Action | None] = ()
    """One for each danger in turn: None rolls it, an action is done first. With none left, time stops there."""
    through: bool = False
    """Roll every danger."""

    def apply(self, context: CampaignContext) -> None:
        mark = len(context.events)
        for plan in self.plans:
            plan.apply(context)
        planned = scheduler.settle(context, mark)
        party = [c for c in context.world.characters.values() if not c.npc or c.id in planned]

        def fit() -> bool:
            return not any(_is_mending(context, character) for character in party)

        if not self.duration and fit():
            for character in party:
                for condition in _endless(character):
                    message = _("Time alone will not end this for {name}: {condition}. End it, or give a duration.")
                    label = condition_name(context.game, condition.key, condition.label)
                    raise Refused(message.format(name=character.name, condition=label), field="duration")
            raise Refused(_("Nobody in the party has anything left to recover: give a duration."), field="duration")
        start = context.now
        duration = context.duration(self.duration) if self.duration else None
        until = start + (duration.seconds if duration else LONGEST_RECOVERY)
        done = None if self.duration else fit
        context.danger = scheduler.advance(context, until, None if self.through else 0, done, routine=True)
        for decision in self.decisions:
            if context.danger is None:
                break
            if decision:
                decision.apply(context)
            context.danger = scheduler.advance(context, until, 0 if decision else 1, done, routine=True)
        rolls = duration.rolls if duration else []
        context.record(TimePassed(context.now - start, round=None, stopped=context.danger is not None), rolls=rolls)
        context.move_last_event(mark, at=start)

    def request(self) -> dict[str, Any]:
        nested = {
            name: [action and [action.kind, action.request()] for action in getattr(self, name)]
            for name in ("plans", "decisions")
        }
        return {"duration": self.duration, "through": self.through} | nested

    @classmethod
    def from_request(cls, request: dict[str, Any]) -> Action:
        nested: dict[str, Any] = {
            name: [one and load_action(*one) for one in request[name]] for name in ("plans", "decisions")
        }
        return cls(**request | nested)

    def rerolled(self) -> Action:
        return self.changed(decisions=())

    def replayed(self, events: Sequence[Event]) -> Action:
        """It lasts as long as it did, through whatever dangers are new."""
        if not (seconds := time_taken(events)):
            return self
        return self.changed(duration=f"{seconds}s", decisions=[*self.decisions, *[None] * limits.EVENTS])
