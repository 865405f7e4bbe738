"""Rolling any dice, stepping back a mistyped die, and reading one's own damage."""

from functools import partial

import pytest

from sequelae.campaign import actions
from sequelae.campaign.actions.free_rolls import RollDice
from sequelae.errors import Refused
from sequelae.rules.rolling import with_totals_or_faces
from tests.players.test_requests import OWN_DICE, SHOT, dice, last, points, throw
from tests.support import play
from tests.tui.driver import playing


def latest(campaign):
    return campaign.views.journal(limit=1)[0]


@pytest.mark.parametrize(
    ("faces", "shown"),
    [("3,4,1", "[3 4] - [1] + 2 = 8"), ("9,9,2", "[9 9] - [2] + 2 = 18"), ("15,2", "[15] - [2] + 2 = 15")],
)
def test_real_dice_are_given_as_faces_or_as_totals(street, faces, shown):
    with_totals_or_faces(dice(f"dice={faces}"), partial(street.perform, RollDice("2d10-d2+2", "loot")))
    assert latest(street).text == f"The GM rolls 2d10 - d2 + 2 (loot): {shown}"


def test_each_roll_is_new_and_a_secret_one_is_the_gms(fight, anas):
    first = fight.perform(RollDice("20d20")).events[0]
    second = fight.perform(RollDice("20d20", secret=True)).events[0]
    assert (len(first.faces[0]), sum(first.faces[0])) == (20, first.total)
    assert first.faces != second.faces
    assert latest(anas).event.faces == first.faces
    with pytest.raises(Refused, match="Only the GM"):
        anas.perform(RollDice("d6", secret=True))


def test_a_players_roll_cannot_be_foreseen_and_survives_a_striking_out(fight, anas, bens):
    mistake = fight.perform(actions.NextTurn())
    foreseen = anas.preview(RollDice("20d20")).events[0]
    rolled = anas.perform(RollDice("20d20")).entries[0]
    assert rolled.event.faces != foreseen.faces
    assert rolled.text.startswith("Éloïse rolls 20d20: [")
    play(fight, actions.StrikeOut(mistake.action_id))
    assert [entry.text for entry in bens.views.journal(limit=5) if entry.event.kind == "dice-rolled"] == [rolled.text]


def test_a_player_takes_back_a_die_in_the_gms_sight_and_cannot_then_withdraw(fight, gm, ana):
    gm.set_switches(OWN_DICE)
    gm.accept(ana.propose(SHOT).id)
    throw(gm, ana, 10)
    stale_step = last(ana).roll.step
    ana.step_back(1)
    gm.carry_on()
    assert last(ana).roll.purpose == "attack"
    with pytest.raises(Refused, match="Only the GM"):
        ana.withdraw(1)
    throw(gm, ana, 11)
    with pytest.raises(Refused, match="already been made"):
        ana.roll(1, 40, step=stale_step)
    throw(gm, ana, 40)
    throw(gm, ana, 1)
    assert (last(gm).state, last(gm).taken_back) == ("done", ("Éloïse took back attack 10",))
    assert last(ana).damage == "damage dealt: weapon 6 + die 1 = 7"
    with pytest.raises(Refused, match="“done”"):
        ana.step_back(1)


def test_a_player_takes_back_only_what_they_typed_and_only_three_times(fight, gm, ana):
    gm.set_switches(OWN_DICE)
    gm.accept(ana.propose(SHOT).id)
    gm.roll_for_them(1, 10)
    with pytest.raises(Refused, match="if you typed it"):
        ana.step_back(1)
    for _time in range(3):
        throw(gm, ana, 40)
        ana.step_back(1)
        gm.carry_on()
    throw(gm, ana, 40)
    with pytest.raises(Refused, match="at most 3"):
        ana.step_back(1)
    for purpose in ("location", "attack"):
        gm.step_back(1)
        gm.carry_on()
        assert last(ana).roll.purpose == purpose
    with pytest.raises(Refused, match="no typed die"):
        gm.step_back(1)


def test_a_die_of_the_app_stands_when_an_earlier_one_is_stepped_back(fight, gm, ana):
    gm.set_switches(OWN_DICE)
    gm.accept(ana.propose(SHOT).id)
    throw(gm, ana, 10)
    throw(gm, ana, None)
    location = last(ana).last_die
    ana.step_back(1)
    play(fight, actions.Hit(["Bastien"], {"damage": 0, "with": "firearm"}))  # The next attack now has other dice.
    gm.carry_on()
    throw(gm, ana, 11)
    assert last(ana).roll.purpose == "damage"
    throw(gm, ana, 1)
    hit = next(entry.event for entry in fight.views.journal(limit=5) if entry.event.kind == "hit" and entry.event.by)
    assert location.startswith(f"location {hit.rolls[0].value}:")


async def test_the_gm_steps_back_over_a_die_that_the_app_rolled(fight):
    async with playing(fight, real_dice=True) as gm:
        controller = gm.app.screen.controller
        controller.start(partial(controller.perform, SHOT))
        await gm.press("1", "0", "enter", "a")
        assert "Retype attack 10" in await gm.text()
        await gm.press("left", "1", "2", "enter")
        assert gm.dialog.question.purpose == "damage"
        await gm.press("1")
    attack = next(entry.event for entry in fight.views.journal(limit=6) if entry.event.kind == "attack")
    assert (attack.rolls[0].value, points(fight, "Ganger")) == (12, 0)


def test_a_script_steps_back_a_die(cli, fight, gm, ana):
    gm.set_switches(OWN_DICE)
    gm.accept(ana.propose(SHOT).id)
    throw(gm, ana, 10)
    request = cli(f"requests {fight.path} back 1 --json").value["request"]
    assert (request["roll"]["purpose"], request["taken_back"]) == ("attack", ["the GM stepped back attack 10"])
