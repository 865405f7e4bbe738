"""The shared table: who may connect, and the server."""

import asyncio
import sys
from typing import Annotated

from sequelae.campaign import LONGEST_KEYS, Invitation, Invitations, Serving, new_passphrase, parse_address
from sequelae.cli.call import Call, refuse_together
from sequelae.cli.output import terminal
from sequelae.cli.output.reply import JsonObject, Line, Reply, columns
from sequelae.cli.parameters import Text, Words, argument, character_option, flag, option
from sequelae.cli.registry import Topic
from sequelae.decoding import decode
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.library import path_of
from sequelae.rules.fields import NumberField

topic = Topic(N_("The shared table"))

_PORT = NumberField("port", N_("Port"), required=True, maximum=65_535)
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
        "language": guest.language or None,
        "connected": guest.login in invitations.connected(),
    }


def _role(invitations: Invitations, guest: Invitation) -> str:
    """Return "GM", or the names of a player's characters."""
    return _("GM") if guest.gm else ", ".join(invitations.character_names(guest)) or _("no character yet")


def _credentials(invitations: Invitations, guest: Invitation) -> str:
    """Return the word "passphrase" if a guest has one, and the fingerprints of their keys."""
    keys = invitations.keys(guest)
    return " ".join([_("passphrase"), *keys] if guest.passphrase else keys)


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
) -> Reply:

    invitations = _invitations(call)
    if gm and characters:
        raise refuse_together("--gm", "--character")
    if passphrase and no_passphrase:
        raise refuse_together("--passphrase", "--no-passphrase")
    former = invitations.find(user)
    if key is None and not (former or passphrase or gm):
        raise Refused(_("A new guest needs a public key or a passphrase: --key FILE.pub, or --passphrase."))
    parse_address(address or "")
    invitations.destination()  # Whatever could keep the message from being shown is refused before any change.
    same_rights = former if not gm and not characters else None
    made = new_passphrase() if passphrase else None
    guest = invitations.invite(
        user,
        None if key is None else _key_text(key),
        gm=same_rights.gm if same_rights else gm,
        characters=None if same_rights else characters or (),
        language=call.language,
        passphrase="" if no_passphrase else made,
    )
    if address is not None:
        invitations.set_address(address)
    message = invitations.message(guest, made)
    value = _guest_json(invitations, guest) | {"passphrase": made, "message": message}
    done = _("The invitation of {user} is changed: {role}.") if former else _("{user} is invited: {role}.")
    lines = [Line(done.format(user=guest.user, role=_role(invitations, guest))), *columns(zip(invitations.keys(guest)))]
    if former and former.passphrase not in ("", guest.passphrase):
        lines.append(Line(_("Their old passphrase no longer works, nor any key that they added themselves.")))
    if caveat := invitations.destination().caveat:
        lines.append(Line(f"{caveat} {_('--address HOST gives another.')}", "bad"))
    send = _("Send them this in private. The passphrase will not be shown again.") if made else _("Send them this.")
    return Reply(value, [*lines, Line(send, "heading"), Line(), Line(message, wraps=False)])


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


def _welcome(call: Call, serving: Serving, host: str) -> Reply:
    """Return what the server prints once it listens: where it is, and what each guest types."""
    invitations = _invitations(call)
    command = invitations.destination(serving).command
    rows = [(command(guest.login), f"# {_role(invitations, guest)}") for guest in invitations.all()]
    opened = _("{title} is open on {host}, port {port}. Ctrl+C closes it.")
    lines = [
        Line(opened.format(title=call.campaign.views.table().title, host=host, port=serving.port), "heading"),
        Line(_("Host key: {fingerprint}").format(fingerprint=serving.fingerprint), wraps=False),
        Line(_("Guests type:")),
        *(columns(rows) or [Line(command(_("name")), indent=2), _nobody()]),
    ]
    if serving.local:
        lines.append(Line(_("Only this machine can connect. For others, add --host 0.0.0.0."), "faint"))
    return Reply({"host": host, "port": serving.port, "fingerprint": serving.fingerprint}, lines, as_json=call.as_json)


@topic.command("serve", N_("Share the table over SSH, until Ctrl+C."), rolls=False, scriptable=False)
def serve(
    call: Call,
    host: Annotated[
        str, option("--host", "ADDRESS", N_("Where to listen: by default 127.0.0.1, this machine only."))
    ] = "127.0.0.1",
    port: Annotated[str, option("--port", "N", N_("By default 2222; 0 takes any that is free."))] = "2222",
) -> Reply:
    if sys.platform == "win32":
        raise Refused(_("Serving needs Linux, macOS or WSL."))
    if not host.strip():  # The system would take that for every address.
        raise Refused(_("--host needs an address."))
    number = _PORT.require(port)
    campaign = call.campaign

    from sequelae.hosting import server

    def ready(serving: Serving) -> None:
        terminal.deliver(_welcome(call, serving, host))

    asyncio.run(server.serve(campaign, host, number, None, ready, terminal.complain))
    return Reply()
