from collections import defaultdict
from string import Formatter

import pytest

from sequelae import i18n
from sequelae.rules.clock import format_every
from tests.catalogues import forms, french_messages, source_messages, untranslated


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
        ("La Vouivre", "de La Vouivre", "à La Vouivre"),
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


def test_french_has_a_decimal_comma():
    with i18n.speaking("fr"):
        assert [i18n.format_decimal(number) for number in (2.5, 3.0, 4)] == ["2,5", "3", "4"]
