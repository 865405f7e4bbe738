"""The chronicle of a campaign, for one reader."""

from collections.abc import Iterator
from itertools import groupby

from sequelae.campaign.actions.sessions import no_such_session
from sequelae.campaign.chronicle import chapters, lives, records
from sequelae.campaign.chronicle.chapters import Chapter, Heading
from sequelae.campaign.chronicle.lives import Life, Lifeline
from sequelae.campaign.chronicle.narrator import Actor, doer, subject
from sequelae.campaign.chronicle.records import Epitaph, Record
from sequelae.campaign.chronicle.sources import Sources
from sequelae.campaign.journal.sightings import FIGHT_BOUNDS
from sequelae.campaign.journal.wording import Entry
from sequelae.campaign.views.reading import Views
from sequelae.campaign.views.sheets import CharacterView
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.events.characters import Arrived
from sequelae.rules.events.fights import Attacked, FightStarted
from sequelae.rules.events.harm import Died
from sequelae.store.journal import Selection
from sequelae.store.loading import Listed
from sequelae.value import replace


class Chronicle:
    """It reads each part when it is asked for, and keeps sheets and titles: make another once the campaign changes."""

    def __init__(self, views: Views) -> None:
        self._views, self._sources = views, Sources(views)
        self.title, self.game = self._sources.title, self._sources.game
        self.clock, self.calendar = self._sources.clock, self._sources.calendar
        self.with_secrets = views.viewer.gm

    def contents(self, most: int | None = None) -> list[Heading]:
        """The time before the first game session, then each one; or the last of these. It reads no journal."""
        count = 1 + (self._sources.last_session.number if self._sources.last_session else 0)
        numbers = range(count)[-(most or count) :]
        return [chapters.heading(self._sources, number, downtime=not number) for number in numbers]

    def heading(self, number: int, *, downtime: bool = False) -> Heading:
        session = self._sources.session(number)
        if session is None and not (downtime and number == 0):
            raise no_such_session(number)
        if downtime and session and session.ended_at is None:
            message = _("Game session {number} is still going on, so no downtime follows it yet.")
            raise Refused(message.format(number=number), field="downtime")
        return chapters.heading(self._sources, number, downtime=downtime)

    def chapter(self, number: int, *, downtime: bool = False) -> Chapter:
        """A game session, or the downtime after it."""
        about = self.heading(number, downtime=downtime)
        entries = self._views.told(Selection(session=number, downtime=downtime))
        bounds = self._views.told(Selection(kinds=FIGHT_BOUNDS, before=entries[0].id), last=1) if entries else []
        fighting = any(isinstance(entry.event, FightStarted) for entry in bounds)
        return chapters.chapter(self._sources, about, entries, fighting=fighting)

    def with_downtime(self, number: int) -> list[Chapter]:
        """A game session and, if anything came of it, the downtime after it."""
        found = [self.chapter(number)] if number else []
        if all(chapter.over for chapter in found) and (after := self.chapter(number, downtime=True)).passages:
            found.append(after)
        return found

    def chapters(self) -> Iterator[Chapter]:
        for heading in self.contents():
            yield from self.with_downtime(heading.number)

    def characters(self, most_npcs: int | None = None) -> list[Actor]:
        """Those who have a life to tell: the party, then the NPCs who are not numbered copies, or the last of them."""
        named = self._views.named(npc=False)[::-1] + self._views.named(npc=True, limit=most_npcs)[::-1]
        return list(filter(None, map(self._as_known, named)))

    def _as_known(self, one: Listed) -> Actor | None:
        """Players know someone who is hidden now as they last saw them, if they ever did."""
        if self.with_secrets or not one.hidden:
            return Actor(one.id, one.name, one.npc)
        seen = self._views.told(Selection(character=one.id))
        return subject(seen[-1].event) if seen else None

    def sheet(self, character: int) -> CharacterView | None:
        return self._sources.sheet(character)

    def lifeline(self, character: int) -> Lifeline:
        return lives.lifeline(self._sources, self.sheet(character), self._views.turning_points(character))

    def _history(self, character: int) -> list[Entry]:
        """What befell them; and each blow that they dealt or care that they gave, with what came of it."""
        own = self._views.told(Selection(character=character))
        others = self._views.told(Selection(doer=character))
        done = {(one.action, one.event.character) for one in others if (by := doer(one.event)) and by.id == character}
        for entry in own:
            if isinstance(entry.event, Attacked):
                done |= {(entry.action, target.id) for target in entry.event.targets}
        found = {one.id: one for one in own + [one for one in others if (one.action, one.event.character) in done]}
        return sorted(found.values(), key=lambda entry: (entry.action or 0, entry.id or 0))

    def life(self, character: int) -> Life:
        entries, sheet = self._history(character), self.sheet(character)
        seen = (subject(entry.event) for entry in reversed(entries) if entry.event.character == character)
        actor = Actor(sheet.id, sheet.name, sheet.npc) if sheet else next(seen, None)
        if actor is None:
            raise Refused(_("Nobody is called “{name}”.").format(name=f"@{character}"), field="name")
        told = []
        for (number, downtime), run in groupby(entries, lambda entry: (entry.session, entry.downtime)):
            about = replace(chapters.heading(self._sources, number, downtime=downtime), summary="", notes="")
            told.append(chapters.chapter(self._sources, about, list(run), hero=character))
        return Life(
            actor=actor,
            sheet=sheet,
            lifeline=self.lifeline(character),
            deeds=list(lives.deeds(character, entries)),
            chapters=[chapter for chapter in told if chapter.passages],
        )

    def memorial(self) -> list[Epitaph]:
        """The party's dead, then the NPCs who are not numbered copies; each in the order in which they died."""
        deaths = {
            entry.event.character: entry for entry in self._views.told(Selection(kinds=[Arrived.kind, Died.kind]))
        }
        named = {one.id: one for npc in (False, True) for one in self._views.named(npc=npc)}
        found = []
        for character, death in deaths.items():
            one = named.get(character or 0)
            # Players who saw someone die must not learn here that they live on in hiding.
            believed = one and one.hidden and not self.with_secrets and isinstance(death.event, Died)
            if one and (one.status == "dead" or believed):
                found.append(records.epitaph(self._sources, death))
        return sorted(found, key=lambda epitaph: epitaph.actor.npc)

    def records(self) -> list[Record]:
        party = (self.sheet(actor.id) for actor in self.characters() if not actor.npc)
        return records.records(self._sources, list(filter(None, party)))
