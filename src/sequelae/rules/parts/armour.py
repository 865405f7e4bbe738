"""The numbers that a piece of armour has, and the protection that they give."""

from collections.abc import Mapping, Sequence

from sequelae.rules.damage import Protection, protection
from sequelae.rules.parts import Part
from sequelae.rules.state import Character, Piece
from sequelae.rules.type_variables import T, W


class Armour(Part[W, T]):
    """A game's pieces of armour."""

    columns: Mapping[str, str] = {}
    """The label of each number that a piece has."""
    extras: tuple[str, ...] = ()
    """Damage types against which a piece can list a number of its own."""
    can_wear: bool = False
    """Whether the game's hits apply the house rule by which armour wears."""
    protects_locations: bool = True
    """Whether the pieces give each location a total. If not, the game reads their numbers in a way of its own."""

    def __bool__(self) -> bool:
        return bool(self.columns)

    def explain(self, numbers: Sequence[int]) -> str:
        """Say what a piece with these numbers gives, in a game whose pieces do not protect locations."""
        return ""

    def protection(self, character: Character, location: str, column: str) -> Protection:
        """Return the protection that worn armour and an unbroken prosthesis give to a location."""
        if not self.protects_locations:
            return Protection(column, [])
        only_best = self.tables.armour.only_best_counts
        pieces = list(character.armour)
        for sequela in character.lasting_sequelae:
            prosthesis = sequela.sound_prosthesis
            if prosthesis and sequela.location == location and any(prosthesis.protection):
                name = self.game.anatomy.prosthesis_name(prosthesis.key, prosthesis.label)
                pieces.append(Piece(id=0, name=name, covers=[location], protection=prosthesis.protection))
        return protection(pieces, location, column, list(self.columns), only_best=only_best)
