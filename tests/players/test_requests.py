"""Players act by request, and roll their own dice."""

import time

import pytest

from sequelae.campaign import Campaign, Invitations, Presence, Requests, Talk, Unsound, actions, rebuild, tables_of
from sequelae.campaign.access.host import Serving
from sequelae.campaign.files.transfer import FORMAT_VERSION
from sequelae.errors import Refused
from sequelae.rules.questions import Answers, RollNeeded
from sequelae.rules.rolling import parse_rolls
from sequelae.value import replace
from tests.support import as_player, play

SHOT = actions.Attack(["Ganger"], attacker="Éloïse")
SNIPER = actions.AddCharacter("Sniper", {"endurance": 3, "points": 5, "i": 90, "ct": 73, "npc": True, "hidden": True})
OWN_DICE = {"own-dice": True, "real-dice": True}


def dice(*rolls):
    return Answers(parse_rolls(rolls))


def points(campaign, name):
    return campaign.views.character(name).points


def last(requests):
    return requests.all()[-1]


def throw(gm, player, value):
    request = last(player)
    player.roll(request.id, value, step=request.roll.step)
    gm.carry_on()


def test_a_proposal_changes_nothing_until_it_is_accepted_and_is_done_once(fight, gm, ana, ben):
    asked = ana.propose(SHOT)
    assert gm.carry_on() == []
    assert (last(gm).summary, last(gm).state, points(fight, "Ganger")) == ("Éloïse attacks Ganger", "waiting", 5)
    assert ben.all() == []
    with pytest.raises(Refused, match="Only the GM"):
        ana.accept(asked.id)

    gm.accept(asked.id, dice("attack=10", "location=40", "damage=1"))
    assert points(fight, "Ganger") == 0  # 6 - Endurance 2 + 1
    assert (last(ana).state, fight.views.journal(limit=1)[0].author) == ("done", "ana")
    with pytest.raises(Refused, match="“done”"):
        gm.accept(asked.id)
    fight.undo()
    assert last(ana).state == "undone"
    fight.redo()
    assert last(ana).state == "done"
    play(fight, actions.StrikeOut(last(ana).action_id))
    assert last(ana).state == "undone"


FORBIDDEN = [
    (replace(SHOT, options={"damage": 99}), "Only the GM can set this: Damage"),
    (replace(SHOT, options={"skill": 99}), "Only the GM can set"),
    (replace(SHOT, options={"modifier": 30}), "Only the GM can set this: Modifier"),
    (replace(SHOT, defend="dodge"), "Only the GM can set"),
    (replace(SHOT, weapon="Heavy pistol"), "no weapon called"),
    (replace(SHOT, attacker="Noor"), "not your character"),
    (replace(SHOT, targets=["Sniper"]), "Nobody is called"),
    (actions.Hit(["Ganger"], attacker="Éloïse", weapon="Pistol"), "Only the GM"),
    (actions.GiveAid("Noor", "Éloïse", {"skill": 99}), "Only the GM can set"),
    (actions.SetCare("Noor", "none"), "not your character"),
    (actions.EditArmour("Éloïse", "Kevlar vest", {"protection": "9/9/9"}), "Only the GM"),
    (actions.AddCharacter("Twin", {"endurance": 3, "points": 7}), "already have a character"),
    (actions.Advance("1h"), "Only the GM"),
    (actions.NextTurn(), "not your turn"),
]


def test_what_is_not_a_players_to_propose_is_refused(fight, gm, ana):
    play(fight, SNIPER)
    play(fight, actions.NextRound())
    for action, words in FORBIDDEN:
        with pytest.raises(Refused, match=words):
            ana.propose(action)
    assert gm.all() == []


def test_a_hidden_npcs_turn_is_nobodys_for_the_players(fight, anas):
    assert anas.views.table().actor.name == "Éloïse"
    play(fight, SNIPER)
    assert (fight.views.table().actor.name, anas.views.table().actor.name) == ("Éloïse", "Éloïse")
    play(fight, actions.NextRound())
    assert (fight.views.table().actor.name, anas.views.table().actor) == ("Sniper", None)
    play(fight, actions.NextTurn())
    assert anas.views.table().actor.name == "Éloïse"


def test_a_switch_lets_one_act_through_on_ones_own_turn_and_the_turn_ends_after_it(fight, gm, ana):
    gm.set_switches({"attack": "yes"})
    ana.propose(replace(SHOT, options={"range": "long"}))
    ana.propose(SHOT)
    ana.propose(actions.NextTurn())
    gm.carry_on()
    assert [request.state for request in ana.all()] == ["done", "waiting", "waiting"]
    gm.decline(2, "One shot a turn")
    gm.carry_on()
    assert [request.status for request in ana.all()] == ["done", "declined · One shot a turn", "done"]
    assert fight.views.table().actor.name == "Bastien"


