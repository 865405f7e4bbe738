"""Typed views of the options of a weapon, a blow or a medic.

Options are stored as dictionaries, because each game declares its own fields. The rules read them through these
classes, so that mypy catches a misspelt key. A game adds its own options in a subclass.
"""

from collections.abc import Mapping
from functools import cache
from typing import Self

from sequelae.value import Value


class Options(Value):
    """Values that fields have already checked. Each attribute has the key of its field, and a default.

    An attribute whose key is a Python keyword has an underscore after it, as in `with_`.
    """

    @classmethod
    def of(cls, values: Mapping[str, object]) -> Self:
        """Return the options in a dictionary. Keys that this class lacks are ignored."""
        names = _attribute_names(cls.__struct_fields__)
        return cls(**{names[key]: value for key, value in values.items() if key in names and value is not None})


@cache
def _attribute_names(attributes: tuple[str, ...]) -> dict[str, str]:
    """Return the name of each attribute, by the key of its field."""
    return {name.removesuffix("_"): name for name in attributes}


class WeaponOptions(Options):
    """The options that a weapon can have in every game."""

    uses: str = ""
    """The name of the skill that attacks and parries with the weapon, if it is not the usual one."""
    ammo: str = ""
    """The name of the item that each attack uses up, if there is one."""


class RollOptions(Options):
    """The options that a roll to hit, first aid and care have in every game."""

    skill: int | None = None
    """The skill to use in place of the one on the character's sheet."""
    modifier: int = 0
