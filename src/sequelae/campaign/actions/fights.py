"""Fights and their turns."""

from collections.abc import Sequence

from sequelae.campaign.actions.base import Action, NothingChanged, Number
from sequelae.campaign.actions.time import NextRound, Wait
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits, turns, vitals
from sequelae.rules.events import Event
from sequelae.rules.events.fights import FightEnded, FightStarted, MovedInOrder, TurnBegan
from sequelae.rules.fields import NumberField
from sequelae.rules.state import Slot, Turns

PLACES = NumberField("places", N_("Places"), required=True, minimum=-limits.NUMBER)


def _require_fight(context: CampaignContext) -> None:
    if context.world.fight_started_at is None:
        raise Refused(_("No fight is going on."))


def _record_turn(context: CampaignContext, slot: Slot) -> None:
    character_id, action = slot
    context.record(TurnBegan(action), context.world.characters[character_id])


class StartFight(Action):
    kind = "start-fight"

    def apply(self, context: CampaignContext) -> None:
        if context.world.fight_started_at is not None:
            raise Refused(_("A fight is already going on."))
        context.world.fight_started_at = context.now
        context.record(FightStarted())


class EndFight(Action):
    """Wounds and timers carry on. NPCs who are out or dead are retired, and so are those who are `leaving`."""

    kind = "end-fight"
    leaving: Sequence[Ref] = ()

    def apply(self, context: CampaignContext) -> None:
        _require_fight(context)
        world, leaving = context.world, {context.character(ref).id for ref in self.leaving}
        context.record(FightEnded(turns.round_number(context.game, world) or 0))
        world.fight_started_at, world.turns = None, Turns()
        for character in world.on_table:
            if character.id in leaving or (character.npc and not character.active):
                vitals.set_presence(context, character, "retired")


class NextTurn(Wait):
    """After the last turn comes the next round."""

    kind = "turn"
    risks: int | None = 0
    to: Slot | None = None
    """Whose turn it is to be, if not the next one's."""

    def apply(self, context: CampaignContext) -> None:
        _require_fight(context)
        game, world = context.game, context.world
        following = turns.to_come(game, world)[1:2] if self.to is None else [(self.to[0], self.to[1])]
        if not following:
            NextRound(self.risks).apply(context)
        elif following[0] in turns.order(game, world):
            turns.give_turn(game, world, following[0])
            _record_turn(context, following[0])

    def replayed(self, events: Sequence[Event]) -> Action:
        """The turn goes to the same character, even if someone who was down could now act before them."""
        first = events[0]
        return (
            NextTurn(to=(first.character or 0, first.action))
            if isinstance(first, TurnBegan)
            else super().replayed(events)
        )


class MoveInOrder(Action):
    """It holds until the end of the fight."""

    kind = "move"
    character: Ref
    places: Number
    """Later if positive."""

    def apply(self, context: CampaignContext) -> None:
        character, places = context.active(self.character), PLACES.require(self.places)
        before = turns.to_come(context.game, context.world)[:1]
        if not turns.move(context.game, context.world, character, places):
            raise NothingChanged()
        context.record(MovedInOrder(later=places > 0), character)
        after = turns.to_come(context.game, context.world)[:1]
        if after and after != before:
            _record_turn(context, after[0])
