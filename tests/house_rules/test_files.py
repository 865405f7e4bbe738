"""`rules export` and `rules import`."""

import tomllib
from pathlib import Path

import pytest

from sequelae.campaign import actions as a
from sequelae.errors import Refused
from sequelae.exchange.rule_files import from_toml, to_toml
from sequelae.i18n import speaking
from tests.support import changed_rules

FILE = Path("rules.toml")
FAULTS = [
    ("[locations]\nhead = [1, 9]", "locations: a roll of 10 must give exactly one location"),
    ("[locations]\nhead = [-5, 10]", "locations.head: it must be a lowest and a highest roll"),
    ("[locations]\nhead = [1]", "locations.head: it must be written like [1, 10]"),
    ("[waking]\ndice = '2x6'", "waking.dice: “2x6” is not dice"),
    ("[waking]\ndice = 6", "waking.dice: “6” is not dice"),
    ("[waking]\ndice = true", 'waking.dice: it must be written like "d6"'),
    ("[waking]\ndise = 'd6'", "waking.dise: there is no such key"),
    ("[hit]\nburst = 2.0", "hit.burst: it must be a whole number"),
    ("[hit]\nburst = nan", "hit.burst: it must be a whole number"),
    ("[hit]\nburst = 2020-01-01", "hit.burst: it must be a whole number"),
    ("[armour]\nonly_best_counts = 0", "armour.only_best_counts: it must be true or false"),
    ("[gravity.4]\ndeath = 101", "gravity.4.death: it must be at most 100"),
    ("[origins]\nwaking = 'printed'", "origins.waking: there is no such key"),
    ("[sequelae.new]\ntypes = ['fire']", "sequelae.new.name: it is missing"),
    ("[sequelae.limp]\ntypes = ['sonic']", "sequelae.limp.types.0: “sonic” is not one of"),
    ("[sequelae.custom]\ntypes = []", "sequelae.custom.types: “custom” is kept"),
    ("[effects]\nlimb = { dex = -5 }", "effects.limb: there is no such sequela"),
    ("[effects]\nlimp = { endurance = -1 }", "effects.limp.endurance: wounds depend on it"),
    ("[catalogue.weapons.knife.options]\ndamage = -1", "catalogue.weapons.knife.options: Damage takes"),
    ("game = 'fer-et-verbe'", "game: the file is for “fer-et-verbe”"),
    ("complete = 'yes'", "complete: it must be true or false"),
    ("", "holds no rule"),
    ("burst: 3", "is not valid TOML: Expected '=' after a key in a key/value pair (at line 1"),
    ("a = " + "[" * 5000, "is not valid TOML"),
    ("a = " + "9" * 5000, "is not valid TOML"),
    ("a." * 50 + "b = 1", "a.a.a.a.a.a.a.a.a: it has the wrong form"),
    ("a." * 50_000 + "b = 1", "it has the wrong form"),
    (b"\0\1\2" * 9, "is not text"),
    ("#" * 1_000_001, "is too large"),
]


def load(campaign, content):
    FILE.write_bytes(content.encode() if isinstance(content, str) else content)
    return campaign.perform(from_toml(campaign, FILE))


def test_a_faulty_file_is_refused_with_the_key_and_the_cause(silicium):
    for content, message in FAULTS:
        with pytest.raises(Refused) as refusal:
            load(silicium, content)
        assert message in str(refusal.value)
    assert len(silicium.views.journal()) == 1


@pytest.mark.parametrize("everything", [False, True])
def test_an_export_brings_back_exactly_the_same_changes(silicium, fer, everything):
    common = {"waking.dice": "2d6", "sequelae.limp.name.fr": 'démarche "de canard" \\', "effects.limp.Tir à l'arc": -2}
    for campaign, own in ((silicium, {"gravity.3.delay": "2h"}), (fer, {"grades.moderate.enabled": True})):
        campaign.perform(a.ChangeRules(common | own))
        with speaking("fr"):
            text = to_toml(campaign.views, everything=everything)
        campaign.undo()
        load(campaign, "\ufeff" + text.replace("\n", "\r\n"))
        assert changed_rules(campaign) == common | own


def test_an_import_replaces_the_changes_as_one_undo_step(silicium):
    silicium.perform(a.ChangeRules({"hit.burst": 3}))
    load(silicium, "[waking]\ndice = 'd8'\nminutes = 5")
    assert changed_rules(silicium) == {"waking.dice": "d8", "waking.minutes": 5}
    silicium.undo()
    assert changed_rules(silicium) == {"hit.burst": 3}


def test_an_entry_deleted_from_a_complete_file_is_no_longer_drawn(silicium):
    text = to_toml(silicium.views, everything=True)
    sections = [section for section in text.split("\n\n") if not section.startswith("[complications.infection")]
    load(silicium, "\n\n".join(sections))
    assert changed_rules(silicium) == {"complications.infection.types": []}


def test_the_commands_replace_a_file_only_when_told_and_a_campaign_never(cli, neon):
    FILE.write_text("precious")
    cli("rules neon set hit.burst=4")
    refused = cli("rules neon export rules.toml")
    assert (refused.code, "--force" in refused.err, FILE.read_text()) == (2, True, "precious")
    assert cli("rules neon export rules.toml --force").code == 0
    assert tomllib.loads(FILE.read_text()) == {"game": "silicium", "hit": {"burst": 4}}

    other = cli("new ./other.sequelae --rules silicium --json").value["path"]
    for name in ("neon", other):
        assert cli(["rules", name, "export", other, "--force"]).code == 2
    assert "hit.burst  2 → 4" in cli(["rules", other, "import", "rules.toml"]).out
    for line in ("export no/such/folder.toml", "export . --force", "import missing.toml", "import ."):
        assert cli(f"rules neon {line}").code == 2


def test_the_example_in_the_manual_is_accepted(silicium):
    manual = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    load(silicium, manual.partition("```toml")[2].partition("```")[0])
    assert changed_rules(silicium)["effects.glitching-hand.dex"] == -10


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_however_notepad_saved_it(silicium, encoding):
    load(silicium, "# Règles de la soirée\r\n[calendar]\r\nstart = 2087-03-14".encode(encoding))
    assert changed_rules(silicium) == {"calendar.start": "2087-03-14"}


def test_a_file_pasted_from_a_page_is_read(silicium):
    load(silicium, 'game\xa0= "Silicium"\r[gravity.4]\r\xa0\xa0death\xa0=\xa030')
    assert changed_rules(silicium) == {"gravity.4.death": 30}


def test_the_calendar_takes_a_bare_toml_date(silicium):
    load(silicium, "[calendar]\nstart = 2087-03-14")
    assert changed_rules(silicium) == {"calendar.start": "2087-03-14"}
