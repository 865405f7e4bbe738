"""The shared table, through the real OpenSSH client. Each test plays several scenes, as a server is slow to start."""

import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from sequelae.campaign import actions
from sequelae.campaign.access.invitations import Invitations
from sequelae.hosting import limits
from sequelae.tui.settings import Settings
from tests.ssh.conftest import SECRET, fingerprint
from tests.ssh.table import Server, assert_dismissed, eventually, exists, refused
from tests.support import play
from tests.terminal import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")


def test_a_gm_and_two_players_go_through_a_fight(party, keys, cli, home):
    with Server(party, keys) as server:
        gm = server.seat("gm", size=(120, 36), TERM="xterm-direct")
        ana = server.seat("ana", "-oSendEnv=SEQUELAE_LANG", SEQUELAE_LANG="fr")
        ben = server.seat("ben", TERM="xterm")
        everyone = (gm, ana, ben)
        gm.wait_for(SECRET)
        ana.wait_for("indemne")
        ben.wait_for("unhurt")
        assert fingerprint("known_hosts") == server.welcome["fingerprint"]
        assert [(b"38;2;" in guest.output, b"38;5;" in guest.output) for guest in everyone] == [
            (True, False),
            (False, True),
            (False, False),
        ]
        eventually(lambda: Invitations(party).connected() == {"gm", "ana", "ben"})

        play(party, actions.StartFight())
        gm.wait_for("round 1")
        gm.send("N")
        ben.wait_for("round 2")
        gm.send(b"\xffmHalf a")
        gm.wait_for("Half a")
        # 10 - (Endurance 3 + vest 5) + d6 2 = 4 of her 7 points.
        hit = actions.Hit(["Éloïse"], {"damage": 10, "with": "firearm"})
        play(party, hit, "location=47", "damage=2")
        ana.wait_for("3/7")
        gm.wait_for("3/7")
        gm.send(" warning\r")
        for guest in everyone:
            guest.wait_for("Half a warning")
        assert party.views.latest(1)[0].author == "gm"

        play(party, actions.EndFight())  # In a fight, changing armour is a request.
        eventually(lambda: ben.read(0.1) and "round 2" not in ben.text().splitlines()[0])
        ben.send("seOwes Noor\x13:test a skill\r\rA t")
        ana.wait_for("un jet de CC")
        gm.wait_for("Bastien takes off")
        bastien = party.views.character("Bastien")
        assert (bastien.notes, bastien.armour[0].worn) == ("Owes Noor", False)
        done = [(entry.event.kind, entry.author) for entry in party.views.journal(limit=3)]
        assert done == [("edited", "ben"), ("test", "ben"), ("armour", "ben")]

        gm.resize((200, 50))
        eventually(lambda: gm.read(0.1) and "Help" in gm.text().splitlines()[49])
        ana.send(":theme\r")
        invitations = Invitations(party)
        eventually(lambda: not Settings.load(invitations.settings_path(invitations.find("ana"))).dark)
        assert Settings.load(invitations.settings_path(invitations.find("ben"))).dark
        assert not (home / "settings.json").exists()

        assert cli(["revoke", str(party.path), "ben"]).code == 0
        assert_dismissed(ben, "withdrawn your invitation")
        assert "Permission denied (publickey)" in refused(server.ssh("ben"))
        assert cli(["invite", str(party.path), "ana", "--character", "noor"]).code == 0
        assert_dismissed(ana, "a modifié votre invitation")
        assert SECRET.encode() not in ana.output + ben.output

        assert "ana has joined from 127.0.0.1" in server.stop(seated=[gm])
    assert Invitations(party).servers.running() == []
    assert party.check() == []


def test_there_is_no_way_in_without_the_key_and_no_way_out_to_the_host(party, keys, cli, home):
    with Server(party, keys) as server, socket.create_server(("127.0.0.1", 0)) as bait:
        assert server.welcome["host"] == "127.0.0.1"
        for user, key in (("gm", "stranger"), ("gm", "ana"), ("nobody", "gm"), ("../guests/gm", "gm")):
            assert "Permission denied (publickey)" in refused(server.ssh(user, key=key))
        for terminal in ("-T", "-tt"):
            assert "runs no command" in refused([*server.ssh("gm", terminal), "touch", str(Path("made").absolute())])
        assert not Path("made").exists()
        assert "ssh -t" in refused(server.ssh("gm"))
        x11 = server.ssh("gm", "-Y", "-oXAuthLocation=none")
        assert "X11 forwarding request failed" in refused(["env", "DISPLAY=:99", *x11])
        assert "subsystem request failed" in refused(["sftp", *server.options("gm"), "gm@127.0.0.1"])

        target = f"127.0.0.1:{bait.getsockname()[1]}"
        assert "open failed" in refused(server.ssh("gm", "-W", target))
        for listener in ("127.0.0.1:0", Path("socket").absolute()):
            reverse = server.ssh("gm", "-N", "-oExitOnForwardFailure=yes", "-R", f"{listener}:{target}")
            assert "forwarding failed" in refused(reverse)
        assert select.select([bait], [], [], 0)[0] == []

        busy = cli(["serve", str(party.path), "--port", str(server.port)])
        assert (busy.code, f"Port {server.port} is already in use" in busy.err) == (2, True)
        assert [path for path in (home / "ssh", home / "ssh/host_key") if path.stat().st_mode & 0o077] == []
        assert server.stop() == ""


