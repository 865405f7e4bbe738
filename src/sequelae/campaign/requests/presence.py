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
        """A GM is the GM, whatever their account."""
        connected = self._invitations.connected()
        guests = [guest for guest in self._invitations.all() if guest.login in connected] if connected else []
        return [_("GM")] * any(guest.gm for guest in guests) + [guest.user for guest in guests if not guest.gm]

    def take_up_character(self) -> bool:
        """For a player who has just been given one: their first, or a replacement."""
        campaign, own = self._campaign, self._campaign.viewer.characters
        if own is None or not (guest := self._invitations.find(campaign.author)) or not own < set(guest.characters):
            return False
        campaign.viewer = campaign.views.viewer = Viewer(characters=frozenset(guest.characters))
        return True
