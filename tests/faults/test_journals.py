"""The rollback journal that a kill leaves in mid-commit, wherever the commit had got to."""

import os
import shutil
from pathlib import Path

import pytest

from sequelae.campaign.actions import WriteNote
from sequelae.campaign.campaign import Campaign
from sequelae.store import file, leftovers
from tests.faults.conftest import points
from tests.faults.test_handling import names, played_elsewhere
from tests.store.support import shoot

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows cannot link to an open journal")

PAGE = 4096


class Commit:
    """A real commit, of which the journal is kept through a second link."""

    def __init__(self, path, write=lambda campaign: shoot(campaign, 7)):
        self.path = path
        self.journal_path = Path(f"{path}-journal")
        self.before = path.read_bytes()
        kept = Path("kept journal")
        leave_mark = leftovers.leave_mark

        def keeping_the_journal(*arguments):
            leave_mark(*arguments)
            os.link(self.journal_path, kept)

        with pytest.MonkeyPatch.context() as patch, Campaign.open(path) as campaign:
            patch.setattr(leftovers, "leave_mark", keeping_the_journal)
            write(campaign)
        self.journal = kept.read_bytes()
        kept.unlink()
        self.after = path.read_bytes()

    def stages(self):
        """Return each number of bytes that SQLite may have gone through. It writes the changed pages in order."""
        starts = range(0, len(self.after), PAGE)
        changed = [start for start in starts if self.before[start : start + PAGE] != self.after[start : start + PAGE]]
        return [*changed, len(self.after)]

    def interrupt(self, written=None):
        """Leave things as a kill would. By default it comes last of all, just before the journal is deleted."""
        written = len(self.after) if written is None else written
        self.path.write_bytes(self.after[:written] + self.before[written:])
        self.journal_path.write_bytes(self.journal)


def test_a_commit_is_rolled_back_wherever_it_had_got_to(played):
    commit = Commit(played, lambda campaign: campaign.perform(WriteNote("rain " * 3000)))
    assert len(commit.stages()) > 5
    for written in commit.stages():
        commit.interrupt(written)
        assert points(played) == 497
        assert played.read_bytes() == commit.before
        assert names(played.parent) == ["neon.sequelae"]


@pytest.mark.parametrize("put_back", [shutil.copy, shutil.move])
def test_a_journal_is_kept_out_of_a_copy_that_has_had_one_other_action(played, put_back):
    laptop = Path(shutil.copy(played, "laptop.sequelae"))
    with Campaign.open(laptop) as campaign:
        shoot(campaign, 10)
    Commit(played).interrupt()
    put_back(laptop, played)
    assert points(played) == 497 - 10
    assert names(played.parent) == ["neon.sequelae", "neon.sequelae-journal.old"]


def test_a_journal_is_kept_out_of_an_earlier_copy_of_its_file(played):
    earlier = shutil.copy(played, "earlier.sequelae")
    Commit(played)
    Commit(played).interrupt()
    shutil.copy(earlier, played)
    assert points(played) == 497


def test_a_journal_that_travels_with_its_file_is_played(played):
    commit = Commit(played)
    commit.interrupt(commit.stages()[2])
    shutil.copytree(played.parent, "stick")
    assert points(Path("stick/neon.sequelae")) == 497


def test_a_program_that_stayed_open_rolls_back_and_goes_on(played):
    commit = Commit(played)
    played.write_bytes(commit.before)
    with Campaign.open(played) as campaign:
        commit.interrupt(commit.stages()[2])
        shoot(campaign, 1)
    assert points(played) == 496


def test_a_half_written_file_on_read_only_media_is_read_whole_and_left_there(played, monkeypatch):
    commit = Commit(played)
    commit.interrupt(commit.stages()[2])
    half_written = played.read_bytes()
    monkeypatch.setattr(file, "_writable", lambda _path: False)
    assert points(played) == 497
    assert played.read_bytes() == half_written
    assert commit.journal_path.read_bytes() == commit.journal


def test_a_journal_holds_up_neither_a_restore_nor_a_new_campaign(played):
    with Campaign.open(played_elsewhere(played, 10)) as laptop:
        Commit(played).interrupt()
        laptop.backup(played, overwrite=True)
    assert points(played) == 487
    Commit(played).interrupt()
    played.unlink()
    with Campaign.create(played, "silicium") as campaign:
        assert campaign.check() == []
        assert campaign.views.table().characters == []
