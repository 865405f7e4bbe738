"""Showing the events about a kept note as the note now stands, since it may have been edited, hidden or removed."""

from collections.abc import Iterable, Iterator

from sqlalchemy import Connection

from sequelae.rules.events.campaign import NoteEdited, NoteFellDue, NoteWritten
from sequelae.rules.world import KeptNote
from sequelae.store import loading, mapping
from sequelae.store.journal import Recorded
from sequelae.value import replace


class PresentNotes:
    """A cache of the kept notes. Each is read from the file when an event first names it."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._notes: dict[int, KeptNote | None] = {}

    def _note(self, note_id: int) -> KeptNote | None:
        if note_id not in self._notes:
            self._notes[note_id] = next(iter(mapping.notes_of(loading.read_notes(self._connection, note_id))), None)
        return self._notes[note_id]

    def apply(self, recorded: Recorded) -> Recorded | None:
        """Return an event with its note's present wording and secrecy, or None if that note has been removed."""
        event = recorded.event
        if not isinstance(event, NoteWritten | NoteFellDue) or event.note is None:
            return recorded
        note = self._note(event.note)
        if note is None:
            return None
        if isinstance(event, NoteWritten):
            event = replace(event, due_at=note.due_at)
        event = replace(event, title=note.title, text=note.text, audience="gm" if note.secret else "all")
        return replace(recorded, event=event)

    def in_story(self, events: Iterable[Recorded]) -> Iterator[Recorded]:
        """Yield the events that a story is told from. A note is told once, where it was written or made public."""
        told: set[int] = set()
        for recorded in filter(None, map(self.apply, events)):
            event = recorded.event
            if isinstance(event, NoteWritten) and event.note is not None:
                if event.note in told or (isinstance(event, NoteEdited) and not event.made_public):
                    continue
                told.add(event.note)
            yield recorded
