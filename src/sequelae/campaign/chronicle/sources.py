"""What a chronicle is written from: game sessions, sheets, and the characters and blows found in entries."""

from collections.abc import Sequence
from functools import cached_property

from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.views.reading import Views
from sequelae.campaign.views.sheets import CharacterView, WoundView
from sequelae.errors import Refused
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import NoteEdited, NoteWritten
from sequelae.rules.events.fights import Attacked
from sequelae.rules.events.harm import HitTaken
from sequelae.rules.game import Game
from sequelae.rules.world import GameSession
from sequelae.store.journal import Selection
from sequelae.value import Value

_SESSIONS_AT_ONCE = 50


class Actor(Value):
    """A character who appears in a story."""

    id: int
    name: str
    npc: bool


class Blow(Value):
    """A hit that did harm."""

    entry: Entry
    by: Actor | None
    weapon: str


def subject(event: Event) -> Actor | None:
    """Return the character whom an event is about, if any."""
    return None if event.character is None else Actor(event.character, event.name, event.audience != "all")


def doer(event: Event) -> Actor | None:
    """Return the character who dealt the blow or gave the care, if any."""
    return Actor(event.by.id, event.by.name, event.by.npc) if event.by else None


def is_part_of_a_blow(event: Event) -> bool:
    """Say whether an event is a game's own record of a hit, as opposed to an attack roll or a hazard."""
    return event.group == "hits" and type(event) in Game.types_of_single_games


def blows_in(entries: Sequence[Entry]) -> dict[int | None, Blow]:
    """Return the harmful hits by the id of their entry. A hit that wrote several entries is under the first."""
    blows: dict[int | None, Blow] = {}
    attacks: dict[int | None, Attacked] = {}
    struck: set[tuple[int | None, int | None, int]] = set()
    for entry in entries:
        event = entry.event
        if isinstance(event, Attacked):
            attacks[entry.action] = event
        if not is_part_of_a_blow(event) or entry.tone == "plain" or not entry.is_notable:
            continue
        key = (entry.action, event.character, event.at)
        if key not in struck or event.by:
            struck.add(key)
            attack = attacks.get(entry.action)
            by = doer(event) or (subject(attack) if attack else None)
            source = attack or event
            blows[entry.id] = Blow(entry, by, source.weapon if isinstance(source, Attacked | HitTaken) else "")
    return blows


def times_limb_was_lost(sheet: CharacterView | None, location: str) -> list[int]:
    """Return when each sequela that takes the limb at a location began."""
    sequelae = sheet.sequelae if sheet else ()
    return [sequela.since for sequela in sequelae if sequela.takes_limb and sequela.location == location]


class Sources:
    """A cache of the campaign's game sessions, notes and sheets. Each is read when it is first needed."""

    def __init__(self, views: Views) -> None:
        self.views = views
        with views.now() as context:
            self.game = context.game
            self.clock = context.now
            self.title = context.world.title
            self.last_session = context.world.sessions[-1] if context.world.sessions else None
        self.calendar = self.game.calendar
        self._sessions: dict[int, dict[int, GameSession]] = {}
        self._notes: dict[tuple[int, bool], list[Entry]] = {}
        self._sheets: dict[int, CharacterView | None] = {}
        self._wounds: dict[int, dict[int, WoundView]] = {}

    @cached_property
    def fight_tellings(self) -> dict[int, str]:
        """The GM's tellings of fights, by the number of the action that started each fight."""
        return self.views.fight_tellings()

    def notes(self, number: int, *, downtime: bool) -> list[Entry]:
        """Return the notes that are told in a game session, or in the downtime after it."""
        if (number, downtime) not in self._notes:
            wanted = Selection(kinds=[NoteWritten.kind, NoteEdited.kind], session=number, downtime=downtime)
            self._notes[number, downtime] = self.views.story_entries(wanted)
        return self._notes[number, downtime]

    def session(self, number: int) -> GameSession | None:
        """Return the game session with that number, if there is one."""
        if not (self.last_session and 0 < number <= self.last_session.number):
            return None
        if (first := number - number % _SESSIONS_AT_ONCE) not in self._sessions:
            found = self.views.sessions(first, first + _SESSIONS_AT_ONCE - 1)
            self._sessions[first] = {session.number: session for session in found}
        return self._sessions[first].get(number)

    def sheet(self, character: int) -> CharacterView | None:
        """Return a character's present sheet, or None if the reader cannot see that character now."""
        if character not in self._sheets:
            try:
                self._sheets[character] = self.views.character(character)
            except Refused:
                self._sheets[character] = None
        return self._sheets[character]

    def wound(self, entry: Entry) -> WoundView | None:
        """Return the present state of the wound that an entry is about, if the reader can see it."""
        character = entry.event.character
        number = entry.event.wound
        if character is None or number is None:
            return None
        if character not in self._wounds:
            sheet = self.sheet(character)
            self._wounds[character] = {wound.number: wound for wound in sheet.wounds} if sheet else {}
        return self._wounds[character].get(number)
