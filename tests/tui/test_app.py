import asyncio

import pytest

from sequelae import i18n, library
from sequelae.campaign import actions
from sequelae.campaign.campaign import Campaign
from sequelae.cli.demos import demos
from sequelae.tui.app import SequelaeApp
from sequelae.tui.flows.commands import FLOW_COMMANDS
from sequelae.tui.main import MAIN_COMMANDS
from sequelae.tui.page import Page
from sequelae.tui.settings import Settings, settings_path
from sequelae.tui.shell import SHELL_COMMANDS
from sequelae.tui.tabs import TABS
from tests.rules import tiny_game
from tests.support import play
from tests.tui.driver import SIZES, Driver, playing, snapshot

EVERYWHERE = (*FLOW_COMMANDS, *MAIN_COMMANDS, *SHELL_COMMANDS)
AWKWARD_NAMES = ["a[/]b", "[b]Bob", "Cœur", "[@click=app.quit]x", "{name}"]


def fresh_app():
    return SequelaeApp(Settings.load(), demos=demos())


async def test_a_demo_is_one_key_away_on_a_first_run():
    async with playing(None, app=fresh_app()) as gm:
        await gm.press("enter")
        assert gm.controller.table.title == "Neon Rain"
        assert gm.controller.campaign.path.parent == library.campaign_folder()


async def test_a_later_start_resumes_where_the_gm_was():
    async with playing(None, app=fresh_app()) as gm:
        await gm.press("n", *"Winter", "tab", "p", "enter")
        await gm.press("i", *"Ada", "enter", "i", *"Bo", "enter", "A")
    async with playing(None, app=fresh_app()) as gm:
        assert (gm.controller.game.id, gm.app.main.tab.id, gm.controller.selected.name) == (
            "fer-et-verbe",
            "armour",
            "Bo",
        )
        await gm.press("L")
        assert "Winter" in await gm.text()


async def test_a_lost_or_foreign_file_leads_to_the_list_with_the_reason():
    library.campaign_folder().mkdir(parents=True)
    (library.campaign_folder() / "letter.sequelae").write_text("Dear GM")
    Settings(campaign="gone.sequelae").save()
    async with playing(None, app=fresh_app()) as gm:
        assert "no campaign at gone.sequelae" in gm.message
        await gm.press("enter")
        assert "is not a Sequelae campaign" in gm.message


@pytest.mark.parametrize("content", ["{", "[]", '{"dark": "no", "keys": {"hit": 3}, "other": 1}'])
def test_faulty_settings_give_the_defaults(home, content):
    home.mkdir()
    settings_path().write_text(content)
    assert Settings.load() == Settings()


def test_two_terminals_keep_each_others_settings():
    first, second = Settings.load(), Settings.load()
    first.keys["hit"], second.dark = "z", False
    first.save()
    second.save()
    assert Settings.load() == Settings(dark=False, keys={"hit": "z"})


async def test_typing_ahead_of_a_form_fires_no_shortcut(street):
    async with playing(street) as gm:
        await gm.press("i", *"Quinn uq", "tab", "3", "tab", "6", "enter")
        assert street.views.character("Quinn uq").max_points == 6
        assert street.views.table().clock == 0


async def test_a_new_character_takes_skills_of_the_gms_own(street):
    async with playing(street) as gm:
        await gm.press("i")
        await gm.fill(name="Zed", endurance="2", points="5", skills="Pick locks 40, Discrétion = 25 %")
        await gm.press("enter")
        assert {stat.label: stat.base for stat in gm.controller.selected.skills} == {"Pick locks": 40, "Stealth": 25}


async def test_bad_input_names_the_field_and_keeps_the_form(street):
    async with playing(street) as gm:
        await gm.press("i", *"Zed", "tab", *"lots", "tab", "6", "enter")
        assert "Endurance takes a whole number from 0 to 99999" in await gm.text()
        assert (gm.dialog["name"], gm.app.focused) == ("Zed", gm.dialog.control("endurance").box)
        assert len(street.views.table().characters) == 4


async def test_leaving_a_changed_form_asks_first(street):
    async with playing(street) as gm:
        await gm.press("i", "escape")
        assert gm.dialog is None
        await gm.press("i", *"Zed", "escape", "escape")
        assert gm.dialog["name"] == "Zed"
        await gm.press("escape", "y")
        assert gm.dialog is None


async def test_a_form_left_open_never_overwrites_a_newer_change(street):
    async with playing(street) as gm:
        await gm.press("k")
        play(street, actions.CorrectCharacter("Éloïse", {"points": 5}, "elsewhere"))
        await gm.fill(points="2", reason="here")
        await gm.press("enter")
        assert "was changed to “5”" in await gm.text()
        assert street.views.character("Éloïse").points == 5
        await gm.press("enter", "y")
        assert street.views.character("Éloïse").points == 2


