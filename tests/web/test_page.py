"""A link, from end to end: Chromium, the page, the real server and the player's app.

Each test plays several scenes, because a server and a player's app are slow to start.
"""

from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from sequelae.campaign import Invitations, Requests, Talk, actions
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import parse_rolls
from tests.browser import in_browser
from tests.support import play
from tests.terminal import PATIENCE
from tests.tui.conftest import street
from tests.web.browsing import DESKTOP, PHONE, Tab, until
from tests.web.serving import serving

__all__ = ["street"]
pytestmark = in_browser
expect.set_options(timeout=PATIENCE * 1000)

SECRET = "throw-away-secret-of-ana"


@pytest.fixture
def fight(street):
    """Éloïse is to act, with a pistol. Ana plays her, has a link, and types her own dice."""
    play(street, actions.AddWeapon("Éloïse", "Pistol", {"damage": 6, "with": "firearm"}))
    play(street, actions.StartFight())
    Requests(street).set_switches({"own-dice": True, "real-dice": True, "attack": True})
    Invitations(street).invite("ana", None, gm=False, characters=["Éloïse"], link_secret=SECRET)
    return street


@pytest.fixture
def address(fight):
    with serving(fight) as address:
        yield address


@asynccontextmanager
async def browsing(browser, address, device, locale):
    """Yield a tab. It must meet no error, ask nothing of another origin, and put no secret in a URL."""
    async with await browser.new_context(**device, locale=locale) as context:
        tab = await Tab.open(context, device)
        yield tab
    ours = (address, address.replace("http:", "ws:"))
    assert [url for url in tab.addresses if not url.startswith(ours) or SECRET in url] == []
    assert tab.errors == []


def said(campaign):
    return [message.text for message in Talk(campaign).messages(10)]


async def roll(tab, question, die):
    await tab.shows(question)
    await tab.page.keyboard.type(die)
    await tab.press("Enter")


async def attack_the_ganger(tab, fight, button, questions):
    await tab.click_on("a Atta")
    await tab.click_on(button)
    if tab.touch:
        await tab.page.tap("#show-keyboard")
    for question, die in zip(questions, ("10", "40", "1"), strict=True):
        await roll(tab, question, die)
    # The ganger loses damage 6 - Endurance 2 + d6 1, which is all of his 5 points.
    await until(lambda: fight.views.character("Ganger").points == 0, tab.text)


async def dodge_a_shot(tab, fight, button, question, outcome):
    shot = actions.Attack(["Éloïse"], {"damage": 9, "with": "firearm", "skill": 73}, "Bastien")
    Requests(fight).perform(shot, Answers(parse_rolls(["attack=21"]), ask_decisions=True))
    await tab.click_on(button)
    await roll(tab, question, "39")  # She dodges on her Dex, which is 40.
    await tab.shows(outcome)
    assert "Éloïse dodges" in [entry.text for entry in fight.views.journal()]
    assert fight.views.character("Éloïse").points == 7


async def test_a_player_fights_on_a_phone(browser, address, fight):
    async with browsing(browser, address, PHONE, "en-GB") as tab:
        page = tab.page
        keyboard = page.locator("#keyboard")
        await page.goto(f"{address}#{SECRET}")
        await tab.shows("Bastien")
        assert tab.screen.columns >= 50
        assert tab.screen.lines >= 24
        await expect(keyboard).not_to_be_focused()
        await expect(page.locator(".xterm textarea")).to_have_attribute("inputmode", "none")

        await attack_the_ganger(tab, fight, "Propose", ["55 or less", "attack 10", "location 40"])
        await dodge_a_shot(tab, fight, "Dodge", "40 or less", "Éloïse dodges")
        await expect(keyboard).to_be_focused()
        await page.tap("#show-keyboard")
        await expect(keyboard).not_to_be_focused()

        await page.fill("#words", "Ça va ? <b>Run</b>")
        await page.tap("#talk button")
        await tab.shows("Ça va ? <b>Run</b>")
        await expect(page.locator("#words")).to_have_value("")

        # An Android keyboard rewrites the whole word at each letter, and again when it corrects the word.
        await tab.click_on("M Talk")
        await expect(keyboard).to_be_focused()
        session = await page.context.new_cdp_session(page)
        for word in ("t", "te", "teh"):
            await session.send("Input.imeSetComposition", {"text": word, "selectionStart": 0, "selectionEnd": 0})
        await session.send("Input.insertText", {"text": "the end"})
        await tab.press("Enter")
        await until(lambda: len(said(fight)) == 2, tab.text)
        assert said(fight) == ["Ça va ? <b>Run</b>", "the end"]

        await tab.drop_connection()
        assert await tab.notice("lost") == "The table cannot be reached. This page will keep trying."
        Talk(fight).say("You missed this")
        await tab.reaches("playing")
        await tab.shows("You missed this")
        await expect(keyboard).not_to_be_focused()

        rows = tab.screen.lines
        await page.set_viewport_size({"width": 390, "height": 520})  # The phone's keyboard has come up.
        await until(lambda: tab.screen.lines < rows and "? Help" in tab.text().splitlines()[-1], tab.text)
        await tab.click_on("Rules")
        await tab.shows("Chance to hit")
        await tab.swipe(220, 20)
        await tab.stops_showing("Chance to hit")
        await tab.swipe(100, 340)
        await tab.shows("Chance to hit")

        Invitations(fight).revoke("ana")
        assert await tab.notice("dismissed") == "The GM has withdrawn your invitation."
        await page.tap("#retry")
        await expect(page.locator("#goodbye")).to_contain_text("This link is wrong, or the GM has withdrawn it.")


async def test_a_player_fights_on_a_desktop_in_french(browser, address, fight):
    async with browsing(browser, address, DESKTOP, "fr-FR") as tab:
        page = tab.page
        await page.clock.install()
        await page.goto(address)
        assert (await tab.notice("incomplete")).startswith("Ce lien est incomplet.")

        await page.goto(f"{address}#wrong")
        assert (await tab.notice("dismissed")).startswith("Ce lien est erroné")
        await page.evaluate("dispatchEvent(new Event('online'))")
        assert await page.evaluate("sockets.length") == 1
        assert tab.text().strip() == ""

        # The terminal's own script would fetch this address, and would wait for a button that the page does not have.
        await page.goto(f"{address}?ping={address}bait&delay=1#{SECRET}")
        await tab.shows("Bastien")
        assert f"{address}bait" not in tab.addresses
        assert page.url == f"{address}#{SECRET}"
        await expect(page.locator("footer")).to_be_hidden()

        await attack_the_ganger(tab, fight, "Proposer", ["55 ou moins", "attaque 10", "localisation 40"])
        await dodge_a_shot(tab, fight, "Esquive", "40 ou moins", "Éloïse esquive")

        await page.keyboard.press("M")
        await tab.shows("Dire")
        await page.keyboard.type("Fuyons\n")
        await until(lambda: said(fight) == ["Fuyons"], tab.text)

        # The computer wakes up with a socket that looks open, but carries nothing.
        await page.context.set_offline(True)
        await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await page.clock.fast_forward(5000)
        await tab.reaches("lost")
        Talk(fight).say("Tu as manqué ça")
        await page.context.set_offline(False)
        await tab.reaches("playing")
        await tab.shows("Tu as manqué ça")

        await page.reload()
        await tab.reaches("playing")
        await tab.shows("Fuyons")
