import re
from pathlib import Path

import pytest

from sequelae import i18n
from sequelae.campaign import Campaign, actions, rule_book
from sequelae.tui.pages.rules import outline
from sequelae.tui.pages.rules.layout import Layout
from tests.support import changed_rules
from tests.tui.driver import SIZES, app_for, players_app, playing, snapshot


async def find(gm, words):
    await gm.press("/", *words, "enter")


async def test_a_switch_is_flipped_reset_and_undone(silicium):
    async with playing(silicium) as gm:
        await gm.press("H", "enter", "space")
        assert changed_rules(silicium) == {"armour.only_best_counts": True}
        assert "Changed by this table" in await gm.text()
        await gm.press("x")
        assert changed_rules(silicium) == {}
        await gm.press("u")
        assert gm.page.rows.current == "armour.only_best_counts"
        assert "[x] yes" in await gm.text()


async def test_a_wrong_value_is_refused_with_its_key_and_stays_in_the_form(silicium):
    async with playing(silicium) as gm:
        await gm.press("H")
        await find(gm, "waking dice")
        await gm.press("enter", *"2x6", "enter")
        assert "Rule waking.dice: “2x6” is not dice" in await gm.text()
        await gm.fill(**{"waking.dice": "2d6"})
        await gm.press("enter")
        assert (gm.dialog, changed_rules(silicium)) == (None, {"waking.dice": "2d6"})


async def test_the_location_table_is_edited_and_reset_as_a_whole(silicium):
    i18n.set_language("fr")
    async with playing(silicium) as gm:
        await gm.press("H")
        await find(gm, "locations.")
        await gm.press("enter")
        await gm.fill(**{"locations.head": "1-5", "locations.right-arm": "6, 20"})
        await gm.assert_dialog_fits()
        await gm.press("enter")
        assert changed_rules(silicium) == {"locations.head": [1, 5], "locations.right-arm": [6, 20]}
        await gm.press("x")
        assert changed_rules(silicium) == {}


async def test_the_long_tables_open_a_level_at_a_time(fer):
    async with playing(fer) as gm:
        await gm.press("H")
        gm.page.show("complications")
        await gm.press("enter", "enter")
        assert all(key.startswith("complications.infection.") for key in gm.page.rows.keys)
        await gm.press(*["down"] * gm.page.rows.keys.index("complications.infection.types"))
        await gm.press("enter", *"feu, acid", "enter", "escape", "escape")
        assert changed_rules(fer) == {"complications.infection.types": ["fire", "acid"]}
        assert gm.page.rows.current == "complications"
        await gm.press("x")
        assert changed_rules(fer) == {}


async def test_a_file_goes_out_and_comes_back_after_a_preview(silicium):
    silicium.perform(actions.ChangeRules({"hit.burst": 4}))
    file = Path("neon-house-rules.toml")
    file.write_text("precious")
    async with playing(silicium) as gm:
        await gm.press("H")
        await gm.run("rules.export")
        await gm.press("enter", "escape")
        assert file.read_text() == "precious"
        await gm.press("enter", "y", "u")
        await gm.run("rules.import")
        await gm.press("enter")
        assert "hit.burst  2 → 4" in await gm.text()
        silicium.perform(actions.ChangeRules({"waking.minutes": 3}))
        await gm.press("enter")
        assert "waking.minutes  3 → 10" in await gm.text()
        assert changed_rules(silicium) == {"waking.minutes": 3}
        await gm.press("enter")
        assert (gm.dialog, changed_rules(silicium)) == (None, {"hit.burst": 4})


async def test_the_file_dialogs_fit_in_french_and_are_the_owners(silicium):
    i18n.set_language("fr")
    app = app_for(silicium)
    async with playing(silicium, app=app) as gm:
        await gm.press("H")
        for command in ("rules.export", "rules.import", "rules.filter"):
            await gm.run(command)
            await gm.assert_dialog_fits()
            await gm.press("escape")
        app.role = "gm"
        await gm.run("rules.export")
        await gm.run("rules.import")
        assert gm.dialog is None


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", ["silicium", "fer"])
def test_rules_snapshot(snap_compare, request, game, size):
    campaign = request.getfixturevalue(game)

    async def steps(gm):
        await gm.press("H", "enter", "space")
        assert changed_rules(campaign) == {"armour.only_best_counts": True}

    assert snapshot(snap_compare, campaign, size, steps)


async def test_a_cell_of_the_gravity_table_is_reached_edited_marked_and_reset(silicium):
    async with playing(silicium) as gm:
        await gm.press("H")
        gm.page.show("gravity")
        await gm.press("enter", "right", "right", "down")
        assert gm.page.rows.current == "gravity.2.unconscious"
        await gm.press("enter", *"33", "enter")
        assert changed_rules(silicium) == {"gravity.2.unconscious": 33}
        assert re.search(r"2 +-10 +5h +▸33 Δ", await gm.text())
        await gm.press("x")
        assert changed_rules(silicium) == {}
        line = next(line for line in (await gm.text()).splitlines() if "Worsen" in line)
        await gm.pilot.click(gm.page.rows, offset=(line.index("Worsen"), gm.page.rows.spans[0].start + 1))
        assert gm.page.rows.current == "gravity.2.worsen"
        assert gm.dialog is None
        await gm.pilot.click(gm.page.rows, offset=(line.index("Penalty"), gm.page.rows.spans[0].start), button=3)
        await gm.settle()
        assert gm.page.rows.current == "gravity.1.penalty"
        assert gm.dialog is not None
        await gm.press("escape")
        await gm.press("escape")
        assert gm.page.rows.current == "gravity"
        await find(gm, "gravity")
        await gm.press("right", "down")
        assert gm.page.rows.current == "gravity.2.delay"


async def test_a_player_sees_a_house_rule_marked_and_its_origin_on_request(silicium):
    async with playing(silicium, size=(50, 24), app=players_app(silicium)) as player:
        await player.press("escape", "H", "enter")
        shown = await player.text()
        assert "[ ] no *" in shown
        assert "* not the game's own" in shown
        assert "house rule" not in shown
        await player.press("=", "space", "enter")
        assert "house" in await player.text()
        assert changed_rules(silicium) == {}


async def test_every_value_has_one_place_and_no_line_is_too_long(tmp_path, silicium):
    def reached(blocks):
        layout = Layout(blocks, 44)
        assert all(line.cell_len <= 44 for line in layout.lines)
        for row in layout.rows:
            for item in (cell.item for cell in row.cells):
                if item.rule or item.key.startswith(("sequelae.", "complications.")):
                    yield from (rule.key for rule in item.rules)
                else:
                    yield from reached(outline.contents(item.rules, item.key))

    async with playing(silicium):  # Styles come from the running app.
        for game in ("silicium", "fer-et-verbe", "fifth", "d100", "blades", "any"):
            with Campaign.create(tmp_path / f"{game}.sequelae", game) as campaign:
                rules = rule_book(campaign.views)
            topics = outline.index(rules)
            assert "Other rules" not in [topic.heading for topic in topics]
            assert sorted(reached(topics)) == sorted(rule.key for rule in rules)


async def test_a_narrow_pane_says_that_a_switch_is_off(silicium):
    async with playing(silicium, (80, 24)) as gm:
        await gm.press("H")
        assert "Only the best piece counts (no)" in await gm.text()
