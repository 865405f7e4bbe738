"""The actions that only one game has, such as a rest."""

# A part's methods take the game's own type of wound, although that type is covariant: see `type_variables.py`.
# mypy: disable-error-code="misc"

from abc import abstractmethod
from typing import ClassVar

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.context import RulesContext
from sequelae.rules.fields import Field, NumberField, Values
from sequelae.rules.parts import Part
from sequelae.rules.state import Character
from sequelae.rules.type_variables import T, W

WOUND = NumberField(
    "wound", N_("Wound"), minimum=1, hint=N_("the most urgent"), help=N_("Which wound; by default the most urgent.")
)


class GameAction(Part[W, T]):
    """Something that a character does in this game. Its command, its form and a player's request follow from this.

    The key and the keys of the fields are stored, so they are permanent. The label, the help and the words are
    messages to translate.
    """

    key: ClassVar[str]
    """The word that follows `do` on the command line."""
    label: ClassVar[str]
    help: ClassVar[str]
    words: ClassVar[str] = ""
    """The everyday words by which the palette also finds the action, with commas between them."""
    fields: ClassVar[tuple[Field, ...]] = ()
    for_players: ClassVar[bool] = True
    """Whether a player may ask for this for their own character."""
    for_the_party: ClassVar[bool] = False
    """Whether the GM's form opens with the whole party chosen. It always does for an action that takes time."""

    @property
    def seconds(self) -> int:
        """The time that passes, once for everyone who takes part, before the action has its effect."""
        return 0

    def is_needed_by(self, character: Character) -> bool:
        """Return whether this is the healing that a character who is out of danger needs next."""
        return False

    def explain(self, context: RulesContext[W, T], character: Character, options: Values) -> str:
        """Say what the action would do for a character who can begin it. Nothing may be rolled or changed."""
        return ""

    def check(self, context: RulesContext[W, T], character: Character, options: Values) -> None:
        """Refuse a character who cannot begin the action. `options` may be empty, even of required fields."""

    @abstractmethod
    def perform(self, context: RulesContext[W, T], character: Character, options: Values) -> None:
        """Apply the action's effect, and record at least one event."""


class WoundAction(GameAction[W, T]):
    """An action on one of a character's wounds. Its `fields` include `WOUND`."""

    fields: ClassVar[tuple[Field, ...]] = (WOUND,)
    no_wound: ClassVar[str]
    """The message that refuses a character, `{name}`, who has no wound that suits."""

    @abstractmethod
    def suits(self, wound: W) -> bool:
        """Return whether the action can be done on a wound, which may have healed."""

    def rank(self, character: Character, wound: W) -> tuple[bool, float]:
        """Rank a wound that suits. If no wound is named, the action is done on the highest."""
        return wound.state == "unstable", self.game.wounds.aid_urgency(character, wound)

    def wound(self, context: RulesContext[W, T], character: Character, options: Values) -> W:
        """Return the wound that the action is done on, or refuse."""
        named = WOUND.value_in(options)
        numbers = [named] if named else [wound.number for wound in context.every_wound(character)]
        wounds = (context.wound(character, number) for number in numbers)
        suited = [wound for wound in wounds if self.suits(wound)]
        if not suited:
            raise Refused(_(self.no_wound).format(name=character.name), field="wound" if named else "name")
        return max(suited, key=lambda wound: self.rank(character, wound))

    def check(self, context: RulesContext[W, T], character: Character, options: Values) -> None:
        self.wound(context, character, options)
