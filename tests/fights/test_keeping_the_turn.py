"""Ada acts at 50, Bo at 40 and Cy at 30. A round is 3 seconds."""

import pytest

from sequelae.campaign import actions as a
from sequelae.rules import turns
from tests.rules.bench import Bench, Fer, Silicium


@pytest.fixture
def fight():
    return Silicium(i=50).add("Bo", i=40).add("Cy", i=30).do(a.StartFight())


def left(fight):
    return " ".join(fight.world.characters[key].name for key, _action in turns.to_come(fight.game, fight.world))


def turns_covered(fight, victim):
    """Play on until the victim's condition ends, and count the turns that they began with it."""
    covered = 0
    for _turn in range(20):
        fight.do(a.NextTurn())
        if not fight[victim].conditions:
            return covered
        covered += left(fight).startswith(victim)
    raise AssertionError("The condition never ended.")


@pytest.mark.parametrize(("ended", "remaining"), [(0, "Ada Bo Cy"), (1, "Bo Cy")])
def test_a_newcomer_whose_place_has_passed_waits_for_the_next_round(fight, ended, remaining):
    for _turn in range(ended):
        fight.do(a.NextTurn())
    assert left(fight.add("Di", i=60)) == remaining
    assert left(fight.do(a.NextRound())) == "Di Ada Bo Cy"


def test_a_newcomer_whose_place_is_ahead_acts_in_this_round(fight):
    assert left(fight.do(a.NextTurn()).add("Di", i=35)) == "Bo Di Cy"


def test_a_newcomer_waits_in_a_later_round_too(fight):
    assert left(fight.do(a.NextRound()).add("Di", i=60)) == "Ada Bo Cy"


def test_someone_who_is_slowed_keeps_the_turn_and_does_not_act_twice(fight):
    assert left(fight.do(a.AddCondition("Ada", "Slow", {"effects": "i=-45"}))) == "Ada Bo Cy"
    assert left(fight.do(a.NextTurn())) == "Bo Cy"
    assert left(fight.do(a.NextRound())) == "Bo Cy Ada"


def test_someone_who_is_hastened_acts_next(fight):
    assert left(fight.do(a.EditCharacter("Cy", {"i": 90}))) == "Ada Cy Bo"
    assert left(fight.do(a.NextTurn())) == "Cy Bo"


def test_whoever_inherits_the_turn_keeps_it(fight):
    fight.set("Ada", status="unconscious")
    assert left(fight.do(a.Wake("Ada")).add("Di", i=45)) == "Bo Cy"


def test_the_journal_says_when_a_move_passes_the_turn(fight):
    assert fight.do(a.MoveInOrder("Cy", -1)).kinds == ["moved"]
    assert fight.do(a.MoveInOrder("Ada", 1)).event("turn").name == "Cy"


@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize("victim", ["Ada", "Cy"])
def test_a_duration_in_rounds_covers_as_many_turns_of_its_victim(fight, rounds, victim):
    fight.do(a.NextTurn()).do(a.AddCondition(victim, "Pinned", {"lasts": f"{rounds}r"}))
    assert turns_covered(fight, victim) == rounds
    assert left(fight) == "Bo Cy"
    assert turns.round_number(fight.game, fight.world) == 1 + rounds


def test_a_duration_in_rounds_covers_a_turn_in_fer_et_verbe_too():
    fight = Fer().add("Bo").do(a.StartFight()).do(a.NextTurn())
    assert turns_covered(fight.do(a.AddCondition("Ada", "dazed")), "Ada") == 3


def test_a_duration_that_starts_inside_a_round_ends_at_its_place(fight):
    fight.wait(1).do(a.NextTurn()).do(a.AddCondition("Ada", "Pinned", {"lasts": "1r"}))
    assert turns_covered(fight, "Ada") == 1
    assert left(fight) == "Bo Cy"


def test_the_place_outlives_whoever_was_acting(fight):
    fight.do(a.NextTurn()).do(a.AddCondition("Ada", "Pinned", {"lasts": "1r"}))
    assert turns_covered(fight.do(a.SetPresence("Bo", "retired")), "Ada") == 1


@pytest.mark.parametrize("action", [a.EndFight(), a.NextRound(), a.Advance("1h")])
def test_waiting_for_its_place_costs_nothing_more_and_ends_with_the_round_or_the_fight(fight, action):
    fight.do(a.NextTurn()).do(a.AddCondition("Ada", "Burn", {"lasts": "1r", "loses": 1, "every": "1r"}))
    assert len(fight.do(a.NextRound()).ada.conditions) == 1
    assert fight.do(action).ada.conditions == []
    assert fight.ada.points == 5


def test_a_wound_that_heals_in_a_round_covers_its_victims_turn():
    fight = Bench("any").add("Ada").add("Bo").do(a.StartFight()).do(a.NextTurn())
    fight.do(a.Hit(["Ada"], {"penalty": 2, "heals_in": "1r"}, location="head")).do(a.NextTurn())
    assert (left(fight), fight.game.sheet.penalty(fight.ada)) == ("Ada Bo", -2)
    assert fight.do(a.NextTurn()).wound.state == "healed"


def test_a_duration_in_seconds_ends_on_the_clock(fight):
    fight.do(a.NextTurn()).do(a.AddCondition("Ada", "Pinned", {"lasts": "3s"}))
    assert fight.do(a.NextRound()).ada.conditions == []
