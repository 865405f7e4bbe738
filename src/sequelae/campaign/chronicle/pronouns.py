"""Replacing a repeated name with a pronoun, where the pronoun can only mean that character."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sequelae.campaign.chronicle.sources import Sources
from sequelae.campaign.chronicle.story import Sentence
from sequelae.campaign.journal.entries import Entry
from sequelae.i18n import language
from sequelae.rules.state import Pronouns
from sequelae.value import replace

# English "they" is left out, because it changes the verb and could mean the whole party.
_SUBJECTS = {"en": {"she": "She", "he": "He"}, "fr": {"she": "Elle", "he": "Il", "they": "Iel"}}
_ENGLISH_POSSESSIVES = {"she": "Her", "he": "His", "they": "Their"}
_LOST_LIMB = re.compile(" (has|loses) the (left|right) ")


def with_pronouns(sentences: Iterable[Sentence], entries: Sequence[Entry], sources: Sources) -> Iterator[Sentence]:
    """Yield the sentences, with a pronoun wherever one starts with the same character as the sentence before it.

    Neither sentence may name anyone else. Only the first sentence of an entry counts, since a later one may be a
    description that the GM typed.
    """
    untold = {entry.id: entry.event for entry in entries}
    names = {entry.event.name for entry in entries if entry.event.character is not None}
    names |= {entry.event.by.name for entry in entries if entry.event.by}
    previous_subject = None
    previous_text = ""
    for sentence in sentences:
        event = untold.pop(sentence.entry, None)
        subject = None
        if event and _is_about(sentence.text, event.name):
            names_another = any(name.casefold() in sentence.text.casefold() for name in names - {event.name})
            subject = None if names_another else event.character
        text = sentence.text
        if event and _LOST_LIMB.search(text) and (sheet := sources.sheet(event.character or 0)):
            text = _with_own_limb(text, event.name, sheet.pronouns)
        if event and subject is not None and subject == previous_subject and (sheet := sources.sheet(subject)):
            shorter = _opening_with_pronoun(text, event.name, sheet.pronouns)
            could_be_the_wound = shorter.startswith("Elle ") and previous_text.startswith("La blessure")
            text = text if could_be_the_wound else shorter
        yield sentence if text == sentence.text else replace(sentence, text=text)
        previous_subject = subject
        previous_text = sentence.text


def _with_own_limb(text: str, name: str, pronouns: Pronouns) -> str:
    """Turn the English `Kira loses the left leg` into `Kira loses her left leg`."""
    possessive = _ENGLISH_POSSESSIVES.get(pronouns)
    rest = text.removeprefix(name)
    if possessive and _LOST_LIMB.match(rest):
        return name + rest.replace(" the ", f" {possessive.lower()} ", 1)
    return text


def _french_wound_of(name: str) -> re.Pattern[str]:
    """Return the pattern of a French opening such as `La blessure au bras gauche de Kira`. Its group is the place."""
    return re.compile(rf"^La blessure( [^,.:]*?)? (?:de |d'){re.escape(name)}\b")


def _is_about(text: str, name: str) -> bool:
    """Say whether a sentence starts with a character, or with something of theirs."""
    if text.startswith((f"{name} ", f"{name}'s ")):
        return True
    return text.startswith("La blessure") and _french_wound_of(name).match(text) is not None


def starts_with_pronoun(text: str) -> bool:
    """Say whether a sentence starts with one of the pronouns that `with_pronouns` writes."""
    return text.partition(" ")[0] in (*_SUBJECTS[language()].values(), *_ENGLISH_POSSESSIVES.values(), "Sa")


def _opening_with_pronoun(text: str, name: str, pronouns: Pronouns) -> str:
    """Replace the name that starts a sentence. Return the sentence unchanged if no pronoun fits."""
    if not text.startswith(name):
        return _french_wound_of(name).sub(r"Sa blessure\1", text)
    rest = text.removeprefix(name)
    words = _ENGLISH_POSSESSIVES if rest.startswith("'s ") else _SUBJECTS[language()]
    pronoun = words.get(pronouns)
    return pronoun + rest.removeprefix("'s") if pronoun else text
