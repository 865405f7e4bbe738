"""Reading the journal for one viewer: a page of it, a search, or the entries from which a story is told."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import groupby, islice, tee
from operator import attrgetter

from sqlalchemy import Connection

from sequelae.campaign.access import secrecy
from sequelae.campaign.access.viewer import Viewer
from sequelae.campaign.journal import search
from sequelae.campaign.journal.entries import Entry, entry_of, is_a_toll, with_tolls_summed
from sequelae.campaign.journal.filters import EVERYTHING, Filter, bounded
from sequelae.campaign.journal.notes import PresentNotes
from sequelae.campaign.journal.sightings import Sightings, story_order
from sequelae.campaign.journal.tellings import present_tellings
from sequelae.campaign.storage import Storage
from sequelae.i18n import N_, _
from sequelae.rules.events import Wording
from sequelae.store import journal
from sequelae.store.journal import Recorded, Selection
from sequelae.store.search import terms_of
from sequelae.text import clean
from sequelae.value import replace

_PAGE = 200
_FIRST_PAGE = 40
_UNREADABLE = N_("This entry cannot be read. “check” says why.")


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


class JournalViews:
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
