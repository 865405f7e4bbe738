"""The order in which characters act in a fight."""

from sequelae.rules.dice import Die
from sequelae.rules.parts import Part
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms
from sequelae.rules.type_variables import T, W


class TurnOrder(Part[W, T]):
    """A game's initiative. A game that has no turns leaves this part out."""

    goes_in_passes: bool = False
    """Whether everyone takes their first turn before anyone takes their second."""

    def initiatives(self, character: Character) -> list[int]:
        """Return the initiative of each of a character's turns in a round.

        The highest acts first, and equals act in the order in which they were added.
        """
        return [character.initiative or 0]

    def initiative_roll(self, character: Character) -> tuple[Die, Terms] | None:
        """Return the die that a character rolls on joining a fight, and what is added to it, or None if there is none.

        The total is kept as `Character.initiative` until the fight ends. Numbered copies share one roll.
        """
        return None
