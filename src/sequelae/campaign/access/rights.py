"""What a player does directly: their own notes and tests and, outside a fight, putting their armour on and off.

All else is a request: see `requests/proposals.py`.
"""

from sequelae.campaign.actions import Action, EditArmour, EditCharacter, RollTest
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.state import Character


def direct_actor(context: CampaignContext, action: Action) -> Ref | None:
    """The character whom a player's action is about; None if it is not a player's to take."""
    if isinstance(action, RollTest):
        return action.character
    if isinstance(action, EditCharacter) and set(action.values) == {"notes"} and set(action.expected) <= {"notes"}:
        return action.character
    if isinstance(action, EditArmour) and set(action.values) == {"worn"} and context.world.fight_started_at is None:
        return action.owner
    return None


def own_character(context: CampaignContext, ref: Ref) -> Character:
    character = context.character(ref)
    if not context.viewer.owns(character):
        raise Refused(_("{name} is not your character.").format(name=character.name))
    return character


def able(character: Character) -> Character:
    if not character.able:
        raise Refused(_("{name} is in no state to do that.").format(name=character.name))
    return character


def authorise(context: CampaignContext, action: Action) -> None:
    if context.viewer.gm:
        return
    if (ref := direct_actor(context, action)) is None:
        raise Refused(_("Only the GM can do that."))
    character = own_character(context, ref)
    if isinstance(action, EditArmour):
        able(character)


def is_undoable(context: CampaignContext, action: Action) -> bool:
    """Undo is the GM's, and never takes a player's notes or tests."""
    return context.viewer.gm or isinstance(action, EditArmour)
