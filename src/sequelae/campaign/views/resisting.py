"""The courses that a patient's conditions may take, when some of them end as soon as a test to resist them succeeds."""

import math
from collections.abc import Iterator

from sequelae.rules.conditions import resist_terms
from sequelae.rules.game import Game
from sequelae.rules.odds import passing
from sequelae.rules.state import Character, Condition
from sequelae.rules.terms import total
from sequelae.value import Value, replace

_CHANCES = (0.5, 0.6, 0.7, 0.8, 0.9, 0.97, 0.999)
"""The forecast says when the conditions will have ended with each of these chances.

It needs more than the first because a patient must also heal their wounds, and the two chances are multiplied.
"""


class Course(Value):
    """The patient's conditions, each with a set end if it has one."""

    conditions: list[Condition]
    chance: float
    """The chance that every condition is over by the end that it has here."""


def _resisted(condition: Condition, each_test: float, wanted: float) -> Course:
    """Return a condition that ends at the first test by which it has the `wanted` chance of being resisted."""
    if not each_test or condition.due_at is None:
        return Course([condition], 1.0)
    tests = 1 if each_test == 1 else math.ceil(round(math.log(1 - wanted, 1 - each_test), 9))
    ends_at = condition.due_at + (tests - 1) * condition.every
    if condition.ends_at is not None and condition.ends_at <= ends_at:
        return Course([condition], 1.0)
    return Course([replace(condition, ends_at=ends_at)], 1 - (1 - each_test) ** tests)


def courses(game: Game, patient: Character, conditions: list[Condition]) -> Iterator[Course]:
    """Yield ever longer and likelier courses of these conditions, starting with one that has an even chance.

    Every test is supposed to have the chance that the first one has.
    """
    coming = [condition for condition in conditions if condition not in patient.conditions]
    ill = replace(patient, conditions=[*patient.conditions, *coming])
    tests = [
        float(passing(game.sheet.test_rule(total(resist_terms(game, ill, condition))))) if condition.resist else 0.0
        for condition in conditions
    ]
    uncertain = max(1, sum(map(bool, tests)))
    reached = 0.0
    for wanted in _CHANCES:
        if wanted <= reached:
            continue
        share = wanted ** (1 / uncertain)
        parts = [_resisted(condition, test, share) for condition, test in zip(conditions, tests, strict=True)]
        reached = math.prod(part.chance for part in parts)
        yield Course([condition for part in parts for condition in part.conditions], reached)
