"""A real server on the loopback address, and a client that speaks as the page does."""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp
import psutil
import pyte

from sequelae.campaign import Invitations
from sequelae.hosting import server
from tests.terminal import PATIENCE, UNKNOWN_TO_PYTE

SECRET = "throw-away-secret-of-ana"


class Page:
    """One WebSocket, with the screen that it has drawn and the other messages that it has received."""

    def __init__(self, socket):
        self.socket = socket
        self.screen = pyte.Screen(80, 24)
        self.messages = []
        self._stream = pyte.ByteStream(self.screen)

    async def send(self, *message):
        await self.socket.send_json(message)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                frame = await self.socket.receive()
                if frame.type == aiohttp.WSMsgType.BINARY:
                    self._stream.feed(UNKNOWN_TO_PYTE.sub(b"", frame.data))
                else:
                    assert frame.type == aiohttp.WSMsgType.TEXT, self.messages
                    self.messages.append(json.loads(frame.data))

    async def sees(self, words):
        await self.until(lambda: words in "\n".join(self.screen.display))

    async def hears(self, *message):
        await self.until(lambda: list(message) in self.messages)

    async def goodbye(self):
        """The server's last words, after which it must close the socket."""
        await self.until(lambda: self.messages and self.messages[-1][0] == "goodbye")
        assert (await self.socket.receive(PATIENCE)).type == aiohttp.WSMsgType.CLOSE
        return self.messages[-1][1]


class Table:
    def __init__(self, campaign, serving, client, log, stop):
        self.invitations = Invitations(campaign)
        self.serving = serving
        self.url = f"http://127.0.0.1:{serving.web_port}"
        self.client = client
        self.log = log
        self.stop = stop
        self._pages = []  # A socket closes when nothing refers to it.

    async def connect(self, url=None, **options):
        options.setdefault("origin", self.url)
        page = Page(await self.client.ws_connect(f"{url or self.url}/ws", **options))
        self._pages.append(page)
        return page

    async def join(self, secret=SECRET, language="en", **options):
        page = await self.connect(**options)
        await page.send("join", {"secret": secret, "width": 80, "height": 24, "language": language})
        return page

    async def seat(self, **options):
        page = await self.join(**options)
        await page.sees("Bastien")
        return page


@asynccontextmanager
async def opened(campaign, port=None, secret=SECRET):
    """Serve the campaign inside the block. Afterwards, no guest's process may be left."""
    if secret:
        Invitations(campaign).invite("ana", None, gm=False, characters=["Éloïse"], link_secret=secret)
    ready = asyncio.get_running_loop().create_future()
    stop = asyncio.Event()
    log = []
    running = asyncio.create_task(server.serve(campaign, "127.0.0.1", port, 0, ready.set_result, log.append, stop))
    await asyncio.wait([ready, running], return_when=asyncio.FIRST_COMPLETED)
    try:
        async with aiohttp.ClientSession() as client:
            yield Table(campaign, ready.result(), client, log, stop)
    finally:
        stop.set()
        await running
    await eventually(lambda: not guest_processes())


def guest_processes():
    """The processes that have been started for players who have links."""
    children = psutil.Process().children()
    commands = {child: child.as_dict(["cmdline"])["cmdline"] or [] for child in children if child.is_running()}
    return [child for child, command in commands.items() if "sequelae.hosting.web.guest" in command]


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)
