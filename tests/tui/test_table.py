import re

import pytest

from sequelae import i18n
from sequelae.campaign import actions
from sequelae.rules.clock import DAY, HOUR
from tests.support import facts, play, wound
from tests.tui.driver import SIZES, playing, snapshot


def events(campaign, kind):
    return [entry.event for entry in campaign.views.journal() if entry.event.kind == kind and not entry.undone]


async def test_the_table_lists_fighters_by_descending_initiative(street):
    play(street, actions.AddCharacter("Quick", {"endurance": 2, "points": 4, "i": 90}))
    async with playing(street) as gm:
        shown = await gm.text()
        order = [shown.index(name) for name in ("Quick", "Éloïse", "Bastien", "Noor", "Ganger")]
        assert order == sorted(order)
        assert "4/4" in shown


async def test_a_hit_with_the_remembered_weapon(street):
    async with playing(street) as gm:
        await gm.press("h", "enter")
        hit = events(street, "hit")[-1]
        assert (hit.name, hit.by.name, hit.weapon, hit.impact.damage) == ("Éloïse", "Ganger", "Heavy pistol", 10)
        assert gm.dialog is None
        assert gm.keys <= 5


async def test_a_weapon_used_on_the_command_line_is_remembered(street):
    play(street, actions.Hit(["bastien"], {}, "noor", "heavy pistol"), "damage=1")
    async with playing(street) as gm:
        await gm.press("h", "enter")
        assert facts(events(street, "hit")[-1])["by"] == "Noor"


async def test_a_hit_with_real_dice(street):
    async with playing(street, real_dice=True) as gm:
        await gm.press("h", "enter", "4", "7", "enter", "4")
        # 10 - (3 + 5) + 4 = 6, out of 7.
        assert street.views.character("Éloïse").points == 1
        assert gm.dialog is None
        assert gm.keys <= 8


async def test_an_impossible_die_is_asked_again_and_giving_up_changes_nothing(street):
    async with playing(street, real_dice=True) as gm:
        await gm.press("h", "enter", "4", "7", "enter", "7")
        assert "1 to 6, not 7" in await gm.text()
        await gm.press("escape", "escape")
        assert gm.dialog is None
        assert len(events(street, "hit")) == 1


async def test_the_preview_shows_the_sum_and_no_die(street):
    async with playing(street) as gm:
        await gm.press("h", "=")
        assert "trunk: 10 - (Endurance 3 + ballistic 5 [Kevlar vest]) + d6 = 3-8" in await gm.text()


async def test_a_number_typed_at_once_is_the_damage_or_the_weapons_chance(street):
    async with playing(street) as gm:
        await gm.press("h", "7", "5")
        assert (gm.dialog["skill"], gm.dialog["damage"]) == ("75", "10")
        await gm.press("up", "backspace", "1", "2")
        assert (gm.dialog["weapon"], gm.dialog["damage"]) == (None, "12")


async def test_copies_with_long_names_keep_their_numbers_and_their_alarms(keep):
    play(
        keep, actions.AddCharacter("Garde du palais royal de la reine Ysabeau la Sage", {"npc": True, "points": 40}, 12)
    )
    play(keep, actions.Hit(["Sage 12"], {"type": "electric", "damage": 8}, location="head"), "heart=10")
    async with playing(keep) as gm:
        shown = await gm.text()
        assert "… 7 " in shown
        assert "12: heart stopped, dead in 10 s" in shown


async def test_a_long_wait_is_summed_up_before_its_steps(street):
    wound(street, "Éloïse", 4, state="stable")
    play(street, actions.SetCare("Éloïse", "intensive", options={"skill": 150}))
    async with playing(street) as gm:
        await gm.press("w", "3", "w", "enter")
        assert "Éloïse 7/7 unhurt" in await gm.text()


async def test_enter_pressed_twice_makes_one_hit(street):
    async with playing(street) as gm:
        await gm.press("h", "enter", "enter")
        assert len(events(street, "hit")) == 2