def test_a_turn_that_the_gm_has_ended_is_not_ended_twice(fight, gm, ana):
    ana.propose(actions.NextTurn())
    play(fight, actions.NextTurn())
    gm.carry_on()
    assert (last(ana).state, fight.views.table().actor.name) == ("lapsed", "Bastien")


def test_armour_is_a_request_only_in_a_fight(fight, gm, ana, anas):
    off = actions.EditArmour("Éloïse", "Kevlar vest", {"worn": False})
    with pytest.raises(Refused):
        anas.perform(off)
    gm.accept(ana.propose(off).id)
    assert not fight.views.character("Éloïse").armour[0].worn
    play(fight, actions.EndFight())
    assert not ana.is_needed(off)


def test_a_player_proposes_to_put_out_a_friends_fire(fight, gm, ana):
    play(fight, actions.Expose("Noor", "fire", 1, "trunk"))
    asked = ana.propose(actions.Release("Noor", "fire"))
    assert asked.summary == "Éloïse helps Noor (burning): put out"
    gm.accept(asked.id)
    assert fight.views.character("Noor").ongoing == []


def test_own_dice_are_asked_one_by_one_and_survive_a_restart(fight, gm, ana, ben):
    gm.set_switches({"own-dice": True})
    progress = gm.accept(ana.propose(SHOT).id)
    assert (progress.outcome, last(ana).roll.purpose, last(ana).roll.target) == (None, "attack", 55)
    with pytest.raises(Refused, match="real dice"):
        ana.roll(1, 10)
    with pytest.raises(Refused, match="no request"):
        ben.roll(1)
    gm.set_switches({"real-dice": True})
    with pytest.raises(Refused, match="1 to 100"):
        ana.roll(1, 101)
    throw(gm, ana, 10)
    with pytest.raises(Refused, match="already been made"):
        ana.roll(1, 10, step=0)
    with pytest.raises(Refused, match="Only the GM"):
        ana.withdraw(1)
    with Campaign.open(fight.path) as restarted, as_player(fight, "ana", "Éloïse") as back:
        throw(Requests(restarted), Requests(back), 40)
    assert (last(ana).roll.purpose, points(fight, "Ganger")) == ("damage", 5)
    gm.roll_for_them(1, 1)
    assert (last(ana).state, points(fight, "Ganger")) == ("done", 0)


def test_the_apps_dice_are_the_same_whoever_presses_the_key(fight, gm, ana):
    expected = fight.preview(replace(SHOT, options={"range": "point-blank"})).events
    gm.set_switches({"own-dice": True})
    gm.accept(ana.propose(replace(SHOT, options={"range": "point-blank"})).id)
    while last(ana).roll:
        throw(gm, ana, None)
    assert [entry.event.rolls for entry in fight.views.journal(limit=len(expected))] == [e.rolls for e in expected]


def test_the_gms_attack_awaits_a_defence_and_betrays_nothing(fight, gm, ana):
    play(fight, SNIPER)
    gm.set_switches(OWN_DICE)
    shot = actions.Attack(["Éloïse"], {"damage": 9, "with": "firearm"}, "Sniper", defend="dodge")
    gm.perform(shot, dice("attack=21", "location=40", "damage=1"))
    assert (last(ana).roll.purpose, last(ana).roll.target) == ("defence", 40)
    assert last(ana).summary == "Éloïse is attacked"
    assert [secret for secret in ("Sniper", "73") if secret in repr(ana.all())] == []
    throw(gm, ana, 90)
    assert points(fight, "Éloïse") == 5  # 7 - (9 - (Endurance 3 + armour 5) + 1)


def test_the_gms_real_dice_are_asked_of_the_gm(fight, gm, ana):
    play(fight, actions.EditCharacter("Ganger", {"dex": 30}))
    gm.set_switches(OWN_DICE | {"defend": True})
    gm.accept(ana.propose(SHOT).id, Answers(ask_rolls=True))
    throw(gm, ana, 10)
    assert last(gm).state == "waiting"
    with pytest.raises(RollNeeded) as needed:
        gm.accept(1, Answers(ask_rolls=True))
    assert needed.value.roller == "Ganger"
    assert gm.accept(1, dice("defence=5")).outcome.entries[-1].text == "Ganger dodges"


