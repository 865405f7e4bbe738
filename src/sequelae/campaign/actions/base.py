"""The base class of actions, and how actions are stored and loaded."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from typing import ClassVar, Literal, Self, cast, get_args, get_origin

import msgspec
from pydantic import JsonValue

from sequelae.campaign.actions import proposing
from sequelae.campaign.actions.inputs import (
    CharacterOption,
    DeclaredInput,
    FieldInput,
    GameOptions,
    Input,
    Subject,
    refuse_unknown_keys,
)
from sequelae.campaign.actions.offers import CommandLine, PaletteEntry
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import _, labelled
from sequelae.rules import scheduler
from sequelae.rules.events import Event
from sequelae.rules.fields import MODIFIER, SKILL, Field, FlagField, RawValues
from sequelae.rules.game import Game
from sequelae.rules.parts import OptionalPart
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms
from sequelae.store.json_columns import JsonObject
from sequelae.text import clean
from sequelae.value import Value, replace

Number = int | float | str
"""A number, or the text that was typed for it."""
NestedAction = tuple[str, dict[str, object]]
"""An action as it is stored inside another one: its kind, and its fields."""

ACTION_TYPES: dict[str, type["Action"]] = {}
"""Every class of action, by kind. A class adds itself when it is defined."""


class Proposal(Value):
    """A player's action once it has been checked, ready to wait for the GM."""

    character: Character | None
    """The player's character who acts. A player who proposes a new character has none."""
    action: "Action"
    chance: Terms | None = None
    """The character's chance of success, where it depends on no hidden number."""
    played: bool = False
    """Whether the action was tried on the player's view of the world, so that the player may see the result."""
    own_kind: str = ""
    """The kind of the request, where it depends on the action's values."""

    @property
    def kind(self) -> str:
        """The kind of the request."""
        return self.own_kind or self.action.request_kind or self.action.kind


class Action(Value, forbid_unknown_fields=True):
    """Something that can be done to a campaign, as plain data. Its values may be raw text, which `apply` checks.

    The class variables and the inputs in the fields' annotations declare the action. Its command, its form, its
    palette entry and a player's request all follow from them. CONTRIBUTING.md has an example.
    """

    kind: ClassVar[str]
    """The name under which the action is stored. It is permanent, and so are the names of the action's fields."""
    command: ClassVar[CommandLine | None] = None
    palette: ClassVar[PaletteEntry | None] = None
    needs: ClassVar[OptionalPart | None] = None
    """The part of the rules without which a game refuses this action, and does not offer it."""
    players: ClassVar[Literal["never", "directly", "by request"]] = "never"
    """Whether a player may do this for their own character. The GM always may."""
    personal: ClassVar[bool] = False
    """Whether the action is a player's own business, such as a note.

    A player can do such an action while their character is unconscious, and the GM cannot undo it.
    """
    request_kind: ClassVar[str] = ""
    """The kind of a player's request for this action, if it is not `kind`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "kind" in cls.__dict__ and ACTION_TYPES.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"Two actions have the kind {cls.kind!r}.")

    @abstractmethod
    def apply(self, context: CampaignContext) -> None:
        """Change the world and record at least one event. The first event is the action's headline."""

    # Inputs

    @classmethod
    def inputs(cls) -> tuple[DeclaredInput, ...]:
        """Return the inputs that the fields' annotations declare, in the order of the fields."""
        return _inputs(cls)

    @classmethod
    def from_inputs(cls, given: RawValues) -> Self:
        """Make the action from the values of its inputs, by name. An input that was left out keeps its default."""
        values = {}
        for declared in cls.inputs():
            value = given.get(declared.name)
            if isinstance(declared.input, FieldInput) and declared.input.convert:
                values[declared.name] = declared.input.convert(value)
            elif declared.required or value not in (None, {}):
                values[declared.name] = value
        return cls(**values)

    def given(self) -> list[tuple[DeclaredInput, object]]:
        """Return each input with the value that this action has for it."""
        return [(declared, getattr(self, declared.name)) for declared in self.inputs()]

    def subject(self) -> Ref | None:
        """Return the character whom the action is about, if it is about exactly one."""
        subjects = (value for declared, value in self.given() if isinstance(declared.input, Subject))
        return next((value for value in subjects if isinstance(value, Ref)), None)

    # Players

    def direct_actor(self, context: CampaignContext) -> Ref | None:
        """Return the character whose player may do this without asking the GM, or None if no player may."""
        return self.subject() if self.players == "directly" else None

    @classmethod
    def player_options(cls, game: Game) -> list[Field]:
        """Return the game's options that a player may set. Skills and modifiers are for the GM."""
        groups = (declared.input for declared in cls.inputs() if isinstance(declared.input, GameOptions))
        fields = (field for group in groups for field in group.fields_of(game))
        return [field for field in fields if field.key not in (SKILL.key, MODIFIER.key)]

    def propose(self, context: CampaignContext) -> Proposal:
        """Check a player's request, and return it with checked values, and with ids in place of names.

        The context is the player's own view of the world, and is never saved. By default the subject must be the
        player's and able to act. The action is also tried out, unless it names someone whose numbers are secret.
        """
        ref = self.subject()
        actor = context.any_own_character() if ref is None else context.own_character(ref, able=True)
        values, named = proposing.checked_values(context, self.given(), actor, self.player_options(context.game))
        action = self.from_inputs(values)
        if all(context.viewer.owns(character) for character in named):
            action.apply(context)
        return Proposal(actor, action)

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        """Return the summary and the details of a request for this action. `proposer` is the character who acts."""
        label = _(self.palette.label) if self.palette else self.kind
        details = proposing.values_text(context, self.given(), context.seen_character(proposer))
        return labelled(context.seen_name(proposer), label), details

    def difference(self, context: CampaignContext, proposer: Character) -> str:
        """Return what a request would now change on the proposer's sheet, before and after, or an empty string.

        While the request is open, this text takes the place of its details. The context must not be changed.
        """
        return ""

    def amended(self, changes: RawValues) -> "Action":
        """Return a copy with the GM's changes to a request. A key names one of the inputs, or else a game's option."""
        values: dict[str, object] = dict(self.as_stored())
        own = [declared.name for declared in self.inputs() if _is_amendable(declared.input)]
        others = {key: value for key, value in changes.items() if key not in own}
        values |= {key: value for key, value in changes.items() if key in own}
        for declared, options in self.given():
            if isinstance(declared.input, GameOptions) and isinstance(options, Mapping):
                return self.from_stored(values | {declared.name: {**options, **others}})
        refuse_unknown_keys(others, (), *own)
        return self.from_stored(values)

    # Doing it again

    def overwriting(self, present: RawValues) -> "Action":
        """Return the action to retry after an edit conflict, if the user chooses to overwrite the `present` values."""
        return self

    def as_performed(self, context: CampaignContext) -> "Action":
        """Return the action to store once it has run, with any choices that a reroll or a replay must keep."""
        return self

    def rerolled(self) -> "Action":
        """Return the action to perform for a reroll.

        The new dice may bring new dangers, so the GM's earlier decisions to go through dangers must not carry over.
        """
        return self

    def replayed(self, events: Sequence[Event]) -> "Action":
        """Return the action to replay after an earlier action is struck out.

        `events` are the events that this action caused the first time.
        """
        return self

    # Storage

    def as_stored(self) -> JsonObject:
        """Return the action's fields as JSON values, with their text cleaned."""
        return {key: _storable(value) for key, value in msgspec.structs.asdict(self).items()}

    @classmethod
    def from_stored(cls, stored: RawValues) -> Self:
        """Decode what `as_stored` returned, in this release or an earlier one."""
        return msgspec.convert(stored, cls)


