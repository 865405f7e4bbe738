"""Undo, redo, past sessions and the check: everything that rests on the recorded changes."""

import pytest
from sqlalchemy import Engine, event

from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from sequelae.errors import Refused
from tests.store.support import add, dice, shoot, shot, sql, state
from tests.support import facts

STORY = [
    do.StartSession("Docks"),
    do.AddCharacter("Kira", {"endurance": 3, "points": 6}),
    do.AddCharacter("Ganger", {"endurance": 2, "points": 5, "npc": True}, copies=2),
    do.AddArmour("Kira", "vest", "arms", "1/2/3"),
    do.CopyGear("armour", "Kira", "vest", None),
    do.AddWeapon("Kira", "pistol", {"damage": 5, "with": "firearm"}),
    do.StartFight(),
    shot(damage=12),
    do.SetPresence("Ganger 1", "out"),
    do.NextRound(),
    do.EndFight(),
    do.GiveAid("Kira", options={"skill": 200}, wait=True),
    do.SetCare("Kira", "intensive", options={"skill": 200}),
    do.RemoveGear("armour", "Kira", "vest"),
    do.ChangeRules({"hit.burst": 4}),
    do.EndSession("A long night"),
    do.Advance("30d"),
    do.AddSequela("Kira", location="head", label="Notched ear"),
]


def test_each_undo_and_redo_restores_the_state_exactly_after_a_restart(silicium):
    states = [state(silicium)]
    for action in STORY:
        silicium.perform(action, dice(damage=[1], unconscious=[1]))
        states.append(state(silicium))
    silicium.close()
    with Campaign.open(silicium.path) as campaign:
        for earlier in reversed(states[:-1]):
            campaign.undo()
            assert state(campaign) == earlier
        with pytest.raises(Refused, match="nothing to undo"):
            campaign.undo()
        assert campaign.check() == []
    with Campaign.open(silicium.path) as campaign:
        for later in states[1:]:
            campaign.redo()
            assert state(campaign) == later
        with pytest.raises(Refused, match="nothing to redo"):
            campaign.redo()
        assert campaign.check() == []


def test_a_new_action_ends_redo_and_the_journal_keeps_what_was_undone(silicium):
    add(silicium)
    shoot(silicium, 3)
    silicium.undo()
    shoot(silicium, 1)
    assert silicium.views.next_ids()[1] == 0
    assert [(facts(entry.event)["loss"], entry.undone) for entry in silicium.views.journal(limit=2)] == [
        (3, True),
        (1, False),
    ]


def test_undo_and_redo_refuse_an_action_other_than_the_one_on_screen(silicium):
    add(silicium)
    mine = shoot(silicium, 1).action_id
    with Campaign.open(silicium.path, author="Sam") as other:
        theirs = shoot(other, 2).action_id
    with pytest.raises(Refused, match=r"changed meanwhile.*Kira takes a hit.*\(Sam\)"):
        silicium.undo(expected=mine)
    assert silicium.views.character("Kira").points == 3
    silicium.undo(expected=theirs)
    with pytest.raises(Refused, match="changed meanwhile"):
        silicium.redo(expected=mine)
    assert silicium.views.character("Kira").points == 5


def test_ids_are_never_reused(silicium):
    def ids(name):
        silicium.perform(do.Batch([do.AddCharacter(name, STORY[1].values), do.AddArmour(name, "cap", "head", "0/0/1")]))
        character = silicium.views.character(name)
        return character.id, character.armour[0].id

    assert ids("Kira") == (1, 1)
    silicium.undo()
    assert ids("Milo") == (2, 2)
    assert {entry.event.name for entry in silicium.views.journal(character=2)} == {"Milo"}


def test_a_past_session_is_seen_as_it_ended(silicium):
    add(silicium)
    silicium.perform(do.StartSession())
    shoot(silicium, 4)
    shoot(silicium, 1)
    silicium.undo()
    silicium.perform(do.EndSession())
    at_the_end = silicium.views.table()
    silicium.perform(do.Advance("1d"))
    silicium.perform(do.StartSession())
    silicium.perform(do.EditCharacter("Kira", {"name": "Vesper"}))
    add(silicium, "Milo")
    assert silicium.views.table(session=1) == at_the_end
    assert silicium.views.character("kira", session=1).points == 2
    assert silicium.views.character(1, session=2).points == 3
    with pytest.raises(Refused, match="Nobody is called “Milo”"):
        silicium.views.character("Milo", session=1)
    for number in (0, -1, 3, 10**30):
        with pytest.raises(Refused, match=f"no game session {number}"):
            silicium.views.table(session=number)


def test_a_past_session_keeps_its_own_rules(silicium):
    add(silicium)
    silicium.perform(do.StartSession())
    shoot(silicium, 8)
    silicium.perform(do.EndSession())
    silicium.perform(do.ChangeRules({"gravity.2.penalty": -40}))
    assert [silicium.views.character("Kira", session=number).penalty for number in (None, 1)] == [-40, -10]


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        ("UPDATE characters SET points = 6", "characters row 1 is not what the journal leads to (points)"),
        ("UPDATE characters SET status = 'asleep'", "a stored value is not valid: characters.1.status"),
        ("DELETE FROM wounds", "wounds row 1 is not what the journal leads to"),
        ("DELETE FROM characters", "wounds row 1 belongs to a row that is missing"),
        ("DELETE FROM events WHERE action_id = 3", "action 3 has no journal entry"),
        ("DELETE FROM changes WHERE action_id = 3", "wounds row 1 is not what the journal leads to"),
        ("UPDATE actions SET state = 'undone' WHERE id = 3", "characters row 1 is not what the journal leads to"),
    ],
)
def test_the_check_notices_tampering(silicium, tampering, fault):
    add(silicium)
    shoot(silicium, 8)
    sql(silicium.path, tampering)
    assert fault in "\n".join(silicium.check())


def test_an_invalid_stored_value_is_reported_as_damage(silicium):
    add(silicium)
    sql(silicium.path, "UPDATE characters SET points = 'many'")
    with pytest.raises(Refused, match=r"is damaged \(a stored value is not valid: characters.1.points\)"):
        silicium.views.table()


def test_opening_acting_and_undoing_scan_no_table_that_grows(silicium):
    statements = {}

    def note(_connection, _cursor, statement, values, _context, many):
        if statement.startswith(("SELECT", "UPDATE", "DELETE")):
            statements[statement] = values[0] if many else values

    event.listen(Engine, "before_cursor_execute", note)
    try:
        with Campaign.open(silicium.path) as campaign:
            # A change of rules is for everyone, the retired included.
            for action in (action for action in STORY if action.kind != "rules"):
                campaign.perform(action, dice(damage=[1]))
            campaign.undo()
            campaign.redo()
            campaign.views.table()
            campaign.views.character("Ganger 1")
            campaign.views.recent_hits()
            campaign.views.journal(limit=5, before=20)
            campaign.views.journal(limit=5, character=1)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    steps = {
        step[3].replace("SCAN TABLE", "SCAN")  # As SQLite put it before 3.36.
        for text, values in statements.items()
        for step in sql(silicium.path, f"EXPLAIN QUERY PLAN {text}", *values)
    }
    assert {step for step in steps if step.startswith("SCAN")} == {
        "SCAN campaign",
        "SCAN encounters",
        "SCAN CONSTANT ROW",
    }
    assert [step for step in steps if "AUTOMATIC" in step] == []
