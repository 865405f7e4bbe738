"""What a chronicle is written from. Each thing is read once, when it is first needed."""

from functools import cached_property

from sequelae.campaign.journal.wording import Entry, event_kinds, is_notable
from sequelae.campaign.views.reading import Views
from sequelae.campaign.views.sheets import CharacterView, WoundView
from sequelae.errors import Refused
from sequelae.rules.state import GameSession


class Sources:
    def __init__(self, views: Views) -> None:
        self.views = views
        with views.now() as context:
            self.game, self.clock, self.title = context.game, context.now, context.world.title
        self.calendar = self.game.calendar
        self.kinds = dict(event_kinds(self.game))
        self._sheets: dict[int, CharacterView | None] = {}
        self._wounds: dict[int, dict[int, WoundView]] = {}

    @cached_property
    def sessions(self) -> dict[int, GameSession]:
        return {session.number: session for session in sorted(self.views.sessions(), key=lambda one: one.number)}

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

    def group(self, entry: Entry) -> str:
        return self.kinds[entry.event.kind].group

    def notable(self, entry: Entry) -> bool:
        return is_notable(entry.event, entry.tone, self.game)
