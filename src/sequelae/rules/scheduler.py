"""Passing time: what is due, in what order, and when to stop for the GM."""

import heapq
from collections.abc import Callable
from contextlib import nullcontext
from itertools import count

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import conditions, hazards, limits, turns, vitals, wounds
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import PlayerRollNeeded
from sequelae.rules.events.care import CareEnded, PointsRecovered
from sequelae.rules.game import Game
from sequelae.rules.state import Character
from sequelae.rules.timers import Timer, midnight_gain, next_due, timers
from sequelae.rules.wording.descriptions import condition_name
from sequelae.rules.wording.phrases import counted_points
from sequelae.value import Value, replace


class Danger(Value):
    """What a wait stopped short of."""

    at: int
    character: int
    name: str
    reason: str


def settle(context: RulesContext, since: int = 0) -> set[int]:
    """Finish an action whose events start at that index, and return the ids of the characters whom they name."""
    if context.sees_everyone:
        turns.hold(context.game, context.world)
        for character in context.world.characters.values():
            _end_with_the_turn(context, character)
    return _retime(context, since)


def _end_with_the_turn(context: RulesContext, character: Character) -> None:
    """End what lasts a number of rounds, if its place in the order of turns has come or the fight is over."""
    if not character.active or not (character.conditions or character.wounds):
        return
    mark = len(context.events)
    was_well = _is_well(context.game, character)
    context.game.heal_with_the_turn(context, character)
    conditions.end_with_the_turn(context, character)
    if not was_well and len(context.events) > mark:
        _discharge(context, character)


def _retime(context: RulesContext, since: int = 0) -> set[int]:
    """Bring the timers of everyone named in the events from that index on in line with their state."""
    touched = {event.character for event in context.events[since:] if event.character is not None}
    for character_id in sorted(touched):
        character = context.world.characters.get(character_id)
        if character and character.active:
            wounds.retime(context, character)
            vitals.update_waking(context, character)
    return touched


def next_moment(context: RulesContext) -> int | None:
    moments = (next_due(context.game, character, context.now) for character in context.world.characters.values())
    return min((moment for moment in moments if moment is not None), default=None)


def advance(
    context: RulesContext,
    until: int,
    risks: int | None = None,
    done: Callable[[], bool] | None = None,
    *,
    routine: bool = False,
) -> Danger | None:
    """Resolve everything due up to `until`, or until `done` says so.

    It goes through `risks` seconds at which a player character could die (None: all of them), then stops a second
    before the next one. In `routine` time, players are asked only for the rolls on which their lives hang.
    """
    characters = context.world.characters
    queue: list[tuple[int, int]] = []
    steps = count(1)  # A loss from someone who has no point left records no event.

    def plan(character: Character) -> None:
        if (moment := next_due(context.game, character, context.now)) is not None:
            heapq.heappush(queue, (moment, character.id))

    _retime(context)
    for character in characters.values():
        plan(character)
    while queue and queue[0][0] <= until:
        moment, waiting = queue[0][0], set()
        while queue and queue[0][0] == moment:
            waiting.add(heapq.heappop(queue)[1])
        # An entry is stale if that character's timers have moved since it was queued.
        due = [
            characters[key] for key in sorted(waiting) if next_due(context.game, characters[key], context.now) == moment
        ]
        if not due:
            continue
        if risks is not None and (danger := _first_danger(context, due, moment)):
            if risks == 0:
                context.world.clock = moment - 1
                return danger
            risks -= 1
        context.world.clock = moment
        touched = {character.id for character in due}
        for character in due:
            touched |= _resolve_with_players(context, character, routine=routine)
        if max(len(context.events), next(steps)) > limits.EVENTS:
            message = _("More than {limit} things would happen in that time. Wait in shorter steps.")
            raise Refused(message.format(limit=limits.EVENTS), field="duration")
        if done and done():
            return None
        for key in touched:
            plan(characters[key])
    context.world.clock = until
    return None


def step(context: RulesContext, character: Character, moment: int) -> None:
    """`advance` for a world in which only they have timers, and none before that moment."""
    context.world.clock = moment
    _resolve(context, character)


def _resolve_with_players(context: RulesContext, character: Character, *, routine: bool) -> set[int]:
    if not context.dice.players:
        return _resolve(context, character)
    deadly = not character.npc and bool(threat(context, character, context.now))
    try:
        with context.dice.asking(frozenset()) if routine and not deadly else nullcontext():
            return _resolve(context, character)
    except PlayerRollNeeded as needed:
        needed.deadly |= deadly
        raise


def _first_danger(context: RulesContext, due: list[Character], at: int) -> Danger | None:
    for character in due:
        if not character.npc and (reason := threat(context, character, at)):
            return Danger(at, character.id, character.name, reason)
    return None


def threat(context: RulesContext, character: Character, at: int) -> str | None:
    """Why what falls due for them at that second could kill them, or None if it cannot."""
    game = context.game
    if character.heart_fails_at == at:
        return _("the heart has been stopped too long")
    # The game judges their wounds with the points that their conditions would leave.
    loss = conditions.loss_at(character, at) if game.dies_without_points else 0
    if loss and loss >= character.points:
        message = _("the next loss is {loss}, with only {points} left")
        return message.format(loss=counted_points(loss, game), points=character.points)
    return game.danger(context, replace(character, points=character.points - loss) if loss else character, at)


def _resolve(context: RulesContext, character: Character) -> set[int]:
    """Play one character's second, and return whom it touched."""
    touched: set[int] = set()
    for timer in timers(context.game, character, after=context.now - 1):
        if timer.at == context.now:
            mark = len(context.events)
            was_well = _is_well(context.game, character)
            _run_out(context, character, timer)
            if not was_well:
                _discharge(context, character)
            touched |= _retime(context, mark)
            if not character.active:
                break
    return touched


def _is_well(game: Game, character: Character) -> bool:
    losing = any(condition.loses for condition in character.conditions)
    return not character.open_wounds and not losing and character.points >= game.max_points(character)


def _discharge(context: RulesContext, character: Character) -> None:
    """End a doctor's care if time has just made the patient well. It never resumes by itself."""
    game = context.game
    if character.active and character.care.level in game.doctored_levels and _is_well(game, character):
        character.care = game.default_care()
        context.record(CareEnded(), character, rule="rule.care_ends")


def _run_out(context: RulesContext, character: Character, timer: Timer) -> None:
    game, subject = context.game, timer.subject
    match timer.kind:
        case "strike":
            context.narrate(character, _(game.exposure_types[subject.type].state), afresh=True)
            hazards.strike(context, character, subject)
        case "treatment":
            context.narrate(character, _("aid ends"), afresh=True)
            game.end_treatment(context, character)
        case "wound":
            wound = f"{game.location_label(subject.location)}, {game.outlook(character, subject).severity}"
            context.narrate(character, wound, afresh=True)
            game.resolve_wound(context, character, subject)
        case "condition-loss":
            context.narrate(character, condition_name(game, subject.key, subject.label), afresh=True)
            conditions.take_loss(context, character, subject)
        case "condition-end":
            conditions.run_out(context, character, subject)
        case "heart":
            vitals.kill(context, character, "heart")
        case "waking":
            vitals.wake(context, character)
        case "midnight":
            gain = midnight_gain(game, character)
            character.points, character.shortfall = character.points + gain, 0
            maximum = game.max_points(character)
            context.record(PointsRecovered(gain, character.points, maximum), character, rule="recovery")
