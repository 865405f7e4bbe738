"""What differs between systems, locales and alphabets. Windows and macOS are only imitated."""

import os
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import sequelae
from sequelae import i18n, library
from sequelae.errors import Refused
from sequelae.exchange.files import typed_path
from sequelae.text import fold, unmarked


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(library, "_WINDOWS", True)


@pytest.mark.parametrize(
    ("title", "stem"), [("Who?", "Who-"), ("Aux", "Aux-"), ("Act 2: Rain", "Act 2- Rain"), ("com1.b", "com1-.b")]
)
def test_windows_gets_a_file_name_that_it_allows_and_the_title_stays(windows, home, title, stem):
    made = sequelae.run(title, "new", "--rules", "silicium")
    assert (made["title"], Path(made["path"])) == (title, home / "campaigns" / f"{stem}.sequelae")
    assert library.find(title) == library.path_for_title(title) == Path(made["path"])


def test_a_title_that_only_starts_like_a_device_is_left_alone():
    assert library.path_for_title("Aux armes").stem == "Aux armes"


@pytest.mark.parametrize("name", ["Act 2: Rain.sequelae", "saves/Who?", "AUX.sequelae"])
def test_a_file_that_windows_forbids_is_refused_with_the_cause(windows, name):
    for use in (library.path_of, library.path_for_new, typed_path):
        with pytest.raises(Refused, match="Windows allows no file"):
            use(name)


@pytest.mark.parametrize(
    "dropped",
    [
        r"/games/My\ Party\ \(d\'Arc\).csv ",
        r"'/games/My Party (d'\''Arc).csv' ",
        '"/games/My Party (d\'Arc).csv"',
        "/games/My Party (d'Arc).csv",
    ],
)
def test_a_file_dropped_on_a_field_is_found(dropped):
    assert typed_path(dropped) == Path("/games/My Party (d'Arc).csv")


def test_a_backslash_that_is_part_of_a_name_stays(tmp_path):
    (file := tmp_path / r"a\b.csv").touch()
    assert typed_path(str(file)) == file


def test_campaigns_are_found_from_a_working_folder_that_is_out_of_reach(tmp_path):
    sequelae.run("Néon", "new", "--rules", "silicium")
    (gone := tmp_path / "gone").mkdir()
    os.chdir(gone)
    gone.rmdir()
    assert sequelae.run("neon", "check")["ok"]
    with pytest.raises(Refused, match="no campaign named"):
        sequelae.run("other", "check")


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANGUAGE": "fr", "LANG": "en_US.UTF-8"}, "fr"),
        ({"LANGUAGE": "de:fr_CH:en", "LC_ALL": "C.UTF-8"}, "fr"),
        ({"LANGUAGE": "de", "LANG": "fr_FR"}, "fr"),
        ({"LANGUAGE": "fr", "SEQUELAE_LANG": "en"}, "en"),
        ({"LANG": "French_France"}, "fr"),
        ({"LANG": "Frisian_Netherlands"}, None),
    ],
)
def test_the_language_is_chosen_as_gettext_does(environment, code):
    assert i18n.asked_language(environment) == code


def test_only_latin_accents_are_folded():
    assert fold("Éloïse  CŒUR Nguyễn İpek") == "eloise coeur nguyen ipek"
    assert [fold(name) for name in ("Й", "И\u0306", "ガン", "ｶﾞﾝ", "한")] == ["й", "й", "ガン", "ガン", "한"]


def test_dice_keys_are_spelt_as_ever():
    assert unmarked("Éloïse Й ガン") == "eloise и カン"


def test_names_that_differ_by_a_mark_of_another_script_are_two(silicium):
    names = ("カン", "ガン", "И", "Й")
    for name in names:
        sequelae.run(silicium.path, "add", name, "endurance=3", "points=5")
    assert tuple(sequelae.run(silicium.path, "show", name.lower())["name"] for name in names) == names


@pytest.mark.parametrize(
    ("system", "machine", "held_back"),
    [
        ("win32", "AMD64", True),
        ("win32", "x86", True),
        ("win32", "ARM64", False),
        ("darwin", "x86_64", True),
        ("darwin", "arm64", False),
        ("linux", "x86_64", False),
    ],
)
def test_cryptography_is_held_back_only_where_the_older_release_has_the_wheels(system, machine, held_back):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (pin,) = [Requirement(line) for line in project["dependencies"] if line.startswith("cryptography")]
    assert pin.marker.evaluate({"sys_platform": system, "platform_machine": machine}) == held_back
