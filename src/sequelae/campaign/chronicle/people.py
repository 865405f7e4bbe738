"""Introducing the people of a chronicle: who they are, and what they were called before."""

import re
from collections.abc import Iterator, Sequence

from sequelae.campaign.actions.characters import SheetEdited
from sequelae.campaign.chronicle.passage import Passage
from sequelae.campaign.chronicle.pronouns import starts_with_pronoun
from sequelae.campaign.chronicle.sources import Actor, Sources
from sequelae.campaign.chronicle.story import Sentence
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.journal.sightings import story_order
from sequelae.campaign.views.reading import Views
from sequelae.i18n import _, labelled
from sequelae.rules.events import Event
from sequelae.rules.events.characters import CharacterAdded, Revealed
from sequelae.rules.wording.phrases import listed, sentence
from sequelae.rules.wording.roles import with_article
from sequelae.store import journal
from sequelae.store.journal import Selection
from sequelae.text import capitalised, shortened
from sequelae.value import Value, replace

_LONGEST_INTRODUCTION = 160
_ARTICLES = ("A", "An", "The", "Un", "Une", "Le", "La", "Les")
_ELIDED_ARTICLES = ("L'", "L\u2019")
_SHORTEST_NICKNAME = 3


class Renaming(Value, kw_only=True):
    """A change of a character's name."""

    character: int
    old: str
    new: str
    at: int
    entry: int
    """The id of the journal entry that records the change."""
    session: int
    downtime: bool
    secret: bool
    """Whether the character was hidden under either name, so that only the GM knows of the change."""

    @property
    def only_numbers(self) -> bool:
        """Whether the new name only adds a number to the old one, which needs no telling."""
        return self.new.removeprefix(f"{self.old} ").isdigit()


def renamings(views: Views, selection: Selection) -> list[Renaming]:
    """Return the selected changes of name that still count and that the viewer may know of, oldest first."""
    wanted = replace(selection, kinds=[SheetEdited.kind], standing=True)
    found = []
    with views.now() as context:
        connection = context.loader.connection
        for recorded in sorted(journal.read(connection, wanted, newest=False), key=story_order):
            event = recorded.event
            if not isinstance(event, SheetEdited) or "name" not in event.changes or event.character is None:
                continue
            # One edit can rename an NPC and reveal them. The players never heard the old name.
            reveal = Selection(action=recorded.action, character=event.character, kinds=[Revealed.kind])
            secret = event.audience == "gm" or bool(journal.read(connection, reveal, newest=False, limit=1))
            old, new = event.changes["name"]
            if views.viewer.gm or not secret:
                found.append(
                    Renaming(
                        character=event.character,
                        old=str(old),
                        new=str(new),
                        at=event.at,
                        entry=recorded.id or 0,
                        session=recorded.session,
                        downtime=recorded.downtime,
                        secret=secret,
                    )
                )
    return found


def by_character(changes: Sequence[Renaming]) -> dict[int | None, list[Renaming]]:
    """Group changes of name by the id of their character."""
    grouped: dict[int | None, list[Renaming]] = {}
    for change in changes:
        grouped.setdefault(change.character, []).append(change)
    return grouped


def former_names(name: str, changes: Sequence[Renaming]) -> list[str]:
    """Return the other names of a character who is now called `name`, leaving out one that only lacks a number."""
    return list(dict.fromkeys(change.old for change in changes if change.old != name and not change.only_numbers))


def formerly(name: str, changes: Sequence[Renaming]) -> str:
    """Return the sentence that gives a character's former names, or an empty string if they have none."""
    names = former_names(name, changes)
    return sentence(_("Formerly known as {names}").format(names=listed(names))) if names else ""


def as_now_called(sources: Sources, actor: Actor) -> Actor:
    """Return a character under their present name or, if they are hidden, the last one that the viewer knows."""
    if sheet := sources.sheet(actor.id):
        return replace(actor, name=sheet.name)
    changes = renamings(sources.views, Selection(character=actor.id))
    return replace(actor, name=changes[-1].new) if changes else actor


def mentions(text: str, name: str) -> bool:
    """Say whether a text that the GM wrote names someone, in full or in short. `Guard 2` is no mention of `Guard`."""
    phrase = with_article(name)
    spellings = "|".join(map(re.escape, {name, phrase, capitalised(phrase)}))
    if name.casefold() in text.casefold() and re.search(rf"(?<!\w)(?:{spellings})(?!\w| \d)", text):
        return True
    is_proper = phrase == name and not name[-1:].isdigit()
    return is_proper and _mentions_in_short(text, name)


def _mentions_in_short(text: str, name: str) -> bool:
    """Say whether a text has one capitalised word of a proper name, and not as part of some other name.

    So `Ines` and `Varga` both mean `Ines Varga`, but `Marco Varga` and `Ines Roth` do not.
    """
    for place, word in enumerate(name.split()):
        is_distinctive = word.istitle() and len(word) >= _SHORTEST_NICKNAME and word not in _ARTICLES
        if word in text and is_distinctive and with_article(word) == word:
            for before, after in re.findall(rf"(\w+ )?\b{re.escape(word)}\b(?=( \w)?)", text):
                if not (after.isupper() or (place and before.istitle())):
                    return True
    return False


