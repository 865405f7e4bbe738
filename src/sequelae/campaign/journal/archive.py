"""The views that look back: the journal, the story of a wound, and those who are gone."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import groupby, islice
from operator import attrgetter

from sqlalchemy import Connection

from sequelae.campaign.access import secrecy
from sequelae.campaign.access.viewer import Viewer
from sequelae.campaign.journal import search
from sequelae.campaign.journal.filters import EVERYTHING, HIGHEST_ID, Filter, bounded
from sequelae.campaign.journal.sightings import Sightings, in_order
from sequelae.campaign.journal.wording import Entry, entry_of
from sequelae.campaign.storage import Storage
from sequelae.campaign.views.sheet_building import piece_view
from sequelae.campaign.views.sheets import PieceView
from sequelae.i18n import N_, _
from sequelae.rules.events import Wording
from sequelae.rules.events.characters import Carried, PresenceChanged
from sequelae.rules.events.harm import Died, HeartTested, HitTaken, WoundEntered
from sequelae.rules.state import GameSession
from sequelae.store import journal, loading, mapping, past
from sequelae.store.journal import Recorded, Selection
from sequelae.store.loading import Listed
from sequelae.store.search import terms_of
from sequelae.text import clean
from sequelae.value import Value, replace

_PAGE, _FIRST_PAGE = 200, 40
_UNREADABLE = N_("This entry cannot be read. “check” says why.")


class Story(Value):
    """Where a wound or a sequela came from, and what became of it."""

    entries: list[Entry]
    blow: Entry | None
    """None for what was entered by hand, or left by an operation."""
    attacker: str
    weapon: str
    armour: list[PieceView] | None
    """What was worn just before; None if the viewer may not know, or if it was in another campaign."""
    carers: list[str]
    origin: str
    """The title of the campaign in which it began, if that is another."""


class Fate(Value):
    character: Listed
    ending: Entry | None
    """Their death, or else their retirement."""


def _without_location_die(recorded: Recorded) -> Recorded:
    rolls = tuple(roll for roll in recorded.event.rolls if roll.purpose != "location")
    return recorded if rolls == recorded.event.rolls else replace(recorded, event=replace(recorded.event, rolls=rolls))


def _telling(newest_first: Iterable[Recorded], read: search.Reader, limit: int, *, undone: bool) -> list[Entry]:
    """The last entries of one action, oldest first; or only its headline, if it is undone."""
    if undone:
        return list(islice(filter(None, map(read, reversed(list(newest_first)))), 1))
    return list(islice(filter(None, map(read, newest_first)), limit))[::-1]


def _merged(runs: Iterable[Iterator[Recorded]], *, newest: bool) -> Iterator[Recorded]:
    """Several ordered runs of events as one. An event that is in more than one run comes once."""
    by_id = attrgetter("id")
    for _id, copies in groupby(heapq.merge(*runs, key=by_id, reverse=newest), by_id):
        yield next(copies)


class ArchiveViews:
    def __init__(self, storage: Storage, viewer: Viewer) -> None:
        self._storage = storage
        self.viewer = viewer

    def _reader(self, connection: Connection) -> search.Reader:
        game = self._storage.game
        sightings = Sightings(connection)

        def read(recorded: Recorded) -> Entry | None:
            try:
                seen = sightings.unveiled(recorded)
                if not self.viewer.gm:
                    return secrecy.public_entry(seen, game)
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
        """`entries`, for the commonest filters."""
        return self.entries(Filter(character=character, search=search), limit=limit, before=before, after=after)

    def snapshot(self) -> AbstractContextManager[None]:
        """Enclose a long read. It sees the campaign as it is now throughout, and holds up nobody's action."""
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
        """Oldest first: the last `limit` before the entry with that id or, with `after`, the first `limit` after it.

        A search first brings the index up to date. It gives up as soon as it is no longer `wanted`.
        """
        game = self._storage.game
        selections = [
            replace(selection, before=bounded(before), after=bounded(after), gm=self.viewer.gm)
            for selection in only.selections(game)
        ]
        terms, newest, limit = terms_of(clean(only.search)), after is None, bounded(limit)
        while terms and wanted() and search.index_more(self._storage):
            pass
        with self._storage.file.reading() as connection:
            read = self._reader(connection)

            def find(selection: Selection) -> Iterator[Recorded]:
                if terms:
                    return search.found(
                        connection, selection, terms, game=game, read=read, newest=newest, wanted=wanted
                    )
                return journal.walk(connection, selection, newest=newest, page=min(limit or _PAGE, _PAGE))

            readable = filter(None, map(read, _merged(map(find, selections), newest=newest)))
            entries = list(islice(filter(only.keeps, readable), limit))
        return entries[::-1] if newest else entries

    def latest(self, limit: int, enough: Callable[[list[list[Entry]]], bool] = lambda actions: False) -> list[Entry]:
        """The end of the journal, oldest first, in which an undone action is one entry: its headline.

        It reads back no further once the whole actions that it has, newest first, are `enough`.
        """
        actions: list[list[Entry]] = []
        with self._storage.file.reading() as connection:
            read = self._reader(connection)
            found = journal.walk(connection, Selection(gm=self.viewer.gm), newest=True, page=_FIRST_PAGE)
            for (_action, undone), group in groupby(found, lambda recorded: (recorded.action, recorded.undone)):
                if entries := _telling(group, read, limit, undone=undone):
                    actions.append(entries)
                    limit -= len(entries)
                    if not limit or enough(actions):
                        break
        return [entry for entries in reversed(actions) for entry in entries]

    def session_start(self, number: int) -> int | None:
        """The id of the entry that opens a game session."""
        with self._storage.file.reading() as connection:
            opening = Selection(session=bounded(number), standing=True, gm=self.viewer.gm)
            return next((found.id for found in journal.read(connection, opening, newest=False, limit=1)), None)

    def unindexed(self) -> int:
        """How many entries the next search will have to index first."""
        return search.backlog(self._storage)

    def search_backlog(self) -> float:
        """The share of the journal, from 0 to 1, that the next search will have to index first."""
        behind = self.unindexed()
        with self._storage.file.reading() as connection:
            return behind / max(1, journal.last_event_id(connection))

    def _standing(self, connection: Connection, selection: Selection) -> list[Entry]:
        found = journal.read(connection, replace(selection, standing=True, gm=self.viewer.gm), newest=False)
        return list(filter(None, map(self._reader(connection), found)))

    def told(self, selection: Selection, *, last: int | None = None) -> list[Entry]:
        """What stands, or the `last` of it, in the order of the story. No headline shows the die for a location."""
        with self._storage.file.reading() as connection:
            standing = replace(selection, standing=True, gm=self.viewer.gm)
            found = sorted(journal.read(connection, standing, newest=True, limit=last), key=in_order)
            entries = filter(None, map(self._reader(connection), map(_without_location_die, found)))
            return [entry for entry in entries if entry.text != _(_UNREADABLE)]

    def turning_points(self, character: int) -> list[Recorded]:
        """Unworded, for a lifeline."""
        with self._storage.file.reading() as connection:
            found = journal.read(connection, Selection(character=bounded(character), standing=True), newest=False)
        return sorted((one for one in found if self.viewer.gm or one.event.audience != "gm"), key=in_order)

    def named(self, *, npc: bool, limit: int | None = None) -> list[Listed]:
        """Neither templates nor numbered copies, the last added first. For this layer only: it holds the hidden."""
        with self._storage.file.reading() as connection:
            return loading.read_named(connection, npc=npc, limit=bounded(limit))

    def wound_history(self, character: int, number: int) -> list[Entry]:
        """All that stands in the journal about one wound, from the blow that made it."""
        with self._storage.file.reading() as connection:
            story = self._standing(connection, Selection(character=bounded(character), wound=bounded(number)))
            if not story or isinstance(story[0].event, HitTaken | WoundEntered):
                return story
            blows = Selection(action=story[0].action, character=character, kinds=["hit", "surgery"], before=story[0].id)
            return self._standing(connection, blows)[-1:] + story

    def sequela_history(self, character: int, number: int) -> list[Entry]:
        """It starts with the history of the wound that left it."""
        with self._storage.file.reading() as connection:
            story = self._standing(connection, Selection(character=bounded(character), sequela=bounded(number)))
        if story and story[0].event.wound is not None:
            story += self.wound_history(character, story[0].event.wound)
        return sorted({entry.id: entry for entry in story}.values(), key=lambda entry: entry.id or 0)

    def heart_history(self, character: int) -> list[Entry]:
        """All about a character since the action in which their heart last stopped."""
        with self._storage.file.reading() as connection:
            own = Selection(character=bounded(character))
            hearts = self._standing(connection, replace(own, kinds=[HeartTested.kind]))
            if not (
                stops := [
                    entry.action or 0
                    for entry in hearts
                    if isinstance(entry.event, HeartTested) and entry.event.stopped
                ]
            ):
                return []
            return self._standing(connection, replace(own, after=journal.events_of(connection, stops[-1])[0].id - 1))

    def story(self, character: int, *, wound: int | None = None, sequela: int | None = None) -> Story:
        """Of the sequela with that number, or else of the wound."""
        entries = self.sequela_history(character, sequela) if sequela else self.wound_history(character, wound or 0)
        events = [entry.event.retold or entry.event for entry in entries]
        origin = entries[0].event.campaign if entries and isinstance(entries[0].event, Carried) else ""
        hit = events[0] if events and isinstance(events[0], HitTaken) else None
        blow = replace(entries[0], event=hit) if hit else None
        carers = (event.doer_name for event in events if not isinstance(event, HitTaken))
        return Story(
            entries,
            blow,
            attacker=hit.doer_name if hit else "",
            weapon=hit.weapon if hit else "",
            armour=self._worn(character, blow.action or 0) if blow and not origin else None,
            carers=list(dict.fromkeys(filter(None, carers))),
            origin=origin,
        )

    def _worn(self, character: int, action: int) -> list[PieceView] | None:
        with self._storage.file.reading() as connection:
            rows = past.character_rows(connection, action - 1, character)
            rows = rows or past.character_rows(connection, action, character)
        wearer = mapping.characters_of(rows, self._storage.game.wound_type)[character]
        return (
            [piece_view(self._storage.game, piece, wearer) for piece in wearer.armour if piece.worn]
            if self.viewer.owns(wearer)
            else None
        )

    def cast(self, *, gone: bool, name: str = "", before: int | None = None, limit: int | None = None) -> list[Fate]:
        """The dead and the retired, or all the others, whose names hold these words. The last added first."""
        with self._storage.file.reading() as connection:
            listed = loading.read_characters(
                connection, gone=gone, name=clean(name), hidden=self.viewer.gm, before=bounded(before), limit=limit
            )
            read = self._reader(connection)
            return [Fate(one, self._ending(connection, one, read) if gone else None) for one in listed]

    def _ending(self, connection: Connection, character: Listed, read: search.Reader) -> Entry | None:
        kinds = [Died.kind if character.status == "dead" else PresenceChanged.kind]
        last = Selection(character=character.id, kinds=kinds, standing=True)
        found: Iterable[Recorded] = journal.read(connection, last, newest=True, limit=1)
        return next(map(read, found), None)

    def retired(self) -> list[Listed]:
        """The last added first."""
        with self._storage.file.reading() as connection:
            return [
                listed for listed in loading.read_absent(connection, "retired") if self.viewer.gm or not listed.hidden
            ]

    def sessions(self, first: int = 1, last: int = HIGHEST_ID) -> list[GameSession]:
        """Those with these numbers, and between."""
        with self._storage.file.reading() as connection:
            return mapping.sessions_of(self.viewer.censor(loading.read_sessions(connection, first, last)))
