"""Whose turn it is in a fight.

The order of a round follows from the sheets. The world keeps only who is acting, who has acted and whom the GM moved.
"""

from sequelae.rules.game import Game
from sequelae.rules.state import Character, Slot
from sequelae.rules.world import Turns, World
from sequelae.value import replace


def round_number(game: Game, world: World) -> int | None:
    """Return the number of the present round, from 1, or None outside a fight."""
    if world.fight_started_at is None:
        return None
    return (world.clock - world.fight_started_at) // game.tables.round_seconds + 1


def seconds_into_round(game: Game, world: World) -> int:
    """Return how many seconds of the present round have passed. Outside a fight, none have."""
    if world.fight_started_at is None:
        return 0
    return (world.clock - world.fight_started_at) % game.tables.round_seconds


def next_round_at(game: Game, world: World) -> int:
    """Return the time at which the next round begins. Outside a fight, that is one round from now."""
    return world.clock + game.tables.round_seconds - seconds_into_round(game, world)


def order(game: Game, world: World) -> list[Slot]:
    """Return every turn of a round in order, including those of characters who cannot act now."""
    initiatives = {
        (character.id, action): initiative
        for character in world.on_table
        for action, initiative in enumerate(game.turns.initiatives(character))
    }
    slots = [slot for slot in world.turns.order if slot in initiatives]
    by_rule = sorted(
        initiatives, key=lambda slot: (slot[1] if game.turns.goes_in_passes else 0, -initiatives[slot], slot)
    )
    if not slots:
        return by_rule
    # A turn that the GM's order lacks goes just after the turn that precedes it by the rules.
    for index, slot in enumerate(by_rule):
        if slot not in slots:
            slots.insert(slots.index(by_rule[index - 1]) + 1 if index else 0, slot)
    return slots


def can_act(character: Character) -> bool:
    return character.able and not character.away


def is_lost(world: World, slot: Slot) -> bool:
    """Return whether a condition costs its victim that turn of the present round.

    A condition whose time is up costs only the turns that it still has to last through.
    """
    if world.fight_started_at is None:
        return False
    return any(
        condition.no_turn and (not condition.overdue or slot in condition.ends_after)
        for condition in world.characters[slot[0]].conditions
    )


def can_take(world: World, slot: Slot) -> bool:
    return can_act(world.characters[slot[0]]) and not is_lost(world, slot)


def _this_round(game: Game, world: World) -> Turns:
    """Return the stored turns of the present round. In a round that has just begun, only the GM's order is kept."""
    number = round_number(game, world) or 0
    return world.turns if world.turns.round == number else Turns(round=number, order=world.turns.order)


def _remaining(game: Game, world: World) -> list[Slot]:
    """Return the turns that are not over, whether or not their owners can act. The present turn stays first."""
    kept = _this_round(game, world)
    done = set(kept.done)
    slots = [slot for slot in order(game, world) if slot not in done]
    expected = set(kept.left)
    # A newcomer who is placed before every turn that was expected has missed this round.
    first_expected = next((index for index, slot in enumerate(slots) if slot in expected), 0)
    return sorted(slots[first_expected:], key=lambda slot: [slot] != kept.left[:1])


def owes_crisis_roll(game: Game, world: World, character: Character) -> bool:
    """Return whether the character's turn in this round brings a roll for their crisis, such as a death save."""
    due_at = character.crisis_due_at
    return game.crisis.comes_with_the_turn and due_at is not None and due_at <= next_round_at(game, world)


def seconds_to_crisis_roll(game: Game, world: World, character: Character) -> int:
    """Return the time to the end of the round that has the character's next turn, which brings their first roll."""
    has_had_turn = (character.id, 0) in (*over(game, world), *to_come(game, world)[:1])
    return next_round_at(game, world) - world.clock + has_had_turn * game.tables.round_seconds


def crisis_roll_at(game: Game, world: World, character: Character) -> int | None:
    """Return the time of a character's next crisis roll, such as a death save.

    In a fight, a roll that comes with their turn is made during the round at whose end its timer would run out.
    """
    due_at = character.crisis_due_at
    if due_at is None or not game.crisis.comes_with_the_turn or world.fight_started_at is None:
        return due_at
    return max(world.clock, due_at - game.tables.round_seconds)


