"""The words of the message that a GM sends to a guest."""

from sequelae.campaign.access.host import Serving
from sequelae.i18n import _


def link_lines(title: str, link: str | None) -> list[str]:
    """Tell a player how to join in a browser. `link` is None once it can no longer be shown."""
    if link is None:
        return [_("You are invited to “{title}”. Open the link that you were sent.").format(title=title)]
    invited = _("You are invited to “{title}”. Open this link in a browser, and keep it to yourself:")
    return [invited.format(title=title), "", link]


def ssh_lines(title: str, login: str, server: Serving, passphrase: str | None) -> list[str]:
    """Tell a guest how to join over SSH."""
    in_an_app = _("In a phone's SSH app: host {host}, port {port}, user {user}.")
    lines = [
        _("You are invited to “{title}”. In a terminal, type:").format(title=title),
        "",
        server.command(login),
        "",
        in_an_app.format(host=server.host, port=server.port, user=login),
        _("The first time, accept only if you are shown this fingerprint:"),
        server.fingerprint,
    ]
    if passphrase:
        lines += ["", _("Your passphrase, when a password is asked for (keep it to yourself):"), passphrase]
    return lines
