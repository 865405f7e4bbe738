"""SIGKILL between an action's first row and its confirmation. KILLS=200 chooses how many."""

import os
import random
import signal
import time

import pytest

from sequelae.campaign.campaign import Campaign
from sequelae.store import recorder
from tests.store.support import shoot

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="the writers are forked, to share one start-up")

KILLS = int(os.environ.get("KILLS", "2"))
KILLS_A_FILE = 10
WRITING, CONFIRMED = b"w", b"c"


def hit_for_ever(path, pipe):
    record = recorder.record

    def announced(*arguments):
        os.write(pipe, WRITING)
        return record(*arguments)

    recorder.record = announced
    with Campaign.open(path) as campaign:
        while True:
            shoot(campaign, 1)
            os.write(pipe, CONFIRMED)


def kill_a_writer(path, share):
    """Time its first write, and kill it that `share` of the way through its second. Returns all that it said."""
    ours, theirs = os.pipe()
    if (writer := os.fork()) == 0:
        try:
            os.close(ours)
            hit_for_ever(path, theirs)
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


@pytest.mark.parametrize("first", range(0, KILLS, KILLS_A_FILE))
def test_a_kill_in_mid_write_loses_no_confirmed_action(played, kira, first):
    chance, points, unconfirmed = random.Random(first), kira(), []
    while len(unconfirmed) < min(KILLS_A_FILE, KILLS - first):
        said = kill_a_writer(played, chance.random())
        expected, points = points - said.count(CONFIRMED), kira()
        if said.endswith(WRITING):
            assert points in (expected, expected - 1)
            unconfirmed.append("absent" if points == expected else "whole")
        else:
            assert points == expected
    print("the interrupted actions were", *unconfirmed)
