"""The clock does not move while a request is under way."""

import pytest

from sequelae.campaign import Awaited, Invitations, Requests, TimeDraft, actions
from sequelae.rules.clock import DAY
from sequelae.rules.questions import Answers
from tests.players.test_requests import OWN_DICE, SHOT, last, throw
from tests.support import as_player, play, wound
from tests.tui.conftest import keep
from tests.tui.driver import playing

__all__ = ["keep"]


@pytest.fixture
def tam(keep, keys):
    """Tam plays Ysolde, whose first aid for Konrad is accepted and awaits Tam's die."""
    play(keep, actions.EnterWound("Konrad", "trunk", "slashing", {"grade": "serious"}))
    Invitations(keep).invite("tam", (keys / "ana.pub").read_text(), gm=False, characters=["Ysolde"])
    Requests(keep).set_switches(OWN_DICE)
    with as_player(keep, "tam", "Ysolde") as campaign:
        player = Requests(campaign)
        asked = player.propose(actions.GiveAid("Konrad", "Ysolde"))
        assert Requests(keep).accept(asked.id).request.state == "rolling"
        yield player


@pytest.mark.parametrize("words", ["downtime --for 30d --through", "advance 30d", "advance 1s", "next", "round"])
def test_a_command_that_passes_time_names_the_aid_and_changes_nothing(keep, tam, cli, words):
    before = keep.views.table()
    command, *options = words.split()
    result = cli([command, str(keep.path), *options])
    assert result.code == 2
    assert "#1 Ysolde gives aid to Konrad · Ysolde to roll" in result.err
    assert (keep.views.table(), [request.state for request in tam.all()]) == (before, ["rolling"])


def test_a_die_that_was_given_with_no_app_running_is_played_before_the_wait(keep, tam, cli):
    tam.roll(1, 2)
    assert cli(["downtime", str(keep.path), "--for", "30d"]).code == 0
    assert keep.views.table().clock // DAY == 30
    assert keep.views.character("Konrad").wounds[0].state == "healed"


def test_what_takes_no_time_goes_on_and_the_switch_makes_no_difference(keep, tam):
    gm = Requests(keep)
    gm.set_switches({"own-dice": False})
    assert gm.perform(actions.WriteNote("Rain"), Answers()).action_id
    with pytest.raises(Awaited):
        gm.perform(actions.Advance("1h"), Answers())
    with pytest.raises(Awaited):
        TimeDraft(keep, actions.Downtime("30d")).preview()


@pytest.mark.parametrize(("key", "state"), [("r", "done"), ("x", "declined")])
async def test_the_planner_opens_once_the_gm_has_settled_it(keep, tam, key, state):
    async with playing(keep) as gm:
        await gm.press("D")
        assert "Ysolde gives aid to Konrad" in await gm.text()
        await gm.press("escape")
        assert (gm.dialog, last(tam).state) == (None, "rolling")
        await gm.press("D", key)
        assert (gm.dialog.heading, last(tam).state, keep.views.table().clock) == ("Downtime", state, 0)


async def test_turns_pass_but_the_round_waits_for_a_shot_under_way(fight, gm, ana):
    gm.set_switches(OWN_DICE)
    gm.accept(ana.propose(SHOT).id)
    async with playing(fight) as table:
        await table.press("n")
        assert (table.dialog, fight.views.table().actor.name) == (None, "Bastien")
        await table.press("N")
        assert "Éloïse attacks Ganger" in await table.text()
        assert fight.views.table().round == 1
        await table.press("x")
        assert (last(gm).state, fight.views.table().round) == ("declined", 2)


def test_a_wait_that_has_its_die_holds_until_a_later_request_is_done(fight, gm, ana, ben):
    wound(fight, "Éloïse", 8)
    gm.set_switches(OWN_DICE)
    wait = gm.perform(actions.AdvanceToNext(), Answers())
    gm.ask(["Noor"], "first_aid")
    with pytest.raises(Awaited, match="Noor tests"):
        gm.roll_for_them(wait.id)
    ana.roll(wait.id, 100)
    gm.carry_on()
    assert fight.views.table().clock == 0
    throw(gm, ben, 50)
    assert gm.roll_for_them(wait.id, rest=True).request.state == "done"
    assert fight.views.table().clock > 0


def test_the_aid_that_the_gm_ordered_is_named_to_the_gm_alone(keep, tam):
    tam.roll(1, 2)
    gm = Requests(keep)
    gm.carry_on()
    play(keep, actions.EnterWound("Konrad", "head", "slashing", {"grade": "serious"}))
    gm.perform(actions.GiveAid("Konrad", "Ysolde"), Answers())
    with pytest.raises(Awaited, match="Ysolde gives aid to Konrad"):
        gm.perform(actions.Advance("1h"), Answers())
    assert [request.summary for request in tam.awaited()] == ["The GM's action"]
