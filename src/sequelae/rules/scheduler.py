"""Passing time: what is due, in what order, and when to stop for the GM."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from itertools import count

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import care, conditions, hazards, initiative, limits, notes, remedies, tracks, turns, vitals, wounds
from sequelae.rules.context import RulesContext
from sequelae.rules.events.care import CareEnded, PointsRecovered
from sequelae.rules.events.fights import TurnBegan
from sequelae.rules.events.tracks import TrackChanged
from sequelae.rules.game import Game
from sequelae.rules.questions import PlayerRollNeeded
from sequelae.rules.state import Character, Condition, Exposure, Incubation, Slot, Wound
from sequelae.rules.timers import Timer, midnight_gain, next_due, timers
from sequelae.rules.wording.descriptions import complication_name, condition_name
from sequelae.rules.wording.phrases import counted_points, with_commas
from sequelae.value import Value, replace

ONLY_AT_A_TURN = -1
"""The `risks` of a wait that goes through every dangerous timer, but not through a deadly turn of its last round."""


class Danger(Value):
    """A moment at which a player character could die, and before which a wait has stopped."""

    at: int
    """The time of the danger. It is the present time if the danger comes with the character's turn."""
    character: int
    name: str
    reason: str


def settle(context: RulesContext, since: int = 0) -> set[int]:
    """Finish an action whose events start at index `since`, and return the ids of the characters whom they name."""
    if context.sees_everyone:
        initiative.roll_for_newcomers(context)
        if context.game.crisis.comes_with_the_turn:
            _retime(context, since)  # The action may have ended a crisis, or put the acting character out of the fight.
        pass_over_lost_turns(context)
        for character in context.world.characters.values():
            _end_with_the_turn(context, character)
    return _retime(context, since)


def record_turn(context: RulesContext, slot: Slot) -> None:
    """Record that the present turn has begun."""
    character_id, action = slot
    awaits_roll = turns.paused_at(context.game, context.world) == slot
    context.record(TurnBegan(action, awaits_roll), context.world.characters[character_id])


def pass_over_lost_turns(context: RulesContext) -> bool:
    """Give the turn to the next who can take it, and make the crisis rolls of those who are passed over.

    The turn stops with a player character whom that roll could kill. Return whether it has stopped so, or has gone
    back to someone whom their roll has brought round.
    """
    game = context.game
    world = context.world
    mark = len(context.events)
    if danger := pause_before_deadly_turn(context, 0):
        record_turn(context, (danger.character, 0))
    if len(context.events) > mark:
        return True
    turns.hold(game, world)
    return game.crisis.comes_with_the_turn and _roll_for_passed_turns(context)


def _roll_for_passed_turns(context: RulesContext) -> bool:
    """Make the crisis rolls of the turns that were passed over, in their order.

    The first roll that brings someone round gives them their turn, and the later rolls wait. Return whether one has.
    """
    game = context.game
    world = context.world
    for slot in turns.over(game, world):
        character = world.characters[slot[0]]
        if character.active and turns.owes_crisis_roll(game, world, character):
            character.crisis_due_at = turns.next_round_at(game, world) + game.tables.round_seconds
            context.narrate(character, _(game.crisis.state), afresh=True)
            game.crisis.resolve(context, character)
            if turns.can_take(world, slot):
                turns.give_back(game, world, slot)
                record_turn(context, slot)
                return True
    return False


def _end_with_the_turn(context: RulesContext, character: Character) -> None:
    """End the wounds and conditions that last a number of rounds, if their last turn or the fight is over."""
    if not character.active or not (character.conditions or character.wounds):
        return
    mark = len(context.events)
    was_well = _is_well(context.game, character)
    context.game.wounds.heal_with_the_turn(context, character)
    conditions.end_with_the_turn(context, character)
    if not was_well and len(context.events) > mark:
        _discharge(context, character)


def _retime(context: RulesContext, since: int = 0) -> set[int]:
    """Update the timers of everyone who is named in the events from index `since` on, and return their ids."""
    touched = {event.character for event in context.events[since:] if event.character is not None}
    for character_id in sorted(touched):
        character = context.world.characters.get(character_id)
        if character and character.active:
            context.game.sheet.settle(context, character)
        if character and character.active:
            wounds.retime(context, character)
            vitals.update_waking(context, character)
    return touched


