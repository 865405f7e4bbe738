"""Fixtures that open pages in headless Chromium.

A test that asks for `page` is a coroutine, marked with `in_browser`. Playwright's synchronous interface would keep an
event loop running, which would break every later test of the app in the same process.
"""

import os
import shutil

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

# Chromium must not call its maker's servers while the tests run.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

in_browser = pytest.mark.asyncio(loop_scope="session")


def chromium_path():
    return os.environ.get("SEQUELAE_CHROMIUM") or shutil.which("chromium")


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    """The one browser of this test process."""
    program = chromium_path()
    if not program:
        pytest.skip("Chromium is not installed: put `chromium` on PATH, or its path in SEQUELAE_CHROMIUM.")
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield chromium
        await chromium.close()


@pytest_asyncio.fixture(loop_scope="session")
async def page(browser):
    """An empty tab that is offline and shares nothing with other tests."""
    context = await browser.new_context(offline=True)
    yield await context.new_page()
    await context.close()
