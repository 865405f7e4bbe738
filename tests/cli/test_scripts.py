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
        ("add Bob \\", None),
        ("add Bob # a comment does not go on \\", ["add", "Bob"]),
    ],
)
def test_lines_are_split_as_in_a_shell(line, words):
    assert split(line) == words


def test_a_script_saved_on_windows_runs(cli):
    Path("s.txt").write_bytes("\ufeffnew --rules silicium\r\n\r\nadd Cœur \\\r\n endurance=3 points=5\r\nshow".encode())
    assert cli("run made s.txt --json").values[2]["characters"][0]["name"] == "Cœur"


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
