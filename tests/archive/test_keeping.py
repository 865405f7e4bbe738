"""Closing, read-only media and backups."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

import sequelae
from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from sequelae.campaign.journal import search
from sequelae.errors import Refused
from sequelae.store import backups, file
from tests.cli.conftest import cli  # noqa: F401 - fixture
from tests.store.support import add, everything, refused, shoot, sql
from tests.store.test_migrations import NEXT, old_file, release  # noqa: F401 - fixtures


def test_a_closed_campaign_is_read_but_never_changed_until_it_is_reopened(saga, monkeypatch):
    seen = saga.version()
    saga.seal()
    assert saga.read_only
    assert saga.version() != seen
    content = saga.path.read_bytes()
    monkeypatch.setattr(search, "STEP", 1)
    assert len(saga.views.journal(search="pistol")) == 2
    assert "reopen" in str(refused(saga, do.WriteNote("more")))
    for change, words in ((saga.undo, "reopen"), (saga.redo, "reopen"), (saga.seal, "already closed")):
        with pytest.raises(Refused, match=words):
            change()
    assert (saga.check(), saga.path.read_bytes()) == ([], content)
    assert sequelae.run(saga.path, "reopen") == {"closed": False}
    assert not saga.read_only
    add(saga, "Milo")
    with pytest.raises(Refused, match="not closed"):
        saga.reopen()


def test_closing_a_campaign_stops_the_terminals_that_have_it_open(silicium):
    add(silicium)
    assert sequelae.run(silicium.path, "close") == {"closed": True}
    assert "reopen" in str(refused(silicium, do.WriteNote("more")))
    sequelae.run(silicium.path, "reopen")
    shoot(silicium, 1)


@pytest.fixture
def browse_on_disc(monkeypatch):
    """Put files in a folder that cannot be written, read the campaign there, and see that nothing has changed."""

    def browse(*paths):
        with tempfile.TemporaryDirectory() as folder:
            disc = Path(folder)
            copies = [Path(shutil.copy(path, disc)) for path in paths]
            for path in (*copies, disc):
                path.chmod(0o555)
            before = {path: path.read_bytes() for path in copies}
            if os.access(disc, os.W_OK):  # Permissions do not bind the superuser.
                monkeypatch.setattr(file, "_writable", lambda path: path.parent != disc)
            with Campaign.open(copies[0]) as campaign:
                assert campaign.read_only
                assert "read-only" in str(refused(campaign, do.WriteNote("more")))
                found = [entry.event.kind for entry in campaign.views.journal(search="trunk")]
            assert {path: path.read_bytes() for path in disc.iterdir()} == before
            return found

    return browse


def test_read_only_media_can_be_browsed_even_in_an_old_format(old_file, release, browse_on_disc):  # noqa: F811
    assert browse_on_disc(old_file) == ["hit", "critical"]
    release()
    assert browse_on_disc(old_file) == ["hit", "critical"]


def test_a_closed_file_is_migrated_only_when_it_is_reopened(old_file, release):  # noqa: F811
    sequelae.run(old_file, "close")
    content = old_file.read_bytes()
    release()
    with Campaign.open(old_file) as campaign:
        assert campaign.views.character("Kira").points == 0
        assert old_file.read_bytes() == content
        campaign.reopen()
        campaign.undo()
    assert sql(old_file, "SELECT points, user_version FROM characters, pragma_user_version") == [(6, NEXT)]


def test_each_sessions_end_is_backed_up_and_the_oldest_goes(silicium, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    (folder := backups.folder_of(silicium.path)).mkdir()
    (folder / "0 mine.sequelae").write_text("mine")
    for _session in range(3):
        silicium.perform(do.StartSession())
        assert silicium.perform(do.EndSession()).warnings == []
    mine, second, third = sorted(folder.iterdir())
    assert (mine.read_text(), second.name[-18:]) == ("mine", "session-2.sequelae")
    assert everything(third) == everything(silicium.path)


def test_a_failed_backup_is_reported_and_the_session_still_ends(silicium):
    backups.folder_of(silicium.path).write_text("in the way")
    silicium.perform(do.StartSession())
    (warning,) = silicium.perform(do.EndSession()).warnings
    assert "is saved, but its backup failed" in warning
    assert silicium.views.table().session.ended_at == 0


def test_force_replaces_a_file_but_never_the_campaign(silicium, tmp_path):
    add(silicium)
    (copy := tmp_path / "copy.sequelae").write_text("old")
    sequelae.run(silicium.path, "backup", copy, "--force")
    assert everything(copy) == everything(silicium.path)
    (tmp_path / "link").symlink_to(silicium.path)
    os.link(silicium.path, tmp_path / "twin")
    for itself in (silicium.path, tmp_path / "link", tmp_path / "twin", f"{silicium.path}-journal"):
        with pytest.raises(Refused, match="the campaign itself"):
            sequelae.run(silicium.path, "backup", itself, "--force")
    with pytest.raises(Refused, match="already exists"):
        sequelae.run(silicium.path, "backup", tmp_path, "--force")
    assert silicium.check() == []


def test_a_backup_that_was_played_on_is_never_rotated_away(silicium, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 1)
    (folder := backups.folder_of(silicium.path)).mkdir()
    played, untouched = (folder / f"20200101-00000{n}-000000-session-{n}.sequelae" for n in (1, 2))
    for path in (played, untouched):
        silicium.backup(path)
        os.utime(path, (1_577_836_803, 1_577_836_803))  # 2020-01-01 00:00:03
    with Campaign.open(played) as other:
        add(other)
    silicium.perform(do.StartSession())
    silicium.perform(do.EndSession())
    assert (played.exists(), untouched.exists()) == (True, False)


def test_the_command_line_says_when_it_has_much_to_index(saga, monkeypatch, cli):  # noqa: F811
    monkeypatch.setattr(search, "STEP", 5)
    monkeypatch.setattr("sequelae.cli.commands.archive.LONG_INDEXING", 5)
    for announced in (True, False):
        assert ("Indexing" in cli(f"log {saga.path} --search rain").err) == announced
