"""Delivering keys one at a time, each to a screen that is ready for it.

A GM types ahead, and a slow link delivers keys in bursts. Left to itself, Textual would send the letters meant for a
dialog to the screen behind it, as shortcuts.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import TypeVar

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.screen import Screen

T = TypeVar("T")
_GONE_CHECK_SECONDS = 0.05
_PAINT_SECONDS = 0.008
"""The pause after the last queued key, which gives the screen time to show that key's effect."""


class KeyQueue:
    """Holds each key back until the one before it has had all its effects."""

    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app = app
        self._deliver = deliver
        self._keys: asyncio.Queue[events.Event] = asyncio.Queue()
        self._working = 0
        self._ready = asyncio.Event()
        self._ready.set()

    @property
    def busy(self) -> bool:
        """Whether a flow is working, rather than waiting for the user."""
        return self._working > 0

    def hold(self) -> None:
        """Keep keys back until the matching `release`."""
        self._working += 1
        self._ready.clear()

    def release(self) -> None:
        self._working -= 1
        if not self._working:
            self._ready.set()

    def start(self, flow: Callable[[], Coroutine[object, None, object]]) -> None:
        """Run a flow, which may write or open dialogs. Keys are held back except while it waits for the user."""

        async def held() -> None:
            try:
                await flow()
            finally:
                self.release()

        self.hold()
        self._app.run_worker(held())

    def offer(self, event: events.Event) -> None:
        """Add a key or a paste to the queue."""
        self._keys.put_nowait(event)

    async def run(self) -> None:
        """Deliver the queued keys in order, for as long as the app runs."""
        while True:
            event = await self._keys.get()
            await self._ready.wait()
            await self._deliver(event)
            if self._keys.empty() and not self._app.is_headless:
                await asyncio.sleep(_PAINT_SECONDS)
            await self._drain()
            self._keys.task_done()

    async def settled(self) -> None:
        """Return when every key so far has had all its effects."""
        await self._keys.join()
        await self._drain()

    async def _drain(self) -> None:
        # Twice: once for the key as it bubbles up, once for the messages that it caused.
        for _pass in range(2):
            await self._ready.wait()
            if self._app.screen_stack:
                await flush(self._app.screen)
        await self._ready.wait()


async def flush(screen: Screen[T]) -> None:
    """Wait until the focused widget's messages have bubbled all the way up to the app."""
    for node in (screen.focused or screen).ancestors_with_self:
        await _flush(node)


async def _flush(node: MessagePump) -> None:
    """Wait until a widget has handled the messages that it holds now, or is gone."""
    done = asyncio.Event()
    queued = node.call_later(done.set)
    while queued and node.is_running and not done.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(done.wait(), _GONE_CHECK_SECONDS)
