"""Summing up, in one line, the entries that recur as time passes."""

from collections.abc import Hashable, Iterable

from sequelae.campaign.journal.wording import Entry
from sequelae.i18n import _
from sequelae.rules.events import Event
from sequelae.rules.events.care import PointsRecovered
from sequelae.rules.events.conditions import ConditionResisted, ConditionTookPoints
from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import counted_points
from sequelae.value import replace


def _recurrence_key(event: Event) -> Hashable:
    """Return a key that all the recurrences of an event share, or None if its kind does not recur."""
    if isinstance(event, PointsRecovered):
        return event.kind, event.character
    if isinstance(event, ConditionTookPoints) or (isinstance(event, ConditionResisted) and not event.success):
        return event.kind, event.character, event.condition
    return None


def _summed_up(run: list[Entry], game: Game) -> Entry:
    """Return the last entry of a run, reworded to sum them all up."""
    events = [entry.event for entry in run]
    last = events[-1]
    if len(run) > 1 and isinstance(last, PointsRecovered):
        gain = sum(event.gain for event in events if isinstance(event, PointsRecovered))
        form = _("{name} regains {points} over {count} nights")
        words = form.format(name=last.name, points=counted_points(gain, game), count=len(run))
        return replace(run[-1], text=f"{words} ({last.points}/{last.maximum})")
    if len(run) > 1 and isinstance(last, ConditionTookPoints):
        loss = sum(event.loss for event in events if isinstance(event, ConditionTookPoints))
        form = _("{name} loses {points} in {count} goes ({condition})")
        condition = last.condition.words(game)
        words = form.format(name=last.name, points=counted_points(loss, game), count=len(run), condition=condition)
        return replace(run[-1], text=words, detail="")
    return run[-1]


def folded(entries: Iterable[Entry], game: Game) -> list[Entry]:
    """Replace each run of recurring entries with one line, at the place of the last of them."""
    runs: dict[Hashable, list[Entry]] = {}
    for index, entry in enumerate(entries):
        key = _recurrence_key(entry.event) or index
        runs[key] = runs.pop(key, [])
        runs[key].append(entry)
    return [_summed_up(run, game) for run in runs.values()]
