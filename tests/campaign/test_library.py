import os
from pathlib import Path

import pytest

from sequelae import library
from sequelae.errors import Refused
from sequelae.store.disk import new_file


def touch(path, played=1):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    os.utime(path, (played, played))
    return path.resolve()


def test_a_bare_name_goes_to_the_users_folder_and_a_path_stays_as_it_is(home):
    assert library.path_for_new("Neon 2.0") == home / "campaigns" / "Neon 2.0.sequelae"
    for path in ("neon.sequelae", "games/neon", "~nobody-at-all/neon"):
        assert library.path_for_new(path) == Path(path)
    assert library.path_for_new("~/neon.sequelae") == Path.home() / "neon.sequelae"


def test_campaigns_are_listed_from_both_folders_the_last_played_first(home):
    assert library.campaign_paths() == []
    old, new = touch(home / "campaigns" / "old.sequelae", 1), touch(Path("campaigns/new.sequelae"), 2)
    touch(home / "campaigns" / "old.sequelae-wal")
    (home / "campaigns" / "folder.sequelae").mkdir()
    (home / "campaigns" / "loop.sequelae").symlink_to("loop.sequelae")
    assert library.campaign_paths() == [new, old]


def test_a_campaign_is_found_without_case_or_accents(home):
    path = touch(home / "campaigns" / "Cœur de néon.sequelae")
    assert library.find("coeur-de-neon") == path
    touch(Path("campaigns/coeur_de_neon.sequelae"))
    with pytest.raises(Refused, match="could be"):
        library.find("coeur-de-neon")
    assert library.find("Cœur de néon").resolve() == path


@pytest.mark.parametrize("name", ["", " ", "a\0b", "x" * 5000, "{name}", chr(0xD800)], ids=range(6))
def test_an_unknown_or_impossible_name_is_refused(name):
    with pytest.raises(Refused, match=r"needs a name|no campaign named"):
        library.find(name)


@pytest.mark.parametrize("title", ["../../etc", "a[/]b", "...", "🎲" * 80, "a\0\x1b\nb" + chr(0xD800)], ids=range(5))
def test_any_title_gives_a_new_file_in_the_users_folder(home, title):
    for _twice in range(2):
        with new_file(library.path_for_title(title, numbered=True)):
            pass
    assert [path.parent for path in library.campaign_paths()] == [home / "campaigns"] * 2
