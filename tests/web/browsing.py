"""A player's browser tab, and the screen that the server draws in it."""

import asyncio
import json
import time

import pyte

from tests.terminal import PATIENCE, UNKNOWN_TO_PYTE

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
# Playwright cannot cut a WebSocket, so this script keeps the page's sockets where a test can close them.
KEEP_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    window.sockets.push(this);
  }
};
"""


async def until(condition, describe=str):
    """Wait until the condition holds, and return its value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, describe()
        await asyncio.sleep(0.02)
    return value


class Tab:
    """A tab that records its traffic. The terminal is a canvas, so pyte draws the same frames for the test to read."""

    def __init__(self, page, touch):
        self.page = page
        self.touch = touch
        self.addresses = []
        self.sent = []
        self.errors = []
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)
        page.on("request", lambda request: self.addresses.append(request.url))
        page.on("websocket", self._watch)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._keep_violation)

    @classmethod
    async def open(cls, context, device):
        await context.add_init_script(KEEP_SOCKETS)
        return cls(await context.new_page(), touch=device.get("has_touch", False))

    def _keep_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def _watch(self, socket):
        self.addresses.append(socket.url)
        self.screen.reset()
        socket.on("framesent", self._keep_message)
        socket.on("framereceived", self._draw)

    def _keep_message(self, frame):
        message = json.loads(frame)
        self.sent.append(message)
        if message[0] in ("join", "resize"):
            self.screen.resize(message[1]["height"], message[1]["width"])

    def _draw(self, frame):
        if isinstance(frame, bytes):
            self._stream.feed(UNKNOWN_TO_PYTE.sub(b"", frame))

    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    async def shows(self, words):
        await until(lambda: words in self.text(), lambda: f"never saw {words!r}:\n{self.text()}")

    async def stops_showing(self, words):
        await until(lambda: words not in self.text(), lambda: f"still saw {words!r}:\n{self.text()}")

    async def reaches(self, state):
        await self.page.wait_for_selector(f"body[data-state={state}]", timeout=PATIENCE * 1000)

    async def notice(self, state):
        """Wait for the page to be in that state, and return the words that cover the terminal."""
        await self.reaches(state)
        return await self.page.locator("#notice p:visible").inner_text()

    async def click_on(self, words):
        """Tap or click the middle of these words, where they last appear on the screen."""
        await self.shows(words)
        rows = self.text().splitlines()
        row = max(number for number, line in enumerate(rows) if words in line)
        column = rows[row].rindex(words) + len(words) // 2
        box = await self.page.locator(".xterm-screen").bounding_box()
        x = box["x"] + (column + 0.5) * box["width"] / self.screen.columns
        y = box["y"] + (row + 0.5) * box["height"] / self.screen.lines
        if self.touch:
            await self.page.touchscreen.tap(x, y)
        else:
            await self.page.mouse.click(x, y)

    async def press(self, key):
        """Press a key, such as Enter or ArrowDown. On a phone, tap its button."""
        if self.touch:
            await self.page.tap(f"[data-key={key.removeprefix('Arrow').lower()}]")
        else:
            await self.page.keyboard.press(key)

    async def swipe(self, start, end):
        """Slide a finger down the middle of a phone's screen, between two heights in pixels."""
        session = await self.page.context.new_cdp_session(self.page)
        for kind, heights in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
            points = [{"x": 200, "y": height} for height in heights]
            await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    async def drop_connection(self):
        await self.page.evaluate("sockets.at(-1).close()")
