from sequelae.campaign import actions as do
from tests.store.support import add, dice, refused, shoot
from tests.support import facts, names


def test_a_sheet_takes_its_values_under_any_of_their_names(silicium):
    values = {"E": "4", "PB": " 7 ", "premiers soins": "60 %", "Hacking": 45, "notes": "Tall\r\nquiet"}
    silicium.perform(do.AddCharacter("Kira", values))
    kira = silicium.views.character("Kira")
    assert (kira.stat("endurance").base, kira.points, kira.max_points, kira.notes) == (4, 7, 7, "Tall\nquiet")
    assert [(skill.key, skill.base) for skill in kira.skills] == [("first_aid", 60), ("Hacking", 45)]
    assert "twice" in str(refused(silicium, do.AddCharacter("Milo", values | {"endurance": 2})))


def test_a_sheet_needs_its_own_games_values(silicium, fer):
    assert refused(silicium, do.AddCharacter("Kira", {"points": 6})).field == "endurance"
    assert "belongs to L'Age du Silicium" in str(refused(fer, do.AddCharacter("Aude", {"endurance": 3})))
    assert refused(fer, do.AddCharacter("Aude", {"hidden": True})).field == "hidden"


def test_a_name_is_found_without_case_or_accents_and_by_whole_words(silicium):
    for name in ("Bastien Cœur", "Bastien Roux", "Ganger 10"):
        add(silicium, name)
    assert [silicium.views.character(ref).id for ref in ("COEUR", "bastien  roux", "@3", 1)] == [1, 2, 3, 1]
    assert "could be Bastien Cœur, Bastien Roux" in str(refused(silicium, do.Wake("bastien")))
    assert "Nobody is called “Ganger 1”. There are: Bastien" in str(refused(silicium, do.Wake("Ganger 1")))
    assert "already called Bastien Cœur" in str(refused(silicium, do.EditCharacter(2, {"name": "bastien coeur"})))


def test_copies_are_numbered_on_unhurt_and_own_their_gear(silicium):
    silicium.perform(do.AddCharacter("Ganger", {"endurance": 3, "points": 5, "npc": True}, copies=2))
    silicium.perform(do.AddArmour("Ganger 1", "cap", "head", "0/1/0"))
    shoot(silicium, 7, "Ganger 1")
    silicium.perform(do.CopyCharacter("Ganger 1", copies="2"))
    silicium.perform(do.CopyCharacter("Ganger 1", name="Boss"))
    silicium.perform(do.EditArmour("Boss", "cap", {"protection": "0/9/0"}))
    assert names(silicium.views) == ["Ganger 1", "Ganger 2", "Ganger 3", "Ganger 4", "Boss"]
    copy = silicium.views.character("Ganger 4")
    assert (copy.npc, copy.points, copy.wounds, copy.totals["head"]["ballistic"]) == (True, 5, [], 1)


def test_an_edit_keeps_lost_points_and_never_takes_the_last(silicium):
    add(silicium, Hacking=40)
    shoot(silicium, 4)
    silicium.perform(do.EditCharacter("Kira", {"points": 9, "hacking": ""}))
    kira = silicium.views.character("Kira")
    assert (kira.points, kira.skills) == (5, [])
    silicium.perform(do.EditCharacter("Kira", {"points": 2}))
    assert silicium.views.character("Kira").points == 1
    assert "changes nothing" in str(refused(silicium, do.EditCharacter("Kira", {"points": 2})))


def test_secrets_and_hidden_npcs_are_journalled_for_the_gm_alone(silicium):
    add(silicium)
    outcome = silicium.perform(do.EditCharacter("Kira", {"secret": "a spy", "cc": 40}))
    assert [(entry.event.audience, entry.detail) for entry in outcome.entries] == [
        ("all", "CC - → 40"),
        ("gm", "GM-only notes"),
    ]
    add(silicium, "Sniper", npc=True, hidden=True)
    assert {event.audience for event in shoot(silicium, 8, "Sniper").events} == {"gm"}


def test_the_retired_free_their_name_and_can_still_be_read(silicium):
    first = add(silicium)
    assert "only an NPC" in str(refused(silicium, do.SetPresence("Kira", "out")))
    silicium.perform(do.SetPresence("Kira", "retired"))
    assert (names(silicium.views), silicium.views.character("kira").state) == ([], "retired")
    second = add(silicium)
    assert silicium.views.character("Kira").id == second
    assert [listed.id for listed in silicium.views.retired()] == [first]
    assert "already called Kira" in str(refused(silicium, do.SetPresence(first, "in-play")))


def test_a_mook_who_is_out_comes_back_with_the_time_that_was_left(silicium):
    add(silicium, "Ganger", npc=True)
    shoot(silicium, 10, "Ganger")  # Gravity 4: a check in 1 h.
    for action in (do.Advance("10min"), do.SetPresence("Ganger", "out"), do.Advance("5h")):
        silicium.perform(action)
    silicium.perform(do.SetPresence("Ganger", "in-play"))
    assert silicium.views.character("Ganger").wounds[0].next_in == 50 * 60


def test_a_skill_test_shows_its_sum_and_counts_the_penalty(silicium):
    add(silicium, dex=50)
    shoot(silicium, 8)
    test = do.RollTest("Kira", "Dex", "+5")
    assert silicium.views.explain_chance(test) == "Dex 50 - penalty 10 + modifier 5 = 45"
    assert [facts(silicium.perform(test, dice(test=[roll])).events[0])["success"] for roll in (45, 46)] == [True, False]
    assert "no “Juggling” to test. There are: Dex" in str(refused(silicium, do.RollTest("Kira", "Juggling")))
