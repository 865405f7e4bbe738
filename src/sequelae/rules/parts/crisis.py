"""A state in which a character will die unless someone helps, such as a stopped heart."""

from typing import TYPE_CHECKING

from sequelae.i18n import N_
from sequelae.rules.context import RulesContext
from sequelae.rules.parts import Part
from sequelae.rules.state import Character, Medic
from sequelae.rules.terms import Terms
from sequelae.rules.type_variables import T, W

if TYPE_CHECKING:
    from sequelae.rules.odds import Death


class Crisis(Part[W, T]):
    """What happens to a character whose `crisis_due_at` is set.

    The game begins a crisis with `vitals.begin_crisis`, and ends it with `vitals.end_crisis`. Meanwhile the character
    does not wake, and first aid goes to the crisis before any wound. Each label is a message to translate.

    For the ward and the chronicle, the event that begins the crisis subclasses `CrisisOnset`, and an event that rescues
    the character overrides `Event.ends_crisis`.
    """

    key: str = ""
    """The name that scripts know the crisis by."""
    state: str = ""
    """The word for someone who is in the crisis, such as `heart stopped`."""
    remedy: str = ""
    """The word for helping them, such as `revive`."""
    next_step: str = ""
    """What happens when the timer runs out, such as `death`."""
    agenda_line: str = ""
    """The agenda's words for the timer running out. Without them, it shows `next_step`."""
    aid_target: str = ""
    """What the first aid form says is being treated. Without it, the form shows `state`."""
    too_soon: str = N_("An attempt to help {name} has just failed: the next can be made in {time}.")
    """The refusal of aid that comes before the patient's `crisis_retry_from`."""
    survival_sentence: str = N_("{name} comes back from the brink of death")
    """The chronicle's words for someone who was rescued."""
    death_sentence: str = N_("{name} dies without regaining consciousness")
    """The words for someone whom `vitals.kill` has killed with the cause `crisis`."""
    death_cause: str = "crisis"
    """The cause that such a death is stored with, and that scripts read."""
    comes_with_the_turn: bool = False
    """Whether the timer runs out every round and, in a fight, as soon as the character's turn has come and gone."""

    def describe(self, character: Character, seconds: int) -> str:
        """Say how the character is, given the seconds until the timer runs out."""
        raise self.missing()

    def threat(self, context: RulesContext[W, T], character: Character) -> str | None:
        """Return why the timer could kill the character when it next runs out, or None if it cannot."""
        raise self.missing()

    def resolve(self, context: RulesContext[W, T], character: Character) -> None:
        """Do what happens when the timer runs out. This must kill, end the crisis, or set the timer again.

        A timer that `comes_with_the_turn` has already been set again.
        """
        raise self.missing()

    def death(self, context: RulesContext[W, T], patient: Character, medic: Medic | None) -> "Death | None":
        """Return the exact chance that the crisis kills, or None if only a simulation can tell."""
        return None

    def aid_terms(self, context: RulesContext[W, T], patient: Character, medic: Medic) -> Terms:
        """Return the terms of the chance that `give_aid` would have."""
        raise self.missing()

    def give_aid(self, context: RulesContext[W, T], patient: Character, medic: Medic) -> None:
        """Try to end the crisis."""
        raise self.missing()