def test_a_wait_awaits_a_check_against_death_and_passes_once(fight, gm, ana):
    play(fight, actions.EnterWound("Éloïse", "trunk", "blunt", {"gravity": 6}), "delay=1")
    gm.set_switches(OWN_DICE)
    gm.perform(actions.AdvanceToNext(), Answers())
    assert (last(ana).roll.purpose, last(ana).roll.risk, fight.views.table().clock) == ("worsen", True, 0)
    with pytest.raises(Refused, match="already waiting"):
        gm.perform(actions.AdvanceToNext(), Answers())
    throw(gm, ana, 1)
    throw(gm, ana, 99)  # She stays conscious.
    assert last(ana).roll.purpose == "death"
    throw(gm, ana, 1)
    assert fight.views.character("Éloïse").status == "dead"


def test_a_request_lapses_when_the_world_has_moved_on(fight, gm, ana):
    gm.set_switches(OWN_DICE)
    gm.accept(ana.propose(SHOT).id)
    throw(gm, ana, 10)
    play(fight, actions.AddCondition("Éloïse", "dazed"))
    throw(gm, ana, 40)
    assert (last(ana).status, points(fight, "Ganger")) == (
        "lapsed · Things have changed, and its dice no longer apply.",
        5,
    )

    gm.accept(ana.propose(actions.GiveAid("Ganger", "Éloïse", {"medikit": 3})).id)
    assert last(ana).status == "lapsed · It can no longer be done."
    assert "no unstable wound" in last(gm).reason

    gm.ask(["Éloïse"], "Stealth")
    fight.undo()
    assert last(ana).status == "lapsed · What led to it was undone."


def test_the_gm_asks_everyone_for_a_test(fight, gm, cli, ana, ben):
    assert len(cli(["ask", str(fight.path), "*", "i", "--modifier", "-10", "--json"]).value["requests"]) == 3
    assert (last(ana).roll.target, last(ben).roll.target) == (40, 25)
    gm.set_switches(OWN_DICE)
    ben.roll(last(ben).id, 26)
    assert [one["state"] for one in cli(["requests", str(fight.path), "list", "--all", "--json"]).value] == [
        *("rolling", "rolling", "done")
    ]
    assert last(ben).news == last(gm).news == "Noor fails a test of I · I 35 - modifier 10 = 25 · test 26 > 25"
    assert "NPC" in cli(["ask", str(fight.path), "Ganger", "i"]).err


def test_a_script_edits_and_accepts_a_request(fight, cli, ana):
    ana.propose(SHOT)
    words = ["requests", str(fight.path), "accept", "1", "--json", "--roll", "attack=50", "--set"]
    assert cli([*words, "modifier=much"]).code
    assert cli([*words, "modifier=-10"]).value["entries"][0]["rolls"][0]["target"] == 45


def test_an_accepted_sheet_becomes_its_players_character(fight, gm):
    with as_player(fight, "ben") as newcomer:
        sheet = actions.AddCharacter("Vega", {"endurance": 3, "points": 6, "Pilot": "50"})
        with pytest.raises(Refused, match="Only the GM can set"):
            Requests(newcomer).propose(replace(sheet, values={**sheet.values, "npc": "yes"}))
        gm.accept(Requests(newcomer).propose(sheet).id)
        assert Presence(newcomer).take_up_character()
        assert newcomer.views.character("Vega").known == "all"
    assert fight.views.character("Vega").id in Invitations(fight).find("ben").characters


def test_a_replacement_is_taken_up_without_connecting_again(fight, gm, bens, ben):
    play(fight, actions.SetPresence("Noor", "retired"))
    assert not Presence(bens).take_up_character()
    gm.accept(ben.propose(actions.AddCharacter("Vega", {"endurance": 3, "points": 6})).id)
    assert Presence(bens).take_up_character()
    assert bens.views.character("Vega").known == "all"


def test_a_gm_beside_the_server_is_online_for_as_long_as_their_app_says_so(fight, anas, monkeypatch):
    assert Presence(fight).online() == []
    with Invitations(fight).servers.announcing() as announce:
        announce(Serving("localhost", 2222, "", ["ana"]))
        assert Presence(anas).online() == ["ana"]
        assert Presence(fight).online() == Presence(anas).online() == ["GM", "ana"]
        later = time.time() + 60
        monkeypatch.setattr(time, "time", lambda: later)
        assert Presence(anas).online() == ["ana"]


def test_a_player_has_a_forecast_under_their_present_doctor_only(fight, ana):
    plan = actions.SetCare("Éloïse", "normal", "Noor")
    assert ana.preview(plan).after is None
    play(fight, plan)
    assert ana.preview(replace(plan, level="intensive")).after.character("Éloïse").care.level == "intensive"


def test_requests_and_messages_have_limits(ana, anas):
    for number in range(10):
        ana.propose(replace(SHOT, description=str(number)))
    with pytest.raises(Refused, match="10 requests open"):
        ana.propose(SHOT)
    with pytest.raises(Refused, match="500"):
        Talk(anas).say("a" * 501)
    for _ in range(30):
        Talk(anas).say("Hi")
    with pytest.raises(Refused, match="in a minute"):
        Talk(anas).say("Hi")


