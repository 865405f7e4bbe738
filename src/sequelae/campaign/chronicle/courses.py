"""Telling what a wound does slowly: it drains its bearer, or it fails to mend.

The journal has many small entries for each, and none of them is notable alone.
"""

from collections.abc import Sequence

from sequelae.campaign.journal.entries import Entry
from sequelae.i18n import _
from sequelae.rules.events.care import Healed, Treated
from sequelae.rules.events.harm import Died
from sequelae.rules.wording.phrases import placed

_BLEEDING_TYPES = ("slashing", "piercing")
_FEWEST_FAILURES = 2
"""How many healing rolls must fail, with no success among them, before a wound is said to be no better."""

_WoundKey = tuple[int | None, int | None]


def _is_drain(entry: Entry) -> bool:
    """Say whether a wound takes points, some time after the blow that made it."""
    event = entry.event
    return event.group == "wounds" and event.wound is not None and event.points_after is not None


def _is_untended(entry: Entry) -> bool:
    """Say whether a healing roll was made with no doctor."""
    return isinstance(entry.event, Treated) and entry.event.is_untended


class Courses:
    """The entries, of one run, at which the slow course of a wound is told."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        drains: dict[_WoundKey, list[Entry]] = {}
        failures: dict[_WoundKey, list[Entry]] = {}
        mending: set[_WoundKey] = set()
        fatal: set[_WoundKey] = set()
        for entry in entries:
            event = entry.event
            key = (event.character, event.wound)
            if _is_drain(entry) and not entry.is_notable:
                drains.setdefault(key, []).append(entry)
            elif isinstance(event, Treated) and event.group == "healing" and not event.success:
                failures.setdefault(key, []).append(entry)
            elif isinstance(event, Healed) or (isinstance(event, Treated) and event.group == "healing"):
                mending.add(key)
            elif isinstance(event, Died):
                fatal.add(key)
        self._draining = set(drains)
        # A death that comes with the only loss already says what the wound has done.
        self._drains = {run[0].id for key, run in drains.items() if len(run) > 1 or key not in fatal}
        self._stalls = {
            run[-1].id
            for key, run in failures.items()
            if len(run) >= _FEWEST_FAILURES and key not in mending and key not in fatal
        }
        self._untended_stalls = self._stalls & {run[-1].id for run in failures.values() if all(map(_is_untended, run))}

    def drains(self, entry: Entry) -> bool:
        """Say whether the entry's wound takes points from its bearer during these entries."""
        return (entry.event.character, entry.event.wound) in self._draining

    def tells(self, entry: Entry) -> bool:
        return entry.id in self._drains or entry.id in self._stalls

    def words(self, entry: Entry, where: str) -> str:
        """Return the sentence for an entry that `tells` accepts."""
        event = entry.event
        if entry.id in self._untended_stalls:
            form = _("{name} has no doctor in charge, and the wound {where} shows no sign of healing")
            return placed(form, name=event.name, where=where)
        if entry.id in self._stalls:
            return placed(_("{name}'s wound {where} shows no sign of healing"), name=event.name, where=where)
        if event.type in _BLEEDING_TYPES:
            return placed(_("{name} loses blood from the wound {where}"), name=event.name, where=where)
        return placed(_("{name} grows weaker from the wound {where}"), name=event.name, where=where)
