"""The whole journal held in memory, for work that tells every chapter and every life."""

from bisect import bisect_left
from collections.abc import Iterable

from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.journal.sightings import FIGHT_BOUNDS
from sequelae.campaign.views.reading import Views
from sequelae.rules.events.fights import Attacked
from sequelae.store.journal import Selection


def _id_of(entry: Entry) -> int:
    return entry.id or 0


class WholeJournal:
    """Every entry of a story, read and put into words once, and then found by period or by character."""

    def __init__(self, views: Views, sessions: Iterable[int]) -> None:
        self._by_period: dict[tuple[int, bool], list[Entry]] = {}
        self._by_character: dict[int | None, list[Entry]] = {}
        self._by_action: dict[int | None, list[Entry]] = {}
        self._actions_by_doer: dict[int | None, dict[int | None, None]] = {}
        self._fight_bounds = sorted(views.story_entries(Selection(kinds=FIGHT_BOUNDS)), key=_id_of)
        for number in sessions:
            for downtime in (False, True):
                entries = views.story_entries(Selection(session=number, downtime=downtime))
                self._by_period[number, downtime] = entries
                for entry in entries:
                    self._index(entry)

    def _index(self, entry: Entry) -> None:
        event = entry.event
        self._by_character.setdefault(event.character, []).append(entry)
        self._by_action.setdefault(entry.action, []).append(entry)
        if event.by:
            self._actions_by_doer.setdefault(event.by.id, {})[entry.action] = None
        if isinstance(event, Attacked):
            self._actions_by_doer.setdefault(event.character, {})[entry.action] = None

    def during(self, number: int, *, downtime: bool) -> list[Entry]:
        """Return the entries of a game session, or of the downtime after it."""
        return list(self._by_period[number, downtime])

    def fight_bound_before(self, entry: Entry) -> list[Entry]:
        """Return the last start or end of a fight that was written before an entry, or nothing if there is none."""
        position = bisect_left(self._fight_bounds, _id_of(entry), key=_id_of)
        return [self._fight_bounds[position - 1]] if position else []

    def about(self, character: int) -> list[Entry]:
        """Return the entries about a character."""
        return list(self._by_character.get(character, ()))

    def done_by(self, character: int) -> list[Entry]:
        """Return every entry of the actions in which a character attacked, dealt a blow or gave care."""
        return [entry for action in self._actions_by_doer.get(character, ()) for entry in self._by_action[action]]
