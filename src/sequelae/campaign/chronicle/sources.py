"""What a chronicle is written from. Each thing is read once, when it is first needed."""

from sequelae.campaign.journal.wording import Entry
from sequelae.campaign.views.reading import Views
from sequelae.campaign.views.sheets import CharacterView, WoundView
from sequelae.errors import Refused
from sequelae.rules.state import GameSession

_SESSIONS_AT_ONCE = 50


class Sources:
    def __init__(self, views: Views) -> None:
        self.views = views
        with views.now() as context:
            self.game, self.clock, self.title = context.game, context.now, context.world.title
            self.last_session = context.world.sessions[-1] if context.world.sessions else None
        self.calendar = self.game.calendar
        self._sessions: dict[int, dict[int, GameSession]] = {}
        self._sheets: dict[int, CharacterView | None] = {}
        self._wounds: dict[int, dict[int, WoundView]] = {}

    def session(self, number: int) -> GameSession | None:
        if not (self.last_session and 0 < number <= self.last_session.number):
            return None
        if (first := number - number % _SESSIONS_AT_ONCE) not in self._sessions:
            found = self.views.sessions(first, first + _SESSIONS_AT_ONCE - 1)
            self._sessions[first] = {session.number: session for session in found}
        return self._sessions[first].get(number)

    def sheet(self, character: int) -> CharacterView | None:
        """None for someone whom the reader cannot see today."""
        if character not in self._sheets:
            try:
                self._sheets[character] = self.views.character(character)
            except Refused:
                self._sheets[character] = None
        return self._sheets[character]

    def wound(self, entry: Entry) -> WoundView | None:
        """The one that an entry is about, as it is today."""
        character, number = entry.event.character, entry.event.wound
        if character is None or number is None:
            return None
        if character not in self._wounds:
            sheet = self.sheet(character)
            self._wounds[character] = {wound.number: wound for wound in sheet.wounds} if sheet else {}
        return self._wounds[character].get(number)