def load_action(kind: str, stored: RawValues) -> Action:
    """Decode a stored action of any kind."""
    return ACTION_TYPES[kind].from_stored(stored)


@cache
def _inputs(action_type: type[Action]) -> tuple[DeclaredInput, ...]:
    inputs = []
    for field in msgspec.structs.fields(action_type):
        arguments = get_args(field.type)
        if arguments and isinstance(arguments[-1], Input):
            repeated = get_origin(arguments[0]) is Sequence
            inputs.append(DeclaredInput(field.name, arguments[-1], field.required, repeated))
    return tuple(inputs)


def _is_amendable(declared: Input) -> bool:
    if isinstance(declared, FieldInput):
        return not isinstance(declared.field, FlagField)
    return isinstance(declared, CharacterOption)


def _storable(value: object) -> JsonValue:
    if isinstance(value, Action):
        return [value.kind, value.as_stored()]
    if isinstance(value, Mapping):
        return {clean(str(key)): _storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(item) for item in value]
    return clean(value, multiline=True) if isinstance(value, str) else cast(JsonValue, value)


class NothingChanged(Refused):
    """The refusal of an action that would leave everything as it is."""

    def __init__(self) -> None:
        super().__init__(_("That changes nothing."))


class Batch(Action):
    """Several actions that form one undo step. The batch ends early if a danger or a note stops the clock."""

    kind = "batch"

    actions: Sequence[Action]

    def apply(self, context: CampaignContext) -> None:
        if not self.actions:
            raise NothingChanged()
        for action in self.actions:
            mark = len(context.events)
            action.apply(context)
            scheduler.settle(context, mark)
            if context.danger or context.stopped_by_note:
                return

    def overwriting(self, present: RawValues) -> Action:
        return replace(self, actions=[action.overwriting(present) for action in self.actions])

    def rerolled(self) -> Action:
        return replace(self, actions=[action.rerolled() for action in self.actions])

    def replayed(self, events: Sequence[Event]) -> Action:
        return replace(self, actions=[action.replayed(events) for action in self.actions])

    @classmethod
    def from_stored(cls, stored: RawValues) -> Self:
        return cls([load_action(*nested) for nested in msgspec.convert(stored["actions"], list[NestedAction])])
