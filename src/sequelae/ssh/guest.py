"""The process that runs one guest's app. It loads the app, then waits for the server to say who the guest is.

Standard input and output are the guest's terminal. Standard error is a log, so that no traceback can reach the guest.
"""

import fcntl
import inspect
import json
import os
import signal
import sys
import termios
from pathlib import Path

from sequelae.campaign import GM, Campaign, Viewer
from sequelae.errors import Refused
from sequelae.i18n import N_, _, in_every_language, set_language
from sequelae.rules.registry import games
from sequelae.signals import Stopped
from sequelae.ssh.process import REFUSED, GuestConfig
from sequelae.tui.app import SequelaeApp
from sequelae.tui.campaigns import CampaignsScreen
from sequelae.tui.launch import run_guarded
from sequelae.tui.settings import Settings
from sequelae.tui.workarounds import draw_on

_OWNER_ONLY = N_("Only the host can open another campaign.")


class GuestApp(SequelaeApp):
    """A guest's app. It exits where the host's app would show the list of campaigns."""

    CSS_PATH = str(Path(inspect.getfile(SequelaeApp)).with_name(SequelaeApp.CSS_PATH))
    refusal: Refused | None = None

    async def open_campaign(self, campaign: Campaign) -> None:
        try:
            await super().open_campaign(campaign)
        except Refused as refusal:
            self.refusal = refusal
            self.exit()

    async def list_campaigns(self) -> CampaignsScreen:
        raise Refused(_(_OWNER_ONLY))


def _open_campaign(config: GuestConfig) -> None:
    # Errors name a file as it was opened: from its own folder, that shows nothing of the host.
    path = Path(config.campaign)
    os.chdir(path.parent)
    viewer = GM if config.gm else Viewer(characters=frozenset(config.characters))
    campaign = Campaign.open(Path(path.name), author=config.user, viewer=viewer)
    app = GuestApp(Settings.load(Path(config.settings)), campaign, role="gm" if config.gm else "player")
    app.own_keys = None if config.gm else Path(config.own_keys)
    run_guarded(app)
    if app.refusal:
        raise app.refusal


def main() -> None:
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # A server under nohup ignores it, but a guest must end with it.
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # Or it would hear of no resize, nor of the server's death.
    terminal = sys.stdout
    sys.stdout = sys.stderr
    draw_on(terminal)
    games()
    in_every_language(_OWNER_ONLY)  # Loads the catalogues while nobody is waiting.
    with os.fdopen(int(sys.argv[1]), "rb") as pipe:
        message = pipe.read()
    if not message:
        return
    config = GuestConfig(**json.loads(message))
    os.environ.update(config.environment)
    set_language(config.language)
    try:
        _open_campaign(config)
    except Refused as refusal:
        print(refusal, file=terminal, flush=True)
        raise SystemExit(REFUSED) from None
    except Stopped as stopped:
        raise SystemExit(stopped.exit_code) from None


if __name__ == "__main__":
    main()
