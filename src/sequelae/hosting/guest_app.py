"""The app that a guest's process runs, whichever way the guest came in."""

import inspect
import os
from pathlib import Path
from typing import Self

from sequelae import collector
from sequelae.campaign import GM, Campaign, Viewer
from sequelae.errors import Refused
from sequelae.hosting.processes import GuestConfig
from sequelae.i18n import N_, _, in_every_language, set_language
from sequelae.lazy import load_the_rest
from sequelae.rules.registry import games
from sequelae.tui.app import SequelaeApp
from sequelae.tui.campaigns import CampaignsScreen
from sequelae.tui.launch import run_guarded
from sequelae.tui.settings import Settings

_OWNER_ONLY = N_("Only the host can open another campaign.")


class GuestApp(SequelaeApp):
    """A guest's app. It exits where the host's app would show the list of campaigns."""

    CSS_PATH = str(Path(inspect.getfile(SequelaeApp)).with_name(SequelaeApp.CSS_PATH))
    refusal: Refused | None = None

    @classmethod
    def of(cls, config: GuestConfig) -> Self:
        """Open the campaign with the guest's rights and language, and return their app."""
        os.environ.update(config.environment)
        set_language(config.language)
        # Errors name a file as it was opened: from its own folder, that shows nothing of the host.
        path = Path(config.campaign)
        os.chdir(path.parent)
        viewer = GM if config.gm else Viewer(characters=frozenset(config.characters))
        campaign = Campaign.open(Path(path.name), author=config.user, viewer=viewer)
        return cls(Settings.load(Path(config.settings)), campaign, role="gm" if config.gm else "player")

    def play(self) -> None:
        """Run the app until the guest leaves. Raise the refusal if the campaign could not be shown."""
        run_guarded(self)
        if self.refusal:
            raise self.refusal

    async def open_campaign(self, campaign: Campaign) -> None:
        try:
            await super().open_campaign(campaign)
        except Refused as refusal:
            self.refusal = refusal
            self.exit()

    async def list_campaigns(self) -> CampaignsScreen:
        raise Refused(_(_OWNER_ONLY))


def warm_up() -> None:
    """Load the screens, the games and the translations while nobody is waiting."""
    collector.pause()
    list(load_the_rest("sequelae.tui"))
    games()
    in_every_language(_OWNER_ONLY)
    collector.resume()
