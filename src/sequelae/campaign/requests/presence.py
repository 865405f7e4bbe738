"""What a guest's process reads from the invitations: who plays, who is online, and any new character."""

from sequelae.campaign.access.invitations import Invitations
from sequelae.campaign.access.viewer import GM, Viewer
from sequelae.campaign.campaign import Campaign
from sequelae.i18n import _


class Presence:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._invitations = Invitations(Campaign(campaign.storage, campaign.author, GM))

    def players(self) -> list[str]:
        """List the names of the invited players, whether or not they are online."""
        return [guest.user for guest in self._invitations.all() if not guest.gm]

    def online(self) -> list[str]:
        """List the people who are online. The list is empty until a guest connects.

        The GM appears as "GM" rather than by account name, for as long as the GM's program keeps calling this method.
        """
        if not (connected := self._invitations.connected()):
            return []
        if self._campaign.viewer.gm:
            self._invitations.show_gm()
        players = [guest.user for guest in self._invitations.all() if guest.login in connected and not guest.gm]
        return [_("GM"), *players] if self._invitations.gm_is_there() else players

    def take_up_character(self) -> bool:
        """If the player has just been given a character, add it to their viewer and return True."""
        campaign = self._campaign
        own = campaign.viewer.characters
        if own is None or not (guest := self._invitations.find(campaign.author)) or not own < set(guest.characters):
            return False
        campaign.viewer = campaign.views.viewer = Viewer(characters=frozenset(guest.characters))
        return True
