"""A guest's own process. It loads the app, then waits to be told whose it is.

Standard input and output are its terminal. Standard error is a log, so that no traceback can reach the guest.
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
from sequelae.ssh.child import REFUSED
from sequelae.ssh.orders import Orders
from sequelae.tui.app import SequelaeApp
from sequelae.tui.campaigns import CampaignsScreen
from sequelae.tui.launch import run_guarded
from sequelae.tui.settings import Settings
from sequelae.tui.workarounds import draw_on

_OWNER_ONLY = N_("Only the host can open another campaign.")


class GuestApp(SequelaeApp):
    """Where the owner's app would fall back on the list of campaigns, this one ends."""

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


def _open_campaign(orders: Orders) -> None:
    # Errors name a file as it was opened: from its own folder, that shows nothing of the host.
    path = Path(orders.campaign)
    os.chdir(path.parent)
    viewer = GM if orders.gm else Viewer(characters=frozenset(orders.characters))
    campaign = Campaign.open(Path(path.name), author=orders.user, viewer=viewer)
    app = GuestApp(Settings.load(Path(orders.settings)), campaign, role="gm" if orders.gm else "player")
    app.own_keys = None if orders.gm else Path(orders.own_keys)
    run_guarded(app)
    if app.refusal:
        raise app.refusal


def main() -> None:
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # A server under nohup ignores it, but a guest must end with it.
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)  # Or it would hear of no resize, nor of the server's death.
    terminal, sys.stdout = sys.stdout, sys.stderr
    draw_on(terminal)
    games()
    in_every_language(_OWNER_ONLY)  # Loads the catalogues while nobody is waiting.
    with os.fdopen(int(sys.argv[1]), "rb") as pipe:
        message = pipe.read()
    if not message:
        return
    orders = Orders(**json.loads(message))
    os.environ.update(orders.environment)
    set_language(orders.language)
    try:
        _open_campaign(orders)
    except Refused as refusal:
        print(refusal, file=terminal, flush=True)
        raise SystemExit(REFUSED) from None
    except Stopped as stopped:
        raise SystemExit(stopped.exit_code) from None


if __name__ == "__main__":
    main()
