"""The demo served on the loopback address, to the real OpenSSH client. Most guests are GMs, who are shown the most."""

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
from tests.benchmarks.stopwatch import DOWN, ENTER, PATIENCE, UP, NotShown, Stopwatch
from tests.ssh.table import Server

GUESTS = [f"guest{number}" for number in range(8)]
KEYS_A_SECOND = 4
HALF_A_SECOND = 0.5
REST = 2
"""Seconds in which the server starts its next spare process, so that nothing is timed meanwhile."""
NAMES = ("Éloïse", "Razor", "Chrome hound", "Marlowe", "Doc Okoro")
TOUR = [(DOWN, f"╭─ {name}") for name in NAMES[1:]] + [(UP, f"╭─ {name}") for name in NAMES[-2::-1]]
"""Down the Table and up again: a late frame cannot pass for that of the next key."""


@contextmanager
def served(bench, players=None):
    keys = Path(tempfile.mkdtemp(dir=bench.folder))
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", keys / "key"], check=True)
    with Campaign.open(bench.demo()) as campaign:
        for guest in GUESTS:
            own = [players[guest]] if guest in (players or ()) else []
            Invitations(campaign).invite(guest, (keys / "key.pub").read_text(), gm=not own, characters=own)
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
        for turn in bench.turns(3):
            time.sleep(REST)
            with _connect(server, GUESTS[turn]) as client:
                paint = client.painted(DEMO_TABLE)
                client.listen(REST)
                pairs.append(bench.bare_start.beside(paint))
    yield bench.bare_start.row("SSH, connect to first frame", pairs)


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
        alone = _slow_key(clients, 1 if bench.quick else 3)
        seat(GUESTS[1:])
        together = _slow_key(clients, 1)
        heaviest = memory_row("memory, the heaviest SSH guest's process", *server.children())
    measure = f"{len(GUESTS)} SSH clients at {KEYS_A_SECOND} keys a second against one, 95th percentile"
    figure, ratio = f"{duration(together)} against {duration(alone)}", together / alone
    yield Row(measure, figure, f"{ratio:.2f}×", "at most 2×", ratio <= 2)
    yield heaviest


def _relay(sender, keys, receiver, sign):
    """From a key on one screen to the frame that shows its effect on another."""
    _listen((sender, receiver), perf_counter() + 1)
    receiver.listen(0)
    if receiver.shows(sign):
        raise NotShown(f"{sign!r} was there too soon\n{receiver.text()}")
    sent = perf_counter()
    sender.send(keys)
    _listen((sender, receiver), sent + 1)  # A client whose output is not read sends nothing either.
    return receiver.painted(sign, sent).seconds


def requests(bench):
    """A player proposes rest, and the GM accepts."""
    asked, answered = [], []
    with served(bench, players={GUESTS[1]: "Marlowe"}) as server:
        gm, player = (server.enter_context(_connect(server, guest)) for guest in GUESTS[:2])
        for client in (gm, player):
            client.painted("Marlowe")
        for _turn in bench.turns(3):
            player.press("p", "Propose")
            asked.append(_relay(player, ENTER, gm, "Waiting for you"))
            answered.append(_relay(gm, "y", player, "· done"))
    for measure, times in (("a request, to the GM's screen", asked), ("its answer, to the player's screen", answered)):
        middle = statistics.median(times)
        yield Row(f"SSH, {measure}", duration(middle), "", "at most 500 ms", middle <= HALF_A_SECOND)
