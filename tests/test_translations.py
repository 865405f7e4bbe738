from collections import defaultdict
from string import Formatter

from sequelae import i18n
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
