"""What a game says about each of its damage types."""

from typing import Literal

from sequelae.value import Value


class Lingering(Value):
    """How a type of damage keeps striking as an exposure. Its `state` and `remedy` are messages to translate."""

    state: str
    """The word for someone who suffers it, such as `burning`."""
    remedy: str
    """The words for ending it, such as `put out`."""
    ends_alone: Literal["always", "unless fed", "never"] = "never"
    slow: bool = False
    """Whether it strikes at the slow pace of cold, rather than each round."""
    spreads: bool = False


class DamageType(Value):
    """A type of damage, such as slashing or fire."""

    label: str
    like: str | None = None
    """The type whose phrases describe this type's wounds, if it has none of its own."""
    scars: bool = False
    """Whether a deep wound of this type always leaves a scar."""
    severs: bool = False
    """Whether a wound of this type can cut off a limb."""
    lingers: Lingering | None = None
