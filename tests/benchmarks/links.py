"""A player's way to the Table by a link in headless Chromium, against the same player's way by SSH."""

import asyncio
import subprocess
import tempfile
from pathlib import Path
from time import perf_counter

from playwright.async_api import async_playwright

from sequelae.campaign import Campaign, Invitations
from tests.benchmarks.bench import Row, duration, median, median_ratio
from tests.benchmarks.shared_table import REST
from tests.benchmarks.stopwatch import PATIENCE, NotShown, Paint, Stopwatch
from tests.browser import FLAGS, chromium_path
from tests.ssh.table import Server
from tests.web.browsing import PHONE

MOST_FOR_A_LINK = 4
SECRET = "throw-away-secret-of-ana"
ON_THE_TABLE = "Chrome h"
"""The start of a name that the Table shows, even at the width of a phone."""


async def _open_link(browser, link):
    """Time a phone with an empty cache, from the request for the page to the frame that holds the Table."""
    async with await browser.new_context(**PHONE) as context:
        page = await context.new_page()
        shown = asyncio.get_running_loop().create_future()

        def look_at(frame):
            if isinstance(frame, bytes) and ON_THE_TABLE.encode() in frame and not shown.done():
                shown.set_result(perf_counter())

        page.on("websocket", lambda socket: socket.on("framereceived", look_at))
        await asyncio.sleep(REST)
        started = perf_counter()
        await page.goto(link)
        try:
            return Paint(await asyncio.wait_for(shown, PATIENCE) - started, 0)
        except TimeoutError:
            raise NotShown("the link never led to the Table") from None


async def _connect_by_ssh(server):
    await asyncio.sleep(REST)
    with Stopwatch(server.ssh("ana")) as client:
        return client.painted(ON_THE_TABLE)


async def _pairs(server, program, turns):
    link = f"http://127.0.0.1:{server.welcome['web_port']}/#{SECRET}"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=FLAGS)
        return [(await _open_link(browser, link), await _connect_by_ssh(server)) for _turn in turns]


def link(bench):
    program = chromium_path()
    if not program:
        raise NotShown("Chromium is not installed")
    keys = Path(tempfile.mkdtemp(dir=bench.folder))
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", keys / "ana"], check=True)
    with Campaign.open(bench.demo()) as campaign:
        key = (keys / "ana.pub").read_text()
        Invitations(campaign).invite("ana", key, gm=False, characters=["Marlowe"], link_secret=SECRET)
    with Server(campaign, keys, options=["--web-port", "0"]) as server:
        pairs = asyncio.run(_pairs(server, program, bench.turns(3)))
        server.stop()
    by_link = median([pair[0] for pair in pairs])
    by_ssh = median([pair[1] for pair in pairs])
    measure = "from opening a link to the player's Table, against connecting by SSH"
    figure = f"{duration(by_link)} against {duration(by_ssh)}"
    ratio = median_ratio(pairs)
    yield Row(measure, figure, f"{ratio:.2f}×", f"at most {MOST_FOR_A_LINK}×", ratio <= MOST_FOR_A_LINK)
