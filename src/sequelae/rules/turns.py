"""Whose turn it is. A round's order follows from the sheets; the world keeps only who has acted and who was moved."""

from sequelae.rules.game import AnyGame
from sequelae.rules.state import Character, Slot, Turns, World


def round_number(game: AnyGame, world: World) -> int | None:
    if world.fight_started_at is None:
        return None
    return int((world.clock - world.fight_started_at) // game.tables.round_seconds) + 1


def order(game: AnyGame, world: World) -> list[Slot]:
    """Everyone on the table, once for each of their actions, whether or not they can act now."""
    initiatives = {
        (character.id, action): initiative
        for character in world.on_table
        for action, initiative in enumerate(game.initiatives(character))
    }
    slots = [slot for slot in world.turns.order if slot in initiatives]
    by_rule = sorted(initiatives, key=lambda slot: (-initiatives[slot], slot))
    if not slots:
        return by_rule
    # Those who came after the GM set the order go behind the last one whom the rules put before them.
    for index, slot in enumerate(by_rule):
        if slot not in slots:
            slots.insert(slots.index(by_rule[index - 1]) + 1 if index else 0, slot)
    return slots


def can_act(character: Character) -> bool:
    return character.able and not character.away


def _done(game: AnyGame, world: World) -> list[Slot]:
    return world.turns.done if world.turns.round == round_number(game, world) else []


def to_come(game: AnyGame, world: World) -> list[Slot]:
    """The turns left in this round, the present one first. None outside a fight."""
    if world.fight_started_at is None:
        return []
    done = set(_done(game, world))
    return [slot for slot in order(game, world) if slot not in done and can_act(world.characters[slot[0]])]


def give_turn(game: AnyGame, world: World, slot: Slot) -> None:
    """All that comes before it is over for this round, the turns of those who could not act included."""
    slots = order(game, world)
    done = dict.fromkeys([*_done(game, world), *slots[: slots.index(slot)]])
    world.turns = Turns(round=round_number(game, world) or 0, done=list(done), order=world.turns.order)


def move(game: AnyGame, world: World, character: Character, places: int) -> bool:
    """Take their next turn past that many other characters who can act (earlier if negative). False if it stays."""
    slots, done = order(game, world), _done(game, world)
    own = [slot for slot in slots if slot[0] == character.id]
    moved = next((slot for slot in own if slot not in done), own[0])
    index = slots.index(moved)
    beyond = slots[index + 1 :] if places > 0 else slots[:index][::-1]
    passed = [slot for slot in beyond if slot[0] != character.id and can_act(world.characters[slot[0]])]
    if not (places and passed):
        return False
    target = slots.index(passed[: abs(places)][-1])
    slots.insert(target, slots.pop(index))
    world.turns.order = slots
    return True
