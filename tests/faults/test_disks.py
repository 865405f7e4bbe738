"""A full disk, a read-only one, a lock and a spoilt file, on the command line and in the running app."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress

import pytest

from sequelae.campaign.campaign import Campaign
from sequelae.store import sqlite
from sequelae.tui.app import SequelaeApp
from sequelae.tui.settings import Settings
from tests.store.support import sql
from tests.store.test_left_logs import with_log
from tests.terminal import Terminal
from tests.tui.driver import playing

HIT = "hit disk/neon.sequelae kira --damage 6 --with firearm --location trunk --roll damage=1"  # 6 - 3 + 1 = 4
WIDE = (240, 36)


@pytest.fixture
def disk(played):
    """The campaign's folder becomes a real file system of 1 MB."""
    folder, content = played.parent, played.read_bytes()
    mount = ["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    try:
        played.write_bytes(content)
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def full(disk, leaving=0):
    filler = disk / "filler"
    with suppress(OSError):
        filler.write_bytes(bytes(2_000_000))
    os.truncate(filler, filler.stat().st_size - leaving)
    yield
    filler.unlink()


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.01)


def running(path):
    return playing(None, WIDE, app=SequelaeApp(Settings(campaign=str(path))))


def assert_refused(result, words):
    assert (result.code, result.out, len(result.err.splitlines())) == (2, "", 1), result
    assert words in result.err


def test_however_little_room_is_left_a_hit_is_saved_whole_or_refused(cli, disk, kira):
    points, codes = 497, set()
    for kilobytes in (0, 16, 32, 36, 48, 200):
        with full(disk, leaving=kilobytes * 1024):
            result = cli(HIT)
        codes.add(result.code)
        if result.code:
            assert_refused(result, "is full. Nothing was changed")
        else:
            points -= 4
        assert kira() == points
    assert codes == {0, 2}


def test_a_campaign_on_a_full_disk_can_be_read_and_copied_elsewhere(cli, disk):
    with full(disk):
        assert cli("show disk/neon.sequelae kira --json").value["points"] == 497
        assert_refused(cli(HIT), "is full. Nothing was changed")
        assert cli("check disk/neon.sequelae").code == 0
        assert cli("backup disk/neon.sequelae rescued.sequelae").code == 0
    assert cli("show rescued.sequelae kira --json").value["points"] == 497


@pytest.mark.parametrize("leaving", [0, 64_000])
def test_an_older_campaign_on_a_full_disk_is_read_without_its_upgrade(cli, disk, leaving):
    with_log(2, disk)
    with full(disk, leaving):
        assert cli("show disk/format-2.sequelae milo --json").value["points"] == 7
        assert_refused(cli("undo disk/format-2.sequelae"), "Make room, then open it again")
    assert cli("undo disk/format-2.sequelae").code == 0


@pytest.mark.parametrize(
    "line",
    [
        "new disk/other.sequelae --rules silicium",
        "backup copy.sequelae disk/old.json --force",
        "export copy.sequelae disk/old.json --force",
        "rules copy.sequelae export disk/old.json --force",
    ],
)
def test_a_file_that_does_not_fit_leaves_no_piece_and_spoils_no_older_one(cli, disk, played, line):
    shutil.copy(played, "copy.sequelae")
    (disk / "old.json").write_text("mine")
    with full(disk):
        assert_refused(cli(line), "is full" if line.startswith(("new", "backup")) else "No space left")
    assert sorted(path.name for path in disk.iterdir()) == ["neon.sequelae", "old.json"]
    assert (disk / "old.json").read_text() == "mine"


def test_a_read_only_disk_is_read_and_refuses_actions(cli, disk, kira):
    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
    assert_refused(cli(HIT), "is read-only, or its folder is")
    assert_refused(cli("new disk/other.sequelae --rules silicium"), "is read-only")
    assert kira() == 497


async def test_the_app_says_that_the_disk_is_read_only(disk, played):
    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
    async with running(played) as gm:
        await gm.press("u")
        assert "is read-only, or its folder is" in await gm.text()
        assert "497/500" in await gm.text()


def test_a_lock_is_named_and_reading_goes_on(cli, played, kira, impatient):
    with locked(played):
        assert_refused(cli(HIT), "is locked by another program")
        assert_refused(cli(f"{HIT} --lang fr"), "verrouillé")
        assert kira() == 497


async def add_zoe_twice(gm, fault, words):
    """The form keeps what was typed, and Enter saves it once the fault has gone."""
    with fault:
        await gm.press("i", *"Zoé", "tab", "3", "tab", "7", "enter")
        assert words in await gm.text()
        assert gm.controller.names().keys() == {1}
    await gm.press("enter")
    assert sorted(gm.controller.names().values()) == ["Kira", "Zoé"]


async def test_the_app_outlives_a_full_disk(disk, played, kira):
    async with running(played) as gm:
        await add_zoe_twice(gm, full(disk), "full")
    assert kira() == 497


async def test_the_app_outlives_a_lock(played, kira, impatient):
    async with running(played) as gm:
        await add_zoe_twice(gm, locked(played), "locked")
    assert kira() == 497


def cut(path):
    os.truncate(path, 8192)


def overwrite(path):
    with path.open("r+b") as stream:
        stream.seek(4096)
        stream.write(b"\xa5" * (path.stat().st_size - 4096))


@pytest.mark.parametrize("spoil", [cut, overwrite])
async def test_a_spoilt_file_is_named_and_left_as_it_is(cli, played, spoil):
    spoil(played)
    before = played.read_bytes()
    for line in (HIT, "check disk/neon.sequelae", "backup disk/neon.sequelae copy.sequelae"):
        assert_refused(cli(line), "is damaged")
    async with running(played) as gm:
        assert "is damaged" in gm.message
    assert (played.read_bytes(), list(played.parent.iterdir())) == (before, [played])


def test_a_file_that_is_spoilt_under_the_app_is_named_and_left_as_it_is(played):
    with Terminal([sys.executable, "-m", "sequelae", "play", played], WIDE) as terminal:
        terminal.wait_for("497/500")
        overwrite(played)
        before = played.read_bytes()
        terminal.send("u")
        terminal.wait_for("was written over while it was open")
        with suppress(OSError):  # It may have quit already.
            terminal.send("q")
        terminal.wait_for_exit()
        assert b"has crashed" not in terminal.output
    assert played.read_bytes() == before


def test_a_bad_value_is_blamed_on_the_file_and_a_fault_of_ours_is_not(cli, played, monkeypatch):
    monkeypatch.setattr(Campaign, "undo", lambda _campaign: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        cli("undo disk/neon.sequelae")
    sql(played, "UPDATE changes SET after = '7'")
    for word in ("undo", "check"):
        assert_refused(cli(f"{word} disk/neon.sequelae"), "is damaged")
