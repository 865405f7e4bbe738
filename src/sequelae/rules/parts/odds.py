"""The exact odds of a game's blows and wounds."""

# A part's methods take the game's own type of wound, although that type is covariant: see `type_variables.py`.
# mypy: disable-error-code="misc"

from abc import abstractmethod
from collections.abc import Sequence

from sequelae.rules.context import RulesContext
from sequelae.rules.events import Event
from sequelae.rules.odds import Cure, Death, HealingChances, HitOdds, Recovery
from sequelae.rules.parts import Part
from sequelae.rules.parts.harm import Blow
from sequelae.rules.state import Character, Medic
from sequelae.rules.terms import Terms
from sequelae.rules.type_variables import T, W


class Odds(Part[W, T]):
    """A game's exact odds. The odds of a wound are for that wound alone, assuming that nothing else changes."""

    stand_in_skill: int | None = None
    """The doctor's skill to assume when the party has no doctor, or when the real skill is hidden from the player."""
    aid_can_wait: bool = False
    """Whether aid works as well at any time before the next timer, because it is instant or pauses the danger."""

    @abstractmethod
    def hit(self, target: Character, blow: Blow) -> HitOdds:
        """Return the odds of a blow that has landed."""

    def death_next_check(self, context: RulesContext[W, T], patient: Character, wound: W) -> float:
        """Return the chance that an unstable wound kills when its timer next runs out."""
        return 0.0

    def death_within_hour(self, context: RulesContext[W, T], patient: Character, wound: W) -> float:
        """Return the chance that the wound kills within `HORIZON`, with no aid from now on. Triage ranks by it."""
        return 0.0

    def death(self, context: RulesContext[W, T], patient: Character, wound: W, medic: Medic | None) -> Death | None:
        """Return the chance that an unstable wound kills, or None if only a simulation can tell.

        With a medic, aid is tried again after each failure.
        """
        return None

    def recovery(self, context: RulesContext[W, T], patient: Character, wound: W) -> Recovery:
        """Return the future of a stable wound under the patient's present care, if its complication stays as it is.

        By default, the wound heals when its timer runs out, and never if it has no timer.
        """
        if wound.due_at is None:
            return Recovery(heals=0.0)
        left = wound.due_at - context.now
        return Recovery(heals=1.0, mean=left, sequela=self.sequela_chance(wound), curve=((left, 1.0),))

    def sequela_chance(self, wound: W) -> float:
        """Return the chance that a wound leaves a sequela when it heals, if its complication stays as it is."""
        return (wound.risk or 0) / 100 if wound.complication and self.tables.sequelae else 0.0

    def cure(self, patient: Character) -> Cure | None:
        """Return what a wounded patient needs in place of time, or None if time heals their wounds."""
        return None

    def stages(self, context: RulesContext[W, T], patient: Character, wound: W) -> tuple[Sequence[W], int]:
        """Return a copy of a stable wound at each stage of healing, the mildest first, and the index of its own."""
        return [wound], 0

    def healing_chances(self, context: RulesContext[W, T], patient: Character, wound: W) -> HealingChances:
        """Return what can happen when a stable wound's timer runs out. By default, the wound heals."""
        return HealingChances()

    def aid_seconds(self, wound: W) -> int:
        """Return how long one attempt at aid takes."""
        return 0

    def healing_terms(self, context: RulesContext[W, T], patient: Character, wound: W) -> Terms | None:
        """Return the terms of a stable wound's next healing roll, or None if it heals with no roll."""
        return None

    def explain_period(self, context: RulesContext[W, T], patient: Character, wound: W) -> str:
        """Explain the time from one step of a wound's healing to the next, without a complication."""
        return ""

    def explain_risk(self, wound: W, history: Sequence[Event]) -> str:
        """Explain a wound's risk. If it has none yet, explain the risk that successful first aid would give it."""
        return ""
