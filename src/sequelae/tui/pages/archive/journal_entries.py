"""Reading the journal a page at a time, and laying its entries out under their game sessions and days."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rich.cells import cell_len
from rich.text import Text

from sequelae.campaign import EVERYTHING, Entry, Filter, Views
from sequelae.campaign.chronicle import period_title
from sequelae.i18n import format_date
from sequelae.rules.clock import day_number
from sequelae.rules.wording.phrases import joined
from sequelae.rules.world import GameSession
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.entries import entry_lines
from sequelae.tui.widgets.styled_text import fitted, text

PAGE_SIZE = 50
_LONGEST_AUTHOR = 10


class Feed:
    """The journal entries that match a filter and have been read so far. More are read at either end."""

    def __init__(
        self,
        views: Views,
        only: Filter = EVERYTHING,
        *,
        around: int | None = None,
        wanted: Callable[[], bool] = lambda: True,
    ) -> None:
        """Read the newest entries, or those around the entry whose id is `around`.

        This first read gives up as soon as `wanted` returns false.
        """
        self._views = views
        self.only = only
        self._wanted = wanted
        self.entries: list[Entry] = []
        self.sessions: dict[int, GameSession] = {}
        self.has_older = True
        self.has_newer = False
        if around is not None:
            self._load_after(around - 1)
        self.load_older()
        self._wanted = lambda: True

    def _page(self, *, before: int | None = None, after: int | None = None) -> list[Entry]:
        page = self._views.entries(self.only, limit=PAGE_SIZE, before=before, after=after, wanted=self._wanted)
        if numbers := {entry.session for entry in page} - self.sessions.keys():
            self.sessions |= {session.number: session for session in self._views.sessions(min(numbers), max(numbers))}
        return page

    def _load_after(self, entry_id: int | None) -> None:
        page = self._page(after=entry_id)
        self.entries = self.entries + page
        self.has_newer = len(page) == PAGE_SIZE

    def load_newer(self) -> None:
        self._load_after(self.entries[-1].id)

    def load_older(self) -> None:
        page = self._page(before=self.entries[0].id if self.entries else None)
        self.entries = page + self.entries
        self.has_older = len(page) == PAGE_SIZE

    def reloaded(self, around: int | None = None) -> "Feed":
        """Return a new feed with the same filter. Every entry is read again, because undo can change old entries."""
        return Feed(self._views, self.only, around=around)


@dataclass
class Block:
    """One row of the journal: an entry, or all the entries of an undone action."""

    entries: list[Entry]
    headings: list[Text] = field(default_factory=list)
    body: list[Text] = field(default_factory=list)

    @cached_property
    def id(self) -> int:
        return self.entries[0].id or 0


def period_of(entry: Entry, sessions: Mapping[int, GameSession]) -> str:
    """Return the title and the date of the game session or downtime that an entry belongs to."""
    session = None if entry.downtime else sessions.get(entry.session)
    title = period_title(entry.session, session.title if session else "", downtime=entry.downtime or not entry.session)
    return joined(title, format_date(session.date) if session else "")


def _grouped(entries: Sequence[Entry]) -> Iterator[Block]:
    block = None
    for entry in entries:
        if block and entry.undone and entry.action == block.entries[0].action:
            block.entries.append(entry)
        else:
            block = Block([entry])
            yield block


def lay_out(entries: Sequence[Entry], sessions: Mapping[int, GameSession], width: int) -> list[Block]:
    """Return the entries as blocks of lines, under headings, with each action's author beside its first entry."""
    author_width = min(_LONGEST_AUTHOR, max((cell_len(entry.author) for entry in entries), default=0))
    room = width - author_width - 2
    blocks = list(_grouped(entries))
    period = None
    day = None
    action = None
    for block in blocks:
        entry = block.entries[0]
        if not entry.undone and (entry.session, entry.downtime) != period:
            period = (entry.session, entry.downtime)
            day = None
            title = text(("━━ ", "dim"), (period_of(entry, sessions), "strong"), " ")
            block.headings.append(text(title, ("━" * (width - title.cell_len), "dim")))
        if day_number(entry.event.at) != day:
            block.headings.append(text((format_day(entry.event.at), "accent")))
        block.body = entry_lines(entry, room)
        if entry.action != action:
            block.body[0] = text(fitted(block.body[0], room + 2), fitted((entry.author, "dim"), author_width))
        day = day_number(entry.event.at)
        action = entry.action
    return blocks
