"""What a guest's process may learn from the invitations: who is online, and their own new character."""

from sequelae.campaign.access.invitations import Invitations
from sequelae.campaign.access.viewer import GM, Viewer
from sequelae.campaign.campaign import Campaign
from sequelae.i18n import _


class Presence:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._invitations = Invitations(Campaign(campaign.storage, campaign.author, GM))

    def online(self) -> list[str]:
        """Nobody, until a guest is. A GM is the GM, whatever their account, and is there for as long as they ask."""
        if not (connected := self._invitations.connected()):
            return []
        if self._campaign.viewer.gm:
            self._invitations.show_gm()
        players = [guest.user for guest in self._invitations.all() if guest.login in connected and not guest.gm]
        return [_("GM")] * self._invitations.gm_is_there() + players

    def take_up_character(self) -> bool:
        """For a player who has just been given one: their first, or a replacement."""
        campaign, own = self._campaign, self._campaign.viewer.characters
        if own is None or not (guest := self._invitations.find(campaign.author)) or not own < set(guest.characters):
            return False
        campaign.viewer = campaign.views.viewer = Viewer(characters=frozenset(guest.characters))
        return True
