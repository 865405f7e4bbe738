from collections import defaultdict
from string import Formatter

import pytest

from sequelae import i18n
from sequelae.rules.clock import format_every
from sequelae.rules.wording.phrases import placed
from sequelae.rules.wording.weapons import with_weapon
from tests.catalogues import SOURCE, forms, french_messages, source_messages, untranslated


def placeholders(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}


def test_every_message_has_a_french_translation():
    assert untranslated() == []


def test_no_translation_is_left_over():
    used = set(source_messages())
    assert [(name, entry.id) for name, entry in french_messages() if (entry.context, entry.id) not in used] == []


def test_catalogues_that_share_a_message_agree():
    translations = defaultdict(set)
    for _name, entry in french_messages():
        translations[entry.context, entry.id].add(entry.string)
    assert {key: found for key, found in translations.items() if len(found) > 1} == {}


def test_only_silicium_says_dommages_for_damage():
    silicium = SOURCE / "rules" / "games" / "silicium"
    shared = set(source_messages(*(file for file in SOURCE.rglob("*.py") if silicium not in file.parents)))
    found = [
        entry.string
        for _name, entry in french_messages()
        if (entry.context, entry.id) in shared and "dommage" in str(entry.string).lower()
    ]
    assert [words for words in found if "dégâts" not in words] == []  # The palette's search words have both.


def test_translations_keep_their_placeholders():
    faulty = [
        entry.id
        for _name, entry in french_messages()
        for english, french in zip(forms(entry.id), forms(entry.string), strict=True)
        if placeholders(english) != placeholders(french)
    ]
    assert faulty == []


def test_the_language_follows_the_locale(monkeypatch):
    for variable in ("SEQUELAE_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "fr_CA.UTF-8")
    assert i18n.locale_language() == "fr"
    monkeypatch.setenv("LC_ALL", "C")
    assert i18n.locale_language() == "en"


@pytest.mark.parametrize(
    ("name", "death", "help_given"),
    [
        ("Konrad", "de Konrad", "à Konrad"),
        ("Éloïse", "d'Éloïse", "à Éloïse"),
        ("Le Balafré", "du Balafré", "au Balafré"),
        ("Les Gués", "des Gués", "aux Gués"),
        ("La Vouivre", "de la Vouivre", "à la Vouivre"),
        ("Ysolde", "d'Ysolde", "à Ysolde"),
        ("Yann", "de Yann", "à Yann"),
        ("le MJ", "du MJ", "au MJ"),
        ("Lestat {0}", "de Lestat {0}", "à Lestat {0}"),
    ],
)
def test_french_elides_and_contracts_before_a_name(name, death, help_given):
    with i18n.speaking("fr"):
        assert i18n._("Death of {name}").format(name=name) == f"Mort {death}"
        aid = i18n._("{name} gives aid to {patient}").format(name="Ada", patient=name)
    assert aid == f"Ada porte secours {help_given}"


@pytest.mark.parametrize(
    ("seconds", "english", "french"),
    [
        (60, "every minute", "par minute"),
        (600, "every 10 min", "toutes les 10 min"),
        (86400, "every day", "chaque jour"),
        (172800, "every 2 days", "tous les 2 jours"),
    ],
)
def test_a_rate_is_in_words(seconds, english, french):
    assert format_every(seconds) == english
    with i18n.speaking("fr"):
        assert format_every(seconds) == french


def test_french_elides_in_a_sentence_whose_place_is_left_out():
    with i18n.speaking("fr"):
        form = i18n._("{name}'s wound {where} is complicated by {what}")
        assert placed(form, name="Anaïs", where="", what="un abcès") == "La blessure d'Anaïs se complique d'un abcès"


def test_french_has_a_decimal_comma():
    with i18n.speaking("fr"):
        assert [i18n.format_decimal(number) for number in (2.5, 3.0, 4)] == ["2,5", "3", "4"]


def test_the_article_of_a_name_keeps_its_capital_only_at_the_start_of_a_sentence():
    with i18n.speaking("fr"):
        aid = i18n._("{by} gives {name} first aid").format(by="Le Balafré", name="La Vouivre")
    assert aid == "Le Balafré donne les premiers soins à la Vouivre"


@pytest.mark.parametrize(
    ("code", "weapon", "phrase"),
    [
        ("en", "Light pistol", "with a shot from a light pistol"),
        ("en", "Assault rifle", "with a shot from an assault rifle"),
        ("en", "Excalibur", "with Excalibur"),
        ("en", "Ada's knife", "with Ada's knife"),
        ("fr", "Épée longue", "avec une épée longue"),
        ("fr", "Pistolet léger", "d'un tir de pistolet léger"),
        ("fr", "Durandal", "avec Durandal"),
        ("en", "Wolf's bite", "with a bite"),
        ("fr", "Poings", "d'un coup de poing"),
        ("fr", "", ""),
    ],
)
def test_a_weapon_takes_an_article_only_if_it_is_a_common_noun(code, weapon, phrase):
    with i18n.speaking(code):
        assert with_weapon(weapon) == phrase


def test_a_real_date_is_written_in_the_readers_language():
    assert i18n.format_date("2026-03-14") == "14 March 2026"
    with i18n.speaking("fr"):
        assert [i18n.format_date(day) for day in ("2026-08-01", "2026-03-14", "")] == [
            "1er août 2026",
            "14 mars 2026",
            "",
        ]
