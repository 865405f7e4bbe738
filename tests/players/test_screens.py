"""The GM's queue, and a player's screens on a phone."""

from sequelae.campaign import Talk, actions
from sequelae.rules.questions import Answers
from tests.players.test_requests import OWN_DICE, SHOT, SNIPER, last, points, throw
from tests.support import play
from tests.tui.driver import players_app, playing

PHONE = (50, 24)


async def notice(driver):
    await driver.notice()
    driver.app.main.notifier.check()
    await driver.settle()


async def test_a_player_plays_a_turn_on_a_phone(fight, gm):
    play(fight, actions.EnterWound("Noor", "trunk", "blunt", {"gravity": 3}))
    gm.set_switches(OWN_DICE)
    async with playing(fight, PHONE, players_app(fight, "ana", "Éloïse")) as ana:
        await notice(ana)
        assert ana.message == "It is your turn: Éloïse acts."
        await ana.press("h")
        assert ana.message == "“Hit” is for the GM."
        for key in "fpQMa":
            await ana.press(key)
            await ana.assert_dialog_fits()
            if key == "a":
                await ana.press("=")
            shown = await ana.text()
            await ana.press("enter" if key == "a" else "escape")
        assert ("CT 55" in shown, "Damage" in shown, "5/5" in shown) == (True, False, False)
        assert "waiting for the GM" in await ana.text()

        gm.accept(last(gm).id)
        for words, die in (("55 or less", "10"), ("attack 10", "40"), ("location 40: trunk", "1")):
            await notice(ana)
            await ana.assert_dialog_fits()
            assert words in await ana.text()
            await ana.press(*die, "enter")
            gm.carry_on()
        await notice(ana)
        assert points(fight, "Ganger") == 0
        assert "terrible" in await ana.text()
        await ana.press("n")
        gm.carry_on()
        assert fight.views.table().actor.name == "Bastien"

        play(fight, SNIPER)
        play(fight, actions.NextRound())
        await notice(ana)
        assert "▶ Waiting for the GM" in await ana.text()


async def test_a_players_forms_are_the_same_whatever_an_npcs_numbers(fight):
    play(fight, actions.EditCharacter("Ganger", {"side": "ally", "first_aid": 20, "medicine": 20}))
    play(fight, actions.EnterWound("Ganger", "head", "blunt", {"gravity": 1}))
    play(fight, actions.EnterWound("Éloïse", "trunk", "blunt", {"gravity": 4}))
    play(fight, actions.SetCare("Éloïse", "normal", "Ganger"))
    ganger = fight.views.character("Ganger").id

    async def forms(player):
        await notice(player)
        shown = []
        for key, values in (("a", {"targets": [ganger]}), ("f", {"name": ganger}), ("p", {"by": ganger})):
            await player.press(key)
            await player.fill(**values)
            shown.append(await player.text())
            player.dialog.finish(None)
            await player.settle()
        return shown

    async with playing(fight, app=players_app(fight, "ana", "Éloïse")) as ana:
        await notice(ana)
        ana.controller.screen.say("")
        before = await forms(ana)
        numbers = {"endurance": 9, "points": 40, "first_aid": 95, "medicine": 95, "dodge": 80, "ct": 90}
        play(fight, actions.EditCharacter("Ganger", numbers))
        play(fight, actions.EnterWound("Ganger", "trunk", "blunt", {"gravity": 5}))
        play(fight, actions.AddArmour("Ganger", "Plates", "all", "9/9/9"))
        assert await forms(ana) == before
    assert [words in form for words, form in zip(("to hit", "work out", "forecast"), before, strict=True)] == [True] * 3


async def test_a_player_who_is_in_a_form_is_told_that_a_die_is_awaited(fight, gm):
    async with playing(fight, PHONE, players_app(fight, "ben", "Noor")) as ben:
        await ben.press("s", "M")
        gm.ask(["Noor"], "i")
        await notice(ben)
        assert (ben.dialog.heading, ben.message) == ("Table talk", "Noor to roll: I")
        assert ("y Roll the die" in await ben.text(), "Next turn" in await ben.text()) == (True, False)


