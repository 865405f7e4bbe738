"""What a game says about each of its damage types."""

from typing import Literal

from sequelae.value import Value


class Lingering(Value):
    """How a damage type goes on, as an exposure. `state` and `remedy` are messages to translate."""

    state: str
    remedy: str
    ends_alone: Literal["always", "unless fed", "never"] = "never"
    slow: bool = False
    """It strikes at the pace of cold, rather than each round."""
    spreads: bool = False


class DamageType(Value):
    label: str
    like: str | None = None
    """The type whose phrases describe its wounds, if it has none of its own."""
    scars: bool = False
    """A deep wound is sure to leave a scar."""
    severs: bool = False
    lingers: Lingering | None = None
