"""What only a real process shows, and the ways in from a shell."""

import io
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from sequelae import __version__, i18n
from sequelae.cli.output import terminal
from sequelae.cli.output.reply import Line, Reply

SEQUELAE = [sys.executable, "-m", "sequelae"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_only_the_app_needs_textual_and_only_the_server_needs_asyncssh(neon):
    program = """
import sys
from sequelae.cli import main
assert [main(words) for words in (["--version"], ["show", "neon"], ["advance", "neon", "1d"])] == [0, 0, 0]
assert not {"textual", "asyncssh"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert f"sequelae {__version__}\n" in done.stdout


def test_accents_survive_an_ascii_locale(cli, neon):
    environment = os.environ | {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    words = ["add", "neon", "Éloïse d'Haëne", "endurance=3", "points=5"]
    done = subprocess.run(SEQUELAE + words, capture_output=True, env=environment)
    assert "Éloïse d'Haëne".encode() in done.stdout
    assert cli("show neon haene --json").value["name"] == "Éloïse d'Haëne"


def test_redirected_output_is_utf_8_whatever_the_code_page(monkeypatch):
    file = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr("sys.stdout", file)
    terminal.prepare()
    terminal.deliver(Reply(lines=[Line("Éloïse ▲")]))
    assert file.buffer.getvalue() == "Éloïse ▲\n".encode()


def test_a_closed_pipe_is_quiet():
    with subprocess.Popen([*SEQUELAE, "--help"], **PIPES) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_the_output_is_one_message():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*SEQUELAE, "--version"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "could not be written" in done.stderr


def test_a_script_answers_line_by_line_and_ctrl_c_is_quiet(neon):
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job inherits it ignored.

    with subprocess.Popen([*SEQUELAE, "run", "neon", "-", "--json"], **PIPES, preexec_fn=heed_ctrl_c) as process:
        process.stdin.write(b"check\n")
        process.stdin.flush()
        assert process.stdout.readline() == b'{"ok": true, "faults": []}\n'
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sequelae wo", ["wound"]),
        ("sequelae show ", ["neon"]),
        ("sequelae hit neon ", ["Éloïse"]),
        ("sequelae hit neon x --bu", ["--burst"]),
        ("sequelae hit neon x --location left-a", ["left-arm"]),
        ("sequelae hit neon x --sever", []),
        ("sequelae hit nowhere x --sever", ["--sever"]),
        ("sequelae do neon ", []),
        ("sequelae do neon rest x --di", []),
        ("sequelae session neon e", ["end", "edit"]),
        ("sequelae sequela neon add ", ["Éloïse"]),
    ],
)
def test_the_shell_completes(cli, neon, monkeypatch, typed, offered):
    monkeypatch.setenv("_SEQUELAE_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", typed)
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ")))
    assert cli("").out.split() == offered


@pytest.mark.parametrize(
    ("typed", "offered"), [("Zo", r"Zoé\ d\'Arc\ \$1"), ('"Zo', r"Zoé d'Arc \$1"), ("'Zo", r"Zoé d'\''Arc $1")]
)
def test_bash_gets_a_name_as_one_word(cli, neon, monkeypatch, typed, offered):
    assert cli(["copy", "neon", "eloise", "Zoé d'Arc $1"]).code == 0
    monkeypatch.setenv("_SEQUELAE_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"sequelae\nshow\nneon\n{typed}")
    monkeypatch.setenv("COMP_CWORD", "3")
    assert cli("").out == f"{offered}\n"


@pytest.mark.parametrize("typed", ["Zo", "Zoé\\ ", "\"Zoé d'", "Zoé\\ d\\'A"])
def test_zsh_gets_a_name_as_it_is(cli, neon, monkeypatch, typed):
    assert cli(["copy", "neon", "eloise", "Zoé d'Arc: $1"]).code == 0
    monkeypatch.setenv("_SEQUELAE_COMPLETE", "zsh_complete")
    monkeypatch.setenv("COMP_LINE", f"sequelae show neon {typed}")
    assert shlex.split(cli("").out) == ["compadd", "--", "Zoé d'Arc: $1"]


def test_fish_gets_a_name_as_it_is(cli, neon, monkeypatch):
    assert cli(["copy", "neon", "eloise", "Zoé d'Arc, $1"]).code == 0
    monkeypatch.setenv("_SEQUELAE_COMPLETE", "fish_complete")
    monkeypatch.setenv("COMP_LINE", "sequelae show neon Zoé\\ ")
    assert cli("").out == "Zoé d'Arc, $1\n"


@pytest.mark.parametrize(
    ("shell", "name"), [("bash", "bash"), ("zsh", "zsh"), ("fish", "fish"), ("pwsh", "powershell")]
)
def test_the_completion_script_calls_back(cli, shell, name):
    script = cli(f"--completion {shell}").out
    assert "_SEQUELAE_COMPLETE" in script
    assert f"{name}_complete" in script


def test_the_app_gets_its_campaign_its_demos_and_its_language(cli, neon, home, monkeypatch):
    calls = []

    def run(path, demos):
        calls.append((path, demos[0].title, i18n.language()))

    monkeypatch.setattr("sequelae.tui.run", run)
    monkeypatch.setattr("sequelae.cli.output.terminal.is_interactive", lambda: True)
    assert [cli("play neon").code, cli("--lang fr").code] == [0, 0]
    assert calls == [(home / "campaigns" / "neon.sequelae", "Neon Rain", "en"), (None, "Pluie de néon", "fr")]


class Screen(io.StringIO):
    """Standard output, when it is a terminal."""

    def isatty(self):
        return True

    def fileno(self):
        return 1


@pytest.mark.parametrize(
    ("environment", "written"),
    [
        ({"TERM": "xterm"}, "\x1b[1;31m[b]Kira dies\x1b[0m\n"),
        ({"TERM": "xterm", "NO_COLOR": "1"}, "[b]Kira dies\n"),
        ({"TERM": "dumb"}, "[b]Kira dies\n"),
    ],
)
def test_a_terminal_gets_colour_unless_it_wants_none(environment, written, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("sys.stdout", screen := Screen())
    terminal.deliver(Reply(lines=[Line("[b]Kira dies", style="grave")]))
    assert screen.getvalue() == written


def test_the_classic_console_of_windows_gets_no_escape_sequence(monkeypatch):
    windows = Mock()
    for module in ("rich._win32_console", "rich._windows_renderer"):
        monkeypatch.setitem(sys.modules, module, windows)
    monkeypatch.setattr("rich.console.WINDOWS", True)
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("sys.stdout", screen := Screen())
    terminal.deliver(Reply(lines=[Line("Kira dies", style="grave")]))
    drawn = windows.legacy_windows_render.call_args.args[0][0]
    assert (drawn.text, str(drawn.style)) == ("Kira dies", "bold red")
    assert screen.getvalue() == ""
