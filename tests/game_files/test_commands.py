"""docs/your-game.md, and a game file through the command line."""

import re
import shutil
from copy import deepcopy
from pathlib import Path

import pytest

from sequelae.campaign import summarise
from sequelae.rules.clock import DAY
from sequelae.rules.games.any_game import tables
from sequelae.rules.raw_tables import read_tables
from tests.game_files.conftest import ROOT, SALT, SHIFT, game_in

PAGE = (ROOT / "docs" / "your-game.md").read_text(encoding="utf-8")
FILES, SCRIPTS = (re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL) for language in ("toml", "sh"))


def test_the_commands_of_the_page_lead_to_a_scar(cli):
    Path("thornwood.toml").write_text(FILES[0])
    assert len(FILES[0].splitlines()) == 20
    for line in "".join(SCRIPTS).splitlines():
        result = cli(line.removeprefix("sequelae "))
        assert (result.code, result.err) == (0, ""), line
    wren = cli("show barrow Wren --json").value
    ash = cli("show wood Ash --json").value
    assert (wren["points"], [wound["healed_at"] for wound in wren["wounds"]]) == (8, [21 * DAY, 10 * DAY])
    assert (ash["status"], ash["wounds"][0]["own_grade"]) == ("conscious", "gaping")
    assert [sequela["name"] for sequela in ash["sequelae"]] == ["scar"]
    assert cli("site barrow barrow-site").code == cli("site wood wood-site").code == 0
    assert "Ash survives a wound in the trunk (gaping)" in Path("wood-site/index.html").read_text(encoding="utf-8")


def test_a_file_with_a_single_grade_takes_that_grade_by_name(cli):
    Path("cuts.toml").write_text('title = "Cuts"\ngrades.cut = { threshold = 1, heals = "12 days" }\n')
    cli("new cuts --rules cuts.toml")
    cli("add cuts Ana")
    assert cli("wound cuts Ana --location head --grade cut").code == 0
    assert cli("wound cuts Ana --location trunk").code == 0
    refusal = cli("wound cuts Ana --location head --grade gash")
    assert refusal.code != 0
    assert "cut" in refusal.err
    assert "belongs to" not in refusal.err
    assert [wound["own_grade"] for wound in cli("show cuts Ana --json").value["wounds"]] == ["cut", "cut"]


@pytest.mark.parametrize(("rules", "wound"), [("any", ""), ("any", "--penalty -2"), (SALT, "--grade maiming --stable")])
def test_an_amputation_takes_the_wounds_of_the_limb_with_it(cli, rules, wound):
    cli(f"new cut --rules '{rules}'")
    cli("add cut Ana")
    assert cli(f"wound cut Ana --location left-leg {wound}").code == 0
    assert cli("amputate cut Ana --location left-leg").code == 0
    (ana,) = cli("show cut --json").value["characters"]
    assert [wound["state"] for wound in ana["wounds"]] == ["healed"]
    assert [(sequela["name"], sequela["location"]) for sequela in ana["sequelae"]] == [("amputated-leg", "left-leg")]


def test_the_other_examples_of_the_page_are_games():
    doctors, injuries, bodies = map(game_in, FILES[1:])
    assert doctors.care.doctored_levels == ("tended",)
    assert injuries.tables.injuries["spills"].row_at(6) == "ruined-hand"
    assert (bodies.anatomy.body().location_at(2), list(bodies.tables.catalogue.weapons)) == ("legs", ["sling", "maul"])
    assert {"infection", "marsh-fever", "abscess"} - set(bodies.tables.complications) == {"infection"}


def test_reading_a_game_file_changes_no_table_of_the_other_games():
    before = deepcopy(read_tables())
    for file in FILES:
        game_in(file)
    assert read_tables() == before


def test_the_page_has_every_key():
    shapes = [shape for shape in vars(tables).values() if getattr(shape, "__module__", "") == tables.__name__]
    keys = {key for shape in shapes for key in getattr(shape, "model_fields", ())} - set(tables.CoreTables.model_fields)
    keys.discard("heart")  # Only campaigns from before format 3 have this table.
    assert [key for key in keys if not re.search(rf"`[^`]*\b{key}\b[^`]*`", PAGE)] == []


def test_the_campaign_keeps_its_own_copy_through_an_export(cli):
    shutil.copy(SHIFT, "mine.toml")
    path = Path(cli("new shaft --rules mine.toml --json").value["path"])
    Path("mine.toml").unlink()
    script = """
        add Ana
        wound Ana --location left-arm --injury "snapped wrist" --heals-in 2d
        rules set grades.break.penalty=-15
        rules export house.toml
        rules import house.toml
    """
    assert "changes nothing" in cli("run shaft -", script).err
    assert summarise(path).game == "Last Shift"
    assert cli("export shaft all.json").code == cli("restore again all.json").code == 0
    table = cli("show again --json").value
    (wound,) = table["characters"][0]["wounds"]
    assert (table["rules"], wound["label"], wound["penalty"]) == ("file:Last Shift", "snapped wrist", -15)
    cli("advance again 2d")
    assert "snapped wrist" in cli("report again --character Ana").out


@pytest.mark.parametrize("rules", ["any", "Freeform", "'jeu libre'"])
def test_the_freeform_game_has_its_title_in_the_readers_language(cli, rules):
    assert "(Jeu libre)" in cli(f"new barrow --rules {rules} --lang fr").out
    assert "Jeu libre" in cli("show barrow --lang fr").out
    assert "Freeform" in cli("show barrow --lang en").out
