"""The actions that only the campaign's game has, such as a rest. The game declares each as a `GameAction`."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

import msgspec

from sequelae.campaign.actions import proposing
from sequelae.campaign.actions.base import Action, Proposal
from sequelae.campaign.actions.inputs import Argument, GameOptions, GameOrClass, Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.actions.time import RISKS, Wait, pass_time
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _, labelled
from sequelae.rules.clock import format_duration
from sequelae.rules.events import Event
from sequelae.rules.fields import ChoiceField, Field, RawValues, Values
from sequelae.rules.game import Game
from sequelae.rules.parts.actions import GameAction
from sequelae.rules.state import Character
from sequelae.rules.wording.descriptions import options_text
from sequelae.rules.wording.phrases import joined
from sequelae.store import requests as request_store
from sequelae.store.models import RequestRow
from sequelae.value import replace

TIMED_REQUEST = "timed-action"
"""The kind of a player's request for one of the game's actions that takes time."""


def action_field(game: Game) -> ChoiceField:
    """Return the field that chooses one of the game's own actions."""
    choices = {declared.key: declared.label for declared in game.actions}
    return ChoiceField("action", N_("Action"), required=True, choices=choices)


def own_option(name: str, key: str) -> str:
    """Return the key under which an option is given for one character only, such as `Ada.dice`."""
    return f"{name}.{key}"


def _all_fields(game: GameOrClass) -> list[Field]:
    return [field for declared in game.actions for field in declared.fields]


def _usages(game: GameOrClass) -> Iterator[tuple[str, str]]:
    """Yield how each of a game's actions is typed, with its help."""
    for declared in game.actions:
        options = (f"[--{field.key.replace('_', '-')}]" for field in declared.fields)
        yield " ".join([declared.key, *options]), declared.help


_ACTION = Argument(lambda game, subject: action_field(game), N_("One of the game's own actions, like long-rest."))
_CHARACTERS = Subject(N_("Who takes part. To give an option for one of them only, write --set NAME.KEY=VALUE."))


