"""Fights and their turns."""

from collections.abc import Sequence
from typing import Annotated

from sequelae.campaign.actions.base import Action, NothingChanged, Number, Proposal
from sequelae.campaign.actions.inputs import CharacterOption, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.actions.time import NextRound, WaitForMoment
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits, scheduler, turns, vitals
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.events.fights import FightEnded, FightStarted, MovedInOrder, PartyMember, TurnBegan
from sequelae.rules.fields import NumberField
from sequelae.rules.state import Slot
from sequelae.rules.world import Turns

PLACES = NumberField("places", N_("Places"), required=True, minimum=-limits.NUMBER)


def _require_fight(context: CampaignContext) -> None:
    if context.world.fight_started_at is None:
        raise Refused(_("No fight is going on."))


class StartFight(Action):
    """Start a fight, at round 1."""

    kind = "start-fight"
    needs = "turns"
    command = CommandLine(
        "fight start", Topic.FIGHTS, N_("Start a fight, at round 1."), group_help=N_("Start or end a fight.")
    )

    def apply(self, context: CampaignContext) -> None:
        if context.world.fight_started_at is not None:
            raise Refused(_("A fight is already going on."))
        context.world.fight_started_at = context.now
        party = tuple(
            PartyMember(character.id, character.name)
            for character in context.world.on_table
            if not character.npc and turns.can_act(character)
        )
        context.record(FightStarted(party))


class EndFight(Action):
    """End the fight, and retire the NPCs who are out or dead and anyone in `leaving`. Wounds and timers carry on."""

    kind = "end-fight"
    command = CommandLine("fight end", Topic.FIGHTS, N_("End the fight. NPCs who are out or dead are retired."))

    leaving: Annotated[
        Sequence[Ref], CharacterOption(N_("Leaving"), N_("Someone else who leaves with it. Repeatable."), "--retire")
    ] = ()

    def apply(self, context: CampaignContext) -> None:
        _require_fight(context)
        world = context.world
        leaving = {context.character(ref).id for ref in self.leaving}
        context.record(FightEnded(turns.round_number(context.game, world) or 0))
        world.fight_started_at = None
        world.turns = Turns()
        for character in world.characters.values():
            character.initiative = None
            if context.game.crisis.comes_with_the_turn and character.crisis_due_at is not None:
                # Their next turn will not come, so the roll that it would have brought is one round away.
                character.crisis_due_at = min(character.crisis_due_at, context.now + context.game.tables.round_seconds)
        for character in world.on_table:
            if character.id in leaving or (character.npc and not character.active):
                vitals.set_presence(context, character, "retired")


class NextTurn(WaitForMoment):
    """Go to the next turn or, after the last one, to the next round."""

    kind = "turn"
    needs = "turns"
    command = CommandLine(
        "turn", Topic.FIGHTS, N_("Go to the next turn, or to the next round after the last. It stops as advance does.")
    )
    players = "by request"

    to: Slot | None = None
    """The turn to go to, if it is not the next one."""

    def apply(self, context: CampaignContext) -> None:
        _require_fight(context)
        game = context.game
        world = context.world
        following = turns.to_come(game, world)[1:2] if self.to is None else [(self.to[0], self.to[1])]
        if not following:
            self._finish_round(context)
        elif following[0] in turns.order(game, world) and not self._stops_before(context, following[0]):
            turns.give_turn(game, world, following[0])
            if not scheduler.pass_over_lost_turns(context):
                scheduler.record_turn(context, following[0])

    def _stops_before(self, context: CampaignContext, slot: Slot | None) -> bool:
        """Stop at a turn that could kill a player character on the way to a turn or to the round's end, if any.

        Return whether it has stopped, there or with someone whom an earlier roll has brought round.
        """
        game = context.game
        world = context.world
        was_paused_at = turns.paused_at(game, world)
        mark = len(context.events)
        context.danger = scheduler.pause_before_deadly_turn(context, self.risks, turns.before(game, world, slot))
        paused = turns.paused_at(game, world)
        if not (context.danger and paused):
            return len(context.events) > mark
        if paused == was_paused_at:
            context.record(TimePassed(0, None, stopped=True))
        else:
            scheduler.record_turn(context, paused)
        return True

    def _finish_round(self, context: CampaignContext) -> None:
        """Make the crisis rolls that are left in this round, then start the next unless one brings someone round."""
        game = context.game
        world = context.world
        risks = self.risks
        if game.crisis.comes_with_the_turn:
            if self._stops_before(context, None):
                return
            if risks:
                risks -= len(scheduler.deadly_turns(context, turns.before(game, world, None)))
            turns.end_round(game, world)
            if scheduler.pass_over_lost_turns(context):
                return
        NextRound(risks).apply(context)

    def replayed(self, events: Sequence[Event]) -> Action:
        """Return an action that gives the turn to the same character as before.

        This holds even if a character who was down the first time could now act earlier.
        """
        have_rolled = set()
        for event in events:
            if isinstance(event, TimePassed):
                return super().replayed(events)
            if isinstance(event, TurnBegan) and event.character not in have_rolled:
                return NextTurn(risks=None, to=(event.character or 0, event.action))
            have_rolled.add(event.character)
        return NextTurn(risks=None)  # The turn went to someone whom their crisis roll brought round.

    def propose(self, context: CampaignContext) -> Proposal:
        """Check a player's request to end a turn, which must be their own character's turn."""
        _require_fight(context)
        acting = context.world.characters.get(context.whose_turn or 0)
        if acting is None or not context.viewer.owns(acting):
            raise Refused(_("It is not your turn."))
        return Proposal(acting, NextTurn())

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        return _("{name} ends their turn").format(name=context.seen_name(proposer)), ""


class MoveInOrder(Action):
    """Move a character in the order of turns, until the end of the fight."""

    kind = "move"
    needs = "turns"
    command = CommandLine("move", Topic.FIGHTS, N_("Move someone in the order of turns, until the end of the fight."))

    character: Annotated[Ref, Subject()]
    places: Annotated[Number, Option(PLACES, N_("How many places later; if negative, sooner."))]

    def apply(self, context: CampaignContext) -> None:
        character = context.active(self.character)
        places = PLACES.require(self.places)
        before = turns.to_come(context.game, context.world)[:1]
        if not turns.move(context.game, context.world, character, places):
            raise NothingChanged()
        context.record(MovedInOrder(later=places > 0), character)
        if scheduler.pass_over_lost_turns(context):
            return
        after = turns.to_come(context.game, context.world)[:1]
        if after and after != before:
            scheduler.record_turn(context, after[0])
