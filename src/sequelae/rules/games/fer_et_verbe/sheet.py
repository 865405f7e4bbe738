"""What a character's sheet gives in Fer et Verbe: derived values, tests, armour and turns."""

from sequelae.rules.dice import Die, TestRule
from sequelae.rules.games.fer_et_verbe import fields
from sequelae.rules.games.fer_et_verbe.fields import CHARACTERISTICS, HIGHEST
from sequelae.rules.games.fer_et_verbe.tables import FerEtVerbeRules, Injury, Tables
from sequelae.rules.parts.armour import Armour
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.parts.turns import TurnOrder
from sequelae.rules.state import Character

# The weight of each characteristic in the average at which a scale is read.
WEIGHTS = {
    "vigour": {"re": 1},
    "points": {"re": 3, "sa": 1, "vo": 1},
    "recovery": {"sa": 3, "vo": 1},
    "power": {"fo": 1},
}


def number(game: FerEtVerbeRules, character: Character, key: str) -> int:
    """Return a characteristic or a derived value. Every sheet has all of them."""
    return game.sheet.value(character, key) or 0


def average(game: FerEtVerbeRules, character: Character, weights: dict[str, int]) -> int:
    """Return the weighted average of characteristics, rounded to the nearest with halves going up."""
    total = sum(number(game, character, key) * weight for key, weight in weights.items())
    count = sum(weights.values())
    return (2 * total + count) // (2 * count)


def derived(game: FerEtVerbeRules, character: Character, key: str) -> int | None:
    """Return the value that a sheet has for a key when none is written on it, or None if there is no such value."""
    if key in CHARACTERISTICS:
        return game.tables.sheet.default
    if key not in WEIGHTS:
        return None
    step = min(HIGHEST, max(1, average(game, character, WEIGHTS[key])))
    rules = game.tables.sheet
    scales = {"vigour": rules.vigour, "points": rules.points, "recovery": rules.recovery, "power": rules.power}
    return scales[key][step - 1]


class FerEtVerbeSheet(Sheet[Injury, Tables]):
    """A sheet of characteristics, from which vigour, points, recovery and power are derived unless they are written."""

    vital_keys = ("re", "sa", "vo", "points", "vigour", "recovery")
    test_keys = tuple(fields.CHARACTERISTICS)
    first_keys = ("re", "sa", "vo", "fo")
    dies_without_points = True
    fields = fields.SHEET

    def base_value(self, character: Character, key: str) -> int | None:
        written = super().base_value(character, key)
        return derived(self.game, character, key) if written is None else written

    def test_rule(self, chance: int) -> TestRule:
        return TestRule(Die.parse(self.tables.tests.dice), max(chance, self.tables.tests.always_succeeds))


class FerEtVerbeArmour(Armour[Injury, Tables]):
    """Armour that has a number for each physical type of damage, and may have one for an element."""

    can_wear = True
    columns = fields.ARMOUR_COLUMNS
    extras = fields.ARMOUR_EXTRAS


class FerEtVerbeTurnOrder(TurnOrder[Injury, Tables]):
    """Characters act in the order in which they were added, unless the GM moves them."""
