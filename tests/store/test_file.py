import os
import re
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from sequelae.campaign.actions import WriteNote
from sequelae.campaign.campaign import Campaign
from sequelae.errors import Refused
from sequelae.store import sqlite
from sequelae.text import is_plain
from tests.store.support import add, everything, shoot, sql


def folder_contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def make_foreign(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL")
    sql(path, "CREATE TABLE recipes (name)")


SPOILT = {
    "too new": (lambda path: sql(path, "PRAGMA user_version = 999"), "newer Sequelae .format 999"),
    "no version": (lambda path: sql(path, "PRAGMA user_version = 0"), "is damaged"),
    "foreign": (make_foreign, "not a Sequelae campaign"),
    "text": (lambda path: path.write_text("Kira, 6 points\n" * 50), "not a Sequelae campaign"),
    "empty": (lambda path: os.truncate(path, 0), "not a Sequelae campaign"),
    "header only": (lambda path: os.truncate(path, 100), "is damaged"),
    "pages missing": (lambda path: os.truncate(path, 8192), "is damaged"),
    "last bytes missing": (lambda path: os.truncate(path, path.stat().st_size - 10), "is damaged"),
    "table missing": (lambda path: sql(path, "DROP TABLE rulebook"), "is damaged"),
    "broken JSON": (lambda path: sql(path, "UPDATE rulebook SET tables = '{'"), "is damaged"),
    "broken text": (lambda path: sql(path, "UPDATE rulebook SET game = CAST(x'ff' AS TEXT)"), "is damaged"),
    "missing": (Path.unlink, "no campaign at"),
}


@pytest.mark.parametrize(("spoil", "message"), SPOILT.values(), ids=SPOILT)
def test_a_bad_file_is_refused_untouched_with_nothing_left_beside_it(silicium, tmp_path, spoil, message):
    silicium.close()
    spoil(silicium.path)
    before = folder_contents(tmp_path)
    with pytest.raises(Refused, match=message) as caught:
        Campaign.open(silicium.path)
    assert "neon.sequelae" in str(caught.value)
    assert folder_contents(tmp_path) == before


def test_a_closed_campaign_is_one_file(silicium, tmp_path):
    add(silicium)
    silicium.version()
    silicium.close()
    assert list(folder_contents(tmp_path)) == ["neon.sequelae"]


def test_neither_a_new_campaign_nor_a_backup_overwrites(silicium, tmp_path):
    taken = tmp_path / "taken.sequelae"
    taken.write_text("mine")
    with pytest.raises(Refused, match="already exists"):
        Campaign.create(taken, "silicium")
    with pytest.raises(Refused, match="already exists"):
        silicium.backup(taken)
    assert taken.read_text() == "mine"


@pytest.mark.parametrize("suffix", ["-journal", "-wal"])
def test_a_new_file_never_inherits_what_a_former_one_left(tmp_path, suffix):
    (tmp_path / f"old.sequelae{suffix}").write_text("left by a crash")
    Campaign.create(tmp_path / "old.sequelae", "silicium").close()
    assert sorted(folder_contents(tmp_path)) == ["old.sequelae", f"old.sequelae{suffix}.old"]


def test_a_file_system_without_hard_links_will_do(tmp_path, monkeypatch):
    def no_links(*_paths):
        raise PermissionError

    monkeypatch.setattr(os, "link", no_links)
    with Campaign.create(tmp_path / "stick.sequelae", "silicium") as campaign:
        assert campaign.check() == []
    assert list(folder_contents(tmp_path)) == ["stick.sequelae"]


@pytest.mark.parametrize(
    "name", ["x" * 300, "x" * 244, "é" * 130, "a\0b", "a\x1b[2Jb", "a\nb", chr(0xD800), chr(0xDCFF)], ids=ascii
)
def test_an_impossible_file_name_is_refused(tmp_path, name):
    path = tmp_path / f"{name}.sequelae"
    with pytest.raises(Refused, match="file name takes at most 240 letters"):
        Campaign.create(path, "silicium", title="Neon")
    with pytest.raises(Refused) as caught:
        Campaign.open(path)
    assert is_plain(str(caught.value))
    assert folder_contents(tmp_path) == {}


@pytest.mark.parametrize("name", ["Cœur d'Haëne", "100% ?mode=ro #1", "{path}"])
def test_an_odd_file_name_is_kept(tmp_path, name):
    with Campaign.create(tmp_path / "new folder" / f"{name}.sequelae", "silicium") as campaign:
        add(campaign)
        assert campaign.views.table().title == name
    assert list(folder_contents(tmp_path / "new folder")) == [f"{name}.sequelae"]


def test_a_plain_copy_of_the_open_file_holds_every_action(silicium, tmp_path):
    add(silicium)
    silicium.version()
    shoot(silicium, 8)
    copy = shutil.copy(silicium.path, tmp_path / "copy.sequelae")
    assert everything(copy) == everything(silicium.path)


def test_a_plain_copy_holds_an_action_saved_while_another_screen_was_reading(silicium, tmp_path):
    with closing(sqlite3.connect(silicium.path, isolation_level=None, check_same_thread=False)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM events").fetchall()
        threading.Timer(0.1, reader.rollback).start()
        add(silicium)
        copy = shutil.copy(silicium.path, tmp_path / "copy.sequelae")
    assert sql(copy, "SELECT name FROM characters") == [("Kira",)]


def test_threads_share_one_campaign(silicium):
    add(silicium, points=50)
    threads = [threading.Thread(target=shoot, args=(silicium, loss)) for loss in (1, 2, 3, 4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert silicium.views.character("Kira").points == 40


def test_a_locked_file_can_be_read_and_says_why_it_cannot_be_written(silicium, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.01)
    with Campaign.open(silicium.path) as campaign, closing(sqlite3.connect(silicium.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refused, match=r"locked by another program. Nothing was changed"):
            add(campaign)
        assert campaign.views.table().characters == []
        other.rollback()
        assert add(campaign) == 1


def test_a_full_disk_is_named_and_loses_nothing(silicium, monkeypatch):
    add(silicium)
    before, connect = everything(silicium.path), sqlite.prepared

    def cramped(connection):
        connect(connection)
        connection.execute("PRAGMA max_page_count = 1")  # SQLite raises it to the present size.
        return connection

    monkeypatch.setattr(sqlite, "prepared", cramped)
    with Campaign.open(silicium.path) as campaign:
        with pytest.raises(Refused, match=r"disk that holds .*neon.sequelae is full. Nothing was changed"):
            campaign.perform(WriteNote("x" * 20_000))
        monkeypatch.setattr(sqlite, "prepared", connect)
        assert campaign.check() == []
    assert everything(silicium.path) == before


def test_the_manuals_queries_give_what_it_says(silicium):
    add(silicium)
    shoot(silicium, 8, unconscious=[99])
    silicium.undo()
    shoot(silicium, 8, unconscious=[80])
    shoot(silicium, 2, location="head", unconscious=[91])
    manual = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8")
    wounds, luck = (sql(silicium.path, query) for query in re.findall(r"```sql(.*?)```", manual, re.DOTALL))
    assert wounds == [("Kira", 1, "trunk", "serious", "unstable"), ("Kira", 2, "head", "severe", "unstable")]
    assert luck == [("Kira", 2, 85.5)]


@pytest.mark.parametrize(
    ("path", "address"),
    [(r"\\nas\share\a b.sequelae", "file:////nas/share/a%20b.sequelae"), (r"C:\games\a#1", "file:///C:/games/a%231")],
)
def test_a_windows_path_names_no_host_to_sqlite(path, address):
    assert sqlite.uri(PureWindowsPath(path), "mode=rw") == f"{address}?mode=rw"


def test_too_old_an_sqlite_is_named(silicium, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 22, 0))
    for attempt in (lambda: Campaign.open(silicium.path), lambda: Campaign.create(tmp_path / "new", "silicium")):
        with pytest.raises(Refused, match=r"needs SQLite 3\.26 or later"):
            attempt()


def test_every_connection_asks_for_a_real_sync(silicium):
    with silicium.views.now() as context:
        pragma = context.loader.connection.exec_driver_sql
        assert (pragma("PRAGMA fullfsync").scalar(), pragma("PRAGMA synchronous").scalar()) == (1, 3)
