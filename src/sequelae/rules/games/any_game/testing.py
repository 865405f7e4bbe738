"""How a game file tests a chance: the dice, the number to reach, and the natural results."""

from sequelae.rules.dice import Die, TestRule, pool_of
from sequelae.rules.games.any_game.amounts import MOST_DICE
from sequelae.rules.games.any_game.tables import Tests
from sequelae.value import replace


def natural_results(tests: Tests) -> tuple[range, range]:
    """Return the rolls that always succeed, and the rolls that always fail."""
    die = Die.parse(tests.dice)

    def up_to(roll: int | None) -> range:
        return range(die.lowest, roll + 1) if roll else range(0)

    def up_from(roll: int | None) -> range:
        return range(roll, die.highest + 1) if roll else range(0)

    if tests.roll == "under":
        return up_to(tests.natural_success), up_from(tests.natural_failure)
    return up_from(tests.natural_success), up_to(tests.natural_failure)


def rule_for(tests: Tests, chance: int) -> TestRule:
    """Return the rule by which a chance is tested."""
    die = Die.parse(tests.dice)
    target = tests.target or 0
    if tests.roll == "pool":
        rule = TestRule(pool_of(min(chance, MOST_DICE), die.sides), target, over=True)
    elif tests.roll == "over":
        rule = TestRule(die, target - chance, over=True)
    else:
        rule = TestRule(die, target + chance)
    successes, failures = natural_results(tests)
    if not (successes or failures):
        return rule
    bounded = rule.with_natural_results(succeeding=len(successes), failing=len(failures))
    return replace(bounded, specials=(*successes, *failures))
