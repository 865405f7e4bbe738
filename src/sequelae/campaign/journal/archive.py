"""Looking up what a campaign keeps beside its journal: its characters, game sessions and notes."""

from sqlalchemy import Connection

from sequelae.campaign.journal import search
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.journal.filters import HIGHEST_ID, bounded
from sequelae.campaign.journal.reading import JournalViews
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.events.characters import PresenceChanged
from sequelae.rules.events.harm import Died
from sequelae.rules.world import GameSession, KeptNote
from sequelae.store import journal, loading, mapping
from sequelae.store.journal import Selection
from sequelae.store.loading import Listed
from sequelae.text import clean, fold, shortened
from sequelae.value import Value


class Fate(Value):
    """A character, with the entry that tells how they left the campaign."""

    character: Listed
    ending: Entry | None
    """The entry of the character's death or retirement, if they are gone."""


class ArchiveViews(JournalViews):
    """The part of `Views` that lists the characters, the game sessions and the notes, past ones included."""

    def named_characters(self, *, npc: bool, limit: int | None = None) -> list[Listed]:
        """Return the characters who are neither templates nor numbered copies, newest first.

        Hidden NPCs are included for every viewer, so only the campaign layer may call this.
        """
        with self._storage.file.reading() as connection:
            return loading.read_named(connection, npc=npc, limit=bounded(limit))

    def cast(self, *, gone: bool, name: str = "", before: int | None = None, limit: int | None = None) -> list[Fate]:
        """Return the characters whose names contain `name`, newest first.

        With `gone`, they are the dead and the retired. Without it, they are all the others.
        """
        with self._storage.file.reading() as connection:
            listed = loading.read_characters(
                connection, gone=gone, name=clean(name), hidden=self.viewer.gm, before=bounded(before), limit=limit
            )
            read = self._reader(connection)
            return [
                Fate(character, self._ending(connection, character, read) if gone else None) for character in listed
            ]

    def _ending(self, connection: Connection, character: Listed, read: search.Reader) -> Entry | None:
        """Return the entry of a character's latest death or, if they are alive, of their latest departure."""
        kinds = [Died.kind if character.status == "dead" else PresenceChanged.kind]
        last = Selection(character=character.id, kinds=kinds, standing=True)
        found = journal.read(connection, last, newest=True, limit=1)
        return next(map(read, found), None)

    def retired(self) -> list[Listed]:
        """Return the retired characters whom the viewer may see, newest first."""
        with self._storage.file.reading() as connection:
            return [
                listed for listed in loading.read_absent(connection, "retired") if self.viewer.gm or not listed.hidden
            ]

    def sessions(self, first: int = 1, last: int = HIGHEST_ID) -> list[GameSession]:
        """Return the game sessions numbered from `first` to `last`, inclusive."""
        with self._storage.file.reading() as connection:
            return mapping.sessions_of(self.viewer.censor(loading.read_sessions(connection, first, last)))

    def notes(self, *, whole: bool = True) -> list[KeptNote]:
        """Return the kept notes that the viewer may read, oldest first.

        Passing `whole=False` leaves out the text that a note's heading does not need, which is faster.
        """
        with self._storage.file.reading() as connection:
            rows = loading.read_notes(connection) if whole else loading.read_note_headings(connection)
        return mapping.notes_of(self.viewer.censor(rows))

    def note(self, ref: int | str) -> KeptNote:
        """Return the kept note that has this id. Text that is no note's id is taken as a title."""
        note_id = ref if isinstance(ref, int) else self._note_called(clean(ref))
        with self._storage.file.reading() as connection:
            found = mapping.notes_of(self.viewer.censor(loading.read_notes(connection, bounded(note_id))))
        if not found:
            raise Refused(_("There is no note “{text}”.").format(text=shortened(str(ref))), field="note")
        return found[0]

    def _note_called(self, text: str) -> int:
        """Return the id of the note that a typed number or title means, or 0 if there is none."""
        notes = self.notes(whole=False)
        numbered = [note.id for note in notes if str(note.id) == text]
        found = numbered or [note.id for note in notes if note.title and fold(note.title) == fold(text)]
        if len(found) > 1:
            message = _("Several notes are called “{text}”. Give the number of one: {candidates}.")
            raise Refused(message.format(text=shortened(text), candidates=", ".join(map(str, found))), field="note")
        return found[0] if found else 0
