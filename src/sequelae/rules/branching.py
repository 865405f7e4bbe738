"""Playing the rules once for each way in which the dice can fall, which gives exact odds for any rule."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Die, Roll, Test, TestRule
from sequelae.rules.odds import faces, outcomes
from sequelae.rules.state import Character

_Ways = list[tuple[int, Fraction]]
"""The distinct outcomes of a roll. Each is a pair of a die value that gives the outcome and the outcome's chance."""


@dataclass
class BranchingContext(RulesContext):
    """A context whose rolls follow a given path of outcomes, and which notes the other paths for later runs."""

    path: tuple[int, ...] = ()
    """For each roll in turn, the index of the outcome that it has. Later rolls have their first outcome."""
    depth: int = 0
    """The number of rolls that have been made."""
    chance: Fraction = Fraction(1)
    """The chance that real dice would have given the outcomes so far."""
    untaken: list[tuple[int, ...]] = field(default_factory=list)
    """The paths that leave this one at a roll that was beyond its given end."""

    def _branch(self, ways: _Ways) -> int:
        """Return the value of the next roll on the path."""
        if self.depth == len(self.path):
            self.untaken += [(*self.path, other) for other in range(1, len(ways))]
            self.path += (0,)
        value, chance = ways[self.path[self.depth]]
        self.depth += 1
        self.chance *= chance
        return value

    def roll(
        self,
        character: Character,
        purpose: str,
        die: Die,
        target: int | None = None,
        *,
        over: bool = False,
        by: Character | None = None,
        test: bool = False,
    ) -> Roll:
        # A roll with no target, such as a delay, bears on this second only if it is part of a hit.
        counts = target is None and purpose in self.game.harm.roll_purposes
        return Roll(purpose, str(die), self._branch(_ways(die, target, over=over, each=counts)), target, over=over)

    def test(self, character: Character, purpose: str, chance: int | TestRule, *, by: Character | None = None) -> Test:
        rule = self.rule_for(chance)
        ways = _grouped(((test.success, test.special), test.roll.value, odds) for odds, test in outcomes(rule))
        return rule.judge(Roll(purpose, str(rule.die), self._branch(ways), rule.target, over=rule.over))


@lru_cache(maxsize=256)
def _ways(die: Die, target: int | None, *, over: bool, each: bool) -> _Ways:
    """Return the outcomes of a roll.

    With `each`, every total is an outcome, and otherwise only passing and failing are.
    """
    rolls = ((Roll("", "", value, target, over=over), chance) for value, chance in faces(die))
    return _grouped((roll.value if each else roll.passes, roll.value, chance) for roll, chance in rolls)


def _grouped(rolls: Iterable[tuple[object, int, Fraction]]) -> _Ways:
    """Merge the rolls that have the same result, keeping one of their values and the sum of their chances."""
    ways: dict[object, tuple[int, Fraction]] = {}
    for result, value, chance in rolls:
        ways[result] = value, chance + ways.get(result, (0, Fraction(0)))[1]
    return list(ways.values())
