from sequelae.rules.clock import WEEK
from tests.game_files.conftest import SALT
from tests.tui.driver import playing


async def test_a_die_that_is_typed_straight_after_the_key_of_a_hit_is_rolled(start):
    free = start("any")
    async with playing(free) as driver:
        await driver.press("h", "d", "6")
        assert driver.dialog["damage"] == "d6"
        await driver.press("enter", "h", "6")
        assert driver.dialog["damage"] == "6"


async def test_a_freeform_hit_is_one_run_of_keys(start):
    free = start("any", points=12)
    async with playing(free) as driver:
        assert "catalogue" not in await driver.text()
        await driver.press("h", "3", "enter")
        assert (free.views.character("Ana").points, driver.keys) == (9, 3)
        await driver.press("h", "5", "tab", *"la", "tab", *"broken wrist", "tab", "2", "tab", *"3w")
        await driver.assert_dialog_fits()
        assert "points 9 → 4 · heals in 21 d" in await driver.text()
        await driver.press("enter")
        assert driver.keys - 3 == 12 + len("broken wrist")
        await driver.press("c")
        assert "Treat" not in (shown := await driver.text())
        assert "let time pass" in shown
    (wound,) = free.views.character("Ana").wounds
    assert (wound.location, wound.description, wound.penalty, wound.next_in) == (
        "left-arm",
        "broken wrist",
        -2,
        3 * WEEK,
    )


async def test_the_form_makes_a_campaign_of_a_file(tmp_path):
    (tmp_path / "bad.toml").write_text("[tests]\ndise = 'd6'")
    async with playing(None) as driver:
        await driver.press("n")
        await driver.fill(title="Voyage", file="bad.toml")
        await driver.press("enter")
        assert "tests.dise" in await driver.text()
        await driver.fill(file=str(SALT))
        await driver.press("enter")
        assert driver.controller.game.title == "Salt and Iron"
        await driver.press("i")
        assert "Leechcraft" in (shown := await driver.text())
        assert "To attack" not in shown
