"""Journal entries, which are events put into words, and the summing up of those that recur."""

from collections.abc import Callable, Hashable, Iterable

from sequelae.i18n import _, ngettext
from sequelae.rules.calendar import COUNTED, Calendar
from sequelae.rules.events import Arithmetic, Event, Tone, Wording
from sequelae.rules.events.care import PointsRecovered
from sequelae.rules.events.conditions import UNNAMED, ConditionResisted, ConditionTookPoints
from sequelae.rules.events.harm import HitTaken
from sequelae.rules.events.remedies import CarePaid
from sequelae.rules.game import Game
from sequelae.rules.parts.words import Words
from sequelae.rules.wording.descriptions import money_text
from sequelae.rules.wording.phrases import counted_points, joined
from sequelae.store.journal import Recorded
from sequelae.value import Value, replace


class Entry(Value, kw_only=True):
    """One line of the journal. An entry from a preview has no id."""

    event: Event
    text: str
    details: tuple[str, ...]
    """The sums and rolls, which are `Arithmetic`, and the words for what followed, in reading order."""
    tone: Tone
    points_unit: tuple[str, str] = Words.points_unit
    calendar: Calendar = COUNTED
    id: int | None = None
    action: int | None = None
    author: str = ""
    recorded_at: str = ""
    session: int = 0
    downtime: bool = False
    undone: bool = False
    """Whether the entry counts for nothing, because its action was undone or struck out."""
    struck: bool = False
    by_gm: bool = True

    @property
    def detail(self) -> str:
        """All the details, as one line."""
        return joined(*self.details)

    @property
    def consequences(self) -> str:
        """The details that say what followed, such as a wound's look, without the sums and rolls."""
        return joined(*(part for part in self.details if not isinstance(part, Arithmetic)))

    @property
    def cost(self) -> str:
        """The points that a hit cost, in words. It is empty for other events, and if the reader may not know them."""
        if not isinstance(self.event, HitTaken) or self.event.points is None:
            return ""
        left = self.event.points.after
        lost = self.event.points.before - left
        if not lost:
            return _("no harm") if self.tone == "plain" else ""
        form = ngettext("{lost} {unit} lost, {left} left", "{lost} {unit} lost, {left} left", lost)
        return form.format(lost=lost, unit=_(self.points_unit[lost != 1]), left=left)

    @property
    def is_notable(self) -> bool:
        """Whether a recap tells the entry."""
        return self.event.is_notable(self.tone)


def entry_of(source: Event | Recorded, game: Game, wording: Wording | None = None) -> Entry:
    """Return the entry for an event, with the details of its action if it is recorded.

    If `wording` is given, it is used in place of the event's own.
    """
    event = source.event if isinstance(source, Recorded) else source
    wording = wording or event.describe(game)
    entry = Entry(
        event=event,
        text=wording.text,
        details=wording.parts,
        tone=wording.tone,
        points_unit=game.words.points_unit,
        calendar=game.calendar,
    )
    if not isinstance(source, Recorded):
        return entry
    return replace(
        entry,
        id=source.id,
        action=source.action,
        author=source.author,
        recorded_at=source.recorded_at,
        session=source.session,
        downtime=source.downtime,
        undone=source.undone,
        struck=source.struck,
        by_gm=source.by_gm,
    )


def _recurrence_key(event: Event) -> Hashable:
    """Return a key that all the recurrences of an event share, or None if its kind does not recur."""
    if isinstance(event, PointsRecovered):
        return event.kind, event.character
    if isinstance(event, CarePaid):
        return event.kind, event.character, event.payer_name
    if isinstance(event, ConditionTookPoints) or (isinstance(event, ConditionResisted) and not event.success):
        return event.kind, event.character, event.condition
    return None


def _whole_bill(payments: list[CarePaid], game: Game) -> Wording:
    """Return the words for several days of one patient's care that the same character has paid for."""
    last = payments[-1]
    form = _("{name} pays {money} for {count} days of care")
    if last.payer_name:
        form = _("{by} pays {money} for {count} days of {name}'s care")
    money = money_text(game, sum(payment.cost for payment in payments))
    text = form.format(by=last.payer_name, name=last.name, money=money, count=len(payments))
    if any(payment.runs_into_debt for payment in payments):
        return Wording(_("{payment}, and runs into debt").format(payment=text), tone="bad")
    return Wording(text)


def _summed_up(run: list[Entry], game: Game) -> Entry:
    """Return the last entry of a run, reworded to sum them all up."""
    if len(run) == 1:
        return run[0]
    events = [entry.event for entry in run]
    last = events[-1]
    if isinstance(last, PointsRecovered):
        gain = sum(event.gain for event in events if isinstance(event, PointsRecovered))
        form = _("{name} regains {points} over {count} nights")
        words = form.format(name=last.name, points=counted_points(gain, game), count=len(run))
        return replace(run[-1], text=f"{words} ({last.points}/{last.maximum})")
    if isinstance(last, ConditionTookPoints):
        loss = sum(event.loss for event in events if isinstance(event, ConditionTookPoints))
        form = _("{name} loses {points} in {count} goes ({condition})")
        if last.condition == UNNAMED:
            form = _("{name} loses {points} in {count} goes")
        condition = last.condition.words(game)
        words = form.format(name=last.name, points=counted_points(loss, game), count=len(run), condition=condition)
        return replace(run[-1], text=words, details=())
    if isinstance(last, CarePaid):
        bill = _whole_bill([event for event in events if isinstance(event, CarePaid)], game)
        return replace(run[-1], text=bill.text, tone=bill.tone)
    return run[-1]


def folded(entries: Iterable[Entry], game: Game) -> list[Entry]:
    """Replace each run of recurring entries with one line, at the place of the last of them."""
    return _merged(entries, game, lambda entry: _recurrence_key(entry.event))


def with_bills_summed(entries: Iterable[Entry], game: Game) -> list[Entry]:
    """Replace the daily bills of each patient in each action with one line, at the place of the last of them."""

    def bill_key(entry: Entry) -> Hashable:
        return (entry.action, _recurrence_key(entry.event)) if isinstance(entry.event, CarePaid) else None

    return _merged(entries, game, bill_key)


def is_a_toll(entry: Entry) -> bool:
    """Say whether an entry is a cost that recurs as time passes: a daily bill, or points lost to a condition."""
    return isinstance(entry.event, CarePaid | ConditionTookPoints)


def with_tolls_summed(entries: Iterable[Entry], game: Game) -> list[Entry]:
    """Replace each patient's bills, and each condition's losses, with one line at the place of the last of them."""
    return _merged(entries, game, lambda entry: _recurrence_key(entry.event) if is_a_toll(entry) else None)


def _merged(entries: Iterable[Entry], game: Game, key_of: Callable[[Entry], Hashable]) -> list[Entry]:
    """Sum up the entries that share a key. An entry whose key is None stays as it is."""
    runs: dict[Hashable, list[Entry]] = {}
    for index, entry in enumerate(entries):
        key = key_of(entry) or index
        runs[key] = runs.pop(key, [])  # This moves the run to the end, which is the place of its newest entry.
        runs[key].append(entry)
    return [_summed_up(run, game) for run in runs.values()]