class Do(Wait):
    """Do one of the game's own actions, for one or several characters. If it takes time, they take it together."""

    kind = "do"
    command = CommandLine(
        "do", Topic.CARE, N_("Do an action that only this campaign's game has, such as a rest."), variants=_usages
    )
    players = "by request"

    action: Annotated[str, _ACTION]
    characters: Annotated[Sequence[Ref], _CHARACTERS]
    options: Annotated[RawValues, GameOptions(_all_fields)] = msgspec.field(default_factory=dict)
    """The options by key. One that is under an `own_option` key takes the place of the common one."""
    risks: Annotated[int | None, RISKS] = 0
    spent: int = 0
    """The seconds that had already passed when this action was interrupted, if it is now being resumed."""
    was_interrupted: bool = False
    """Whether a danger or a note stopped the clock before the end. It is set only when the action is stored."""

    def declared(self, game: Game) -> GameAction:
        """Return the game's declaration of the action, or refuse."""
        if not game.actions:
            raise Refused(_("{game} has no action of its own.").format(game=game.title), field="action")
        key = action_field(game).require(self.action)
        return next(declared for declared in game.actions if declared.key == key)(game)

    def takes_time(self, game: Game) -> bool:
        return self.declared(game).seconds > 0

    def options_of(self, context: CampaignContext, character: Character) -> Values:
        """Return the checked options that apply to one character."""
        fields = self.declared(context.game).fields
        common: dict[str, object] = {}
        own: dict[str, object] = {}
        for full_key, value in self.options.items():
            name, _dot, key = full_key.rpartition(".")
            if not name:
                common[key] = value
            elif context.character(name, full_key).id == character.id:
                own[key] = value
        return context.options(lambda game: fields if game is context.game else (), common | own)

    def _participants(self, context: CampaignContext) -> list[Character]:
        characters = {character.id: character for character in map(context.active, self.characters)}
        if not characters:
            raise Refused(_("Choose at least one character."), field="characters")
        for key in self.options:
            name = key.rpartition(".")[0]
            if name and context.character(name, key).id not in characters:
                raise Refused(_("{name} takes no part in this.").format(name=name), field=key)
        return list(characters.values())

    def apply(self, context: CampaignContext) -> None:
        declared = self.declared(context.game)
        participants = [(character, self.options_of(context, character)) for character in self._participants(context)]
        for character, options in participants:
            declared.check(context, character, options)
        if declared.seconds > self.spent:
            end = context.now + declared.seconds - self.spent
            pass_time(context, end, self.risks)
            if context.now < end:
                warning = _("Time stopped before the end, so this has had no effect: {action}.")
                context.warnings.append(warning.format(action=_(declared.label)))
                return
        for character, options in participants:
            if character.active:
                declared.perform(context, character, options)

    # Players

    def propose(self, context: CampaignContext) -> Proposal:
        """Check a player's request for their own character. Nothing is tried out, so no time passes."""
        declared = self.declared(context.game)
        if not declared.for_players:
            raise Refused(_("Only the GM can do that."))
        if len(self.characters) != 1:
            raise Refused(_("Propose it for one character at a time."), field="characters")
        character = context.active(context.own_character(self.characters[0]).id)
        if declared.seconds and context.world.fight_started_at is not None:
            raise Refused(_("That takes too long to be done in a fight."))
        allowed = [field for field in declared.fields if field in self.player_options(context.game)]
        options = proposing.checked_options(context.game, allowed, self.options)
        checked = Do(declared.key, [character.id], options)
        declared.check(context, character, checked.options_of(context, character))
        return Proposal(character, checked, own_kind=TIMED_REQUEST if declared.seconds else "")

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        declared = self.declared(context.game)
        name = context.seen_name(proposer)
        own = {field.key: self.options.get(own_option(name, field.key)) for field in declared.fields}
        options = {**self.options, **{key: value for key, value in own.items() if value is not None}}
        length = format_duration(declared.seconds) if declared.seconds else ""
        return labelled(name, _(declared.label)), joined(options_text(declared.fields, options), length)

    def _fellow_requests(self, context: CampaignContext) -> Iterator[tuple[RequestRow, "Do"]]:
        """Yield the players' requests for the same action that wait for the GM, if the action takes time."""
        key = self.declared(context.game).key
        for request in request_store.in_state(context.loader.connection, "proposed", "waiting"):
            if request.kind == TIMED_REQUEST and not request.answers:
                asked = Do.from_stored(request.action)
                if asked.action == key:
                    yield request, asked

    def with_fellows(self, context: CampaignContext) -> Self:
        """Add those whose players have asked for the same action, so that its time passes once for them all."""
        characters = list(self.characters)
        options = dict(self.options)
        declared = self.declared(context.game)
        for request, asked in self._fellow_requests(context):
            fellow = context.world.characters.get(request.character_id or 0)
            if fellow is None or not fellow.active or fellow.id in characters:
                continue
            try:
                declared.check(context, fellow, asked.options_of(context, fellow))
            except Refused:
                continue
            characters.append(fellow.id)
            options |= {own_option(fellow.name, field.key): asked.options.get(field.key) for field in declared.fields}
        return replace(self, characters=characters, options=options)

    def close_requests(self, context: CampaignContext, action_id: int) -> None:
        """Mark as done the requests of those who took part in this action, which has just been saved under that id."""
        if self.as_performed(context).was_interrupted:
            return
        connection = context.loader.connection
        for request, _asked in self._fellow_requests(context):
            if any(context.character(ref).id == request.character_id for ref in self.characters):
                request.state = "done"
                request.action_id = action_id
                request_store.save(connection, request)

    # Doing it again

    def as_performed(self, context: CampaignContext) -> Self:
        return replace(self, was_interrupted=bool(context.danger or context.stopped_by_note))

    def replayed(self, events: Sequence[Event]) -> Action:
        """Return the action without its stops or, if it was interrupted, a wait as long as it lasted."""
        return super().replayed(events) if self.was_interrupted else self.with_risks(None)