def deadly_turns(context: RulesContext, slots: Iterable[Slot]) -> list[tuple[Slot, Danger]]:
    """Return those of the turns that bring a crisis roll which could kill a player character."""
    found = []
    for slot in slots:
        character = context.world.characters[slot[0]]
        is_owed = character.active and turns.owes_crisis_roll(context.game, context.world, character)
        if is_owed and not character.npc and (reason := context.game.crisis.threat(context, character)):
            found.append((slot, Danger(context.now, character.id, character.name, reason)))
    return found


def pause_before_deadly_turn(
    context: RulesContext, risks: int | None, passed: Sequence[Slot] | None = None
) -> Danger | None:
    """Give the turn to a player character whose crisis could kill them if these turns were `passed` over, if any.

    By default, they are the turns before the first that can be taken. `risks` is the number of such characters to go
    past, or None for all of them. The rolls of the earlier turns are made first. If one of them brings someone round,
    it is their turn, and no danger is returned.
    """
    game = context.game
    world = context.world
    if risks is None or not game.crisis.comes_with_the_turn:
        return None
    if passed is None:
        coming = turns.to_come(game, world)
        passed = turns.before(game, world, coming[0]) if coming else []
    for slot, danger in deadly_turns(context, passed)[max(0, risks) :]:
        turns.give_turn(game, world, slot)
        return None if _roll_for_passed_turns(context) else danger
    return None


def next_moment(context: RulesContext) -> int | None:
    """Return the time of the earliest timer of any character or the earliest note, or None if nothing is due."""
    moments = [next_due(context.game, character, context.now) for character in context.world.characters.values()]
    moments.append(notes.next_due(context.world))
    return min((moment for moment in moments if moment is not None), default=None)


def advance(
    context: RulesContext,
    until: int,
    risks: int | None = None,
    done: Callable[[], bool] | None = None,
    *,
    routine: bool = False,
) -> Danger | None:
    """Advance the clock to `until`, or until `done` returns true, resolving each timer that runs out.

    `risks` is the number of moments to play through at which a player character could die. None means no limit. The
    clock stops one second before the next such moment, and that moment is returned. A deadly turn at the start of the
    last round counts as such a moment. If `routine` is true, players are asked only for the rolls that could kill their
    characters. Notes that fall due on the way are reported.
    """
    characters = context.world.characters
    queue: list[tuple[int, int]] = []
    steps = count(1)  # A loss from someone who has no point left records no event.

    def plan(character: Character) -> None:
        if (moment := next_due(context.game, character, context.now)) is not None:
            heapq.heappush(queue, (moment, character.id))

    _retime(context)
    coming_notes = notes.coming(context.world)

    def move_clock(moment: int) -> None:
        while coming_notes and (coming_notes[0].due_at or 0) <= moment:
            notes.fall_due(context, coming_notes.pop(0))
        context.world.clock = moment

    for character in characters.values():
        if character.active:
            wounds.count_neglect(context, character)
        plan(character)
    while queue and queue[0][0] <= until:
        moment = queue[0][0]
        waiting = set()
        while queue and queue[0][0] == moment:
            waiting.add(heapq.heappop(queue)[1])
        # An entry is stale if that character's timers have moved since it was queued.
        due = [
            characters[key]
            for key in _in_rolling_order(context, waiting)
            if next_due(context.game, characters[key], context.now) == moment
        ]
        if not due:
            continue
        if risks is not None and (danger := _first_danger(context, due, moment)):
            if risks == 0:
                move_clock(moment - 1)
                return pause_before_deadly_turn(context, 0) or danger
            risks -= 1
        move_clock(moment)
        touched = {character.id for character in due}
        for character in due:
            touched |= _resolve_with_players(context, character, routine=routine or context.is_routine)
        if max(len(context.events), next(steps)) > limits.EVENTS:
            message = _("More than {limit} things would happen in that time. Wait in shorter steps.")
            raise Refused(message.format(limit=limits.EVENTS), field="duration")
        if done and done():
            return None
        for key in touched:
            plan(characters[key])
    move_clock(until)
    danger = pause_before_deadly_turn(context, risks)
    if context.game.crisis.comes_with_the_turn and context.sees_everyone:
        turns.hold(context.game, context.world)  # The GM has agreed to the rolls of those who are passed over.
    return danger


