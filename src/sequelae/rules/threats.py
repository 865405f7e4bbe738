"""Whether something could kill a character, and whether a medic can come in time."""

from sequelae.rules import aid
from sequelae.rules.context import RulesContext
from sequelae.rules.game import Game
from sequelae.rules.state import Character, Medic
from sequelae.rules.timers import next_due


def in_danger(game: Game, character: Character) -> bool:
    """Return whether the character has something that could kill them if nobody acts."""
    return character.active and (can_be_helped(character) or has_deadly_condition(game, character))


def can_be_helped(character: Character) -> bool:
    """Return whether the character has an unstable wound, an exposure or a crisis."""
    return character.has_unstable_wound or bool(character.exposures) or character.crisis_due_at is not None


def has_deadly_condition(game: Game, character: Character) -> bool:
    """Return whether a condition takes or will take the character's points, in a game where losing them all kills."""
    return game.sheet.dies_without_points and any(
        condition.loses for condition in character.present_and_coming_conditions
    )


def outlasts_conditions(patient: Character, now: int) -> bool:
    """Return whether the patient has more points than their conditions can take, even if they regain none."""
    most = 0
    for condition in patient.conditions:
        if condition.loses:
            if condition.ends_at is None:
                return False
            most += condition.loses * len(range(condition.due_at or now, condition.ends_at + 1, condition.every))
    for caught in patient.incubations:
        if caught.condition.loses:
            if caught.lasts is None:
                return False
            most += caught.condition.loses * (caught.lasts // caught.condition.every)
    return most < patient.points


def free_at(context: RulesContext, patient: Character, medic: Medic | None) -> int:
    """Return the time at which the medic can start, once they have finished with anyone else."""
    if medic is None or medic.helper is None or patient.treatment:
        return context.now
    return aid.busy_until(context).get(medic.helper, context.now)


def comes_late(context: RulesContext, patient: Character, medic: Medic | None) -> bool:
    """Return whether one of the patient's timers runs out before the medic is free."""
    if (moment := free_at(context, patient, medic)) == context.now:
        return False
    return (due := next_due(context.game, patient, context.now)) is not None and due <= moment
