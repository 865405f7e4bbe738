"""The freeform game's points, skills and blasts, and a game file's tracks, doctors and money."""

import pytest

from sequelae.campaign import actions
from sequelae.errors import Refused
from sequelae.rules.clock import DAY
from tests.support import play

DOCTORS = """
    complications = false
    grades.cut = { threshold = 1, heals = "12 days" }
    care = { active = {}, tended = { test = "medicine", speed = 300, failed_speed = 150 } }
"""


def state(campaign, name="Ana"):
    character = campaign.views.character(name)
    return character.points, character.status


def test_someone_at_0_points_is_down_until_they_are_given_some(start):
    free = start("any", points=12)
    play(free, actions.Hit(["Ana"], {"damage": 15}))
    play(free, actions.Advance("1w"))
    assert state(free) == (0, "unconscious")
    play(free, actions.CorrectCharacter("Ana", {"points": "+2d4+2"}, ""), "dice=5")
    assert state(free) == (7, "conscious")
    play(free, actions.CorrectCharacter("Ana", {"points": "-d6+3"}, ""), "dice=4")
    assert state(free) == (0, "unconscious")
    play(free, actions.CorrectCharacter("Ana", {"status": "conscious"}, "grit"))
    assert state(free) == (1, "conscious")


def test_each_copy_rolls_its_own_points_and_void_keeps_them(start):
    free = start("any")
    struck = play(free, actions.Hit(["Ana"], {"damage": 1})).action_id
    play(free, actions.AddCharacter("Ghoul", {"points": "2d8+2", "npc": True}, 2), "dice=3,11")
    play(free, actions.StrikeOut(struck, "a slip"))
    assert [free.views.character(f"Ghoul {number}").max_points for number in (1, 2)] == [5, 13]


@pytest.mark.parametrize(("rolled_once", "left"), [(True, [3, 3]), (False, [3, 8])])
def test_a_blast_is_rolled_once_and_void_keeps_its_dice(start, rolled_once, left):
    free = start("any")
    if not rolled_once:
        play(free, actions.ChangeRules({"damage.rolled_once": False}))
    struck = play(free, actions.AddCharacter("Cy", {})).action_id
    play(free, actions.Hit(["Ana", "Bo"], {"damage": "d8"}), "damage=7" if rolled_once else "damage=7,2")
    assert [state(free, name)[0] for name in ("Ana", "Bo")] == left
    play(free, actions.StrikeOut(struck, "a slip"))
    assert [state(free, name)[0] for name in ("Ana", "Bo")] == left


def test_a_negative_skill_goes_through_a_spreadsheet(cli, tmp_path):
    roster = tmp_path / "party.csv"
    assert cli("run one -", "new --rules any\nadd Ada stealth=-2 Haggling=-1").code == 0
    assert cli(f"export one {roster}").code == 0
    assert cli("new two --rules any").code == 0
    assert cli(f"import two {roster}").code == 0
    skills = cli("show two Ada --json").value["skills"]
    assert (skills["stealth"]["base"], skills["Haggling"]["base"]) == (-2, -1)


def test_the_journal_puts_the_sign_of_a_negative_skill_on_its_number(start):
    freeform = start("any", stealth=-2)
    play(freeform, actions.RollTest("Ana", "stealth"))
    assert any(entry.detail.startswith("Stealth -2 ·") for entry in freeform.views.entries())


def test_the_preview_of_a_typed_wound_counts_the_attributes_in_its_healing_time(start):
    mine = start("attributes.grit = 3\nwounds.when = 'gm'\ngrades.hurt.heals = '9 - grit days'")
    blow = actions.Hit(["Ana"], {"damage": 2, "penalty": -1})
    assert mine.views.explain_hit(blow)["Ana"] == ["points 10 → 8 · heals in 6 d"]


def test_a_file_has_tracks_of_its_own(start):
    mine = start("attributes.wits = 4\ntracks = { stress = 9, luck = { maximum = 'wits / 2', starts_full = true } }")
    play(mine, actions.CorrectCharacter("Ana", {"stress": "+12", "luck": "-1"}, ""))
    shown = {item.track.key: (item.value, item.track.maximum) for item in mine.views.character("Ana").tracks}
    assert shown == {"points": (10, 10), "stress": (9, 9), "luck": (1, 2)}


@pytest.mark.parametrize(("roll", "days"), [(12, 4), (13, 8)])
def test_a_doctor_tests_once_for_each_wound(start, roll, days):
    mine = start(DOCTORS)
    play(mine, actions.Hit(["Ana"], {"damage": 2}))
    with pytest.raises(Refused, match="Say who helps"):
        play(mine, actions.SetCare("Ana", "tended"))
    care = actions.SetCare("Ana", "tended", options={"skill": 12})
    assert "doctor" in [event.kind for event in play(mine, care, f"doctor={roll}").events]
    assert "doctor" not in [event.kind for event in play(mine, care).events]
    assert mine.views.character("Ana").wounds[0].next_in == days * DAY


def test_an_award_goes_to_a_files_own_money(start):
    mine = start("attributes.money = 5")
    play(mine, actions.Award(["Ana"], 20, 3))
    ana = mine.views.character("Ana")
    assert (ana.attributes[0].base, ana.money, ana.xp) == (25, 0, 3)
    with pytest.raises(Refused, match="999"):
        play(mine, actions.Award(["Ana"], 1000))
