"""Tracing a wound, a sequela or a crisis back through the journal to where it began."""

from itertools import takewhile

from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.journal.filters import bounded
from sequelae.campaign.journal.reading import JournalViews
from sequelae.campaign.views.sheet_building import piece_view
from sequelae.campaign.views.sheets import PieceView
from sequelae.rules.events.characters import Carried
from sequelae.rules.events.crises import CrisisOnset
from sequelae.rules.events.harm import Exposed, HitTaken, WoundEntered
from sequelae.rules.events.sequelae import Amputated
from sequelae.rules.events.storage import kinds_where
from sequelae.store import journal, mapping, past
from sequelae.store.journal import Selection
from sequelae.value import Value, replace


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


class WoundStoryViews(JournalViews):
    """The part of `Views` that finds the entries about a wound, a sequela or a crisis."""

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
            origins = self._standing_entries(connection, blows)
            if not origins:
                # The wound may be that of a stump, left by an amputation which needed no roll.
                origins = self._standing_entries(connection, replace(blows, kinds=[Amputated.kind]))
            return origins[-1:] + story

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
        carers = (event.doer_name for event in events if event.is_care_given)
        return Story(
            entries,
            blow,
            attacker=first.doer_name if first and first.group == "hits" else "",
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
