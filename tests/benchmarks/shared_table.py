"""The demo served on the loopback address, to the real OpenSSH client. Every guest is a GM, who is shown the most."""

import random
import select
import signal
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from sequelae.campaign.access.invitations import Invitations
from sequelae.campaign.campaign import Campaign
from tests.benchmarks.bench import DEMO_TABLE, Row, duration
from tests.benchmarks.screens import memory_row
from tests.benchmarks.stopwatch import DOWN, PATIENCE, UP, NotShown, Stopwatch
from tests.ssh.table import Server

GUESTS = [f"guest{number}" for number in range(8)]
KEYS_A_SECOND = 4
REST = 2
"""Seconds in which the server starts its next spare process, so that nothing is timed meanwhile."""
NAMES = ("Éloïse", "Razor", "Chrome hound", "Marlowe", "Doc Okoro")
TOUR = [(DOWN, f"╭─ {name}") for name in NAMES[1:]] + [(UP, f"╭─ {name}") for name in NAMES[-2::-1]]
"""Down the Table and up again: a late frame cannot pass for that of the next key."""


@contextmanager
def served(bench):
    keys = Path(tempfile.mkdtemp(dir=bench.folder))
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", keys / "key"], check=True)
    with Campaign.open(bench.demo()) as campaign:
        for guest in GUESTS:
            Invitations(campaign).invite(guest, (keys / "key.pub").read_text(), gm=True, characters=[])
    with Server(campaign, keys) as server:
        try:
            yield server
        finally:
            server.process.send_signal(signal.SIGINT)  # So that it ends its guests' processes.
            server.process.communicate(timeout=PATIENCE)


def _connect(server, guest):
    return Stopwatch(server.ssh(guest, key="key"))


def connect(bench):
    pairs = []
    with served(bench) as server:
        for turn in bench.turns(5):
            time.sleep(REST)
            with _connect(server, GUESTS[turn]) as client:
                paint = client.painted(DEMO_TABLE)
                client.listen(REST)
                pairs.append(bench.bare_start.beside(paint))
    yield bench.bare_start.row("SSH, connect to first frame", pairs, 1)


def _listen(clients, until):
    while (left := until - perf_counter()) > 0:
        ready = select.select([client.descriptor for client in clients], [], [], left)[0]
        for client in clients:
            if client.descriptor in ready:
                client.take(0)


def _delays(client, pressed):
    """From each key to the first frame that shows it, or a later key, to have been obeyed."""
    for frame in client.replay():
        shown = (place for place, (sent, sign) in enumerate(pressed) if sent < frame.at and client.shows(sign))
        obeyed = next(shown, -1) + 1
        yield from (frame.at - sent for sent, _sign in pressed[:obeyed])
        pressed = pressed[obeyed:]
    if pressed:
        raise NotShown(f"{len(pressed)} keys were never painted\n{client.text()}")


def _typing(clients, tours):
    """The delays of all their keys. Each falls somewhere in its quarter of a second, so that some collide."""
    chance, pressed, since = random.Random(1), {client: [] for client in clients}, perf_counter()
    plan = [
        ((turn + chance.uniform(0, 0.8)) / KEYS_A_SECOND, client, *move)
        for turn, move in enumerate(TOUR * tours)
        for client in clients
    ]
    for moment, client, key, sign in sorted(plan, key=lambda step: step[0]):
        _listen(clients, since + moment)
        pressed[client].append((perf_counter(), sign))
        client.send(key)
    _listen(clients, perf_counter() + 1)
    return [delay for client in clients for delay in _delays(client, pressed[client])]


def _slow_key(clients, tours):
    """The 95th percentile, after a warm-up."""
    _typing(clients, 1)
    return statistics.quantiles(_typing(clients, tours), n=20, method="inclusive")[-1]


def crowd(bench):
    clients = []
    with served(bench) as server:

        def seat(guests):
            for guest in guests:
                clients.append(server.enter_context(_connect(server, guest)))
                clients[-1].painted(DEMO_TABLE)
            _listen(clients, perf_counter() + REST)

        seat(GUESTS[:1])
        alone = _slow_key(clients, 1 if bench.quick else 6)
        seat(GUESTS[1:])
        together = _slow_key(clients, 1 if bench.quick else 3)
        heaviest = memory_row("memory, the heaviest SSH guest's process", *server.children())
    measure = f"{len(GUESTS)} SSH clients at {KEYS_A_SECOND} keys a second against one, 95th percentile"
    figure, ratio = f"{duration(together)} against {duration(alone)}", together / alone
    yield Row(measure, figure, f"{ratio:.2f}×", "at most 2×", ratio <= 2)
    yield heaviest
