"""Waiting for a moment at which background work does not delay a key."""

import asyncio
import time

PAUSE_SECONDS = 0.05
"""How long background work pauses before it starts, and while the screen is busy."""
BETWEEN_STEPS_SECONDS = 0.001


async def until_idle(rest: float = PAUSE_SECONDS) -> None:
    """Sleep until the event loop has been mostly idle for a while, which is `rest` seconds at the first try."""
    while True:
        before = time.thread_time()
        await asyncio.sleep(rest)
        if time.thread_time() - before < rest / 2:
            return
        rest = PAUSE_SECONDS
