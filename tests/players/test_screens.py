"""The GM's queue, and a player's screens on a phone."""

from sequelae.campaign import Talk, actions
from sequelae.tui.app import SequelaeApp
from sequelae.tui.settings import Settings
from tests.players.conftest import as_player
from tests.players.test_requests import OWN_DICE, SHOT, last, points
from tests.tui.conftest import play
from tests.tui.driver import playing

PHONE = (50, 24)


def players_app(campaign, user, *names):
    return SequelaeApp(Settings.load(), as_player(campaign, user, *names), role="player")


async def notice(driver):
    await driver.notice()
    driver.app.main.attention.look()
    await driver.settle()


async def test_a_player_plays_a_turn_on_a_phone(fight, gm):
    gm.set_switches(OWN_DICE)
    async with playing(fight, PHONE, players_app(fight, "ana", "Éloïse")) as ana:
        await notice(ana)
        assert ana.message == "It is your turn: Éloïse acts."
        await ana.press("h")
        assert ana.message == "“Hit” is for the GM."
        for key in "fpQMa":
            await ana.press(key)
            await ana.assert_dialog_fits()
            shown = await ana.text()
            await ana.press("enter" if key == "a" else "escape")
        assert ("CT 55" in shown, "Damage" in shown, "5/5" in shown) == (True, False, False)
        assert "waiting for the GM" in await ana.text()

        gm.accept(last(gm).id)
        for words, die in (("55 or less", "10"), ("attack 10", "40"), ("location 40: trunk", "1")):
            await notice(ana)
            await ana.assert_dialog_fits()
            assert words in await ana.text()
            await ana.press(*die, *["enter"] * (len(die) - 1))
            gm.carry_on()
        await notice(ana)
        assert points(fight, "Ganger") == 0
        assert "terrible" in await ana.text()
        await ana.press("n")
        gm.carry_on()
        assert fight.views.table().actor.name == "Bastien"


async def test_the_gm_accepts_edits_declines_and_rolls_for_a_player(fight, gm, ana, ben):
    ana.propose(actions.EditArmour("Éloïse", "Kevlar vest", {"worn": False}))
    ana.propose(SHOT)
    ben.propose(actions.SetCare("Noor", "none"))
    async with playing(fight) as table:
        assert "Waiting for you (3)" in await table.text()
        await table.press("y")
        assert not fight.views.character("Éloïse").armour[0].worn
        await table.press("Q", "e")
        await table.fill(modifier="-20")
        await table.press("enter")
        attack = next(entry for entry in fight.views.journal() if entry.event.kind == "attack")
        assert (attack.event.rolls[0].target, attack.author) == (35, "ana")
        await table.press("n", *"Later", "enter", "escape")
        assert last(ben).status == "declined · Later"

        play(fight, actions.EnterWound("Éloïse", "trunk", "blunt", {"gravity": 6}), "delay=1")
        gm.set_switches(OWN_DICE)
        await table.notice()
        await table.press("w", *"1d", "enter", "w", "r")
        assert (table.message, last(ana).roll.purpose) == ("Time passes · Éloïse to roll: worsening", "worsen")
        await table.press("y", "9", "9", "enter", "A")
        assert fight.views.table().clock > 0


async def test_a_player_comes_back_to_what_has_happened(fight):
    play(fight, actions.EndFight())
    async with playing(fight, PHONE, players_app(fight, "ana", "Éloïse")) as ana:
        await notice(ana)
        assert ana.dialog is None
    play(fight, actions.CorrectCharacter("Éloïse", {"points": "-2"}, ""))
    Talk(fight).say("Rest well", to="ana")
    async with playing(fight, PHONE, players_app(fight, "ana", "Éloïse")) as ana:
        shown = await ana.text()
        assert [words for words in ("5/7", "Fit on", "Rest well", "loses 2 points") if words not in shown] == []
        assert "joins" not in shown
