"""The real program, in a real pseudo-terminal."""

import sys

import pytest

from sequelae.campaign.campaign import Campaign
from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
SEQUELAE = [sys.executable, "-m", "sequelae"]


def test_a_first_run_under_lang_c_survives_stray_bytes_and_resumes(home):
    with Terminal(SEQUELAE, LANG="C", LC_ALL="C") as terminal:
        terminal.wait_for("Neon Rain")
        terminal.send("nWinter\r")
        terminal.wait_for("Add a player character")
        terminal.send(b"\xff")
        terminal.send("iÉloïse d'Haëne\t3\t7\r")
        terminal.wait_for("7/7")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    with Terminal([*SEQUELAE, "--lang", "fr"], LANG="C", LC_ALL="C") as terminal:
        terminal.wait_for("Éloïse d'Haëne")
        terminal.wait_for("indemne")
    with Campaign.open(home / "campaigns" / "Winter.sequelae") as campaign:
        assert campaign.views.character("eloise").name == "Éloïse d'Haëne"


CRASH = """
import sys
from sequelae.campaign.campaign import Campaign
from sequelae.cli import main

def explode(self, *arguments, **options):
    secret = "the butler " + "did it"
    raise RuntimeError

Campaign.undo = explode
sys.argv = ["sequelae", "play", sys.argv[1]]
main()
"""


def test_a_crash_shows_one_line_and_no_secret(street, home):
    with Terminal([sys.executable, "-c", CRASH, str(street.path)], size=(200, 24)) as terminal:
        terminal.wait_for("Éloïse")
        terminal.send("u")
        assert terminal.wait_for_exit() == 1
        assert b"crash.log" in terminal.output
        assert b"butler" not in terminal.output
    assert "RuntimeError" in (home / "crash.log").read_text(encoding="utf-8")
    assert (home / "crash.log").stat().st_mode & 0o077 == 0
