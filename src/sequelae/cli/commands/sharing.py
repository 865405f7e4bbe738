"""The shared table: who may connect, and the server."""

import asyncio
import os
import shlex
import signal
import sys
import threading
from contextlib import suppress
from typing import Annotated

from sequelae import qr
from sequelae.campaign import (
    LONGEST_KEYS,
    Invitation,
    Invitations,
    Requests,
    Serving,
    new_link_secret,
    new_passphrase,
    parse_url,
)
from sequelae.cli.call import Call, refuse_together
from sequelae.cli.output import terminal
from sequelae.cli.output.reply import JsonObject, Line, Reply, columns
from sequelae.cli.parameters import Text, Words, argument, character_option, flag, option
from sequelae.cli.registry import Topic
from sequelae.decoding import decode
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.library import name_of, path_of
from sequelae.rules.fields import NumberField

topic = Topic(N_("The shared table"))

_PORT = NumberField("port", N_("Port"), required=True, maximum=65_535)
_WEB_PORT = NumberField("web_port", N_("Port for links"), required=True, maximum=65_535)
_User = Annotated[str, argument("USER", N_("The name that they connect with."))]


def _invitations(call: Call) -> Invitations:

    return Invitations(call.campaign)


def _key_text(file: str) -> str:
    """Return the text of the keys that `--key` names."""

    if "PRIVATE KEY" in file or "\n" in file or file.startswith(("ssh-ed25519 ", "ssh-rsa ", "ecdsa-sha2-")):
        return file  # The key itself, which an error about a missing file would quote.
    with path_of(file).open("rb") as source:
        return decode(source.read(4 * (LONGEST_KEYS + 2)))  # In any encoding, more than a list of keys may be.


def _guest_json(invitations: Invitations, guest: Invitation) -> JsonObject:
    return {
        "user": guest.user,
        "gm": guest.gm,
        "characters": invitations.character_names(guest),
        "keys": list(invitations.keys(guest)),
        "has_passphrase": bool(guest.passphrase),
        "has_link": bool(guest.link),
        "language": guest.language or None,
        "connected": guest.login in invitations.connected(),
    }


def _role(invitations: Invitations, guest: Invitation) -> str:
    """Return "GM", or the names of a player's characters."""
    return _("GM") if guest.gm else ", ".join(invitations.character_names(guest)) or _("no character yet")


def _credentials(invitations: Invitations, guest: Invitation) -> str:
    """Return the words "link" and "passphrase" if a guest has them, and the fingerprints of their keys."""
    secrets = [guest.link and _("link"), guest.passphrase and _("passphrase")]
    return " ".join(filter(None, [*secrets, *invitations.keys(guest)]))


def _check_link_base(invitations: Invitations, address: str | None, url: str | None) -> None:
    """Refuse a link that would be plain HTTP to a public address, and name the option that gives another."""
    try:
        invitations.link_base(address, url)
    except Refused as refusal:
        raise Refused(f"{refusal} {_('The option is --url.')}") from refusal


def _changes(invitations: Invitations, former: Invitation | None, guest: Invitation) -> list[Line]:
    """Return the lines that say what an invitation now grants, and what has stopped working."""
    done = _("The invitation of {user} is changed: {role}.") if former else _("{user} is invited: {role}.")
    lines = [Line(done.format(user=guest.user, role=_role(invitations, guest))), *columns(zip(invitations.keys(guest)))]
    if former and former.passphrase not in ("", guest.passphrase):
        lines.append(Line(_("Their old passphrase no longer works, nor any key that they added themselves.")))
    if former and former.link not in ("", guest.link):
        lines.append(Line(_("Their old link no longer works.")))
    return lines


def _sending(message: str, passphrase: str | None, link: str | None) -> list[Line]:
    """Return the message for a guest under a heading, and the QR code of their link if it is new."""
    if link:
        heading = _("Send them this in private, or let them scan the code. It will not be shown again.")
    elif passphrase:
        heading = _("Send them this in private. The passphrase will not be shown again.")
    else:
        heading = _("Send them this.")
    code = [Line(), Line(qr.drawing(link), "qr", wraps=False)] if link else []
    return [Line(heading, "heading"), Line(), Line(message, wraps=False), *code]