async def test_a_grenade_on_three_targets_is_one_undo_step(street):
    async with playing(street) as gm:
        await gm.press("h", "up", "space", "b", "c", "enter", "down", "down", "f", "r", "enter")
        hits = events(street, "hit")[1:]
        assert [(hit.name, hit.attack) for hit in hits] == [(name, "grenade") for name in ("Éloïse", "Bastien", "Noor")]
        assert gm.keys <= 20
        await gm.press("u")
        assert len(events(street, "hit")) == 1


async def test_next_round_out_and_undo_take_one_key_each(street):
    async with playing(street) as gm:
        await gm.press("b", "N")
        assert (street.views.table().clock, street.views.table().round) == (3, 2)
        await gm.press("end", "o")
        assert street.views.character("Ganger").presence == "out"
        await gm.press("u")
        assert street.views.character("Ganger").presence == "in-play"
        assert "Ganger is out of the fight (gm)" in gm.message
        await gm.press("U", "b")
        assert street.views.character("Ganger").presence == "retired"


async def test_six_copies_of_a_mook(street):
    async with playing(street) as gm:
        await gm.press("end")
        await gm.run("table.copies")
        await gm.press("6", "enter")
        copies = street.views.table().characters[4:]
        assert [copy.name for copy in copies] == [f"Ganger {number}" for number in range(1, 7)]
        assert all(copy.weapons[0].name == "Heavy pistol" for copy in copies)
        assert gm.keys <= 15


async def test_first_aid_goes_to_the_most_urgent_wound_with_the_best_helper(street):
    wound(street, "Éloïse", 2, "delay=6")
    wound(street, "Bastien", 5, "delay=6")
    async with playing(street) as gm:
        await gm.press("end", "f", "=")
        assert "skill 70 - wound 25 = 45" in await gm.text()
        await gm.press("enter")
        patient = street.views.character("Bastien")
        assert (patient.treated_by, patient.treatment_ends_in) == ("Noor", 300)
        assert gm.keys <= 8


async def test_a_wait_stops_a_second_before_a_check_and_offers_aid(street):
    wound(street, "Éloïse", 1, "delay=1")
    async with playing(street) as gm:
        await gm.press("w", "3", "w", "enter")
        assert "Éloïse could die" in await gm.text()
        assert street.views.table().clock == 0
        await gm.press("f", "enter")
        assert street.views.table().clock == 5 * HOUR - 1
        assert street.views.character("Éloïse").treated_by == "Noor"


async def test_the_next_round_stops_too(street):
    wound(street, "Éloïse", 9, "delay=1")
    async with playing(street) as gm:
        await gm.press("n", "s")
        assert (street.views.table().clock, events(street, "check")) == (2, [])


async def test_a_wait_with_decisions_is_one_undo_step(street):
    wound(street, "Éloïse", 1, "delay=1")
    async with playing(street, real_dice=True) as gm:
        safe = ["9", "9", "enter"] * 3
        await gm.press("w", "1", "1", "h", "enter", "r", *safe, "r", *safe)
        assert (street.views.table().clock, len(events(street, "check"))) == (11 * HOUR, 2)
        await gm.press("u")
        assert street.views.table().clock == 0


async def test_a_wait_decided_on_a_stale_table_writes_nothing(street):
    wound(street, "Éloïse", 1, "delay=1")
    async with playing(street) as gm:
        await gm.press("w", "3", "w", "enter")
        wound(street, "Bastien", 7, "delay=1")
        await gm.press("s")
        assert street.views.table().clock == 0
        assert "no time has passed" in gm.message


async def test_three_weeks_of_downtime(street):
    wound(street, "Éloïse", 1, state="stable")
    play(street, actions.SetCare("Éloïse", "normal", options={"skill": 120}))
    async with playing(street) as gm:
        await gm.press("w", "3", "w", "enter")
        assert street.views.table().clock == 21 * DAY
        assert street.views.character("Éloïse").wounds[0].state == "healed"
        assert gm.keys <= 10


