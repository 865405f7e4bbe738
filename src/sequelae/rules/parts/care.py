"""The care under which characters heal, and the points that they regain."""

from collections.abc import Mapping

from sequelae.i18n import N_
from sequelae.rules.context import RulesContext
from sequelae.rules.fields import Field
from sequelae.rules.parts import Part
from sequelae.rules.state import Care, Character, Medic
from sequelae.rules.terms import Terms
from sequelae.rules.type_variables import T, W


class Nursing(Part[W, T]):
    """A game's levels of care, and its doctors."""

    levels: Mapping[str, str] = {"rest": N_("resting")}
    """The label of each level of care. Everyone has the first until the GM sets another."""
    doctored_levels: tuple[str, ...] = ()
    """The levels of care that need a doctor."""
    skill: str | None = None
    """The skill of a doctor, which also treats complications. It is None in a game that has no doctors."""
    fields: tuple[Field, ...] = ()

    def __bool__(self) -> bool:
        """Return whether there is a plan of care to choose: the game has its own levels, doctors or places."""
        return self.levels is not Nursing.levels or self.skill is not None or bool(self.tables.places)

    def default(self) -> Care:
        return Care(level=next(iter(self.levels)))

    def recovery(self, character: Character) -> int:
        """Return the points that a character with no unstable wound regains at midnight."""
        return 0

    def recovers_tonight(self, context: RulesContext[W, T], character: Character) -> bool:
        """Return whether the midnight that has come gives the `recovery` that the forecasts count on."""
        return True

    def allows_doctor(self, level: str) -> bool:
        """Return whether a doctor can be in charge at a level of care. If no level needs one, any level allows one."""
        return self.skill is not None and (level in self.doctored_levels or not self.doctored_levels)

    @property
    def doctor_skill(self) -> str:
        """The skill of a doctor, for a caller who knows that there is one. A game that has no doctors refuses."""
        if self.skill is None:
            raise self.missing()
        return self.skill

    @property
    def doctors_only_treat(self) -> bool:
        """Whether the game has doctors, and all that they do is treat complications."""
        return self.skill is not None and not self.doctored_levels

    def doctored_level(self, level: str) -> str | None:
        """Return this level of care if it needs a doctor, or else the first that does, or None if none does."""
        if self.skill is None:
            return None
        return level if level in self.doctored_levels else next(iter(self.doctored_levels), None)

    def involves_doctor(self, care: Care) -> bool:
        """Return whether a plan of care names a doctor, or is at a level that needs one."""
        return self.skill is not None and (care.has_doctor or care.level in self.doctored_levels)

    def place_terms(self, context: RulesContext[W, T], medic: Medic) -> Terms:
        """Return what the place and its equipment add to a medic's tests, in a game where they count."""
        return []

    def check(self, context: RulesContext[W, T], care: Care) -> None:
        """Refuse a plan of care that the game forbids."""

    def after_downtime(self, context: RulesContext[W, T], character: Character, seconds: int) -> None:
        """Apply what a downtime of that length has given a character, beyond what their timers did."""