def _in_rolling_order(context: RulesContext, waiting: set[int]) -> list[int]:
    """Sort the ids of those whose timers run out together. Rolls that come with turns keep the order of the fight."""
    is_by_turn = context.game.crisis.comes_with_the_turn and context.world.fight_started_at is not None
    order = turns.order(context.game, context.world) if is_by_turn and len(waiting) > 1 else []
    places = {character_id: place for place, (character_id, _action) in enumerate(order)}
    return sorted(waiting, key=lambda key: (places.get(key, len(order)), key))


def step(context: RulesContext, character: Character, moment: int) -> None:
    """Resolve one character's next moment. This is a fast `advance`, for a world in which nobody else has timers."""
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
    """Return why the timers that run out at that second could kill the character, or None if they cannot."""
    game = context.game
    if character.crisis_due_at == at and (reason := game.crisis.threat(context, character)):
        return reason
    # The game judges their wounds with the points that their conditions would leave.
    loss = conditions.loss_at(character, at) if game.sheet.dies_without_points else 0
    if loss and loss >= character.points:
        message = _("the next loss is {loss}, with only {points} left")
        return message.format(loss=counted_points(loss, game), points=character.points)
    return game.wounds.danger(context, replace(character, points=character.points - loss) if loss else character, at)


def _resolve(context: RulesContext, character: Character) -> set[int]:
    """Resolve a character's timers that are due now, and return the ids of everyone who was affected."""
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
    return not character.open_wounds and not losing and not tracks.is_hurt(game, character)


def _discharge(context: RulesContext, character: Character) -> None:
    """End a plan that has a doctor or a price, if the patient has just recovered. It does not restart later."""
    game = context.game
    plan = character.care
    if character.active and (plan.has_doctor or plan.cost or plan.place) and _is_well(game, character):
        character.care = game.care.default()
        context.record(CareEnded(), character, rule="rule.care_ends")


def _run_out(context: RulesContext, character: Character, timer: Timer) -> None:
    """Do what happens when a timer runs out."""
    game = context.game
    match timer.kind, timer.subject:
        case "strike", Exposure() as exposure:
            context.narrate(character, _(game.exposures.types[exposure.type].state), afresh=True)
            hazards.strike(context, character, exposure)
        case "treatment", _:
            context.narrate(character, _("aid ends"), afresh=True)
            game.aid.end_treatment(context, character)
        case "wound", Wound() as wound:
            words = with_commas(game.anatomy.label(wound.location), game.wounds.outlook(character, wound).severity)
            context.narrate(character, words, afresh=True)
            game.wounds.resolve(context, character, wound)
        case "condition-loss", Condition() as condition:
            context.narrate(character, condition_name(game, condition.key, condition.label), afresh=True)
            conditions.take_loss(context, character, condition)
            if condition.secret:
                context.end_narration(character)  # The next die may be asked of a player.
        case "condition-end", Condition() as condition:
            conditions.run_out(context, character, condition)
        case "onset", Incubation() as incubation:
            conditions.break_out(context, character, incubation)
        case "remedy", Wound() as wound:
            context.narrate(
                character, complication_name(game, wound.complication or "", wound.complication_text), afresh=True
            )
            remedies.doctor_tries(context, character, wound)
        case "neglect", Wound() as wound:
            remedies.make_grave(context, character, wound, "neglect")
        case "bill", _:
            care.pay(context, character)
        case "crisis", _:
            if game.crisis.comes_with_the_turn:
                # Only someone whose crisis began before the fight has a timer that runs out within a round.
                rounds = 1 if turns.seconds_into_round(game, context.world) else 0
                character.crisis_due_at = turns.next_round_at(game, context.world) + rounds * game.tables.round_seconds
            context.narrate(character, _(game.crisis.state), afresh=True)
            game.crisis.resolve(context, character)
        case "waking", _:
            vitals.wake(context, character)
        case "track", _ if due := game.sheet.gain_at_midnight(character):
            key, amount = due
            context.record(TrackChanged(key, tracks.change(game, character, key, amount)), character)
        case "midnight", _ if game.care.recovers_tonight(context, character):
            gain = midnight_gain(game, character)
            tracks.change(game, character, tracks.POINTS, gain)
            character.shortfall = 0
            maximum = game.sheet.max_points(character)
            context.record(PointsRecovered(gain, character.points, maximum), character, rule="recovery")