@topic.command("invite", N_("Let someone connect, or change their invitation. --lang is their language."), rolls=False)
def invite(
    call: Call,
    user: _User,
    key: Annotated[Text, option("--key", "FILE.pub", N_("Their public keys. Leave it out to keep theirs."))] = None,
    gm: Annotated[bool, flag("--gm", N_("They see and change everything."))] = False,
    characters: Annotated[Words, character_option("--character", N_("A character they play. Repeatable."))] = None,
    passphrase: Annotated[bool, flag("--passphrase", N_("Make a player a new passphrase, shown once."))] = False,
    no_passphrase: Annotated[bool, flag("--no-passphrase", N_("Withdraw their passphrase."))] = False,
    address: Annotated[
        Text, option("--address", "HOST[:PORT]", N_("Where guests reach this machine. It is remembered."))
    ] = None,
    link: Annotated[bool, flag("--link", N_("Make a player a new link for a browser, shown once."))] = False,
    no_link: Annotated[bool, flag("--no-link", N_("Withdraw their link."))] = False,
    url: Annotated[
        Text, option("--url", "URL", N_("The https:// URL of a proxy or a tunnel, for links. It is remembered."))
    ] = None,
) -> Reply:
    invitations = _invitations(call)
    if gm and characters:
        raise refuse_together("--gm", "--character")
    if passphrase and no_passphrase:
        raise refuse_together("--passphrase", "--no-passphrase")
    if link and no_link:
        raise refuse_together("--link", "--no-link")
    former = invitations.find(user)
    had_players = invitations.has_players()
    if key is None and not (former or passphrase or link or gm):
        raise Refused(_("A new guest needs a way in: --link, --key FILE.pub, or --passphrase."))
    # Whatever could keep the message from being shown is refused before any change.
    invitations.destination(address)
    parse_url(url or "")
    if link:
        _check_link_base(invitations, address, url)
    secret = new_link_secret() if link else None
    same_rights = former if not gm and not characters else None
    made = new_passphrase() if passphrase else None
    guest = invitations.invite(
        user,
        None if key is None else _key_text(key),
        gm=same_rights.gm if same_rights else gm,
        characters=None if same_rights else characters or (),
        language=call.language,
        passphrase="" if no_passphrase else made,
        link_secret="" if no_link else secret,
    )
    invitations.addresses.set(address, url)
    made_link = invitations.link(secret) if secret else None
    message = invitations.message(guest, made, made_link)
    value = _guest_json(invitations, guest) | {"passphrase": made, "link": made_link, "message": message}
    lines = _changes(invitations, former, guest)
    if not (guest.gm or had_players or Requests(call.campaign).switches()["own-dice"]):
        command = shlex.join(["sequelae", "switches", name_of(call.campaign.path), "own-dice=yes"])
        lines.append(Line(_("To let players roll their own dice: {command}").format(command=command), "faint"))
    if caveat := invitations.caveat(guest):
        lines.append(Line(f"{caveat} {_('--address HOST gives another.')}", "bad"))
    return Reply(value, [*lines, *_sending(message, made, made_link)])


@topic.command("revoke", N_("Withdraw an invitation, and disconnect its guest."), rolls=False)
def revoke(call: Call, user: _User) -> Reply:
    guest = _invitations(call).revoke(user)
    return Reply({"user": guest.user}, [Line(_("{user} can no longer connect.").format(user=guest.user))])


@topic.command("guests", N_("List who is invited, and who is connected."), rolls=False)
def guests(call: Call) -> Reply:
    invitations = _invitations(call)
    invited = invitations.all()
    connected = invitations.connected()
    values = [_guest_json(invitations, guest) for guest in invited]
    rows = [
        (
            guest.user,
            _role(invitations, guest),
            _("online") if guest.login in connected else "",
            _credentials(invitations, guest),
        )
        for guest in invited
    ]
    return Reply(values, columns(rows, indent=0) or [_nobody()])


