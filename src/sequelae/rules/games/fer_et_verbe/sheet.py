"""The values that a sheet derives from its characteristics."""

from sequelae.rules.games.fer_et_verbe.fields import CHARACTERISTICS, HIGHEST
from sequelae.rules.games.fer_et_verbe.tables import FerEtVerbeRules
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
