"""The compiled catalogue, which is kept between runs."""

import pytest

from sequelae import i18n

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


@pytest.fixture
def catalogue(tmp_path, monkeypatch):
    path = tmp_path / "locale" / "fr" / "core.po"
    path.parent.mkdir(parents=True)
    path.write_text(HEADER + 'msgid "head"\nmsgstr "tête"\n', encoding="utf-8")
    monkeypatch.setattr(i18n, "CATALOGUES", tmp_path / "locale")
    return path


def head_in_a_new_run():
    return i18n._translations.__wrapped__("fr").gettext("head")


def test_the_second_run_compiles_nothing(catalogue, monkeypatch):
    assert head_in_a_new_run() == "tête"
    monkeypatch.delattr(i18n, "_compile")
    assert head_in_a_new_run() == "tête"


def test_an_edited_catalogue_replaces_the_kept_one(catalogue, home):
    head_in_a_new_run()
    catalogue.write_text(HEADER + 'msgid "head"\nmsgstr "chef"\n', encoding="utf-8")
    assert head_in_a_new_run() == "chef"
    assert len(list((home / "cache").iterdir())) == 1


@pytest.mark.parametrize("length", [0, 10, 40, -3])
def test_a_spoilt_cache_is_made_again(catalogue, home, length):
    head_in_a_new_run()
    (kept,) = (home / "cache").iterdir()
    kept.write_bytes(kept.read_bytes()[:length])
    assert head_in_a_new_run() == "tête"


def test_french_needs_no_writable_folder(catalogue, home):
    home.write_text("a file, where the folder should be")
    assert head_in_a_new_run() == "tête"


@pytest.mark.parametrize(("count", "ending"), [(0, "jour"), (1, "jour"), (2, "jours"), (1_000_000, "jours")])
def test_french_plurals_start_at_two(count, ending):
    with i18n.speaking("fr"):
        form = i18n.ngettext("{count} day", "{count} days", count)
    assert form == "{count} " + ending
