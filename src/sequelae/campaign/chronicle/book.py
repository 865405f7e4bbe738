"""The chronicle of a campaign, as one viewer may read it."""

from collections.abc import Iterator
from itertools import groupby

from sequelae.campaign.actions.sessions import no_such_session
from sequelae.campaign.chronicle import chapters, lives, people, records
from sequelae.campaign.chronicle.chapters import Chapter, Heading
from sequelae.campaign.chronicle.lives import Life, Lifeline
from sequelae.campaign.chronicle.people import Renaming
from sequelae.campaign.chronicle.records import Epitaph, Record
from sequelae.campaign.chronicle.sources import Actor, Sources, doer, subject
from sequelae.campaign.chronicle.whole import WholeJournal
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.journal.sightings import FIGHT_BOUNDS
from sequelae.campaign.views.reading import Views
from sequelae.campaign.views.sheets import CharacterView
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.events.campaign import NoteWritten
from sequelae.rules.events.characters import Arrived
from sequelae.rules.events.fights import Attacked, FightStarted
from sequelae.rules.events.harm import Died, Resurrected
from sequelae.store.journal import Selection
from sequelae.store.loading import Listed
from sequelae.value import replace

_ENTRIES_READ_AHEAD = 100


class Chronicle:
    """The story of a campaign, for one viewer.

    Each part is read on demand. Sheets and titles are cached, so make a new chronicle once the campaign has changed.
    """

    def __init__(self, views: Views) -> None:
        self._views = views
        self._sources = Sources(views)
        self.title = self._sources.title
        self.game = self._sources.game
        self.clock = self._sources.clock
        self.calendar = self._sources.calendar
        self.with_secrets = views.viewer.gm
        self._whole: WholeJournal | None = None
        self._renamings: list[Renaming] | None = None

    def read_whole(self) -> None:
        """Read the whole journal now. That is faster than reading on demand when every chapter and life is wanted."""
        self._whole = WholeJournal(self._views, (heading.number for heading in self.contents()))
        self._renamings = people.renamings(self._views, Selection())

    def read_ahead(self, number: int) -> Iterator[object]:
        """Make a game session's chapter quicker to tell, and yield after each step.

        The steps stay short however long the session was. They read the sheets of the characters in its last entries,
        which are kept, and run each of the chapter's queries once, which is much slower the first time.
        """
        period = Selection(session=number, downtime=not number)
        entries = self._views.story_entries(period, last=_ENTRIES_READ_AHEAD)
        yield entries
        if entries:
            yield self._is_in_a_fight(entries[0])
        yield people.renamings(self._views, period)
        yield self._sources.fight_tellings
        for character in {entry.event.character for entry in entries}:
            if character is not None:
                yield self.sheet(character)

    def renamings(self, character: int | None = None) -> list[Renaming]:
        """Return the changes of name that the viewer may know of, for one character or for all, oldest first."""
        if self._renamings is None:
            return people.renamings(self._views, Selection(character=character))
        return [change for change in self._renamings if character in (None, change.character)]

    def contents(self, most: int | None = None) -> list[Heading]:
        """Return the headings of the time before the first game session and of each session, or the last `most`."""
        count = 1 + (self._sources.last_session.number if self._sources.last_session else 0)
        numbers = range(count)[-(most or count) :]
        return [chapters.heading(self._sources, number, downtime=not number) for number in numbers]

    def heading(self, number: int, *, downtime: bool = False) -> Heading:
        """Return the heading of a game session or of the downtime after it. Refuse one that does not exist."""
        session = self._sources.session(number)
        if session is None and not (downtime and number == 0):
            raise no_such_session(number)
        if downtime and session and session.ended_at is None:
            message = _("Game session {number} is still going on, so no downtime follows it yet.")
            raise Refused(message.format(number=number), field="downtime")
        return chapters.heading(self._sources, number, downtime=downtime)

    def chapter(self, number: int, *, downtime: bool = False) -> Chapter:
        """Return the chapter of a game session, or of the downtime after it."""
        about = self.heading(number, downtime=downtime)
        period = Selection(session=number, downtime=downtime)
        entries = self._whole.during(number, downtime=downtime) if self._whole else self._views.story_entries(period)
        fighting = bool(entries) and self._is_in_a_fight(entries[0])
        told = chapters.chapter(self._sources, about, entries, fighting=fighting)
        known = people.renamings(self._views, period) if self._renamings is None else self._renamings
        renamed = [change for change in known if (change.session, change.downtime) == (number, downtime)]
        passages = people.with_renamings(told.passages, renamed)
        return replace(told, passages=people.with_introductions(self._sources, passages, entries))

    def _is_in_a_fight(self, entry: Entry) -> bool:
        """Say whether a fight was going on when an entry was written."""
        if self._whole:
            bounds = self._whole.fight_bound_before(entry)
        else:
            bounds = self._views.story_entries(Selection(kinds=FIGHT_BOUNDS, before=entry.id), last=1)
        return any(isinstance(bound.event, FightStarted) for bound in bounds)

    def with_downtime(self, number: int) -> list[Chapter]:
        """Return the chapter of a game session, then that of the downtime after it unless that is empty."""
        found = [self.chapter(number)] if number else []
        if all(chapter.over for chapter in found) and (after := self.chapter(number, downtime=True)).passages:
            found.append(after)
        return found

    def chapters(self) -> Iterator[Chapter]:
        """Yield every chapter of the campaign, in order."""
        for heading in self.contents():
            yield from self.with_downtime(heading.number)

    def characters(self, most_npcs: int | None = None) -> list[Actor]:
        """Return the party, then the NPCs who are not numbered copies. `most_npcs` keeps only the newest NPCs."""
        party = self._views.named_characters(npc=False)
        npcs = self._views.named_characters(npc=True, limit=most_npcs)
        return list(filter(None, map(self._as_known, [*reversed(party), *reversed(npcs)])))

    def _as_known(self, listed: Listed) -> Actor | None:
        """Return a character as the viewer knows them. Players know a hidden NPC as last seen, or not at all."""
        if self.with_secrets or not listed.hidden:
            return Actor(listed.id, listed.name, listed.npc)
        seen = self._views.story_entries(Selection(character=listed.id))
        return subject(seen[-1].event) if seen else None

    def sheet(self, character: int) -> CharacterView | None:
        return self._sources.sheet(character)

    def lifeline(self, character: int) -> Lifeline:
        sheet = self.sheet(character)
        has_threads = sheet and (sheet.wounds or sheet.sequelae or sheet.former_sequelae)
        return lives.lifeline(self._sources, sheet, self._views.raw_events(character) if has_threads else [])

    def _notes_naming(self, character: int, entries: list[Entry]) -> list[Entry]:
        """Return the notes that name a character, from the chapters in which these entries show them."""
        names: dict[tuple[int, bool], set[str]] = {}
        for entry in entries:
            for actor in (subject(entry.event), doer(entry.event)):
                if actor and actor.id == character:
                    names.setdefault((entry.session, entry.downtime), set()).add(actor.name)
        notes = [note for number, downtime in names for note in self._sources.notes(number, downtime=downtime)]
        return [
            note
            for note in notes
            if isinstance(note.event, NoteWritten)
            and any(people.mentions(note.event.text, name) for name in names.get((note.session, note.downtime), ()))
        ]

    def _history(self, character: int) -> list[Entry]:
        """Return what happened to a character, the notes that name them, and their blows and care with the results."""
        own = self._whole.about(character) if self._whole else self._views.story_entries(Selection(character=character))
        others = self._whole.done_by(character) if self._whole else self._views.story_entries(Selection(doer=character))
        # Each key is an action of this character's, someone whom it affected, and the time at which it did.
        done = {
            (entry.action, entry.event.character, entry.event.at)
            for entry in others
            if (by := doer(entry.event)) and by.id == character
        }
        for entry in own:
            if isinstance(entry.event, Attacked):
                done |= {(entry.action, target.id, entry.event.at) for target in entry.event.targets}
        results = [entry for entry in others if (entry.action, entry.event.character, entry.event.at) in done]
        found = {entry.id: entry for entry in own + results + self._notes_naming(character, own + results)}
        return sorted(found.values(), key=lambda entry: (entry.action or 0, entry.id or 0))

    def life(self, character: int) -> Life:
        """Return the whole story of a character. Refuse one whom the viewer has never seen."""
        entries = self._history(character)
        sheet = self.sheet(character)
        seen = (subject(entry.event) for entry in reversed(entries) if entry.event.character == character)
        actor = Actor(sheet.id, sheet.name, sheet.npc) if sheet else next(seen, None)
        if actor is None:
            raise Refused(_("Nobody is called “{name}”.").format(name=f"@{character}"), field="name")
        changes = self.renamings(character)
        life_chapters = []
        for (number, downtime), run in groupby(entries, lambda entry: (entry.session, entry.downtime)):
            about = replace(chapters.heading(self._sources, number, downtime=downtime), summary="", notes="")
            told = chapters.chapter(self._sources, about, list(run), hero=character)
            renamed = [change for change in changes if (change.session, change.downtime) == (number, downtime)]
            life_chapters.append(replace(told, passages=people.with_renamings(told.passages, renamed)))
        return Life(
            actor=actor,
            sheet=sheet,
            formerly=people.formerly(actor.name, changes),
            lifeline=self.lifeline(character),
            deeds=[*lives.deeds(self._sources, character, entries), *lives.fate(self._sources, character, entries)],
            chapters=[chapter for chapter in life_chapters if chapter.passages],
        )

    def memorial(self) -> list[Epitaph]:
        """Return the epitaphs of the party's dead, then of every dead NPC, in order of death."""
        deaths = {
            entry.event.character: entry
            for entry in self._views.story_entries(Selection(kinds=[Arrived.kind, Died.kind, Resurrected.kind]))
        }
        changes = people.by_character(self.renamings())
        found = []
        for character, death in deaths.items():
            if isinstance(death.event, Resurrected):
                continue
            sheet = self.sheet(character or 0)
            # Players who saw someone die must not learn here that they live on in hiding.
            believed = sheet is None and not self.with_secrets and isinstance(death.event, Died)
            if believed or (sheet and sheet.status == "dead"):
                found.append(records.epitaph(self._sources, death, changes.get(character, [])))
        return sorted(found, key=lambda epitaph: epitaph.actor.npc)

    def records(self) -> list[Record]:
        """Return the party's records, such as the longest convalescence."""
        party = (self.sheet(actor.id) for actor in self.characters() if not actor.npc)
        return records.records(self._sources, list(filter(None, party)))
