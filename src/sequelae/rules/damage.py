"""Types of damage, and the protection that armour gives against them."""

from collections.abc import Iterable
from typing import Literal

from sequelae.rules.state import Piece
from sequelae.value import Value


class Lingering(Value):
    """How a type of damage continues to hurt over time, as fire does when it becomes an exposure.

    `state` and `remedy` are messages to translate.
    """

    state: str
    """The word for someone who suffers it, such as `burning`."""
    remedy: str
    """The words for ending it, such as `put out`."""
    ends_alone: Literal["always", "unless fed", "never"] = "never"
    slow: bool = False
    """Whether the damage repeats at the slow interval used for cold, rather than every round."""
    spreads: bool = False
    dice: str = ""
    """The dice of each strike, if the game has its own. An exposure whose damage is 0 rolls them."""


class DamageType(Value):
    """A type of damage, such as slashing or fire."""

    label: str
    like: str | None = None
    """The type whose phrases describe this type's wounds, if it has none of its own."""
    afflicts_like: str | None = None
    """The type whose complications and sequelae this one draws, if that is not the type that it is `like`."""
    scars: bool = False
    """Whether a deep wound of this type always leaves a scar."""
    severs: bool = False
    """Whether a wound of this type can cut off a limb."""
    lingers: Lingering | None = None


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
        (piece.name, piece.present(column, columns)) for piece in pieces if piece.worn and location in piece.covers
    ]
    layers.sort(key=lambda layer: (-layer[1], layer[0]))
    counted = layers[:1] if only_best else layers
    return Protection(column, counted, sum(number for _name, number in counted))
