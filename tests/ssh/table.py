"""A real server on the loopback address, and the real OpenSSH client."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from tests.terminal import PATIENCE, Terminal

MAIN = "from sequelae.cli import main; raise SystemExit(main())"
RESTORED = (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l", b"\x1b[?2004l")


class Server(ExitStack):
    """`prelude` is Python that it runs first, and `guest_prelude` the same for each guest's process."""

    def __init__(self, campaign, keys, prelude="", guest_prelude="", options=()):
        super().__init__()
        if guest_prelude:
            guest = f"{guest_prelude}\nfrom sequelae.hosting.ssh.guest import main; main()"
            prelude += f"\nfrom sequelae.hosting.ssh import process; process.COMMAND[-2:] = ['-c', {guest!r}]"
        words = [sys.executable, "-c", f"{prelude}\n{MAIN}", "serve", campaign.path, "--port", "0", "--json"]
        words += options
        self.process = self.enter_context(subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        self.callback(self.process.kill)
        self.welcome = json.loads(self.process.stdout.readline() or self.process.stderr.read())
        self.port, self._keys = self.welcome["port"], keys

    def options(self, key):
        settings = {
            "Port": self.port,
            "IdentityFile": self._keys / key,
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "BatchMode": "yes",
            "UserKnownHostsFile": Path("known_hosts").absolute(),
            "GlobalKnownHostsFile": os.devnull,
            "StrictHostKeyChecking": "accept-new",
        }
        return ["-F", os.devnull, *(f"-o{name}={value}" for name, value in settings.items())]

    def ssh(self, user, *options, key=None):
        return ["ssh", *self.options(key or user), *options, f"{user}@127.0.0.1"]

    def connect(self, user, *options, **terminal):
        return self.enter_context(Terminal(self.ssh(user, *options), **terminal))

    def seat(self, user, *options, **terminal):
        guest = self.connect(user, *options, **terminal)
        guest.wait_for("Bastien")
        return guest

    def children(self):
        table = subprocess.run(["ps", "-A", "-o", "pid=", "-o", "ppid="], capture_output=True, text=True, check=True)
        return [
            int(pid) for pid, parent in map(str.split, table.stdout.splitlines()) if int(parent) == self.process.pid
        ]

    def stop(self, number=signal.SIGINT, seated=()):
        """What it has logged. It must end well, and leave no process behind."""
        children = self.children()
        self.process.send_signal(number)
        for guest in seated:
            assert_dismissed(guest, "closed the table")
        log = self.process.communicate(timeout=PATIENCE)[1].decode()
        assert (self.process.returncode, "Traceback" in log) == (0, False), log
        assert children
        assert [pid for pid in children if exists(pid)] == []
        return log


def exists(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def refused(command):
    """What a client that must fail says."""
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode != 0, done.stdout) == (True, "")
    return done.stderr


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def assert_dismissed(terminal, words):
    assert terminal.wait_for_exit() == 1
    last = terminal.output.rpartition(b"\x1b[?1049h")[2]
    assert [code for code in RESTORED if code not in last] == []
    assert words in last.rpartition(b"\x1b[?1049l")[2].decode()
