"""Bad input: exit 2, a message that names the cause, and nothing changed."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.cli.declared import COMMANDS

HIT = "hit neon eloise --damage 5 --with bow"
REFUSALS = {
    "hti neon": "hit",
    "--nope": "--nope",
    "show": "CAMPAIGN",
    "show nowhere": "nowhere",
    "show neon nobody": "Éloïse",
    "show neon eloise extra": "extra",
    "show neon --lang de": "--lang",
    "show neon --lang": "--lang",
    "show neon --json=yes": "--json",
    "show neon --session 9": "9",
    "show neon --session x": "--session",
    "show ~nobody-here/x.sequelae": "nobody-here",
    f"show {'x' * 5000}": "xxx",
    f"new {'x' * 5000} --rules silicium": "xxx",
    "new neon --rules silicium": "neon",
    "new other --rules chess": "fer-et-verbe",
    "new other": "--rules",
    "add neon Bob endurance 3": "endurance",
    "add neon Bob endurance=3 endurance=4 points=5": "endurance",
    "hit neon": "NAME",
    "hit neon eloise --damag 5": "--damage",
    "hit neon eloise --damage": "--damage",
    "hit neon eloise --damage many --with bow": "many",
    f"{HIT} --sever": "--sever",
    f"{HIT} --set colour=red": "--colour",
    f"{HIT} --set damage=3": "damage",
    f"{HIT} --roll damage=7": "7",
    f"{HIT} --roll luck=1": "luck",
    "wound neon eloise --location head --type blunt --grade light": "--gravity",
    "wound neon eloise --location head --type blunt --gravity 1 --stable --healed": "--healed",
    "fall neon eloise -3": "METRES",
    "advance neon 101y": "100",
    "armour neon eloise nonesuch": "--covers",
    "armour neon eloise coat --covers head --covers trunk --protection 1/1/1": "--covers",
    "gear neon remove eloise nonesuch": "vest",
    "catalogue neon edit katana damage=1": "catalogue",
    "complication neon set eloise 1": "--label",
    "fight neon": "start",
    "session neon begin": "start",
    "rules neon list nonesuch": "waking",
    "rules neon set waking.minutes=0": "waking.minutes",
    "rules neon set waking.minutes=[1,": "TOML",
    "rules neon set waking.minutes=2020-01-01": "waking.minutes",
    "rules neon reset nonesuch": "nonesuch",
    "log neon --limit 0": "--limit",
    "backup neon home": "home",
    "run neon missing.txt": "missing.txt",
    "run neon home": "home",
    "run nowhere -": "nowhere",
    "play neon": "terminal",
    "": "terminal",
    "--completion csh": "bash",
}


def test_refusals_name_their_cause_in_both_languages_and_change_nothing(cli, neon, home):
    before = cli("log neon --json").value, cli("show neon --json").value
    for line, cause in REFUSALS.items():
        english, french = cli(line), cli(f"--lang fr {line}")
        for result in (english, french):
            assert (result.code, result.out) == (2, ""), line
            assert cause in result.err, line
        assert english.err != french.err, line
    assert (cli("log neon --json").value, cli("show neon --json").value) == before
    assert [path.name for path in (home / "campaigns").iterdir()] == ["neon.sequelae"]


def test_check_fails_on_a_state_that_the_journal_does_not_explain(cli, neon, home):
    with closing(sqlite3.connect(home / "campaigns" / "neon.sequelae")) as file, file:
        file.execute("UPDATE characters SET points = 3")
    result = cli("check neon --json")
    assert result.code == 2
    assert '"ok": false' in result.out
    assert "faults" in result.err


def test_a_foreign_file_is_refused_untouched(cli):
    Path("notes.sequelae").write_text("hello")
    assert cli("show notes.sequelae").code == 2
    assert Path("notes.sequelae").read_text() == "hello"


def test_users_text_stays_text(cli, neon):
    for name in ("[b]Bob", "a[/]b", "{name}", "Cœur %s"):
        assert name in cli(["add", "neon", name, "endurance=3", "points=5"]).out
        assert name in cli("show neon").out
    nasty = "\x1b]0;title\x07\x9b2J\udcff"
    for words in (["note", "neon", nasty], [nasty], ["show", nasty + "/x"], ["show", "neon", f"--{nasty}"]):
        result = cli(words)
        assert (result.out + result.err).replace("\n", "").isprintable()
    assert cli(["new", "\x9b\x1b.sequelae", "--rules", "silicium", "--title", "T", "--json"]).out[:-1].isprintable()


@pytest.mark.parametrize(("language", "usage"), [("en", "Usage:"), ("fr", "Utilisation :")])
def test_every_command_has_help_that_fits_80_columns(cli, monkeypatch, language, usage):
    monkeypatch.setenv("COLUMNS", "80")
    for words in [(), ("session",), *((name, "x", *verb) for name, *verb in COMMANDS)]:
        result = cli([*words, "--help", "--lang", language])
        assert (result.code, result.out.startswith(usage)) == (0, True), words
        assert max(len(line) for line in result.out.splitlines() if line.startswith("  ")) <= 80
        assert ("Show this help" in result.out) == (language == "en")
