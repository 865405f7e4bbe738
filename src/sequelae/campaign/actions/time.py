"""Passing time, and fights."""

from sequelae.campaign.actions.base import Action
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import scheduler, vitals
from sequelae.rules.clock import parse_duration
from sequelae.rules.game import AnyGame
from sequelae.rules.state import World


def round_number(game: AnyGame, world: World) -> int | None:
    if world.fight_started_at is None:
        return None
    return int((world.clock - world.fight_started_at) // game.tables.round_seconds) + 1


def pass_time(context: CampaignContext, until: int, risks: int | None, *, rounds: bool = False) -> None:
    """Advance, under a headline that says how far time really went."""
    start, mark = context.now, len(context.events)
    context.danger = scheduler.advance(context, until, risks)
    number = round_number(context.game, context.world) if rounds and not context.danger else None
    context.record("waited", seconds=context.now - start, round=number, stopped=context.danger is not None)
    context.move_last_event(mark, at=None if number else start)


class Advance(Action):
    kind = "advance"
    duration: str
    risks: int | None = 0
    """How many seconds at which a player character could die it goes through, before it stops. None: all."""

    def apply(self, context: CampaignContext) -> None:
        pass_time(context, context.now + parse_duration(self.duration, context.game.tables.round_seconds), self.risks)


class AdvanceToNext(Action):
    """Go to the next thing due, and resolve it."""

    kind = "next"
    risks: int | None = None

    def apply(self, context: CampaignContext) -> None:
        moment = scheduler.next_moment(context)
        if moment is None:
            raise Refused(_("Nothing is due for anyone."))
        pass_time(context, moment, self.risks)


class NextRound(Action):
    kind = "round"
    risks: int | None = 0

    def apply(self, context: CampaignContext) -> None:
        length, started = context.game.tables.round_seconds, context.world.fight_started_at
        begun = 0 if started is None else (context.now - started) % length
        pass_time(context, context.now + length - begun, self.risks, rounds=True)


class StartFight(Action):
    kind = "start-fight"

    def apply(self, context: CampaignContext) -> None:
        if context.world.fight_started_at is not None:
            raise Refused(_("A fight is already going on."))
        context.world.fight_started_at = context.now
        context.record("fight-started")


class EndFight(Action):
    """Wounds and timers carry on. NPCs who are out or dead are retired."""

    kind = "end-fight"

    def apply(self, context: CampaignContext) -> None:
        if context.world.fight_started_at is None:
            raise Refused(_("No fight is going on."))
        context.record("fight-ended", rounds=round_number(context.game, context.world))
        context.world.fight_started_at = None
        for character in context.world.characters.values():
            if character.npc and not character.active and character.presence != "retired":
                vitals.set_presence(context, character, "retired")
