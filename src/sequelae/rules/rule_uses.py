"""Which of the rule values that all games share a given game really reads."""

from collections.abc import Callable

from sequelae.rules.game import Game

_NEEDS: dict[str, Callable[[Game], object]] = {
    "anatomy": lambda game: game.anatomy,
    "bodies": lambda game: game.anatomy,
    "locations": lambda game: game.anatomy,
    "usual_body": lambda game: game.anatomy,
    "armour": lambda game: game.armour,
    "armour.only_best_counts": lambda game: game.armour.protects_locations,
    "armour.wears": lambda game: game.armour.can_wear,
    "afflictions": lambda game: game.wounds.has_course,
    "complications": lambda game: game.wounds.has_course,
    "exposure": lambda game: game.exposures,
    "waking": lambda game: game.wounds.has_course or game.sheet.has_points,
    "round_seconds": lambda game: game.turns,
}
"""What a game must have in order to read a rule table or a single value, by dotted key."""


def is_used(game: Game, key: str) -> bool:
    """Return whether the game has everything that is needed to read the rule under a dotted key."""
    return all(needed(game) for start, needed in _NEEDS.items() if f"{key}.".startswith(f"{start}."))
