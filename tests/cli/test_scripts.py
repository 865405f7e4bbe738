from pathlib import Path

import pytest

import sequelae
from sequelae.campaign.campaign import Campaign
from sequelae.cli.script import split


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("add Unit#7 # a robot's name", ["add", "Unit#7"]),
        ("  # it's all a comment", []),
        ("note '#1' \\#2 \"a # b\" ''", ["note", "#1", "#2", "a # b", ""]),
        ("add \"Éloïse d'Haëne\" name='a b'", ["add", "Éloïse d'Haëne", "name=a b"]),
        (r"import saves\x ..\..\é.csv C:\new\2.csv", ["import", r"saves\x", r"..\..\é.csv", r"C:\new\2.csv"]),
        (r'backup \\nas\share\x "\\nas\my games\x"', ["backup", r"\\nas\share\x", r"\\nas\my games\x"]),
        (r"note a\\b \\\\nas\\x My\ Games d\'Arc", ["note", r"a\b", r"\\nas\x", "My Games", "d'Arc"]),
        ('\u00a0note\u00a0"Quoi\u202f?"\u202f# rien', ["note", "Quoi\u202f?"]),
        ('note "“Non”, dit-il –fort"', ["note", "“Non”, dit-il –fort"]),
        ("add Bob \\", None),
        ("add Bob # a comment does not go on \\", ["add", "Bob"]),
    ],
)
def test_lines_are_split_as_in_a_shell(line, words):
    assert split(line) == words


SCRIPT = "new --rules silicium\n\n# Déjà blessé à la tête.\nadd Cœur \\ \n endurance=3 points=5\nshow"


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-8", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]
)
def test_a_script_runs_however_it_was_saved(cli, encoding, end):
    Path("s.txt").write_bytes(SCRIPT.replace("\n", end).encode(encoding))
    assert cli("run made s.txt --json").values[2]["characters"][0]["name"] == "Cœur"


def test_a_piped_script_may_have_a_bom_and_cr_line_ends(cli):
    piped = SCRIPT.replace("\n", "\r").encode("utf-8-sig")
    assert cli("run made - --json", piped).values[2]["characters"][0]["name"] == "Cœur"


def test_what_a_pasted_script_holds_unseen_is_ignored(cli):
    pasted = SCRIPT.replace("show", "\u200b\x1b[1mshow\x1b[0m").encode()
    assert cli("run made - --json", pasted).values[2]["characters"][0]["name"] == "Cœur"


def test_the_encoding_of_a_script_can_be_given(cli, neon):
    Path("s.txt").write_bytes("add Иван endurance=3 points=5".encode("cp1251"))
    assert "Иван" in cli("run neon s.txt --encoding cp1251").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"show nobody", "nobody"),
        (b"run other.txt", "“run”"),
        (b"play", "“play”"),
        (b"hit --help", "help"),
        (b"--version", "version"),
        (b"--json", "missing"),
        (b"new --rules silicium", "first"),
        (b"note d'Haene", "quote"),
        ("add “Bob” endurance=3 points=5".encode(), "word processor"),
        ("edit eloise name=«Bob»".encode(), "word processor"),
        ("hit eloise –damage 3".encode(), "word processor"),
        (b"note \xe9t\xe9", "UTF-8"),
        ("note x".encode("utf-16-le"), "UTF-8"),
        pytest.param(b"note " + b"x" * 100_000, "100000", id="too long"),
    ],
)
def test_a_script_stops_at_its_first_faulty_line(cli, neon, line, cause):
    result = cli("run neon - --json", b"# Start.\nadvance 1s\n" + line + b"\nadvance 1h\n")
    assert (result.code, len(result.out.splitlines())) == (2, 1)
    assert result.err.startswith("Line 3: ")
    assert cause in result.err
    assert cli("show neon --json").value["clock"] == 1


def test_options_on_a_line_hold_for_that_line_and_the_file_opens_once(cli, neon, monkeypatch):
    opened, open_file = [], Campaign.open
    monkeypatch.setattr(Campaign, "open", lambda path: opened.append(path) or open_file(path))
    result = cli("run neon -", "--json check\ncheck --lang fr\ncheck\nnote x --roll aid=3")
    assert [line[:10] for line in result.out.splitlines()] == ['{"ok": tru', "Le fichier", "The file i", "Note: x"]
    assert result.err.startswith("Line 4: Warning")
    assert len(opened) == 1


def test_the_python_interface(cli, neon, capsys):
    assert sequelae.__all__ == ["Refused", "__version__", "run"]
    assert sequelae.run("neon", "fall", "eloise", 3, "--location", "head", "--roll", "damage=1")["stopped"] is False
    assert capsys.readouterr() == ("", "")
    assert sequelae.run("neon", "show") == cli("show neon --json").value
    for words in (["show", "nobody"], ["play"], ["--help"], []):
        with pytest.raises(sequelae.Refused):
            sequelae.run("neon", *words)
