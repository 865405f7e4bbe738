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


FAILING_INPUT_THREAD = """
from textual.drivers.linux_driver import LinuxDriver
deliver = LinuxDriver.process_message
LinuxDriver.process_message = lambda self, event: 1 / 0 if getattr(event, "key", "") == "u" else deliver(self, event)
"""
FAILING_BACKGROUND_THREAD = """
import threading
from sequelae.campaign.campaign import Campaign
Campaign.undo = lambda *arguments: threading.Thread(target=lambda: 1 / 0).start() or Campaign.redo(*arguments)
"""


@pytest.mark.parametrize("prelude", [FAILING_INPUT_THREAD, FAILING_BACKGROUND_THREAD], ids=["input", "background"])
def test_a_thread_that_fails_is_a_crash_with_a_log(prelude, street, home):
    program = f"{prelude}\nfrom sequelae.cli import main\nmain()"
    with Terminal([sys.executable, "-c", program, "play", str(street.path)]) as terminal:
        terminal.wait_for("Éloïse")
        terminal.send("u")
        assert terminal.wait_for_exit() == 1
        assert b"Sequelae has crashed" in terminal.output
        assert b"ZeroDivisionError" not in terminal.output
    assert "ZeroDivisionError" in (home / "crash.log").read_text(encoding="utf-8")


def test_a_terminal_that_can_report_its_size_is_not_asked_to(street):
    with Terminal([*SEQUELAE, "play", str(street.path)]) as terminal:
        terminal.wait_for("Éloïse")
        terminal.send(b"\x1b[?2048;2$yN")
        terminal.wait_for("00:00:03")
        assert b"\x1b[?2048h" not in terminal.output
