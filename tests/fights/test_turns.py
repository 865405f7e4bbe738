"""Ada acts at 42, Bo at 48 and 38, Cy at 10."""

import pytest

from sequelae.campaign import actions as a
from sequelae.errors import Refused
from sequelae.rules import turns
from tests.rules.bench import Fer, Silicium
from tests.support import facts


@pytest.fixture
def t():
    return Silicium(i=42).add("Bo", i=48, actions=2, npc=True).add("Cy", i=10).do(a.StartFight())


def left(t):
    return " ".join(t.world.characters[key].name for key, _action in turns.to_come(t.game, t.world))


def test_whoever_cannot_act_is_skipped_and_the_last_turn_ends_the_round(t):
    assert left(t) == "Bo Ada Bo Cy"
    t.set("Ada", status="unconscious").do(a.EditCharacter("Cy", {"away": True}))
    assert left(t.do(a.NextTurn())) == "Bo"
    assert left(t.do(a.Wake("Ada"))) == "Bo"
    assert (left(t.do(a.NextTurn())), t.world.clock) == ("Bo Ada Bo", 3)


def test_the_turn_passes_on_when_the_actor_leaves(t):
    assert left(t.do(a.NextTurn()).do(a.SetPresence("Ada", "retired"))) == "Bo Cy"


def test_a_move_holds_until_the_fight_ends_and_nobody_acts_twice_for_it(t):
    assert left(t.do(a.NextTurn()).do(a.MoveInOrder("Ada", 2))) == "Bo Cy Ada"
    assert left(t.add("Di", i=20)) == "Bo Di Cy Ada"
    assert left(t.do(a.NextRound())) == "Bo Bo Di Cy Ada"
    assert left(t.do(a.EndFight()).do(a.StartFight())) == "Bo Ada Bo Di Cy"
    with pytest.raises(Refused, match="changes nothing"):
        t.do(a.MoveInOrder("Cy", 1))


def test_fer_et_verbe_goes_in_the_order_added():
    assert left(Fer().add("Bo").add("Cy").do(a.StartFight()).do(a.MoveInOrder("Cy", -1))) == "Ada Cy Bo"


def test_the_end_of_a_round_stops_before_a_death_and_keeps_the_turn():
    t = Silicium().add("Bo").critical(9, delay=1).do(a.StartFight()).do(a.NextTurn()).do(a.NextTurn())
    assert (t.danger.name, t.world.clock, left(t)) == ("Ada", 2, "Bo")


def test_the_count_of_rounds_goes_on_when_their_length_changes(t):
    t.do(a.NextRound()).do(a.NextRound()).do(a.NextTurn()).do(a.ChangeRules({"round_seconds": 5}))
    assert (turns.round_number(t.game, t.world), left(t)) == (3, "Ada Bo Cy")
    assert (facts(t.do(a.NextRound()).event("waited"))["round"], t.world.clock) == (4, 11)


def test_there_is_no_turn_outside_a_fight():
    with pytest.raises(Refused, match="No fight"):
        Silicium().do(a.NextTurn())
