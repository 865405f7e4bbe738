"""Striking out an old action. Ada has Endurance 3 and 10 points, so a shot of 5 takes 2 more than its die."""

import random

import pytest

from sequelae.campaign import Campaign, preview_strike, strikable
from sequelae.campaign import actions as a
from sequelae.errors import Refused
from sequelae.exchange import document
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import parse_rolls
from tests.support import facts


@pytest.fixture
def do(silicium):
    def perform(action, rolls=""):
        return silicium.perform(action, Answers(parse_rolls(rolls.split()))).action_id

    perform(a.AddCharacter("Ada", {"endurance": 3, "points": 10, "i": 30}))
    perform(a.AddCharacter("Doc", {"endurance": 3, "points": 10, "i": 20, "first_aid": 90}))
    perform(a.StartSession())
    return perform


def shot(damage=5, name="Ada", location="trunk"):
    return a.Hit([name], {"damage": damage, "with": "firearm"}, location=location)


def wound(location, gravity=2):
    return a.EnterWound("Ada", location, "piercing", {"gravity": gravity})


def ada(campaign):
    return campaign.views.character("Ada")


def hits(campaign):
    return [(facts(e.event)["after"], e.struck) for e in campaign.views.journal() if e.event.kind == "hit"]


def test_the_journal_keeps_it_marked_and_tells_what_followed_anew(silicium, do):
    first = do(shot(), "damage=1")
    do(shot(), "damage=2")
    do(a.StrikeOut(first, "wrong target"))
    assert (ada(silicium).points, hits(silicium)) == (6, [(7, True), (6, False)])
    assert [facts(e.event)["after"] for e in silicium.views.for_players().journal() if e.event.kind == "hit"] == [6]
    silicium.undo()
    assert (ada(silicium).points, hits(silicium)) == (3, [(7, False), (3, False)])
    silicium.redo()
    assert (ada(silicium).points, hits(silicium), silicium.check()) == (6, [(7, True), (6, False)], [])


def test_the_apps_dice_stay_and_the_next_ones_do_not_repeat_them(silicium, do):
    def rolled():
        return [e.event.rolls[0].value for e in silicium.views.journal() if e.event.kind == "hit" and not e.undone]

    first, *_others = (do(shot(0, location=None)) for _shot in range(5))
    dice = rolled()
    silicium.undo()
    do(a.StrikeOut(first))
    do(shot(0, location=None))
    assert rolled() == dice[1:]


def test_the_preview_names_who_and_what_would_change_and_writes_nothing(silicium, do):
    first = do(shot(9), "damage=3")
    second = do(shot(), "damage=1 unconscious=99 delay=6")
    do(shot(name="Doc"), "damage=1")
    preview = preview_strike(silicium, a.StrikeOut(first))
    assert [(one.action, len(one.before), len(one.after)) for one in preview.retold] == [(second, 2, 1)]
    assert [(one.name, one.after) for one in preview.altered] == [("Ada", "7/10 · hurt")]
    assert ada(silicium).points == 0


def test_a_later_action_that_becomes_impossible_is_named(silicium, do):
    first = do(wound("head"))
    do(wound("trunk"))
    aid = do(a.GiveAid("Ada", "Doc", wound=1))
    with pytest.raises(Refused, match=rf"action #{aid} could not be done \(Doc starts first aid on Ada"):
        do(a.StrikeOut(first))
    assert len(ada(silicium).wounds) == 2


def test_aid_follows_its_wound_to_its_new_number_through_two_strikings(silicium, do):
    first, second, _third = do(wound("head")), do(wound("left-arm")), do(wound("trunk"))
    do(a.GiveAid("Ada", "Doc", wound=3, wait=True), "aid=1 complication=99")
    do(a.StrikeOut(second))
    do(a.StrikeOut(first))
    assert [(w.number, w.location, w.state) for w in ada(silicium).wounds] == [(1, "trunk", "stable")]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_aid_in_a_downtime_follows_its_wound_through_two_strikings(silicium, do, order):
    scratches = [do(wound(location, 1), "delay=6") for location in ("left-arm", "right-arm")]
    do(wound("trunk", 7), "delay=2")
    do(wound("left-leg", 1), "delay=6")
    aid = a.GiveAid("Ada", "Doc", wound=3)
    do(a.Downtime("20min", decisions=[aid, None]), "aid=1 complication=99")
    for index in order:
        do(a.StrikeOut(scratches[index]))
    states = [(w.number, w.location, w.state) for w in ada(silicium).wounds]
    assert (states, silicium.check()) == ([(1, "trunk", "stable"), (2, "left-leg", "unstable")], [])