def _names(passage: Passage, name: str) -> bool:
    """Say whether a passage names someone. A sentence may have changed the case of the name."""
    return name.casefold() in passage.text.casefold()


def _first_to_name(passages: Sequence[Passage], name: str, change: Renaming) -> int:
    """Return the index of the first passage that names someone or tells what follows a change, or else the length."""
    for index, passage in enumerate(passages):
        is_later = passage.at > change.at or any((told.entry or 0) > change.entry for told in passage.sentences)
        if is_later or _names(passage, name):
            return index
    return len(passages)


def _sentences_before(passage: Passage, change: Renaming, new_names: Sequence[str]) -> int:
    """Count the sentences of a passage that come before a change of name.

    A sentence that starts with a pronoun stays with the one before it, which says whom the pronoun means.
    """
    if passage.kind == "narration":
        return 0
    for index, told in enumerate(passage.sentences):
        is_later = (told.entry or 0) > change.entry and not starts_with_pronoun(told.text)
        if is_later or any(name.casefold() in told.text.casefold() for name in new_names):
            has_earlier_event = any(earlier.entry for earlier in passage.sentences[:index])
            return index if has_earlier_event else 0
    return 0


def with_renamings(passages: Sequence[Passage], changes: Sequence[Renaming]) -> list[Passage]:
    """Return the passages, with each change of name told before the new name is used."""
    changes = [change for change in changes if not change.only_numbers]
    told = list(passages)
    earliest = 0
    old_names = {change.old for change in changes}
    for position, change in enumerate(changes):
        words = sentence(_("{old} is now known as {new}").format(old=change.old, new=change.new))
        passage = Passage(kind="events", at=change.at, sentences=[Sentence(words, secret=change.secret)])
        # A passage that ended before the change can hold the new name too, as "Thug 2" holds "Thug".
        past = [index for index, other in enumerate(told) if other.at < change.at]
        earliest = max(earliest, past[-1] if past else 0)
        # The changes are told in order, so this one also comes before the names that the next ones bring.
        later = [other.new for other in changes[position:] if other.at == change.at and other.new not in old_names]
        earliest += min(_first_to_name(told[earliest:], name, change) for name in (change.new, *later))
        before = _sentences_before(told[earliest], change, [change.new, *later]) if earliest < len(told) else 0
        if before:
            sentences = list(told[earliest].sentences)
            sentences.insert(before, Sentence(words, secret=change.secret))
            told[earliest] = replace(told[earliest], sentences=sentences)
        else:
            told.insert(earliest, passage)
            earliest += 1
    return told


def _introduction(name: str, words: str) -> str:
    """Join a name to the words that introduce it. An article that starts them loses its capital."""
    article, _space, rest = words.partition(" ")
    if (article in _ARTICLES and rest[:1].islower()) or (article[:2] in _ELIDED_ARTICLES and article[2:].islower()):
        words = words[0].lower() + words[1:]
    return sentence(labelled(name, words))


def _newcomers(sources: Sources, entries: Sequence[Entry]) -> Iterator[tuple[Event, Sentence]]:
    """Yield the event by which each character arrives or is revealed, with their introduction.

    A character who has no introduction is introduced on arrival by their notes, if the viewer may read them.
    """
    arrivals = (entry.event for entry in entries if isinstance(entry.event, CharacterAdded | Revealed))
    for event in arrivals:
        if event.character is None or (event.audience == "gm" and not sources.views.viewer.gm):
            continue
        sheet = sources.sheet(event.character)
        if sheet and sheet.introduction:
            words = _introduction(event.name, sheet.introduction)
            yield event, Sentence(words, secret=event.audience == "gm")
        elif sheet and sheet.notes and isinstance(event, CharacterAdded):
            summary = shortened(sheet.notes.partition("\n")[0], _LONGEST_INTRODUCTION)
            yield event, Sentence(_introduction(event.name, summary), secret=sheet.npc)


def _fighters(passage: Passage) -> set[int | None]:
    """Return the ids of those who deal or take a blow in a passage, if it is a fight."""
    blows = [entry.event for entry in passage.entries] if passage.kind == "fight" else []
    return {blow.character for blow in blows} | {blow.by.id for blow in blows if blow.by}


def with_introductions(sources: Sources, passages: Sequence[Passage], entries: Sequence[Entry]) -> list[Passage]:
    """Return the passages, with each newcomer introduced after the one that first names them, or before a fight."""
    introductions: dict[int, list[Sentence]] = {}
    known: set[str] = set()
    fighters = [_fighters(passage) for passage in passages]
    for arrival, words in _newcomers(sources, entries):
        featuring = (
            index
            for index, passage in enumerate(passages)
            if arrival.character in fighters[index] or _names(passage, arrival.name)
        )
        index = next(featuring, None)
        if index is not None and arrival.name not in known:
            known.add(arrival.name)
            introductions.setdefault(index, []).append(words)
    told = []
    for index, passage in enumerate(passages):
        added = [Passage(kind="events", at=passage.at, sentences=[words]) for words in introductions.get(index, [])]
        told += [*added, passage] if passage.kind == "fight" else [passage, *added]
    return told
