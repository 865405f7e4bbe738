"""Where a browser's request comes from: the site whose page sent it, and the network address."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from aiohttp import web

_USUAL_PORTS = {"http": 80, "https": 443}


def _site(url: str) -> tuple[str, bytes, int] | None:
    """Return the scheme, the host and the port of a web address, or None if it is not one."""
    try:
        parts = urlsplit(url)
        if parts.scheme not in _USUAL_PORTS or not parts.hostname:
            return None
        return parts.scheme, parts.hostname.encode("idna"), parts.port or _USUAL_PORTS[parts.scheme]
    except ValueError:
        return None


def is_from_our_page(request: web.Request, public_url: str | None) -> bool:
    """Say whether the request's Origin is the host that it asked for, or the public address that the GM set."""
    origin = _site(request.headers.get("Origin", ""))
    ours = [f"http://{request.host}", f"https://{request.host}", public_url or ""]
    return origin is not None and origin in map(_site, ours)


def client_address(request: web.Request, public_url: str | None) -> str:
    """Return the network address of the browser.

    X-Forwarded-For is believed only if the GM has set a public address, and the request comes from this machine. Only
    its last entry counts, because the proxy adds that one and the client can write the others.
    """
    peer = request.remote or "::"
    if public_url and ip_address(peer).is_loopback:
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", []))
        last = forwarded.rpartition(",")[2].strip()
        with suppress(ValueError):
            return str(ip_address(last.partition("%")[0]))
    return peer
