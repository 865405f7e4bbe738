"""A recap: what happened in a stretch of the campaign, and the state in which it leaves the characters."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from sequelae.campaign.access import secrecy
from sequelae.campaign.actions.sessions import no_such_session
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.journal.wording import Entry, entry_of, is_notable
from sequelae.campaign.names import Ref
from sequelae.campaign.views import odds
from sequelae.campaign.views.reading import Views, sheet_for
from sequelae.campaign.views.sheets import CharacterView
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.calendar import Calendar
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Dice
from sequelae.rules.events import Event, Tone
from sequelae.rules.state import Character, GameSession
from sequelae.rules.wording.phrases import joined
from sequelae.store import journal, loading, mapping, recorder
from sequelae.store.journal import Recorded, Selection


@dataclass(frozen=True)
class Moment:
    at: int
    text: str
    tone: Tone
    secret: bool
    """Players are not told of it."""


@dataclass(frozen=True)
class Chapter:
    """A game session, or the downtime after one."""

    title: str
    date: str
    notes: str
    """The GM's."""
    moments: list[Moment]


@dataclass(frozen=True)
class Patient:
    sheet: CharacterView
    outlook: dict[int, str]
    """The odds of each wound that has any, by number."""
    severed: frozenset[int]
    """The numbers of the sequelae that are lost limbs."""


@dataclass(frozen=True, kw_only=True)
class Recap:
    campaign: str
    game: str
    points_label: str
    title: str
    clock: int
    """The moment at which the characters are shown."""
    calendar: Calendar
    """The date of the first day, if there is one."""
    with_secrets: bool
    chapters: list[Chapter]
    patients: list[Patient]
    others: list[CharacterView]
    """The NPCs on the scene."""


def period_title(number: int, title: str = "", *, downtime: bool = False) -> str:
    if not downtime:
        return joined(_("Game session {number}").format(number=number), title)
    if number == 0:
        return _("Before the first game session")
    return _("Downtime after game session {number}").format(number=number)


class _Teller:
    """Reads everything in one transaction, so that the story and the sheets agree."""

    def __init__(self, context: CampaignContext) -> None:
        self.context, self.viewer, self.connection = context, context.viewer, context.loader.connection
        rows = self.viewer.censor(loading.read_rows(self.connection, "game_sessions"))
        self.sessions: dict[int, GameSession] = {session.number: session for session in mapping.sessions_of(rows)}
        self.hidden = loading.read_hidden(self.connection)

    def events(
        self, *, session: int | None = None, downtime: bool | None = None, character: int | None = None
    ) -> list[Recorded]:
        selection = Selection(session=session, downtime=downtime, character=character, standing=True)
        return journal.read(self.connection, selection, newest=False)

    def scene_after(self, action: int) -> RulesContext:
        rows = self.viewer.censor(recorder.replay(self.connection, action), self.hidden)
        game = self.context.game
        world = mapping.world_of(rows, game.wound_type)
        return RulesContext(world, type(game)(game.base, world.overrides), Dice(None))

    def _moments(self, events: Iterable[Recorded]) -> Iterator[Moment]:
        for recorded in events:
            # A hit's headline would show the location die, which is no part of the story.
            rolls = tuple(roll for roll in recorded.event.rolls if roll.purpose != "location")
            event = replace(recorded.event, rolls=rolls)
            entry = entry_of(event, self.context.game) if self.viewer.gm else self._public(event)
            if entry and is_notable(event, entry.tone, self.context.game):
                yield Moment(event.at, entry.text, entry.tone, event.audience == "gm" or event.character in self.hidden)

    def _public(self, event: Event) -> Entry | None:
        return secrecy.public_entry(event, self.context.game, self.hidden)

    def chapter(self, number: int, events: Iterable[Recorded], *, downtime: bool) -> Chapter:
        moments = list(self._moments(events))
        if downtime:
            return Chapter(period_title(number, downtime=True), "", "", moments)
        session = self.sessions[number]
        return Chapter(period_title(number, session.title), session.date, session.notes, moments)

    def period(self, number: int, *, downtime: bool) -> Chapter:
        events = self.events(session=number, downtime=downtime)
        return self.chapter(number, events, downtime=downtime)

    def _patient(self, then: RulesContext, character: Character) -> Patient:
        sheet, table = sheet_for(self.viewer, then.game, then.world, character), then.game.tables.sequelae
        known = character.active and self.viewer.owns(character)
        wounds = odds.prognosis_in(then, character, self.viewer).wounds if known else []
        lost = (item.number for item in sheet.sequelae if item.key in table and table[item.key].role == "severed")
        return Patient(sheet, {wound.number: wound.summary for wound in wounds if wound.summary}, frozenset(lost))

    def recap(self, title: str, then: RulesContext, chapters: list[Chapter], only: Character | None = None) -> Recap:
        game, world = then.game, then.world
        present = world.on_table
        party = [only] if only else [character for character in present if not character.npc]
        others = [] if only else [character for character in present if character.npc]
        for character in party + others if then is self.context else ():  # A past state has all its wounds.
            self.context.loader.wounds(character)
        return Recap(
            campaign=self.context.world.title,
            game=game.title,
            points_label=_(game.points_label),
            title=title,
            clock=world.clock,
            calendar=self.context.game.calendar,
            with_secrets=self.viewer.gm,
            chapters=chapters,
            patients=[self._patient(then, character) for character in party],
            others=[sheet_for(self.viewer, game, world, character) for character in others],
        )


def party_recap(views: Views) -> Recap:
    """The party as it is now, the last game session, and what has happened since."""
    with views.now() as context:
        teller = _Teller(context)
        last = max(teller.sessions, default=0)
        chapters = [teller.period(last, downtime=False)] if last else []
        since = teller.period(last, downtime=True)
        return teller.recap(_("The party today"), context, chapters + ([since] if since.moments else []))


def period_recap(views: Views, number: int, *, downtime: bool = False) -> Recap:
    """A game session, or the downtime after it, with the party as it stood at its end."""
    with views.now() as context:
        teller = _Teller(context)
        if number not in teller.sessions and not (downtime and number == 0):
            raise no_such_session(number)
        if downtime and number and teller.sessions[number].ended_at is None:
            message = _("Game session {number} is still going on, so no downtime follows it yet.")
            raise Refused(message.format(number=number), field="downtime")
        events = teller.events(session=number, downtime=downtime)
        # A downtime in which nothing was done ends as the game session before it did.
        last = events[-1].action if events else journal.last_action_of_session(teller.connection, number)
        chapter = teller.chapter(number, events, downtime=downtime)
        return teller.recap(chapter.title, teller.scene_after(last) if last else context, [chapter])


def character_recap(views: Views, ref: Ref) -> Recap:
    """One character as they are now, and their whole story."""
    with views.now() as context:
        teller, character = _Teller(context), context.character(ref)
        events = teller.events(character=character.id)
        chapters = [
            teller.chapter(number, group, downtime=downtime)
            for (number, downtime), group in groupby(events, lambda recorded: (recorded.session, recorded.downtime))
            if downtime or number in teller.sessions
        ]
        told = [replace(chapter, notes="") for chapter in chapters if chapter.moments]
        return teller.recap(character.name, context, told, character)
