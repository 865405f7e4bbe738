"""Armour: what a location is worth against one kind of attack, and which pieces say so."""

from collections.abc import Iterable

from sequelae.rules.state import Piece
from sequelae.value import Value


class Protection(Value):
    column: str
    layers: list[tuple[str, int]]
    """The pieces that count, each with its number."""

    @property
    def total(self) -> int:
        return sum(value for _name, value in self.layers)

    @property
    def is_stacked(self) -> bool:
        return sum(value > 0 for _name, value in self.layers) > 1

    def as_data(self) -> dict[str, object]:
        return {"column": self.column, "total": self.total, "layers": [list(layer) for layer in self.layers]}


def protection(
    pieces: Iterable[Piece], location: str, column: str, columns: list[str], *, only_best: bool
) -> Protection:
    """`column` is one of the game's three `columns`, or a damage type that pieces list apart."""
    layers = [
        (piece.name, piece.protection[columns.index(column)] if column in columns else piece.against.get(column, 0))
        for piece in pieces
        if piece.worn and location in piece.covers
    ]
    layers.sort(key=lambda layer: (-layer[1], layer[0]))
    return Protection(column, layers[:1] if only_best else layers)
