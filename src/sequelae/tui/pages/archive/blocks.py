"""Entries laid out for the Archive screen, under their game sessions and days."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from rich.cells import cell_len
from rich.text import Text

from sequelae.campaign import Entry
from sequelae.campaign.chronicle import period_title
from sequelae.rules.clock import day_number
from sequelae.rules.state import GameSession
from sequelae.rules.wording.phrases import joined
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.entries import entry_lines
from sequelae.tui.widgets.styled_text import fitted, text

_LONGEST_AUTHOR = 10


@dataclass
class Block:
    """What the cursor rests on: one entry, or all those of an undone action."""

    entries: list[Entry]
    headings: list[Text] = field(default_factory=list)
    body: list[Text] = field(default_factory=list)

    @cached_property
    def id(self) -> int:
        return self.entries[0].id or 0


def period_of(entry: Entry, sessions: Mapping[int, GameSession]) -> str:
    session = None if entry.downtime else sessions.get(entry.session)
    title = period_title(entry.session, session.title if session else "", downtime=entry.downtime or not entry.session)
    return joined(title, session.date if session else "")


def _grouped(entries: Sequence[Entry]) -> Iterator[Block]:
    block = None
    for entry in entries:
        if block and entry.undone and entry.action == block.entries[0].action:
            block.entries.append(entry)
        else:
            yield (block := Block([entry]))


def lay_out(entries: Sequence[Entry], sessions: Mapping[int, GameSession], width: int) -> list[Block]:
    """An action's author stands beside its first entry."""
    authors = min(_LONGEST_AUTHOR, max((cell_len(entry.author) for entry in entries), default=0))
    room, blocks = width - authors - 2, list(_grouped(entries))
    period = day = action = None
    for block in blocks:
        entry = block.entries[0]
        if not entry.undone and (entry.session, entry.downtime) != period:
            period, day = (entry.session, entry.downtime), None
            title = text(("━━ ", "dim"), (period_of(entry, sessions), "strong"), " ")
            block.headings.append(text(title, ("━" * (width - title.cell_len), "dim")))
        if day_number(entry.event.at) != day:
            block.headings.append(text((format_day(entry.event.at), "accent")))
        block.body = entry_lines(entry, room)
        if entry.action != action:
            block.body[0] = text(fitted(block.body[0], room + 2), fitted((entry.author, "dim"), authors))
        day, action = day_number(entry.event.at), entry.action
    return blocks
