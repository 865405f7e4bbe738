"""The addresses that invitations give: what the GM set, what was last served, and the links made from them."""

import json
import re
import socket
from contextlib import suppress
from ipaddress import IPv6Address
from pathlib import Path

from sequelae.campaign.access.host import Serving, host_key, refusing_os_errors, write_private
from sequelae.campaign.access.network import is_private, network_address
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import clean, shortened
from sequelae.value import Value

_USUAL_PORT = 2222
_USUAL_WEB_PORT = 8222
_LONGEST_URL = 80
"""With its secret, a link of this length still has a QR code that fits in a terminal of 24 lines."""
_ADDRESS = re.compile(r"(?:(\w[\w.-]{0,252})|\[([0-9a-fA-F:.]{2,45})\])(?::([0-9]{1,5}))?")
_URL = re.compile(r"(https?)://([^/]+)((?:/[\w.~-]+)*)/?", re.ASCII | re.IGNORECASE)


class Address(Value):
    """A host and a port, either of which may be unknown."""

    host: str | None = None
    port: int | None = None


def parse_address(text: str) -> Address:
    """Read HOST[:PORT], and refuse an address that guests could not type. An empty text gives an empty address."""
    if not (text := clean(text)):
        return Address()
    with suppress(ValueError):
        text = f"[{IPv6Address(text)}]"
    found = _ADDRESS.fullmatch(text)
    host = (found[1] or found[2]) if found else ""
    port = found[3] if found else None
    if host in ("", "0.0.0.0", "::") or (port and not 0 < int(port) < 2**16):
        message = _("“{text}” is not an address that guests can type, such as 192.168.1.20 or table.example:2222.")
        raise Refused(message.format(text=shortened(text)), field="address")
    return Address(host, int(port) if port else None)


def parse_url(text: str) -> str:
    """Check the URL of a proxy or a tunnel, and return it without a final slash. An empty text stays empty."""
    if not (text := clean(text)):
        return ""
    if len(text) > _LONGEST_URL:
        raise Refused(_("A URL has at most {count} characters.").format(count=_LONGEST_URL), field="url")
    found = _URL.fullmatch(text)
    host = None
    if found and text.isascii():
        with suppress(Refused):
            host = parse_address(found[2]).host
    if not found or not host:
        message = _("“{text}” is not a URL for links, such as https://table.example or https://example.org/table.")
        raise Refused(message.format(text=shortened(text)), field="url")
    scheme = found[1].lower()
    if scheme == "http":
        _require_private(host)
    return f"{scheme}://{found[2].lower()}{found[3]}"


def _require_private(host: str) -> None:
    if not is_private(host):
        message = _(
            "“{host}” is not a private address, so a link to it must be HTTPS: over HTTP, anyone on the way could read "
            "its secret. Give the https:// URL of a proxy or a tunnel."
        )
        raise Refused(message.format(host=shortened(host)), field="url")


def direct_url(server: Serving) -> str:
    """Return the base of the links that lead straight to a server. A public address is refused."""
    _require_private(server.host)
    return f"http://{_with_port(server.host, server.web_port)}"


def _with_port(host: str, port: int | None) -> str:
    bracketed = f"[{host}]" if ":" in host else host
    return f"{bracketed}:{port}" if port else bracketed


class Addresses:
    """What a campaign remembers of its addresses. Each is a text in a file of its own."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _read(self, name: str) -> str:
        try:
            return clean(json.loads((self._folder / f"{name}.json").read_bytes()))
        except (OSError, ValueError, TypeError, Refused):
            return ""

    def _write(self, name: str, text: str) -> None:
        write_private(self._folder / f"{name}.json", text)

    def _read_address(self, name: str) -> Address:
        try:
            return parse_address(self._read(name))
        except Refused:
            return Address()

    def given(self) -> str:
        """Return the address that the GM set, or an empty string."""
        return self._read("given")

    def url(self) -> str:
        """Return the URL that the GM set for links, or an empty string."""
        return self._read("url")

    def set(self, address: str | None, url: str | None) -> None:
        """Remember the address of this machine and the URL for links. None keeps one, and an empty text forgets it."""
        parse_address(address or "")
        if url is not None:
            self._write("url", parse_url(url))
        if address is not None:
            self._write("given", address)

    def remember(self, server: Serving) -> None:
        """Keep a server's address for the invitations that are made while the table is closed."""
        self._write("served", _with_port(server.host, server.port))
        if server.web_port:
            self._write("served-web", _with_port("localhost", server.web_port))

    def last_port(self) -> int:
        """Return the SSH port that was last served, or else the usual one."""
        return self._read_address("served").port or _USUAL_PORT

    def last_web_port(self) -> int:
        """Return the port for links that was last served, or else the usual one."""
        return self._read_address("served-web").port or _USUAL_WEB_PORT

    def destination(self, server: Serving | None, address: str | None = None) -> Serving:
        """Return where guests will find the table.

        The GM's address comes first, which `address` replaces if it is given. Then comes the address of this server or
        of the last one, and then this machine's address on its network.
        """
        given = parse_address(address) if address is not None else self._read_address("given")
        served = server or self._read_address("served")
        host = given.host or served.host
        if not host or (not given.host and host == socket.gethostname()):
            # A server on every address announces the machine's name, which other machines seldom know.
            host = network_address()
        port = given.port or served.port or _USUAL_PORT
        web_port = (server.web_port if server else None) or self.last_web_port()
        with refusing_os_errors():
            fingerprint = server.fingerprint if server else host_key().get_fingerprint()
        return Serving(host, port, fingerprint, web_port=web_port)
