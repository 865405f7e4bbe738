"""Opening and closing the shared table from the app."""

import asyncio
import sys
from pathlib import Path

from textual.app import ComposeResult

from sequelae.campaign import EVERY_ADDRESS, LOOPBACK, Invitations, network_address
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import ChoiceControl, TextControl
from sequelae.tui.widgets.dialogs import confirm
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.styled_text import TextPart, lines


class OpeningForm(Form[bool]):
    """Asks who may connect, and starts the server. The key of each control is an option of `serve`."""

    def __init__(self, campaign: Path, invitations: Invitations) -> None:
        super().__init__(_("Open the table"), _("Open the table"))
        self._campaign = campaign
        self._addresses = invitations.addresses

    def controls(self) -> ComposeResult:
        hosts = {LOOPBACK: _("this machine only"), EVERY_ADDRESS: _("my network")}
        yield ChoiceControl("host", _("Open to"), hosts)
        yield TextControl("web-port", _("Links (--web-port)"), self._addresses.last_web_port())
        if sys.platform != "win32":
            yield TextControl("port", _("SSH (--port)"), self._addresses.last_port())

    def holds_work(self) -> bool:
        return False

    def preview(self) -> TextPart:
        if self.get_choice("host") == LOOPBACK:
            reach = _("This suits a tunnel or a proxy. For players in the same room, press → to choose your network.")
        else:
            reach = _("Invited guests who can reach {host} can join.").format(host=network_address())
        return lines(reach, (_("The table closes when you leave this campaign or quit."), "dim"))

    async def submit(self) -> bool:
        options = [f"--{key}={value}" for key, value in self.values().items()]
        await current_app().server.open(self._campaign, options)
        return True


async def open_or_close(campaign: Path, invitations: Invitations) -> None:
    """Open the table, or close it if this app opened it. Only the user of the host machine may."""
    app = current_app()
    if not app.may("owner"):
        raise Refused(_("Only the app on the host machine opens and closes the table."))
    if app.server.running:
        title = _("Close the table")
        question = _("The guests who are online will be disconnected.")
        if not invitations.connected() or await confirm(title, question, title, _("Cancel")):
            await asyncio.to_thread(app.server.close)
    elif invitations.servers.running():
        raise Refused(_("Another program opened this table. Close it there."))
    else:
        await OpeningForm(campaign, invitations).ask()


async def reopen(campaign: Path, invitations: Invitations) -> None:
    """Close the table if it is open, and ask again to whom it is to be opened."""
    if invitations.servers.running():
        await open_or_close(campaign, invitations)
    if not invitations.servers.running():
        await open_or_close(campaign, invitations)
