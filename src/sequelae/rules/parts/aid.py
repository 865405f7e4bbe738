"""First aid, which makes an unstable wound stable."""

# A part's methods take the game's own type of wound, although that type is covariant: see `type_variables.py`.
# mypy: disable-error-code="misc"

from sequelae.i18n import _
from sequelae.rules.context import RulesContext
from sequelae.rules.fields import Field, Values
from sequelae.rules.parts import Part
from sequelae.rules.state import Character, Medic
from sequelae.rules.terms import Terms
from sequelae.rules.type_variables import T, W


class FirstAid(Part[W, T]):
    """A game's first aid."""

    skill: str = "first_aid"
    fields: tuple[Field, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.fields)

    def from_item(self, name: str) -> Values:
        """Return the first-aid options that an item of this name gives, such as the level of a medikit."""
        return {}

    def lent_skill(self, options: Values) -> Terms:
        """Return the terms that can replace a helper's skill, if their equipment has a skill of its own."""
        return []

    def needs_no_roll(self, options: Values) -> bool:
        """Return whether aid with these options always succeeds. Its `lent_skill` is then never shown."""
        return False

    def helps_stable(self, wound: W) -> bool:
        """Return whether first aid can still do something for a stable wound. In most games it cannot."""
        return False

    def is_wanted(self, wound: W) -> bool:
        """Return whether a wound is one that first aid is for, even if it cannot be given at this moment."""
        return wound.state == "unstable" or (wound.state == "stable" and self.helps_stable(wound))

    def give(self, context: RulesContext[W, T], patient: Character, wound: W, medic: Medic) -> None:
        """Treat an unstable wound, or start to."""
        raise self.missing()

    def terms(self, context: RulesContext[W, T], wound: W, medic: Medic) -> Terms:
        """Return the terms of the chance that `give` would have."""
        raise self.missing()

    def untreatable(self, patient: Character, wound: W) -> str | None:
        """Return why an unstable wound cannot be treated now, or None if it can."""
        return _("{name} is already being treated.").format(name=patient.name) if patient.treatment else None

    def end_treatment(self, context: RulesContext[W, T], patient: Character) -> None:
        """Resolve a treatment that has reached the end of its time."""

    def resume(self, context: RulesContext[W, T], patient: Character) -> None:
        """Restart the timers that a treatment had paused, now that it has stopped."""
