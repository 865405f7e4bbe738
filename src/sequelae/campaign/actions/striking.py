"""Striking out one old action. The later actions are played again, with the dice that they had."""

from collections import defaultdict
from dataclasses import dataclass, fields

from sequelae.campaign.actions.base import Action, NothingChanged, Number, load_action
from sequelae.campaign.actions.renumbering import Renumbering, moved
from sequelae.campaign.actions.sessions import StartSession
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits, scheduler
from sequelae.rules.dice import Roll
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import Move, Rerolled, StruckOut
from sequelae.rules.events.sequelae import SequelaGained
from sequelae.rules.fields import NumberField, line_field
from sequelae.rules.game import Game
from sequelae.rules.questions import Answers
from sequelae.rules.state import Character
from sequelae.rules.world import World
from sequelae.store import journal, striking
from sequelae.store.journal import RecordedAction
from sequelae.value import replace

ACTION_ID = NumberField("action", N_("Action"), required=True, minimum=1, maximum=limits.SEED)
STRIKING_REASON = line_field("reason", N_("Reason"))
# A wound's place among its owner's follows from its id, so rows of these tables get new ids.
_NUMBERED = ("wounds", "sequelae")


class Impossible(Refused):
    """The refusal to strike out an action, because a later action would become impossible.

    `Campaign` adds the description of that later action to the message.
    """

    def __init__(self, action: int, headline: Event, cause: Refused) -> None:
        super().__init__(str(cause), field="action")
        self.action = action
        self.headline = headline


@dataclass(kw_only=True)
class _Replay(CampaignContext):
    """The context in which one action is played again."""

    old: list[Event]
    made: dict[str, list[int]]
    """The ids that the action first gave to new rows, by table. Later actions name those rows by these ids."""
    numbers: Renumbering
    strikings: list[list[Move]]
    """The changes to wound and sequela numbers since the action was first done, with one list per struck action.

    The stored action still holds the original numbers.
    """

    def number(self, field: NumberField, character: Character, raw: object) -> int | None:
        if (number := field.parse(raw)) is None:
            return None
        return moved(field.key, character, number, [*self.strikings, self.numbers.so_far(self.old, self.events)])

    def new_id(self, table: str) -> int:
        return self.made[table].pop(0) if table not in _NUMBERED and self.made.get(table) else super().new_id(table)


def _answers(game: Game, events: list[Event]) -> Answers:
    """Return the rolls and the decisions that these events hold, so that a replay can use them again."""
    earlier: dict[tuple[int, str], list[Roll]] = defaultdict(list)
    for event in events:
        for roll in event.rolls:
            earlier[event.character or 0, roll.purpose].append(roll)
    severed = {key for key, row in game.tables.sequelae.items() if row.role == "severed"}
    agreed = (
        (event.character or 0, topic)
        for event in events
        for topic in ("", event.kind)
        if event.gm_agreed or (isinstance(event, SequelaGained) and event.key in severed)
    )
    return Answers(earlier=earlier, agreed=frozenset(agreed))


def _keep_dice(before: World, after: World) -> None:
    """Stop the dice counters from going backwards, so that the next rolls do not repeat rolls already seen."""
    after.attacks = max(before.attacks, after.attacks)
    for key in before.characters.keys() & after.characters.keys():
        old = before.characters[key]
        new = after.characters[key]
        new.dice_key = old.dice_key
        new.dice_counts |= {name: max(count, new.dice_counts.get(name, 0)) for name, count in old.dice_counts.items()}


def can_be_struck(action: RecordedAction) -> bool:
    """Return whether an action is of a kind that may be struck out."""
    return action.kind not in ("new", StartSession.kind, StrikeOut.kind)


def _events(context: CampaignContext, action: RecordedAction) -> list[Event]:
    return [recorded.event for recorded in journal.events_of(context.loader.connection, action.id)]


def _strikings(context: CampaignContext, actions: list[RecordedAction]) -> dict[int, StruckOut]:
    """Return the event of each striking-out among these actions, by the action's id."""
    headlines = {action.id: _events(context, action)[0] for action in actions if action.kind == StrikeOut.kind}
    return {key: event for key, event in headlines.items() if isinstance(event, StruckOut)}


class StrikeOut(Action):
    """Strike out an action of the current game session or downtime. Earlier sessions and downtimes never change."""

    kind = "void"
    action: Number
    reason: str = ""

    def _since(self, context: CampaignContext, first: int) -> tuple[int, list[RecordedAction]]:
        """Return the id of the first action to replay, and all the actions from that one on.

        If one of those actions struck out an even older action, the replay starts where that earlier replay started.
        """
        actions = striking.period_actions(context.loader.connection, context.world, first=first)[::-1]
        earliest = min((event.replayed_from for event in _strikings(context, actions).values()), default=first)
        return self._since(context, earliest) if earliest < first else (first, actions)

    def apply(self, context: CampaignContext) -> None:
        number = ACTION_ID.require(self.action)
        reason = STRIKING_REASON.require(self.reason)
        first, actions = self._since(context, number)
        struck = next((action for action in actions if action.id == number), None)
        if struck is None:
            message = _("No action #{number} stands in the running game session or downtime. “log” gives their ids.")
            raise Refused(message.format(number=number), field="action")
        if not can_be_struck(struck) or not (told := _events(context, struck)):
            raise Refused(_("Action #{number} cannot be struck out.").format(number=number), field="action")

        made = striking.rewind(context.loader, first, context.game.wound_type)
        present = context.world
        context.world = context.loader.world
        if context.world.overrides != present.overrides:
            context.game = type(context.game)(context.game.base, context.world.overrides)
        numbers = Renumbering(context.world)
        earlier = {key: event.moves for key, event in _strikings(context, actions).items()}
        replayed: dict[int, list[Event]] = {}
        for action in actions:
            if action.kind != self.kind and (old := _events(context, action)):
                if action is not struck:
                    since = [moves for key, moves in earlier.items() if key > action.id]
                    replayed[action.id] = _replay(context, action, old, made[action.id], numbers, since)
                numbers.follow(old, replayed.get(action.id, []))
        _keep_dice(present, context.world)
        context.striking = striking.Striking(number, replayed)
        context.record(StruckOut(number, first, told[0], reason, numbers.moves), secret=True)


def _replay(
    context: CampaignContext,
    recorded: RecordedAction,
    old: list[Event],
    made: dict[str, list[int]],
    numbers: Renumbering,
    strikings: list[list[Move]],
) -> list[Event]:
    """Play one recorded action again, and return the events that it causes now."""
    fresh = replace(context, events=[], warnings=[], dice=context.dice.again(_answers(context.game, old)))
    shared = {item.name: getattr(fresh, item.name) for item in fields(fresh) if item.init}
    replay = _Replay(**shared, old=old, made=made, numbers=numbers, strikings=strikings)
    try:
        load_action(recorded.kind, recorded.request).replayed(old).apply(replay)
        scheduler.settle(replay)
    except NothingChanged:  # What the action was meant to bring about is already true.
        return []
    except Refused as refusal:
        raise Impossible(recorded.id, old[0], refusal) from refusal
    context.game = replay.game
    return replay.events + [event for event in old if isinstance(event, Rerolled)]
