"""Files as people handle them: copied, moved, replaced or deleted, while open or after any kind of ending."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from sequelae.campaign.actions import WriteNote
from sequelae.campaign.campaign import Campaign
from sequelae.errors import Refused
from sequelae.store import recorder, safety_copy
from tests.faults.conftest import points
from tests.faults.test_disks import running
from tests.store.support import shoot
from tests.terminal import Terminal

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows lets nobody move an open file")


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def played_elsewhere(path, loss):
    """A copy that has been played on, and has grown."""
    laptop = Path(shutil.copy(path, "laptop.sequelae"))
    with Campaign.open(laptop) as campaign:
        shoot(campaign, loss)
        campaign.perform(WriteNote("rain " * 3000))
    return laptop


def killed_after_a_hit(path):
    if (child := os.fork()) == 0:
        try:
            shoot(Campaign.open(path), 7)
        finally:
            os.kill(os.getpid(), signal.SIGKILL)
    os.waitpid(child, 0)


def test_after_a_kill_the_file_alone_can_travel_and_come_back(played):
    killed_after_a_hit(played)
    shutil.copy(played_elsewhere(played, 10), played)
    assert points(played) == 497 - 7 - 10
    assert names(played.parent) == ["neon.sequelae"]


LOSSES = {
    "renamed": (lambda path, _other: path.rename(path.with_name("new name")), "moved, renamed or deleted"),
    "deleted": (lambda path, _other: path.unlink(), "moved, renamed or deleted"),
    "replaced": (lambda path, other: other.replace(path), "replaced by another file"),
    "written over": (lambda path, other: shutil.copy(other, path), "written over.* A copy with every action"),
}


@pytest.mark.parametrize(("lose", "cause"), LOSSES.values(), ids=LOSSES)
def test_an_action_on_a_file_that_is_lost_is_refused_and_a_copy_is_made(played, lose, cause):
    laptop = played_elsewhere(played, 10)
    with Campaign.open(played) as campaign:
        campaign.keep_spare()
        shoot(campaign, 7)
        lose(played, laptop)
        if cause.startswith("replaced"):  # The newcomer is opened before the first program has noticed.
            assert points(played) == 487
        for attempt in (lambda: shoot(campaign, 1), campaign.undo, campaign.seal):
            with pytest.raises(Refused, match=cause) as refusal:
                attempt()
        assert (campaign.read_only, campaign.views.character("Kira").points) == (True, 490)
        campaign.backup(Path("mine.sequelae"))
    (rescued,) = played.parent.glob("*.backups/*")
    assert str(rescued) in str(refusal.value)
    assert (points(rescued), points(Path("mine.sequelae"))) == (490, 490)
    assert not played.exists() or points(played) == 487


@pytest.mark.parametrize("loss", LOSSES)
def test_quitting_just_after_the_file_is_lost_leaves_a_copy(played, loss):
    laptop = played_elsewhere(played, 10)
    with Campaign.open(played) as campaign:
        campaign.keep_spare()
        shoot(campaign, 7)
        LOSSES[loss][0](played, laptop)
    assert [points(path) for path in played.parent.glob("*.backups/*")] == [490]
    assert not played.exists() or points(played) == 487


def test_the_app_tells_of_a_lost_file_and_copies_it_before_any_key(played):
    with Terminal([sys.executable, "-m", "sequelae", "play", played]) as terminal:
        terminal.wait_for("497/500")
        played.unlink()
        terminal.wait_for("moved, renamed or deleted")
        terminal.process.kill()
    assert [points(path) for path in played.parent.glob("*.backups/*")] == [497]


async def test_the_app_shows_the_whole_of_a_long_path_to_the_rescue_copy(played):
    folder = played.parent / ("Campagnes de la table du jeudi soir " * 4).strip()
    folder.mkdir()
    played = played.rename(folder / played.name)
    async with running(played) as gm:
        await gm.pilot.resize_terminal(80, 24)
        played.unlink()
        await gm.press("u")
        (rescued,) = folder.glob("*.backups/*")
        assert "".join(str(rescued).split()) in "".join((await gm.text()).split())


def test_a_file_that_is_renamed_then_played_then_renamed_back_is_played_on(played):
    with Campaign.open(played) as campaign:
        shoot(campaign, 7)
        away = played.rename(played.with_name("away.sequelae"))
        subprocess.run([sys.executable, "-m", "sequelae", "undo", away], check=True, capture_output=True)
        away.rename(played)
        shoot(campaign, 1)
    assert points(played) == 496


def test_a_smaller_file_that_is_copied_over_an_unplayed_one_is_noticed(played):
    larger = played_elsewhere(played, 10)
    with Campaign.open(larger) as campaign:
        campaign.keep_spare()
        shutil.copy(played, larger)
        with pytest.raises(Refused, match=r"written over.* A copy with every action"):
            shoot(campaign, 1)
    assert larger.read_bytes() == played.read_bytes()
    assert [points(path) for path in larger.parent.glob("*.backups/*")] == [487]


def test_a_copy_with_as_many_writes_and_the_same_date_is_noticed(played):
    laptop = Path(shutil.copy(played, "laptop.sequelae"))
    with Campaign.open(laptop) as campaign:
        shoot(campaign, 10)
    with Campaign.open(played) as campaign:
        shoot(campaign, 7)
        campaign.version()
        shutil.copystat(played, laptop)
        shutil.copy2(laptop, played)
        with pytest.raises(Refused, match="written over"):
            shoot(campaign, 1)
    assert points(played) == 487


def test_a_file_that_is_written_over_just_after_another_programs_action_is_noticed(played):
    laptop = played_elsewhere(played, 10)
    with Campaign.open(played) as campaign:
        shoot(campaign, 7)
        with Campaign.open(played) as other:
            shoot(other, 2)
        shutil.copy(laptop, played)
        with pytest.raises(Refused, match="written over"):
            shoot(campaign, 1)


def test_a_file_that_is_written_over_is_left_as_it_was_put(played):
    laptop = played_elsewhere(played, 10)
    with Campaign.open(played) as campaign:
        shoot(campaign, 7)
        shutil.copy(laptop, played)
        for attempt in (lambda: shoot(campaign, 1), lambda: campaign.backup(Path("mine.sequelae"))):
            with pytest.raises(Refused, match="written over"):
                attempt()
    assert played.read_bytes() == laptop.read_bytes()
    assert points(played) == 487


def test_the_spare_follows_what_other_programs_do(played, monkeypatch):
    monkeypatch.setattr(safety_copy, "_SHORTEST_REST_SECONDS", 0.01)
    earlier = shutil.copy(played, "earlier.sequelae")
    with Campaign.open(played) as campaign:
        campaign.keep_spare()
        with Campaign.open(played) as other:
            shoot(other, 7)
        while campaign.storage.file._source._safety_copy._copied != campaign.storage.file.data_version():
            time.sleep(0.01)
        shutil.copy(earlier, played)
        campaign.backup(Path("mine.sequelae"))
    assert (points(Path("mine.sequelae")), points(played)) == (490, 497)


def test_a_spare_that_lags_does_not_pass_for_whole(played, monkeypatch):
    monkeypatch.setattr(safety_copy, "_SHORTEST_REST_SECONDS", 600)
    laptop = played_elsewhere(played, 10)
    with Campaign.open(played) as campaign:
        campaign.keep_spare()
        monkeypatch.setattr(safety_copy, "_AT_ONCE_BYTES", 0)
        shoot(campaign, 7)
        shutil.copy(laptop, played)
        with pytest.raises(Refused, match="may lack the last actions"):
            shoot(campaign, 1)
    assert [points(path) for path in played.parent.glob("*.backups/*")] == [497]


def test_a_waiting_script_rescues_a_file_that_is_written_over(played):
    laptop, command = played_elsewhere(played, 10), [sys.executable, "-m", "sequelae", "run", played, "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as script:
        script.stdin.write(b"undo\n")
        script.stdout.readline()
        shutil.copy(laptop, played)
        script.stdin.write(b"redo\n")
        assert script.wait() == 2
    assert [points(path) for path in (played, *played.parent.glob("*.backups/*"))] == [487, 500]


def test_a_file_that_is_deleted_in_mid_action_does_not_confirm_it(played, monkeypatch):
    record = recorder.record
    monkeypatch.setattr(recorder, "record", lambda *arguments: (played.unlink(), record(*arguments))[1])
    with Campaign.open(played) as campaign:
        with pytest.raises(Refused, match="deleted"):
            shoot(campaign, 7)
        campaign.backup(played)
    assert points(played) == 497


def test_touching_the_file_stops_nothing(played):
    with Campaign.open(played) as campaign:
        for fiddle in (played.touch, lambda: played.chmod(0o600)):
            fiddle()
            shoot(campaign, 1)
    assert points(played) == 495


async def test_the_app_saves_a_copy_of_a_campaign_whose_folder_has_gone(played):
    async with running(played) as gm:
        shutil.rmtree(played.parent)
        await gm.press("u")
        assert "moved, renamed or deleted while it was open. Nothing was changed. Save a copy" in await gm.text()
        await gm.press("ctrl+p", *"save a copy", "enter", "enter")
    assert points(Path("neon (copy).sequelae")) == 497
    assert not played.parent.exists()


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_ends_a_script_cleanly(played, name):
    command = [sys.executable, "-m", "sequelae", "run", played, "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as script:
        script.stdin.write(b"undo\n")
        script.stdout.readline()
        script.send_signal(signal.Signals[name])
        assert script.wait() == 128 + signal.Signals[name]
    assert (names(played.parent), points(played)) == (["neon.sequelae"], 500)


def test_closing_the_terminal_ends_the_app_cleanly(played, home):
    with Terminal([sys.executable, "-m", "sequelae", "play", played]) as terminal:
        terminal.wait_for("497/500")
        terminal.send("u")
        terminal.wait_for("500/500")
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), terminal.descriptor)
        assert terminal.process.wait(60) == 128 + signal.SIGHUP
    assert (names(played.parent), points(played)) == (["neon.sequelae"], 500)
    assert not (home / "crash.log").exists()


@contextmanager
def another_account(path):
    """Gives a function that has a user who may only read say Kira's points, after a `check`."""
    (questions, ask), (answers, answer) = os.pipe(), os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.setuid(65534)
            with Campaign.open(path) as campaign:
                while os.read(questions, 1):
                    os.write(answer, f"{campaign.views.character('Kira').points} {campaign.check()}".encode())
        finally:
            os._exit(1)
    os.close(answer)
    try:
        yield lambda: (os.write(ask, b"?"), os.read(answers, 10_000).decode())[1]
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        for descriptor in (questions, ask, answers):
            os.close(descriptor)


def test_an_account_that_may_only_read_follows_the_one_that_plays(played):
    if os.getuid():
        pytest.skip("needs the right to become another user")
    points(played)  # The other account may not be able to read this Python's modules.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        path = Path(shutil.copy(played, folder))
        path.chmod(0o644)
        with another_account(path) as look:
            assert look() == "497 []"
            with Campaign.open(path) as campaign:
                for expected in (496, 495, 494):
                    shoot(campaign, 1)
                    campaign.perform(WriteNote("rain " * 3000))
                    assert look() == f"{expected} []"
            assert look() == "494 []"
