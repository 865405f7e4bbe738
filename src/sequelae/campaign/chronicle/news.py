"""What a player has missed, told as the chronicle tells it."""

from collections.abc import Collection

from sequelae.campaign.actions.corrections import Corrected
from sequelae.campaign.chronicle.chapters import passages
from sequelae.campaign.chronicle.passage import Passage
from sequelae.campaign.chronicle.sources import Sources
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.views.reading import Views
from sequelae.rules.events.campaign import SessionStarted
from sequelae.rules.events.fights import FightEnded, FightStarted
from sequelae.rules.events.remedies import CarePaid
from sequelae.store.journal import Selection
from sequelae.value import Value

_MOST_ENTRIES = 1_000
_MOST_SHEET_CHANGES = 10


class News(Value, kw_only=True):
    """What has happened since a player's last visit."""

    passages: list[Passage]
    """The story. What befell the player's own characters outside fights comes first."""
    sheet_changes: list[Entry]
    """The latest changes to the player's own points and possessions, which a story leaves out."""
    seconds: int
    """How far the campaign's clock has moved."""
    bills: int
    """What the player's characters have paid for care, their own or a friend's."""
    is_whole: bool
    """Whether the news goes back all the way to the last visit."""


def before_last_session(views: Views) -> int:
    """Return the id after which a newcomer's news begins: the start of the latest game session, or of the campaign."""
    starts = views.story_entries(Selection(kinds=[SessionStarted.kind]), last=1)
    return starts[0].id or 0 if starts else 0


def news_since(views: Views, last_entry: int, own: Collection[int]) -> News:
    """Return the news after the journal entry with that id, for the player of the characters whose ids are `own`."""
    sources = Sources(views)
    entries = views.story_entries(Selection(after=last_entry), last=_MOST_ENTRIES)
    oldest = min((entry.id or 0 for entry in entries), default=last_entry + 1)
    missed = views.story_entries(Selection(after=last_entry, before=oldest), last=1)
    bounds = (entry.event for entry in entries if isinstance(entry.event, FightStarted | FightEnded))
    told = passages(sources, entries, downtime=True, fighting=isinstance(next(bounds, None), FightEnded))
    own_names = {entry.event.name for entry in entries if entry.event.character in own}
    sheet_changes = [
        entry
        for entry in entries
        if entry.event.character in own
        and (isinstance(entry.event, Corrected) or entry.event.group == "gear")
        and not entry.is_notable
    ]
    bills = 0
    for entry in views.story_entries(Selection(after=last_entry, kinds=[CarePaid.kind])):
        event = entry.event
        if isinstance(event, CarePaid) and (event.by.id if event.by else event.character) in own:
            bills += event.cost
    return News(
        passages=sorted(told, key=lambda passage: not (passage.kind == "change" and passage.title in own_names)),
        sheet_changes=sheet_changes[-_MOST_SHEET_CHANGES:],
        seconds=sources.clock - min((entry.event.at for entry in entries), default=sources.clock),
        bills=bills,
        is_whole=not missed,
    )
