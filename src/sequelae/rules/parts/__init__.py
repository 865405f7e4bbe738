"""The parts that a game is made of, such as its sheet, its wounds and its first aid.

Each module here has the base class of a part. A game subclasses those that it has, and lists them in `Game.parts`. For
any other part it gets the base class, which has no fields, is false in a condition, and refuses to do anything.
"""

from abc import ABC
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, TypeVar, overload

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.type_variables import T, W

if TYPE_CHECKING:
    from sequelae.rules.game import Game

OptionalPart = Literal[
    "anatomy",
    "armour",
    "falls",
    "exposures",
    "holds",
    "effort",
    "aid",
    "treatment",
    "care",
    "surgery",
    "crisis",
    "turns",
    "combat",
]
"""The name of a part that a game may lack. An action or a command names the one that it needs."""


class Part(ABC, Generic[W, T]):
    """One part of a game's rules, bound to that game."""

    refusal: ClassVar[str] = N_("{game} has no rule for that.")
    """The message for someone who asks for this part in a game that lacks it."""

    def __init__(self, game: "Game[W, T]") -> None:
        self.game = game

    def __bool__(self) -> bool:
        """Return whether the game has this part. By default it has, if it subclasses the part."""
        return Part not in type(self).__bases__

    @property
    def tables(self) -> T:
        return self.game.tables

    def missing(self) -> Refused:
        """Return the refusal of something that needs this part."""
        return Refused(_(self.refusal).format(game=self.game.title))


P = TypeVar("P", bound=Part, covariant=True)


class PartSlot(Generic[P]):
    """The attribute of `Game` that holds one kind of part.

    On a game's class it gives the part's class, from which the command line reads the fields of every game.
    """

    def __init__(self, base: type[P]) -> None:
        self._base = base

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, game: None, owner: "type[Game]") -> type[P]: ...

    @overload
    def __get__(self, game: "Game", owner: "type[Game]") -> P: ...

    def __get__(self, game: "Game | None", owner: "type[Game]") -> P | type[P]:
        part_type = next((listed for listed in owner.parts if issubclass(listed, self._base)), self._base)
        if game is None:
            return part_type
        part = vars(game)[self._name] = part_type(game)
        return part
