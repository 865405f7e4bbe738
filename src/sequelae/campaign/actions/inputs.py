"""The ways in which a person gives the fields of an action.

A field of an action carries one of these inputs in its annotation, as in `metres: Annotated[Number, Argument(METRES)]`.
The command line makes a parameter of it, and a form makes a control of it. Every `help` is a message to translate.
"""

from collections.abc import Callable, Iterable, Sequence

from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.fields import Field, RawValues
from sequelae.rules.game import Game
from sequelae.rules.game_fields import location_field
from sequelae.rules.state import Character
from sequelae.text import shortened
from sequelae.value import Value

FieldOf = Callable[[Game, Character | None], Field]
"""A function that returns a field whose choices or limits depend on the game, or on the action's subject.

The subject is None if the action has none, and while a shell completes a command.
"""
GameOrClass = Game | type[Game]
"""A game, or only its class: the command line lists the options of every game before it opens a campaign."""


class Subject(Value):
    """The character whom the action is about: NAME on the command line, and the selected character in the app."""

    help: str = N_("A character, whatever the case or accents.")


class FieldInput(Value):
    """One value, which a `Field` labels and checks."""

    field: Field | FieldOf
    help: str = ""
    """A sentence for the command line. By default it is the field's own help."""
    metavar: str = ""
    """The word that stands for the value in the command's help. By default it follows from the field."""
    suggest: Callable[[CampaignContext], Iterable[str]] | None = None
    """A function that returns the words that a shell offers. By default they are the field's choices."""
    convert: Callable[[object], object] | None = None
    """A function that turns what was given into what the action stores, where the two differ."""
    gm_only: bool = False
    """Whether a player must leave the value to the GM."""
    needs_points: bool = False
    """Whether a form leaves the value out in a game that has no pool of points."""

    def field_for(self, game: Game, subject: Character | None) -> Field:
        """Return the field as it is in this game, for this subject."""
        return self.field if isinstance(self.field, Field) else self.field(game, subject)


class Argument(FieldInput):
    """A value that the command line takes by its position."""

    one_line: bool = False
    """Whether a form takes this note on a single line, so that Enter confirms it."""


class Option(FieldInput):
    """A value that the command line takes as `--name VALUE`, or as a bare `--name` if its field is a flag."""

    spelling: str = ""
    """How the option is typed. By default it is the name of the action's field, after two dashes."""


class CharacterOption(Value):
    """Another character who takes part, such as a helper."""

    label: str
    help: str
    spelling: str = ""
    """How the option is typed. By default it is the name of the action's field, after two dashes."""
    required: bool = False
    """Whether the command line requires this option, even though the action's field has a default."""
    suggest_actor: bool = False
    """Whether a form preselects the character whose turn it is."""


class GameOptions(Value):
    """A mapping of the values of fields that each game declares for itself, such as the figures of a weapon."""

    fields_of: Callable[[GameOrClass], Iterable[Field]]


class Group(Value):
    """A mapping of several values, each of which is stored under the key of its field."""

    members: tuple[Argument | Option, ...] = ()
    assignments: str = ""
    """The help of a KEY=VALUE argument, if the command line takes further values in that way."""

    def by_key(self) -> dict[str, Argument | Option]:
        """Return the members by the keys of their fields."""
        members = {}
        for member in self.members:
            if not isinstance(member.field, Field):
                raise TypeError("A member of a group needs a fixed field, whose key names its value.")
            members[member.field.key] = member
        return members


Input = Subject | Argument | Option | CharacterOption | GameOptions | Group


class DeclaredInput(Value):
    """An input, together with what the action says about the field that it fills."""

    name: str
    input: Input
    required: bool
    """Whether the action's field has no default."""
    repeated: bool
    """Whether the action's field is a sequence."""


def location_of_subject(game: Game, subject: Character | None) -> Field:
    """Return the field that chooses a location on the subject's body, leaving out any lost limbs."""
    if subject is None:
        return location_field(game, None)
    return location_field(game, game.anatomy.body(subject), without=game.anatomy.missing_limbs(subject))


LOCATION = Option(location_of_subject, N_("A location of the body, like head or left-arm."), "L")
HELPER = CharacterOption(N_("Helper"), N_("Who helps: their skill and their own penalty count."))


def refuse_unknown_keys(values: RawValues, fields: Sequence[Field], *more: str) -> None:
    """Refuse a value whose key is neither that of one of the fields nor one of `more`."""
    known = [*(field.key for field in fields), *more]
    if unknown := [key for key in values if key not in known]:
        message = _("There is no value “{name}” here. There are: {candidates}.")
        raise Refused(message.format(name=shortened(unknown[0]), candidates=", ".join(known)), field=unknown[0])
