"""Adding a character together with their gear."""

from sequelae.campaign.actions.base import Action, Batch, Proposal
from sequelae.campaign.actions.characters import AddCharacter
from sequelae.campaign.actions.enrolment import COPIES
from sequelae.campaign.actions.gear import EditGear, RemoveGear
from sequelae.campaign.actions.items import UseItem
from sequelae.campaign.actions.purchases import Purchase
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.rules.fields import RawValues
from sequelae.rules.wording.phrases import joined
from sequelae.value import replace

NEWCOMER = 0
"""What stands for the owner of gear in `AddEquipped`, since the owner has no id yet."""


class AddEquipped(Batch):
    """Add a character together with their gear.

    The first action adds the character, and the later actions add gear to that character, or to each of the copies.
    The later actions cannot name the owner themselves, because the owner has no id yet and may share a name with
    someone else.
    """

    kind = "add-equipped"
    players = "by request"
    request_kind = "sheet"

    def apply(self, context: CampaignContext) -> None:
        arrival, *equipment = self.actions
        arrival.apply(context)
        copies = COPIES.parse(arrival.copies) if isinstance(arrival, AddCharacter) else None
        for owner in list(context.world.characters)[-(copies or 1) :]:
            self._equip(context, owner, equipment)

    def _equip(self, context: CampaignContext, owner: int, equipment: list[Action]) -> None:
        for action in equipment:
            if isinstance(action, Purchase):
                action.for_buyer(owner).apply(context)
            elif isinstance(action, EditGear | RemoveGear):
                replace(action, owner=owner).apply(context)
            elif isinstance(action, UseItem):
                replace(action, character=owner).apply(context)
            else:
                action.apply(context)

    @property
    def purchases(self) -> list[Purchase]:
        """The actions that add an item, a weapon or a piece of armour."""
        return [action for action in self.actions if isinstance(action, Purchase)]

    def propose(self, context: CampaignContext) -> Proposal:
        """Check a player's request for a new character, who may come with new gear and with nothing else."""
        arrival = next(iter(self.actions), None)
        if not isinstance(arrival, AddCharacter) or len(self.purchases) != len(self.actions) - 1:
            raise Refused(_("Only the GM can do that."))
        if len(self.purchases) > limits.ITEMS:
            raise Refused(_("A sheet holds at most {limit} items.").format(limit=limits.ITEMS))
        checked = [arrival.propose(context).action]
        newcomer = next(reversed(context.world.characters.values()))
        for purchase in self.purchases:
            action = purchase.checked(context, newcomer)
            action.apply(context)
            checked.append(action.for_buyer(NEWCOMER))
        return Proposal(None, AddEquipped(checked))

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        summary, sheet = self.actions[0].describe(context, proposer)
        gear = []
        for purchase in self.purchases:
            figures = purchase.figures(context)
            gear.append(f"{purchase.goods()} ({figures})" if figures else purchase.goods())
        return summary, joined(sheet, ", ".join(gear))

    def amended(self, changes: RawValues) -> Action:
        """Return a copy with the GM's changes to the character's sheet."""
        arrival, *equipment = self.actions
        return AddEquipped([arrival.amended(changes), *equipment])
