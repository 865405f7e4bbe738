"""A game's own actions and rolled initiative: as commands, as forms and as players' requests."""

from functools import cache

import pytest

import sequelae
from sequelae.campaign import Campaign, Invitations, Requests, TimeDraft, actions
from sequelae.cli.parser import tree
from sequelae.errors import Refused
from sequelae.rules import registry
from sequelae.rules.clock import HOUR
from sequelae.rules.dice import Die, Pool
from sequelae.rules.fields import NumberField
from sequelae.rules.parts.actions import GameAction
from sequelae.rules.parts.turns import TurnOrder
from sequelae.rules.questions import Answers
from tests.rules.tiny_game import Omen, Tiny, TinySheet
from tests.support import as_player, play
from tests.tui.driver import players_app, playing


class Nap(GameAction):
    key = "nap"
    label = "Nap"
    help = "Sleep for two hours"
    fields = (NumberField("dreams", "Dreams", default=0),)
    seconds = 2 * HOUR

    def is_needed_by(self, character):
        return character.points < 10

    def perform(self, context, character, options):
        character.points += options["dreams"]
        context.record(Omen(), character)


class Gamble(GameAction):
    key = "gamble"
    label = "Gamble"
    help = "Win the best of three dice, twice"

    def perform(self, context, character, options):
        rolls = [context.roll(character, "dodge", Pool(3, 6)) for _throw in range(2)]
        character.money += sum(roll.value for roll in rolls)
        context.record(Omen(), character, rolls=rolls)


class Curse(Gamble):
    key = "curse"
    for_players = False


class GamblersSheet(TinySheet):
    own_rolls = ("dodge",)


class RolledOrder(TurnOrder):
    def initiative_roll(self, character):
        return Die(1, 20), []


class Sleepy(Tiny):
    id = "sleepy"
    parts = (GamblersSheet, RolledOrder, *Tiny.parts)
    actions = (Nap, Gamble, Curse)


@pytest.fixture
def camp(tmp_path, monkeypatch, keys):
    """Ana plays Ada, and Ben plays Bo. Both have 5 points of 20."""
    monkeypatch.setitem(registry.games(), Sleepy.id, Sleepy)
    monkeypatch.setattr(tree, "_root", cache(tree._root.__wrapped__))
    with Campaign.create(tmp_path / "camp.sequelae", "sleepy", seed=1) as campaign:
        for user, name in (("ana", "Ada"), ("ben", "Bo")):
            play(campaign, actions.AddCharacter(name, {"points": 20}))
            play(campaign, actions.CorrectCharacter(name, {"points": 5}, "Tired"))
            Invitations(campaign).invite(user, (keys / f"{user}.pub").read_text(), gm=False, characters=[name])
        yield campaign


def points(campaign):
    return [campaign.views.character(name).points for name in ("Ada", "Bo")]


def clock(campaign):
    return campaign.views.table().clock


def propose(campaign, user, name, action):
    with as_player(campaign, user, name) as player:
        return Requests(player).propose(action)


def last_rolls(campaign):
    return [(roll.value, roll.faces) for roll in campaign.views.journal()[-1].event.rolls]


def test_help_names_each_action_and_one_character_can_have_their_own_option(camp, cli):
    assert "nap [--dreams]" in cli("do --help").out
    assert cli(["do", str(camp.path), "nap", "ada", "bo", "--dreams", "1", "--set", "bo.dreams=3"]).code == 0
    assert points(camp) == [6, 8]
    assert "takes no part" in cli(["do", str(camp.path), "nap", "ada", "--set", "bo.dreams=3"]).err


def test_players_who_ask_for_a_rest_wait_for_the_gm_and_then_share_its_time(camp):
    start = clock(camp)
    first = propose(camp, "ana", "Ada", actions.Do("nap", ["Ada"], {"dreams": 2}))
    propose(camp, "ben", "Bo", actions.Do("nap", ["Bo"]))
    gm = Requests(camp)
    gm.carry_on()
    assert clock(camp) == start
    gm.accept(first.id)
    gm.carry_on()
    assert clock(camp) == start + 2 * HOUR
    assert points(camp) == [7, 5]
    assert [request.state for request in gm.all()] == ["done", "done"]


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (actions.Do("curse", ["Ada"]), "Only the GM"),
        (actions.Do("nap", ["Bo"]), "not your character"),
        (actions.Do("nap", ["Ada", "Bo"]), "one character"),
        (actions.Do("nap", ["Ada"], {"Bo.dreams": 1}), "Only the GM"),
    ],
)
def test_a_player_proposes_only_what_is_theirs(camp, action, refusal):
    with pytest.raises(Refused, match=refusal):
        propose(camp, "ana", "Ada", action)