async def test_a_care_plan_takes_the_best_doctor(street):
    wound(street, "Éloïse", 3, state="stable")
    async with playing(street) as gm:
        await gm.press("p")
        assert "Noor (65)" in await gm.text()
        await gm.press("enter")
        assert street.views.character("Éloïse").care_text == "normal care · Noor · treats complications"


async def test_a_correction_needs_a_reason_and_the_journal_keeps_it(street):
    async with playing(street) as gm:
        await gm.press("k", "2", "enter")
        assert "Reason is required" in await gm.text()
        await gm.type("misread")
        await gm.press("enter")
        assert street.views.character("Éloïse").points == 2
        assert "The GM corrects Éloïse: misread" in await gm.text()


async def test_a_wound_can_be_corrected(street):
    wound(street, "Éloïse", 5, "delay=1")
    async with playing(street) as gm:
        await gm.press("k", "down", "enter")
        await gm.fill(gravity="2", reason="cover")
        await gm.press("enter")
        assert street.views.character("Éloïse").penalty == -10


async def test_a_reroll_replaces_the_hit_and_is_journalled(street):
    async with playing(street) as gm:
        await gm.press("R")
        assert (len(events(street, "hit")), len(events(street, "rerolled"))) == (1, 1)


async def test_undo_refuses_when_another_terminal_has_acted_meanwhile(street):
    async with playing(street) as gm:
        gm.controller.reload_if_changed = lambda: None
        play(street, actions.WriteNote("theirs"))
        await gm.press("u")
        assert "Note: theirs (gm)" in gm.message
        assert len(events(street, "note")) == 1


async def test_game_sessions_end_and_start(street):
    async with playing(street) as gm:
        await gm.press("S", "tab", *"Won", "ctrl+s")
        assert "downtime" in await gm.text()
        await gm.press("S", *"Thaw", "enter")
        assert [(session.title, session.notes) for session in street.views.sessions()] == [
            ("Rain", "Won"),
            ("Thaw", ""),
        ]


async def test_the_strangling_example(keep):
    async with playing(keep) as gm:
        await gm.run("table.expose")
        await gm.press("7", "tab", "t")
        await gm.press("enter", *"nnnnn")
        assert "x break free" in await gm.text()
        await gm.press("=")
        assert "1 + 1 + 2 + 2 + 2 = 8" in await gm.text()
        await gm.press("enter", "x")
        konrad = keep.views.character("Konrad")
        assert (konrad.points, konrad.ongoing) == (42, [])


async def test_a_blow_is_worked_out_from_the_attackers_power(keep):
    async with playing(keep) as gm:
        await gm.press("down", "h", "k", "down", "2", "=")
        # The game's example: power 11, a normal blow, short sword 4(3), margin 2.
        assert "= 16" in await gm.text()
        await gm.press("enter")
        assert facts(events(keep, "hit")[0])["raw"] == 16


async def test_a_number_typed_after_the_attackers_name_is_the_margin(keep):
    async with playing(keep) as gm:
        await gm.press("down", "h", *"kon2")
        assert gm.dialog["margin"] == "2"


async def test_a_number_picks_among_copies(street):
    play(street, actions.CopyCharacter("Ganger", copies=3))
    async with playing(street) as gm:
        await gm.press("h", *"gan3")
        assert (gm.dialog["attacker"], gm.dialog["skill"]) == (street.views.character("Ganger 3").id, "")


async def test_aid_never_turns_to_another_patient_after_a_failure(keep):
    for name in ("Konrad", "Ysolde"):
        play(keep, actions.EnterWound(name, "trunk", "slashing", {"grade": "serious"}))
    play(keep, actions.GiveAid("Konrad", options={"skill": 5}), "aid=10")
    async with playing(keep) as gm:
        await gm.press("f")
        assert (gm.dialog, "Aid has failed" in gm.message) == (None, True)


async def test_the_gm_is_asked_whether_a_critical_cut_severs(keep):
    async with playing(keep) as gm:
        await gm.press("h")
        await gm.fill(type="slashing", damage="46", location="left-arm")
        await gm.press("enter")
        assert "Is the limb severed?" in await gm.text()
        await gm.press("y")
        assert [sequela.key for sequela in keep.views.character("Konrad").sequelae] == ["severed-arm"]


