"""This machine's address on its network, and which addresses are private."""

import socket
from importlib import import_module
from ipaddress import IPv4Address, ip_address, ip_network

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
_PRIVATE_NETWORKS = [
    ip_network(network)
    for network in (
        "192.168.0.0/16",
        "10.0.0.0/8",
        "172.16.0.0/12",
        "100.64.0.0/10",  # Carrier-grade NAT, which Tailscale uses too.
        "169.254.0.0/16",
        "127.0.0.0/8",
        "fc00::/7",
        "fe80::/10",
        "::1/128",
    )
]
"""The networks that the internet does not route, starting with those on which players are most likely to be."""
_VIRTUAL_INTERFACES = ("docker", "podman", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "lxc", "lxd", "cni")
"""How the names of the interfaces that lead only to containers and virtual machines begin."""


def is_private(host: str) -> bool:
    """Say whether a name or an address leads only to this machine or to a private network. No name is looked up."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.lower() == "localhost" or host.lower().endswith(".local")
    return any(address in network for network in _PRIVATE_NETWORKS)


def _rank(address: IPv4Address) -> int:
    """Return a number that is lower for an address that more guests can reach. A public address comes first."""
    return next((rank for rank, network in enumerate(_PRIVATE_NETWORKS) if address in network), -1)


def network_address() -> str:
    """Return the IPv4 address at which others are most likely to reach this machine, or loopback if it has none.

    The address is read from the interfaces, so nothing is sent.
    """
    psutil = import_module("psutil")  # It is slow to import, and only a host needs it.
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        if name in working and not name.lower().startswith(_VIRTUAL_INTERFACES)
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    return str(min(addresses, key=_rank, default=LOOPBACK))