def test_a_whisper_reaches_nobody_else_and_is_no_undo_step(fight, cli, anas, bens):
    top = fight.views.next_ids()
    cli(["say", str(fight.path), "Roll up"])
    cli(["say", str(fight.path), "xyzzy", "--to", "ANA"])
    Talk(anas).whisper_to_gm("plugh")
    with pytest.raises(Refused, match="No guest is called"):
        Talk(bens).say("psst", to="nobody")
    heard = [(message.heading, message.text) for message in Talk(anas).messages(9)]
    assert heard == [("GM", "Roll up"), ("GM whispers to ana", "xyzzy"), ("ana whispers to the GM", "plugh")]
    assert [message.text for message in Talk(bens).messages(9)] == ["Roll up"]
    assert (fight.views.next_ids(), fight.views.journal(search="xyzzy")) == (top, [])


def test_an_export_keeps_a_request_in_mid_roll(fight, gm, ana, tmp_path):
    gm.set_switches(OWN_DICE)
    gm.accept(ana.propose(SHOT).id)
    throw(gm, ana, 10)
    tables = tables_of(fight)
    rebuild(tmp_path / "copy.sequelae", tables, FORMAT_VERSION)
    with Campaign.open(tmp_path / "copy.sequelae") as copy:
        assert Requests(copy).roll_for_them(1, rest=True).outcome.events[0].rolls[0].value == 10
    tables["requests"][0]["roll"] = {"purpose": 3}
    with pytest.raises(Unsound, match="request 1"):
        rebuild(tmp_path / "bad.sequelae", tables, FORMAT_VERSION)


def test_players_read_the_gm_as_the_gm_and_their_own_blow_in_words(fight, gm, ana, anas):
    told = replace(SHOT, description="He folds over the bonnet")
    gm.accept(ana.propose(SHOT).id, dice("attack=10", "location=40", "damage=1"), told)
    entries = anas.views.journal()
    blow = next(entry for entry in reversed(entries) if entry.event.kind == "hit")
    assert (blow.text.split(" · ")[1:], blow.detail) == (
        ["a terrible blow", "He folds over the bonnet"],
        "damage dealt: weapon 6 + die 1 = 7",
    )
    assert {entry.author for entry in entries} == {"GM", "ana"}


def test_a_downtime_asks_for_checks_against_death_and_for_no_healing_roll(fight, gm, ana):
    play(fight, actions.EndFight())
    play(fight, actions.EnterWound("Éloïse", "left-arm", "blunt", {"gravity": 1}, "stable"))
    gm.set_switches(OWN_DICE)
    rested = gm.perform(actions.Downtime("2w"), Answers())
    assert "healing" in [roll.purpose for event in rested.events for roll in event.rolls]

    play(fight, actions.EnterWound("Éloïse", "trunk", "blunt", {"gravity": 6}), "delay=1")
    gm.perform(actions.Downtime("1d", decisions=[None]), Answers())
    for purpose in ("worsen", "unconscious", "death"):
        assert last(ana).roll.purpose == purpose
        throw(gm, ana, 99)
    passed = fight.views.table().clock - rested.clock
    assert gm.rest_of(last(gm).id) == actions.Downtime(f"{86400 - passed}s")
    fight.undo()
    assert gm.rest_of(last(gm).id) is None


def test_a_healing_roll_that_could_kill_says_so_and_when_it_falls(fight, gm, ana):
    play(fight, actions.EndFight())
    play(fight, actions.EnterWound("Éloïse", "trunk", "blunt", {"gravity": 9}, "stable"))
    play(fight, actions.SetCare("Éloïse", "normal", "Éloïse", {"skill": 10}))
    gm.set_switches(OWN_DICE)
    gm.perform(actions.Downtime("52w", decisions=[None]), Answers())
    roll = last(ana).roll
    assert (roll.purpose, roll.could_die, roll.stakes) == ("healing", "Éloïse", "it cannot succeed")
    assert roll.at == fight.views.character("Éloïse").wounds[0].next_in


def test_a_proposal_that_lacks_a_skill_waits_for_the_gm_to_give_it(fight, gm, ana):
    play(fight, actions.EnterWound("Noor", "trunk", "blunt", {"gravity": 3}))
    gm.set_switches({"aid": True})
    aid = actions.GiveAid("Noor", "Éloïse")
    assert ana.preview(aid).chance is None
    number = ana.propose(aid).id
    gm.carry_on()
    with pytest.raises(Refused, match="give the skill"):
        gm.accept(number)
    assert gm.accept(number, edited=gm.amended(number, {"skill": 30})).request.state == "done"
