"""A copy of the present state, on which actions are tried one by one."""

from sequelae.campaign.actions.base import Action
from sequelae.campaign.actions.gear_values import weapon_options
from sequelae.campaign.context import CampaignContext
from sequelae.rules.fields import RawValues, Values
from sequelae.rules.state import Character


class ScratchCopy:
    """A private copy of the world, which is never saved."""

    def __init__(self, context: CampaignContext) -> None:
        self._context = context
        self.game = context.game
        self.world = context.world

    def apply(self, action: Action) -> None:
        action.apply(self._context)

    def templates(self) -> list[Character]:
        """Load the bestiary's templates into `world`, and return them."""
        loader = self._context.loader
        return list(filter(None, (loader.character(listed.id) for listed in loader.absent("template")[::-1])))

    def retired_names(self) -> list[str]:
        return [listed.name for listed in self._context.loader.absent("retired")]

    def weapon_options(self, raw: RawValues) -> Values:
        """Return typed options, checked and parsed as a weapon would keep them."""
        return weapon_options(self._context, raw)