async def test_fire_spreads_and_one_key_puts_it_out(keep):
    play(keep, actions.Expose("Ysolde", "fire", 3, "left-arm", fed=True))
    async with playing(keep) as gm:
        await gm.run("table.spread")
        await gm.press("t", "enter")
        assert [harm.location for harm in keep.views.character("Ysolde").ongoing] == ["left-arm", "trunk"]
        await gm.press("x")
        assert keep.views.character("Ysolde").ongoing == []


async def test_a_stopped_heart_counts_down_and_is_revived(keep):
    play(keep, actions.Hit(["Konrad"], {"type": "electric", "damage": 16}, location="head"), "heart=8")
    async with playing(keep, real_dice=True) as gm:
        await gm.press("N")
        shown = await gm.text()
        assert "dead in 9 s" in shown
        assert "f revive" in shown
        await gm.press("f", "enter", "4", "enter")
        assert keep.views.character("Konrad").crisis_due_in is None


async def test_a_fall_and_an_effort(keep):
    async with playing(keep, real_dice=True) as gm:
        await gm.run("table.fall")
        await gm.press("4", "tab", "h", "enter", "2", "0", "enter")
        await gm.run("table.effort")
        assert keep.views.character("Konrad").wounds[0].grade == "serious"
        assert len(events(keep, "reopened")) == 1


@pytest.mark.parametrize("size", SIZES)
def test_table_snapshot(street, snap_compare, size):
    play(street, actions.StartFight())
    hit = actions.Hit(["Éloïse"], attacker="Ganger", weapon="Heavy pistol")
    play(street, hit, "location=47", "damage=6,3", "confirm=12", "unconscious=80", "delay=1")

    async def steps(gm):
        # 10 - (3 + 5) + 6 + 3 = 11 against 7 points.
        assert "0/7" in await gm.text()
        assert "gravity 4" in await gm.text()

    assert snapshot(snap_compare, street, size, steps)


async def test_the_alarm_says_when_aid_has_to_wait(keep):
    play(keep, actions.Hit(["Konrad"], {"type": "slashing", "damage": 20}, location="right-arm"))
    play(keep, actions.GiveAid("Konrad", options={"skill": 1}), "aid=10")
    async with playing(keep) as gm:
        assert "bleeds 4 points every minute, aid must wait (right arm)" in await gm.text()


@pytest.mark.parametrize("size", SIZES)
def test_ongoing_harm_snapshot(keep, snap_compare, size):
    play(keep, actions.Hit(["Konrad"], {"type": "slashing", "damage": 20}, location="right-arm"))
    play(keep, actions.Expose("Ysolde", "fire", 3, "left-arm"), "duration=5")

    async def steps(gm):
        assert "bleeds 4 points every minute" in await gm.text()
        assert "x put out" in await gm.text()

    assert snapshot(snap_compare, keep, size, steps, dark=False)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("fixture", ["street", "keep"])
def test_hit_snapshot(request, snap_compare, fixture, size):
    campaign = request.getfixturevalue(fixture)
    if fixture == "keep":
        play(campaign, actions.Hit(["Ysolde"], {"blow": "weak"}, "Konrad", "short sword", "trunk"))

    async def steps(gm):
        await gm.press(*(["down"] if fixture == "keep" else []), "h")
        assert gm.dialog["weapon"] is not None

    assert snapshot(snap_compare, campaign, size, steps)


async def test_an_undone_action_takes_one_entry_of_the_journal_however_long_it_was(street):
    play(street, actions.WriteNote("Still standing"))
    play(street, actions.Batch([actions.WriteNote(f"Step {number}.") for number in range(100)]))
    async with playing(street) as gm:
        await gm.press("u")
        shown = await gm.text()
        assert "Still standing" in shown
        assert "undone: Note: Step 0." in shown
        assert "Step 99." not in shown


