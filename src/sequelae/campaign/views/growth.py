"""Tells how a character's attributes, skills, money and experience changed over the game sessions."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from sequelae.campaign.actions.characters import SheetEdited
from sequelae.campaign.actions.sheet_values import wealth_fields
from sequelae.campaign.views.reading import Views
from sequelae.i18n import _
from sequelae.rules.events import Event
from sequelae.rules.events.possessions import Awarded, Paid, Received
from sequelae.rules.events.remedies import CarePaid
from sequelae.rules.fields import MONEY, XP
from sequelae.rules.game import Game
from sequelae.store.journal import Selection
from sequelae.value import Value


class ValueChange(Value):
    """What an attribute or a skill was before and after a game session. None means that the sheet did not give it."""

    label: str
    before: int | None
    after: int | None


class Turnover(Value):
    """How much money or experience a character gained, and how much they spent or lost."""

    gained: int
    spent: int


class Growth(Value, kw_only=True):
    """What changed on a sheet during one game session and the downtime after it."""

    session: int
    """The number of the game session, or 0 for the time before the first."""
    title: str
    values: list[ValueChange]
    money: Turnover
    xp: Turnover


def _edited_numbers(event: Event) -> Iterator[tuple[str, int | None, int | None]]:
    """Yield the key, the old value and the new value of each number that an edit of the sheet changed."""
    if isinstance(event, SheetEdited):
        for key, (old, new) in event.changes.items():
            if isinstance(old, int | None) and isinstance(new, int | None) and not isinstance(new, bool):
                yield key, old, new


def _wealth_changes(event: Event, character: int, wealth_keys: list[str]) -> Iterator[tuple[str, int]]:
    """Yield what an event added to a character's money or experience, each with the key of its field."""
    if isinstance(event, Awarded | Paid):
        sign = 1 if isinstance(event, Awarded) else -1
        yield MONEY.key, sign * event.money
        yield XP.key, sign * event.xp
    elif isinstance(event, Received):
        sign = 1 if event.character == character else -1
        yield from ((MONEY.key, sign * thing.count) for thing in event.things if thing.sort == "money")
    elif isinstance(event, CarePaid):
        is_payer = event.by.id == character if event.by else not event.is_paid_by_another
        yield MONEY.key, -event.cost if is_payer else 0
    for key, old, new in _edited_numbers(event):
        if key in wealth_keys:
            yield key, (new or 0) - (old or 0)


def _turnover(changes: Iterable[tuple[str, int]], key: str) -> Turnover:
    amounts = [amount for changed, amount in changes if changed == key]
    gained = sum(amount for amount in amounts if amount > 0)
    return Turnover(gained, spent=gained - sum(amounts))


def _growth_of_session(game: Game, character: int, session: int, title: str, events: list[Event]) -> Growth:
    wealth_keys = [field.key for field in wealth_fields(game)]
    before: dict[str, int | None] = {}
    after: dict[str, int | None] = {}
    for event in events:
        for key, old, new in _edited_numbers(event):
            before.setdefault(key, old)
            after[key] = new
    changed = [key for key in after if key not in wealth_keys and before[key] != after[key]]
    wealth = [change for event in events for change in _wealth_changes(event, character, wealth_keys)]
    return Growth(
        session=session,
        title=title,
        values=[ValueChange(game.sheet.label(key), before[key], after[key]) for key in changed],
        money=_turnover(wealth, MONEY.key),
        xp=_turnover(wealth, XP.key),
    )


def growth(views: Views, character: int) -> list[Growth]:
    """Return the game sessions in which a character's numbers changed, newest first.

    The result is empty if the viewer may not read the character's whole sheet.
    """
    if views.character(character).known != "all":
        return []
    kinds = [SheetEdited.kind, Awarded.kind, Paid.kind, Received.kind, CarePaid.kind]
    own = views.story_entries(Selection(character=character, kinds=kinds))
    given = views.story_entries(Selection(by=character, kinds=[Received.kind, CarePaid.kind]))
    entries = sorted([*own, *given], key=lambda entry: entry.session)
    titles = {0: _("Before the first game session")}
    for session in views.sessions():
        number = _("Game session {number}").format(number=session.number)
        titles[session.number] = f"{number} · {session.title}" if session.title else number
    game = views.game()
    periods = [
        _growth_of_session(game, character, number, titles[number], [entry.event for entry in group])
        for number, group in groupby(entries, lambda entry: entry.session)
    ]
    nothing = Turnover(0, 0)
    return [period for period in reversed(periods) if period.values or nothing != period.money or nothing != period.xp]
