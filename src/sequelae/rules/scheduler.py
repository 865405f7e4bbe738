"""Passing time: what is due, in what order, and when to stop for the GM."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import hazards, limits, vitals, wounds
from sequelae.rules.clock import DAY, next_midnight
from sequelae.rules.context import RulesContext
from sequelae.rules.game import AnyGame
from sequelae.rules.state import Character


@dataclass(frozen=True)
class Danger:
    """What a wait stopped short of."""

    at: int
    character: int
    name: str
    reason: str


def settle(context: RulesContext, since: int = 0) -> set[int]:
    """Bring the timers of everyone named in the events from that index on in line with their state."""
    touched = {event.character for event in context.events[since:] if event.character is not None}
    for character_id in sorted(touched):
        character = context.world.characters[character_id]
        if character.active:
            wounds.retime(context, character)
            vitals.update_waking(context, character)
    return touched


def midnight_gain(game: AnyGame, character: Character) -> int:
    if character.has_unstable_wound:
        return 0
    return max(0, min(game.recovery(character), game.max_points(character) - character.points))


def _deadlines(game: AnyGame, character: Character, now: int) -> Iterator[int | None]:
    yield from (exposure.due_at for exposure in character.exposures)
    yield from (wound.due_at for wound in character.wounds)
    yield character.treatment.ends_at if character.treatment else None
    yield character.heart_fails_at
    yield character.wakes_at
    if midnight_gain(game, character):
        yield next_midnight(now)


def next_due(game: AnyGame, character: Character, now: int) -> int | None:
    if not character.active:
        return None
    return min((moment for moment in _deadlines(game, character, now) if moment is not None), default=None)


def next_moment(context: RulesContext) -> int | None:
    moments = (next_due(context.game, character, context.now) for character in context.world.characters.values())
    return min((moment for moment in moments if moment is not None), default=None)


def advance(
    context: RulesContext, until: int, risks: int | None = None, done: Callable[[], bool] | None = None
) -> Danger | None:
    """Resolve everything due up to `until`, or until `done` says so.

    It goes through `risks` seconds at which a player character could die (None: all of them), then stops a second
    before the next one.
    """
    characters = context.world.characters
    queue: list[tuple[int, int]] = []

    def plan(character: Character) -> None:
        if (moment := next_due(context.game, character, context.now)) is not None:
            heapq.heappush(queue, (moment, character.id))

    settle(context)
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
            touched |= _resolve(context, character)
        if len(context.events) > limits.EVENTS:
            message = _("More than {limit} things would happen in that time. Wait in shorter steps.")
            raise Refused(message.format(limit=limits.EVENTS), field="duration")
        if done and done():
            return None
        for key in touched:
            plan(characters[key])
    context.world.clock = until
    return None


def _first_danger(context: RulesContext, due: list[Character], at: int) -> Danger | None:
    for character in due:
        if character.npc:
            continue
        stopped = _("the heart has been stopped too long") if character.heart_fails_at == at else None
        if reason := stopped or context.game.danger(context, character, at):
            return Danger(at, character.id, character.name, reason)
    return None


def _resolve(context: RulesContext, character: Character) -> set[int]:
    """Play one character's second, and return whom it touched."""
    touched: set[int] = set()
    mark = len(context.events)
    for _step in _steps(context, character):
        touched |= settle(context, mark)
        mark = len(context.events)
        if not character.active:
            break
    return touched


def _steps(context: RulesContext, character: Character) -> Iterator[None]:
    """Resolve what is due now, in the rules' order, pausing after each thing."""
    now = context.now
    for exposure in list(character.exposures):
        if exposure.due_at == now:
            hazards.strike(context, character, exposure)
            yield
    if character.treatment and character.treatment.ends_at == now:
        context.game.end_treatment(context, character)
        yield
    for wound in character.open_wounds:
        if wound.due_at == now:
            context.game.resolve_wound(context, character, wound)
            yield
    if character.heart_fails_at == now:
        vitals.kill(context, character, "heart")
        yield
    if character.wakes_at == now:
        vitals.wake(context, character)
        yield
    if now % DAY == 0 and (gain := midnight_gain(context.game, character)):
        character.points += gain
        maximum = context.game.max_points(character)
        context.record("recovered", character, rule="recovery", gain=gain, points=character.points, maximum=maximum)
        yield
