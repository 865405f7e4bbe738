"""Who is on the table: templates, encounters, numbered copies, sides and bodies."""

import pytest

from sequelae.campaign import actions as a
from sequelae.campaign.access import viewer
from sequelae.errors import Refused
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import parse_rolls
from sequelae.store import models
from tests.support import names

SHEET = {"endurance": 3, "points": 6}


@pytest.fixture
def do(silicium):
    def perform(*actions, rolls=""):
        return [silicium.perform(action, Answers(parse_rolls(rolls.split()))) for action in actions][-1]

    perform(a.AddCharacter("Ada", SHEET), a.AddCharacter("Lurker", SHEET, template=True))
    perform(a.AddWeapon("Lurker", "Fang", {"damage": 3, "with": "melee"}), a.SaveEncounter("Trap", [("lurker", 2)]))
    return perform


def test_nothing_prepared_reaches_a_player(silicium, do):
    do(a.StartEncounter("trap", hidden=True), a.Attack(["Ada"], {"skill": 1}, "Lurker H1"))
    players = silicium.views.for_players()
    shown = repr([players.table(), players.journal(), players.cast(gone=True), players.retired()])
    assert [secret for secret in ("Lurker", "Trap", "Fang") if secret in shown] == []
    with pytest.raises(Refused, match="Nobody is called"):
        players.character("Lurker")


def test_a_players_process_is_given_only_what_is_declared_public():
    rows = {
        (name, 1): dict.fromkeys(models.table(name).columns.keys(), 0) | {"character_id": 1, "added_later": "secret"}
        for name in models.RECORDED_TABLES
    }
    rows["characters", 1] |= {"conditions": [], "incubations": []}
    rows["kept_notes", 1]["secret"] = True
    given = viewer.PLAYERS.censor(rows)
    assert ("kept_notes", 1) not in given
    assert ("encounters", 1) not in given
    assert not {"added_later", "secret", "npc_side", "dice_key"} & {column for row in given.values() for column in row}


def test_revealed_copies_take_plain_numbers_which_go_on_after_the_retired(silicium, do):
    do(a.StartEncounter("Trap"), a.EndFight(["Lurker 1", "Lurker 2"]), a.StartEncounter("Trap", hidden=True))
    do(a.Reveal(["Lurker H2"]))
    assert names(silicium.views.for_players()) == ["Ada", "Lurker 3"]
    do(a.Reveal())
    assert names(silicium.views.for_players()) == ["Ada", "Lurker 4", "Lurker 3"]


def test_saving_a_template_again_updates_the_encounters_that_use_it(silicium, do):
    do(a.CopyCharacter("Lurker", copies=1), a.EditCharacter("Lurker 1", {"points": 9}), a.SaveTemplate("Lurker 1"))
    assert [(one.name, one.max_points, len(one.weapons)) for one in silicium.views.bestiary()] == [("Lurker", 9, 1)]
    do(a.StartEncounter("Trap"))
    assert silicium.views.character("Lurker 3").max_points == 9
    with pytest.raises(Refused, match="part of an encounter: Trap"):
        do(a.RemoveTemplate("Lurker"))
    do(a.RemoveEncounter("Trap"), a.RemoveTemplate("Lurker"))
    silicium.undo()
    assert (len(silicium.views.bestiary()), silicium.check()) == (1, [])


def test_a_template_is_never_played(do):
    for action in (a.Fall("Lurker", 9), a.SetPresence("Lurker", "in-play"), a.Reveal(["Lurker"])):
        with pytest.raises(Refused, match="is a template"):
            do(action)


def test_bringing_back_a_namesake_lists_the_candidates(do):
    do(a.SetPresence("Ada", "retired"), a.AddCharacter("Ada", SHEET))
    with pytest.raises(Refused, match=r"could be Ada \(@1\), Ada \(@3\)"):
        do(a.SetPresence("Ada", "in-play"))


def test_only_an_npc_has_a_side_and_a_skill_may_still_be_called_body(silicium, do):
    do(a.AddCharacter("Doc", SHEET | {"npc": True, "side": "ally", "body": 45}))
    doc = silicium.views.character("Doc")
    assert (doc.side, doc.body.key, doc.stat("body").base) == ("ally", "humanoid", 45)
    assert [one.side for one in silicium.views.for_players().table().characters] == ["party", None]
    with pytest.raises(Refused, match="of the party"):
        do(a.EditCharacter("Ada", {"side": "foe"}))


def test_a_body_has_its_own_locations_armour_and_parts(silicium, do):
    do(a.AddCharacter("Drone", SHEET), a.AddArmour("Drone", "Shell", "all", "0/2/0"))
    do(a.EditCharacter("Drone", {"body": "winged"}))
    do(a.Hit(["Drone"], {"damage": 13, "with": "firearm"}), rolls="location=11 damage=1")
    (wound,) = silicium.views.character("Drone").wounds
    assert (wound.location_label, wound.severity) == ("right wing", f"gravity {13 - 3 - 2 + 1 - 6 - 2}")
    for action, cause in (
        (a.Fall("Drone", 3, "left-arm"), "not “left-arm”"),
        (a.AddArmour("Ada", "Mail", "wings", "1/1/1"), "not “wings”"),
        (a.EditCharacter("Drone", {"body": "serpent"}), "right wing"),
    ):
        with pytest.raises(Refused, match=cause):
            do(action)


def test_a_doctor_who_loses_the_skill_is_a_warning_and_the_plan_says_so(silicium, do):
    do(a.AddCharacter("Doc", SHEET | {"medicine": 60}), a.SetCare("Ada", "normal", "Doc"))
    assert do(a.EditCharacter("Doc", {"medicine": ""})).warnings == ["Ada: Doc no longer has Medicine, and rolls at 0"]
    assert "no longer has Medicine" in silicium.views.character("Ada").care_warning


def test_a_wound_of_the_dead_is_corrected_after_their_status(do):
    do(a.EnterWound("Ada", "head", "blunt", {"gravity": 10}))
    with pytest.raises(Refused, match="correct their status first"):
        do(a.CorrectWound("Ada", 1, {"gravity": 3}, "misread"))
