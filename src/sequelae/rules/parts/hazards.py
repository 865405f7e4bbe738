"""Harm that nobody deals with a blow: falls, exposures and effort."""

from functools import cached_property

from sequelae.i18n import N_
from sequelae.rules.context import RulesContext
from sequelae.rules.damage import Lingering
from sequelae.rules.parts import Part
from sequelae.rules.state import Character, Exposure
from sequelae.rules.type_variables import T, W


class Falls(Part[W, T]):
    """How a game resolves a fall."""

    def resolve(self, context: RulesContext[W, T], target: Character, metres: int, location: str | None) -> None:
        """Resolve a fall of two metres or more."""
        raise self.missing()


class Exposures(Part[W, T]):
    """How a game resolves harm that strikes again and again, such as fire."""

    def __bool__(self) -> bool:
        return super().__bool__() and bool(self.types)

    @cached_property
    def types(self) -> dict[str, Lingering]:
        """Return the damage types that can become an exposure, with how each one lingers."""
        return {key: kind.lingers for key, kind in self.game.harm.types.items() if kind.lingers}

    def strike(self, context: RulesContext[W, T], target: Character, exposure: Exposure) -> None:
        """Resolve one strike of an exposure."""
        raise self.missing()

    def ended(self, context: RulesContext[W, T], character: Character, exposure: Exposure) -> None:
        """Apply what the end of an exposure changes in this game."""


class Holds(Part[W, T]):
    """Gripping and strangling, which a game has if its blunt damage can be an exposure."""

    refusal = N_("{game} has no rule for holds.")

    def __bool__(self) -> bool:
        return bool(self.game.exposures and self.types)

    @property
    def types(self) -> list[str]:
        """The damage types of the exposures that are holds."""
        return [key for key in self.game.exposures.types if "blunt" in (key, self.game.harm.types[key].like)]


class Effort(Part[W, T]):
    """What a strenuous effort costs the wounded."""

    refusal = N_("{game} has no rule for effort.")

    def apply(self, context: RulesContext[W, T], character: Character) -> None:
        """Apply what a strenuous effort costs a wounded character."""
        raise self.missing()
