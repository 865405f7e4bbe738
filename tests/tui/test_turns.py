"""A fight on the Table: turns, the pane, the card and the footer."""

import re

import pytest

from sequelae.campaign import actions
from sequelae.campaign.campaign import Campaign
from sequelae.tui.widgets.styled_text import first_lines, fitted, text
from tests.reuse import played_once
from tests.rules import tiny_game
from tests.support import play
from tests.tui.driver import players_app, playing

GRENADE = {"with": "grenade", "damage": 12}


@pytest.fixture
@played_once
def fight(street):
    """Éloïse acts at 50 and 40, then Bastien at 40, Noor at 35, and Ganger and two hidden copies at 30."""
    play(street, actions.EditCharacter("Éloïse", {"actions": 2}))
    play(street, actions.AddCharacter("Sniper", {"endurance": 2, "points": 5, "i": 30, "npc": True, "hidden": True}, 2))
    play(street, actions.AddWeapon("Éloïse", "Rifle", {"damage": 10, "with": "firearm"}))
    play(street, actions.StartFight())
    return street


async def footer(gm):
    return (await gm.text()).splitlines()[-1]


async def test_the_cursor_follows_the_turn_and_the_card_keeps_the_blow(fight):
    play(
        fight, actions.Hit(["Noor"], {}, "Ganger", "Heavy pistol", "left-arm"), "damage=1", "unconscious=99", "delay=6"
    )
    async with playing(fight) as gm:
        assert re.search(r"▸ ▶ 50 Éloïse", await gm.text())
        await gm.press("n")
        assert re.search(r"✓ 50 Éloïse.*\n.*▸ ▶ 40 Éloïse +action 2", await gm.text())
        await gm.press("n")
        await gm.run("table.later")
        assert (gm.controller.table.actor.name, gm.controller.selected.name) == ("Noor", "Bastien")
        await gm.press("N")
        shown = await gm.text()
        assert (gm.controller.table.round, gm.controller.selected.name) == (2, "Éloïse")
        assert re.search(r"Rifle +CT 55", shown)
        assert "Ganger hits Noor in the left arm (Heavy pistol) · 6 points lost, 0 left" in shown
        await gm.press("=")
        assert "10 - (Endurance 3 + ballistic 0) + d6 1 = 8" in await gm.text()
        assert "points 6 → 0" in await gm.text()


async def test_the_beaten_and_the_absent_fold_and_the_fight_ends_with_a_reveal(fight):
    async with playing(fight) as gm:
        await gm.press("end", "o", "home", "down", "down", "down")
        await gm.run("table.away")
        assert re.search(r"\+ 1 down  Sniper H2.*\n.*▸ +\+ 1 away  Noor", await gm.text())
        await gm.press("up", "o")
        assert "Nobody is selected" in gm.message
        await gm.press("enter", "down")
        assert gm.controller.selected.name == "Sniper H2"
        await gm.press("w", "2", "h", "enter")
        assert "Is the fight over?" in await gm.text()
        await gm.press("enter", "enter", "enter")
        table = fight.views.table()
        assert (table.round, table.clock) == (None, 7200)
        assert [c.name for c in table.characters if c.npc] == ["Ganger", "Sniper H1"]
        assert [one.name for one in fight.views.retired()] == ["Sniper 1"]


async def test_a_downtime_offers_to_end_the_fight_first(fight):
    async with playing(fight) as gm:
        await gm.press("D")
        assert "A fight is going on. Is it over?" in await gm.text()
        await gm.press("escape")
        assert gm.dialog is None
        assert fight.views.table().round == 1
        await gm.press("D", "enter", "enter", "enter")
        assert fight.views.table().round is None
        assert "until everyone is fit" in await gm.text()


async def test_reveals_conditions_and_points_keep_to_their_budgets(fight):
    async with playing(fight) as gm:
        await gm.run("reveal-all")
        await gm.press("enter")
        assert [c.hidden for c in gm.controller.table.characters if c.series] == [False, False]
        await gm.press("u", "end", "r")
        assert [c.hidden for c in gm.controller.table.characters if c.series] == [True, False]
        await gm.press("home", "C", "enter", "enter", "N")
        assert "dazed, 2 rounds" in await gm.text()
        await gm.press("C", "enter", "-", "3", "enter", "+", "enter")
        assert (gm.controller.selected.conditions, gm.controller.selected.points) == ([], 5)
        await gm.press("k", "+", "2", "enter", "C", *"another", "enter", *"Drunk", "tab", "-", "5", "enter")
        assert (gm.controller.selected.points, gm.controller.selected.penalty) == (7, -5)


