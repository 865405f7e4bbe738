"""The headings and the lists of steps on the site of Fifth edition, of the d100 game and of Harm and stress."""

import re
import shlex

from sequelae import run


def page_of(folder, game, script, name):
    campaign = folder / "game.sequelae"
    run(campaign, "new", "--rules", game, "--seed", "1")
    run(campaign, "session", "start")
    for line in script:
        run(campaign, *shlex.split(line))
    run(campaign, "site", folder / "site")
    return re.sub("<[^>]+>", "", (folder / "site" / name).read_text())


def test_a_critical_hit_names_its_weapon_once(tmp_path):
    script = ["add Ada points=90", "add Orc points=9 --npc", "fight start", "hit Ada --by Orc --weapon mace --critical"]
    page = page_of(tmp_path, "fifth", script, "session-1.html")
    assert page.lower().count("orc hits ada with a mace") == 2
    assert "(Mace" not in page


def test_harm_is_never_stable_and_a_trauma_is_not_its_own_outcome(tmp_path):
    script = ["add Ada", "hit Ada --level 1 --description Bruised", "correct Ada stress=8 --reason Fear", "do push Ada"]
    page = page_of(tmp_path, "blades", script, "character-ada.html")
    assert "Bruised · not yet healed" in page
    assert "Trauma · trauma" not in page


def test_the_steps_of_a_wound_leave_out_the_reminder_to_maim(tmp_path):
    script = [
        "add Ada",
        "hit Ada --damage 9 --location left-leg --roll endurance=10",
        "aid Ada --skill 60 --roll aid=20 --roll complication=99",
        "advance 4d",
        "do healing Ada --skill 60 --roll healing=20",
    ]
    page = page_of(tmp_path, "d100", script, "character-ada.html")
    assert "has waited too long" in page
    assert "is left with" not in page
