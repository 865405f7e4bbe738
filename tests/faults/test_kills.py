"""SIGKILL between an action's first row and its confirmation. KILLS=200 chooses how many of each kind."""

import os
import random
import signal
import time
from functools import partial
from uuid import uuid4

import pytest

from sequelae.campaign import Campaign, Requests, Viewer
from sequelae.campaign.actions import AddWeapon, Attack, EditCharacter, StrikeOut
from sequelae.store import recorder
from tests.store.support import dice, shoot

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the writers are forked, to share one start-up")

KILLS = int(os.environ.get("KILLS", "1"))
KILLS_A_FILE = 10
SPARE = 3
WRITING, CONFIRMED = b"w", b"c"


def hits(campaign):
    """Like the next two, it gives writes that each take one point from Kira."""
    while True:
        yield partial(shoot, campaign, 1)


def strikings(campaign):
    for entry in reversed(campaign.views.journal(limit=SPARE)):
        yield partial(campaign.perform, StrikeOut(entry.action))


def acceptances(campaign):
    requests = Requests(campaign)
    for request in requests.all():
        if request.open:
            yield partial(requests.accept, request.id, dice(attack=[50], damage=[1]))


def prepare(path, writes):
    """Actions to strike out, or requests to accept, for a writer that runs ahead of its kill."""
    with Campaign.open(path) as campaign:
        kira = campaign.views.character("Kira")
        if writes is strikings:
            for more in range(1, SPARE + 1):
                campaign.perform(EditCharacter("Kira", {"points": kira.max_points + more}))
        if writes is acceptances:
            if not kira.weapons:
                campaign.perform(EditCharacter("Kira", {"ct": 60}))
                campaign.perform(AddWeapon("Kira", "gun", {"damage": 3, "with": "firearm"}))
            with Campaign.open(path, author=uuid4().hex, viewer=Viewer(characters=frozenset({kira.id}))) as player:
                for number in range(SPARE):
                    Requests(player).propose(Attack(["Kira"], {}, "Kira", location="trunk", description=str(number)))


def write_until_killed(path, pipe, writes):
    record = recorder.record

    def announced(*arguments):
        os.write(pipe, WRITING)
        return record(*arguments)

    recorder.record = announced
    with Campaign.open(path) as campaign:
        for write in writes(campaign):
            write()
            os.write(pipe, CONFIRMED)
        signal.pause()


def kill_a_writer(path, share, writes):
    """Time its first write, and kill it that `share` of the way through its second. Returns all that it said."""
    ours, theirs = os.pipe()
    if (writer := os.fork()) == 0:
        try:
            os.close(ours)
            write_until_killed(path, theirs, writes)
        finally:
            os._exit(1)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as pipe:
        try:
            heard = [(pipe.read(1), time.monotonic()) for _signal in range(3)]
            time.sleep(share * (heard[1][1] - heard[0][1]))
        finally:
            os.kill(writer, signal.SIGKILL)
            status = os.waitpid(writer, 0)[1]
        assert os.waitstatus_to_exitcode(status) == -signal.SIGKILL
        return b"".join(word for word, _time in heard) + pipe.read()


@pytest.mark.parametrize("writes", [hits, strikings, acceptances])
@pytest.mark.parametrize("first", range(0, KILLS, KILLS_A_FILE))
def test_a_kill_in_mid_write_loses_no_confirmed_action(played, kira, first, writes):
    chance, unconfirmed = random.Random(first), []
    while len(unconfirmed) < min(KILLS_A_FILE, KILLS - first):
        prepare(played, writes)
        points = kira()
        said = kill_a_writer(played, chance.random(), writes)
        expected, points = points - said.count(CONFIRMED), kira()
        if said.endswith(WRITING):
            assert points in (expected, expected - 1)
            unconfirmed.append("absent" if points == expected else "whole")
        else:
            assert points == expected
    with Campaign.open(played) as campaign:
        done = [request for request in Requests(campaign).all(None) if request.state == "done"]
    assert writes is not acceptances or len(done) == 497 - points
    print("the interrupted actions were", *unconfirmed)
