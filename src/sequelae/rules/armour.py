"""Armour: what a location is worth against one kind of attack, and which pieces say so."""

from collections.abc import Iterable

from sequelae.rules.state import Piece
from sequelae.value import Value


class Protection(Value):
    """The armour on one location against one kind of attack."""

    column: str
    layers: list[tuple[str, int]]
    """The name and the protection of each piece that counts."""
    total: int = 0

    @property
    def is_stacked(self) -> bool:
        """Return whether more than one piece adds to the total."""
        return sum(value > 0 for _name, value in self.layers) > 1


def protection(
    pieces: Iterable[Piece], location: str, column: str, columns: list[str], *, only_best: bool
) -> Protection:
    """Return what the worn pieces give to a location. With `only_best`, only the best piece counts.

    `column` is one of the game's armour `columns`, or a damage type for which a piece lists a separate number.
    """
    layers = [
        (piece.name, piece.protection[columns.index(column)] if column in columns else piece.against.get(column, 0))
        for piece in pieces
        if piece.worn and location in piece.covers
    ]
    layers.sort(key=lambda layer: (-layer[1], layer[0]))
    counted = layers[:1] if only_best else layers
    return Protection(column, counted, sum(number for _name, number in counted))
