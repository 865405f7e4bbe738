"""A newcomer and their gear, as one action."""

from sequelae.campaign.actions.base import Batch
from sequelae.campaign.context import CampaignContext


class AddEquipped(Batch):
    """The first action adds someone, who is the owner in the others: no id is theirs yet, and a name may be shared."""

    kind = "add-equipped"

    def apply(self, context: CampaignContext) -> None:
        arrival, *gear = self.actions
        arrival.apply(context)
        owner = next(reversed(context.world.characters))
        for action in gear:
            action.changed(owner=owner).apply(context)
