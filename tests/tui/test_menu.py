"""The menu of the selection, and the footer and the help that lead to it."""

from sequelae.campaign import actions
from sequelae.tui.menu import Menu
from sequelae.tui.tabs import TABS
from tests.support import play
from tests.tui.driver import players_app, playing
from tests.tui.test_app import EVERYWHERE


def listed(driver):
    return [driver.dialog._answer_for(key).command.id for key in driver.dialog.rows.keys]


async def footer(driver):
    return (await driver.text()).splitlines()[-1]


async def test_the_menu_holds_what_suits_the_character_and_runs_the_choice(street):
    async with playing(street) as gm:
        name = gm.controller.selected.name
        await gm.press(".")
        assert gm.dialog.heading == name
        assert {"hit", "condition", "table.edit"} <= set(listed(gm))
        assert not {"wake", "aid", "care", "table.loot", "table.out", "sheet.epitaph", "quit"} & set(listed(gm))
        await gm.press("h")
        assert listed(gm)[0] == "hit"
        await gm.press("backspace", *"away", "enter")
        assert street.views.character(name).away
        play(street, actions.CorrectCharacter(name, {"status": "unconscious"}, "a test"))
        await gm.notice()
        await gm.press(".", "z", "enter")
        assert street.views.character(name).status == "conscious"


async def test_a_wound_and_an_unhurt_character_have_different_menus_and_footers(street):
    play(street, actions.EnterWound("Éloïse", "head", "slashing", {"gravity": 2}, "stable"))
    async with playing(street, (160, 45)) as gm:
        await gm.press("c", "home")
        assert "v Chart" in await footer(gm)
        await gm.press(".")
        assert gm.dialog.heading.startswith("Éloïse · ")
        assert listed(gm)[0] == "healing.treat"
        assert "healing.complication" in listed(gm)
        assert not {"healing.surgery", "healing.clear", "aid"} & set(listed(gm))
        await gm.press("escape", "end")
        shown = await footer(gm)
        assert "Chart" not in shown
        assert "Treat" not in shown
        assert shown.split()[-4:] == [".", "Menu", "?", "Help"]


async def test_a_right_click_or_a_second_tap_opens_the_menu_and_a_double_click_the_row(street):
    async with playing(street) as gm:
        rows = gm.page.rows
        await gm.pilot.click(rows, offset=(4, 1), button=3)
        await gm.settle()
        assert gm.dialog.heading == gm.controller.table.acting_order[1].name
        await gm.pilot.click(offset=(0, 0))
        await gm.settle()
        assert gm.dialog is None
        await gm.pilot.click(rows, offset=(4, 1))
        await gm.settle()
        assert isinstance(gm.dialog, Menu)
        await gm.pilot.click(gm.dialog.rows, offset=(4, listed(gm).index("table.away")))
        await gm.settle()
        assert [character.away for character in gm.controller.table.characters].count(True) == 1
        await gm.pilot.double_click(rows, offset=(4, 0))
        await gm.settle()
        assert (gm.dialog, gm.app.main.tab.id) == (None, "sheet")


async def test_a_player_on_a_phone_is_offered_nothing_of_the_gms(street):
    async with playing(street, (50, 24), app=players_app(street)) as player:
        await player.press("s", ".")
        await player.assert_dialog_fits()
        assert {"diary", "buy", "sheet.test"} <= set(listed(player))
        assert not {"hit", "correct", "sheet.retire"} & set(listed(player))


async def test_a_saved_key_wins_over_the_menus_which_stays_in_the_footer(street):
    async with playing(street, keys={"table.away": "."}) as gm:
        name = gm.controller.selected.name
        await gm.press(".")
        assert street.views.character(name).away
        assert ". Menu" not in await footer(gm)
        await gm.pilot.click("Footer", offset=((await footer(gm)).index("Menu"), 0))
        await gm.settle()
        assert isinstance(gm.dialog, Menu)


def test_no_default_key_is_a_rare_symbol_or_needs_ctrl():
    commands = [*EVERYWHERE, *(command for tab in TABS for command in tab.commands)]
    keys = {command.default_key for command in commands}
    assert not keys & set("_#!&@%*$<>")
    assert not [key for key in keys if key.startswith("ctrl+")]
    assert [command.id for command in commands if command.default_key == "."] == ["menu"]