async def test_another_terminals_change_appears_by_itself_and_moves_nothing(street):
    async with playing(street) as gm:
        await gm.press("down", "m", *"half a tho")
        play(street, actions.AddCharacter("Quick", {"endurance": 2, "points": 4, "i": 90}))
        for _try in range(200):
            if len(gm.controller.table.characters) == 5:
                break
            await asyncio.sleep(0.05)
        assert (len(gm.controller.table.characters), gm.controller.selected.name) == (5, "Bastien")
        assert gm.dialog["text"] == "half a tho"


async def test_a_page_that_changes_behind_a_dialog_is_laid_out(street):
    async with playing(street) as gm:
        await gm.press("m")
        await asyncio.sleep(0.1)  # No paint is pending, which would lay the page out too.
        gm.app.main.say("Day breaks")
        for _try in range(200):
            if "Day breaks" in (shown := await gm.text()):
                break
            await asyncio.sleep(0.05)
        assert "Day breaks" in shown


async def test_what_a_narrow_list_cuts_is_shown_whole_for_the_cursors_row(street):
    async with playing(street) as gm:
        await gm.press(":")
        assert "Mark an NPC out, which stops their checks, or bring them back" in await gm.text()
        await gm.press("down", "down")
        shown = await gm.text()
        assert "Start a fight, or end it and retire the NPCs who are out or dead" in shown
        assert "or bring them back" not in shown
        await gm.assert_dialog_fits()


async def test_names_appear_as_typed_everywhere(silicium):
    for name in AWKWARD_NAMES:
        play(silicium, actions.AddCharacter(name, {"endurance": 3, "points": 6}))
        play(silicium, actions.EnterWound(name, "trunk", "blunt", {"gravity": 1}), "delay=1")
    async with playing(silicium, SIZES[1]) as gm:
        for index, name in enumerate(AWKWARD_NAMES):
            for command_id in ("hit", "aid", "care", "correct", "table.expose", "table.copies")[index % 2 :: 2]:
                await gm.run(command_id)
                shown, frame = (await gm.text()).splitlines(), gm.dialog.query_one("#frame").region
                assert any(name in line[frame.x : frame.right] for line in shown[frame.y : frame.bottom])
                await gm.press("escape")
            await gm.press("down")
        for tab in TABS[:-1]:
            await gm.press(tab.key)
            assert "{name}" in await gm.text()


async def test_the_palette_runs_a_command_by_name(street):
    async with playing(street) as gm:
        await gm.press("ctrl+p", *"round", "enter")
        assert street.views.table().clock == 3


async def test_help_lists_the_keys_of_the_page(street):
    async with playing(street) as gm:
        await gm.press("?")
        assert "What can I do with this?" in await gm.text()
        await gm.press("down")
        assert "Mark an NPC out" in await gm.text()


async def test_a_key_can_be_changed_but_not_to_one_in_use(street):
    async with playing(street) as gm:
        await gm.run("keys")
        await gm.press(*"round", "enter", "h")
        assert "already the key of “Hit”" in gm.message
        await gm.run("keys")
        await gm.press(*"round", "enter", "§", "N", "§")
        assert street.views.table().clock == 3
        await gm.press(":", *"round")
        assert "§" in await gm.text()
        assert Settings.load().keys == {"round": "§"}


async def test_a_saved_key_beats_a_default_that_came_later(street):
    async with playing(street, keys={"round": "Y"}) as gm:
        await gm.press("Y")
        assert (gm.dialog, street.views.table().clock) == (None, 3)


async def test_the_theme_is_remembered(street):
    async with playing(street) as gm:
        await gm.run("theme")
        assert (gm.app.current_theme.dark, Settings.load().dark) == (False, False)


async def test_the_mouse_runs_footer_keys_and_buttons(street):
    async with playing(street, SIZES[1]) as gm:
        footer = (await gm.text()).splitlines()[-1]
        await gm.pilot.click("Footer", offset=(footer.index("h Hit"), 0))
        await gm.settle()
        await gm.text()
        await gm.pilot.click("Buttons", offset=(1, 0))
        await gm.settle()
        assert street.undo().summary.startswith("Ganger hits Éloïse")


async def test_every_dialog_fits_the_smallest_screen_in_french(keep):
    """The walk does this for the GM of the other game."""
    first = keep.views.table().acting_order[0].id
    play(keep, actions.EnterWound(first, "trunk", "slashing", {"grade": "serious"}))
    play(keep, actions.Expose(first, "fire", 1, "head", fed=True, every="1d"))
    i18n.set_language("fr")
    async with playing(keep) as gm:
        for step in (*"hfpwkiSm.?:", "table.copies", "table.expose", "keys"):
            await (gm.press(step) if len(step) == 1 else gm.run(step))
            await gm.assert_dialog_fits()
            await gm.press("escape")
        await gm.press("k", "down", "enter", "enter")
        await gm.assert_dialog_fits()


