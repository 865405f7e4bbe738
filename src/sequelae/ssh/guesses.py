"""Checking passphrases, slowly for whoever gets them wrong. Nothing is counted against a user name."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from ipaddress import IPv6Address, ip_address, ip_network
from weakref import WeakValueDictionary

from sequelae.campaign import is_passphrase
from sequelae.ssh import limits


def origin_of(peer: str) -> str:
    """One subscriber has one IPv4 address, but a whole IPv6 network."""
    address = ip_address(peer.partition("%")[0])
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)


class Guesses:
    """Guesses from one origin take turns, so a player who shares a stranger's is delayed but never refused."""

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._hasher = ThreadPoolExecutor(1)  # Strangers get one core at most, and none of the loop's own threads.

    async def check(self, origin: str, typed: str, saved: str) -> bool:
        loop, right = asyncio.get_running_loop(), False
        turn = self._turns.setdefault(origin, asyncio.Lock())
        await turn.acquire()
        try:
            right = await loop.run_in_executor(self._hasher, is_passphrase, typed, saved)
        finally:  # Hanging up does not shorten the pause.
            loop.call_later(0 if right else limits.WRONG_GUESS_SECONDS, turn.release)
        return right