def test_a_dropped_frozen_or_flooding_client_troubles_nobody_else(party, keys):
    prelude = "from sequelae.hosting import limits; limits.KEEPALIVE_SECONDS = 1; limits.MISSED_KEEPALIVES = 2"
    with Server(party, keys, prelude) as server:
        (first,) = server.children()
        gm = server.seat("gm")
        gm.send("mConfirmed\rmUnfinished")
        gm.wait_for("Unfinished")
        gm.process.kill()
        eventually(lambda: not exists(first))
        assert "Confirmed" in party.views.latest(1)[0].text

        (second,) = server.children()
        ana = server.seat("ana")
        earlier = server.children()
        gm = server.seat("gm")
        gm.wait_for("Confirmed")
        os.kill(ana.process.pid, signal.SIGSTOP)
        gm.send("N")
        gm.wait_for("00:00:03")
        eventually(lambda: gm.read(0.1) and not exists(second))

        (third,) = set(server.children()) - set(earlier)
        ben = server.seat("ben")
        os.kill(third, signal.SIGSTOP)
        os.set_blocking(ben.descriptor, False)
        while b"too much" not in ben.output and ben.read(0):
            if select.select([], [ben.descriptor], [], 0.1)[1]:
                with suppress(OSError):
                    ben.send(b"=" * 4096)
        assert b"too much at once" in ben.output
        eventually(lambda: not exists(third))
        gm.send("N")
        gm.wait_for("00:00:06")
        gm.send("q")
        assert gm.wait_for_exit() == 0
        server.stop()


CRASH = f"""
from sequelae.tui.shell import Shell

def explode(self, *ignored):
    secret = {SECRET!r}
    raise RuntimeError(secret)

Shell.open_help.__code__ = explode.__code__
"""


def test_a_crash_or_a_file_error_shows_no_secret_and_no_path(party, keys, home, tmp_path):
    with Server(party, keys, guest_prelude=CRASH) as server:
        ana, gm = server.seat("ana"), server.seat("gm")
        ana.send("?")
        assert_dismissed(ana, "Sequelae has crashed")
        assert SECRET in (home / "crash.log").read_text(encoding="utf-8")
        gm.send("Ln")
        gm.wait_for("00:00:03")

        party.path.rename(tmp_path / "moved")
        ben = server.connect("ben")
        assert ben.wait_for_exit() == 2
        assert b"There is no campaign at neon.sequelae" in ben.output
        for word in (SECRET, str(tmp_path), "crash.log", "Traceback", ".py"):
            assert word.encode() not in ana.output + ben.output
        assert "The app of ana has crashed" in server.stop(signal.SIGTERM, [gm])


def test_the_server_says_once_where_it_has_rescued_a_lost_file(party, keys):
    with Server(party, keys) as server:
        party.close()
        party.path.unlink()
        told = server.process.stderr.readline().decode()
        assert "deleted" not in server.stop()
    (rescued,) = party.path.parent.glob("*.backups/*")
    assert ("moved, renamed or deleted" in told, str(rescued) in told) == (True, True)


def test_the_limits_are_refused_in_words(party, keys):
    prelude = "from sequelae.hosting import limits; limits.SEATS = 1; limits.LOGGING_IN = 2; limits.LOGIN_SECONDS = 3"
    under_nohup = "import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)"
    with Server(party, keys, f"{prelude}; {under_nohup}") as server:
        first = server.seat("ana")
        assert "The table is full" in refused(["env", "TERM=xterm", *server.ssh("ben", "-tt")])
        again = server.seat("ana", "-oSetEnv=NO_COLOR=1")
        assert_dismissed(first, "connected from somewhere else")

        idle = server.enter_context(subprocess.Popen(server.ssh("ben", "-N"), stderr=subprocess.PIPE, text=True))
        assert "The time to log in has run out" in idle.communicate(timeout=PATIENCE)[1]
        silent = [server.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE)) for _ in "abc"]
        assert b"Too many people" in silent[0].makefile("rb").read()

        children = server.children()
        server.process.kill()
        again.wait_for_exit()
        states = ["ps", "-o", "stat=", "-p", ",".join(map(str, children))]
        eventually(lambda: not subprocess.run(states, capture_output=True, text=True).stdout.strip("Zs+ \n"))
    assert Invitations(party).servers.running() == []


def test_everyone_within_our_limit_may_begin_to_log_in_and_nothing_offered_uses_sha1(party, keys):
    with Server(party, keys) as server:
        for _connection in range(limits.LOGGING_IN - 1):
            waiting = server.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))
            assert waiting.recv(100).startswith(b"SSH-2.0-Sequelae")
        log = refused(server.ssh("gm", "-vv", key="stranger"))
        proposal = log.partition("peer server KEXINIT proposal")[2].partition("first_kex_follows")[0]
        assert "curve25519-sha256" in proposal
        assert "hmac-sha2-256" in proposal
        assert "sha1" not in proposal


def test_a_guests_terminal_cannot_report_a_size_of_its_own(party, keys):
    with Server(party, keys) as server:
        gm = server.seat("gm")
        can_report = b"\x1b[?2048;2$y"
        no_pixels = b"\x1b[48;300;600;0;0t"
        mouse_move = b"\x1b[<35;10;5M"
        gm.send(can_report + no_pixels + mouse_move + b"N")
        gm.wait_for("00:00:03")
        assert "Help" in gm.text().splitlines()[23]
        assert b"\x1b[?2048h" not in gm.output
        server.stop(seated=[gm])