SHARED_KEYS = {
    "first aid": {"aid", "healing.treat"},
    "correct": {"correct", "healing.correct"},
    "edit": {"journal.edit", "table.edit", "sheet.edit", "armour.edit", "healing.reword"},
    "out of play": {"table.out", "sheet.retire"},
    "enter one more": {"sheet.add-weapon", "armour.add"},
    "remove": {
        "table.release",
        "sheet.remove-weapon",
        "armour.remove",
        "healing.clear",
        "rules.reset",
        "journal.remove-note",
    },
    "the whole list": {"table.catalogue", "sheet.catalogue", "armour.catalogue", "journal.sheets"},
    "go to": {"sheet.go", "armour.go", "journal.sessions", "healing.agenda"},
    "view": {"sheet.growth", "armour.against", "healing.recovery", "journal.story"},
    "arithmetic": {"table.arithmetic", "healing.arithmetic", "rules.origins"},
    "more": {"give-points", "sheet.raise", "armour.repair"},
    "less": {"take-points", "sheet.lower", "armour.damage"},
    "search": {"journal.search", "rules.filter"},
}


def test_a_key_has_one_meaning_on_every_page():
    commands = [*EVERYWHERE, *(command for tab in TABS for command in tab.commands)]
    assert len(commands) == len({command.id for command in commands})
    for key in {command.default_key for command in commands if len(command.default_key) == 1}:
        ids = {command.id for command in commands if command.default_key == key}
        assert len(ids) == 1 or any(ids <= meaning for meaning in SHARED_KEYS.values()), (key, ids)


def test_no_default_is_a_dead_key():
    """On French, German or international keyboards, these wait for a letter to accent."""
    commands = [*EVERYWHERE, *(command for tab in TABS for command in tab.commands)]
    assert not {command.default_key for command in commands} & set("~`^¨´'\"")


@pytest.mark.parametrize("commands", [EVERYWHERE, *(tab.commands for tab in TABS)])
def test_no_two_commands_of_a_page_share_a_key(commands):
    keys = [command.default_key for command in commands if command.default_key]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("size", SIZES)
def test_campaigns_snapshot(snap_compare, size):
    async def run_before(pilot):
        gm = Driver(pilot)
        await gm.settle()
        await gm.rest()
        assert "Neon Rain" in await gm.text()

    assert snap_compare(fresh_app(), terminal_size=size, run_before=run_before)


@pytest.mark.parametrize("size", SIZES)
def test_new_character_snapshot(street, snap_compare, size):
    async def steps(gm):
        await gm.press("i", *"Zed")
        assert gm.dialog["name"] == "Zed"

    assert snapshot(snap_compare, street, size, steps)


async def test_a_third_game_plays_on_the_same_screens(monkeypatch, tmp_path):
    tiny_game.install(monkeypatch)
    with Campaign.create(tmp_path / "tiny.sequelae", "tiny", seed=1) as campaign:
        async with playing(campaign) as gm:
            await gm.press("i", *"Pip", "tab", "9", "enter", "h")
            await gm.fill(force="4")
            await gm.press("enter")
            assert (gm.controller.selected.points, gm.controller.selected.state) == (5, "▲ depth 4, unstable")
            for tab in TABS:
                await gm.press(tab.key)
                assert ("armour.only_best_counts" if tab.id == "rules" else "Pip") in await gm.text()


async def test_the_calendar_can_start_at_a_date(street):
    play(street, actions.ChangeRules({"calendar.start": "2087-02-27"}))
    play(street, actions.Advance("2d"))
    async with playing(street) as gm:
        assert "1 Mar 2087, 00:00:00" in await gm.text()
        for page in "tcj":
            await gm.press(page)
            assert "day 1" not in await gm.text()


async def test_pages_that_were_prepared_out_of_sight_look_as_if_they_were_built_on_the_visit():
    seen = []
    for prepared in (False, True):
        async with playing(None, app=fresh_app()) as gm:
            if not prepared:
                await gm.press("enter")
            await gm.settle()
            table = await gm.text()
            if prepared:
                await gm.app.main.prepare_pages()
                assert len(gm.app.main.query(Page)) == len(TABS)
                assert await gm.text() == table
            pictures = []
            for key in "sAcjHt":
                await gm.press(key)
                pictures.append(await gm.text())
            seen.append(pictures)
    assert seen[0] == seen[1]
