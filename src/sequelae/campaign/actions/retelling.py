"""Rewriting the chronicle's telling of a fight."""

from collections.abc import Sequence
from typing import Annotated

from sequelae.campaign.actions.base import Action, Number
from sequelae.campaign.actions.inputs import Argument, Option
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.events import Event
from sequelae.rules.events.fights import FightRetold, FightStarted
from sequelae.rules.fields import NumberField, notes_field
from sequelae.store import journal
from sequelae.store.journal import Selection
from sequelae.value import replace

TELLING = notes_field("text", N_("Telling"))
_FIGHT = NumberField("action", N_("Action"), minimum=1, maximum=999_999_999)


class RetellFight(Action):
    """Replace the automatic telling of a fight with the GM's words. An empty text restores the automatic telling."""

    kind = "retell-fight"
    command = CommandLine("fight retell", Topic.FIGHTS, N_("Tell a fight in your own words, in the chronicle."))

    text: Annotated[
        str, Argument(TELLING, N_("What everyone reads, in quotes. An empty text restores the automatic one."))
    ]
    action: Annotated[
        Number | None,
        Option(_FIGHT, N_("The action that started the fight, as log numbers it. By default, the last fight.")),
    ] = None

    def apply(self, context: CampaignContext) -> None:
        text = TELLING.require(self.text)
        number = _FIGHT.parse(self.action)
        connection = context.loader.connection
        starts = journal.read(
            connection, Selection(action=number, kinds=[FightStarted.kind], standing=True), newest=False
        )
        if not starts:
            message = _("Action {number} did not start a fight.") if number else _("There has been no fight yet.")
            raise Refused(message.format(number=number), field=_FIGHT.key)
        fight = max(start.action for start in starts)
        context.record(FightRetold(fight, text), secret=True)

    def replayed(self, events: Sequence[Event]) -> Action:
        """Return an action that retells the same fight as before, even if there have been others since."""
        fights = (event.fight for event in events if isinstance(event, FightRetold))
        return replace(self, action=self.action or next(fights, None))