async def test_a_blow_on_many_targets_shows_each_of_them(street):
    play(street, actions.CopyCharacter("Ganger", copies=5))
    targets = [character.name for character in street.views.table().characters if character.npc]
    play(street, actions.Hit(targets, {"with": "firearm", "damage": 4}, location="trunk"), "damage=1,1,1,1,1,1")
    async with playing(street) as gm:
        journal = (await gm.text()).split("Last action")[1]
        assert [bool(re.search(rf"{name} .*trunk.*points lost", journal)) for name in targets] == [True] * 6


async def test_ending_a_fight_asks_which_unconscious_npcs_go(street):
    play(street, actions.CopyCharacter("Ganger", copies=2))
    play(street, actions.StartFight())
    standing, first, second = (c.name for c in street.views.table().characters if c.npc)
    for name in (first, second):
        play(street, actions.CorrectCharacter(name, {"status": "unconscious"}, "knocked out"))
    async with playing(street) as gm:
        await gm.press("b", "escape")
        assert gm.controller.table.round == 1
        await gm.press("b", "c", "enter")
        assert (gm.controller.table.round, [c.name for c in gm.controller.table.characters if c.npc]) == (
            None,
            [standing, second],
        )
        await gm.press("u")
        assert (gm.controller.table.round, sum(c.npc for c in gm.controller.table.characters)) == (1, 3)


async def test_the_hit_form_remembers_a_weapon_named_by_its_key(keep):
    play(keep, actions.Hit(["Ysolde"], {"type": "blunt", "damage": 1}, "Konrad", location="trunk"))
    play(keep, actions.Hit(["Ysolde"], {}, "Konrad", "hache de guerre", "trunk"))
    async with playing(keep) as gm:
        gm.controller.select(keep.views.character("Ysolde").id)
        await gm.press("h")
        assert (gm.dialog["type"], gm.dialog["weapon"] is None) == ("slashing", False)


async def test_open_dialogs_follow_another_terminal_and_keep_what_was_typed(street):
    async with playing(street) as gm:
        gm.controller.select(street.views.character("Éloïse").id)
        for points, keys in ((5, ["h", "7", "5"]), (3, ["D", "3", "w"])):
            await gm.press(*keys)
            typed = gm.dialog.values()
            play(street, actions.CorrectCharacter("Éloïse", {"points": points}, "a slip"))
            await gm.notice()
            assert re.search(rf"│.*Éloïse +{points}/7", await gm.text())
            assert gm.dialog.values() == typed
            await gm.press("escape", "y")


async def test_a_closed_campaign_refuses_a_form_before_it_is_filled_in(street):
    street.seal()
    async with playing(street) as gm:
        await gm.press("h")
        assert "This campaign is closed" in await gm.text()
        await gm.press("enter", "D")
        assert (gm.dialog, "This campaign is closed" in gm.message) == (None, True)


async def test_arrows_leave_notes_at_their_first_and_last_lines(street):
    async with playing(street) as gm:
        await gm.press("i")
        form = gm.dialog
        form.focus_control("notes")
        await gm.press("a", "enter", "b", "up")
        assert form.focused is form.control("notes").box
        await gm.press("down", "down")
        assert (form.focused, form["notes"]) == (form.control("secret").box, "a\nb")


async def test_a_key_that_does_not_apply_says_so(keep):
    async with playing(keep) as gm:
        await gm.press("j", "escape", "x")
        assert gm.message.endswith("does not apply here.")


async def test_a_crowded_table_tells_of_a_lost_limb_first_and_of_every_arrival(keep):
    play(keep, actions.Batch([actions.AddCharacter(f"Brigand {number}", {"npc": True}) for number in range(20)]))
    play(keep, actions.WriteNote("Dusk"))
    async with playing(keep, (120, 60)) as gm:
        assert "They arrive: Brigand 0, Brigand 1" in await gm.text()
    play(keep, actions.EditCharacter("Konrad", {"name": "Bertrand de Montfaucon"}))
    play(keep, actions.Hit(["Bertrand"], {"type": "slashing", "damage": 46, "sever": True}, location="right-arm"))
    i18n.set_language("fr")
    async with playing(keep, (50, 24)) as gm:
        assert "tranché (bras droit)" in await gm.text()
