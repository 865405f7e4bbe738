"""What a character's sheet gives in Silicium: their tests, their armour and their turns."""

from sequelae.rules.dice import D100, TestRule
from sequelae.rules.games.silicium import criticals, fields
from sequelae.rules.games.silicium.tables import Critical, Tables
from sequelae.rules.parts.armour import Armour
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.parts.turns import TurnOrder
from sequelae.rules.state import Character

_MOST_ACTIONS = 20


class SiliciumSheet(Sheet[Critical, Tables]):
    """A sheet of percentile characteristics, which are tested by rolling at or under them on d100."""

    vital_keys = ("endurance", "endurance_bonus", "points")
    test_keys = tuple(fields.PERCENTILES)
    first_keys = ("endurance", "points", "cc", "ct", "i", "dex")
    fields = fields.SHEET

    def test_rule(self, chance: int) -> TestRule:
        return TestRule(D100, self.tables.chance(chance), specials=range(0, D100.sides + 1, criticals.SPECIAL_EVERY))


class SiliciumArmour(Armour[Critical, Tables]):
    """Armour that has one number for each class of attack."""

    can_wear = True
    columns = fields.ARMOUR_COLUMNS


class SiliciumTurnOrder(TurnOrder[Critical, Tables]):
    """A character has one turn for each of their actions, each at a lower initiative than the one before."""

    def initiatives(self, character: Character) -> list[int]:
        first = self.game.sheet.value(character, "i") or 0
        step = self.tables.turns.initiative_per_action
        actions = min(max(1, self.game.sheet.value(character, "actions") or 1), _MOST_ACTIONS)
        return [first - action * step for action in range(actions)]
