"""Files of formats 1 and 2 with a write-ahead log beside them.

Each `format-N.left-log` was written by that format's release: it added Milo to `format-N.sequelae` during another
program's read, and was killed.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from sequelae.campaign.campaign import Campaign
from sequelae.campaign.files.summary import summarise
from sequelae.errors import Refused
from sequelae.store import file
from tests.store.formats.make import FOLDER, SMALL, kept
from tests.store.support import sql

both_formats = pytest.mark.parametrize("version", [1, 2])


def with_log(version, folder):
    path = kept(SMALL, version, folder)
    shutil.copy(FOLDER / f"format-{version}.left-log", f"{path}-wal")
    return path


def party(path):
    with Campaign.open(path) as campaign:
        assert campaign.check() == []
        return [character.name for character in campaign.views.table().characters]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@both_formats
def test_the_action_in_the_log_reaches_the_file_and_its_backup(tmp_path, version):
    path = with_log(version, tmp_path)
    assert party(path) == ["Kira", "Milo"]
    assert list(contents(tmp_path)) == [path.name]
    assert sql(path, "PRAGMA journal_mode") == [("delete",)]
    (backup,) = tmp_path.glob("*.backups/*")
    assert sql(backup, "SELECT name, user_version FROM characters, pragma_user_version ORDER BY id") == [
        ("Kira", version),
        ("Milo", version),
    ]


@both_formats
def test_the_log_is_read_on_read_only_media_and_left_there(tmp_path, monkeypatch, version):
    path = with_log(version, tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr(file, "_writable", lambda _path: False)
    assert party(path) == ["Kira", "Milo"]
    assert contents(tmp_path) == before


@both_formats
def test_the_list_of_campaigns_leaves_the_file_and_its_log_alone(tmp_path, version):
    path = with_log(version, tmp_path)
    before = contents(tmp_path)
    assert summarise(path).title == "Neon"
    assert contents(tmp_path) == before


@both_formats
@pytest.mark.parametrize("newcomer_format", [2, 3])
def test_the_log_is_kept_out_of_another_file(tmp_path, version, newcomer_format):
    (tmp_path / "laptop").mkdir()
    newcomer = kept("demo-{}-silicium", 2, tmp_path / "laptop")
    expected = party(Path(shutil.copy(newcomer, "reference.sequelae")))
    path = with_log(version, tmp_path)
    shutil.copy(newcomer if newcomer_format == 2 else "reference.sequelae", path)
    assert party(path) == expected
    assert Path(f"{path}-wal.old").read_bytes() == (FOLDER / f"format-{version}.left-log").read_bytes()


def test_a_file_that_an_older_release_still_has_open_is_not_upgraded(tmp_path):
    path = with_log(2, tmp_path)
    with closing(sqlite3.connect(path)) as older:
        older.execute("SELECT * FROM events").fetchall()
        with pytest.raises(Refused, match="open in another terminal"):
            Campaign.open(path)
    assert party(path) == ["Kira", "Milo"]
