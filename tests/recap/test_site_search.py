"""The site's search, as a reader uses it in a browser."""

from playwright.async_api import expect

from tests.browser import in_browser
from tests.recap.test_site import SITE, pages, play
from tests.recap.test_site_book import MARKUP, STORY


@in_browser
async def test_the_search_answers_as_one_types_and_fetches_nothing(cli, page):
    play(cli, "rain", STORY)
    pages(cli, "site rain out")
    requested = []
    errors = []
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", lambda error: errors.append(error.message))
    # A fetch that the page's policy blocks makes no request, but the console reports it.
    page.on("console", lambda message: errors.append(message.text))
    address = (SITE / "search.html").resolve().as_uri()
    await page.goto(address)
    box = page.get_by_role("searchbox")
    tally = page.get_by_role("status")
    results = page.locator("#results li")

    await page.keyboard.type("owes harb")
    note = results.filter(has=page.locator("a[href='notes.html#note-1']"))
    await expect(note).to_contain_text(f"Ada owes money here. {MARKUP}")
    await expect(page.locator("img")).to_have_count(0)

    await box.fill("Zanzibar")  # It is the title of a secret note.
    await expect(tally).to_have_text("Results: 0")
    await expect(results).to_have_count(0)

    await box.fill("CAFE")
    await expect(tally).to_have_text("Results: 1")
    await expect(results.locator("mark")).to_have_text("café")
    assert requested == [address]
    assert errors == []

    await results.get_by_role("link").click()
    await expect(page.locator(":target")).to_contain_text("The café burns.")


@in_browser
async def test_a_result_shows_every_word_of_the_query_however_far_apart_they_are(cli, page):
    play(cli, "rain", f'{STORY}note "Anchor {"drizzle " * 80}lantern."')
    pages(cli, "site rain out")
    await page.goto((SITE / "search.html").resolve().as_uri())
    await page.get_by_role("searchbox").fill("lantern anchor")
    await expect(page.locator("#results mark")).to_have_text(["Anchor", "lantern"])
    await expect(page.locator("#results p")).to_contain_text("drizzle … drizzle")


@in_browser
async def test_a_word_that_is_nowhere_is_tried_without_its_ending(cli, page):
    play(cli, "rain", f'{STORY}note "The hinge was lubricated."')
    pages(cli, "site rain out")
    await page.goto((SITE / "search.html").resolve().as_uri())
    await page.get_by_role("searchbox").fill("lubrication")
    await expect(page.locator("#results mark")).to_have_text(["lubricated"])
    await expect(page.get_by_role("status")).to_contain_text("“lubricat”: 1")
