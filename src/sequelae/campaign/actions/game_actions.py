"""The actions that only the campaign's game has, such as a rest. The game declares each as a `GameAction`."""

from collections.abc import Sequence
from typing import Annotated, Self

import msgspec

from sequelae.campaign.actions.base import Action
from sequelae.campaign.actions.inputs import Argument, GameOptions, GameOrClass, Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.actions.time import RISKS, Wait, pass_time
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.fields import ChoiceField, Field, RawValues
from sequelae.rules.game import Game
from sequelae.rules.parts.actions import GameAction
from sequelae.value import replace


def action_field(game: Game) -> ChoiceField:
    """Return the field that chooses one of the game's own actions."""
    choices = {declared.key: declared.label for declared in game.actions}
    return ChoiceField("action", N_("Action"), required=True, choices=choices)


def _all_fields(game: GameOrClass) -> list[Field]:
    return [field for declared in game.actions for field in declared.fields]


_ACTION = Argument(lambda game, subject: action_field(game), N_("One of the game's own actions, like long-rest."))


class Do(Wait):
    """Do one of the game's own actions, for one or several characters. If it takes time, they take it together."""

    kind = "do"
    command = CommandLine("do", Topic.CARE, N_("Do an action that only this campaign's game has, such as a rest."))

    action: Annotated[str, _ACTION]
    characters: Annotated[Sequence[Ref], Subject()]
    options: Annotated[RawValues, GameOptions(_all_fields)] = msgspec.field(default_factory=dict)
    risks: Annotated[int | None, RISKS] = 0

    def declared(self, game: Game) -> GameAction:
        """Return the game's declaration of the action, or refuse."""
        if not game.actions:
            raise Refused(_("{game} has no action of its own.").format(game=game.title), field="action")
        key = action_field(game).require(self.action)
        return next(declared for declared in game.actions if declared.key == key)(game)

    def apply(self, context: CampaignContext) -> None:
        declared = self.declared(context.game)
        options = context.options(lambda game: declared.fields if game is context.game else (), self.options)
        characters = {character.id: character for character in map(context.active, self.characters)}
        if not characters:
            raise Refused(_("Choose at least one character."), field="characters")
        for character in characters.values():
            declared.check(context, character, options)
        if declared.seconds:
            end = context.now + declared.seconds
            pass_time(context, end, self.risks)
            if context.now < end:
                return  # A danger or a note has interrupted it.
        for character in characters.values():
            if character.active:
                declared.perform(context, character, options)

    def with_risks(self, risks: int | None) -> Self:
        return replace(self, risks=risks)

    def rerolled(self) -> Action:
        return self.with_risks(0) if self.risks else self

    def replayed(self, events: Sequence[Event]) -> Action:
        """Return the action without its stops or, if it was interrupted, a wait as long as it lasted."""
        was_interrupted = any(isinstance(event, TimePassed) and event.stopped for event in events)
        return super().replayed(events) if was_interrupted else self.with_risks(None)
