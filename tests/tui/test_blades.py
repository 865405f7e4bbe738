"""Harm and stress in the app, from a hit to its healing."""

import sequelae
from sequelae import library
from sequelae.campaign import Campaign
from tests.tui.driver import playing


async def test_harm_is_typed_as_a_level_and_a_name_and_the_treatment_key_heals_it():
    sequelae.run("crew", "new", "--rules", "blades", "--seed", "1")
    sequelae.run("crew", "add", "Ada")
    sequelae.run("crew", "correct", "Ada", "clock=3", "--reason", "sheet")
    with Campaign.open(library.find("crew")) as campaign:
        async with playing(campaign) as gm:
            await gm.press("h", "1", "tab", "C", "u", "t", "enter")
            (wound,) = campaign.views.character("Ada").wounds
            assert (wound.severity, wound.description) == ("level 1", "Cut")
            await gm.press("c")
            assert "4 segments left to fill" in await gm.text()
            sequelae.run("crew", "correct", "Ada", "clock=3", "--reason", "so that any roll fills it")
            await gm.notice()
            await gm.press("f", "enter")
        assert sequelae.run("crew", "show", "Ada")["wounds"][0]["state"] == "healed"


async def test_the_form_of_a_new_character_asks_for_no_first_aid_skill():
    sequelae.run("crew", "new", "--rules", "blades", "--seed", "1")
    with Campaign.open(library.find("crew")) as campaign:
        async with playing(campaign) as gm:
            await gm.press("i")
            form = (await gm.text()).lower()
            assert "prowess" in form
            assert "first aid" not in form


async def test_the_side_panel_gives_the_level_of_harm_and_what_it_hinders():
    sequelae.run("crew", "new", "--rules", "blades", "--seed", "1")
    sequelae.run("crew", "add", "Ada")
    sequelae.run("crew", "hit", "Ada", "--level", "2", "--description", "Cut")
    with Campaign.open(library.find("crew")) as campaign:
        async with playing(campaign) as gm:
            screen = await gm.text()
            assert "level 2 · Cut" in screen
            assert "-1d to actions" in screen


async def test_the_table_says_what_harm_will_be_and_what_it_does_and_never_speaks_of_points():
    sequelae.run("crew", "new", "--rules", "blades", "--seed", "1")
    sequelae.run("crew", "add", "Ada")
    sequelae.run("crew", "correct", "Ada", "stress=7", "--reason", "sheet")
    with Campaign.open(library.find("crew")) as campaign:
        async with playing(campaign) as gm:
            assert "Give them a weapon" not in await gm.text()
            await gm.press("h", "4", "tab", "tab", "1")
            assert "harm 4 - armour 1 = 3" in await gm.text()
            await gm.press("enter")
            screen = await gm.text()
            assert "Needs help to act" in screen
            assert "Begin a downtime" in screen
            assert "D Downtime" not in screen
            await gm.press(".", *"track")
            menu = await gm.text()
            assert "Raise a track" in menu
            assert "points" not in menu
            await gm.press("escape", ".", *"push", "enter")
            assert "this gives a trauma" in await gm.text()


async def test_the_forms_warn_of_the_last_trauma_and_there_is_no_planner():
    sequelae.run("crew", "new", "--rules", "blades", "--seed", "1")
    sequelae.run("crew", "add", "Ada", "prowess=1")
    sequelae.run("crew", "correct", "Ada", "trauma=3", "stress=8", "--reason", "sheet")
    with Campaign.open(library.find("crew")) as campaign:
        async with playing(campaign) as gm:
            assert "downtime" not in {bound.command.id for bound in gm.app.main.bound_commands()}
            await gm.run("do.push")
            assert "retires them" in await gm.text()
            await gm.press("escape", "h")
            await gm.fill(level="2", resist="prowess")
            assert "retires them" in await gm.text()