def paused_at(game: Game, world: World) -> Slot | None:
    """Return the present turn if it is that of someone in a crisis, before whose roll a wait has stopped."""
    for slot in _this_round(game, world).left[:1]:
        character = world.characters.get(slot[0])
        if character and character.active and owes_crisis_roll(game, world, character):
            return slot
    return None


def before(game: Game, world: World, slot: Slot | None) -> list[Slot]:
    """Return the turns that are not over and that come before this one, whether or not their owners can act.

    None stands for the end of the round.
    """
    left = _remaining(game, world)
    if slot is None:
        return left
    return left[: left.index(slot)] if slot in left else []


def to_come(game: Game, world: World) -> list[Slot]:
    """Return the turns that can still be taken in this round, the present one first. Outside a fight there are none."""
    if world.fight_started_at is None:
        return []
    paused = paused_at(game, world)
    return [slot for slot in _remaining(game, world) if slot == paused or can_take(world, slot)]


def over(game: Game, world: World) -> list[Slot]:
    """Return the turns of this round that have been taken or missed. Outside a fight there are none."""
    if world.fight_started_at is None:
        return []
    left = set(_remaining(game, world))
    return [slot for slot in order(game, world) if slot not in left]


def any_to_come(game: Game, world: World, slots: list[Slot]) -> bool:
    """Return whether any of those turns is being taken, or is still to come in this round."""
    return bool(slots) and not set(slots).isdisjoint(to_come(game, world))


def any_not_over(game: Game, world: World, slots: list[Slot]) -> bool:
    """Return whether any of those turns has been neither taken nor skipped yet in this round."""
    return world.fight_started_at is not None and not set(slots).isdisjoint(_remaining(game, world))


def _end_all_except(game: Game, world: World, left: list[Slot]) -> None:
    """Record that every turn of this round is over, except those in `left`."""
    kept = _this_round(game, world)
    waiting = set(left)
    done = [slot for slot in dict.fromkeys([*kept.done, *order(game, world)]) if slot not in waiting]
    world.turns = Turns(round=kept.round, done=done, order=kept.order, left=left)


def give_turn(game: Game, world: World, slot: Slot) -> None:
    """Make that turn the present one, ending the present turn and any that are skipped on the way."""
    left = _remaining(game, world)
    later = left[left.index(slot) + 1 :] if slot in left else left[1:]
    _end_all_except(game, world, [slot, *later])


def end_round(game: Game, world: World) -> None:
    """Record that every turn of this round is over."""
    _end_all_except(game, world, [])


def give_back(game: Game, world: World, slot: Slot) -> None:
    """Make a turn that was passed over the present one. Those that were passed over after it are to come again."""
    past = over(game, world)
    skipped = [later for later in past[past.index(slot) + 1 :] if not can_take(world, later)]
    left = [slot, *skipped, *_remaining(game, world)]
    done = [other for other in world.turns.done if other not in left]
    world.turns = replace(world.turns, done=done, left=left)


def hold(game: Game, world: World) -> None:
    """Record whose turn it is, so that a new arrival or a change of initiative cannot take the turn from them."""
    if coming := to_come(game, world):
        give_turn(game, world, coming[0])


def move(game: Game, world: World, character: Character, places: int) -> bool:
    """Move a character's next turn later in the order, or earlier if `places` is negative. Return whether it moved.

    `places` counts only the turns of other characters who can act. If the move crosses the current turn, whoever is now
    first gets the turn.
    """
    slots = order(game, world)
    done = over(game, world)
    own = [slot for slot in slots if slot[0] == character.id]
    moved = next((slot for slot in own if slot not in done), own[0])
    index = slots.index(moved)
    beyond = slots[index + 1 :] if places > 0 else slots[:index][::-1]
    passed = [slot for slot in beyond if slot[0] != character.id and can_act(world.characters[slot[0]])]
    if not (places and passed):
        return False
    target = slots.index(passed[: abs(places)][-1])
    crossed = slots[min(index, target) : max(index, target) + 1]
    if any(slot in crossed for slot in world.turns.left[:1]):
        world.turns.left = []
    slots.insert(target, slots.pop(index))
    world.turns.order = slots
    return True