def _nobody() -> Line:
    return Line(_("Nobody is invited yet: use “sequelae invite”, or G in the app."))


def _ssh_welcome(invitations: Invitations, serving: Serving) -> list[Line]:
    """Return the host key's fingerprint, and what each guest who comes by SSH types."""
    command = invitations.addresses.destination(serving).command
    rows = [(command(guest.login), f"# {_role(invitations, guest)}") for guest in invitations.all() if guest.uses_ssh]
    return [
        Line(_("Host key: {fingerprint}").format(fingerprint=serving.fingerprint), wraps=False),
        Line(_("Guests type:")),
        *(columns(rows) or [Line(command(_("name")), indent=2)]),
    ]


def _web_welcome(invitations: Invitations, serving: Serving) -> list[Line]:
    """Return the port for links, and where links lead or why none can be made."""
    listening = Line(_("Players who have a link come in on port {port}.").format(port=serving.web_port))
    try:
        return [listening, Line(f"{_('Links lead to:')} {invitations.link_base()}", wraps=False)]
    except Refused as refusal:
        return [listening, Line(str(refusal), "bad")]


def _welcome(call: Call, serving: Serving, host: str) -> Reply:
    """Return what the server prints once it listens: where it is, and how guests come in."""
    invitations = _invitations(call)
    title = call.campaign.views.table().title
    opened = _("{title} is open on {host}, port {port}. Ctrl+C closes it.")
    lines = [Line(opened.format(title=title, host=host, port=serving.port or serving.web_port), "heading")]
    if serving.port:
        lines += _ssh_welcome(invitations, serving)
    if serving.web_port:
        lines += _web_welcome(invitations, serving)
    if not invitations.all():
        lines.append(_nobody())
    if serving.local and not invitations.public_url():
        lines.append(Line(_("Only this machine can connect. For others, add --host 0.0.0.0."), "faint"))
    value: JsonObject = {
        "host": host,
        "port": serving.port,
        "web_port": serving.web_port,
        "fingerprint": serving.fingerprint,
    }
    return Reply(value, lines, as_json=call.as_json)


def _stop_at_end_of_input() -> None:
    """Wait until standard input is closed, and then stop the server as a signal does."""
    with suppress(OSError):
        while os.read(0, 1024):
            pass
    signal.raise_signal(signal.SIGTERM)


@topic.command("serve", N_("Share the table over SSH and by links, until Ctrl+C."), rolls=False, scriptable=False)
def serve(
    call: Call,
    host: Annotated[
        str, option("--host", "ADDRESS", N_("Where to listen: by default 127.0.0.1, this machine only."))
    ] = "127.0.0.1",
    port: Annotated[Text, option("--port", "N", N_("For SSH: by default 2222; 0 takes any that is free."))] = None,
    web_port: Annotated[
        Text, option("--web-port", "N", N_("For links: by default the last one used or 8222, once someone has a link."))
    ] = None,
    until_eof: Annotated[bool, flag("--until-eof", N_("Also stop when standard input is closed."))] = False,
) -> Reply:
    if not host.strip():  # The system would take that for every address.
        raise Refused(_("--host needs an address."))
    has_ssh = sys.platform != "win32"
    if port is None and has_ssh:
        port = "2222"
    ssh_number = None if port is None else _PORT.require(port)
    web_number = _invitations(call).addresses.last_web_port() if web_port is None else _WEB_PORT.require(web_port)
    on_demand = has_ssh and web_port is None

    from sequelae.hosting import server

    def ready(serving: Serving) -> None:
        terminal.deliver(_welcome(call, serving, host))
        if until_eof:
            threading.Thread(target=_stop_at_end_of_input, daemon=True).start()

    report = terminal.complain
    asyncio.run(server.serve(call.campaign, host, ssh_number, web_number, ready, report, web_on_demand=on_demand))
    return Reply()
