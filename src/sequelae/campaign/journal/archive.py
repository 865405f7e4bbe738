"""The views of the past: the journal, the story of a wound, and the characters who are gone."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import groupby, islice, takewhile, tee
from operator import attrgetter

from sqlalchemy import Connection

from sequelae.campaign.access import secrecy
from sequelae.campaign.access.viewer import Viewer
from sequelae.campaign.journal import search
from sequelae.campaign.journal.entries import Entry, entry_of, is_a_toll, with_tolls_summed
from sequelae.campaign.journal.filters import EVERYTHING, HIGHEST_ID, Filter, bounded
from sequelae.campaign.journal.notes import PresentNotes
from sequelae.campaign.journal.sightings import Sightings, story_order
from sequelae.campaign.journal.tellings import present_tellings
from sequelae.campaign.storage import Storage
from sequelae.campaign.views.sheet_building import piece_view
from sequelae.campaign.views.sheets import PieceView
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.events import Wording
from sequelae.rules.events.characters import Carried, PresenceChanged
from sequelae.rules.events.crises import CrisisOnset
from sequelae.rules.events.harm import Died, Exposed, HitTaken, WoundEntered
from sequelae.rules.events.storage import kinds_where
from sequelae.rules.world import GameSession, KeptNote
from sequelae.store import journal, loading, mapping, past
from sequelae.store.journal import Recorded, Selection
from sequelae.store.loading import Listed
from sequelae.store.search import terms_of
from sequelae.text import clean, fold, shortened
from sequelae.value import Value, replace

_PAGE = 200
_FIRST_PAGE = 40
_UNREADABLE = N_("This entry cannot be read. “check” says why.")


class Story(Value):
    """Where a wound or a sequela came from, and what became of it."""

    entries: list[Entry]
    blow: Entry | None
    """The hit that made the wound. It is None if the wound was entered by hand or left by an operation."""
    attacker: str
    weapon: str
    armour: list[PieceView] | None
    """The armour worn just before the blow. It is None if the viewer may not know, or if that was in another campaign.
    """
    carers: list[str]
    origin: str
    """The title of the campaign in which the story began, or an empty string if it began in this one."""
    exposure: str = ""
    """The words for who started the fire, grip or other exposure that made the wound, if anyone did."""


class Fate(Value):
    """A character, with the entry that tells how they left the campaign."""

    character: Listed
    ending: Entry | None
    """The entry of the character's death or retirement, if they are gone."""


def _without_location_die(recorded: Recorded) -> Recorded:
    rolls = tuple(roll for roll in recorded.event.rolls if roll.purpose != "location")
    return recorded if rolls == recorded.event.rolls else replace(recorded, event=replace(recorded.event, rolls=rolls))


def _entries_of_action(
    newest_first: Iterable[Recorded], read: search.Reader, limit: int, *, undone: bool
) -> list[Entry]:
    """Return the last `limit` entries of one action, oldest first. An undone action gives only its first entry."""
    if undone:
        return list(islice(filter(None, map(read, reversed(list(newest_first)))), 1))
    return list(islice(filter(None, map(read, newest_first)), limit))[::-1]


def _merged(runs: Iterable[Iterator[Recorded]], *, newest: bool) -> Iterator[Recorded]:
    """Merge several ordered runs of events into one, without duplicates."""
    by_id = attrgetter("id")
    for _id, copies in groupby(heapq.merge(*runs, key=by_id, reverse=newest), by_id):
        yield next(copies)


