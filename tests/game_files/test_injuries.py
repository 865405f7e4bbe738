"""Injuries go where the victim has the part, with the grade of their table, and first aid goes to the most urgent."""

import pytest

from sequelae.campaign import actions, hit_odds, wounds_by_urgency
from sequelae.errors import Refused
from tests.support import play

MILL = """
wounds.when = "no-points"
grades = { gash = { deadline = "10 min" }, knock = {}, ruin = {} }

[injuries.mill]
dice = "d6"
rows.cut-brow = { roll = [1, 2], part = "head", grade = "knock" }
rows.split-skull = { roll = 3, part = "head", kills = true }
rows.lost-arm = { roll = [4, 6], part = "arm", grade = "ruin", severs = true }
"""
RIBS = """
grades = { mortal = { deadline = "1 min" }, fracture = { threshold = 3 }, shattered = { threshold = 9 } }

[injuries.bones]
dice = "d2"
grades = ["shattered", "fracture"]
rows.broken-ribs = { roll = [1, 2], part = "trunk" }
"""


def ana(campaign):
    return campaign.views.character("Ana")


def enter(campaign, location, **options):
    return play(campaign, actions.EnterWound("Ana", location, None, options))


def test_an_injury_for_a_part_that_the_victim_lacks_is_rolled_again(start):
    mill = start(MILL)
    play(mill, actions.AddCharacter("Eel", {"points": 2, "body": "serpent"}))
    blow = actions.Hit(["Eel"], {"damage": 5})
    assert hit_odds(mill.views, blow)["Eel"].death == pytest.approx(1 / 3)
    play(mill, blow, "injury=5", "injury=6", "injury=1")
    eel = mill.views.character("Eel")
    assert [(wound.severity, wound.location) for wound in eel.wounds] == [("cut brow", "head")]
    assert eel.sequelae == []


def test_a_table_with_nothing_for_the_victim_gives_a_plain_wound(start):
    mill = start(MILL.replace('"head"', '"arm"'))
    play(mill, actions.AddCharacter("Eel", {"points": 2, "body": "serpent"}))
    play(mill, actions.Hit(["Eel"], {"damage": 5}, location="trunk"))
    assert [wound.severity for wound in mill.views.character("Eel").wounds] == ["gash"]


def test_a_table_that_is_kept_to_a_part_follows_the_wound_of_a_hit_with_no_location(start):
    mine = start("""
        damage.by_location = false
        injuries.skull = { dice = "d2", parts = ["head"], rows.brained = { roll = [1, 2], kills = true } }
    """)
    blow = actions.Hit(["Ana"], {"damage": 3})
    assert hit_odds(mine.views, blow)["Ana"].death == pytest.approx(0.1)
    play(mine, blow, "location=50")
    play(mine, blow, "location=5")
    assert [(wound.severity, wound.location) for wound in ana(mine).wounds] == [("light", "trunk"), ("brained", "head")]


def test_an_injury_is_neither_entered_nor_moved_on_another_part(start):
    mill = start(MILL)
    with pytest.raises(Refused, match="It needs one of these parts: arm"):
        enter(mill, "head", injury="lost arm")
    enter(mill, "head", injury="cut brow")
    for values in ({"location": "left-leg"}, {"injury": "lost arm"}):
        with pytest.raises(Refused, match="cannot be there"):
            play(mill, actions.CorrectWound("Ana", 1, values, "A slip"))


def test_an_injury_with_no_grade_takes_the_mildest_of_its_table(start):
    mine = start(RIBS)
    enter(mine, "trunk", injury="broken ribs")
    enter(mine, "trunk", grade="mortal")
    play(mine, actions.CorrectWound("Ana", 2, {"injury": "broken ribs", "state": "stable"}, "A slip"))
    assert [(wound.facts["own_grade"], wound.state) for wound in ana(mine).wounds] == [("fracture", "stable")] * 2


@pytest.mark.parametrize(
    "slower", ['deadline = "10 min"', 'check = { modifier = 19, every = "6 s" }'], ids=["deadline", "likely check"]
)
def test_first_aid_opens_on_the_wound_that_would_kill_soonest(start, slower):
    mine = start(f'grades = {{ artery = {{ threshold = 3, deadline = "20 s" }}, gut = {{ {slower} }} }}')
    enter(mine, "trunk", grade="gut")
    enter(mine, "left-leg", grade="artery")
    assert [wound.number for wound in wounds_by_urgency(ana(mine))] == [2, 1]
    play(mine, actions.GiveAid("Ana", "Bo", {"skill": 10}))
    assert ana(mine).treated_wound == 2