def test_a_rest_that_a_note_interrupts_has_its_effect_after_the_remaining_time(camp, cli):
    start = clock(camp)
    cli(["note", str(camp.path), "Owls", "--due", "30min"])
    draft = TimeDraft(camp, actions.Do("nap", ["Ada"], {"dreams": 2}))
    assert "no effect" in draft.play().warnings[0]
    assert points(camp) == [5, 5]
    play(camp, draft.rest)
    assert clock(camp) == start + 2 * HOUR
    assert points(camp) == [7, 5]


def test_a_rest_stops_before_a_danger_and_is_replayed_as_the_time_that_it_took(camp):
    start = clock(camp)
    play(camp, actions.CorrectCharacter("Bo", {"points": 1}, "Spent"))
    play(camp, actions.EnterWound("Bo", "wing", "rending", {"depth": 1}))
    mistake = play(camp, actions.Do("gamble", ["Ada"])).action_id
    assert play(camp, actions.Do("nap", ["Ada"], {"dreams": 2})).danger
    sequelae.run(camp.path, "void", mistake, "--reason", "No dice")
    assert clock(camp) == start + HOUR - 1
    assert points(camp) == [5, 1]


def test_a_player_gives_a_pool_by_its_faces_or_its_result_and_can_take_it_back(camp):
    gm = Requests(camp)
    gm.set_switches({"own-dice": True, "real-dice": True})
    request = gm.perform(actions.Do("gamble", ["Ada"]), Answers())
    assert (request.kind, request.roll.die.words) == ("action", "3d6, keep the best")
    with as_player(camp, "ana", "Ada") as player:
        ana = Requests(player)
        with pytest.raises(Refused, match="each die from 1 to 6"):
            ana.roll(request.id, (6, 6))
        ana.roll(request.id, (1, 1, 1))
        gm.carry_on()
        ana.step_back(request.id)
        for typed in ((6, 2, 6), 4):
            gm.carry_on()
            ana.roll(request.id, typed)
    gm.carry_on()
    assert last_rolls(camp) == [(6, (6, 2, 6)), (4, ())]


def test_players_roll_their_initiative_and_never_see_that_of_an_npc(camp):
    play(camp, actions.AddCharacter("Wyvern", {"points": 9, "npc": True}))
    play(camp, actions.MoveInOrder("Bo", -1))
    gm = Requests(camp)
    gm.set_switches({"own-dice": True})
    request = gm.perform(actions.StartFight(), Answers())
    gm.roll_for_them(request.id, 20)
    gm.roll_for_them(request.id, 1)
    order = [turn.initiative for turn in camp.views.table().turns]
    assert order[0] == 20
    assert order == sorted(order, reverse=True)
    with as_player(camp, "ana", "Ada") as player:
        assert {turn.character: turn.initiative for turn in player.views.table().turns} == {1: 20, 2: 1, 3: None}
    play(camp, actions.MoveInOrder("Bo", -2))
    assert camp.views.table().actor.name == "Bo"


async def test_the_gm_rests_the_party_from_the_key_that_treats_and_types_pools(camp):
    async with playing(camp, real_dice=True) as gm:
        await gm.run("aid")
        assert "It takes 2 h" in await gm.text()
        await gm.fill(**{"Ada.dreams": "1", "Bo.dreams": "4"})
        await gm.press("enter")
        assert points(camp) == [6, 9]
        await gm.run("do.gamble")
        await gm.press("enter")
        assert "3d6, keep the best" in await gm.text()
        await gm.press("3", "enter", "6", "space", "6", "1", "enter")
    assert last_rolls(camp) == [(3, ()), (6, (6, 6, 1))]


async def test_a_player_proposes_a_rest_in_its_form_and_the_gm_edits_it(camp):
    async with playing(camp, app=players_app(camp, "ana", "Ada")) as ana:
        await ana.press("escape")  # It closes the news of the week.
        assert "do.curse" not in [bound.command.id for bound in ana.app.main.bound_commands()]
        await ana.run("do.nap")
        await ana.fill(**{"Ada.dreams": "9"})
        await ana.press("enter")
    async with playing(camp) as gm:
        await gm.run("requests")
        await gm.press("e")
        assert gm.dialog["Ada.dreams"] == "9"
        await gm.fill(**{"Ada.dreams": "2"})
        await gm.press("enter")
    assert points(camp) == [7, 5]