class ArchiveViews:
    """The part of `Views` that reads the journal for one viewer."""

    def __init__(self, storage: Storage, viewer: Viewer) -> None:
        self._storage = storage
        self.viewer = viewer

    def _reader(self, connection: Connection) -> search.Reader:
        """Return the function that puts an event into words for this viewer."""
        game = self._storage.game
        sightings = Sightings(connection)
        notes = PresentNotes(connection)

        def read(recorded: Recorded) -> Entry | None:
            try:
                seen = sightings.apply(recorded)
                if not self.viewer.gm:
                    present = notes.apply(seen)
                    return secrecy.public_entry(present, game) if present else None
                # The GM's wording keeps the names of the time, which the search index holds.
                entry = entry_of(recorded, game)
                return entry if seen is recorded else replace(entry, event=seen.event)
            except search.UNWORDABLE:
                return entry_of(recorded, game, Wording(_(_UNREADABLE), tone="grave")) if self.viewer.gm else None

        return read

    def journal(
        self,
        *,
        limit: int | None = None,
        before: int | None = None,
        character: int | None = None,
        search: str = "",
        after: int | None = None,
    ) -> list[Entry]:
        """Return the journal's entries, filtered by character and by search text. This is a shortcut for `entries`."""
        return self.entries(Filter(character=character, search=search), limit=limit, before=before, after=after)

    def snapshot(self) -> AbstractContextManager[None]:
        """Enclose a long read, so that it sees one state of the campaign throughout and blocks no action."""
        return self._storage.file.snapshot()

    def entries(
        self,
        only: Filter = EVERYTHING,
        *,
        limit: int | None = None,
        before: int | None = None,
        after: int | None = None,
        wanted: Callable[[], bool] = lambda: True,
    ) -> list[Entry]:
        """Return the entries that pass a filter, oldest first.

        `before` and `after` are ids of entries. `limit` keeps the last entries or, if `after` is given, the first. A
        search first brings the index up to date, and gives up as soon as `wanted` returns False.
        """
        game = self._storage.game
        selections = [
            replace(selection, before=bounded(before), after=bounded(after), gm=self.viewer.gm)
            for selection in only.selections(game)
        ]
        terms = terms_of(clean(only.search))
        newest = after is None
        limit = bounded(limit)
        while terms and wanted() and search.index_more(self._storage):
            pass
        with self._storage.file.reading() as connection:
            read = self._reader(connection)

            def find(selection: Selection) -> Iterator[Recorded]:
                if terms:
                    return search.matching(
                        connection, selection, terms, game=game, read=read, newest=newest, wanted=wanted
                    )
                return journal.walk(connection, selection, newest=newest, page=min(limit or _PAGE, _PAGE))

            readable = filter(None, map(read, _merged(map(find, selections), newest=newest)))
            entries = list(islice(filter(only.keeps, readable), limit))
        return entries[::-1] if newest else entries

    def latest(self, limit: int, enough: Callable[[list[list[Entry]]], bool] = lambda actions: False) -> list[Entry]:
        """Return the last `limit` entries, oldest first. An undone action is shown by its first entry alone.

        Within one action, the daily bills of one patient are summed up in one entry, as are a condition's losses.

        Actions are read from the newest. After each one, `enough` is called with the entries so far, grouped by action,
        and reading stops if it returns True.
        """
        actions: list[list[Entry]] = []
        with self._storage.file.reading() as connection:
            read = self._reader(connection)
            found = journal.walk(connection, Selection(gm=self.viewer.gm), newest=True, page=_FIRST_PAGE)
            for (_action, undone), group in groupby(found, lambda recorded: (recorded.action, recorded.undone)):
                rest, newest = tee(group)
                entries = _entries_of_action(newest, read, limit, undone=undone)
                if not undone and any(map(is_a_toll, entries)):
                    # A sum must count every day of the wait, even those that are beyond the limit.
                    whole = list(filter(None, map(read, rest)))
                    entries = with_tolls_summed(reversed(whole), self._storage.game)[-limit:]
                if entries:
                    actions.append(entries)
                    limit -= len(entries)
                    if not limit or enough(actions):
                        break
        return [entry for entries in reversed(actions) for entry in entries]

    def session_start(self, number: int) -> int | None:
        """Return the id of the first entry of a game session."""
        with self._storage.file.reading() as connection:
            opening = Selection(session=bounded(number), standing=True, gm=self.viewer.gm)
            return next((found.id for found in journal.read(connection, opening, newest=False, limit=1)), None)

    def unindexed(self) -> int:
        """Return the number of entries that the next search will have to index first."""
        return search.backlog(self._storage)

    def search_backlog(self) -> float:
        """Return the share of the journal, from 0 to 1, that the next search will have to index first."""
        behind = self.unindexed()
        with self._storage.file.reading() as connection:
            return behind / max(1, journal.last_event_id(connection))

    def _standing_entries(self, connection: Connection, selection: Selection) -> list[Entry]:
        """Return the selected entries that were neither undone nor struck out, oldest first."""
        found = journal.read(connection, replace(selection, standing=True, gm=self.viewer.gm), newest=False)
        return list(filter(None, map(self._reader(connection), found)))

    def story_entries(self, selection: Selection, *, last: int | None = None) -> list[Entry]:
        """Return the selected entries that still count, or the `last` few of them, in the order in which they happened.

        Unreadable entries and location rolls are left out, since a story shows neither. Notes are as they now stand.
        """
        with self._storage.file.reading() as connection:
            standing = replace(selection, standing=True, gm=self.viewer.gm)
            found = sorted(journal.read(connection, standing, newest=True, limit=last), key=story_order)
            told = PresentNotes(connection).in_story(map(_without_location_die, found))
            entries = filter(None, map(self._reader(connection), told))
            unreadable = _(_UNREADABLE)
            return [entry for entry in entries if entry.text != unreadable]

    def fight_tellings(self) -> dict[int, str]:
        """Return the GM's tellings of fights, by the number of the action that started each fight."""
        with self._storage.file.reading() as connection:
            return present_tellings(connection)

    def raw_events(self, character: int) -> list[Recorded]:
        """Return the events about a character that still count, in order, without putting them into words.

        Their fields are not censored, so only the campaign layer may call this. It uses them to date a lifeline.
        """
        with self._storage.file.reading() as connection:
            found = journal.read(connection, Selection(character=bounded(character), standing=True), newest=False)
        visible = (recorded for recorded in found if self.viewer.gm or recorded.event.audience != "gm")
        return sorted(visible, key=story_order)

    def named_characters(self, *, npc: bool, limit: int | None = None) -> list[Listed]:
        """Return the characters who are neither templates nor numbered copies, newest first.

        Hidden NPCs are included for every viewer, so only the campaign layer may call this.
        """
        with self._storage.file.reading() as connection:
            return loading.read_named(connection, npc=npc, limit=bounded(limit))

    def wound_history(self, character: int, number: int) -> list[Entry]:
        """Return the entries about one wound, starting with the blow, the exposure or the operation that made it."""
        story = self._wound_entries(character, number)
        if story and isinstance(story[0].event, HitTaken) and story[0].event.cause == "exposure":
            return self._exposure_origins(character, story[0]) + story
        return story

    def _exposure_origins(self, character: int, strike: Entry) -> list[Entry]:
        """Return the start of the exposure that dealt a strike, preceded by the start of the fire if it had spread."""
        with self._storage.file.reading() as connection:
            earlier = Selection(character=character, kinds=[Exposed.kind], before=strike.id)
            starts = self._standing_entries(connection, earlier)
        origins: list[Entry] = []
        for entry in reversed(starts):
            event = entry.event
            if not isinstance(event, Exposed) or event.type != strike.event.type:
                continue
            if not event.spread and (origins or event.location == strike.event.location):
                return [entry, *origins]
            if not origins and event.location == strike.event.location:
                origins.append(entry)
        return origins

    def _wound_entries(self, character: int, number: int) -> list[Entry]:
        """Return the entries about one wound, starting with the hit or the operation that made it."""
        with self._storage.file.reading() as connection:
            story = self._standing_entries(connection, Selection(character=bounded(character), wound=bounded(number)))
            if not story or isinstance(story[0].event, HitTaken | WoundEntered):
                return story
            kinds = kinds_where(self._storage.game, lambda event_type: event_type.can_wound)
            blows = Selection(action=story[0].action, character=character, kinds=kinds, before=story[0].id)
            return self._standing_entries(connection, blows)[-1:] + story

    def sequela_history(self, character: int, number: int) -> list[Entry]:
        """Return the entries about one sequela, starting with the history of the wound that left it."""
        with self._storage.file.reading() as connection:
            story = self._standing_entries(connection, Selection(character=bounded(character), sequela=bounded(number)))
        if story and story[0].event.wound is not None:
            story += self.wound_history(character, story[0].event.wound)
        return sorted({entry.id: entry for entry in story}.values(), key=lambda entry: entry.id or 0)

    def crisis_history(self, character: int) -> list[Entry]:
        """Return the entries about a character since the action in which their latest crisis began."""
        kinds = kinds_where(self._storage.game, lambda event_type: issubclass(event_type, CrisisOnset))
        if not kinds:
            return []
        with self._storage.file.reading() as connection:
            own = Selection(character=bounded(character))
            onsets = [
                entry.action or 0
                for entry in self._standing_entries(connection, replace(own, kinds=kinds))
                if isinstance(entry.event, CrisisOnset) and entry.event.begins_crisis
            ]
            if not onsets:
                return []
            first = journal.events_of(connection, onsets[-1])[0]
            return self._standing_entries(connection, replace(own, after=first.id - 1))

    def story(self, character: int, *, wound: int | None = None, sequela: int | None = None) -> Story:
        """Return the story of the sequela with that number or, if no sequela is given, of the wound."""
        entries = self.sequela_history(character, sequela) if sequela else self.wound_history(character, wound or 0)
        events = [entry.event.retold or entry.event for entry in entries]
        origin = entries[0].event.campaign if entries and isinstance(entries[0].event, Carried) else ""
        exposures = list(takewhile(lambda event: isinstance(event, Exposed), events))
        first = events[len(exposures)] if len(events) > len(exposures) else None
        hit = first if isinstance(first, HitTaken) else None
        blow = replace(entries[len(exposures)], event=hit) if hit else None
        start = exposures[0] if exposures else None
        carers = (event.doer_name for event in events if event.group == "care")
        return Story(
            entries,
            blow,
            attacker=hit.doer_name if hit else "",
            weapon=hit.weapon if hit else "",
            armour=self._armour_worn(character, blow.action or 0) if blow and not origin else None,
            carers=list(dict.fromkeys(filter(None, carers))),
            origin=origin,
            exposure=start.summary(self._storage.game) if isinstance(start, Exposed) and start.by else "",
        )

    def _armour_worn(self, character: int, action: int) -> list[PieceView] | None:
        """Return the armour that a character wore just before an action, or None if the viewer may not know."""
        with self._storage.file.reading() as connection:
            rows = past.character_rows(connection, action - 1, character)
            rows = rows or past.character_rows(connection, action, character)
        wearer = mapping.characters_of(rows, self._storage.game.wound_type)[character]
        if not self.viewer.owns(wearer):
            return None
        return [piece_view(self._storage.game, piece, wearer) for piece in wearer.armour if piece.worn]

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
        kinds = [Died.kind if character.status == "dead" else PresenceChanged.kind]
        last = Selection(character=character.id, kinds=kinds, standing=True)
        found: Iterable[Recorded] = journal.read(connection, last, newest=True, limit=1)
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
