"""Several real processes on one file."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from sequelae.campaign.campaign import Campaign
from tests.store.support import add, run_python, shoot, state

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the writers are forked, to share one start-up")

PRELUDE = """
import os, pathlib, signal, sys
from sequelae.campaign.actions import AddCharacter, Hit
from sequelae.campaign.campaign import Campaign
from sequelae.rules.questions import Answers

def opened():
    return Campaign.open(pathlib.Path(sys.argv[1]), author=str(os.getpid()))

def shoot(campaign, loss):
    hit = Hit(["Kira"], {"damage": loss + 2, "with": "firearm"}, location="trunk")
    return campaign.perform(hit, Answers({"damage": [1]}))
"""
EIGHT_WRITERS = """
opened().close()
gate, key = os.pipe()
for loss in (3, 4) * 4:
    if os.fork() == 0:
        os.close(key)
        with opened() as campaign:
            os.read(gate, 1)
            for _turn in range(5):
                shoot(campaign, loss)
        os._exit(0)
os.close(key)
sys.exit(any([os.wait()[1] for _child in range(8)]))
"""
# The rows of the second hit are written, and spill into the file, but its events are not.
KILLED_IN_MID_WRITE = """
from sequelae.store import journal, sqlite

def spilling(connection, prepared=sqlite.prepared):
    prepared(connection).execute("PRAGMA cache_spill = ON")
    return connection

sqlite.prepared = spilling

def die(connection, *_rest):
    connection.exec_driver_sql("PRAGMA cache_size = 1")
    connection.exec_driver_sql("UPDATE characters SET notes = hex(zeroblob(200000))")
    os.kill(os.getpid(), signal.SIGKILL)

campaign = opened()
shoot(campaign, 3)
journal.write_events = die
shoot(campaign, 4)
"""
ENDLESS_WRITER = """
campaign = opened()
while True:
    print(shoot(campaign, 1).action_id, flush=True)
"""


@contextmanager
def endless_writer(path):
    command = [sys.executable, "-c", PRELUDE + ENDLESS_WRITER, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
        try:
            yield writer
        finally:
            writer.kill()


def hits(campaign):
    return [entry for entry in campaign.views.journal() if entry.event.kind == "hit"]


def test_eight_writers_at_once_lose_nothing(silicium):
    add(silicium, points=500)
    version = silicium.version()
    assert silicium.version() == version
    run_python(PRELUDE + EIGHT_WRITERS, silicium.path)
    assert silicium.version() != version
    assert silicium.views.character("Kira").points == 500 - 4 * 5 * (3 + 4)
    assert (len(hits(silicium)), len({entry.author for entry in hits(silicium)})) == (40, 8)
    assert silicium.check() == []


def test_a_kill_in_mid_write_keeps_the_last_action_and_none_of_the_next(silicium):
    add(silicium, points=500)
    silicium.close()
    with pytest.raises(subprocess.CalledProcessError) as caught:
        run_python(PRELUDE + KILLED_IN_MID_WRITE, silicium.path)
    assert caught.value.returncode == -signal.SIGKILL
    assert silicium.path.with_name("neon.sequelae-journal").exists()
    assert silicium.path.stat().st_size > 400_000
    with Campaign.open(silicium.path) as campaign:
        kira = campaign.views.character("Kira")
        assert (kira.points, kira.notes, campaign.check()) == (497, "", [])


def test_backups_are_whole_beside_a_writer_and_killing_it_loses_nothing_confirmed(silicium, tmp_path):
    add(silicium, points=99_999)
    silicium.close()
    confirmed = []
    with endless_writer(silicium.path) as writer:
        for number in range(3):
            confirmed += [int(writer.stdout.readline()) for _hit in range(3)]
            with Campaign.open(silicium.path) as campaign:
                campaign.backup(tmp_path / f"backup {number}")
            with Campaign.open(tmp_path / f"backup {number}") as backup:
                assert backup.check() == []
                assert backup.views.character("Kira").points == 99_999 - len(hits(backup)) <= 99_999 - len(confirmed)
        writer.kill()
        confirmed += map(int, writer.stdout)
    with Campaign.open(silicium.path) as campaign:
        saved = [entry.action for entry in hits(campaign)]
        assert saved[: len(confirmed)] == confirmed
        assert campaign.views.character("Kira").points == 99_999 - len(saved)
        assert campaign.check() == []


def test_another_process_undoes_and_writes_accents_under_the_c_locale(silicium):
    add(silicium, "Éloïse d'Haëne")
    before = state(silicium)
    shoot(silicium, 8, "eloise")
    silicium.close()
    code = PRELUDE + "with opened() as campaign: print(ascii(campaign.undo().summary))"
    output = run_python(code, silicium.path, env=os.environ | {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0"})
    assert ascii("Éloïse d'Haëne")[1:-1] in output
    assert state(silicium) == before
