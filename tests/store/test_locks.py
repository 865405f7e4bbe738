"""Readers and writers, which the rollback journal makes take turns."""

import os
import sqlite3
import threading
from contextlib import closing

import pytest

import sequelae
from sequelae.campaign.campaign import Campaign
from sequelae.errors import Refused
from sequelae.store import dump, integrity, journal, sqlite
from tests.store.support import add, run_python, shoot, sql

TRY_TO_WRITE = """
import sqlite3, sys
try:
    sqlite3.connect(sys.argv[1], timeout=0).execute("BEGIN EXCLUSIVE")
except sqlite3.OperationalError as error:
    print(error)
"""


@pytest.fixture
def other(silicium, monkeypatch):
    """The same campaign in a second program, which does not wait for a lock. Kira has 50 points."""
    add(silicium, points=50)
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0)
    with Campaign.open(silicium.path) as campaign:
        yield campaign


def test_a_snapshot_blocks_nobody_and_stays_as_it_was(silicium, other):
    with silicium.views.snapshot():
        assert silicium.views.character("Kira").points == 50
        shoot(other, 7)
        assert silicium.views.character("Kira").points == 50
        assert len(silicium.views.journal()) < len(other.views.journal())
    assert silicium.views.character("Kira").points == 43


@pytest.mark.parametrize(
    ("command", "module", "step"),
    [
        ("check", integrity, "faults"),
        ("export all.json", dump, "read_all"),
        ("site pages", journal, "read"),
        ("report", journal, "read"),
    ],
)
def test_an_action_goes_through_in_the_middle_of_a_long_read(silicium, other, monkeypatch, command, module, step):
    real_step = getattr(module, step)

    def step_then_action(*arguments, **options):
        result = real_step(*arguments, **options)
        monkeypatch.setattr(module, step, real_step)
        shoot(other, 7)
        return result

    monkeypatch.setattr(module, step, step_then_action)
    sequelae.run(silicium.path, *command.split())
    assert other.views.character("Kira").points == 43


def test_a_query_that_is_left_half_read_keeps_no_lock(silicium, other):
    with silicium.storage.file.reading() as connection:
        rows = connection.exec_driver_sql("SELECT * FROM sqlite_master")
        rows.fetchone()
    shoot(other, 7)
    assert silicium.views.character("Kira").points == 43


def test_a_commit_that_another_programs_read_holds_up_is_refused_and_keeps_no_lock(silicium, other):
    with closing(sqlite3.connect(silicium.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM events").fetchall()
        with pytest.raises(Refused, match="locked by another program"):
            shoot(other, 7)
        assert sql(silicium.path, "SELECT points FROM characters") == [(50,)]
    shoot(other, 1)
    assert silicium.views.character("Kira").points == 49


def can_read(connection):
    try:
        connection.execute("PRAGMA user_version").fetchall()
    except sqlite3.OperationalError:
        return False
    return True


def test_a_read_within_a_read_does_not_wait_for_the_writer_that_waits_for_it(silicium):
    add(silicium, points=50)
    writer = threading.Thread(target=shoot, args=(silicium, 7))
    with closing(sqlite3.connect(silicium.path, timeout=0)) as probe, silicium.views.now():
        writer.start()
        while can_read(probe):  # New readers are turned away once the writer waits to commit.
            assert writer.is_alive()
        silicium.version()
        assert silicium.views.character("Kira").points == 50
    writer.join()
    assert silicium.views.character("Kira").points == 43


def test_opening_the_file_under_another_name_keeps_the_lock(silicium, tmp_path):
    """A hard link stands for `neon rain` and `Neon Rain`, which are one file on macOS."""
    os.link(silicium.path, tmp_path / "NEON twin.sequelae")
    with silicium.views.now():
        Campaign.open(tmp_path / "NEON twin.sequelae").close()
        assert run_python(TRY_TO_WRITE, silicium.path) == "database is locked\n"
