"""Requests and players' dice in a game that is only a file."""

import pytest

from sequelae.campaign import Invitations, Requests, actions
from tests.game_files.conftest import SALT, SHIFT, start
from tests.players.test_requests import OWN_DICE, last, points, throw
from tests.players.test_screens import PHONE, notice
from tests.support import as_player, play
from tests.tui.driver import players_app, playing

__all__ = ["start"]


def seat_ana(campaign, keys):
    Invitations(campaign).invite("ana", (keys / "ana.pub").read_text(), gm=False, characters=["Ana"])
    Requests(campaign).set_switches(OWN_DICE)
    return Requests(campaign)


@pytest.mark.parametrize(
    ("game", "weapon", "dice", "left"),
    [
        (SALT, "cutlass", {"attack": 8, "location": 8, "damage": 1}, 16),  # 18 - (1 + brawn 2 - brawn 2 / 2)
        (SHIFT, "rivets", {"attack": 40, "damage": 2}, 4),  # 2 + back 40 / 10 - 2
    ],
)
def test_a_player_rolls_the_files_own_dice_for_an_attack(start, keys, game, weapon, dice, left):
    campaign = start(game)
    play(campaign, actions.CopyGear("weapons", None, weapon, "Ana"))
    gm = seat_ana(campaign, keys)
    with as_player(campaign, "ana", "Ana") as own:
        ana = Requests(own)
        gm.accept(ana.propose(actions.Attack(["Bo"], attacker="Ana")).id)
        for purpose, value in dice.items():
            assert last(ana).roll.purpose == purpose
            throw(gm, ana, value)
        assert (last(ana).state, points(campaign, "Bo")) == ("done", left)


async def test_a_player_treats_and_rests_through_the_forms(start, keys):
    campaign = start(SALT, leechcraft=3)
    play(campaign, actions.EnterWound("Bo", "trunk", "cut", {"grade": "maiming"}))
    gm = seat_ana(campaign, keys)
    async with playing(campaign, PHONE, players_app(campaign, "ana", "Ana")) as ana:
        await ana.press("f")
        await ana.assert_dialog_fits()
        assert "72 % to succeed" in await ana.text()  # 2d6 + 3 reaches 9 in 26 cases of 36.
        await ana.press("enter", "p", "right", "enter")
        for request in gm.all():
            gm.accept(request.id)
        play(campaign, actions.StartSession("Salt", "2026-01-10"))  # Between sessions, the app would roll.
        gm.perform(actions.AdvanceToNext(), ana.controller.new_answers())
        await notice(ana)
        assert "6 or more" in await ana.text()
        await ana.press("6", "enter")
        gm.carry_on()
    assert campaign.views.character("Bo").wounds[0].state == "stable"
    assert campaign.views.character("Ana").care.level == "hammock"


def test_with_no_rules_a_player_still_rests_and_ends_their_turn(start, keys):
    campaign = start("any")
    play(campaign, actions.StartFight())
    gm, level = seat_ana(campaign, keys), list(campaign.game.care.levels)[-1]
    with as_player(campaign, "ana", "Ana") as own:
        gm.accept(Requests(own).propose(actions.SetCare("Ana", level)).id)
        Requests(own).propose(actions.NextTurn())
        gm.carry_on()
    assert (campaign.views.character("Ana").care.level, campaign.views.table().actor.name) == (level, "Bo")
