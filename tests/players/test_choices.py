"""Holds, tests to break free, whispers between players, and conditions that cost a turn or a defence."""

import pytest

from sequelae.campaign import Talk, actions
from sequelae.errors import Refused
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import parse_rolls
from tests.support import as_player, play


def actor(campaign):
    return campaign.views.table().actor.name


def turns_taken(campaign, count):
    """Return who acts in each of the next turns, from the present one on."""
    taken = []
    for _turn in range(count):
        if campaign.views.table().actor is None:  # The last turn of the round has just been lost.
            play(campaign, actions.NextTurn())
        taken.append(actor(campaign))
        play(campaign, actions.NextTurn())
    return taken


def order_of(campaign):
    table = campaign.views.table()
    return [table.character(turn.character).name for turn in table.turns if turn.state != "skipped"]


def is_held(campaign, name):
    return any(harm.kind == "blunt" for harm in campaign.views.character(name).ongoing)


@pytest.mark.parametrize(("present", "victim"), [(0, 0), (0, 1), (1, 0), (1, 1), (1, -1), (-1, 0), (-1, -1)])
def test_a_condition_of_one_round_costs_exactly_one_turn(fight, present, victim):
    order = order_of(fight)
    passed = present % len(order)
    turns_taken(fight, passed)
    play(fight, actions.AddCondition(order[victim], "stunned"))
    coming = (order * 4)[passed:]
    first_round = coming[: len(order)]
    expected = [name for name in first_round if name != order[victim]] + first_round
    assert turns_taken(fight, len(expected)) == expected


def test_a_secret_condition_costs_the_turn_without_being_named(fight, anas, ana):
    play(fight, actions.AddCondition("Éloïse", "xyzzy", {"no_turn": True, "secret": True}))
    assert actor(anas) == actor(fight) != "Éloïse"
    assert "xyzzy" not in repr(anas.views.table())
    for action in (actions.Attack(["Noor"], attacker="Éloïse"), actions.Hold("Éloïse", "Noor")):
        with pytest.raises(Refused, match=r"^Éloïse has lost their turn, and cannot attack\.$"):
            ana.propose(action)


def test_doses_keep_both_costs_and_the_victim_makes_no_defence(fight):
    play(fight, actions.AddCondition("Noor", "netted", {"no_defence": True}))
    play(fight, actions.AddCondition("Noor", "netted", {"no_turn": True}))
    (condition,) = fight.views.character("Noor").conditions
    assert condition.summary == "loses their turn, cannot defend"
    outcome = play(fight, actions.Attack(["Noor"], {"skill": 90}, attacker="Éloïse", defend="dodge"), "attack=50")
    assert outcome.events[0].success
    assert "defence" not in [event.kind for event in outcome.events]


def test_a_hold_waits_for_the_gms_damage_and_has_its_dealer(fight, gm, ana):
    request = ana.propose(actions.Hold("Éloïse", "Noor", "head"))
    assert request.summary == "Éloïse grabs Noor"
    with pytest.raises(Refused) as refusal:
        gm.accept(request.id)
    assert refusal.value.field == "damage"
    event = gm.accept(request.id, edited=gm.amended(request.id, {"damage": 4})).outcome.events[0]
    assert (event.type, event.location, event.damage, event.by.name) == ("blunt", "head", 4, "Éloïse")
    with pytest.raises(Refused, match="not your character"):
        ana.propose(actions.Hold("Noor", "Éloïse"))


def test_a_failed_test_keeps_the_hold_and_the_player_rolls_it(fight, gm, ana):
    play(fight, actions.EditCharacter("Éloïse", {"Wrestling": 50}))
    play(fight, actions.Hold("Noor", "Éloïse", "trunk", 1))
    gm.set_switches({"own-dice": True, "real-dice": True})
    with pytest.raises(Refused, match="Only the GM"):
        ana.propose(actions.Release("Éloïse", skill="Wrestling", modifier=50))
    request = ana.propose(actions.Release("Éloïse"))
    gm.accept(request.id, edited=gm.amended(request.id, {"skill": "Wrestling", "modifier": -10}))
    assert ana.all()[-1].roll.target == 40
    ana.roll(request.id, 45)
    (entry,) = gm.carry_on()[0].outcome.entries
    assert (entry.text, entry.event.rule_origin) == ("Éloïse fails to break free", "house")
    assert is_held(fight, "Éloïse")
    fight.perform(actions.Release("Éloïse", skill="Wrestling"), Answers(parse_rolls(["test=45"])))
    assert not is_held(fight, "Éloïse")


def test_a_whisper_between_players_reaches_only_them_and_the_gm(fight, anas, bens):
    Talk(anas).say("plugh", to="Ben")
    for reader in (anas, bens, fight):
        assert [message.heading for message in Talk(reader).messages(9)] == ["ana whispers to ben"]
    assert [Talk(reader).current_whisper() for reader in (anas, bens, fight)] == ["ben", "ana", None]
    with as_player(fight, "cleo") as cleos:
        assert Talk(cleos).messages(9) == []
    assert fight.views.journal(search="plugh") == []
