"""The course of a wound, from when it is taken until it heals or kills."""

# A part's methods take the game's own type of wound, although that type is covariant: see `type_variables.py`.
# mypy: disable-error-code="misc"

from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.context import RulesContext
from sequelae.rules.fields import Field, Values
from sequelae.rules.parts import Part
from sequelae.rules.state import Character, WoundDetails
from sequelae.rules.type_variables import T, W
from sequelae.rules.vocabulary import WOUND_STATES, grade_label, grade_rank
from sequelae.value import Value


class Outlook(Value):
    """Where a wound stands, in the reader's language."""

    severity: str
    """How grave the wound is, such as `critical 4` or `severe`."""
    next_step: str = ""
    """What happens when the wound's timer runs out, such as `check`."""
    ongoing: str = ""
    """What the wound is costing right now, such as `bleeds 4/min`."""
    warning: str = ""


class Wounds(Part[W, T]):
    """How a game grades its wounds, and what happens to them as time passes."""

    looks: Path | None = None
    """The file of phrases that describe wounds. Without one, a wound is called by its type."""
    has_course: bool = True
    """Whether wounds can be unstable or complicated. If not, no wound is said to be stable."""

    def open_states(self) -> dict[str, str]:
        """Return the translated name of each state that an unhealed wound can have, for the legend of a chart."""
        if not self.has_course:
            return {"stable": _("not yet healed")}
        return {state: _(WOUND_STATES[state]) for state in ("unstable", "stable")}

    def own_name(self, wound: W) -> str:
        """Return the name that the GM gave a wound, in a game where that name is what tells wounds apart."""
        return wound.description if self.game.harm.is_named else ""

    def of(self, character: Character, state: str | None = None) -> list[W]:
        """Return a character's wounds as the game's own type. With `state`, return only those in that state."""
        return [cast(W, wound) for wound in character.wounds if state in (None, wound.state)]

    def numbered(self, character: Character, number: int) -> W:
        """Return a loaded wound by its number, or refuse. `RulesContext.wound` also finds one that is not loaded."""
        for wound in character.wounds:
            if wound.number == number:
                return cast(W, wound)
        raise Refused(_("{name} has no wound #{number}.").format(name=character.name, number=number), field="wound")

    @abstractmethod
    def fields(self) -> tuple[Field, ...]:
        """Return the inputs that say how grave a wound is, as a paper sheet would."""

    def values(self, wound: W) -> dict[str, int | str | None]:
        """Return a wound's present value for each of the `fields`."""
        return {item.key: getattr(wound, item.key) for item in self.fields()}

    def grade_name(self, grade: str) -> str:
        """Return the translated name that the game has for one of the core's grades."""
        return grade_label(grade)

    def worst_severity(self, wound: W) -> str:
        """Return how grave a wound was at its worst, which is how it is named once it has healed."""
        return self.grade_name(wound.worst_grade)

    def own_look(self, wound: W) -> str:
        """Return the wound's specific name, which replaces the description from `looks`.

        Most wounds return an empty string.
        """
        return ""

    def check_location(self, wound: W) -> None:
        """Refuse a wound that cannot be where the GM has put it."""

    def facts(self, wound: W) -> dict[str, object]:
        """Return the keys and values that this game adds to a wound's JSON."""
        return {}

    def penalty(self, wound: W) -> int:
        """Return the modifier, zero or less, that an open wound gives to tests."""
        return 0

    def urgency(self, wound: W) -> int:
        """Return a rank by which wounds are compared. A graver wound has a higher one."""
        return grade_rank(wound.grade)

    def aid_urgency(self, character: Character, wound: W) -> float:
        """Rank a wound among those of the character that are in the same state. First aid goes to the highest."""
        return self.urgency(wound)

    @abstractmethod
    def outlook(self, character: Character, wound: W) -> Outlook:
        """Return how grave a wound is and what comes next, in the reader's language."""

    @abstractmethod
    def enter(self, context: RulesContext[W, T], character: Character, common: WoundDetails, options: Values) -> W:
        """Add a wound that the GM copies from a paper sheet.

        `common` holds the wound's location, type, state, source and description.
        """

    @abstractmethod
    def amend(
        self, context: RulesContext[W, T], character: Character, wound: W, state: str, options: Mapping[str, object]
    ) -> None:
        """Change a wound to the state and the values of `fields` that the GM gives, and reset its timer to match."""

    def base_risk(self, wound: W) -> int | None:
        """Return a wound's percent chance of a complication, or None if such a wound never rolls for one."""
        return None

    def healing_period(self, character: Character, wound: W) -> int:
        """Return the seconds from one step of a stable wound's healing to the next, without a complication.

        It is 0 if time alone does not heal the wound.
        """
        return 0

    def resolve(self, context: RulesContext[W, T], character: Character, wound: W) -> None:
        """Do what happens when a wound's timer runs out. A game whose wounds have timers must override this."""
        raise self.missing()

    def heal_with_the_turn(self, context: RulesContext[W, T], character: Character) -> None:
        """Heal the wounds that last a number of rounds and whose last turn is over. Most games have none."""

    def danger(self, context: RulesContext[W, T], character: Character, at: int) -> str | None:
        """Return why the timers that run out at that second could kill the character, or None if they cannot."""
        return None

    def resurrect(self, context: RulesContext[W, T], character: Character) -> None:
        """Remove anything that would immediately kill a character again when the GM brings them back to life."""

    def leave_stump(self, context: RulesContext[W, T], patient: Character, location: str) -> None:
        """Add the wound that an amputation leaves to heal. Only a game with no surgery needs this."""