def test_an_action_follows_a_wound_that_it_has_made_itself(silicium, do):
    first = do(wound("head"))
    do(a.Batch([wound("trunk"), a.SetComplication("Ada", 2, text="grit")]))
    do(a.StrikeOut(first))
    assert [(w.number, w.location, w.complication.label) for w in ada(silicium).wounds] == [(1, "trunk", "grit")]


def test_a_prosthesis_follows_its_sequela_to_its_new_number(silicium, do):
    scar = do(a.AddSequela("Ada", location="head", label="Scar"))
    lost = do(a.AddSequela("Ada", "amputated-arm", "left-arm"))
    do(a.AddSequela("Ada", location="left-leg", label="Limp"))
    do(a.FitProsthesis("Ada", 2, {"label": "Hook"}))
    do(a.StrikeOut(scar))
    fitted = [(one.number, one.location, bool(one.prosthesis)) for one in ada(silicium).sequelae]
    assert fitted == [(1, "left-arm", True), (2, "left-leg", False)]
    with pytest.raises(Refused, match="Ada would not have that sequela"):
        do(a.StrikeOut(lost))


def test_those_who_were_imported_keep_their_gear(silicium, do):
    note = do(a.WriteNote("rain"))
    newcomer = [a.AddCharacter("Zed", {"endurance": 3, "points": 6}), a.AddArmour(999, "vest", "trunk", "1/1/1")]
    do(a.Batch([a.AddEquipped(newcomer)]))
    do(a.StrikeOut(note))
    assert [piece.name for piece in silicium.views.character("Zed").armour] == ["vest"]


def test_an_action_after_a_struck_one_can_be_struck_too(silicium, do):
    first, second, _third = (do(shot(), f"damage={die}") for die in (1, 1, 2))
    do(a.StrikeOut(first))
    do(a.StrikeOut(second))
    assert ada(silicium).points == 6
    assert [entries[0].action for entries in strikable(silicium.views)] == [second + 1]


def test_a_wait_that_stopped_short_lasts_as_long_again(silicium, do):
    first = do(wound("head", 7), "delay=2")
    do(a.Advance("1d"))
    do(a.StrikeOut(first))
    assert silicium.views.table().clock == 119


def test_turns_go_to_the_same_characters_when_someone_is_no_longer_down(silicium, do):
    do(a.AddCharacter("Mook", {"endurance": 1, "points": 1, "i": 25, "npc": True}))
    do(a.StartFight())
    kill = do(shot(30, "Mook"), "damage=1")
    do(a.NextTurn())
    do(a.StrikeOut(kill))
    table = silicium.views.table()
    assert (table.actor.name, table.round, table.characters[2].status) == ("Doc", 1, "conscious")


def test_newcomers_keep_their_ids_and_a_struck_arrival_leaves_nothing(silicium, do):
    first = do(a.AddCharacter("Stray", {"endurance": 1, "points": 1}))
    do(a.AddCharacter("Zed", {"endurance": 3, "points": 10}))
    zed = silicium.views.character("Zed").id
    do(shot(name=zed), "damage=1")
    do(a.StrikeOut(first))
    assert [(c.name, c.points) for c in silicium.views.table().characters[2:]] == [("Zed", 7)]
    assert (silicium.views.character("Zed").id, silicium.check()) == (zed, [])


def test_only_what_stands_in_the_running_period_can_be_struck(silicium, do):
    old = do(shot(), "damage=1")
    with pytest.raises(Refused, match="cannot be struck out"):
        do(a.StrikeOut(old - 1))
    do(a.EndSession())
    undone = do(shot())
    silicium.undo()
    for action in (old, undone, 999):
        with pytest.raises(Refused, match="stands in the running"):
            do(a.StrikeOut(action))


@pytest.mark.parametrize("seed", range(3))
def test_striking_a_note_changes_nobody_and_the_export_restores(silicium, do, seed, tmp_path):
    chance, note = random.Random(seed), do(a.WriteNote("A mistake"))
    do(a.StartFight())
    for _step in range(25):
        name = chance.choice(["Ada", "Doc"])
        options = [
            shot(chance.randint(3, 9), name, None),
            a.Attack([name], {"damage": 6, "with": "melee", "skill": 60}, "Doc"),
            a.NextTurn(),
            a.GiveAid(name, "Doc"),
            a.Expose(name, "fire", 2),
            a.AddCondition(name, "dazed"),
            a.Advance("2h", chance.choice([0, 1])),
            a.Downtime("3d", decisions=[None]),
        ]
        try:
            do(chance.choice(options))
        except Refused:
            continue
    before = silicium.views.table()
    do(a.StrikeOut(note))
    assert silicium.views.table() == before
    (tmp_path / "all.json").write_bytes(document.render(silicium))
    document.restore(tmp_path / "all.json", tmp_path / "copy.sequelae")
    with Campaign.open(tmp_path / "copy.sequelae") as copy:
        assert (copy.views.table(), copy.check()) == (before, [])