async def test_the_gm_accepts_edits_declines_and_rolls_for_a_player(fight, gm, ana, ben):
    ana.propose(actions.EditArmour("Éloïse", "Kevlar vest", {"worn": False}))
    ana.propose(SHOT)
    ben.propose(actions.SetCare("Noor", "none"))
    play(fight, actions.EditCharacter("Ganger", {"dodge": 30}))
    gm.set_switches({"defend": True})
    assert gm.amended(2, {"modifier": 5}).defend == "dodge"
    async with playing(fight) as table:
        assert "Waiting for you (3)" in await table.text()
        await table.press("y")
        assert not fight.views.character("Éloïse").armour[0].worn
        await table.press("Q", "e")
        assert table.dialog["defend"] == "dodge"
        await table.fill(modifier="-20")
        await table.press("enter")
        attack = next(entry for entry in fight.views.journal() if entry.event.kind == "attack")
        assert (attack.event.rolls[0].target, attack.author) == (35, "ana")
        await table.press("n", *"Later", "enter", "e")
        assert "This request is closed." in await table.text()
        await table.press("escape")
        assert last(ben).status == "declined · Later"

        play(fight, actions.EnterWound("Éloïse", "trunk", "blunt", {"gravity": 6}), "delay=1")
        gm.set_switches(OWN_DICE)
        await table.notice()
        await table.press("w", *"1d", "enter", "w", "r")
        assert (table.message, last(ana).roll.purpose) == ("Time passes · Éloïse to roll: worsening", "worsen")
        await table.press("y", "9", "9", "enter", "A")
        assert fight.views.table().clock > 0


async def test_the_gm_decides_each_danger_of_a_downtime_and_the_player_rolls_it(fight, gm, ana):
    play(fight, actions.EndFight())
    play(fight, actions.EnterWound("Éloïse", "trunk", "blunt", {"gravity": 6}), "delay=1")
    gm.set_switches(OWN_DICE)
    async with playing(fight) as table:
        await table.press("D", *"1d", "enter", "r", "enter")
        assert (table.dialog, fight.views.table().clock) == (None, 0)
        for _die in range(3):
            throw(gm, ana, 99)
        await notice(table)
        assert table.dialog.heading == "Éloïse could die"
        await table.press("r")
        assert last(ana).roll.purpose == "worsen"


async def test_each_player_reads_what_their_die_gave_and_is_warned_when_a_life_hangs_on_it(fight, gm, ana):
    play(fight, actions.EndFight())
    play(fight, actions.EnterWound("Éloïse", "trunk", "blunt", {"gravity": 6}), "delay=6")
    play(fight, actions.GiveAid("Éloïse", "Noor"))
    gm.set_switches(OWN_DICE)
    gm.perform(actions.AdvanceToNext(), Answers())
    async with playing(fight, PHONE, players_app(fight, "ben", "Noor")) as ben:
        await notice(ben)
        await ben.assert_dialog_fits()
        assert "▲ Éloïse could die" in await ben.text()
        await ben.press(*"99", "enter")
        gm.carry_on()
        await notice(ben)
        assert ben.message == "Noor gives Éloïse first aid, in vain · aid 99 · Éloïse to roll: worsening"
        assert last(ana).last_die == ""
        for _die in range(3):
            throw(gm, ana, 98)
        await notice(ben)
        assert (ben.message, last(ana).last_die) == ("Your last die · aid 99", "death 98: it does not happen")


async def test_the_gm_is_told_when_their_own_blow_comes_back_for_a_real_die(fight, gm, ana):
    gm.set_switches(OWN_DICE)
    shot = actions.Attack(["Éloïse"], {"damage": 9, "with": "firearm"}, "Ganger", defend="dodge")
    gm.perform(shot, Answers({"attack": [21]}, ask_rolls=True))
    async with playing(fight) as table:
        throw(gm, ana, 90)
        await notice(table)
        assert table.message == "GM: A blow at Éloïse · over to you: y carries on"
        await table.press("y", "A")
        assert last(gm).state == "done"


