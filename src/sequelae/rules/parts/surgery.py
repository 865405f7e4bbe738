"""Operations, which remove a sequela, fit a prosthesis or take off a limb."""

from collections.abc import Callable

from sequelae.i18n import N_
from sequelae.rules.context import RulesContext
from sequelae.rules.fields import Field, Values
from sequelae.rules.parts import Part
from sequelae.rules.state import Character, Medic, Prosthesis
from sequelae.rules.terms import Terms
from sequelae.rules.type_variables import T, W
from sequelae.value import Value


class SurgeryAim(Value):
    """The sequela that an operation is to remove or to replace, or that an amputation would leave."""

    key: str
    label: str
    effects: dict[str, int] | None = None
    prosthesis: Prosthesis | None = None
    amputation: bool = False


class Operation(Value):
    """What a surgeon sets out to do."""

    location: str
    sequela: int | None
    """The number of the sequela that is operated on, or None for an amputation."""
    aim: SurgeryAim
    succeed: Callable[[], None]


class Surgery(Part[W, T]):
    """A game's surgery."""

    refusal = N_("{game} has no rule for surgery: edit or clear the sequela instead.")
    fields: tuple[Field, ...] = ()
    """The inputs of an operation. There are none if the game has no surgery."""
    about: str = ""
    """A message that says what an operation can lead to."""

    def __bool__(self) -> bool:
        return bool(self.fields)

    def suggested(self, sequela: str, *, has_effects: bool) -> Values:
        """Return the options that a house rule suggests for an operation on the sequela that has this key."""
        return {}

    def terms(self, context: RulesContext[W, T], medic: Medic) -> Terms:
        """Return the terms of an operation's chance."""
        raise self.missing()

    def operate(self, context: RulesContext[W, T], patient: Character, operation: Operation, medic: Medic) -> None:
        """Resolve an operation."""
        raise self.missing()
