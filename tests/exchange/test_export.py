import csv
import io
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sequelae.campaign import actions
from sequelae.campaign.campaign import Campaign
from sequelae.cli import main
from sequelae.errors import Refused
from sequelae.exchange.export import export
from sequelae.exchange.spreadsheets.cells import escaped, unescaped
from sequelae.i18n import speaking
from tests.exchange.sheets import PEOPLE, load, planned, roster

AWKWARD = ["=1+1", "-", "@home", "2/5/1", "March 3", "007", "'=x", "'Tis", "Total", "TRUE", 'a;=b,"c"', "_x0041_", "#1"]
GAMES = {
    "silicium": ({"endurance": 3, "points": 7, "i": 0}, {"damage": 4, "with": "melee", "stun": True}, {}),
    "fer-et-verbe": ({"re": 9, "power": 0}, {"type": "blunt", "fixed": 2, "variable": 1.5}, {"fire": 2}),
}


def awkward_campaign(rules):
    sheet, weapon, against = GAMES[rules]
    campaign = Campaign.create(Path("source.sequelae"), rules)
    skills = {"surgery": 4, "damage": 5, "=cmd": 6, "Tête": 7, "id": 8, "Pilot": 9}
    steps = [actions.AddCharacter("Éloïse d'Haëne", sheet | skills | {"npc": True, "hidden": True})]
    for name in AWKWARD:
        steps += [
            actions.AddCharacter(name, sheet | {"notes": f"{name}\n- then\n\n{name}", "secret": name, "pilot": 1}),
            actions.AddArmour(name, name, "trunk,left-arm", [2, 5, 2001], against, worn=False),
            actions.AddArmour(name, name, "all", "0/0/0"),
            actions.AddWeapon(name, name, weapon),
        ]
    campaign.perform(actions.Batch([*steps, actions.AddWeapon(None, "Spare", weapon)]))
    return campaign


FORMS = [
    ("silicium", ".csv", "en"),
    ("silicium", ".xlsx", "fr"),
    ("fer-et-verbe", ".csv", "fr"),
    ("fer-et-verbe", ".tsv", "en"),
]


@pytest.mark.parametrize(("rules", "suffix", "language"), FORMS)
def test_the_roster_imports_back_unchanged(rules, suffix, language):
    path = Path("roster").with_suffix(suffix)
    with awkward_campaign(rules) as source, Campaign.create(Path("copy.sequelae"), rules) as copy:
        with speaking(language):
            export(source, path, secrets=True)
        assert load(copy, path).warnings == []
        assert roster(copy) == roster(source)
        assert planned(source, path).preview is None


@pytest.mark.parametrize("rules", GAMES)
def test_no_cell_can_become_a_date_nor_a_formula_even_under_the_wrong_separator(rules):
    with awkward_campaign(rules) as source:
        export(source, Path("roster.csv"), secrets=True)
    text = Path("roster.csv").read_text(encoding="utf-8-sig")
    for separator, risk in [(",", r"[=+\-@]|\d+[-/.]\d|March|0\d|TRUE$"), (";", r"[=+\-@]")]:
        cells = {cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row}
        assert [cell for cell in cells if re.match(risk, cell)] == []


@given(st.text("'=-,;\n\"1a ", max_size=8))
def test_the_guard_comes_off_exactly(text):
    assert unescaped(escaped(text)) == text


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(("name", "language"), [("template.xlsx", "en"), ("template.csv", "fr")])
def test_the_template_imports_as_it_is(rules, name, language):
    with Campaign.create(Path("new.sequelae"), rules) as campaign, speaking(language):
        export(campaign, Path(name), template=True)
        assert load(campaign, Path(name)).warnings == []
        (example,) = campaign.views.table().characters
        assert (len(example.armour), len(example.weapons)) == (1, 1)


def test_nothing_is_overwritten_without_force_and_a_campaign_never(silicium, fer):
    Path("out.json").write_text("mine")
    with pytest.raises(Refused, match="--force"):
        export(silicium, Path("out.json"))
    assert Path("out.json").read_text() == "mine"
    export(silicium, Path("out.json"), force=True)
    assert json.loads(Path("out.json").read_bytes())["format"] >= 1
    Path("link.json").symlink_to(silicium.path)
    fer.backup(Path("other.csv"))
    for name, cause in [("link.json", "itself"), ("other.csv", "never replaces"), ("none/x.csv", "cannot be used")]:
        with pytest.raises(Refused, match=cause):
            export(silicium, Path(name), force=True)
    assert (silicium.check(), list(Path().glob(".*.part"))) == ([], [])


def test_the_commands(capsys):
    def run(line):
        code = main([*line.split(), "--json"])
        return json.loads(capsys.readouterr().out) if code == 0 else code

    Path("people.csv").write_text(PEOPLE, encoding="utf-8")
    run("new neon --rules silicium")
    preview = run("import neon people.csv --dry-run")
    assert (preview["applied"], run("show neon")["characters"]) == (False, [])
    assert run("import neon people.csv") == preview | {"applied": True}
    assert Path(run("export neon neon.json")["path"]).is_file()
    assert Path(run("restore copy neon.json")["path"]).name == "copy.sequelae"
    assert run("show copy") == run("show neon")
    refused = ["restore copy neon.json", "export neon neon.json", "export neon x.txt", "import neon neon.json"]
    assert [run(line) for line in refused] == [2] * 4