async def test_a_player_reads_the_key_that_puts_out_a_fire(fight, gm):
    play(fight, actions.Expose("Éloïse", "fire", 1, "trunk"))
    async with playing(fight, PHONE, players_app(fight, "ana", "Éloïse")) as ana:
        assert "x put out" in await ana.text()
        await ana.press("x")
    assert last(gm).kind == "release"


async def test_the_answer_to_a_whisper_is_a_whisper(fight, anas, bens):
    Talk(fight).say("The blade is poisoned", to="ana")
    Talk(bens).say("What was that?")
    async with playing(fight, PHONE, players_app(fight, "ana", "Éloïse")) as ana:
        await ana.press("M", *"How bad", "enter")
        async with playing(fight) as table:
            await table.press("M", *"Very", "enter")
    Talk(anas).whisper_to_gm("Thanks")
    async with playing(fight, PHONE, players_app(fight, "ana", "Éloïse")) as ana:
        await ana.press("M", *"Nothing", "tab", "left", "enter")
    assert [one.text for one in Talk(bens).messages(9)] == ["What was that?", "Nothing"]
    assert len(Talk(anas).messages(9)) == 6


async def test_a_player_fills_in_a_replacement_and_the_cursor_goes_to_them(fight, gm):
    play(fight, actions.CorrectCharacter("Éloïse", {"status": "dead"}, "Shot"))
    async with playing(fight, PHONE, players_app(fight, "ana", "Éloïse")) as ana:
        await ana.press("i")
        await ana.assert_dialog_fits()
        assert not {"npc", "hidden", "side", "secret"} & set(ana.dialog.values())
        await ana.fill(name="Vega", endurance="3", points="6", ct="50")
        assert "To dodge, they need Dex" in await ana.text()
        await ana.press("enter")
        gm.accept(last(gm).id)
        ana.app.main.notifier._next_presence_check = 0
        await notice(ana)
        assert ana.controller.selected.name == "Vega"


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
        assert not any(words in shown for words in ("joins", "enters the scene"))


async def test_the_gm_says_what_an_unarmed_player_strikes_with(fight, gm):
    play(fight, actions.EditCharacter("Noor", {"cc": 45}))
    async with playing(fight, PHONE, players_app(fight, "ben", "Noor")) as ben:
        await ben.press("a", "enter")
    async with playing(fight) as table:
        await table.press("y")
        assert table.dialog.heading == "ben: Noor attacks Ganger"
        await table.press("enter")
    attack = next(entry for entry in fight.views.journal() if entry.event.kind == "attack")
    assert (last(gm).state, attack.event.rolls[0].target, attack.author) == ("done", 45, "ben")


async def test_the_gm_is_told_how_to_go_on_when_the_last_turn_of_a_round_is_lost(fight):
    turns = [turn for turn in fight.views.table().turns if turn.state != "skipped"]
    for _turn in turns[1:]:
        play(fight, actions.NextTurn())
    play(fight, actions.AddCondition(turns[-1].character, "stunned"))
    async with playing(fight, (80, 24)) as driver:
        assert "No turn left: n starts the next round" in await driver.text()
        await driver.press("n")
        assert "No turn left" not in await driver.text()
    table = fight.views.table()
    assert (table.round, table.actor.id) == (2, turns[0].character)


async def test_rolling_to_break_free_needs_a_test_and_never_frees_without_one(fight):
    play(fight, actions.EditCharacter("Éloïse", {"Wrestling": 50}))
    play(fight, actions.Hold("Noor", "Éloïse", "trunk", 1))
    async with playing(fight, (80, 24)) as driver:
        await driver.run("table.break-free")
        await driver.press("enter")
        assert "Name the attribute or skill to test." in await driver.text()
        assert fight.views.character("Éloïse").ongoing
        await driver.fill(skill="Wrestling")
        await driver.press("enter", "=")
        assert "Wrestling 50" in await driver.text()
