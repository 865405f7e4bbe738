"""What a player may do: write their own notes, put their own armour on and off, and roll their own tests."""

from sequelae.campaign.actions import Action, EditArmour, EditCharacter, RollTest
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import _


def _actor(action: Action) -> Ref | None:
    """The character whom a player's action is about; None if it is not a player's to take."""
    if isinstance(action, RollTest):
        return action.character
    if isinstance(action, EditCharacter) and set(action.values) == {"notes"} and set(action.expected) <= {"notes"}:
        return action.character
    if isinstance(action, EditArmour) and set(action.values) == {"worn"}:
        return action.owner
    return None


def authorise(context: CampaignContext, action: Action) -> None:
    if context.viewer.gm:
        return
    if (ref := _actor(action)) is None:
        raise Refused(_("Only the GM can do that."))
    character = context.character(ref)
    if not context.viewer.owns(character):
        raise Refused(_("{name} is not your character.").format(name=character.name))
    if isinstance(action, EditArmour) and not character.able:
        raise Refused(_("{name} is in no state to do that.").format(name=character.name))


def is_undoable(context: CampaignContext, action: Action) -> bool:
    """Undo is the GM's, and never takes a player's notes or tests."""
    return context.viewer.gm or isinstance(action, EditArmour)