async def test_every_target_of_a_grenade_is_on_the_card_and_a_death_has_its_own(fight):
    dice = ["damage=1,1,1", "unconscious=1,1,1", "delay=6,6,6", "death=99,99,99"]
    play(fight, actions.Hit(["Éloïse", "Noor", "Ganger"], GRENADE, location="left-leg"), *dice)
    async with playing(fight) as gm:
        card = (await gm.text()).split("Last action")[1]
        for name, points in (("Éloïse", 7), ("Noor", 6), ("Ganger", 5)):
            assert re.search(rf"{name} +left leg, {points} points lost, 0 left · takes a critical", card)
        assert "f Give aid" in await footer(gm)
        play(fight, actions.CorrectCharacter("Noor", {"status": "dead"}, "bled out"))
        await gm.notice()
        await gm.press("n")
        shown = await gm.text()
        assert ["† Death of Noor" in shown, "Noor dies: " in shown] == [True, True]
        assert "i  Create a replacement" in shown


async def test_a_death_on_another_page_is_told_once_with_a_replacement(fight):
    async with playing(fight) as gm:
        await gm.press("c")
        play(fight, actions.CorrectCharacter("Noor", {"status": "dead"}, "bled out"))
        await gm.notice()
        gm.app.main.notifier.check()
        await gm.settle()
        shown = await gm.text()
        assert ["† Death of Noor" in shown, "Noor dies: " in shown] == [True, True]
        await gm.press("i")
        assert gm.dialog.heading == "New character"
        await gm.press("escape")
        await gm.notice()
        assert "Death of Noor" not in await gm.text()


async def test_an_encounter_is_one_line_and_its_standing_foes_can_leave_with_the_fight(fight):
    play(fight, actions.SaveTemplate("Ganger", "Thug"))
    play(fight, actions.SaveEncounter("Docks", [("Thug", 3)]))
    play(fight, actions.StartEncounter("Docks"))
    async with playing(fight) as gm:
        assert re.search(r"An encounter begins: Docks.*\n.*They arrive: Thug 1, Thug 2, Thug 3", await gm.text())
        await gm.press("b", "a", "enter", "enter")
        assert [fight.views.character(name).presence for name in ("Ganger", "Thug 1")] == ["retired", "in-play"]


async def test_cutting_a_line_leaves_no_misleading_figure(fight):
    async with playing(fight):
        assert fitted("Palace guard 12", 10).plain == "Palace… 12"
        assert fitted("Noor: critical wound, gravity 10", 14).plain == "Noor: critica…"
        assert first_lines([text("Knife    CC 60"), text("unhurt")], 14, 1)[0].plain == "Knife  CC 60 …"


async def test_an_old_action_is_struck_out_or_the_refusal_is_told(fight):
    play(fight, actions.Hit(["Noor"], {"with": "firearm", "damage": 4}, location="trunk"), "damage=1")
    play(fight, actions.Hit(["Éloïse"], {"with": "firearm", "damage": 9}, location="trunk"), "damage=1")
    play(fight, actions.NextTurn())
    async with playing(fight) as gm:
        await gm.run("void")
        await gm.press(*"fight starts", "enter")
        assert "could not be done" in await gm.text()
        await gm.press("enter", *"noor takes", "enter")
        assert re.search(r"Noor  4/6 .*→  6/6", await gm.text())
        await gm.press("y")
        assert [fight.views.character(name).points for name in ("Noor", "Éloïse")] == [6, 5]
        assert "The GM strikes out" in await gm.text()
        await gm.press("=")
        assert "struck out: Noor takes a hit" in await gm.text()


async def test_the_footer_offers_what_the_moment_needs_in_a_third_game(monkeypatch, tmp_path):
    tiny_game.install(monkeypatch)
    with Campaign.create(tmp_path / "tiny.sequelae", "tiny", seed=1) as campaign:
        async with playing(campaign) as gm:
            assert (await footer(gm)).startswith(" i New character")
            await gm.press("i", *"Pip", "tab", "9", "enter")
            assert (await footer(gm)).startswith(" S Start a game session  b Start a fight  E Encounters")
            await gm.press("b")
            assert "n Next turn" in await footer(gm)
            assert re.search(r"▶ +Pip", await gm.text())


async def test_a_player_has_the_whole_table_on_a_phone(fight):
    async with playing(None, (50, 24), app=players_app(fight)) as player:
        shown = await player.text()
        assert [word for word in ("▶ Éloïse", "Ganger", "Rifle", "Rules", "? Help") if word not in shown] == []
        assert "Sniper" not in shown
        await player.pilot.resize_terminal(44, 24)
        assert "Window too small" in await footer(player)
