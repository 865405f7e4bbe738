"""Fingerprints of what each part of the chronicle is told from. A part whose fingerprint is unchanged reads the same.

Whatever the narrator reads must be covered here. A fingerprint covers secrets too, so it is never shown to a player.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from sequelae.campaign.chronicle import chapters
from sequelae.campaign.chronicle.sources import Sources
from sequelae.campaign.journal.sightings import FIGHT_BOUNDS
from sequelae.campaign.views.reading import Views
from sequelae.i18n import language
from sequelae.rules.events.fights import FightStarted
from sequelae.store import fingerprints, journal
from sequelae.store.fingerprints import digest as digest
from sequelae.store.journal import Selection


class Fingerprints:
    """The fingerprints of a campaign's game sessions and of its retired characters."""

    def __init__(self, views: Views) -> None:
        self._sources = Sources(views)
        with views.now() as context:
            connection = context.loader.connection
            self._common = digest(fingerprints.rules(connection), views.viewer, language())
            self._events = fingerprints.events_by_session(connection)
            self._characters = fingerprints.characters(connection)
            self._notes = fingerprints.notes(connection)
            bounds = journal.read(connection, Selection(kinds=FIGHT_BOUNDS, standing=True), newest=False)
        self._ends_in_a_fight = {bound.session: isinstance(bound.event, FightStarted) for bound in bounds}
        self._sessions: dict[int, str] = {}
        for run in self._runs_of_sessions():
            together = digest(self._common, *map(self._own, run))
            self._sessions.update((number, digest(number, together)) for number in run)
        self._appearances: defaultdict[int, list[str]] = defaultdict(list)
        self._mentions = Counter[int]()
        for number, fingerprint in self._sessions.items():
            mentions = self._events[number].subjects + self._events[number].doers
            self._mentions.update(mentions)
            for character in mentions:
                self._appearances[character].append(fingerprint)

    def _runs_of_sessions(self) -> Iterator[list[int]]:
        """Yield the numbers of the game sessions, with those that share a fight together.

        Such sessions depend on each other: an NPC who is revealed in a fight is shown from its start.
        """
        last = self._sources.last_session.number if self._sources.last_session else 0
        run = []
        fighting = False
        for number in range(last + 1):
            run.append(number)
            fighting = self._ends_in_a_fight.get(number, fighting)
            if not fighting or number == last:
                yield run
                run = []

    def _own(self, number: int) -> str:
        """Return the digest of a game session's headings and events, and of all that those events refer to."""
        events = self._events[number]
        return digest(
            [chapters.heading(self._sources, number, downtime=downtime) for downtime in (False, True)],
            events.digest,
            [self._notes.get(note) for note in sorted(events.notes)],
            [(fight, text) for fight, text in self._sources.fight_tellings.items() if fight in events.actions],
            [self._sheet_in(number, character) for character in sorted(events.subjects)],
        )

    def _sheet_in(self, number: int, character: int) -> list[str]:
        """Return the digests of what a game session's story reads on a sheet. Later injuries are no part of it."""
        events = self._events[number]
        rows = self._characters.get(character)
        if rows is None:
            return []
        injuries = (
            injury.digest
            for injury in rows.injuries
            if injury.since <= events.last_moment or (character, injury.wound) in events.wounds
        )
        return [rows.identity, *injuries]

    def session(self, number: int) -> str:
        """Return the fingerprint of a game session and of the downtime after it."""
        return self._sessions[number]

    def life(self, character: int) -> str | None:
        """Return the fingerprint of a retired character's life, without the clock and their gear. Others have none."""
        rows = self._characters[character]
        return digest(self._common, character, rows, self._appearances[character]) if rows.retired else None

    def cover_most_of_the_journal(self, sessions: Iterable[int], characters: Iterable[int]) -> bool:
        """Say whether reading these game sessions and lives one at a time costs more than reading the whole journal."""
        wanted = sum(self._events[number].count for number in sessions)
        wanted += sum(self._mentions[character] for character in characters)
        return wanted >= sum(events.count for events in self._events.values())
