"""Rolling any dice, for a reason that the rules know nothing of."""

from collections.abc import Sequence
from typing import Annotated

from sequelae.campaign.actions.base import Action
from sequelae.campaign.actions.inputs import Argument, Option
from sequelae.campaign.actions.offers import CommandLine, PaletteEntry, Topic
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.dice_sums import DiceSum, DiceSumField
from sequelae.rules.events import Event
from sequelae.rules.events.free_rolls import DiceRolled
from sequelae.rules.fields import FlagField, line_field
from sequelae.rules.state import Character
from sequelae.store import requests
from sequelae.value import replace

DICE = DiceSumField("dice", N_("Dice"), required=True, hint=N_("like 2d6 + 1"))
_REASON = line_field("reason", N_("Reason"), help=N_("What the roll is for."))
_SECRET = FlagField("secret", N_("Secret"), default=False, help=N_("Only the GM sees the roll."))


class RollDice(Action):
    """Roll a sum of dice, and write each face in the journal."""

    kind = "roll"
    command = CommandLine("roll", Topic.JOURNAL, N_("Roll any dice, in the journal."))
    palette = PaletteEntry(
        "roll",
        "",
        N_("Roll dice"),
        N_("Roll any dice, in the journal"),
        verb=N_("Roll"),
        words=N_("roll, throw dice, random, d6, d20, d100"),
    )
    players = "directly"
    personal = True

    dice: Annotated[str, Argument(DICE, N_("A sum of dice and whole numbers, like 2d6+1 or d%."))]
    reason: Annotated[str, Option(_REASON)] = ""
    secret: Annotated[bool, Option(_SECRET, gm_only=True)] = False

    def direct_actor(self, context: CampaignContext) -> Ref:
        """Return the character in whose name a player rolls. One who can act is preferred."""
        own = [character for character in context.world.on_table if context.viewer.owns(character)]
        if not own:
            raise Refused(_("You have no character in play."))
        return max(own, key=lambda character: character.able).id

    def apply(self, context: CampaignContext) -> None:
        dice = DiceSum.parse(DICE.require(self.dice))
        reason = _REASON.require(self.reason)
        if not dice.dice:
            raise Refused(_("“{text}” has no die to roll.").format(text=dice), field=DICE.key)
        if self.secret:
            context.viewer.require_gm()
        character = None if context.viewer.gm else context.character(self.direct_actor(context))
        rolled = dice.roll(context, character or _gms_hand(context), "dice")
        event = DiceRolled(str(dice), rolled.faces, rolled.total, reason)
        context.record(event, character, rolls=rolled.rolls, secret=self.secret)

    def replayed(self, events: Sequence[Event]) -> Action:
        return _RepeatRoll(events[0])


class _RepeatRoll(Action):
    """Record a roll again as it fell, since no other action has a bearing on it. This action is never stored."""

    event: Event

    def apply(self, context: CampaignContext) -> None:
        context.events.append(replace(self.event, at=context.now))


def _gms_hand(context: CampaignContext) -> Character:
    """Return a placeholder character for the GM's rolls, whose dice are different after every action."""
    dice_key = f"roll {requests.last_action(context.loader.connection)}/{len(context.events)}"
    return Character(id=0, name=_("GM"), dice_key=dice_key, care=context.game.care.default(), body="")
