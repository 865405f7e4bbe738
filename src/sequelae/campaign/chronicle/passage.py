"""A passage, which is one paragraph of a chapter."""

from collections.abc import Iterable
from typing import Literal

import msgspec

from sequelae.campaign.chronicle.story import Sentence
from sequelae.campaign.journal.entries import Entry
from sequelae.rules.events.campaign import NoteWritten, TimePassed
from sequelae.rules.events.diary import DiaryWritten
from sequelae.value import Value


class Passage(Value, kw_only=True):
    """One paragraph of a chapter."""

    kind: Literal["fight", "narration", "events", "change"]
    """A `narration` is a note by the GM or, if it has a title, an entry of a character's diary.

    A `change` is what a downtime did to one character.
    """
    at: int
    title: str = ""
    days: str = ""
    """The days that a paragraph of a downtime covers. Other passages are dated by their chapter alone."""
    sentences: list[Sentence]
    entries: list[Entry] = msgspec.field(default_factory=list)
    """The entries that are shown when the passage is expanded, such as the blows of a fight."""
    fight: int | None = None
    """The number of the action that started the fight which the passage tells, if it tells one from its start."""

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def secret(self) -> bool:
        return all(sentence.secret for sentence in self.sentences)


def detail_entries(entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries that are worth listing when a passage is expanded."""
    return [
        entry
        for entry in entries
        if entry.event.group == "hits"
        or (isinstance(entry.event, TimePassed) and entry.event.round)
        or (entry.event.group not in ("other", "notes") and entry.is_notable)
    ]


def narration_passage(note: NoteWritten | DiaryWritten, entry_id: int | None) -> Passage:
    words = Sentence(note.text, secret=note.audience == "gm", entry=entry_id)
    title = note.heading if isinstance(note, DiaryWritten) else note.title
    return Passage(kind="narration", at=note.at, title=title, sentences=[words])
